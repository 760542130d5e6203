// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* The steps from a machine to its mapping with all its words, and the opens that settle it. */

#include "api/api.h"

/**
 * lse_map() - say what each generic event is on a machine, and how sure that is
 * @pool: for all that @mapping points to, unless that is in @machine
 * @mapping: receives the answer
 * @machine: from any source
 *
 * This does not touch the system, so a machine's dump gives the same answer as the machine.
 *
 * Return: 0 or the pool's error, as for an unknown CPU or a release that is no version.
 */
int lse_map(struct lse_pool *pool, struct lse_mapping *mapping, const struct lse_machine *machine)
{
	struct lse_guesses guesses = {};
	const char *unknown, *hint = NULL;

	memset(mapping, 0, offsetof(struct lse_mapping, pmus));
	if (!machine->cpuids.nr)
		return lse_fail(pool, -EINVAL, "the machine has no CPU");
	if (!lse_fit_release(&guesses.fit, lse_alloc(pool, lse_nr_kernels), machine->release))
		return lse_fail(pool, -EINVAL, "%s", lse_why_no_release(pool, machine->release));

	mapping->no_pmu = !machine->named && !machine->no_sysfs && !machine->nr_pmus;
	unknown = lse_name_cpu(pool, mapping, machine);
	if (unknown && !machine->named)
		hint = mapping->no_pmu ? lse_why_no_pmu(pool, machine) :
		       lse_arch_of(unknown)->needs_series ?
		       "With the patch series, the kernel would answer." :
		       "With the perf_generic_events module, the kernel would answer.";
	if (unknown)
		return lse_fail(pool, -ENOENT, "the catalogue lacks this CPU, %s.%s%s", unknown,
				hint ? " " : "", hint ?: "");

	lse_narrow(pool, &guesses, machine);
	lse_map_pmus(pool, mapping, machine, &guesses);
	lse_add_notes(pool, mapping, machine, &guesses);
	if (machine->named && !machine->release && !guesses.open)
		lse_note_changes(pool, mapping, lse_find_changes(pool, mapping, machine));

	return pool->err;
}

/* Open only the events that the mapping doubts, as the first makes Linux wait for every CPU. */
void lse_settle_doubts(struct lse_pool *pool, struct lse_machine *machine)
{
	struct lse_doubts doubts[LSE_MAX_PMUS] = {};
	struct lse_pool scratch = {};
	struct lse_mapping *mapping;
	const struct lse_pmu *pmu;

	if (!lse_host_can_try(pool, machine))
		return;

	mapping = lse_alloc(&scratch, sizeof(*mapping));
	pmu = mapping && !lse_map(&scratch, mapping, machine) ? mapping->pmus : NULL;
	for (int p = 0; pmu && p < machine->nr_pmus; p++) {
		if (machine->pmus[p].offline)
			continue;

		for (int i = 0; i < LSE_NR_EVENTS; i++)
			doubts[p].events |= (uint64_t)(pmu->events[i].state == LSE_MAY_EXIST) << i;
		doubts[p].extended_type = pmu++->extended_type;
	}
	lse_host_try_events(machine, doubts);

	if (scratch.err == -ENOMEM)
		lse_fail(pool, -ENOMEM, "%s", scratch.error);
	lse_pool_free(&scratch);
}

/* Read this machine. This needs no mapping, so it works even if the catalogue lacks the CPU. */
void lse_read_host(struct lse_pool *pool, struct lse_machine *machine, unsigned long flags,
		   lse_complete_fn *complete)
{
	if (!lse_machine_from_host(pool, machine) && flags & LSEVENTS_TRY_EVENTS)
		lse_settle_doubts(pool, machine);
	if (!pool->err && complete)
		complete(pool, machine);
	lse_say_machine(pool, machine);
}
