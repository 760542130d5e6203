/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include <stdio.h>

#include "internal/count.h"
#include "report.h"
#include "run/child.h"
#include "subject.h"

/**
 * struct wish - an event to count
 * @name: of its rows, without a PMU or modifiers
 * @listed: the same for the library's list
 * @pmu: as the user or topdown named it; or NULL, for all core types
 * @is_needed: it is counted even if it has to share the counters. Any other only fills free ones
 * @is_done: it has had its turn since the needed ones last began anew
 * @was_counted: it has had a turn
 */
struct wish {
	const char *name, *listed, *pmu;
	bool is_needed, is_done, was_counted;
};

/**
 * struct wishes - all events to count
 * @user_only: the kernel's work is left out
 * @nr: how many of @at are set
 * @at: the most telling comes first
 */
struct wishes {
	bool user_only;
	int nr;
	struct wish at[LSE_MAX_COUNTED];
};

/**
 * struct turn - what one run of the command counts
 * @counter: has the events in the order of @at
 * @nr: how many of @at are set
 * @nr_needed: how many of the first of those are counted even if they do not fit together
 * @at: the wishes
 */
struct turn {
	struct lsevents_counter *counter;
	int nr, nr_needed;
	struct wish *at[LSE_MAX_COUNTED];
};

/**
 * struct record - the lines of a run
 * @lines: the lines of all repeats, with their counts
 * @end: where the next of those is to be linked
 * @nr_repeats: how many repeats there are
 * @ran_on: a bit for each PMU on which the command ran in some repeat
 * @notes: sentences that stay with the run
 */
struct record {
	struct line *lines, **end;
	size_t nr_repeats;
	unsigned int ran_on;
	struct lse_texts notes;
};

#define for_each_wish(wish, wishes) \
	for (__auto_type wish = &(wishes)->at[0]; (wish) < (wishes)->at + (wishes)->nr; (wish)++)

#define remark(record, ...) lse_add_text(&pool, &(record)->notes, strfmt(__VA_ARGS__))

/* record.c */
void add_repeat(struct record *record, const struct subject *subject, const struct child *child,
		const struct turn *turn, bool user_only);
const char *record_text(const struct record *record, char **command);

/* save.c */
const char *check_output(const char *path);
bool save(const char *path, const char *dump, const char *run);

/* wishes.c */
void find_wishes(struct wishes *wishes, struct record *record, const struct subject *subject,
		 char **lists, bool repeats);
void plan_turn(struct turn *turn, struct wishes *wishes, bool is_last);
const char *list_of(const struct turn *turn);
bool end_turn(const struct turn *turn);
void remark_on_wishes(struct record *record, const struct wishes *wishes);

#endif
