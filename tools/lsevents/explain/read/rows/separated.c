// SPDX-License-Identifier: GPL-2.0
/*
 * A row of perf stat -x, whose fields are never quoted:
 *
 *	COUNT,UNIT,NAME[,CGROUP][,NOISE%],RUNTIME,RUNNING,VALUE,METRIC
 *
 * Older versions stop after RUNNING or before RUNTIME, and the oldest have no UNIT.
 */

#include "explain/read/row.h"

/* How far into a line its first separator can be. */
#define MAX_START 128

/* Take a field, and the separator after it. */
static struct span take(struct cursor *cursor)
{
	const char *start = cursor->at, *end = start;

	for (;; end++) {
		end = strchrnul(end, *cursor->separator.at);
		cursor->at = end;
		if (!*end || skip_separator(cursor))
			break;
	}
	while (end > start && end[-1] == ' ')
		end--;
	while (*cursor->at == ' ' && *cursor->separator.at != ' ')
		cursor->at++;

	return span_of(start, end);
}

static const char *end_of(struct span field)
{
	return field.at + field.len;
}

static bool is_integer(struct span field)
{
	return field.len && skip_digits(field.at) >= end_of(field);
}

static bool separator_among(struct cursor cursor, const char *characters)
{
	return cursor.separator.len == 1 && strchr(characters, *cursor.separator.at);
}

/* Where the decimal mark is a comma too, perf -x, cuts each number in two. */
static struct span take_number(struct cursor *cursor)
{
	struct span number = take(cursor);
	size_t decimals = skip_digits(cursor->at) - cursor->at;

	if ((decimals == 2 || decimals == 6) && cursor->at[decimals] != '.' &&
	    separator_among(*cursor, ",") && is_integer(number))
		return span_of(number.at, end_of(take(cursor)));

	return number;
}

/* The separator can also stand in a name: cpu/event=1,umask=2/, cycles:u or cs [software]. */
static struct span take_name(struct cursor *cursor, struct span name)
{
	const char *slash = memchr(name.at, '/', name.len);

	if (slash && !memchr(slash + 1, '/', end_of(name) - slash - 1)) {
		slash = strchr(end_of(name), '/');
		cursor->at = slash ?: cursor->at;
		if (slash && !separator_among(*cursor, "/"))
			name = span_of(name.at, end_of(take(cursor)));
	}

	while (*cursor->at && !is_digit(*cursor->at) &&
	       separator_among(*cursor, *cursor->at == '[' ? " " : ":-_/"))
		name = span_of(name.at, end_of(take(cursor)));

	return name;
}

static double take_noise(struct cursor *cursor)
{
	struct cursor next = *cursor;
	double noise;
	char mark;

	if (!strchr(next.at, '%'))
		return -1;

	next.at = read_decimal(next.at, &noise, &mark);
	if (next.at == cursor->at || *next.at++ != '%' || take(&next).len)
		return -1;
	*cursor = next;

	return noise;
}

static bool read_times(struct cursor *cursor, struct row *row)
{
	struct span runtime = take(cursor), running = take_number(cursor);
	char digits[16] = "";
	struct number time;

	if (!runtime.len || !read_count(runtime, 0, &time) || !running.len ||
	    running.len >= sizeof(digits))
		return false;

	/* Read a copy, as a comma and a digit after the field would pass for its decimals. */
	memcpy(digits, running.at, running.len);
	row->runtime = time.value;

	return !*read_decimal(digits, &row->running, &row->decimal) && row->running <= 100;
}

static bool has_plain_name(const struct row *row)
{
	for (size_t i = 0; i < row->name.len; i++) {
		char c = row->name.at[i];

		if (!is_letter(c) && !is_digit(c) && !strchr("-_.:/=", c) &&
		    !(c == ',' && memchr(row->name.at, '/', i)))
			return false;
	}

	return true;
}

/* Take even a count that a spreadsheet has rounded, but not a prefix's number and a count. */
static bool could_be_count(struct span text)
{
	struct number number;

	return strspn(text.at, "0123456789.,' Ee+") >= text.len &&
	       (!memchr(text.at, ' ', text.len) || read_count(text, 0, &number));
}

/* Read what follows the name and the cgroup. */
static bool read_last_fields(struct cursor cursor, struct row *row)
{
	row->noise = take_noise(&cursor);
	row->running = -1;
	row->runtime = 0;
	row->decimal = 0;
	row->value.len = 0;
	row->metric.len = 0;
	if (!*cursor.at)
		return has_plain_name(row);
	if (!read_times(&cursor, row))
		return false;

	row->value = take(&cursor);
	row->metric = span_from(cursor.at);

	/* perf cuts a metric off at a decimal comma. */
	if (row->decimal == ',' && is_integer(row->value))
		row->value = span_from("?");

	return true;
}

static bool read_rest(struct cursor cursor, struct row *row)
{
	const char *end = read_outcome(cursor.at, &row->outcome);
	struct cursor ahead;
	struct span field;

	if (row->outcome == COUNTED) {
		if (!is_digit(*cursor.at))
			return false;
		row->count = take_number(&cursor);
		if (!is_integer(row->count) && !could_be_count(row->count))
			return false;
	} else {
		row->count = span_of(cursor.at, end);
		cursor.at = end;
		if (take(&cursor).len)
			return false;
	}

	field = take(&cursor);
	ahead = cursor;
	row->has_columns = !field.len || is_unit(field) ||
			   (could_be_name(take(&ahead)) && could_be_unit(field));
	row->unit = row->has_columns ? field : (struct span) {};
	row->name = take_name(&cursor, row->has_columns ? take(&cursor) : field);
	if (!could_be_name(row->name))
		return false;

	row->cgroup = is_digit(*cursor.at) ? (struct span) {} : take(&cursor);
	if (read_last_fields(cursor, row))
		return true;
	if (row->cgroup.at)
		return false;

	/* The name of a cgroup can begin with a digit too. */
	row->cgroup = take(&cursor);

	return *cursor.at && read_last_fields(cursor, row) && row->decimal;
}

static bool read_with(const char *line, struct span separator, struct row *row)
{
	struct cursor cursor = { line, separator };

	row->format = SEPARATED;
	if (!separator.len || !read_row(cursor, row, read_rest))
		return false;

	row->mark = separator_among(cursor, SHEET_MARKS) ? 0 : *separator.at;
	/* By chance, a hash can have perf's columns too, with the letter c as their separator. */
	row->has_columns &= row->decimal || !row->mark;
	/* With a unit, only perf's two decimals tell the row from another program's numbers. */
	row->certain = row->has_columns && row->running >= 0 && (row->decimal || !row->unit.len);
	row->certain |= row->time || row->outcome != COUNTED;

	return true;
}

/* Try each separator that can begin at @at. Keep the one that fits. */
static bool try_separators(const char *line, const char *at, char *separator, struct row *row)
{
	if (!at || *at == '.')
		return false;

	for (size_t len = 1; len <= MAX_SEPARATOR && at[len - 1] && !is_digit(at[len - 1]); len++) {
		if (len > 1 && !memmem(at + len, strnlen(at + len, MAX_NAME), at, len))
			break;
		if (!read_with(line, (struct span) { at, len }, row) ||
		    (!row->certain && !is_known_name(row->name)))
			continue;

		*(char *)mempcpy(separator, at, len) = '\0';
		return true;
	}

	return false;
}

/* Is it like "-PID,COUNT,", from the end of the PID on? Dates and UUIDs seldom are. */
static bool is_before_count(const char *at)
{
	const char *count = at + 1, *end;

	while (*count && count < at + MAX_SEPARATOR && !is_digit(*count) && *count != '<')
		count++;
	if (*count == '<')
		return true;

	end = skip_digits(count);
	if (end > count && (*end == '.' || *end == ',') && *end != *at)
		end = skip_digits(end + 1);

	return end > count && !strncmp(end, at, count - at);
}

/* Try @separator, then the text after the first field: a time, a place or the count. */
bool read_separated_row(const char *line, char separator[MAX_SEPARATOR + 1], struct row *row)
{
	const char *at, *end;
	enum outcome outcome;

	line = skip_blanks(line);
	if (read_with(line, span_from(separator), row) && row->certain && row->running >= 0)
		return true;

	for (at = line; is_digit(*at) && at < line + MAX_START; at += 1 + (at[1] == '+')) {
		at = skip_digits(at);
		if (try_separators(line, at, separator, row))
			return true;
		if (!*at || !strchr(".,' Ee", *at))
			break;
	}

	end = starts(line, "summary") ? line + strlen("summary") : cpus_end(line);
	end = *line == '<' ? read_outcome(line, &outcome) : end;
	if (end != line && try_separators(line, end, separator, row))
		return true;

	for (at = line; (at = strchr(at, '-')) && at < line + MAX_START; at = end) {
		end = skip_digits(at + 1);
		if (end > at + 1 && *end && is_before_count(end) &&
		    try_separators(line, end, separator, row))
			return true;
	}

	return read_with(line, span_from(separator), row);
}
