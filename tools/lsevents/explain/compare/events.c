// SPDX-License-Identifier: GPL-2.0
/* Which counts of a run can be set beside those of the first. */

#include <string.h>
#include <strings.h>
#include <sys/param.h>

#include "explain/compare/compare.h"
#include "explain/sum/map.h"

/* An event has a point for each run, so it must be in one of this many runs to get any. */
#define RAREST 32

/**
 * struct context - what the events of a comparison have in common
 * @all: the comparison
 * @on_first_machine: for each run, whether it has the machine of the first
 * @instructions: gives their total by a run, a cgroup and the levels of its modifiers
 */
struct context {
	struct comparison *all;
	bool *on_first_machine;
	struct map instructions;
};

static const char *run_name(const struct comparison *all, size_t run)
{
	if (!run || all->nr_runs == 2)
		return run ? "The second run" : "The first run";

	return strfmt("Run %zu", run + 1);
}

static bool counts_slots(const struct total *total)
{
	const char *name = total->id->name;

	for (int i = 0; i < total->nr_items; i++) {
		if (total->items[i]->counts && total->items[i]->counts->unit == LSE_SLOT)
			return true;
	}

	return strcasestr(name, "slots") || lse_begins(name, "topdown-");
}

/* A task's time is divided among the core types, so one of them alone may have very little. */
static bool is_sliver(const struct judged *judged, const struct total *total)
{
	double all = 0, least = 100;

	for (int i = 0; i < total->nr_items; i++) {
		all += total->items[i]->seen;
		least = MIN(least, total->items[i]->seen);
	}

	return total->nr_items &&
	       (judged->run->target == SYSTEM_WIDE || judged->run->own ? least : all) < SLIVER;
}

#define NO_COUNT	"%s has no count of it."
#define A_SLIVER \
	"%s counted it for less than %d%% of the time. Count fewer events at once, or run longer."

static const char *why_unfit(const struct comparison *all, size_t run, const struct total *total)
{
	if (!total->nr_items)
		return strfmt(NO_COUNT, run_name(all, run));

	for (int i = 0; i < total->nr_items; i++) {
		if (total->items[i]->false_zero)
			return strfmt("%s has a false zero, so do not compare the counts.",
				      run_name(all, run));
	}
	if (total->whole.why_not)
		return strfmt("%s has no count of it for the whole run. %s", run_name(all, run),
			      total->whole.why_not);
	if (is_sliver(all->runs[run], total))
		return strfmt(A_SLIVER, run_name(all, run), SLIVER);

	return NULL;
}

static bool has_pmu(const struct total *total, const struct item *item)
{
	for (int i = 0; i < total->nr_items; i++) {
		if (!strcmp(total->items[i]->id->pmu ?: "", item->id->pmu ?: ""))
			return true;
	}

	return false;
}

/* Keep the worst verdict, with the first reason for it. */
static void take_verdict(struct series *series, enum lse_comparable comparable, const char *reason)
{
	if (!series->reason || comparable < series->comparable) {
		series->comparable = comparable;
		series->reason = reason;
	}
}

#define NOT_KNOWN \
	"lsevents does not know what it counts, so compare the counts with care."

static void compare_items(struct series *pair, const struct item *a, const struct item *b,
			  bool one_machine)
{
	enum lse_comparable comparable = LSE_CANNOT_TELL;
	const char *reason = NOT_KNOWN;

	if (a->counts && b->counts) {
		comparable = lse_compare(&pool, a->counts, b->counts, one_machine, &reason);
	} else if (a->mismatch || b->mismatch) {
		reason = "A row does not fit its machine, so what it counts is unknown.";
	} else if (lse_is_software_event(a->id->name)) {
		comparable = LSE_SAME;
		reason = "The kernel counts it in the same way on every CPU.";
	}

	/* Recent versions of perf -x print the clocks in nanoseconds. */
	if (comparable > LSE_DIFFERENT && strcmp(a->tally->unit, b->tally->unit)) {
		comparable = LSE_DIFFERENT;
		reason = "Do not compare the counts: perf printed them in different units.";
	}
	take_verdict(pair, comparable, reason);
}

/* Return the percentage of all slots that @total is, or NAN. */
static double share_of(const struct judged *judged, const struct total *total)
{
	const struct item *item = total->items[0];

	for_each(metric, judged->metrics) {
		if (metric->kind == SHARE && metric->item == item &&
		    (!metric->pmu || total->nr_items == 1))
			return metric->figure.value;
	}

	return NAN;
}

#define OTHER_MODIFIERS \
	"Do not compare the counts: their modifiers choose different code, such as the kernel's or a guest's."
#define NO_SHARE \
	"Slots can be compared only as a top-down share, and these counts give none."
#define AS_SHARES \
	"Slots are compared as their share of all slots."
#define OTHER_INSTRUCTIONS \
	"The machines have different instruction sets, so the same work takes a different number of instructions."

/* Compare a core type with the same type in the other run, or with each type if that lacks it. */
static struct series judge_pair(const struct context *context, const struct series *series,
				const struct sample *sample)
{
	const struct total *left = series->samples->total, *right = sample->total;
	const struct comparison *all = context->all;
	struct series pair = { .reason = why_unfit(all, sample->run, right) };

	if (!pair.reason && levels_in(left->id) != levels_in(right->id))
		pair.reason = OTHER_MODIFIERS;
	if (pair.reason)
		return pair;

	for (int i = 0; i < left->nr_items * right->nr_items; i++) {
		const struct item *a = left->items[i % left->nr_items];
		const struct item *b = right->items[i / left->nr_items];

		if (!has_pmu(right, a) || !has_pmu(left, b) ||
		    !strcmp(a->id->pmu ?: "", b->id->pmu ?: ""))
			compare_items(&pair, a, b, context->on_first_machine[sample->run]);
	}

	if (series->in_slots &&
	    isnan(share_of(all->runs[0], left) + share_of(all->runs[sample->run], right)))
		take_verdict(&pair, LSE_DIFFERENT, NO_SHARE);
	else if (series->in_slots && pair.comparable == LSE_SAME)
		pair.reason = AS_SHARES;
	if (!strcmp(left->id->name, "instructions") && has_other_instructions(all, sample->run))
		take_verdict(&pair, LSE_NEAR, OTHER_INSTRUCTIONS);

	return pair;
}

static __u64 instructions_key(size_t run, const struct total *total)
{
	return digest_number(digest_number(digest_number(1, run), total->scope->group),
			     levels_in(total->id));
}

#define ON_ONE_TYPE \
	"Counts per thousand instructions are those of %s alone, as only it has both counts."

static double per_thousand(const struct context *context, size_t run, const struct total *total)
{
	const struct total *by = (void *)map_get(&context->instructions,
						 instructions_key(run, total));
	const struct item *type;
	struct figure rate = total_quotient(context->all->runs[run], total, by, &type);

	if (rate.why_not)
		return NAN;
	if (type && total->nr_items > 1 && notes.nr < LSE_NR_EVENTS)
		note(ON_ONE_TYPE, type->id->pmu);

	return 1000 * rate.value;
}

static void fill_point(const struct context *context, struct series *series,
		       const struct sample *sample, enum lse_comparable comparable)
{
	struct point *points = series->points, *point = &points[sample->run];

	take_count(point, sample->total);
	point->comparable = comparable;
	if (series->in_slots)
		point->share = share_of(context->all->runs[sample->run], sample->total);
	if (!sample->run)
		return;

	find_change(point, points, series->in_slots);
	if (!series->in_slots && !has_other_instructions(context->all, sample->run)) {
		point->rate = per_thousand(context, sample->run, sample->total);
		if (isnan(points->rate))
			points->rate = per_thousand(context, 0, points->total);
	}
}

static bool lacks_time(const struct judged *judged, const struct total *total)
{
	return total->nr_items && (total->whole.why_not || is_sliver(judged, total));
}

#define COUNT_THE_MEASURE \
	"%s Count the measure %s on both instead, with lsevents --perf-events=%s."

/* A measure helps only if the machines are the trouble, and not the way of counting. */
static void offer_measure(const struct comparison *all, struct series *series,
			  const struct sample *sample)
{
	const struct event_name *id = sample->total->id;

	if (series->comparable < LSE_NEAR && measure_instead(all->runs[0]->source, id->event))
		series->measure = measure_instead(all->runs[sample->run]->source, id->event);
	/* --perf-events would only give this row again. */
	if (series->measure && !strcmp(series->measure->name, id->name))
		series->measure = NULL;
	if (series->measure)
		series->reason = strfmt(COUNT_THE_MEASURE, series->reason, series->measure->name,
					series->measure->name);
}

static const char *why_absent(const struct comparison *all, const struct series *series)
{
	size_t run = 0;

	for (const struct sample *sample = series->samples; sample && sample->run == run;
	     sample = sample->next)
		run++;

	return strfmt(NO_COUNT, run_name(all, run));
}

static void compare_event(const struct context *context, struct series *series)
{
	const struct sample *first = series->samples, *worst = first->next;
	const struct comparison *all = context->all;
	const char *unfit;

	if (first->run || series->nr_samples * RAREST < all->nr_runs) {
		series->reason = why_absent(all, series);
		return;
	}

	for_each(sample, first)
		series->in_slots |= counts_slots(sample->total);
	unfit = why_unfit(all, 0, first->total);
	series->reason = unfit;
	for_each(sample, unfit ? NULL : first->next) {
		struct series pair = judge_pair(context, series, sample);

		worst = pair.comparable < series->comparable ? sample : worst;
		take_verdict(series, pair.comparable, pair.reason);
		if (pair.comparable == LSE_DIFFERENT)
			continue;

		if (!series->points) {
			series->points = new_points(all->nr_runs);
			fill_point(context, series, first, LSE_SAME);
		}
		fill_point(context, series, sample, pair.comparable);
	}

	if (worst && !lacks_time(all->runs[0], first->total) &&
	    !lacks_time(all->runs[worst->run], worst->total) &&
	    levels_in(first->total->id) == levels_in(worst->total->id))
		offer_measure(all, series, worst);
	if (series->nr_samples < all->nr_runs)
		take_verdict(series, LSE_DIFFERENT, why_absent(all, series));
}

static void find_instructions(struct context *context, size_t run)
{
	const struct judged *judged = context->all->runs[run];

	for_each(total, judged->totals) {
		__u64 key = instructions_key(run, total);

		if (!strcmp(total->id->name, "instructions") && total->nr_items && !total->broken &&
		    !is_sliver(judged, total) && !map_get(&context->instructions, key))
			map_add(&pool, &context->instructions, key, (uintptr_t)total);
	}
}

void compare_events(struct comparison *all)
{
	struct context context = {
		.all = all, .on_first_machine = allocate(all->nr_runs * sizeof(bool)),
	};
	const struct subject *first = all->runs[0]->source->subject;

	for (size_t run = 0; run < all->nr_runs; run++) {
		const struct subject *subject = all->runs[run]->source->subject;

		context.on_first_machine[run] = subject == first || are_one_machine(subject, first);
		find_instructions(&context, run);
	}

	all->events = match_events(all);
	for_each(series, all->events)
		compare_event(&context, series);
	map_free(&context.instructions);
}
