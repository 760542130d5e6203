// SPDX-License-Identifier: GPL-2.0
/* Read what perf stat or simpleperf printed, among whatever else a file holds. */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "explain/read/others/own.h"
#include "explain/read/reader.h"

/* Pass on a row of any format. Return false if it is no row of perf's after all. */
bool take_from_source(struct reader *reader, struct row *row)
{
	if (!take_row(reader, row))
		return false;

	if (row->format == TABLE ? !row->name.at[row->name.len] :
	    row->format == SEPARATED && !row->value.len && !row->decimal)
		reader->open_end_line = reader->lines.number;
	if (follows_bare_count(reader) && row->format == TABLE && !row->has_columns)
		lose_line(reader, reader->bare_count_line);
	if (reader->lost.nr && open_run(reader) && open_run(reader)->certain)
		move_lost_lines(open_run(reader), &reader->lost);

	return true;
}

/* A thread's name can be any text, so a prefix that is not yet known passes for a part of it. */
static bool take_unless_prefixed(struct reader *reader, struct row *row, const char *line)
{
	struct sighting found;

	if (row->place.len && !row->per_cpu && !reader->margin_known &&
	    find_start(reader, line, &found) && found.start > line)
		return false;

	return take_from_source(reader, row);
}

/*
 * A spreadsheet puts quotes around fields, which can then hold the separator. Copy the line
 * without them, and with a separator that no field has.
 */
static bool unquote(char *to, const char *line, const char *quote)
{
	const char *close = strchr(quote + 1, '"');
	char separator = quote > line ? quote[-1] : close ? close[1] : '\0';
	bool inside = false;

	if (!close || !separator || !strchr(SHEET_MARKS, separator) || strlen(line) >= MAX_OBJECT)
		return false;

	do {
		inside ^= *line == '"';
		*to = *line == separator && !inside ? '\t' : *line;
		to += *line != '"';
	} while (*line++);

	return true;
}

static bool read_separated(struct reader *reader, const char *line)
{
	const char *quote = strchr(line, '"');
	char plain[MAX_OBJECT];
	struct row row;

	if (quote && unquote(plain, skip_blanks(line), quote) &&
	    read_separated_row(plain, reader->separator, &row))
		return take_from_source(reader, &row);

	return read_separated_row(line, reader->separator, &row) &&
	       take_unless_prefixed(reader, &row, line);
}

/* Is @row the rest of the comment above it, such as "3.102 GHz (66.61%)", on a line of its own? */
static bool is_broken_off(const struct reader *reader, const struct row *row, const char *line)
{
	return reader->comment_line + 1 == reader->lines.number && !row->certain &&
	       !row->place.len && row->count.at + row->count.len - line < COUNT_WIDTH &&
	       !strchr(line, '#') && (row->cgroup.len || !is_known_name(row->name));
}

static void note_comment(struct reader *reader, const struct row *row)
{
	reader->comment_line = reader->lines.number;
	reader->comment_is_empty = row->metric.at && !row->value.len && !row->metric.len;
}

static bool read_table(struct reader *reader, const char *line)
{
	struct row row;

	if (reader->heading.simpleperf)
		return read_simpleperf_row(line, &row) && take_from_source(reader, &row);
	if (!read_table_row(line, &row) || is_broken_off(reader, &row, line) ||
	    !take_unless_prefixed(reader, &row, line))
		return false;

	if (row.count.at + row.count.len - line >= COUNT_WIDTH &&
	    (row.metric.at || strchr(row.name.at, '(')))
		note_comment(reader, &row);

	return true;
}

/* Read a line that begins with a row. */
static bool read_any_row(struct reader *reader, const char *line)
{
	const struct run *run = open_run(reader);
	const char *text = skip_blanks(line);

	if (*text == '{' && text[1] == '"')
		return read_objects(reader, text);
	if (run && run->format == SEPARATED)
		return read_separated(reader, line) || read_table(reader, line);

	return read_table(reader, line) || read_separated(reader, line);
}

static bool read_bare_row(struct reader *reader, const char *line)
{
	const struct run *run = open_run(reader);

	reader->prefix.source.len = 0;
	reader->margin_known = run && reader->was_bare;
	if (!read_any_row(reader, line))
		return false;

	/* The measured program's "1000 cycles" says nothing of the lines that perf prints. */
	run = open_run(reader);
	if (run && run->certain) {
		reader->was_bare = true;
		forget_prefix(&reader->prefix);
	}

	return true;
}

/* Read a line that is no row, without its prefix. Return false if perf did not print it. */
static bool read_other_line(struct reader *reader, const char *line, bool has_joint)
{
	const struct run *run = open_run(reader);
	bool below = reader->comment_line + 1 == reader->lines.number;
	const char *text = skip_blanks(line);
	struct row row;

	if (read_titles(reader, text) || read_objects(reader, text) ||
	    read_figure_line(reader, text))
		return true;
	if (read_frame(reader, text)) {
		reader->after_row = false;
		return true;
	}
	if (run && (run->format == TABLE || run->format == SIMPLEPERF) &&
	    read_continuation(text, below && reader->comment_is_empty, &row)) {
		/* Other lines have parted the percentage from its row, or this is a damaged row. */
		if ((!reader->addend.tally && row.running >= 0 && !strchr(text, '#')) ||
		    (has_joint && !strchr(text, '#') && has_count_and_name(reader, line, TABLE)))
			lose_line(reader, reader->lines.number);
		take_comment(reader, &row);
		if (below)
			note_comment(reader, &row);
		return *text != '#' || row.value.len;
	}

	if (check_unread_line(reader, line, has_joint)) {
		end_row(reader);
		return false;
	}
	/* These may be the last words of a comment, and its percentage may still follow. */
	if (below && text == line && is_letter(*text)) {
		reader->comment_line++;
		return false;
	}
	end_row(reader);
	/* perf -x puts no comment among its rows. */
	if (!strchr(text, '#') || (run && run->format == SEPARATED)) {
		reader->after_row = false;
		reader->heading.open &= !run;
	}

	return false;
}

/* perf -I prints no time before a heading, so that is a log's, though the rows seem to lack it. */
static bool has_stamp(const char *line, const struct sighting *found)
{
	__u64 time;

	return found->is_frame && read_time(word_before(line, found->start).at, &time);
}

/* Return what perf printed in @line. Learn the text before that, if it is a prefix. */
static const char *skip_new_prefix(struct reader *reader, const char *line, const char *rest,
				   const struct sighting *found)
{
	bool as_before = rest ? rest < found->start : reader->was_bare;

	reader->margin_known = true;
	if (found->start == line) {
		forget_prefix(&reader->prefix);
		reader->was_bare = true;
	} else if (has_stamp(line, found) || !is_unfinished_line(reader, found, as_before)) {
		learn_prefix(&reader->prefix, span_of(line, found->start), &reader->lines);
		skip_prefix(&reader->prefix, line);
		reader->was_bare = false;
	} else if (!as_before) {
		reader->prefix.source.len = 0;
	}

	return found->start;
}

/* Return false for other text, which may describe the machine or be an error of perf's. */
static bool read_line(struct reader *reader, struct span whole)
{
	struct prefix *prefix = &reader->prefix;
	const char *line = whole.at, *rest, *text;
	struct sighting found;

	if (*prefix->shape && !prefix->has_marks && !prefix->is_stamp &&
	    !reader->heading.simpleperf && begins_like_row(skip_blanks(line)) &&
	    read_bare_row(reader, line))
		return true;

	rest = skip_prefix(prefix, line);
	text = rest ?: line;
	if (!*skip_blanks(text))
		return !reader->other.len || reader->after_row;

	if ((is_blank(*text) || *text == 'C') && is_bare_count(text))
		reader->bare_count_line = reader->lines.number;

	/* How a line is read depends on the heading that its own process printed. */
	take_source(reader);
	if (reader->heading.columns.nr && read_columns(reader, skip_blanks(text)))
		return true;
	if (is_powershell_note(reader, skip_blanks(text)))
		return false;
	if (!may_be_perfs(reader, whole, skip_blanks(text))) {
		end_row(reader);
		reader->after_row = false;
		return false;
	}
	if (reader->object.len && !strpbrk(text, "\"{}"))
		end_object(reader, false);
	if (is_in_row(&reader->object) && !strchr(text, '{'))
		return read_objects(reader, skip_blanks(text));

	reader->margin_known = true;
	if (rest ? read_any_row(reader, rest) : read_bare_row(reader, line))
		return true;
	if (read_other_tool(reader, line))
		return true;

	/* A line can have the shape of the last prefix by chance, and another prefix or none. */
	if (find_start(reader, line, &found) && found.start != text) {
		text = skip_new_prefix(reader, line, rest, &found);
		take_source(reader);
		if (!found.is_frame && read_any_row(reader, text))
			return true;
	}

	return read_other_line(reader, text, found.has_joint);
}

/**
 * read_input() - read all runs of a file
 * @pool: for @input
 * @input: all zeros
 * @file: is read once, to its end or to the first limit that it breaks
 *
 * Return: 0 or the pool's error, whose text goes after the file's name. For a file that has one of
 * perf's errors in place of counts, it is -ENODATA, and the pool has no error.
 */
int read_input(struct lse_pool *pool, struct input *input, FILE *file)
{
	struct reader *reader = calloc(1, sizeof(*reader));
	const char *line;

	if (!reader)
		return lse_fail(pool, -ENOMEM, "there is not enough memory");

	reader->pool = pool;
	reader->input = input;
	reader->lines.file = file;
	reader->comment_line = SIZE_MAX;
	while ((line = next_line(pool, &reader->lines))) {
		struct span whole = span_from(line);

		if (whole.len <= MAX_OWN_START && read_own_run(reader, line))
			continue;
		if (!read_line(reader, whole))
			keep_other_line(reader, whole);
	}

	end_object(reader, false);
	end_input(reader);
	for (struct run *run = input->runs; run; run = run->next) {
		if (!run->next)
			move_lost_lines(run, &reader->lost);
	}
	read_other_text(reader);
	free(reader);

	return pool->err ?: input->runs ? 0 : -ENODATA;
}
