// SPDX-License-Identifier: GPL-2.0
/* Where one run ends and the next begins, if no heading says so. */

#include <sys/param.h>

#include "explain/read/reader.h"

/* perf starts and reads the events one by one, so their times differ a little. */
#define SAME_SPAN	1.1
/* That cannot explain a time that is twice another, and longer by this many nanoseconds. */
#define OTHER_SPAN	1e9
/* perf prints a run's rows at once, so after other text a smaller difference is enough. */
#define SAME_AFTER_TEXT	1.005

/* Has @row the format and separator of @run, and a time if and only if @run has intervals? */
bool has_shape(const struct run *run, const struct row *row)
{
	return run && run->format == row->format && run->mark == row->mark &&
	       !run->intervals == !row->time;
}

/* Uncore events and those of perf itself, such as user_time, have times of their own. */
static bool has_span(const struct row *row, const struct tally *tally)
{
	const struct event_name *id = &tally->id;

	return !row->time && row->outcome == COUNTED && row->runtime > 0 && row->running >= 0 &&
	       (id->event >= 0 || id->measure || lse_is_raw_code(id->name) ||
		(lse_is_software_event(id->name) && !strstr(id->name, "_time")));
}

/* Whole CPUs give each core type a time of its own, and --hybrid-merge adds those of a task. */
static bool is_like_anchor(const struct reader *reader, const struct row *row,
			   const struct tally *tally, __u64 place)
{
	const struct bounds *bounds = &reader->bounds;
	const struct tally *anchor = bounds->anchor;

	if (!anchor || place != bounds->place || !has_span(row, tally) ||
	    anchor->scope.group != tally->scope.group ||
	    (!is_of_thread(row) && strcmp(anchor->id.pmu ?: "", tally->id.pmu ?: "")))
		return false;

	return !reader->after_row ||
	       lse_is_software_event(anchor->id.name) == lse_is_software_event(tally->id.name);
}

/* Is one of the two times surely more than @factor times the other, and longer by @gap? */
static bool differ(struct enabled a, struct enabled b, double factor, double gap)
{
	return a.least > MAX(factor * b.most, b.most + gap) ||
	       b.least > MAX(factor * a.most, a.most + gap);
}

/* Compare the time for which @row was enabled with that of the rows before it. */
static enum bound compare_spans(const struct reader *reader, const struct row *row)
{
	const struct bounds *bounds = &reader->bounds;
	struct enabled enabled = enabled_time(row->runtime, row->running);
	double same = reader->after_row ? SAME_SPAN : SAME_AFTER_TEXT;

	if (row->runtime == bounds->runtime)
		return GOES_ON;
	if (differ(enabled, bounds->enabled, 2, reader->after_row ? OTHER_SPAN : 0) ||
	    (!reader->after_row && differ(enabled, bounds->enabled, SAME_SPAN, OTHER_SPAN / 20)))
		return NEW_RUN;

	return differ(enabled, bounds->enabled, same, 0) ? NEW_PIECE : GOES_ON;
}

/* Without a heading, a repeat of a run's first row begins either a run or a group. */
enum bound find_bound(const struct reader *reader, const struct row *row, const struct tally *tally,
		      __u64 place)
{
	const struct bounds *bounds = &reader->bounds;
	const struct adder *adder = &reader->adder;
	bool comparable;

	if (!has_shape(adder->run, row))
		return NEW_RUN;
	/* No row goes on with a run of --metric-only. */
	if (!adder->run->tallies && (!reader->heading.open || reader->heading.columns.nr))
		return NEW_RUN;
	if (row->time)
		return row->time >= adder->time ? GOES_ON : NEW_RUN;
	/* simpleperf has a heading above each run. */
	if (reader->heading.open || reader->heading.simpleperf)
		return GOES_ON;
	/* With threads, perf can leave out any row, so a run need not begin with a repeat. */
	if (!reader->after_row &&
	    (has_entry(adder, tally, place) || (is_of_thread(row) && tally != adder->run->last)))
		return NEW_RUN;

	comparable = is_like_anchor(reader, row, tally, place);
	if (tally != adder->run->tallies || place != bounds->place)
		return comparable ? compare_spans(reader, row) : GOES_ON;
	if (!has_span(row, tally) || !bounds->first.least)
		return NEW_RUN;

	return differ(enabled_time(row->runtime, row->running), bounds->first, 1, 0) ? NEW_RUN :
										       NEW_GROUP;
}

/*
 * Two processes that print their intervals into one file give times that come in close pairs.
 * One perf has even steps, but for its last.
 */
void note_time(struct reader *reader, __u64 time)
{
	struct bounds *bounds = &reader->bounds;
	struct run *run = reader->adder.run;
	__u64 step = time - reader->adder.time;

	if (run->intervals++) {
		bounds->longest_step = MAX(bounds->longest_step, step);
		bounds->short_steps += step < bounds->longest_step / 10 ||
				       (run->intervals == 2 && step < MIN(time, OTHER_SPAN) / 1000);
	}
	run->interleaved = bounds->fell_back ||
			   (bounds->short_steps > 1 && bounds->short_steps > run->intervals / 4);
	reader->adder.time = time;
}

/* Does @row, which ends the open run, go back in time by less than a new run would? */
bool falls_back(const struct reader *reader, const struct row *row)
{
	const struct adder *adder = &reader->adder;

	return row->time && has_shape(adder->run, row) && row->time < adder->time &&
	       adder->time - row->time < reader->bounds.longest_step / 10 &&
	       row->time > adder->time / 4 * 3;
}

/* Keep what the next rows are compared with. */
void note_row(struct reader *reader, const struct row *row, const struct tally *tally, __u64 place)
{
	struct bounds *bounds = &reader->bounds;
	bool first = !reader->adder.nr_entries;

	if (row->time)
		return;
	if (first)
		bounds->place = place;
	if (place != bounds->place || !has_span(row, tally))
		return;

	bounds->anchor = tally;
	bounds->runtime = row->runtime;
	bounds->enabled = enabled_time(row->runtime, row->running);
	if (first)
		bounds->first = bounds->enabled;
}
