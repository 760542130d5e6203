// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* From fields to a true column heading. */

#include "words/words.h"

/* With more kinds than this, a heading says only that they are mixed. */
#define MAX_KINDS 2

/* Return "load+store" or "loads+stores", or NULL for a mix. */
static const char *kinds(struct lse_pool *pool, unsigned int bits, bool plural)
{
	static const char *const nouns[][6] = {
		{ "load", "store", "fetch", "prefetch", "walk", "write-back" },
		{ "loads", "stores", "fetches", "prefetches", "walks", "write-backs" },
	};

	if (bits == LSE_CODE_PREFETCH)
		return plural ? "code prefetches" : "code prefetch";
	if (__builtin_popcount(bits) > MAX_KINDS)
		return NULL;

	return lse_list_bits(pool, bits, nouns[plural], "+", "+");
}

static const char *place(const struct lse_counts *counts)
{
	static const char *const tlbs[] = { "TLB", "L1 TLB", "L2 TLB", "L3 TLB" };

	if (counts->structure == LSE_TLB)
		return tlbs[counts->level];
	if (counts->level > 1)
		return counts->level == 2 ? "L2" : "L3";
	if (!counts->level)
		return counts->last ? "last-level" : "cache";
	if (!(counts->kinds & LSE_FETCH))
		return "L1D";

	return counts->kinds & LSE_LOAD ? "L1" : "L1I";
}

static const char *cache_label(struct lse_pool *pool, const struct lse_counts *counts)
{
	static const char *const outcomes[] = {
		[LSE_ANY] = "accesses", [LSE_HIT] = "hits", [LSE_MISS] = "misses",
		[LSE_FILL] = "fills", [LSE_EVICT] = "evictions",
	};
	bool is_walk = counts->structure == LSE_TLB && counts->last && counts->outcome == LSE_MISS;
	const char *who = kinds(pool, counts->kinds, is_walk || counts->outcome == LSE_ANY);
	const char *what = outcomes[counts->outcome];

	if (is_walk)
		return lse_join(pool, "page walks", " for ", who);
	if (!who)
		return lse_format(pool, "%s %s%s", place(counts), what,
				  counts->kinds ? ", mixed kinds" : "");

	return lse_join(pool, lse_join(pool, place(counts), " ", who), " ",
			counts->outcome == LSE_ANY ? NULL : what);
}

static const char *pipeline_label(struct lse_pool *pool, const struct lse_counts *counts)
{
	static const char *const clocks[] = {
		"cycles", "core cycles", "cycles at nominal speed", "ticks of a slow fixed clock",
	};

	if (counts->stall == LSE_WRONG_GUESS)
		return "slots lost to wrong guesses";
	if (counts->unit == LSE_SLOT && !counts->stall)
		return counts->stage ? "slots of useful work" : "all slots";
	if (counts->stall)
		return lse_format(pool, "%s stall %s",
				  counts->stall == LSE_FRONTEND ? "front-end" : "back-end",
				  counts->unit == LSE_SLOT ? "slots" : "cycles");
	if (counts->unit == LSE_CYCLE)
		return clocks[counts->clock];

	return counts->stage == LSE_SPECULATIVE ? "instructions begun" : "instructions";
}

static const char *whole_label(struct lse_pool *pool, const struct lse_counts *counts)
{
	static const char *const nodes[] = { "memory", "local memory", "remote node" };

	switch (counts->structure) {
	case LSE_CACHE:
	case LSE_TLB:
		return cache_label(pool, counts);
	case LSE_MEMORY:
		return lse_join(pool, nodes[counts->served_by], " ",
				kinds(pool, counts->kinds, true) ?: "accesses");
	case LSE_PREDICTOR:
		if (counts->outcome == LSE_MISS)
			return "mispredicted branches";
		return counts->stage == LSE_SPECULATIVE ? "branches begun" : "branches";
	case LSE_PIPELINE:
		return pipeline_label(pool, counts);
	default:
		return "something else";
	}
}

/* Return at most LSE_MAX_LABEL characters, for fields that are known. */
const char *lse_label(struct lse_pool *pool, const struct lse_counts *counts)
{
	const char *label = lse_join(pool, counts->partial ? "some" : NULL, " ",
				     whole_label(pool, counts));
	struct lse_counts shorter = *counts;

	if (strlen(label) <= LSE_MAX_LABEL)
		return label;

	shorter.kinds = 0;

	return whole_label(pool, &shorter);
}
