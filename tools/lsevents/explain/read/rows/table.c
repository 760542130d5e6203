// SPDX-License-Identifier: GPL-2.0
/*
 * A row of perf's table, or of simpleperf's:
 *
 *	COUNT [UNIT] NAME [CGROUP] [# VALUE METRIC] [( +- NOISE% )] [(RUNNING%)]
 */

#include "explain/read/row.h"

#define MAX_WORDS	3

/* Take even a count that a spreadsheet has rounded, so that read_count() can report it. */
static const char *count_end(const char *at)
{
	const char *start = at;
	bool spaces = true;

	while (is_digit(*at)) {
		const char *group = at;

		at = skip_digits(at);
		spaces &= at - group <= 3 && *start != '0';
		if (*at == ' ' && spaces && skip_digits(at + 1) == at + 4) {
			at++;
		} else if ((*at == '.' || *at == ',' || *at == '\'') && is_digit(at[1])) {
			spaces = false;
			at++;
		} else if ((*at | ' ') == 'e' && at[1] == '+' && is_digit(at[2])) {
			at += 2;
		}
	}

	return at;
}

/* perf 3 has the percentage in square brackets. */
static void read_running(const char *start, struct row *row)
{
	const char *end = strrchr(start, '%'), *at = end;
	double running;
	char mark = 0;

	if (!end || end == start || !is_digit(end[-1]) || (end[1] != ')' && end[1] != ']'))
		return;

	while (at > start && *at != '(' && *at != '[')
		at--;
	if ((*at == '(' || *at == '[') &&
	    read_decimal(skip_blanks(at + 1), &running, &mark) == end) {
		row->running = running;
		row->decimal = mark ?: row->decimal;
	}
}

/* Return the percentage in "( +- 0.12% )", or -1. */
double read_noise(const char *at)
{
	double noise = -1;
	char mark;

	at = strrchr(at, '+');
	if (at && at[1] == '-' && *read_decimal(skip_blanks(at + 2), &noise, &mark) != '%')
		return -1;

	return noise;
}

/* With @marked, the # stood in the line above. Without any #, the metric is at NULL. */
static void read_comment(const char *at, bool marked, struct row *row)
{
	double value;

	row->value.len = 0;
	row->metric = (struct span) {};
	row->running = -1;
	row->decimal = 0;
	if (*at == '#' || marked) {
		at = skip_blanks(at + (*at == '#'));
		row->value = span_of(at, read_decimal(at, &value, &row->decimal));
		at = skip_blanks(at + row->value.len);
		row->metric = span_from(at);
	}
	read_running(at, row);
	row->noise = read_noise(at);
}

static bool ends_words(const char *at)
{
	return !*at || *at == '#' || *at == '(' || (*at == '[' && !is_letter(at[1]));
}

/* Read the unit, name and cgroup. Return where the comment begins, or NULL. */
static const char *read_words(const char *at, bool after_one_blank, struct row *row)
{
	struct span words[MAX_WORDS], *name = words;
	int nr = 0;

	for (const char *end; !ends_words(at) || starts(at, "(msec)"); at = skip_blanks(end)) {
		/* A name has commas only among its terms. Any other may be a separator of -x. */
		end = at + strcspn(at, " \t,;/");
		if (*end == ',' || *end == ';')
			return NULL;
		if (*end == '/')
			end += strcspn(end, " \t");
		if (*at == '(')
			row->unit = span_from("msec");
		else if (*at == '[' && nr)
			words[nr - 1].len = end - words[nr - 1].at;
		else if (nr < MAX_WORDS)
			words[nr++] = span_of(at, end);
		else
			return NULL;
	}

	/* perf puts one blank before a unit, and more before a name that has no unit. */
	if (nr > 1 && (is_unit(*name) || (after_one_blank && could_be_unit(*name))))
		row->unit = *name++;
	if (!nr || words + nr - name > 2 || !could_be_name(*name))
		return NULL;

	row->name = *name++;
	row->cgroup = name < words + nr ? *name : (struct span) {};

	return at;
}

static bool read_rest(struct cursor cursor, struct row *row)
{
	const char *at = read_outcome(cursor.at, &row->outcome), *words;

	if (row->outcome == COUNTED)
		at = count_end(at);
	row->count = span_of(cursor.at, at);
	row->unit = (struct span) {};
	if (starts(at, "(ms)")) {
		row->unit = span_from("msec");
		at += 4;
	}

	words = skip_blanks(at);
	if (!row->count.len || words == at || starts(words, "seconds "))
		return false;

	at = read_words(words, words == at + 1, row);
	if (at)
		read_comment(at, false, row);

	return at;
}

bool read_table_row(const char *line, struct row *row)
{
	if (!read_row((struct cursor) { skip_blanks(line), {} }, row, read_rest))
		return false;

	row->format = TABLE;
	row->mark = 0;
	row->runtime = 0;
	row->certain = row->time || row->outcome != COUNTED;
	row->has_columns = row->value.len || row->running >= 0 || row->per_cpu ||
			   row->count.at + row->count.len - line >= COUNT_WIDTH;

	return true;
}

/*
 * Read a line that has only more of the comment on the row above it, or that a mailer broke off.
 * With @after_mark, the line above ends with the #.
 */
bool read_continuation(const char *line, bool after_mark, struct row *row)
{
	const char *at = skip_time_and_cpus((struct cursor) { .at = skip_blanks(line) });
	const char *comment = strrchr(at, '#'), *before = comment;

	/* Only a thread's NAME-PID may stand before the comment. Other words are no row. */
	while (comment && before > at && is_blank(before[-1]))
		before--;
	if (comment && before > at && !(is_digit(before[-1]) && memchr(at, '-', before - at)))
		return false;

	read_comment(comment ?: at, after_mark, row);

	return comment || row->value.len || row->running >= 0 || row->noise >= 0;
}

/* [THREAD,PID,TID,][CPU,]COUNT,NAME,VALUE,METRIC, */
static bool read_simpleperf_csv(const char *line, struct row *row)
{
	const char *count = line, *name = strchr(line, ','), *end;
	double value;

	while (name && !(is_digit(*count) && is_letter(name[1]) &&
			 (count_end(count) == name || name[-1] == ')' ||
			  skip_digits(count) == name))) {
		count = name + 1;
		name = strchr(count, ',');
	}
	if (!name)
		return false;

	end = strchrnul(name + 1, ',');
	*row = (struct row) {
		.place = span_of(line, count),
		.count = span_of(count, count_end(count)),
		.name = span_of(name + 1, end),
		.running = -1,
		.noise = -1,
	};
	if (name[-1] == ')')
		row->unit = span_from("msec");
	if (!*end || !could_be_name(row->name))
		return false;

	row->value = span_of(end + 1, read_decimal(end + 1, &value, &row->decimal));
	end += 1 + row->value.len;
	row->metric = span_from(end);

	return true;
}

/* simpleperf's threads and CPUs are bare numbers, so find the count by going back from the #. */
bool read_simpleperf_row(const char *line, struct row *row)
{
	const char *comment = strstr(line, " # ") ?: strstr(line, " #"), *count;

	line = skip_blanks(line);
	if (comment && comment > line) {
		count = word_before(line, word_before(line, comment).at).at;
		*row = (struct row) { .place = span_of(line, count) };
		if (!read_rest((struct cursor) { count, {} }, row))
			return false;
	} else if (starts(line, "Total test time") || !read_simpleperf_csv(line, row)) {
		return false;
	}
	row->format = SIMPLEPERF;
	row->decimal = '.';
	row->certain = true;

	return true;
}
