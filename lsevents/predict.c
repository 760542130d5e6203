// SPDX-License-Identifier: GPL-2.0
/* An answer from the catalogue alone. */

#include <string.h>

#include "answer.h"
#include "report.h"

/* Set the PMUs that the answer's kernel has on its CPU. */
void predict(struct answer *answer)
{
	const struct mapping *rows[NR_EVENTS];

	answer->nr_pmus = 0;
	for (const struct cpu_pmu *known = answer->cpu->pmus; known->name; known++) {
		struct pmu *pmu = &answer->pmus[answer->nr_pmus];

		if (!has_word(known->kernels, answer->kernel->version))
			continue;

		answer->nr_pmus++;
		pmu->name = known->name;
		table_rows(known->table, rows);
		for (int i = 0; i < NR_EVENTS; i++) {
			const char *encoding = rows[i] ? rows[i]->encoding : NULL;

			pmu->events[i] = (struct event) {
				.state		= encoding ? STATE_PRESENT : STATE_NO_MAPPING,
				.encoding	= encoding,
				.row		= rows[i],
				.judged		= encoding && rows[i]->divided_by,
			};
		}
	}
}

/* Mark the events that are not the same in the answer's other kernel. */
void compare_with_other(struct answer *answer)
{
	static struct answer others[2];
	static int nr_others;
	struct pair pairs[2 * MAX_PMUS];
	struct answer *other;

	if (!answer->other)
		return;

	other = &others[nr_others++];
	other->cpu = answer->cpu;
	other->kernel = answer->other;
	predict(other);

	for (int p = pair_pmus(answer, other, pairs) - 1; p >= 0; p--) {
		for (int i = 0; pairs[p].left->name && i < NR_EVENTS; i++) {
			struct event *event = &answer->pmus[pairs[p].left - answer->pmus].events[i];

			if (event_change(event, &pairs[p].right->events[i]))
				event->other = &pairs[p].right->events[i];
		}
	}
}

static const char *uncertain_events(const struct answer *answer)
{
	const char *list = NULL;

	for (int i = 0; i < NR_EVENTS; i++) {
		int p = 0;

		while (p < answer->nr_pmus && !answer->pmus[p].events[i].other)
			p++;
		if (p < answer->nr_pmus)
			list = join(list, event_names[i]);
	}

	return list;
}

/* Intel's driver goes by this name on a model that it does not know. */
static bool has_fallback_driver(const struct answer *answer)
{
	for (const struct cpu_pmu *known = answer->cpu->pmus; known->name; known++) {
		if (has_word(known->kernels, answer->kernel->version) && known->driver &&
		    strstr(known->driver, "generic_arch"))
			return true;
	}

	return false;
}

/* Say what a prediction rests on. */
void note_prediction(const struct answer *answer)
{
	const struct kernel *below, *above;
	const char *list = uncertain_events(answer);

	kernels_around(answer->release, &below, &above);
	if (answer->other)
		note("Linux %s lies between %s and %s, and %s was used. For %s, the two %s%s.",
		     answer->release, below->version, above->version, answer->kernel->version,
		     model_name(answer), list ? "differ in " : "agree", list ?: "");
	else if (!below || !above)
		note("Linux %s is %s than any kernel in the catalogue, so its mappings may differ.",
		     answer->release, below ? "newer" : "older");

	if (answer->kernel != (below ?: above))
		note("This kernel's PMU driver is like that of Linux %s.", answer->kernel->version);
	if (has_fallback_driver(answer))
		note("Linux %s does not know this CPU, and maps no cache event. Later ones do.",
		     answer->kernel->version);
	if (!answer->nr_pmus)
		note("Linux %s has no PMU driver for this CPU.", answer->kernel->version);
	if (answer->cpu->remark)
		note("%s", answer->cpu->remark);
}

static const char *kernel_list(void)
{
	const char *list = NULL;

	for (size_t i = 0; i < nr_kernels; i++)
		list = join(list, kernels[i].version);

	return list;
}

/**
 * answer_for() - predict the events of a CPU model, or fail
 * @answer: all zeros
 * @cpu: its name or its identifier
 * @release: a kernel's version, or NULL for the newest
 */
void answer_for(struct answer *answer, const char *cpu, const char *release)
{
	const char *id = canonical_id(cpu);
	const struct kernel *above;

	answer->cpu = id ? cpu_by_id(id) : cpu_by_name(cpu);
	if (!answer->cpu)
		fail("the catalogue lacks the CPU '%.64s'; the nearest are %s", cpu,
		     nearest_cpus(cpu));
	answer->id = id ?: answer->cpu->id;

	answer->release = format("%.64s", release ?: kernels[nr_kernels - 1].version);
	if (!kernels_around(answer->release, &answer->kernel, &above) || !answer->kernel || !above)
		fail("unknown kernel '%s'; the catalogue has %s, and answers for those between",
		     answer->release, kernel_list());
	if (above != answer->kernel)
		answer->other = above;

	predict(answer);
	compare_with_other(answer);
	note_prediction(answer);
}

/* For a user who named no kernel. */
void note_older_kernels(const struct answer *answer)
{
	struct answer older = { .cpu = answer->cpu };

	for (older.kernel = kernels; older.kernel < answer->kernel; older.kernel++) {
		const char *list;

		predict(&older);
		list = changed_events(answer, &older);
		if (list)
			note("With --kernel %s, these differ: %s.", older.kernel->version, list);
	}
}
