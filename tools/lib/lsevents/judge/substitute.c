// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* Which of the events that have a name can stand in for a generic one. */

#include <limits.h>

#include "judge/judge.h"

/* The lowest cost wins. Each of these outweighs all that follow it. */
enum {
	COST_SYSTEM_WIDE	= 1 << 12,
	COST_OTHER_SUBJECT	= 1 << 8,
	COST_OTHER_DETAIL	= 1 << 4,
	COST_OTHER_STRUCTURE	= 1 << 2,
	COST_OFFCORE		= 1 << 1,
	COST_QUALIFIER		= 1 << 0,
};

/* Can an event with @counts stand in for @promise, if the user is told how they differ? */
static bool can_serve(const struct lse_counts *promise, const struct lse_counts *counts)
{
	unsigned int broken = lse_broken_promises(promise, counts);
	bool is_read = promise->kinds == LSE_LOAD || promise->kinds == LSE_FETCH;

	/* Hits and misses add up to the accesses. */
	if (promise->outcome == LSE_ANY && counts->outcome == LSE_HIT)
		broken &= ~(LSE_IN_OUTCOME | (promise->structure == LSE_TLB ? LSE_IN_LEVEL : 0));
	if (promise->outcome == LSE_MISS && counts->outcome == LSE_FILL)
		broken &= ~LSE_IN_OUTCOME;
	if (promise->stall && counts->unit == LSE_SLOT)
		broken &= ~LSE_IN_UNIT;
	/* Reads make up most of a mixed count, so it can stand in for reads alone. */
	if (is_read && counts->kinds & promise->kinds)
		broken &= ~LSE_IN_KINDS;
	/* Intel's requests for a store include the few prefetches that prepare one. */
	if (promise->kinds == LSE_STORE && counts->kinds == (LSE_STORE | LSE_PREFETCH))
		broken &= ~LSE_IN_KINDS;

	return !(broken & ~(LSE_IN_STAGE | LSE_IN_SCOPE | LSE_IN_QUALIFIER));
}

static int distance(const struct lse_counts *promise, const struct lse_counts *counts)
{
	unsigned int broken = lse_broken_promises(promise, counts);
	unsigned int details = LSE_IN_STAGE | LSE_IN_SCOPE | LSE_IN_QUALIFIER;
	unsigned int kinds = promise->kinds ? promise->kinds ^ counts->kinds : 0;

	return COST_OTHER_SUBJECT * __builtin_popcount(broken & ~details & ~LSE_IN_KINDS) +
	       COST_OTHER_DETAIL * __builtin_popcount(broken & details) +
	       COST_OTHER_DETAIL * __builtin_popcount(kinds);
}

bool lse_is_system_wide(const struct lse_fact *named)
{
	return named->pmu && named->counts.scope == LSE_NODE;
}

/* An offcore event costs more, as guests often lack the registers for it. */
static int cost(const struct lse_counts *promise, const struct lse_fact *named)
{
	return distance(promise, &named->counts) + COST_SYSTEM_WIDE * lse_is_system_wide(named) +
	       COST_OTHER_STRUCTURE * (named->counts.structure != promise->structure) +
	       COST_OFFCORE * !!lse_keys_of(named)->offcore_rsp +
	       COST_QUALIFIER * !!named->counts.qualifier;
}

/* Another fact can call the same encoding broken on some of the CPUs. */
static bool is_sound(const struct lse_core *core, const struct lse_fact *named)
{
	struct lse_meaning meaning = { .counts = named->counts };

	if (!named->pmu)
		lse_find_meaning(&meaning, core, -1, lse_string(named->terms));

	return named->counts.evidence < LSE_BORROWED && meaning.counts.evidence < LSE_BORROWED;
}

/* Insert @named into @found by its cost, unless it is there. Return how many there are now. */
static int insert(const struct lse_counts *promise, const struct lse_fact **found, int nr,
		  const struct lse_fact *named)
{
	int at = nr;

	for (int i = 0; i < nr; i++) {
		if (found[i]->terms == named->terms)
			return nr;
	}

	for (; at && cost(promise, named) < cost(promise, found[at - 1]); at--) {
		if (at < LSE_MAX_SUBSTITUTES)
			found[at] = found[at - 1];
	}
	if (at < LSE_MAX_SUBSTITUTES)
		found[at] = named;

	return nr + (nr < LSE_MAX_SUBSTITUTES);
}

/**
 * lse_substitutes() - find the events to use instead of a generic one
 * @core: the core
 * @event: the generic event
 * @own: what it counts, which a substitute must improve on, or NULL if it is of no use at all
 * @found: receives their facts, the best first
 *
 * Return: how many.
 */
int lse_substitutes(const struct lse_core *core, int event, const struct lse_counts *own,
		    const struct lse_fact *found[LSE_MAX_SUBSTITUTES])
{
	struct lse_counts promise = lse_promise(event);
	int to_beat = own ? distance(&promise, own) : INT_MAX, nr = 0;

	for (const struct lse_fact *fact = lse_facts; fact->title; fact++) {
		/* The first tests are only for speed. */
		if (!fact->name || (promise.kinds && !(promise.kinds & fact->counts.kinds)) ||
		    (fact->counts.structure != promise.structure && fact->counts.level != 1))
			continue;
		if (fact->events && !lse_has_word(lse_string(fact->events), lse_event_names[event]))
			continue;

		if (can_serve(&promise, &fact->counts) &&
		    distance(&promise, &fact->counts) < to_beat && lse_core_has(core, fact) &&
		    is_sound(core, fact))
			nr = insert(&promise, found, nr, fact);
	}

	return nr;
}
