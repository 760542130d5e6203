// SPDX-License-Identifier: GPL-2.0
/* Messages: notes on the answer, warnings of damaged files, and errors. */

#include <err.h>
#include <obstack.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "report.h"

#define obstack_chunk_alloc	malloc
#define obstack_chunk_free	free

#define NR_NEAREST	3
/* No name is longer, and the rest of a word cannot make it nearer to one. */
#define MAX_WORD	64

const char *notes[MAX_MESSAGES + 1];
const char *warnings[MAX_MESSAGES + 1];
void (*on_failure)(const char *error);

/* The text can quote a file or an argument, and goes to a terminal or into JSON. */
static const char *vformat(const char *fmt, va_list args)
{
	static struct obstack texts;
	char *text;

	if (!texts.chunk)
		obstack_init(&texts);
	obstack_vprintf(&texts, fmt, args);
	obstack_1grow(&texts, '\0');
	text = obstack_finish(&texts);

	for (char *c = text; *c; c++) {
		if (*c < ' ' || *c > '~')
			*c = '?';
	}

	return text;
}

/* Return printable text that lasts as long as the program. */
const char *format(const char *fmt, ...)
{
	const char *text;
	va_list args;

	va_start(args, fmt);
	text = vformat(fmt, args);
	va_end(args);

	return text;
}

/* Return @list, which may be NULL, with one more item. */
const char *join(const char *list, const char *item)
{
	return list ? format("%s, %s", list, item) : item;
}

static void add(const char **list, const char *text)
{
	for (int i = 0; i < MAX_MESSAGES; i++) {
		if (!list[i] || !strcmp(list[i], text)) {
			list[i] = text;
			return;
		}
	}
}

/* A sentence that belongs to the answer. */
void note(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	add(notes, vformat(fmt, args));
	va_end(args);
}

void warning(const char *fmt, ...)
{
	const char *text;
	va_list args;

	va_start(args, fmt);
	text = vformat(fmt, args);
	va_end(args);

	warnx("%s", text);
	add(warnings, text);
}

void fail(const char *fmt, ...)
{
	const char *text;
	va_list args;

	va_start(args, fmt);
	text = vformat(fmt, args);
	va_end(args);

	if (on_failure)
		on_failure(text);
	errx(EXIT_TROUBLE, "%s", text);
}

/* Levenshtein's, in any letter case and up to a space. It is 0 if the name holds the word. */
static size_t distance(const char *word, const char *name)
{
	size_t len = strnlen(word, MAX_WORD), row[MAX_WORD + 1];

	if (strcasestr(name, word))
		return 0;

	for (size_t i = 0; i <= len; i++)
		row[i] = i;

	for (; *name && *name != ' '; name++) {
		size_t diagonal = row[0]++;

		for (size_t i = 1; i <= len; i++) {
			size_t gap = 1 + (row[i] < row[i - 1] ? row[i] : row[i - 1]);
			size_t swap = diagonal + !!strncasecmp(&word[i - 1], name, 1);

			diagonal = row[i];
			row[i] = gap < swap ? gap : swap;
		}
	}

	return row[len];
}

static bool is_among(const char *name, const char *const *names, size_t nr)
{
	while (nr && strcmp(names[nr - 1], name))
		nr--;

	return nr;
}

/* Return a list of those of @names that are most like @word. */
const char *nearest(const char *word, const char *const *names, size_t nr)
{
	const char *found[NR_NEAREST], *list = NULL;

	for (size_t n = 0; n < NR_NEAREST; n++) {
		const char *best = NULL;

		for (size_t i = 0; i < nr; i++) {
			if (!is_among(names[i], found, n) &&
			    (!best || distance(word, names[i]) < distance(word, best)))
				best = names[i];
		}
		if (!best)
			break;

		found[n] = best;
		list = join(list, best);
	}

	return list;
}
