/* SPDX-License-Identifier: GPL-2.0 */
#ifndef EXPLAIN_FORMULAS_H
#define EXPLAIN_FORMULAS_H

#include "explain/read/figures/figures.h"

/**
 * struct input_event - an event that a formula can use
 * @word: what formulas call it
 * @names: that its row can have, in lower case and with spaces between. Any measure or generic
 *	event comes first, and the vendor's own name last
 * @config: its raw code on the CPUs of those formulas, or 0
 */
struct input_event {
	const char *word, *names;
	__u64 config;
};

/**
 * struct formula - a way to work out the top-down shares
 * @cpus: patterns for lse_core_is_among(), or NULL if the names of its events are enough
 * @base: the word of the event that all others are divided by
 * @shares: of 1, from numbers, words, parentheses and + - * /; or NULL. Each word stands for that
 *	quotient. "rest" is what the others leave
 * @caveat: sentences on how the shares can differ from the vendor's, or NULL
 * @counted_on: patterns for the CPUs on which "topdown" stands for its events, or NULL. Those need
 *	only general counters and the one for cycles, and no privilege
 */
struct formula {
	const char *cpus, *base;
	const char *shares[NR_SHARES];
	const char *caveat, *counted_on;
};

/* The words of the events that can be 0 after much work, with spaces between. */
extern const char *const rare_events;

/* Both end with zeros. The best formula for a CPU comes first. */
extern const struct input_event input_events[];
extern const struct formula formulas[];

/* No formula has more events. */
#define MAX_USED 8

#endif
