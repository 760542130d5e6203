// SPDX-License-Identifier: GPL-2.0
/* Read a run of lsevents --run. It has each repeat's counts, and its tallies get their means. */

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>

#include "explain/read/others/own.h"
#include "explain/read/reader.h"
#include "internal/count.h"

#define MAX_OWN_ROWS	(LSE_MAX_COUNTED * LSE_MAX_PMUS + 1)
#define MAX_OWN_NOTES	32
#define MAX_COMMAND	200
#define MAX_SENTENCES	1024

struct moments {
	long double sum, squares;
	size_t nr;
};

/**
 * struct sums - one row, over the repeats
 * @pending: in the first row of an event: its sum over the core types in the open repeat
 * @counts: of the row
 * @totals: of those sums
 * @has_pending: the open repeat has the event
 * @running: the sum of the percentages
 * @last: the last repeat that had the row, from 1
 * @repeats: a digest of the numbers of those that had it
 */
struct sums {
	long double pending;
	struct moments counts, totals;
	bool has_pending;
	double running;
	size_t last;
	__u64 repeats;
};

/**
 * struct block - the open run
 * @reader: has the lines
 * @run: the run
 * @own: its own part
 * @elapsed: in seconds
 * @cpu_time: of the open repeat, in nanoseconds
 * @rows: by the index of a tally
 */
struct block {
	struct reader *reader;
	struct run *run;
	struct own_run *own;
	struct moments elapsed;
	double cpu_time;
	struct sums *rows[MAX_OWN_ROWS];
};

static void add_sample(struct moments *moments, long double value)
{
	moments->sum += value;
	moments->squares += value * value;
	moments->nr++;
}

static long double mean_of(const struct moments *moments)
{
	return moments->nr ? moments->sum / moments->nr : 0;
}

/* Return the standard error of the mean in percent, as perf stat -r does. */
static double error_of(const struct moments *moments)
{
	long double mean = mean_of(moments), spread = moments->squares - mean * moments->sum;

	return mean > 0 && spread > 0 && moments->nr > 1 ?
	       100 * sqrt(spread / (moments->nr - 1) / moments->nr) / mean : 0;
}

/* Take the next word of a line. */
static struct span take_word(const char **at)
{
	struct span word = { *at, strcspn(*at, " \t") };

	*at = skip_blanks(*at + word.len);

	return word;
}

static bool take_numbers(const char **at, long double *numbers, int nr)
{
	for (int i = 0; i < nr; i++) {
		struct span word = take_word(at);
		char *end;

		numbers[i] = strtold(word.at, &end);
		if (!is_digit(*word.at) || end != word.at + word.len || numbers[i] >= 0x1p64)
			return false;
	}

	return !**at;
}

/* Return NULL for a row that cannot be, or after an error. */
static struct tally *tally_for(struct block *block, struct span name, const char *unit)
{
	const struct row row = { .name = name, .unit = span_from(unit) };
	struct reader *reader = block->reader;
	struct tally *tally;

	if (!block->own->repeats || !could_be_name(name))
		return NULL;

	tally = find_tally(&reader->adder, &row);
	if (tally || block->run->nr_tallies == MAX_OWN_ROWS)
		return tally;

	block->rows[block->run->nr_tallies] = lse_alloc(reader->pool, sizeof(**block->rows));
	tally = describe_row(reader->pool, &reader->nr_names, &row);

	return tally ? enter_tally(reader->pool, &reader->adder, tally, &row) : NULL;
}

static void add_count(struct block *block, const struct tally *tally, long double count,
		      double running)
{
	struct sums *sums = block->rows[tally->index], *first = block->rows[tally->first->index];

	/* The user can name one event in two ways. */
	if (sums->last == block->own->repeats)
		return;

	add_sample(&sums->counts, count);
	sums->running += running;
	sums->last = block->own->repeats;
	sums->repeats = digest_number(sums->repeats, sums->last);
	first->pending += count;
	first->has_pending = true;
}

static void end_repeat(struct block *block)
{
	struct tally *clock = block->cpu_time ? tally_for(block, span_from("task-clock"), "msec") :
						NULL;

	if (clock)
		add_count(block, clock, block->cpu_time / 1e6, 100);
	block->cpu_time = 0;

	for (size_t i = 0; i < block->run->nr_tallies; i++) {
		struct sums *sums = block->rows[i];

		if (sums->has_pending)
			add_sample(&sums->totals, sums->pending);
		sums->pending = 0;
		sums->has_pending = false;
	}
}

static bool read_repeat(struct block *block, const char *at)
{
	enum { STATUS, ELAPSED, USER, SYSTEM, NR };
	struct own_run *own = block->own;

	long double numbers[NR], seconds;

	if (!take_numbers(&at, numbers, NR) || numbers[STATUS] > 255)
		return false;

	end_repeat(block);
	seconds = numbers[ELAPSED] / 1e9;
	add_sample(&block->elapsed, seconds);
	own->shortest = own->repeats++ ? MIN(own->shortest, seconds) : seconds;
	own->longest = MAX(own->longest, seconds);
	own->status = numbers[STATUS];
	block->run->footer.user += numbers[USER] / 1e9;
	block->run->footer.system += numbers[SYSTEM] / 1e9;

	return true;
}

static bool read_place(struct block *block, const char *at)
{
	struct own_run *own = block->own;
	struct span name = take_word(&at);
	int i = 0;

	long double time;

	if (!own->repeats || !take_numbers(&at, &time, 1) || !could_be_name(name))
		return false;

	while (i < own->nr_places && !span_is(name, own->places[i].name))
		i++;
	if (i == LSE_SIZE(own->places))
		return false;
	if (i == own->nr_places)
		own->places[own->nr_places++].name = copy_span(block->reader->pool, name, MAX_NAME);
	own->places[i].time += time / 1e9;
	block->cpu_time += time;

	return !block->reader->pool->err;
}

static bool read_counted(struct block *block, const char *at)
{
	struct tally *tally = tally_for(block, take_word(&at), "");

	long double numbers[2];

	if (!tally || !take_numbers(&at, numbers, 2) || !numbers[1] || numbers[1] > 100)
		return false;

	add_count(block, tally, numbers[0], numbers[1]);

	return true;
}

static bool read_none(struct block *block, const char *at)
{
	struct tally *tally = tally_for(block, take_word(&at), "");

	if (tally && !tally->why)
		tally->why = copy_span(block->reader->pool, span_from(at), MAX_SENTENCES);

	return tally && *at;
}

static bool read_command(struct block *block, const char *at)
{
	struct lse_pool *pool = block->reader->pool;

	block->run->title = block->run->title ?:
			    lse_format(pool, "'%s'", copy_span(pool, span_from(at), MAX_COMMAND));

	return true;
}

static bool read_note(struct block *block, const char *at)
{
	struct lse_pool *pool = block->reader->pool;

	if (block->own->notes.nr == MAX_OWN_NOTES)
		return false;

	lse_add_text(pool, &block->own->notes, copy_span(pool, span_from(at), MAX_SENTENCES));

	return true;
}

static bool is_key(struct span word, const char *key)
{
	return word.len == strlen(key) && !strncasecmp(word.at, key, word.len);
}

static bool read_own_line(struct block *block, struct span key, const char *rest)
{
	static const struct {
		const char *key;
		bool (*read)(struct block *block, const char *rest);
	} kinds[] = {
		{ "count", read_counted }, { "none", read_none }, { "time", read_place },
		{ "repeat", read_repeat }, { "command", read_command }, { "note", read_note },
	};

	for (size_t i = 0; i < LSE_SIZE(kinds); i++) {
		if (is_key(key, kinds[i].key))
			return kinds[i].read(block, rest);
	}

	return false;
}

static void take_means(struct block *block, struct tally *tally, bool is_partial)
{
	const struct sums *sums = block->rows[tally->index];

	tally->id.is_sum = true;
	tally->rows = 1;
	tally->scope.nr_cells = 1;
	/* The counts of the other repeats would not add up with those of the other core types. */
	tally->outcome = tally->why || !sums->counts.nr ? NOT_COUNTED : COUNTED;
	if (tally->outcome)
		return;

	tally->count = *tally->unit ? mean_of(&sums->counts) : roundl(mean_of(&sums->counts));
	tally->weighted = tally->count;
	tally->running = sums->running / sums->counts.nr;
	tally->seen = tally->count * tally->running / 100;
	tally->has_noise = sums->counts.nr > 1;
	tally->noise = error_of(&sums->counts);
	tally->first->total_noise = error_of(&block->rows[tally->first->index]->totals);
	tally->scope.partial = is_partial && !tally->is_task_clock;
	/* A core type gets another part of the work in each repeat. */
	tally->scope.cells = block->own->stayed ? 0 : sums->repeats;
	block->run->multiplexed |= tally->running < 100;
}

static void end_block(struct block *block)
{
	struct own_run *own = block->own;
	struct run *run = block->run;
	bool is_partial = false;

	end_repeat(block);
	/* A coarse clock can miss a short stay, which then has only its counts. */
	own->stayed = own->nr_places <= 1 && run->nr_types <= 1;
	for (int i = 0; i < own->nr_places; i++) {
		own->places[i].time /= own->repeats;
		is_partial |= !strcmp(own->places[i].name, ELSEWHERE);
	}
	for (struct tally *tally = run->tallies; tally; tally = tally->next)
		take_means(block, tally, is_partial);

	run->nr_cells = 1;
	run->footer = (struct footer) {
		.elapsed = mean_of(&block->elapsed),
		.noise = own->repeats > 1 ? error_of(&block->elapsed) : -1, .has_cpu_times = true,
		.user = run->footer.user / own->repeats,
		.system = run->footer.system / own->repeats,
	};
}

/* A mail can have quoted the lines. */
static const char *skip_margin(const char *line)
{
	return line + strspn(line, " \t>");
}

#define AS_WRITTEN	". Pass the file as it was written"
#define BAD_LINE	"line %zu is not as lsevents --run writes it" AS_WRITTEN
#define OTHER_LINES	"the run that ends in line %zu has lost or gained lines" AS_WRITTEN
#define NO_END		"the run that begins in line %zu has no end" AS_WRITTEN

static void read_block(struct block *block)
{
	struct reader *reader = block->reader;
	struct lse_pool *pool = reader->pool;
	size_t nr = 0;

	for (const char *line; (line = next_line(pool, &reader->lines));) {
		const char *rest = skip_margin(line);
		struct span key = take_word(&rest);

		long double written;

		if (!key.len)
			continue;
		if (!is_key(key, OWN_END) && read_own_line(block, key, rest)) {
			nr++;
			continue;
		}

		if (!is_key(key, OWN_END) || !take_numbers(&rest, &written, 1))
			lse_fail(pool, -EINVAL, BAD_LINE, reader->lines.number);
		else if (written != nr || !block->run->tallies)
			lse_fail(pool, -EINVAL, OTHER_LINES, reader->lines.number);
		else
			end_block(block);
		return;
	}
	lse_fail(pool, -EINVAL, NO_END, block->run->line);
}

static void read_run(struct reader *reader)
{
	struct block block = {
		.reader = reader, .own = lse_alloc(reader->pool, sizeof(*block.own)),
	};

	reader->prefix.source.len = 0;
	take_source(reader);
	end_run(reader);
	reader->heading = (struct heading) { .target = ONE_TASK };
	if (!block.own || !begin_figures(reader, OWN))
		return;

	block.run = open_run(reader);
	block.run->own = block.own;
	/* A command line of perf above it does not apply. */
	block.run->unscaled = false;
	block.run->many_threads = false;
	read_block(&block);
	end_run(reader);
}

#define NEWER \
	"its run is in version %.0Lf of the format, and this lsevents reads only version %d. Use a newer lsevents"

/* If @line is the first of such a run, read all of it and return true. */
bool read_own_run(struct reader *reader, const char *line)
{
	const char *rest = skip_margin(line);

	long double version;

	if ((*rest | ' ') != *OWN_START || !is_key(take_word(&rest), OWN_START) ||
	    !take_numbers(&rest, &version, 1))
		return false;

	if (version == OWN_VERSION)
		read_run(reader);
	else
		lse_fail(reader->pool, -EINVAL, NEWER, version, OWN_VERSION);

	return true;
}
