// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* Quick answers with no words, with which perf decides whether to warn of an event. */

#include "judge/judge.h"

/* These two judge as lse_explain() does, but spend no time on words. */
bool lse_core_is_broken(const struct lse_core *core, int event, const char *terms)
{
	struct lse_meaning meaning;

	lse_find_meaning(&meaning, core, event, terms);

	return lse_trust(event, &meaning.counts) == LSE_BROKEN;
}

bool lse_core_gives_no_rate(const struct lse_core *core, int event, const char *terms,
			    const char *accesses)
{
	struct lse_meaning above, below;

	lse_find_meaning(&above, core, event, terms);
	lse_find_meaning(&below, core, lse_event_accesses(event), accesses);

	return lse_verdict(lse_ratio(&above, &below)) == LSE_NO_RATE;
}

/* Return a bit for each event that some kernel may have broken, so that the rest go unread. */
uint64_t lse_core_suspects(const struct lse_core *core)
{
	const uint64_t cache = (1ULL << LSE_PER_CACHE) - 1;
	const uint64_t offcore = cache << LSE_CACHE_EVENT(LL, READ, ACCESS) |
				 cache << LSE_CACHE_EVENT(NODE, READ, ACCESS);
	uint64_t suspects = 0;

	for (const struct lse_fact *fact = lse_facts; fact->title; fact++) {
		uint64_t events = offcore;

		if (fact->counts.evidence != LSE_KNOWN_BROKEN)
			continue;

		for (int i = 0; i < fact->nr_keys; i++)
			events |= lse_keys_of(fact)[i].offcore_rsp ? 0 : ~0ULL;
		if (!(events & ~suspects) || !lse_core_is_among(core, lse_string(fact->cpus)))
			continue;

		for (int event = 0; fact->events && event < LSE_NR_EVENTS; event++) {
			if (!lse_has_word(lse_string(fact->events), lse_event_names[event]))
				events &= ~(1ULL << event);
		}
		suspects |= events;
	}

	return suspects;
}
