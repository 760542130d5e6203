// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* Learn on each type of core what a start and a stop add to the counts. */

#include <unistd.h>

#include "catalog/arch/user-read.h"
#include "count/count.h"

#define EMPTY_RUNS 8

/* A disturbance can only add to a count, so the least is the cost. */
static void keep_least(struct lse_group *group, enum lse_way way)
{
	for (int i = 0; group->stops[way] && !group->lost && i < group->nr; i++) {
		struct lse_slot *slot = group->slots[i];

		if (slot->count < slot->cost[way])
			slot->cost[way] = slot->count;
	}
}

/* With @spoil, the stop finds the page changed, as it does after a task switch. */
static void run_empty(struct lsevents_counter *counter, int pmu, bool spoil)
{
	lsevents_counter_reset(counter);
	if (spoil) {
		lsevents_counter_start(counter);
		counter->user->slots->seen++;
		lsevents_counter_stop(counter);
	} else {
		lsevents_counter_start(counter);
		lsevents_counter_stop(counter);
	}

	for (struct lse_group *group = counter->groups; group; group = group->next) {
		for (int way = 0; group->pmu == pmu && way < LSE_NR_WAYS; way++)
			keep_least(group, way);
	}
}

/* Return the counters that user space has read there. */
static uint64_t learn_on(struct lsevents_counter *counter, int pmu)
{
	const struct lse_user *user = counter->user;
	uint64_t bits = 0;

	for (int i = 0; i < EMPTY_RUNS; i++) {
		run_empty(counter, pmu, false);
		if (!user->thread || user->group->pmu != pmu)
			continue;

		for (const struct lse_user_slot *slot = user->slots; slot < user->end; slot++)
			bits |= lse_counter_bit(slot->index);
	}
	for (int i = 0; bits && i < EMPTY_RUNS; i++)
		run_empty(counter, pmu, true);

	return bits;
}

static bool has_cpu_without_pmu(const struct lsevents_counter *counter)
{
	long covered = 0;

	for (int cpu = 0; cpu < counter->nr_cpus; cpu++)
		covered += counter->pmu_of[cpu] != LSE_ELSEWHERE;

	return counter->hybrid && covered < sysconf(_SC_NPROCESSORS_ONLN);
}

/* The caller must be the counter's only task so far. This also sets which user reads are safe. */
void lse_learn_costs(struct lsevents_counter *counter)
{
	uint64_t everywhere = has_cpu_without_pmu(counter) ? 0 : UINT64_MAX;
	struct lse_visit visit = {};

	for (struct lse_slot *slot = counter->slots; slot; slot = slot->next)
		memset(slot->cost, 0xff, sizeof(slot->cost));

	counter->safe = everywhere;
	for (int pmu = 0; pmu < counter->machine->mapping.nr_pmus; pmu++)
		everywhere &= lse_visit(&visit, counter, pmu) ? learn_on(counter, pmu) : 0;

	counter->user->thread = NULL;
	if (!everywhere)
		lse_unmap_pages(counter);
	else if (counter->hybrid)
		counter->safe = everywhere;
	lse_go_home(&visit);

	for (struct lse_slot *slot = counter->slots; slot; slot = slot->next) {
		for (int way = 0; way < LSE_NR_WAYS; way++)
			slot->cost[way] = slot->cost[way] == UINT64_MAX ? 0 : slot->cost[way];
	}
	lsevents_counter_reset(counter);
}
