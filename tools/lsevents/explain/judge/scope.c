// SPDX-License-Identifier: GPL-2.0
/* Add or divide counts that cover the same work, and refuse any others. See scope.h. */

#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "explain/judge/figure.h"

#define OTHER_CELLS \
	"%s and %s were not counted in the same intervals, or on the same CPUs or threads. Count fewer events at once, or put them in one group."

/* Only these modifiers choose what is counted. Others, such as p and D, choose how. */
unsigned int levels_in(const struct event_name *id)
{
	static const char letters[] = "ukhGHI";
	unsigned int levels = 0;

	for (int i = 0; letters[i]; i++)
		levels |= !!strchr(id->modifiers, letters[i]) << i;

	return levels & 7 ? levels : levels | 7;
}

unsigned int levels_of(const struct item *item)
{
	return levels_in(item->id);
}

bool is_one_type(const struct judged *judged, const struct tally *tally)
{
	const struct run *run = judged->run;

	return tally->type &&
	       (run->nr_types > 1 || judged->source->subject->mapping.nr_pmus > 1 ||
		!strncmp(tally->id.pmu, "cpu_", strlen("cpu_")));
}

bool same_scope(const struct item *a, const struct item *b)
{
	return scope_of(a)->group == scope_of(b)->group && same_pmu(a, b) &&
	       !strcmp(a->id->modifiers, b->id->modifiers);
}

/* perf scales a task's row up to the time of its clock, but whole CPUs have one clock for all. */
static bool types_fit(const struct judged *judged, const struct item *a, const struct item *b)
{
	const struct run *run = judged->run;
	const struct item *other = is_clock(a) ? b : a;

	if (same_pmu(a, b) ||
	    (!is_one_type(judged, a->tally) && !is_one_type(judged, b->tally)))
		return true;
	if (run->own && !run->own->stayed)
		return false;

	return (is_clock(a) || is_clock(b)) && run->target == ONE_TASK && !run->many_threads &&
	       !run->too_slow &&
	       (run->nr_cells == 1 || other->tally->weighted >= (1 - SETTLED) * other->count);
}

/* Counts that are not scaled must have had their counters for the same time. */
static bool same_part(const struct run *run, const struct item *a, const struct item *b)
{
	double left = a->tally->runtime, right = b->tally->runtime;

	if (run->format == SIMPLEPERF)
		return fabs(a->running - b->running) <= a->running / 100;
	if (fabs(a->running - b->running) > SETTLED * a->running)
		return false;

	/* Sums over CPUs or intervals can agree although their parts do not. */
	if (run->target == SYSTEM_WIDE && !run->by_thread)
		return a->running == 100;

	return !run->multiplexed || a->running == 100 ||
	       (scope_of(a)->nr_cells == 1 && fabs(left - right) <= SETTLED * left);
}

/* Return why the two cannot be added or divided even where both were counted, or NULL. */
const char *why_apart(const struct judged *judged, const struct item *a, const struct item *b)
{
	const char *what = NULL;

	if (!a || !b || a->outcome || b->outcome)
		return "The run lacks one of the counts.";
	if (why_no_term(judged, a) || why_no_term(judged, b))
		return why_no_term(judged, a) ?: why_no_term(judged, b);
	if (judged->run->interleaved)
		return INTERLEAVED;
	if (scope_of(a)->piece != scope_of(b)->piece)
		return PIECES;
	if (a->uneven || b->uneven)
		return PARTIAL;
	if (judged->run->unscaled && !same_part(judged->run, a, b))
		return UNSCALED;

	if (scope_of(a)->group != scope_of(b)->group)
		what = "cgroups";
	else if (!types_fit(judged, a, b))
		what = "core types";
	else if (levels_of(a) != levels_of(b) && !is_clock(a) && !is_clock(b))
		what = "modifiers";

	return what ? strfmt("%s and %s were counted for different %s. Count both in the same way.",
			     a->title, b->title, what) : NULL;
}

static bool same_cells(const struct run *run, const struct item *a, const struct item *b)
{
	const struct scope *left = scope_of(a), *right = scope_of(b);

	/* A thread that has no row of an event counted 0 of it. */
	if (run->by_thread && !left->partial && !right->partial)
		return true;

	return left->cells == right->cells && left->nr_cells == right->nr_cells;
}

static const char *other_cells(const struct item *a, const struct item *b)
{
	return strfmt(OTHER_CELLS, a->title, b->title);
}

/* Between rows of one core type, an interval weighs as much as the task ran on that type. */
static long double amount(const struct item *item, const struct item *beside)
{
	return item->tally->type && beside->tally->type ? item->weighted : item->count;
}

static struct figure divide(long double dividend, long double divisor, const struct item *by,
			    bool in_part)
{
	struct figure figure;

	if (divisor <= 0)
		return refusal(strfmt("The count of %s is 0.", by->title));

	figure = exactly(dividend / divisor);
	figure.in_part = in_part;

	return figure;
}

/* As divide(), with the bounds that the weights of the intervals and threads leave. */
static struct figure divide_weighted(const struct run *run, const struct item *item,
				     double dividend, const struct item *by, double divisor,
				     bool in_part)
{
	struct figure figure = divide(dividend, divisor, by, in_part);
	const struct tally *a = item->tally, *b = by->tally;

	if (figure.why_not || !a->type || !b->type || a->scope.nr_cells == 1 ||
	    b->scope.nr_cells == 1)
		return figure;

	figure = between(figure.value, MAX(dividend - a->less, 0) / (divisor + b->more),
			 divisor > b->less ? (dividend + a->more) / (divisor - b->less) : INFINITY,
			 run->many_threads && !run->by_thread ? MANY_THREADS : SHARES_UNKNOWN);
	figure.in_part = in_part;

	return figure;
}

/* Do the sums of the reader have @a over the cells that also have @b? */
static bool is_paired(const struct item *a, const struct item *b)
{
	return scope_of(a)->common && a->id->nr_parts == 1 && b->tally->index < MAX_PAIRED &&
	       scope_of(a)->meets >> b->tally->index & 1 && !a->tally->type == !b->tally->type;
}

struct figure quotient(const struct judged *judged, const struct item *item, const struct item *by)
{
	const char *why = why_apart(judged, item, by);

	if (why)
		return refusal(why);
	if (same_cells(judged->run, item, by))
		return divide_weighted(judged->run, item, amount(item, by), by, amount(by, item),
				       scope_of(item)->partial);
	if (!is_paired(item, by) || !is_paired(by, item))
		return refusal(other_cells(item, by));

	return divide_weighted(judged->run, item, scope_of(item)->common[by->tally->index], by,
			       scope_of(by)->common[item->tally->index], true);
}

/* Add up @terms, which must fit @by, or else the first of them. */
static struct figure add(const struct judged *judged, const struct term *terms, int nr,
			 const struct item *by)
{
	const struct item *beside = by ?: terms->item;
	struct figure figure;

	long double value = 0;

	for (int i = 0; i < nr; i++) {
		const struct item *item = terms[i].item;
		const char *why = why_apart(judged, item, beside);

		if (why || !same_cells(judged->run, item, beside))
			return refusal(why ?: other_cells(item, beside));

		value += terms[i].times * (by ? amount(item, by) : item->count);
	}
	figure = exactly(value);
	figure.in_part = scope_of(beside)->partial;

	return figure;
}

struct figure sum(const struct judged *judged, const struct term *terms, int nr)
{
	return add(judged, terms, nr, NULL);
}

struct figure sum_over(const struct judged *judged, const struct term *terms, int nr,
		       const struct item *by)
{
	struct figure top;

	if (nr == 1 || !by) {
		top = quotient(judged, terms->item, by);
		top.value *= terms->times;
		top.low *= terms->times;
		top.high *= terms->times;
		return top;
	}
	top = add(judged, terms, nr, by);

	return top.why_not ? top : divide_weighted(judged->run, terms->item, top.value, by,
						   amount(by, terms->item), top.in_part);
}
