// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* What a measure's events count besides its definition, and whether they fit the counters. */

#include "words/answer.h"

const char *const lse_grade_names[] = { "none", "near", "exact" };

static const char *kinds_after(struct lse_pool *pool, const char *start, unsigned int kinds)
{
	return kinds ? lse_format(pool, "%s %s.", start, lse_kinds_in_words(pool, kinds)) : NULL;
}

static const char *what_differs(struct lse_pool *pool, const struct lse_counts *definition,
				const struct lse_counts *sum)
{
	unsigned int bits = lse_differences(definition, sum);
	const char *unit = sum->unit == LSE_UOP ?
		"An instruction that the CPU splits into steps can count more than once." :
		"An instruction that uses the cache several times can count more than once.";
	const char *stage = sum->stage == LSE_SPECULATIVE ?
		"It includes work that the CPU began on a wrong guess." :
		"It may include work that the CPU began on a wrong guess.";
	const char *const sentences[] = {
		kinds_after(pool, "It also counts", sum->kinds & ~definition->kinds),
		kinds_after(pool, "It leaves out", definition->kinds & ~sum->kinds),
		definition->unit && bits & LSE_IN_UNIT ? unit : NULL,
		definition->stage && bits & LSE_IN_STAGE ? stage : NULL,
		bits & LSE_IN_SCOPE ? "Other programs add to the count." : NULL,
		bits & LSE_IN_SERVED_BY ? "It leaves out the memory of other NUMA nodes." : NULL,
	};

	return lse_join_all(pool, sentences, LSE_SIZE(sentences), " ");
}

/* Find the events that count @measure on @pmu, and say how well. Return 0 or the pool's error. */
int lse_grade(struct lse_pool *pool, struct lse_graded *graded, const struct lse_measure *measure,
	      const struct lse_pmu *pmu)
{
	lse_choose_parts(pool, graded, measure, pmu);
	graded->difference = !graded->nr_parts ? NULL :
			     what_differs(pool, &measure->counts, &graded->counts);
	graded->caveat = NULL;

	for (int i = 0; i < graded->nr_parts; i++) {
		const struct lse_meaning *part = &graded->meanings[i];

		graded->difference = lse_say_once(pool, graded->difference,
						  lse_qualifier(&part->counts));
		for (int j = 0; j < part->nr_facts; j++)
			graded->caveat = lse_say_once(pool, graded->caveat,
						      lse_string(part->facts[j]->caveat));
	}

	return pool->err;
}

/* The number of general counters that the machine reports outranks the catalogue's. */
static bool is_reported(const struct lse_counters *group, const struct lse_pmu *pmu)
{
	return group->general && pmu->general >= 0;
}

static int counters_in(const struct lse_counters *group, const struct lse_pmu *pmu)
{
	return is_reported(group, pmu) ? pmu->general : group->number;
}

/*
 * Return sentences on the first known shortage of counters on @pmu, or NULL. @needed has the number
 * of events for each of lse_measures[], or 0 for one that is not wanted. @others is the number of
 * further events, which any general counter can take.
 */
const char *lse_too_few_counters(struct lse_pool *pool, const struct lse_pmu *pmu,
				 const int *needed, int others)
{
	for (const struct lse_counters *group = lse_counters; group->cpus; group++) {
		int has = counters_in(group, pmu);
		int needs = group->general ? others : 0;
		const char *names = NULL, *text;

		for (int i = 0; i < lse_nr_measures; i++) {
			if (needed[i] && lse_has_word(group->measures, lse_measures[i].name)) {
				needs += needed[i];
				names = lse_join(pool, names, ", ", lse_measures[i].name);
			}
		}
		if (needs <= has || !lse_core_is_among(&pmu->core, group->cpus))
			continue;

		text = lse_format(pool, "These measures need %d counters, and PMU %s has %d%s%s.",
				  needs, pmu->core.pmu, has,
				  group->general ? "" : " that can count them: ",
				  group->general ? "" : names);

		return lse_join(pool, text, " ", is_reported(group, pmu) ? NULL : group->caveat);
	}

	return NULL;
}

/* Return how many events are sure to fit on @pmu beside the kernel's watchdog, or 0. */
int lse_room_for_group(const struct lse_pmu *pmu)
{
	for (const struct lse_counters *group = lse_counters; group->cpus; group++) {
		int has = counters_in(group, pmu);

		/* The watchdog counts cycles, and takes a general counter if they have no other. */
		if (group->general && has && lse_core_is_among(&pmu->core, group->cpus))
			return has - lse_has_word(group->measures, "cycles");
	}

	return pmu->general > 0 ? pmu->general - 1 : 0;
}
