// SPDX-License-Identifier: GPL-2.0
/* Lines that look like rows and could not be read. No run with such a line is called sound. */

#include "explain/read/reader.h"

/* perf's table has this many blanks between a count without a unit and its name. */
#define UNIT_WIDTH 6

static void add_line(struct lost_lines *lost, size_t line)
{
	if (lost->nr < LSE_SIZE(lost->first))
		lost->first[lost->nr] = line;
	lost->nr++;
}

void move_lost_lines(struct run *run, struct lost_lines *lost)
{
	for (size_t i = 0; i < lost->nr; i++)
		add_line(&run->lost, i < LSE_SIZE(lost->first) ? lost->first[i] : 0);
	lost->nr = 0;
}

/* A line between two runs goes to the later one. So does one in a run that may not be perf's. */
void lose_line(struct reader *reader, size_t line)
{
	struct run *run = open_run(reader);

	if (line == reader->last_lost_line)
		return;

	reader->last_lost_line = line;
	add_line(&reader->lost, line);
	if (run && run->certain)
		move_lost_lines(run, &reader->lost);
}

static struct span name_at(const char *at, char separator)
{
	const char *end = at;

	while (*end && !is_blank(*end) && *end != separator)
		end++;

	return span_of(at, end);
}

/* For so short a text to seek, strstr() takes several times as long. */
static const char *find_twice(const char *at, char c)
{
	while ((at = strchr(at, c)) && at[1] != c)
		at++;

	return at;
}

/* Has @line an event's name where perf -x puts one, whatever stands in place of the count? */
bool has_empty_unit(const char *line)
{
	const char *gap = find_twice(line, ',') ?: find_twice(line, ';');

	return gap && is_letter(gap[2]) && is_known_name(name_at(gap + 2, *gap));
}

/* In the midst of a run, the name of any event will do. */
bool has_count_and_name(const struct reader *reader, const char *line, enum format format)
{
	__u64 time;
	bool in_run = reader->after_row || read_time(skip_blanks(line), &time);
	struct joint joint;

	for (const char *at = line; find_joint(line, at, &joint); at = joint.name.at) {
		bool separated = joint.separator.len;
		struct span name = name_at(joint.name.at, separated ? *joint.separator.at : ' ');

		if (in_run && format == (separated ? SEPARATED : TABLE) &&
		    (memchr(name.at, '_', name.len) || memchr(name.at, '.', name.len - 1)))
			return true;
		if ((separated || reader->heading.open || in_run || strchr(at, '#') ||
		     joint.name.at - joint.at == UNIT_WIDTH) && is_known_name(name))
			return true;
	}

	return false;
}

/* Is @word all that its line has, but for a comment? */
static bool stands_alone(struct span word)
{
	return strchr("#(", *skip_blanks(word.at + word.len));
}

/* Is @line only a number that ends where perf's table has its counts? */
bool is_bare_count(const char *line)
{
	const char *at = strchr(line, '\0');

	/* Most rows end with a metric or a percentage. */
	if (at == line || is_letter(at[-1]) || at[-1] == ')')
		return false;

	at = skip_blanks(line);
	at = skip_blanks(cpus_end(at) ?: at);
	if (!is_digit(*at))
		return false;
	while (is_digit(*at) || *at == ',' || *at == '.' || *at == '\'' || *at == ' ')
		at++;

	return !*at && at - line > COUNT_WIDTH / 2;
}

/* Does @text begin with an event's name and go on as its row would, though it has no count? */
bool lacks_only_count(const char *text)
{
	const char *mark = is_letter(*text) ? strchr(text, '#') : NULL, *rest;
	struct span name;

	if (!mark || !is_blank(mark[-1]) || !strchr("0123456789", *skip_blanks(mark + 1)))
		return false;

	name = name_at(text, ' ');
	rest = skip_blanks(text + name.len);
	if (is_unit(name))
		return is_known_name(name_at(rest, ' '));

	return (rest == mark || starts(rest, "(msec)")) &&
	       (is_known_name(name) || (is_blank(mark[-2]) && memchr(text, '_', name.len)));
}

/* A narrow page parts a count from its name, or a percentage from its row. */
static bool is_piece_of_table(const struct reader *reader, const char *line)
{
	const char *text = skip_blanks(line), *end = strchr(text, '\0');
	struct span word = name_at(text, ' ');

	if (end[-1] == ')' && (end - text == 1 || end[-2] == '%') && !strchr(text, '#') &&
	    (reader->after_row || !strchr(text, '(')))
		return true;
	if (reader->after_row && (text > line || cpus_end(text)) && end - line >= COUNT_WIDTH &&
	    (is_digit(end[-1]) || end[-1] == '>'))
		return true;

	return stands_alone(word) && is_known_name(word);
}

/* Is @line the rest of the name or the number with which the row above it ends? */
static bool is_rest_of_row(const struct reader *reader, const char *line, enum format format)
{
	const struct tally *tally = reader->addend.tally;
	struct span word;
	char whole[MAX_NAME];

	if (!tally || reader->open_end_line + 1 != reader->lines.number || is_blank(*line))
		return false;

	word = name_at(line, ' ');
	if (format == SEPARATED)
		return memmem(line, word.len, reader->separator, strlen(reader->separator)) ||
		       (strchr(".,", *line) && is_digit(line[1]));
	if (!stands_alone(word))
		return false;

	/* The first part can be a name by itself, as "cycles" is of "cycles:u". */
	snprintf(whole, sizeof(whole), "%s%.*s", tally->printed, (int)word.len, word.at);

	return !is_known_name(span_from(tally->printed)) || is_known_name(span_from(whole));
}

/* Is @text the one half of a row, where the lines around it show that there was a row? */
static bool is_half_of_row(const struct reader *reader, const char *text)
{
	const char *end = strchr(text, '\0');

	if (starts(text, "<not supported>") || starts(text, "<not counted>"))
		return true;
	if (reader->heading.simpleperf && is_digit(*text))
		return is_known_name(word_before(text, end));

	return (follows_bare_count(reader) && is_known_name(name_at(text, ' '))) ||
	       lacks_only_count(text);
}

/* @line is not blank, and no format could read it. Return true if it looks like a row. */
bool check_unread_line(struct reader *reader, const char *line, bool has_joint)
{
	struct run *run = open_run(reader);
	enum format format = run ? run->format : JSON_LINES;
	bool in_table = format == TABLE && run->certain;
	bool lost;

	lost = (has_joint && has_count_and_name(reader, line, format)) || has_empty_unit(line) ||
	       is_half_of_row(reader, skip_blanks(line)) ||
	       ((in_table || (!run && reader->heading.open)) && is_piece_of_table(reader, line)) ||
	       (strstr(line, "\"counter-value") && reader->object.lost_at != reader->lines.number);
	if (!lost && !is_rest_of_row(reader, line, format))
		return false;

	/* The row above may be an address such as 53:d7:e2:eb. Drop its rest if it is dropped. */
	if (!lost && run->mark && !run->certain)
		add_line(&run->lost, reader->lines.number);
	else
		lose_line(reader, reader->lines.number);

	return true;
}

#define ONE_LOST \
	"Line %s seems to hold a count, but not as perf prints one, so the run may lack it."
#define MORE_LOST \
	"Lines %s seem to hold counts, but not as perf prints them, so the run may lack them."

/* Return the text of a finding. */
const char *describe_lost_lines(struct lse_pool *pool, const struct lost_lines *lost)
{
	const char *list = NULL;
	size_t i;

	for (i = 0; i < lost->nr && i < LSE_SIZE(lost->first); i++)
		list = lse_join(pool, list, i + 1 < lost->nr ? ", " : " and ",
				lse_format(pool, "%zu", lost->first[i]));
	if (i < lost->nr)
		list = lse_format(pool, "%s and %zu more", list, lost->nr - i);

	return lse_join(pool, lse_format(pool, lost->nr > 1 ? MORE_LOST : ONE_LOST, list), " ",
			"Keep perf's output apart with perf stat -o FILE, and pass that file as it is.");
}
