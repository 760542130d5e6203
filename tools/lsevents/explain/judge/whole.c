// SPDX-License-Identifier: GPL-2.0
/* The count of an event on all core types, and quotients of such counts. See scope.h. */

#include <sys/param.h>

#include "explain/judge/figure.h"

#define EITHER_TARGET \
	"The rows do not show whether perf counted one task or whole CPUs. For whole CPUs the core types add up, and for a task that sum is far too large. Run perf stat without -x, -j and -I, so that its heading says which."

#define OTHER_REPEATS \
	"Its core types were counted in different runs of the command. Name it before the --, to count it on all at once."

static bool is_of_tasks(const struct run *run)
{
	return run->format != SIMPLEPERF && !run->own &&
	       (run->by_thread || run->target != SYSTEM_WIDE);
}

/* sum/blend.c has weighed the core types in each interval and for each thread. */
static struct figure task_total(const struct judged *judged, const struct blend *blend, double rows)
{
	const struct run *run = judged->run;
	double low = blend->low;

	if (judged->source->subject->mapping.nr_pmus > (int)run->nr_types)
		low = MIN(low, blend->sure);
	if (blend->unbounded)
		return between(0, blend->sure, INFINITY, PARTIAL);
	if (run->many_threads && !run->by_thread)
		return between(blend->mean, low, MAX(rows, blend->high), MANY_THREADS);
	if (run->too_slow)
		return between(blend->mean, low,
			       run->multiplexed ? INFINITY : MAX(rows, blend->high), TOO_SLOW);
	if (run->either_target && !run->target && !run->by_thread)
		return between(blend->mean, MIN(low, rows),
			       run->unscaled ? INFINITY : MAX(rows, blend->high), EITHER_TARGET);

	return between(blend->mean, low, blend->high, SHARES_UNKNOWN);
}

struct figure whole_count(const struct judged *judged, const struct total *total)
{
	const struct run *run = judged->run;
	bool partial = total->lacks_type, sliced = false;
	const struct blend *blend;

	long double rows = 0;

	if (!total->nr_items)
		return refusal("The run has no count of it.");
	if (run->interleaved)
		return refusal(INTERLEAVED);
	if (why_no_whole(judged, total))
		return refusal(why_no_whole(judged, total));

	for (int i = 0; i < total->nr_items; i++) {
		const struct item *item = total->items[i];

		if (scope_of(item)->piece != scope_of(total->items[0])->piece)
			return refusal(PIECES);
		if (run->own && scope_of(item)->cells != scope_of(total->items[0])->cells)
			return refusal(OTHER_REPEATS);

		rows += item->count;
		partial |= item->partial;
		sliced |= run->unscaled && item->running < 100 * (1 - SETTLED);
	}

	blend = total->items[0]->tally->first->blend;
	/* With -a --per-thread, a type on which the event never had a counter has no row at all. */
	partial |= blend && run->by_thread && run->multiplexed && run->target != ONE_TASK &&
		   total->nr_items < (int)run->nr_types;
	if ((total->nr_items > 1 || (partial && run->nr_types > 1)) && blend && is_of_tasks(run))
		return partial ? between(0, blend->sure, INFINITY, PARTIAL) :
				 task_total(judged, blend, rows);
	if (partial || (sliced && run->format != SIMPLEPERF))
		return between(0, rows, INFINITY, partial ? PARTIAL : UNSCALED);

	return exactly(rows);
}

/* Return the item of @total that is of the core type of @item, or NULL. */
static const struct item *on_type(const struct total *total, const struct item *item)
{
	for (int i = 0; i < total->nr_items; i++) {
		if (same_pmu(total->items[i], item))
			return total->items[i];
	}

	return NULL;
}

/* A clock has no core type, and goes with a total that has every type that the machine has. */
static bool has_all_types(const struct judged *judged, const struct total *total)
{
	if (judged->run->own)
		return total->nr_items == (int)judged->run->nr_types;

	return total->nr_items >= MAX((int)judged->run->nr_types,
				      judged->source->subject->mapping.nr_pmus);
}

struct figure total_quotient(const struct judged *judged, const struct total *total,
			     const struct total *by, const struct item **type)
{
	const struct item *shared = NULL;
	struct figure top, bottom;
	int nr_shared = 0;

	*type = NULL;
	if (!total || !by || !total->nr_items || !by->nr_items)
		return quotient(judged, NULL, NULL);
	if (total->nr_items == 1 && by->nr_items == 1)
		return quotient(judged, total->items[0], by->items[0]);

	for (int i = 0; i < total->nr_items; i++) {
		const struct item *item = total->items[i], *other = on_type(by, item);
		const char *why = other ? why_apart(judged, item, other) : NULL;

		if (why && !judged->run->unscaled)
			return refusal(why);
		if (other && (scope_of(item)->group != scope_of(other)->group ||
			      levels_of(item) != levels_of(other)))
			return refusal(why);

		shared = other ? item : shared;
		nr_shared += !!other;
	}
	if (nr_shared == 1) {
		*type = shared;
		return quotient(judged, shared, on_type(by, shared));
	}
	if ((nr_shared != total->nr_items || nr_shared != by->nr_items) &&
	    !(is_clock(by->items[0]) && has_all_types(judged, total) &&
	      scope_of(by->items[0])->group == scope_of(total->items[0])->group))
		return refusal("They were counted on different core types. Count both on each.");

	top = total->whole;
	bottom = by->whole;
	if (top.why_not || bottom.why_not || bottom.low <= 0)
		return refusal(top.why_not ?: bottom.why_not ?: "The divisor is 0.");

	return between(top.value / bottom.value, top.low / bottom.high, top.high / bottom.low,
		       SHARES_UNKNOWN);
}

const char *why_ambiguous(const struct judged *judged, const struct item *item)
{
	const struct run *run = judged->run;

	if (item->outcome)
		return NULL;
	if (run->interleaved)
		return INTERLEAVED;
	if (why_one_type(judged))
		return why_one_type(judged);
	if (scope_of(item)->piece)
		return PIECES;

	return run->either_target && !run->target && !run->by_thread &&
	       item->tally->first->nr_types > 1 ? EITHER_TARGET : NULL;
}
