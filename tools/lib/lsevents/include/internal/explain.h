/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/* For lsevents and perf: the verdicts on an event of a core, and their words. */
#ifndef __LSEVENTS_INTERNAL_EXPLAIN_H
#define __LSEVENTS_INTERNAL_EXPLAIN_H

#include "meaning.h"

/* In each of these, the worst value comes first. */
enum lse_trust { LSE_BROKEN, LSE_MISLEADING, LSE_UNKNOWN, LSE_OK };
enum lse_verdict { LSE_NO_RATE, LSE_ROUGH, LSE_RATE };
enum lse_comparable { LSE_DIFFERENT, LSE_CANNOT_TELL, LSE_NEAR, LSE_SAME };

/* On a hybrid CPU, whether an event that names no PMU counts its task everywhere, or why not. */
enum lse_following {
	LSE_MAY_FOLLOW, LSE_KERNEL_CANNOT, LSE_FOLLOW_IS_OFF, LSE_A_TYPE_LACKS_IT,
	LSE_A_TYPE_LACKS_PARTNER, LSE_FOLLOWS,
};

/* The fields in which two counts can differ. */
enum lse_field {
	LSE_IN_UNIT		= 1 << 0,
	LSE_IN_STRUCTURE	= 1 << 1,
	LSE_IN_LEVEL		= 1 << 2,
	LSE_IN_KINDS		= 1 << 3,
	LSE_IN_OUTCOME		= 1 << 4,
	LSE_IN_STAGE		= 1 << 5,
	LSE_IN_SCOPE		= 1 << 6,
	LSE_IN_SERVED_BY	= 1 << 7,
	LSE_IN_CLOCK		= 1 << 8,
	LSE_IN_STALL		= 1 << 9,
	LSE_IN_QUALIFIER	= 1 << 10,
};

#define LSE_MAX_LABEL 32
#define LSE_MAX_SUBSTITUTES 3

/**
 * struct lse_substitute - an event to use instead
 * @fact: the fact that names it
 * @name: the vendor's name for it
 * @pmu: the PMU that has it
 * @encoding: its terms there
 * @meaning: sentences on what it counts and how to use it
 * @system_wide: it cannot count one process
 * @comparable: with what the generic name promises
 */
struct lse_substitute {
	const struct lse_fact *fact;
	const char *name;
	const char *pmu;
	const char *encoding;
	const char *meaning;
	bool system_wide;
	enum lse_comparable comparable;
};

/**
 * struct lse_explanation - a generic event on a core, judged and in words
 * @meaning: the fields and their facts
 * @trust: whether to rely on its count
 * @wider: it is misleading only because it counts more kinds than its name says
 * @label: a true column heading, of at most LSE_MAX_LABEL characters
 * @text: sentences on what it counts, or on why not to use it
 * @caveat: sentences on how it departs from its name and on what else to know, or NULL
 * @errata: sentences that only a full answer shows, or NULL
 * @divided_by: the event that perf stat divides it by, or -1 if that is missing
 * @verdict: on that quotient
 * @reason: sentences on the verdict
 * @advice: sentences that offer the first of @instead, or NULL
 * @nr_instead: how many of @instead are set
 * @instead: for an event that is missing or not to be trusted, the best first
 *
 * A missing event has only @advice and @instead.
 */
struct lse_explanation {
	struct lse_meaning meaning;
	enum lse_trust trust;
	bool wider;
	const char *label;
	const char *text;
	const char *caveat;
	const char *errata;
	int divided_by;
	enum lse_verdict verdict;
	const char *reason;
	const char *advice;
	int nr_instead;
	struct lse_substitute instead[LSE_MAX_SUBSTITUTES];
};

/* The names that programs see. */
extern const char *const lse_trust_names[], *const lse_verdict_names[];
extern const char *const lse_comparable_names[], *const lse_evidence_names[];
extern const char *const lse_basis_names[];

const char *lse_field_name(enum lse_field field);
const char *lse_field_value(struct lse_pool *pool, const struct lse_counts *counts,
			    enum lse_field field);
const char *lse_describe(struct lse_pool *pool, const struct lse_counts *counts);
const char *lse_label(struct lse_pool *pool, const struct lse_counts *counts);
unsigned int lse_differences(const struct lse_counts *a, const struct lse_counts *b);
enum lse_comparable lse_compare(struct lse_pool *pool, const struct lse_counts *a,
				const struct lse_counts *b, bool one_machine, const char **reason);
const char *lse_rests_on(const struct lse_explanation *said);
const char *lse_advice(struct lse_pool *pool, const struct lse_substitute *one);
int lse_explain(struct lse_pool *pool, struct lse_explanation *result, const struct lse_core *core,
		int event, const char *terms, const char *accesses);
enum lse_following lse_kernel_following(const char *follow);
enum lse_following lse_event_following(const char *follow, int event, uint64_t on_all,
				       uint64_t on_some);
const char *lse_say_following(enum lse_following how);

/* api/screen.c */
bool lse_core_is_broken(const struct lse_core *core, int event, const char *terms);
bool lse_core_gives_no_rate(const struct lse_core *core, int event, const char *terms,
			    const char *accesses);
uint64_t lse_core_suspects(const struct lse_core *core);

#endif
