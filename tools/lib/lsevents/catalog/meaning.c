// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/*
 * From a core and an encoding to the fields. Nothing here takes the "nearest" encoding: one bit
 * can be the difference between a miss and a hit.
 */

#include <fnmatch.h>
#include <stdio.h>

#include "catalog/meaning.h"

#define MAX_ID			160
#define OFFCORE_REQUEST_BITS	0xffff
/* Arm's events below this are common ones. A core lists its own, and a hypervisor can hide some. */
#define ARM_NR_COMMON		0x40
#define NR_CODES		256

#include "meanings-table.h"

/* perf can be built without Python, and then has an empty table. */
#ifndef FACTS
#define FACTS
#define STRINGS
#define CITATIONS
#define KEYS
#define FACTS_BY_CODE
#define FACTS_BY_NAME
#define CODE_STARTS
#endif

const struct lse_fact lse_facts[] = { FACTS { .title = 0 } };
static const char strings[] = "\0" STRINGS CITATIONS;
static const struct lse_encoding fact_keys[] = { KEYS {} };

/* For each low byte of an event code, the facts that have a key with it. */
static const uint16_t facts_by_code[] = { FACTS_BY_CODE 0 };
static const uint16_t code_starts[NR_CODES + 1] = { CODE_STARTS };
/* The facts that have a name, in its order and then in their own. */
static const uint16_t facts_by_name[] = { FACTS_BY_NAME 0 };

const char *lse_string(uint32_t place)
{
	return place ? strings + place : NULL;
}

const struct lse_encoding *lse_keys_of(const struct lse_fact *fact)
{
	return &fact_keys[fact->first_key];
}

/* Return the first fact after @last, which may be NULL, whose name is the @len bytes at @name. */
const struct lse_fact *lse_next_named(const char *name, size_t len, const struct lse_fact *last)
{
	const struct lse_fact *found = NULL;

	for (size_t low = 0, high = LSE_SIZE(facts_by_name) - 1; low < high;) {
		const struct lse_fact *fact = &lse_facts[facts_by_name[(low + high) / 2]];
		int order = strncmp(strings + fact->name, name, len) ?: strings[fact->name + len];

		if (order < 0 || (!order && last && fact <= last)) {
			low = (low + high) / 2 + 1;
		} else {
			high = (low + high) / 2;
			found = order ? NULL : fact;
		}
	}

	return found;
}

/* Does "CPUID/PMU" of @core match one of @patterns, which have spaces between? */
bool lse_core_is_among(const struct lse_core *core, const char *patterns)
{
	char id[MAX_ID], pattern[MAX_ID];

	if (strlen(core->cpuid) + strlen(core->pmu) + sizeof("/") > sizeof(id))
		return false;
	stpcpy(stpcpy(stpcpy(id, core->cpuid), "/"), core->pmu);

	while (*patterns) {
		size_t len = strchrnul(patterns, ' ') - patterns, plain = strcspn(patterns, "*?[ ");

		/* fnmatch() is slow, and most patterns are decided before their first wildcard. */
		if (len < sizeof(pattern) && !strncasecmp(patterns, id, plain)) {
			*(char *)mempcpy(pattern, patterns, len) = '\0';
			if (!strcmp(pattern + plain, "*/*") ||
			    !fnmatch(pattern + plain, id + plain, FNM_CASEFOLD))
				return true;
		}
		patterns += len + !!patterns[len];
	}

	return false;
}

/* Is the event with this code and name one of Arm's common ones that @core does not list? */
bool lse_core_lacks_common(const struct lse_core *core, uint64_t code, const char *name)
{
	return core->common && code < ARM_NR_COMMON && !lse_has_word(core->common, name);
}

/* Can the event of a fact with a name be opened on this core? */
bool lse_core_has(const struct lse_core *core, const struct lse_fact *named)
{
	if (core->no_offcore && lse_keys_of(named)->offcore_rsp)
		return false;
	/* A guest whose core PMU is filtered gets no other PMU, such as that of the L3 cache. */
	if (core->filter && (named->pmu || core->filter->all))
		return false;
	if (lse_core_lacks_common(core, lse_keys_of(named)->event, lse_string(named->name)))
		return false;

	return lse_core_is_among(core, lse_string(named->cpus));
}

/* Return the vendor's name for an event, with its unit mask if others on @core share the name. */
const char *lse_event_title(struct lse_pool *pool, const struct lse_core *core,
			    const struct lse_fact *named)
{
	const char *name = lse_string(named->name);
	const struct lse_fact *fact = NULL;

	while ((fact = lse_next_named(name, strlen(name), fact))) {
		if (fact->terms != named->terms && lse_core_is_among(core, lse_string(fact->cpus)))
			return lse_format(pool, "%s with umask %#04x", name,
					  lse_keys_of(named)->umask);
	}

	return name;
}

/* Does it count in the last cache or in memory? Guests share those, so hypervisors filter it. */
bool lse_is_outer(const struct lse_counts *counts)
{
	return counts->structure == LSE_MEMORY || (counts->structure == LSE_CACHE && counts->last);
}

static bool has_fields(const struct lse_counts *counts)
{
	return counts->unit || counts->structure;
}

static bool has_encoding(const struct lse_fact *fact, const struct lse_encoding *enc)
{
	const struct lse_encoding *key = lse_keys_of(fact);

	for (int left = fact->nr_keys; left; left--, key++) {
		if (key->event == enc->event && lse_encoding_equal(key, enc))
			return true;
	}

	return false;
}

/* Add the facts on @enc, and return the one among them that has the fields, or NULL. */
static const struct lse_fact *add_facts(struct lse_meaning *meaning, const struct lse_core *core,
					int event, enum lse_key key, const struct lse_encoding *enc)
{
	const uint16_t *start = &code_starts[enc->event % NR_CODES];
	const struct lse_fact *fields = NULL;

	for (int i = start[0]; i < start[1]; i++) {
		const struct lse_fact *fact = &lse_facts[facts_by_code[i]];

		if (fact->key != key || !has_encoding(fact, enc) || fact->pmu ||
		    (fields && has_fields(&fact->counts)) || meaning->nr_facts == LSE_MAX_FACTS)
			continue;
		if (fact->events &&
		    (event < 0 || !lse_has_word(lse_string(fact->events), lse_event_names[event])))
			continue;
		if (!lse_core_is_among(core, lse_string(fact->cpus)))
			continue;

		meaning->facts[meaning->nr_facts++] = fact;
		if (has_fields(&fact->counts))
			fields = fact;
	}

	return fields;
}

/* Split the value into a request and a response that both have facts, with no bit left. */
static void add_offcore(struct lse_meaning *meaning, const struct lse_core *core, int event,
			const struct lse_encoding *enc)
{
	int before = meaning->nr_facts;

	/* Requests have 16 bits, and had 8 until Westmere. */
	for (uint64_t mask = OFFCORE_REQUEST_BITS; mask; mask >>= 8) {
		struct lse_encoding request = *enc;
		struct lse_encoding response = { .offcore_rsp = enc->offcore_rsp & ~mask };
		const struct lse_fact *what, *how;
		int between;

		request.offcore_rsp &= mask;
		what = add_facts(meaning, core, event, LSE_BY_REQUEST, &request);
		between = meaning->nr_facts;
		how = add_facts(meaning, core, event, LSE_BY_RESPONSE, &response);
		if (!what || meaning->nr_facts == between) {
			meaning->nr_facts = before;
			continue;
		}

		meaning->offcore = true;
		if (how) {
			meaning->fields = how;
			meaning->counts = how->counts;
			meaning->counts.unit = what->counts.unit;
			meaning->counts.kinds |= what->counts.kinds;
			meaning->counts.stage = what->counts.stage;
			meaning->counts.partial |= what->counts.partial;
		}
		return;
	}
}

/* Take the worst evidence among the facts. If that is sound and one was measured, take that. */
static void weigh_facts(struct lse_meaning *meaning)
{
	static const uint8_t bases[LSE_KNOWN_BROKEN] = {
		[LSE_MEASURED] = LSE_ON_COUNTS, [LSE_LISTED] = LSE_ON_LIST,
		[LSE_DRIVER] = LSE_ON_DRIVER, [LSE_BORROWED] = LSE_ON_OTHER_CPU,
	};
	struct lse_counts *counts = &meaning->counts;
	enum lse_basis proof = LSE_ON_NOTHING;
	bool measured = false;

	for (int i = 0; i < meaning->nr_facts; i++) {
		const struct lse_fact *fact = meaning->facts[i];

		if (fact->counts.evidence > counts->evidence)
			counts->evidence = fact->counts.evidence;
		if (fact->proof > proof)
			proof = fact->proof;
		measured |= fact->counts.evidence == LSE_MEASURED;
		counts->qualifier = counts->qualifier ?: fact->counts.qualifier;
	}

	if (!meaning->fields && counts->evidence < LSE_UNLISTED)
		counts->evidence = meaning->nr_facts ? LSE_UNLISTED : 0;
	else if (measured && counts->evidence < LSE_BORROWED)
		counts->evidence = LSE_MEASURED;
	meaning->basis = counts->evidence == LSE_KNOWN_BROKEN ? proof : bases[counts->evidence];
}

/* Is the encoding @terms in @list? That has encodings with spaces between, and may be NULL. */
bool lse_is_among(const char *terms, const char *list)
{
	struct lse_encoding enc;

	if (!lse_encoding_parse(&enc, terms))
		return false;

	for (size_t len; list && *list; list += len + !!list[len]) {
		struct lse_encoding one;
		char word[MAX_ID];

		len = strcspn(list, " ");
		snprintf(word, sizeof(word), "%.*s", (int)len, list);
		if (lse_encoding_parse(&one, word) && lse_encoding_equal(&one, &enc))
			return true;
	}

	return false;
}

static void apply_filter(struct lse_meaning *meaning, const struct lse_filter *filter,
			 const char *terms)
{
	if (lse_is_among(terms, filter->dead)) {
		meaning->counts.evidence = LSE_KNOWN_BROKEN;
		meaning->basis = LSE_ON_COUNTS;
		meaning->filtered = filter->why_dead;
	} else if (filter->why_doubted && lse_is_outer(&meaning->counts) &&
		   meaning->counts.evidence != LSE_KNOWN_BROKEN) {
		meaning->counts.evidence = LSE_MAY_BE_FILTERED;
		meaning->basis = LSE_ON_PROVIDER;
		meaning->filtered = filter->why_doubted;
	}
}

/* Look up what @terms count as the generic @event, or as -1. Damaged terms give all zeros. */
void lse_find_meaning(struct lse_meaning *meaning, const struct lse_core *core, int event,
		      const char *terms)
{
	struct lse_encoding enc;

	*meaning = (struct lse_meaning) {};
	if (!lse_encoding_parse(&enc, terms))
		return;

	meaning->fields = add_facts(meaning, core, event, LSE_BY_ENCODING, &enc);
	if (meaning->fields)
		meaning->counts = meaning->fields->counts;
	else if (enc.offcore_rsp)
		add_offcore(meaning, core, event, &enc);

	weigh_facts(meaning);
	/* A filter makes events read 0, which does not apply to one that cannot even be opened. */
	if (core->filter && !(core->no_offcore && enc.offcore_rsp))
		apply_filter(meaning, core->filter, terms);
}
