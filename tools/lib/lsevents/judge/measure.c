// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* The events that count a measure on a PMU, and their rows. data/measures/README has the rules. */

#include "judge/mapped.h"

#include "measures-table.h"

/* Return the measure of this name, in any letter case. */
const struct lse_measure *lse_measure_by_name(const char *name)
{
	for (int i = 0; i < lse_nr_measures; i++) {
		if (!strcasecmp(name, lse_measures[i].name))
			return &lse_measures[i];
	}

	return NULL;
}

/* Return the measure to offer where the counts of a generic event cannot be compared. */
const struct lse_measure *lse_measure_for(int event)
{
	for (int i = 0; i < lse_nr_measures; i++) {
		if (lse_measures[i].generic >> event & 1)
			return &lse_measures[i];
	}

	return NULL;
}

/* Set @sum to the fields of the sum of the parts. Return false if no fields can describe it. */
static bool add_up(struct lse_counts *sum, const struct lse_graded *graded)
{
	unsigned int same = LSE_IN_STRUCTURE | LSE_IN_LEVEL | LSE_IN_CLOCK | LSE_IN_STALL;
	/* For each outcome, and for local and remote memory, the kinds that are counted. */
	uint8_t outcomes[LSE_NR_OUTCOMES] = {}, nodes[LSE_NR_SERVED_BY] = {};

	*sum = graded->meanings->counts;
	for (int i = 0; i < graded->nr_parts; i++) {
		const struct lse_counts *part = &graded->meanings[i].counts;
		unsigned int bits = lse_differences(sum, part);

		if (bits & same || part->evidence >= LSE_BORROWED)
			return false;

		outcomes[part->outcome] |= part->kinds;
		nodes[part->served_by] |= part->kinds;
		sum->kinds |= part->kinds;
		sum->partial |= part->partial;
		sum->qualifier = sum->qualifier ?: part->qualifier;
		sum->unit = bits & LSE_IN_UNIT ? LSE_ACCESS : sum->unit;
		sum->stage = bits & LSE_IN_STAGE ? 0 : sum->stage;
		sum->scope = part->scope > sum->scope ? part->scope : sum->scope;
		sum->outcome = bits & LSE_IN_OUTCOME ? LSE_ANY : sum->outcome;
		sum->served_by = bits & LSE_IN_SERVED_BY ? 0 : sum->served_by;
	}

	return (outcomes[sum->outcome] | (outcomes[LSE_HIT] & outcomes[LSE_MISS])) == sum->kinds &&
	       (nodes[sum->served_by] | (nodes[LSE_LOCAL] & nodes[LSE_REMOTE])) == sum->kinds;
}

static bool brings_a_line(const struct lse_counts *counts)
{
	return counts->outcome == LSE_MISS || counts->outcome == LSE_FILL;
}

/* Rewrite @counts in the definition's terms: lookups in L2 are misses in L1, a miss is a fill. */
static void restate(struct lse_counts *counts, const struct lse_counts *definition)
{
	if (!brings_a_line(definition))
		return;

	if (counts->outcome == LSE_ANY && counts->level > 1) {
		counts->level--;
		counts->last = false;
		counts->outcome = LSE_MISS;
	}
	if (brings_a_line(counts))
		counts->outcome = definition->outcome;
}

/* Grade the parts of @graded. Return false if the grade is none. */
static bool grade_parts(struct lse_graded *graded, const struct lse_counts *definition)
{
	struct lse_counts *sum = &graded->counts;
	enum lse_comparable kept;

	if (!add_up(sum, graded))
		return false;

	restate(sum, definition);
	kept = lse_keeps_promise(definition, sum);
	/* A generic name lets local memory stand for all, but a measure does not. */
	graded->grade = kept == LSE_SAME && sum->served_by == definition->served_by ?
			LSE_GRADE_EXACT : LSE_GRADE_NEAR;

	return kept >= LSE_NEAR;
}

/* Add the first event after @fact, if any, with the first of @names. Return its fact, or NULL. */
static const struct lse_fact *add_named(struct lse_pool *pool, struct lse_graded *graded,
					const struct lse_pmu *pmu, const char *names,
					const struct lse_fact *fact)
{
	struct lse_meaning *meaning = &graded->meanings[graded->nr_parts];
	size_t len = strcspn(names, " ");
	struct lse_counts all;

	do {
		fact = lse_next_named(names, len, fact);
	} while (fact && (fact->pmu || !lse_core_has(&pmu->core, fact)));
	if (!fact)
		return NULL;

	/* Other facts on the encoding can add a qualifier, or call it broken on this core. */
	lse_find_meaning(meaning, &pmu->core, -1, lse_string(fact->terms));
	all = meaning->counts;
	meaning->counts = fact->counts;
	meaning->counts.qualifier = fact->counts.qualifier ?: all.qualifier;
	if (all.evidence > fact->counts.evidence)
		meaning->counts.evidence = all.evidence;
	graded->parts[graded->nr_parts++] = (struct lse_part) {
		lse_event_title(pool, &pmu->core, fact), lse_string(fact->terms)
	};

	return fact;
}

static bool take_named(struct lse_pool *pool, struct lse_graded *graded,
		       const struct lse_counts *definition, const struct lse_pmu *pmu,
		       const char *names)
{
	const struct lse_fact *fact = NULL;

	graded->nr_parts = 0;
	for (const char *space; (space = strchr(names, ' ')); names = space + 1) {
		if (!add_named(pool, graded, pmu, names, NULL))
			return false;
	}

	/* Several joined unit masks can share a name. */
	for (; (fact = add_named(pool, graded, pmu, names, fact)); graded->nr_parts--) {
		if (grade_parts(graded, definition))
			return true;
	}

	return false;
}

/* Choose the events that count @measure best on @pmu, and grade them. This sets no sentences. */
void lse_choose_parts(struct lse_pool *pool, struct lse_graded *graded,
		      const struct lse_measure *measure, const struct lse_pmu *pmu)
{
	for (const char *const *names = measure->choices; *names; names++) {
		if (take_named(pool, graded, &measure->counts, pmu, *names))
			return;
	}

	*graded = (struct lse_graded) { .grade = LSE_GRADE_NONE };
	for (int event = 0; event < LSE_NR_EVENTS; event++) {
		const struct lse_mapped *mapped = &pmu->events[event];
		struct lse_graded other;

		if (mapped->state != LSE_PRESENT || !mapped->encoding ||
		    !(measure->generic >> event & 1))
			continue;

		other.nr_parts = 1;
		other.parts[0] = (struct lse_part) { lse_event_names[event], mapped->encoding };
		lse_find_meaning(other.meanings, &pmu->core, event, mapped->encoding);
		if (grade_parts(&other, &measure->counts) && other.grade > graded->grade)
			*graded = other;
	}
}

/* Return the name= that --perf-events gives to a row. Every perf takes its dots without quotes. */
const char *lse_row_name(struct lse_pool *pool, const struct lse_row *row)
{
	const char *name = row->measure->name;

	if (row->nr_parts > 1)
		name = lse_format(pool, "%s.%dof%d", name, row->part + 1, row->nr_parts);

	return lse_join(pool, name, ".", row->pmu);
}

/* Return what follows ".1of2", or @text if that is not there. */
static const char *parse_part(struct lse_row *row, const char *text)
{
	if (*text != '.' || text[1] < '1' || strncmp(text + 2, "of", 2) || text[4] < '2' ||
	    text[4] < text[1] || text[4] > '0' + LSE_MAX_PARTS)
		return text;

	row->part = text[1] - '1';
	row->nr_parts = text[4] - '0';

	return text + strlen(".1of2");
}

/* Reverse lse_row_name(), for a @name without modifiers such as ":u". Is it such a name? */
bool lse_parse_row(struct lse_row *row, const char *name)
{
	size_t len = strcspn(name, ".");

	*row = (struct lse_row) { .nr_parts = 1 };
	for (int i = 0; i < lse_nr_measures; i++) {
		if (!strncmp(name, lse_measures[i].name, len) && !lse_measures[i].name[len])
			row->measure = &lse_measures[i];
	}

	name = parse_part(row, name + len);
	/* A vendor's event such as branches.all must not pass for a measure on the PMU "all". */
	if (*name == '.' && lse_is_core_pmu(name + 1))
		row->pmu = name + 1;

	return row->measure && (!*name || row->pmu);
}
