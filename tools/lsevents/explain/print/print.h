/* SPDX-License-Identifier: GPL-2.0 */
#ifndef EXPLAIN_PRINT_H
#define EXPLAIN_PRINT_H

#include "explain/compare/compare.h"
#include "output/result.h"

/**
 * struct explanation - what --explain found
 * @runs: the runs
 * @comparison: what changed, if there are several runs; or else NULL
 */
struct explanation {
	struct judged *runs;
	struct comparison *comparison;
};

/* explain.c */
struct result explain_own_run(struct subject *subject, const char *text, bool verbose);

/* @found is a struct explanation. */
json_t *explanation_json(const void *found);
void add_explanation(struct document *doc, const void *found);

/* data.c */
json_t *number_json(long double value);
json_t *run_json(const struct judged *judged);

/* document.c */
const char *in_digits(long double count, const char *unit);
const char *event_list(const struct lse_texts *events, bool verbose);
const char *total_title(const struct total *total);

/* changes.c */
const char *in_decimals(double value, int digits);
const char *part_title(enum part part);
const char *part_text(enum part part, const struct point *point);
const char *change_text(const struct point *point);
const char *noise_text(const struct point *point);
bool add_opening(struct document *doc, const struct explanation *found);

/* largest.c */
void start_changes(struct document *doc, const struct comparison *all, bool noisy);
void add_change(struct document *doc, const struct comparison *all, const char *title, size_t run,
		const char *from, const char *to, const struct point *point);
void add_largest(struct document *doc, const struct comparison *all);

/* caveats.c */
void add_caveats(struct document *doc, const struct comparison *all);

/* estimates.c */
const char *estimate_text(const struct tally *tally);
void set_estimate(json_t *object, const struct run *run, const struct item *item);

/* own.c */
void add_times(struct document *doc, const struct run *run);
void set_times(json_t *object, const struct run *run);
bool was_repeated(const struct run *run);
const char *spread_text(const struct tally *tally, double noise);

/* metrics.c */
void add_metrics(struct document *doc, const struct judged *judged);
void append_metrics(json_t *array, const struct judged *judged);

#endif
