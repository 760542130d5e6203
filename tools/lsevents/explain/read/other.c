// SPDX-License-Identifier: GPL-2.0
/*
 * Keep the lines that are not perf's, as they may describe a machine or hold an error. After the
 * first MiB, they are kept in blocks, and only those blocks that have a sign of a description.
 */

#include <errno.h>
#include <string.h>

#include "explain/read/others/own.h"
#include "explain/read/reader.h"

/* Each search costs time in every block, so one sign has to do for each kind of description. */
static bool has_sign(const char *text)
{
	/* Each has a 'u', an 'M' or a '('. */
	static const char *const signs[] = {
		"lsevents-dump", "Architecture:", "Model name", "Intel(R)", "AMD ", "BogoMIPS",
		"(pvr ", "Linux ",
	};

	/* strchr() is several times faster, and a log of numbers lacks most letters. */
	if (!strchr(text, 'u') && !strchr(text, 'M') && !strchr(text, '('))
		return false;

	for (size_t i = 0; i < LSE_SIZE(signs); i++) {
		const char *first = strchr(text, *signs[i]);

		if (first && strstr(first, signs[i]))
			return true;
	}

	return false;
}

static bool ends_in_dump(const char *text, bool in_dump)
{
	const char *at;

	for (; (at = strstr(text, in_dump ? "end-of-dump" : "lsevents-dump")); text = at + 1)
		in_dump = !in_dump;

	return in_dump;
}

/* A description can begin in the block before its sign, and go on in the block after it. */
static void end_block(struct other *other)
{
	char *block = other->text + other->block;
	bool has = has_sign(block) || other->in_dump;

	if (has || other->goes_on) {
		other->in_dump = ends_in_dump(block, other->in_dump);
		other->kept = other->len;
	} else {
		size_t len = other->len - other->block, tail = len < OTHER_TAIL ? len : OTHER_TAIL;
		const char *from = block + len - tail;

		from = tail < len ? strchr(from, '\n') + 1 : from;
		len = other->text + other->len - from;
		memmove(other->text + other->kept, from, len + 1);
		other->len = other->kept + len;
	}
	other->goes_on = has;
	other->block = other->len;
}

/* In a long log, an error that kept perf from counting is near the end. */
static void keep_last_text(struct reader *reader, const char *line, size_t len)
{
	char *text = reader->last_text;

	if (reader->input->runs || len >= MAX_LAST_TEXT / 4)
		return;
	if (reader->last_len + len + 1 >= MAX_LAST_TEXT) {
		reader->last_len -= MAX_LAST_TEXT / 2;
		memmove(text, text + MAX_LAST_TEXT / 2, reader->last_len);
	}
	memcpy(mempcpy(text + reader->last_len, line, len), "\n", sizeof("\n"));
	reader->last_len += len + 1;
}

void keep_other_line(struct reader *reader, struct span line)
{
	struct other *other = &reader->other;
	size_t len = line.len;

	if (other->kept >= ALL_OTHER_TEXT)
		keep_last_text(reader, line.at, len);
	if (other->len + len + 1 >= sizeof(other->text))
		return;

	memcpy(mempcpy(other->text + other->len, line.at, len), "\n", sizeof("\n"));
	other->len += len + 1;
	if (other->kept < ALL_OTHER_TEXT) {
		other->kept = other->len;
		other->block = other->len;
		if (other->kept >= ALL_OTHER_TEXT) {
			other->goes_on = true;
			other->in_dump = ends_in_dump(other->text, false);
		}
	} else if (other->len - other->block >= OTHER_BLOCK) {
		end_block(other);
	}

	if (other->kept > MAX_OTHER_TEXT && !reader->input->cut_line)
		reader->input->cut_line = reader->lines.number;
}

/* A run begins, or the input ends. Return how much text there is above that. */
size_t end_other_text(struct reader *reader)
{
	struct other *other = &reader->other;

	if (other->len > other->block)
		end_block(other);
	other->len = other->kept;
	other->block = other->kept;
	other->text[other->len] = '\0';
	if (other->kept > MAX_OTHER_TEXT && !reader->input->cut_line)
		reader->input->cut_line = reader->lines.number;

	return other->len;
}

static void fail_for_no_runs(const struct reader *reader)
{
	const char *error = find_last_error(reader->pool, reader->last_text) ?:
			    find_last_error(reader->pool, reader->other.text);

	if (strcasestr(reader->other.text, OWN_START))
		lse_fail(reader->pool, -ENODATA,
			 "it has a run of lsevents --run, but with other text in its lines. Pass the file as it was written");
	else if (reader->why_no_runs && (!reader->lost.nr || reader->benchmark.format == REPORT))
		lse_fail(reader->pool, -ENODATA, "%s", reader->why_no_runs);
	else if (reader->lost.nr)
		lse_fail(reader->pool, -ENODATA,
			 "it holds no counts as perf prints them, though line %zu looks like one. Pass perf's output as it was",
			 *reader->lost.first);
	else if (strstr(reader->other.text, "perf_event_paranoid"))
		lse_fail(reader->pool, -ENODATA,
			 "it holds no counts, as perf was not allowed to count. Run lsevents alone for the remedy");
	else if (error)
		lse_fail(reader->pool, -ENODATA,
			 "it holds no counts, and its last error is \"%s\". Correct that, and run perf again",
			 error);
	else if (reader->lines.has_nul)
		lse_fail(reader->pool, -ENODATA,
			 "it holds no counts, and has NUL bytes. Save it as text in UTF-8");
	else if (!reader->lines.number)
		lse_fail(reader->pool, -ENODATA,
			 "it is empty, so it holds no counts. perf stat prints to standard error, so add 2>&1");
	else
		lse_fail(reader->pool, -ENODATA,
			 "it holds no counts of perf stat or simpleperf. perf stat prints them to standard error, so add 2>&1");
}

/* Give the input its other text and perf's errors, or say why it has nothing to explain. */
void read_other_text(struct reader *reader)
{
	struct lse_pool *pool = reader->pool;
	struct input *input = reader->input;

	end_other_text(reader);
	input->other_text = lse_join(pool, reader->other.text, "", "");
	input->errors = find_errors(pool, input->other_text) ?:
			find_errors(pool, lse_join(pool, reader->last_text, "", ""));
	if (!input->runs && !input->errors)
		fail_for_no_runs(reader);
}
