/* SPDX-License-Identifier: GPL-2.0 */
/* What a mode returns: data for programs, and a document for people. */
#ifndef LSEVENTS_RESULT_H
#define LSEVENTS_RESULT_H

#include <jansson.h>

#include "report.h"

/**
 * struct cell - a cell of a table
 * @text: its text, with no padding; "" if it is empty
 * @verdict: if it states a verdict, the word for that, such as "broken"; or else NULL
 * @width: if it is a number, the least characters in which to align it to the right; or else 0
 * @is_share: a terminal also draws it as a bar
 * @percent: if so, how much of the bar is filled
 */
struct cell {
	const char *text, *verdict;
	int width;
	bool is_share;
	float percent;
};

/**
 * struct table_row - a row of a table
 * @next: the one below
 * @continues: only its last cell has text, which is a further paragraph of the cell above
 * @cells: one for each column
 */
struct table_row {
	struct table_row *next;
	bool continues;
	struct cell cells[];
};

enum block_kind {
	BLOCK_BREAK,		/* no rows: a new part of the document begins */
	BLOCK_HEADING,		/* one cell, which also begins a new part */
	BLOCK_PARAGRAPH,	/* one cell */
	BLOCK_VERBATIM,		/* one cell of lines, each with its newline, never to be wrapped */
	BLOCK_FIELDS,		/* rows of a label and a value */
	BLOCK_TABLE,		/* a row of titles, and then the other rows */
	BLOCK_LABEL,		/* a title and a value, for CSV only: see label_tables() */
};

/**
 * struct block - a piece of a document
 * @next: the one after it
 * @kind: what its rows stand for
 * @nr_columns: the cells in each row
 * @rows: the first row
 * @hide_titles: the table needs no titles on a screen
 * @indent: the table is set in below its heading
 * @split: if the table is too wide for a screen, how to split it; all 0 if it must stay whole
 * @split.repeated: how many of the first columns each part has
 * @split.repeated_width: the characters that those take
 * @split.column_width: the least that another column can be read in
 */
struct block {
	struct block *next;
	enum block_kind kind;
	size_t nr_columns;
	struct table_row *rows;
	bool hide_titles, indent;
	struct split {
		size_t repeated, repeated_width, column_width;
	} split;
};

/**
 * struct document - a result for people. Set only @verbose before you add to it
 * @verbose: the user wants all the details
 * @blocks: the first block
 * @block: the last block
 * @row: the last row of @block, or NULL
 * @nr_cells: how many cells @block has so far
 */
struct document {
	bool verbose;
	struct block *blocks, *block;
	struct table_row *row;
	size_t nr_cells;
};

/**
 * struct result - what a mode found. Only the form that is to be printed gets built
 * @found: the mode's own value, which it needs for both forms
 * @data: returns the form for programs; NULL if there is none
 * @document: adds the form for people to @doc
 * @status: the program's exit status, or the negative number of a signal to end it with
 */
struct result {
	const void *found;
	json_t *(*data)(const void *found);
	void (*document)(struct document *doc, const void *found);
	int status;
};

/**
 * struct stream - an array whose items are made one at a time, as they are printed
 * @next: another stream
 * @array: the empty array that stands for it
 * @next_item: returns the item that @cursor points at, and moves @cursor on: to NULL after the last
 * @cursor: for @next_item
 */
struct stream {
	struct stream *next;
	json_t *array;
	json_t *(*next_item)(const void **cursor);
	const void *cursor;
};

/* Those that are not printed yet. */
extern struct stream *streams;

/* Fail for lack of memory. */
void fail_unless(bool done);
/* These fail if the container or the value is NULL, and take over the value. */
void set(json_t *object, const char *key, json_t *value);
void append(json_t *array, json_t *value);
/* It sets @key to a new, empty array, and returns that. */
json_t *set_array(json_t *object, const char *key);
/* The same for a long array. @object is the top of the data, or an item of another stream. */
void set_stream(json_t *object, const char *key, json_t *(*next_item)(const void **cursor),
		const void *first);
/* It sets nothing if @text is NULL. */
void set_text(json_t *object, const char *key, const char *text);
json_t *texts_json(const struct lse_texts *texts);

/* ROW() adds its texts as cells. TABLE() starts a table that has its texts as titles. */
#define NR_TEXTS(...)	LSE_SIZE(((const char *[]) { __VA_ARGS__ }))
#define ROW(doc, ...)	add_cells(doc, (const char *[]) { __VA_ARGS__ }, NR_TEXTS(__VA_ARGS__))
#define TABLE(doc, ...)	\
	(add_block(doc, BLOCK_TABLE, NR_TEXTS(__VA_ARGS__)), ROW(doc, __VA_ARGS__))

void add_block(struct document *doc, enum block_kind kind, size_t nr_columns);
void add_break(struct document *doc);
void add_text(struct document *doc, enum block_kind kind, const char *text);
void add_field(struct document *doc, const char *label, const char *value);
void label_tables(struct document *doc, const char *title, const char *value);
void add_notes(struct document *doc);
struct cell *add_cell(struct document *doc, const char *text);
void add_cells(struct document *doc, const char *const *texts, size_t nr);
struct cell *add_number(struct document *doc, const char *text);
struct cell *add_share(struct document *doc, double percent);
void add_verdict(struct document *doc, const char *word);
void add_detail(struct document *doc, const char *title, const char *text);

#endif
