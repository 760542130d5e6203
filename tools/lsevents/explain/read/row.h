/* SPDX-License-Identifier: GPL-2.0 */
#ifndef EXPLAIN_ROW_H
#define EXPLAIN_ROW_H

#include <linux/types.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define MAX_NAME	512
#define MAX_SEPARATOR	8
/* What a spreadsheet may put between its cells. */
#define SHEET_MARKS	",;\t|"
#define MAX_OBJECT	2048
#define TIME_DECIMALS	9
/* The counts of perf's table end in column 18, and a quoted mail can lose a blank or two. */
#define COUNT_WIDTH	16

enum format { TABLE, SEPARATED, JSON_LINES, SIMPLEPERF, JMH, POOP, REPORT, OWN };
enum outcome { COUNTED, NOT_COUNTED, NOT_SUPPORTED };

/* A piece of a line, with no NUL of its own. */
struct span {
	const char *at;
	size_t len;
};

/**
 * struct estimate - a figure of another tool than perf stat, which is no whole count
 * @value: as it was printed, or 0 if only the bounds are known
 * @low: the least that is printed so
 * @high: the most
 */
struct estimate {
	double value, low, high;
};

/**
 * struct row - one count, as a line has it
 * @format: how it was printed
 * @mark: the first byte of the separator of -x; or 0 for one of SHEET_MARKS, and without -x
 * @time: the end of its interval in nanoseconds, or 0
 * @place: the CPU, core, socket or thread that it is for
 * @per_cpu: @place is made of CPUs, so the run was system-wide
 * @cgroup: the control group that it is for
 * @outcome: whether it has a @count
 * @count: the digits, with their marks
 * @estimate: in place of @count, if has_estimates() holds for @format
 * @unit: of @count
 * @name: of the event, with any PMU and modifiers
 * @running: the percentage of the time in which it was counted, or -1
 * @runtime: that time in nanoseconds, or 0
 * @noise: the +- of perf stat -r in percent, or -1
 * @value: of the metric that stands beside it
 * @metric: the text after @value
 * @decimal: the decimal mark of @running or @value, or 0
 * @certain: only perf prints such a line
 * @has_columns: it has perf's columns or comments, which another program might have too
 */
struct row {
	enum format format;
	char mark;
	__u64 time;
	struct span place;
	bool per_cpu;
	struct span cgroup;
	enum outcome outcome;
	struct span count, unit, name;
	struct estimate estimate;
	double running, runtime, noise;
	struct span value, metric;
	char decimal;
	bool certain, has_columns;
};

/**
 * struct number - the value of a count
 * @value: the number, if @doubtful is a mark between thousands
 * @decimal: the decimal mark that its marks imply, or 0
 * @doubtful: its only mark, if that could be either kind, as in 1.234; or 0
 */
struct number {
	long double value;
	char decimal, doubtful;
};

/* A place in a line. Without @separator, blanks separate the fields. */
struct cursor {
	const char *at;
	struct span separator;
};

/**
 * struct joint - a place where a count and a name might meet
 * @at: the end of the count
 * @separator: of -x, or empty for blanks
 * @name: the first word of the name
 */
struct joint {
	const char *at;
	struct span separator, name;
};

static inline bool has_estimates(enum format format)
{
	return format == JMH || format == POOP || format == REPORT;
}

/* Has it too few digits to work anything out from it? */
static inline bool is_rough(const struct estimate *estimate)
{
	return estimate->high > 1.05 * estimate->low;
}

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
	return (c | ' ') >= 'a' && (c | ' ') <= 'z';
}

static inline bool is_alnum(char c)
{
	return is_digit(c) || is_letter(c);
}

static inline bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

static inline const char *skip_blanks(const char *at)
{
	while (is_blank(*at))
		at++;

	return at;
}

/* Go back from @end over blanks, but not past @start. */
static inline const char *trim_end(const char *start, const char *end)
{
	while (end > start && is_blank(end[-1]))
		end--;

	return end;
}

static inline const char *skip_digits(const char *at)
{
	while (is_digit(*at))
		at++;

	return at;
}

static inline struct span span_of(const char *start, const char *end)
{
	return (struct span) { start, end - start };
}

static inline struct span span_from(const char *text)
{
	return (struct span) { text, strlen(text) };
}

static inline bool span_is(struct span span, const char *text)
{
	return span.len == strlen(text) && !memcmp(span.at, text, span.len);
}

static inline bool starts(const char *at, const char *text)
{
	return *at == *text && !strncmp(at, text, strlen(text));
}

static inline bool skip_separator(struct cursor *cursor)
{
	const char *at = cursor->at;

	if (!cursor->separator.len) {
		cursor->at = skip_blanks(at);
		return cursor->at != at;
	}

	for (size_t i = 0; i < cursor->separator.len; i++) {
		if (at[i] != cursor->separator.at[i])
			return false;
	}
	cursor->at += cursor->separator.len;

	return true;
}

/* numbers.c */
bool read_count(struct span text, char decimal, struct number *number);
const char *read_decimal(const char *at, double *value, char *mark);
const char *read_time(const char *at, __u64 *time);
const char *read_outcome(const char *at, enum outcome *outcome);

/* rows/start.c */
typedef bool read_rest_fn(struct cursor cursor, struct row *row);
struct span word_before(const char *start, const char *at);
const char *cpus_end(const char *at);
const char *skip_time_and_cpus(struct cursor cursor);
bool read_row(struct cursor cursor, struct row *row, read_rest_fn *read_rest);

/* rows/find.c */
bool find_joint(const char *line, const char *at, struct joint *joint);
const char *count_start(const char *line, const struct joint *joint);
const char *row_start(const char *line, const char *count, struct span separator);

/* rows/table.c */
double read_noise(const char *at);
bool read_table_row(const char *line, struct row *row);
bool read_simpleperf_row(const char *line, struct row *row);
bool read_continuation(const char *line, bool after_mark, struct row *row);

/* rows/separated.c */
bool read_separated_row(const char *line, char separator[MAX_SEPARATOR + 1], struct row *row);

/* rows/json.c */
bool next_member(const char **at, struct span *key, struct span *value);
bool read_json_row(const char *object, struct row *row);

/* rows/name.c */
bool could_be_name(struct span name);
bool is_known_name(struct span name);
bool is_unit(struct span word);
bool could_be_unit(struct span word);

#endif
