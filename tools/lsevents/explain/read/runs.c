// SPDX-License-Identifier: GPL-2.0
/* Which rows are perf's, and the runs that they make. */

#include <errno.h>
#include <string.h>

#include "explain/read/reader.h"

#define MAX_UNCERTAIN_RUNS 1000

#define TWO_TIMES \
	"line %zu: its time can be read two ways, as that of perf stat -I or as a log's time stamp, since the rows below it have other times. Take the stamps out, or pass whole intervals"

/* perf -I prints each event at each time. A log's time stamp changes from row to row. */
static void check_times(struct lse_pool *pool, struct run *run)
{
	if (run->nr_tallies < 2 || !run->intervals || run->by_thread || run->error)
		return;

	for (const struct tally *tally = run->tallies; tally; tally = tally->next) {
		if (2 * tally->all_printed > run->intervals)
			return;
	}
	run->error = lse_format(pool, TWO_TIMES, run->line);
}

void end_row(struct reader *reader)
{
	if (reader->addend.tally)
		add_up(reader->pool, &reader->adder, &reader->addend);
	reader->addend.tally = NULL;
}

/* By default, perf counts cpu-clock for whole CPUs, and task-clock for a task. */
static void guess_target(struct run *run)
{
	enum target target = SOME_TARGET;

	for (const struct tally *tally = run->tallies; tally; tally = tally->next) {
		if (!strcmp(tally->id.name, "task-clock"))
			return;
		if (!strcmp(tally->id.name, "cpu-clock"))
			target = SYSTEM_WIDE;
	}
	run->target = run->target ?: target;
}

void end_run(struct reader *reader)
{
	struct run *run = reader->adder.run;

	if (!run)
		return;

	end_row(reader);
	guess_target(run);
	close_run(reader->pool, &reader->adder);
	check_doubts(reader->pool, &reader->marks, run);
	check_times(reader->pool, run);
	reader->heading = (struct heading) {};
	reader->any_certain |= run->certain;

	if (reader->last && is_summary(run, reader->last)) {
		reader->last->title = run->title;
		reader->last->target = reader->last->target ?: run->target;
		reader->last->many_threads = run->many_threads;
		run->absorbed = true;
	} else if (reader->bounds.is_group && !run->error) {
		run->absorbed = join_group(reader->pool, reader->last, run);
	}
	if (run->absorbed) {
		move_lost_lines(reader->last, &run->lost);
		map_free(&run->by_name);
		return;
	}

	if (reader->last)
		map_free(&reader->last->by_name);
	reader->last = run;
	reader->input->nr_runs++;
}

static bool has_many_threads(const char *title)
{
	return starts(title, "process id ") || (starts(title, "thread id ") && strchr(title, ','));
}

static bool start_run(struct reader *reader, enum format format, enum bound bound)
{
	bool has_command = reader->bounds.commands != reader->commands;
	struct run *run = lse_alloc(reader->pool, sizeof(*run));
	const char *title = reader->heading.title;

	if (!run)
		return false;

	*run = (struct run) {
		.line = reader->lines.number, .text_above = end_other_text(reader),
		.format = format, .title = title, .target = reader->heading.target,
		.source = source_name(reader),
		.many_threads = title ? has_many_threads(title) : has_command && reader->attaches,
		.unscaled = format == SIMPLEPERF || (has_command && reader->no_scale) ||
			    (bound == NEW_GROUP && reader->last->unscaled),
	};
	*(reader->newest ? &reader->newest->next : &reader->input->runs) = run;
	reader->newest = run;
	reader->adder.run = run;
	reader->bounds = (struct bounds) {
		.is_group = bound == NEW_GROUP, .commands = reader->commands,
	};
	reader->marks = (struct marks) {};

	return true;
}

/* Begin a run with figures in place of its first row. */
bool begin_figures(struct reader *reader, enum format format)
{
	if (!start_run(reader, format, NEW_RUN))
		return false;
	reader->adder.run->certain = true;

	return true;
}

static bool has_punctuation(struct span name)
{
	return memchr(name.at, '_', name.len) || memchr(name.at, '.', name.len - 1) ||
	       memchr(name.at, '-', name.len) || memchr(name.at, ':', name.len - 1);
}

enum author { NOT_PERF, MAYBE_PERF, SURELY_PERF };

/*
 * Find who printed a row, as the measured program can print "1000 cycles" or "42 files" too.
 * With @seen, the open run has an event of its name.
 */
static enum author author_of(const struct reader *reader, const struct row *row, bool seen)
{
	const struct run *run = reader->adder.run;
	bool known, likely, in_certain_run = has_shape(run, row) && run->certain;

	/* With -x and a blank, a further metric looks like a row of the table. */
	if (row->time && row->time == reader->adder.time && run && run->format != row->format)
		return NOT_PERF;
	if (row->certain)
		return SURELY_PERF;

	known = seen || is_known_name(row->name);
	if (known && row->has_columns)
		return SURELY_PERF;
	if (reader->heading.open && row->format == TABLE)
		return known || row->has_columns || has_punctuation(row->name) ? SURELY_PERF :
										 NOT_PERF;

	likely = row->has_columns && has_punctuation(row->name);
	if (in_certain_run && reader->after_row)
		likely = known || row->has_columns;
	else if (in_certain_run)
		likely |= row->value.len > 0;
	else
		likely = (likely || known) && !reader->any_certain && !(run && run->certain);

	return likely ? MAYBE_PERF : NOT_PERF;
}

/* Take the metric and the percentage of @row for the last row. */
void take_comment(struct reader *reader, const struct row *row)
{
	struct tally *tally = reader->addend.tally;

	if (row->metric.len || reader->adder.run->last_printed)
		take_figure(reader, row);
	if (!tally)
		return;

	take_decimal_mark(reader, row->decimal);
	if (reader->addend.running < 0 && row->running <= 100)
		reader->addend.running = row->running;
	if (row->noise >= 0 && !tally->has_noise && reader->adder.run->format != SIMPLEPERF) {
		tally->noise = row->noise;
		tally->has_noise = true;
	}
	if (tally->quotient >= 0 || tally->id.event < 0)
		return;

	tally->quotient = printed_quotient(row, tally->id.event);
	if (tally->quotient >= 0 && is_digit(*row->value.at))
		tally->percent = copy_span(reader->pool, row->value, MAX_QUOTE);
}

/* End the open run before @row, and return whether one has begun with it. */
static bool next_run(struct reader *reader, const struct row *row, enum bound bound, bool certain)
{
	bool fell_back = falls_back(reader, row);

	if (fell_back)
		reader->adder.run->interleaved = true;
	end_run(reader);
	if ((!certain && reader->input->nr_runs > MAX_UNCERTAIN_RUNS) ||
	    !start_run(reader, row->format, bound))
		return false;

	reader->adder.run->mark = row->mark;
	reader->bounds.fell_back = fell_back;

	return true;
}

/* A thread is known by its number, as a log's time stamp can pass for a part of its name. */
static __u64 place_of(const struct row *row)
{
	const char *dash = is_of_thread(row) ? memrchr(row->place.at, '-', row->place.len) : NULL;

	return digest_text(0, dash ? span_of(dash, row->place.at + row->place.len) : row->place);
}

/* Return false if it is no row of perf's after all. */
bool take_row(struct reader *reader, const struct row *row)
{
	__u64 place = place_of(row);
	struct adder *adder = &reader->adder;
	struct tally *tally, *fresh = NULL;
	enum author author;
	enum bound bound;
	bool certain;

	take_source(reader);
	tally = adder->run ? find_tally(adder, row) : NULL;
	author = author_of(reader, row, tally);
	certain = author == SURELY_PERF;
	if (author == NOT_PERF ||
	    (!certain && !adder->run && reader->input->nr_runs > MAX_UNCERTAIN_RUNS))
		return false;

	end_row(reader);
	if (!tally) {
		fresh = describe_row(reader->pool, &reader->nr_names, row);
		if (!fresh)
			return true;
	}

	bound = find_bound(reader, row, tally ?: fresh, place);
	if (adder->run && certain && !adder->run->certain && !reader->after_row)
		bound = NEW_RUN;
	if (bound >= NEW_GROUP) {
		if (!next_run(reader, row, bound, certain))
			return false;
		fresh = fresh ?: describe_row(reader->pool, &reader->nr_names, row);
		if (!fresh)
			return true;
	}
	if (row->time != adder->time) {
		if (adder->run->intervals == 1)
			guess_target(adder->run);
		close_interval(reader->pool, adder);
		note_time(reader, row->time);
	}
	adder->run->certain |= certain;
	if (row->per_cpu || row->cgroup.len)
		adder->run->target = SYSTEM_WIDE;
	if (row->cgroup.len && row->per_cpu && row->place.len && strchr("SN", *row->place.at))
		adder->run->joins_cpus = true;

	reader->bounds.piece += bound == NEW_PIECE;
	if (fresh) {
		fresh->scope.piece = reader->bounds.piece;
		tally = enter_tally(reader->pool, adder, fresh, row);
		if (!tally)
			return true;
	}

	note_row(reader, row, tally, place);
	reader->addend = (struct addend) {
		.tally = tally, .place = place, .outcome = row->outcome,
		.is_thread = is_of_thread(row),
		.running = -1, .runtime = row->runtime,
	};
	take_comment(reader, row);
	if (has_estimates(row->format)) {
		tally->estimate = row->estimate;
		reader->addend.count = row->estimate.value;
	} else if (row->outcome == COUNTED) {
		reader->addend.count = count_of(reader, row, tally);
	}
	reader->after_row = true;

	return true;
}

/* If any run is certainly perf's, drop the uncertain ones as the program's own output. */
void end_input(struct reader *reader)
{
	struct input *input = reader->input;

	end_sources(reader);
	if (!reader->any_certain && input->nr_runs > MAX_UNCERTAIN_RUNS)
		lse_fail(reader->pool, -E2BIG,
			 "it has more than the limit of %d runs that lack perf's heading and columns",
			 MAX_UNCERTAIN_RUNS);

	for (struct run **link = &input->runs, *run; (run = *link);) {
		map_free(&run->by_name);
		if (run->absorbed || (reader->any_certain && !run->certain)) {
			*link = run->next;
			input->nr_runs -= !run->absorbed;
			continue;
		}
		if (run->error)
			lse_fail(reader->pool, -EINVAL, "%s", run->error);
		link = &run->next;
	}
}
