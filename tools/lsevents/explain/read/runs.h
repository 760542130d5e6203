/* SPDX-License-Identifier: GPL-2.0 */
#ifndef EXPLAIN_RUNS_H
#define EXPLAIN_RUNS_H

#include <stdio.h>

#include "base/events.h"
#include "base/pool.h"
#include "base/text.h"
#include "explain/read/figures/figures.h"
#include "explain/read/row.h"
#include "explain/sum/map.h"

/* The manual states these limits. */
#define MAX_LINE	65536
#define MAX_RUN_EVENTS	4096
#define MAX_EVENTS	32768
#define MAX_ROWS	131072
#define ALL_OTHER_TEXT	(1024 * 1024)
#define MAX_OTHER_TEXT	(3 * 1024 * 1024)
#define MAX_SOURCES	8192
#define MAX_PAIRED	64
#define MAX_TYPES	LSE_MAX_PMUS

/**
 * struct event_name - the parts of an event's name
 * @name: the generic name of a generic event or a measure, and else the name as printed
 * @pmu: as printed, or NULL
 * @modifiers: such as "u", or ""
 * @event: the generic event, or -1
 * @measure: the measure, or NULL
 * @part: which of the events of its sum this is, from 0
 * @nr_parts: how many the sum has, or 1
 * @is_sum: the row is of lsevents --run, which has added up a measure's parts
 */
struct event_name {
	const char *name, *pmu, *modifiers;
	int event;
	const struct lse_measure *measure;
	int part, nr_parts;
	bool is_sum;
};

/**
 * struct scope - what a count covers, beside the core type and modifiers of its name and the
 *	process of its run. A cell is one CPU, thread or other place, in one interval.
 * @cgroup: or NULL
 * @group: a digest of its whole name, or 0
 * @piece: differs between rows that were enabled for such different times that they may be of
 *	different runs
 * @cells: a digest of the set of cells in which it has a count
 * @nr_cells: how many they are
 * @partial: it lacks a cell of the run in which there may have been something to count
 * @meets: a bit for the index of each tally with which it has a cell in common. Only with @common
 * @common: by that index, its weighted sum over those cells. It is NULL if all cells of the run
 *	have the same tallies, or if its own index is not below MAX_PAIRED
 */
struct scope {
	const char *cgroup;
	__u64 group;
	unsigned int piece;
	__u64 cells;
	size_t nr_cells;
	bool partial;
	__u64 meets;
	double *common;
};

/**
 * struct blend - an event's total over the core types, if each place of the run is one task
 * @mean: the likeliest
 * @low: the least that the rows allow
 * @high: the most
 * @sure: the least, if the task can have run on a type that has no rows
 * @unbounded: a type on which the task ran has no count somewhere, so @high does not hold
 * @open: while a cell is read: it has a row of this event
 * @lacking: the same: the bits of the types that have no count
 * @counts: the same: the count of each type
 * @seen: the same: the part of those that was really counted
 */
struct blend {
	long double mean;
	double low, high, sure;
	bool unbounded, open;
	unsigned int lacking;
	double counts[MAX_TYPES + 1], seen;
};

/**
 * struct tally - all rows of one name, PMU, modifier and cgroup in a run
 * @next: in the run
 * @id: that name
 * @printed: as the first row has it
 * @unit: of @count, or ""
 * @outcome: the best of any row
 * @count: the sum
 * @estimate: as in struct row, or zeros
 * @seen: the part of @count that was really counted, where the rest is perf's estimate
 * @running: the sum of the percentages of @rows
 * @rows: how many rows it has, without those of intervals in which the program did not run
 * @runtime: the sum, where the format has it
 * @noise: the +- of perf stat -r in percent, or 0
 * @has_noise: perf printed that
 * @total_noise: only in @first of a run of lsevents --run: the noise of the sum over the core types
 * @why: in such a run, sentences on why it has no count; or else NULL
 * @repeated: perf counted it twice over, and the first count was taken
 * @quotient: the generic event whose miss rate perf printed beside it, or -1
 * @percent: the first such rate, or NULL if that cannot be read
 * @beside: the quotients that perf printed beside its rows
 * @scope: of @count
 * @weighted: @count, with each row of a task's core type weighted by that type's share of the time
 * @less: how much too large @weighted can be, where the rows do not settle those shares
 * @more: how much too small
 * @index: in the run, from 0
 * @type: the number of its core type in the run, from 1; or 0
 * @first: the first tally of this event or measure on any core type, which can be this one
 * @types: only in @first: the bits of the types of the tallies that have it as their @first
 * @nr_types: only in @first: how many those are
 * @blend: only in @first: the total of those tallies, or NULL if they have a cgroup or no type
 */
struct tally {
	struct tally *next;
	struct event_name id;
	const char *printed, *unit;
	enum outcome outcome;

	long double count;
	struct estimate estimate;
	double seen, running;
	size_t rows;
	double runtime, noise, total_noise;
	const char *why;
	bool has_noise, repeated;
	int quotient;
	const char *percent;
	struct beside beside;

	struct scope scope;
	double weighted, less, more;
	unsigned int index, type;
	struct tally *first;
	unsigned int types, nr_types;
	struct blend *blend;

	/* private: for sum/ */
	bool is_task_clock, is_all_cycles, type_absent;
	__u64 spelling;
	double pending;
	__u32 last_entry, nr_printed, most_printed;
	size_t all_printed;
};

enum target { SOME_TARGET, ONE_TASK, SYSTEM_WIDE };

/**
 * struct footer - the times below the rows, in seconds
 * @elapsed: or 0 if there is no footer, as with -x and -j
 * @noise: the +- of @elapsed in percent, or -1. It is set only with @elapsed
 * @has_cpu_times: it has @user and @system
 * @user: the time in the program
 * @system: the time in the kernel
 */
struct footer {
	double elapsed, noise;
	bool has_cpu_times;
	double user, system;
};

/**
 * struct own_run - what only a run of lsevents --run has
 * @repeats: how many times the command ran. Each count and time is a mean
 * @status: the command's, as a shell gives it
 * @shortest: the least elapsed time, in seconds
 * @longest: the most
 * @stayed: it ran on one core type only
 * @nr_places: how many of @places are set
 * @places: the core types on which it ran, and "elsewhere" for CPUs that have no PMU
 * @places.name: the PMU
 * @places.time: the CPU time there, in seconds
 * @notes: sentences on how it was counted
 */
struct own_run {
	size_t repeats;
	int status;
	double shortest, longest;
	bool stayed;
	int nr_places;
	struct {
		const char *name;
		double time;
	} places[MAX_TYPES + 1];
	struct lse_texts notes;
};

/**
 * struct lost_lines - lines that look like rows, and could not be read
 * @nr: how many there are
 * @first: the numbers of the first of them
 */
struct lost_lines {
	size_t nr, first[5];
};

/**
 * struct run - what one perf stat printed, or one lsevents --run counted
 * @next: in the input
 * @line: where it begins
 * @text_above: how many bytes of the other text come before it
 * @title: what its heading says was measured, or NULL
 * @format: of its rows
 * @mark: of its rows
 * @intervals: how many it has, or 0
 * @target: as far as its heading and its rows show
 * @fits_task: in some interval, the percentages of its core types add up to no more than 100
 * @either_target: the percentages of its core types fit whole CPUs as well as one task
 * @source: the rank, container or other process that printed it, or NULL
 * @by_thread: its rows are each of one thread
 * @joins_cpus: its rows are of cgroups, and each is of a core or another set of CPUs
 * @too_slow: a core type has fewer cycles than any clock gives, so perf did not scale its row to
 *	the whole run
 * @many_threads: perf attached to a process, and scaled each thread's count before it added them
 * @unscaled: its counts are only of the time in which they had a counter
 * @multiplexed: some event had no counter for part of the time
 * @cut: its last interval ends with another event than the one before
 * @interleaved: its intervals may be those of several processes, with nothing to tell them apart
 * @nr_cells: how many places have a count, summed over the intervals
 * @nr_types: how many core types its rows name
 * @printed: the figures that have no row of their own
 * @last_printed: the last of those to get a share or a title
 * @last_beside: the row that this share stood beside, or NULL
 * @tallies: in the order of their first rows. With --metric-only there are none
 * @last: the last of those
 * @nr_tallies: how many they are
 * @by_name: gives one by a spelling or by its meaning, while the run can get more
 * @absorbed: it was only a summary, or a further group, of the run before it
 * @certain: it is perf's, and not some other program's words about cycles
 * @own: with the format OWN, the rest of what is known; or else NULL. Such a run's rows are not
 *	scaled to the time on other core types, so they add up
 * @footer: its times
 * @lost: lines in it or next to it, which may hold counts that it lacks
 * @error: why one of its counts cannot be read, or NULL
 */
struct run {
	struct run *next;
	size_t line, text_above;
	const char *title;
	enum format format;
	char mark;
	size_t intervals;
	enum target target;
	bool fits_task, either_target;
	const char *source;
	bool by_thread, joins_cpus, too_slow, many_threads;
	bool unscaled, multiplexed, cut, interleaved;
	size_t nr_cells;
	unsigned int nr_types;
	struct printed *printed, *last_printed;
	const struct tally *last_beside;
	struct tally *tallies, *last;
	size_t nr_tallies;
	struct map by_name;
	bool absorbed, certain;
	struct own_run *own;
	struct footer footer;
	struct lost_lines lost;
	const char *error;
};

enum error_kind {
	NO_PERF, NO_PERF_FOR_KERNEL, NO_DEBIAN_PERF, NOT_PERMITTED, NO_ACCESS, NO_LOCKED_MEMORY,
	BAD_SYNTAX, NO_SAMPLING, NO_BRANCH_STACK, NOT_PRECISE, NOT_PER_THREAD, TOO_MANY_FILES,
	PMU_BUSY, UNSUPPORTED, OTHER_ERRNO, NO_WORKLOAD, BAD_COMMAND,
};

/**
 * struct perf_error - a message with which perf refused to count or to sample
 * @next: in the input
 * @kind: what it is about
 * @message: its line, or the part of a long one around the words by which it was found
 * @event: the event that it names, or NULL
 * @rest: the text from those words on, with the lines below
 */
struct perf_error {
	struct perf_error *next;
	enum error_kind kind;
	const char *message, *event, *rest;
};

/**
 * struct input - what a file holds
 * @runs: at least one, unless read_input() fails
 * @nr_runs: how many
 * @other_text: its first ALL_OTHER_TEXT bytes of other lines, and later ones about a machine
 * @cut_line: the line at which those reached MAX_OTHER_TEXT bytes, or 0
 * @errors: perf's errors in @other_text
 */
struct input {
	struct run *runs;
	size_t nr_runs;
	const char *other_text;
	size_t cut_line;
	struct perf_error *errors;
};

/* reader.c */
int read_input(struct lse_pool *pool, struct input *input, FILE *file);

/* lost.c */
const char *describe_lost_lines(struct lse_pool *pool, const struct lost_lines *lost);

/* errors.c */
struct perf_error *find_errors(struct lse_pool *pool, const char *text);
const char *find_last_error(struct lse_pool *pool, const char *text);
const char *text_after(const struct perf_error *error, const char *words);

/* rows/name.c */
const char *copy_span(struct lse_pool *pool, struct span text, size_t most);
void split_name(struct lse_pool *pool, struct event_name *id, const char *printed);
const char *rate_name(int event);
int printed_quotient(const struct row *row, int event);

#endif
