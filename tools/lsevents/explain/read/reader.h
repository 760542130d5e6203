/* SPDX-License-Identifier: GPL-2.0 */
#ifndef EXPLAIN_READER_H
#define EXPLAIN_READER_H

#include "explain/read/others/others.h"
#include "explain/read/prefix.h"
#include "explain/read/runs.h"
#include "explain/sum/sum.h"

/* How far it is possible to look past the current line. */
#define MAX_PEEK_LINES	24
#define MAX_PEEK_BYTES	8192
/* How much is kept of the other lines that come after the first MAX_OTHER_TEXT bytes. */
#define MAX_LAST_TEXT	8192

/**
 * struct lines - a file, read a line at a time in fixed memory
 * @file: the file
 * @number: of the last line, from 1
 * @start: of what is left in @buffer
 * @end: of that
 * @after_return: the last line ended with a carriage return
 * @has_return: @buffer has one, so it takes longer to find the end of a line
 * @has_nul: some line has a NUL byte
 * @at_end: @file has no more
 * @buffer: for the longest line and the next read
 */
struct lines {
	FILE *file;
	size_t number, start, end;
	bool after_return, has_return, has_nul, at_end;
	char buffer[2 * MAX_LINE + MAX_PEEK_BYTES + 1];
};

/**
 * struct peek - a look at the lines that are still to come
 * @offset: how many bytes have been looked at
 * @nr: how many lines
 * @line: the start of the last of them
 */
struct peek {
	size_t offset, nr;
	char line[MAX_PREFIX + MAX_NAME];
};

/**
 * struct sighting - what perf printed in a line that may begin with other text
 * @start: the end of that text, or NULL if perf printed nothing in it
 * @is_frame: it is a heading or a time, and no row
 * @has_joint: find_joint() finds something in the line
 */
struct sighting {
	const char *start;
	bool is_frame, has_joint;
};

/**
 * struct object - an object of perf stat -j, while its end is missing
 * @line: where it begins
 * @last_line: the last that was searched for objects
 * @lost_at: the last line in which one ended that could not be read
 * @len: of @text, or 0 if there is none
 * @text: its pieces so far
 */
struct object {
	size_t line, last_line, lost_at, len;
	char text[MAX_OBJECT];
};

/**
 * struct bounds - what tells whether a row goes on with the open run
 * @place: of its first row
 * @first: the time of that row, or zeros
 * @anchor: the last event at @place whose time is that of the run
 * @runtime: of that row
 * @enabled: the same
 * @piece: as in struct scope
 * @is_group: the run may be only a further group of the one before
 * @longest_step: from one interval to the next
 * @short_steps: how many were far shorter
 * @fell_back: the run began or ended where the time went back a little
 * @commands: how many command lines had been read when the process began its last run
 */
struct bounds {
	__u64 place;
	struct enabled first;
	const struct tally *anchor;
	double runtime;
	struct enabled enabled;
	unsigned int piece;
	bool is_group;
	__u64 longest_step;
	size_t short_steps;
	bool fell_back;
	size_t commands;
};

/**
 * struct sources - the processes that print into a log
 * @key: a digest of the name of the one whose lines are being read
 * @current: where its state was last kept, or NULL
 * @map: gives the state of each other by its key
 * @parked: a list of those states
 * @nr_rows: how many rows their open intervals have
 */
struct sources {
	__u64 key;
	struct parked *current;
	struct map map;
	struct parked *parked;
	size_t nr_rows;
};

/**
 * struct doubt - a count such as 1.234, whose mark may stand before decimals or between thousands
 * @line: where it is, or 0
 * @text: the count
 * @mark: that mark
 */
struct doubt {
	size_t line;
	const char *text;
	char mark;
};

/**
 * struct marks - what the numbers of a run show of its locale
 * @points: some have a decimal point
 * @commas: some have a decimal comma
 * @point: the first doubtful count with a point
 * @comma: the same with a comma
 * @with_unit: the same with either, and with a unit
 */
struct marks {
	bool points, commas;
	struct doubt point, comma, with_unit;
};

/**
 * struct heading - what the lines above the rows say
 * @open: nothing but rows has come since perf's heading
 * @simpleperf: the heading is simpleperf's
 * @title: as in struct run
 * @target: as in struct run
 * @columns: the titles of --metric-only
 */
struct heading {
	bool open, simpleperf;
	const char *title;
	enum target target;
	struct columns columns;
};

#define OTHER_BLOCK	16384
#define OTHER_TAIL	256

/**
 * struct other - the lines that are not perf's
 * @kept: how much of @text is there to stay
 * @block: where the lines begin that have not been searched. The end of the last block is before it
 * @len: of @text
 * @goes_on: the last block had a sign of a description
 * @in_dump: it ended within a dump
 * @text: as in struct input
 */
struct other {
	size_t kept, block, len;
	bool goes_on, in_dump;
	char text[MAX_OTHER_TEXT + 2 * (OTHER_BLOCK + MAX_LINE)];
};

/**
 * struct reader - the state between two lines
 * @pool: for the runs, and for the error
 * @input: receives the runs
 * @newest: the last of those to begin
 * @last: the last that this process has ended
 * @any_certain: one of them is certain
 * @heading: for the open run, or the next
 * @benchmark: the same for another tool than perf stat
 * @why_no_runs: what to say if the file has no counts, or NULL
 * @footer: of the run whose elapsed time was the last thing that perf printed, or NULL
 * @nr_titles: how many titles have been kept
 * @nr_printed: the same for struct printed
 * @after_row: only blank lines and comments have come since a row
 * @addend: that row, which the next line can add to
 * @bounds: of the open run
 * @marks: of its numbers
 * @separator: the last that perf stat -x was seen to have
 * @object: the open one of perf stat -j
 * @prefix: of the lines, with the source of this one
 * @was_bare: the last row or heading had no prefix
 * @margin_known: it is known where the prefix of this line ends, or that it has none
 * @comment_line: the last line with a comment of perf's table, which the next line may go on with
 * @comment_is_empty: that line ends with the comment's #
 * @open_end_line: the last line with a row that ends with its name, or before its metric
 * @bare_count_line: the last line with only a number, which may be the start of a folded count
 * @powershell_line: the last line of a note of PowerShell's
 * @last_lost_line: so that no line is named twice
 * @lost: lines that look like rows, until a run takes them
 * @other: the lines that are not perf's
 * @last_text: the last of the other lines after the first MiB, while there is no run
 * @last_len: how much of that there is
 * @adder: has the open run
 * @nr_names: how many spellings of events all runs have
 * @sources: the other processes, for which sources.c keeps the members that are about one
 * @commands: how many command lines of perf stat have been read
 * @no_scale: the last has --no-scale
 * @attaches: the last has -p
 * @lines: the file
 */
struct reader {
	struct lse_pool *pool;
	struct input *input;
	struct run *newest, *last;
	bool any_certain;
	struct heading heading;
	struct benchmark benchmark;
	const char *why_no_runs;
	struct footer *footer;
	size_t nr_titles, nr_printed;
	bool after_row;
	struct addend addend;
	struct bounds bounds;
	struct marks marks;
	char separator[MAX_SEPARATOR + 1];
	struct object object;
	struct prefix prefix;
	bool was_bare, margin_known;
	size_t comment_line;
	bool comment_is_empty;
	size_t open_end_line, bare_count_line, powershell_line, last_lost_line;
	struct lost_lines lost;
	struct other other;
	char last_text[MAX_LAST_TEXT];
	size_t last_len;
	struct adder adder;
	size_t nr_names;
	struct sources sources;
	size_t commands;
	bool no_scale, attaches;
	struct lines lines;
};

static inline struct run *open_run(const struct reader *reader)
{
	return reader->adder.run;
}

static inline bool follows_bare_count(const struct reader *reader)
{
	return reader->bare_count_line && reader->bare_count_line + 1 == reader->lines.number;
}

static inline bool is_of_thread(const struct row *row)
{
	return row->place.len && !row->per_cpu;
}

/* reader.c */
bool take_from_source(struct reader *reader, struct row *row);

/* own.c */
bool read_own_run(struct reader *reader, const char *line);

/* other.c */
void keep_other_line(struct reader *reader, struct span line);
size_t end_other_text(struct reader *reader);
void read_other_text(struct reader *reader);

/* lines.c */
char *next_line(struct lse_pool *pool, struct lines *lines);
const char *peek_line(const struct lines *lines, struct peek *peek);

/* signs.c */
enum {
	SIGN_JOINT = 1, SIGN_NO_UNIT = 2, SIGN_DECIMALS = 4, SIGN_COMMENT = 8, SIGN_QUOTE = 16,
	SIGN_FRAME = 32, SIGN_OTHER_TOOL = 64,
};

unsigned int find_signs(struct span line, const char **first);

/* sighting.c */
bool find_start(const struct reader *reader, const char *line, struct sighting *found);
bool begins_like_row(const char *text);
bool may_be_perfs(const struct reader *reader, struct span line, const char *text);
bool is_unfinished_line(const struct reader *reader, const struct sighting *found, bool as_before);

/* frame.c */
bool read_frame(struct reader *reader, const char *line);
bool is_powershell_note(struct reader *reader, const char *line);
bool may_be_frame(const char *line);
const char *find_frame(const char *line);

/* objects.c */
bool read_objects(struct reader *reader, const char *line);
bool is_in_row(const struct object *object);
bool end_object(struct reader *reader, bool closed);
const char *find_object(const char *line);

/* lost.c */
bool has_empty_unit(const char *line);
bool has_count_and_name(const struct reader *reader, const char *line, enum format format);
bool is_bare_count(const char *line);
bool lacks_only_count(const char *text);
void lose_line(struct reader *reader, size_t line);
bool check_unread_line(struct reader *reader, const char *line, bool has_joint);
void move_lost_lines(struct run *run, struct lost_lines *lost);

/* bounds.c */
enum bound { GOES_ON, NEW_PIECE, NEW_GROUP, NEW_RUN };
bool has_shape(const struct run *run, const struct row *row);
enum bound find_bound(const struct reader *reader, const struct row *row, const struct tally *tally,
		      __u64 place);
bool falls_back(const struct reader *reader, const struct row *row);
void note_time(struct reader *reader, __u64 time);
void note_row(struct reader *reader, const struct row *row, const struct tally *tally, __u64 place);

/* sources.c */
void take_source(struct reader *reader);
const char *source_name(struct reader *reader);
void end_sources(struct reader *reader);

/* command.c */
void take_command(struct reader *reader, const char *line);

/* counts.c */
#define MAX_QUOTE 40
void take_decimal_mark(struct reader *reader, char mark);
void check_doubts(struct lse_pool *pool, const struct marks *marks, struct run *run);
long double count_of(struct reader *reader, const struct row *row, const struct tally *tally);

/* runs.c */
bool take_row(struct reader *reader, const struct row *row);
bool begin_figures(struct reader *reader, enum format format);
void take_comment(struct reader *reader, const struct row *row);
void end_row(struct reader *reader);
void end_run(struct reader *reader);
void end_input(struct reader *reader);

#endif
