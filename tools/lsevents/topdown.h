/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_TOPDOWN_H
#define LSEVENTS_TOPDOWN_H

#include "subject.h"

/* In a list of measures, this stands for all events that top-down level 1 needs. */
#define TOPDOWN		"topdown"
#define MAX_NEEDS	8

/**
 * struct need - one of those events
 * @name: of its row: a measure or a generic event, or else the vendor's name
 * @encoding: its terms
 * @listed: what to give the library for it
 * @is_extra: the four shares can do without it
 */
struct need {
	const char *name, *encoding, *listed;
	bool is_extra;
};

enum gives { GIVES_NOTHING, GIVES_STALLS, GIVES_SHARES };

/**
 * struct needs - what topdown stands for on one PMU
 * @gives: what can be worked out from them
 * @caveat: sentences on that. It is NULL only with GIVES_SHARES
 * @nr: how many of @at are set
 * @at: the divisor comes first
 */
struct needs {
	enum gives gives;
	const char *caveat;
	int nr;
	struct need at[MAX_NEEDS];
};

#define for_each_need(each, needs) \
	for (const struct need *(each) = (needs)->at; (each) < (needs)->at + (needs)->nr; (each)++)

extern const char *const gives_names[];

void find_needs(struct needs *needs, const struct subject *subject, const struct lse_pmu *pmu);

#endif
