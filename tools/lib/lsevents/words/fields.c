// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* The names of the fields, of their values and of the judgements, as programs see them. */

#include "words/words.h"

#define NAMES(...) ((const char *const[]) { __VA_ARGS__ })
#define UNKNOWN "unknown"

const char *const lse_trust_names[] = { "broken", "misleading", UNKNOWN, "ok" };
const char *const lse_verdict_names[] = { "no", "rough", "rate" };
const char *const lse_comparable_names[] = { "no", UNKNOWN, "near", "same" };
const char *const lse_evidence_names[] = {
	UNKNOWN, "measured", "listed", "driver", "borrowed", "unlisted", "filtered", "broken",
};

const char *const lse_basis_names[] = {
	"nothing", "other-cpu", "provider", "driver", "list", "reassigned", "vendor", "counts",
};

const char *lse_field_name(enum lse_field field)
{
	return NAMES("unit", "structure", "level", "kinds", "outcome", "stage", "scope",
		     "served_by", "clock", "stall", "qualifier")[__builtin_ctz(field)];
}

/* Join @nr texts, of which any may be NULL. Return NULL if all are. */
const char *lse_join_all(struct lse_pool *pool, const char *const *texts, size_t nr,
			 const char *between)
{
	const char *list = NULL;

	for (size_t i = 0; i < nr; i++)
		list = lse_join(pool, list, between, texts[i]);

	return list;
}

/* List @names[i] for each bit i that is set, with @last before the last one. NULL if none is. */
const char *lse_list_bits(struct lse_pool *pool, uint64_t bits, const char *const *names,
			  const char *between, const char *last)
{
	const char *list = NULL;

	for (; bits; bits &= bits - 1)
		list = lse_join(pool, list, bits & (bits - 1) ? between : last,
				names[__builtin_ctzll(bits)]);

	return list;
}

const char *lse_qualifier(const struct lse_counts *counts)
{
	return counts->qualifier == LSE_VARIES ? "The details depend on which candidate is true." :
						 lse_string(counts->qualifier);
}

/* Return NULL where the field is not known or does not apply. The kinds have spaces between. */
const char *lse_field_value(struct lse_pool *pool, const struct lse_counts *counts,
			    enum lse_field field)
{
	switch (field) {
	case LSE_IN_UNIT:
		return NAMES(NULL, "cycle", "slot", "instruction", "uop", "access", "request",
			     "line", "walk")[counts->unit];
	case LSE_IN_STRUCTURE:
		return NAMES(NULL, "cache", "TLB", "predictor", "memory", "pipeline",
			     "other")[counts->structure];
	case LSE_IN_LEVEL:
		return NAMES(counts->last ? "last" : NULL, "1", "2", "3")[counts->level];
	case LSE_IN_KINDS:
		return lse_list_bits(pool, counts->kinds,
				     NAMES("load", "store", "fetch", "prefetch", "walk",
					   "writeback"), " ", " ");
	case LSE_IN_OUTCOME:
		return NAMES(NULL, "any", "hit", "miss", "fill", "evict")[counts->outcome];
	case LSE_IN_STAGE:
		return NAMES(NULL, "speculative", "executed", "retired")[counts->stage];
	case LSE_IN_SCOPE:
		return NAMES(NULL, "thread", "core", "node")[counts->scope];
	case LSE_IN_SERVED_BY:
		return NAMES(NULL, "local", "remote")[counts->served_by];
	case LSE_IN_CLOCK:
		return NAMES(NULL, "core", "reference", "bus")[counts->clock];
	case LSE_IN_STALL:
		return NAMES(NULL, "frontend", "backend", "wrong-guess")[counts->stall];
	default:
		return lse_qualifier(counts);
	}
}
