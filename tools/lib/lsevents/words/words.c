// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* From fields to the sentences on what is counted. */

#include <ctype.h>

#include "words/words.h"

/* Return a list such as "loads, stores and prefetches". */
const char *lse_kinds_in_words(struct lse_pool *pool, unsigned int kinds)
{
	static const char *const nouns[] = {
		"loads", "stores", "instruction fetches", "prefetches", "reads of the page tables",
		"write-backs",
	};

	if (kinds == LSE_CODE_PREFETCH)
		return "prefetches of code";

	return lse_list_bits(pool, kinds, nouns, ", ", " and ") ?: "accesses";
}

/* Return the name of a cache or a TLB. */
const char *lse_place(const struct lse_counts *counts)
{
	static const char *const tlbs[] = {
		"the TLB", "the first-level TLB", "the second-level TLB", "the third-level TLB",
	};

	if (counts->structure == LSE_TLB)
		return tlbs[counts->level];
	if (counts->level > 1)
		return counts->level == 2 ? "L2" : "L3";
	if (!counts->level)
		return counts->last ? "the last-level cache" : "a cache";
	if (!(counts->kinds & LSE_FETCH))
		return "the L1 data cache";

	return counts->kinds & LSE_LOAD ? "the L1 caches" : "the L1 instruction cache";
}

static const char *lookups(struct lse_pool *pool, const struct lse_counts *counts, const char *who)
{
	bool on_demand = !(counts->kinds & (LSE_PREFETCH | LSE_WRITEBACK));
	struct lse_counts inner = *counts;

	if (counts->level == 1)
		return lse_join(pool, who, ", whether they hit or miss ", lse_place(counts));
	if (!counts->level || !on_demand)
		return lse_join(pool, who, " that went to ", lse_place(counts));

	inner.level--;

	return lse_format(pool, "%s that missed %s and went to %s", who, lse_place(&inner),
			  lse_place(counts));
}

static const char *cache_or_tlb(struct lse_pool *pool, const struct lse_counts *counts)
{
	const char *who = lse_kinds_in_words(pool, counts->kinds), *place = lse_place(counts);
	const char *things = counts->structure == LSE_TLB ? "entries" : "cache lines";

	switch (counts->outcome) {
	case LSE_HIT:
		return lse_format(pool, "%s that %shit %s", who,
				  counts->structure == LSE_TLB && counts->level > 1 ?
				  "missed the first-level TLB and " : "", place);
	case LSE_MISS:
		if (counts->structure == LSE_TLB && counts->last)
			place = "every TLB, so that the CPU had to read the page tables";
		return lse_join(pool, who, " that missed ", place);
	case LSE_FILL:
		return lse_format(pool, "%s that %s brought into %s", things, who, place);
	case LSE_EVICT:
		return lse_format(pool, "%s that were pushed out of %s", things, place);
	default:
		return lookups(pool, counts, who);
	}
}

static const char *pipeline(struct lse_pool *pool, const struct lse_counts *counts)
{
	const char *cause = counts->stall == LSE_FRONTEND ? "fetching and decoding fell behind" :
			    counts->stall == LSE_BACKEND ? "earlier ones had not finished" :
							   "the CPU had guessed wrongly";

	if (counts->stall && counts->unit == LSE_SLOT)
		return lse_format(pool, "chances to start an instruction that were lost because %s",
				  cause);
	if (counts->unit == LSE_SLOT)
		return counts->stage ? "chances to start an instruction that did useful work" :
				       "chances to start an instruction, used or not";
	if (counts->stall)
		return lse_format(pool,
				  "cycles in which the core started no instruction because %s",
				  cause);
	if (counts->clock == LSE_REFERENCE_CLOCK)
		return "cycles at the CPU's nominal speed, whatever its current speed is";
	if (counts->clock == LSE_BUS_CLOCK)
		return "ticks of a slow clock with a fixed speed, far below that of the CPU";
	if (counts->unit == LSE_CYCLE)
		return "cycles of the core's clock, at its current speed";

	return counts->stage == LSE_RETIRED ? "instructions that the program ran" : "instructions";
}

static const char *phrase(struct lse_pool *pool, const struct lse_counts *counts)
{
	static const char *const nodes[] = {
		"went to memory", "were served by the memory of this NUMA node",
		"were served by another NUMA node",
	};

	switch (counts->structure) {
	case LSE_CACHE:
	case LSE_TLB:
		return cache_or_tlb(pool, counts);
	case LSE_MEMORY:
		return lse_join(pool, lse_kinds_in_words(pool, counts->kinds), " that ",
				nodes[counts->served_by]);
	case LSE_PREDICTOR:
		if (counts->outcome == LSE_MISS)
			return "branches that the CPU predicted wrongly";
		return counts->stage == LSE_RETIRED ? "branches that the program ran" :
						      "branches that the CPU executed";
	case LSE_PIPELINE:
		return pipeline(pool, counts);
	default:
		return "something that no other event counts";
	}
}

/* Return sentences on the fields that phrase() leaves out, or NULL. */
static const char *remarks(struct lse_pool *pool, const struct lse_counts *counts)
{
	/* The sources say that prefetches are left out only of requests beyond the L1 cache. */
	bool on_demand = counts->unit == LSE_REQUEST && !counts->qualifier &&
			 (counts->kinds == LSE_LOAD || counts->kinds == LSE_STORE) &&
			 (counts->structure == LSE_MEMORY || counts->level > 1);
	bool is_work = counts->unit == LSE_INSTRUCTION || counts->unit == LSE_UOP ||
		       counts->structure == LSE_PREDICTOR;
	const char *const sentences[] = {
		counts->structure == LSE_TLB ? "A TLB is a cache of address translations." : NULL,
		on_demand ? "Prefetches are not counted." : NULL,
		counts->unit == LSE_SLOT ? "A cycle has several such chances." : NULL,
		counts->unit == LSE_UOP ?
			"An instruction that the CPU splits into steps can count more than once." :
			NULL,
		/* Most accesses to a cache are speculative, so say it only of instructions. */
		counts->stage == LSE_SPECULATIVE && is_work ?
			"The count includes work that the CPU began on a wrong guess." : NULL,
		counts->scope == LSE_CORE ? "The count is for both threads of the core." : NULL,
		counts->scope == LSE_NODE ? "The count is for several cores together." : NULL,
	};

	return lse_join_all(pool, sentences, LSE_SIZE(sentences), " ");
}

/* Return sentences on fields that are known. */
const char *lse_describe(struct lse_pool *pool, const struct lse_counts *counts)
{
	const char *what = phrase(pool, counts);
	const char initial[] = { toupper(*what), '\0' };
	const char *text = *what ? lse_join(pool, initial, what + 1, ".") : what;

	text = lse_join(pool, text, " ", remarks(pool, counts));

	return lse_join(pool, text, " ", lse_qualifier(counts));
}

/* As lse_describe(), unless the fact that gave the fields has sentences of its own. */
const char *lse_describe_fact(struct lse_pool *pool, const struct lse_fact *fields,
			      const struct lse_counts *counts)
{
	if (!fields->says)
		return lse_describe(pool, counts);
	if (!counts->qualifier || counts->qualifier == fields->says)
		return lse_string(fields->says);

	return lse_join(pool, lse_string(fields->says), " ", lse_qualifier(counts));
}
