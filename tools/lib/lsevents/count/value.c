// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* lsevents.h: a counter's values. Each is whole, or marked as an estimate, or absent. */

#include <limits.h>

#include "count/count.h"

/* An event that had a counter for less than this part of its time gets no estimate. */
#define SLIVER		0.01
#define ALL_TYPES	-1

/**
 * struct outcome - a count, while its types of core are added up
 * @err: a negative errno if there is none, or 0
 * @count: the count
 * @least_share: the least part of its time for which one of its events had a counter
 * @why: receives the reason for @err, or is NULL
 */
struct outcome {
	int err;
	uint64_t count;
	double least_share;
	struct lsevents_message *why;
};

static struct lse_tally tally_of(const struct lsevents_counter *counter,
				 const struct lse_slot *slot)
{
	const struct lse_group *group = slot->group;

	return (struct lse_tally) {
		.count = slot->count, .lost = group->lost,
		.running = group->running + (uint64_t)(group->ticks * counter->ns_per_tick),
	};
}

/* For a counter from lse_counter_for_part(). It is all zeros after a read has failed. */
struct lse_tally lse_counter_tally(const struct lsevents_counter *counter)
{
	return counter->err ? (struct lse_tally) {} : tally_of(counter, counter->slots);
}

/* A kernel that keeps time by its ticks gives a short stay a time of 0. */
static bool has_run(const struct lse_group *group)
{
	bool any = group->stops[LSE_BY_USER] || group->running;

	for (int i = 0; i < group->nr; i++)
		any |= !!group->slots[i]->count;

	return any;
}

static bool any_has_run(const struct lsevents_counter *counter, int pmu)
{
	for (struct lse_group *group = counter->groups; group; group = group->next) {
		if (group->pmu == pmu && (has_run(group) || group->lost))
			return true;
	}

	return false;
}

bool lse_counter_ran_on(const struct lsevents_counter *counter, int pmu)
{
	return counter->stay[pmu] || any_has_run(counter, pmu);
}

/* Return the part of its time for which @slot had a counter. */
static double part_of(const struct lsevents_counter *counter, const struct lse_slot *slot)
{
	struct lse_tally tally = tally_of(counter, slot);

	if (tally.lost)
		return (double)tally.running / (tally.running + tally.lost);

	return has_run(slot->group) || !any_has_run(counter, slot->pmu);
}

static bool was_run(const struct lsevents_counter *counter)
{
	for (struct lse_group *group = counter->groups; group; group = group->next) {
		if (group->stops[LSE_BY_USER])
			return true;
	}

	return counter->was_stopped;
}

static const struct lse_counted *counted_at(const struct lsevents_counter *counter, int index)
{
	return counter && index >= 0 && index < counter->nr_counted ? &counter->counted[index] :
								      NULL;
}

/* Return a lower bound on the cycles or instructions that were counted on a PMU. */
static double work_on(const struct lsevents_counter *counter, int pmu)
{
	uint64_t most = counter->flags & LSEVENTS_COUNT_KERNEL ? counter->stay[pmu] : 0;

	for (int i = 0; i < counter->nr_counted; i++) {
		const struct lse_share *share = &counter->counted[i].on[pmu];

		if (share->event && share->nr && share->slots[0]->count > most &&
		    share->event->answer.said.meaning.counts.unit != LSE_SLOT)
			most = share->slots[0]->count;
	}

	return most;
}

static void lack_count(struct outcome *outcome, const struct lsevents_counter *counter,
		       const struct lse_counted *counted, int pmu, int err, const char *why)
{
	if (outcome->err)
		return;

	outcome->err = lse_tell(outcome->why, err, "%s has no count%s%s. %s", counted->name,
				counter->hybrid ? " on " : "",
				counter->hybrid ? lsevents_pmu_name(counter->machine, pmu) : "",
				why);
}

/* Can it be counted on this PMU at all? If not, say why in @outcome. */
static bool is_countable(struct outcome *outcome, const struct lsevents_counter *counter,
			 const struct lse_counted *counted, int pmu)
{
	const struct lse_share *share = &counted->on[pmu];
	struct lsevents_message why;

	if (share->err) {
		lack_count(outcome, counter, counted, pmu, share->err, share->why);
		return false;
	}

	for (int i = 0; i < share->nr; i++) {
		if (!share->slots[i]->group) {
			lse_tell(&why, 0, LSE_REFUSED_IT, strerror(share->slots[i]->refused));
			lack_count(outcome, counter, counted, pmu, -ENOENT, why.text);
			return false;
		}
	}

	return true;
}

static uint64_t less_own_cost(const struct lse_slot *slot)
{
	uint64_t cost = 0;

	for (int way = 0; way < LSE_NR_WAYS; way++)
		cost += slot->cost[way] * slot->group->stops[way];

	return slot->count > cost ? slot->count - cost : 0;
}

/* Is code sure to have run that @group counts? A thread can pass through in kernel mode alone. */
static bool ran_code(const struct lsevents_counter *counter, const struct lse_group *group)
{
	if (counter->flags & LSEVENTS_COUNT_KERNEL)
		return true;
	if (counter->pid)
		return counter->flags & LSEVENTS_COUNT_FROM_EXEC && !counter->hybrid;

	return group->stops[LSE_BY_USER] || group->stops[LSE_BY_CALL];
}

static void add_type(struct outcome *outcome, const struct lsevents_counter *counter,
		     const struct lse_counted *counted, int pmu)
{
	const struct lse_share *share = &counted->on[pmu];
	double least = 1;
	uint64_t raw = 0;

	if (!lse_counter_ran_on(counter, pmu) || !is_countable(outcome, counter, counted, pmu))
		return;

	for (int i = 0; i < share->nr; i++) {
		double part = part_of(counter, share->slots[i]);
		uint64_t count = less_own_cost(share->slots[i]);

		outcome->count += part < 1 && part >= SLIVER ? (uint64_t)(count / part) : count;
		least = part < least ? part : least;
		raw += share->slots[i]->count;
	}
	outcome->least_share = least < outcome->least_share ? least : outcome->least_share;

	if (least < SLIVER)
		lack_count(outcome, counter, counted, pmu, -ENODATA,
			   "It had a counter for less than 1% of the time, as other events held them all. Count fewer events, or count for longer.");
	else if (!raw && lse_zero_is_false(share->zero, ran_code(counter, share->slots[0]->group),
					   work_on(counter, pmu), least))
		lack_count(outcome, counter, counted, pmu, -ENODATA,
			   "It read 0, which cannot be true. A hypervisor may filter the event, or the PMU may not count it.");
}

/* The counts of two types of core add only if they are counts of the same thing. */
static void check_sum(struct outcome *outcome, const struct lsevents_counter *counter,
		      const struct lse_counted *counted)
{
	const struct lsevents_event *first = NULL;
	struct lsevents_message why;

	if (counter->stay[LSE_ELSEWHERE] && !counted->one_type && !outcome->err)
		outcome->err = lse_tell(outcome->why, -ENODATA,
					"%s has no count. The task also ran on a CPU that none of the PMUs has.",
					counted->name);

	for (int pmu = 0; !outcome->err && pmu < counter->machine->mapping.nr_pmus; pmu++) {
		const struct lsevents_event *event = counted->on[pmu].event;

		if (!event || !lse_counter_ran_on(counter, pmu))
			continue;

		if (first && lsevents_compare(first, event, &why) == LSEVENTS_DIFFERENT)
			outcome->err = lse_tell(outcome->why, -ENODATA,
						"%s has no total, as it counts different things on %s and %s. %s",
						counted->name, first->pmu->core.pmu,
						event->pmu->core.pmu, why.text);
		first = first ?: event;
	}
}

/* Return false if none of the PMUs in question can count it, and then say why. */
static bool is_countable_somewhere(struct outcome *outcome, const struct lsevents_counter *counter,
				   const struct lse_counted *counted, int only)
{
	const struct lsevents_machine *machine = counter->machine;
	struct outcome first = *outcome;
	struct lse_pool pool = {};

	if (machine->mapping.no_pmu || !machine->mapping.nr_pmus) {
		outcome->err = lse_tell(outcome->why, -ENOENT, "%s has no count. %s", counted->name,
					lse_why_no_pmu(&pool, &machine->machine));
		lse_pool_free(&pool);
		return false;
	}

	for (int pmu = 0; pmu < machine->mapping.nr_pmus; pmu++) {
		if ((only == ALL_TYPES || only == pmu) && !counted->on[pmu].ignored &&
		    is_countable(&first, counter, counted, pmu))
			return true;
	}
	outcome->err = first.err ?: -ENOENT;

	return false;
}

static struct outcome outcome_of(const struct lsevents_counter *counter, int index, int only,
				 struct lsevents_message *why)
{
	const struct lse_counted *counted = counted_at(counter, index);
	struct outcome outcome = { .least_share = 1, .why = why };

	if (!counted)
		outcome.err = lse_tell(why, -EINVAL, "the counter has no event number %d", index);
	if (!counted || !is_countable_somewhere(&outcome, counter, counted, only))
		return outcome;

	if (counter->err)
		outcome.err = lse_tell(why, counter->err,
				       "%s has no count. The counters could not be read: %s.",
				       counted->name, strerror(-counter->err));
	else if (!was_run(counter))
		outcome.err = lse_tell(why, -ENODATA,
				       "%s has no count yet. Start the counter, and stop it.",
				       counted->name);

	for (int pmu = 0; !outcome.err && pmu < counter->machine->mapping.nr_pmus; pmu++) {
		if ((only == ALL_TYPES || only == pmu) && !counted->on[pmu].ignored)
			add_type(&outcome, counter, counted, pmu);
	}
	if (only == ALL_TYPES)
		check_sum(&outcome, counter, counted);

	return outcome;
}

static long long count_of(struct outcome outcome)
{
	return outcome.err ?: outcome.count > LLONG_MAX ? -EOVERFLOW : (long long)outcome.count;
}

long long lsevents_counter_value(const struct lsevents_counter *counter, int index)
{
	return count_of(outcome_of(counter, index, ALL_TYPES, NULL));
}

long long lsevents_counter_value_on(const struct lsevents_counter *counter, int index, int pmu)
{
	return counter && lse_pmu_at(counter->machine, pmu) ?
	       count_of(outcome_of(counter, index, pmu, NULL)) : -EINVAL;
}

void lse_counter_on(const struct lsevents_counter *counter, int index, int pmu,
		    struct lse_type_count *result)
{
	struct lsevents_message why = {};
	struct outcome outcome = outcome_of(counter, index, pmu, &why);
	/* The first sentence only says that there is no count. */
	const char *end = strstr(why.text, ". ");

	result->count = count_of(outcome);
	result->share = outcome.least_share;
	lse_tell(&result->why, 0, "%s", end ? end + 2 : "The count is too large to be true.");
}

/* Return the nanoseconds for which the tasks ran on a PMU's CPUs, if no user reads were made. */
uint64_t lse_counter_time_on(const struct lsevents_counter *counter, int pmu)
{
	return counter->stay[pmu];
}

bool lse_counter_has_room(const struct lsevents_counter *counter, int index)
{
	for (int pmu = 0; pmu < counter->machine->mapping.nr_pmus; pmu++) {
		const struct lse_share *share = &counter->counted[index].on[pmu];

		for (int i = 0; i < share->nr; i++) {
			if (share->slots[i]->is_spare && share->slots[i]->refused == ENOSPC)
				return false;
		}
	}

	return true;
}

int lsevents_counter_why(const struct lsevents_counter *counter, int index,
			 struct lsevents_message *why)
{
	struct outcome outcome = outcome_of(counter, index, ALL_TYPES, why);

	if (outcome.err)
		return counted_at(counter, index) ? LSEVENTS_NO_COUNT : -EINVAL;
	if (outcome.least_share == 1)
		return lse_tell(why, LSEVENTS_COUNTED, "%s had a counter all the time.",
				counter->counted[index].name);

	return lse_tell(why, LSEVENTS_ESTIMATE,
			"%s is an estimate. It shared the counters with other events, and had one for only %d%% of the time%s.",
			counter->counted[index].name, (int)(100 * outcome.least_share),
			counter->hybrid ? " on one type of core" : "");
}

int lsevents_counter_quality(const struct lsevents_counter *counter, int index)
{
	return lsevents_counter_why(counter, index, NULL);
}

const char *lsevents_counter_name(const struct lsevents_counter *counter, int index)
{
	return counted_at(counter, index) ? counter->counted[index].name : NULL;
}

const struct lsevents_event *lsevents_counter_event(const struct lsevents_counter *counter,
						    int index, int pmu)
{
	return counted_at(counter, index) && lse_pmu_at(counter->machine, pmu) ?
	       counter->counted[index].on[pmu].event : NULL;
}
