// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* All that is said of one generic event on one core. perf and lsevents both print this. */

#include <ctype.h>
#include <stddef.h>

#include "words/words.h"

#define NOT_AMONG \
	"It leaves out what other nodes serve, so %s can be the larger count."

/* Join the sentences that the facts have in one member. */
#define GATHER(pool, meaning, member) gather(pool, meaning, offsetof(struct lse_fact, member))

static const char *gather(struct lse_pool *pool, const struct lse_meaning *meaning, size_t member)
{
	const char *text = NULL;

	for (int i = 0; i < meaning->nr_facts; i++) {
		const uint32_t *place = (const void *)((const char *)meaning->facts[i] + member);

		text = lse_say_once(pool, text, lse_string(*place));
	}

	return text;
}

/* Join the reasons of the facts with the worst evidence: "broken" hides "unlisted". */
static const char *reasons(struct lse_pool *pool, const struct lse_meaning *meaning)
{
	const char *text = meaning->filtered;

	for (int i = 0; i < meaning->nr_facts; i++) {
		if (meaning->facts[i]->counts.evidence == meaning->counts.evidence)
			text = lse_join(pool, text, " ", lse_string(meaning->facts[i]->reason));
	}

	return text;
}

/* Lower the first letter of @text, unless it starts a name, so that it can follow "It counts". */
static const char *in_lower_case(struct lse_pool *pool, const char *text)
{
	if (!*text || !islower(text[1]))
		return text;

	return lse_format(pool, "%c%s", tolower(*text), text + 1);
}

static void word_broken(struct lse_pool *pool, struct lse_explanation *result)
{
	result->label = result->meaning.filtered ? "reads 0 here, do not use" :
						   "broken count, do not use";
	result->text = lse_join(pool, "Do not use this count.", " ",
				reasons(pool, &result->meaning));
}

static const char *why_no_fields(const struct lse_core *core, const struct lse_meaning *meaning,
				 const char *terms)
{
	if (core->by_firmware)
		return "The firmware chooses the event, and the kernel cannot know which.";
	if (!*terms)
		return "What it counts is unknown, because its encoding is not known.";
	if (!meaning->nr_facts)
		return "What it counts is unknown: we have no facts on this encoding for this CPU.";

	return "What it counts on this CPU is unknown.";
}

static void word_meaning(struct lse_pool *pool, struct lse_explanation *result,
			 const struct lse_core *core, const char *terms)
{
	const struct lse_meaning *meaning = &result->meaning;

	if (!meaning->fields) {
		result->label = "meaning unknown";
		result->text = why_no_fields(core, meaning, terms);
		return;
	}

	result->label = lse_string(meaning->fields->label) ?: lse_label(pool, &meaning->counts);
	result->text = lse_describe_fact(pool, meaning->fields, &meaning->counts);
	if (result->trust != LSE_UNKNOWN)
		return;

	if (meaning->filtered) {
		result->label = "may read 0 here";
		result->text = lse_format(pool,
					  "It may read 0 on this machine. Elsewhere it counts %s",
					  in_lower_case(pool, result->text));
		return;
	}

	result->label = strlen(result->label) < LSE_MAX_LABEL ?
			lse_format(pool, "%s?", result->label) : "meaning not confirmed";
	result->text = lse_format(pool,
				  "What it counts on this CPU is not confirmed. It may count %s",
				  in_lower_case(pool, result->text));
}

static const char *how_to_use(struct lse_pool *pool, const struct lse_core *core, int event,
			      const struct lse_fact *named)
{
	struct lse_counts promise = lse_promise(event);
	const char *text = lse_describe_fact(pool, named, &named->counts);
	struct lse_meaning meaning = {};
	const char *others;

	if (!named->pmu)
		lse_find_meaning(&meaning, core, -1, lse_string(named->terms));
	others = meaning.fields == named ? GATHER(pool, &meaning, caveat) : NULL;
	text = lse_join(pool, text, " ", others ?: lse_string(named->caveat));

	/* The event for the misses follows that for the accesses. */
	if (promise.outcome == LSE_ANY && named->counts.outcome == LSE_HIT)
		text = lse_format(pool,
				  "%s These are only the hits, so add the misses, %s, before you divide.",
				  text, lse_event_names[event + 1]);
	if (lse_is_system_wide(named))
		text = lse_join(pool, text, " ", "It cannot count one program, so perf needs -a.");

	return text;
}

/* Return sentences that offer a substitute. */
const char *lse_advice(struct lse_pool *pool, const struct lse_substitute *one)
{
	return lse_format(pool, "Use %s instead, as %s/%s/. That event counts %s", one->name,
			  one->pmu, one->encoding, in_lower_case(pool, one->meaning));
}

static void add_substitutes(struct lse_pool *pool, struct lse_explanation *result,
			    const struct lse_core *core, int event, const struct lse_counts *own)
{
	const struct lse_fact *found[LSE_MAX_SUBSTITUTES];
	struct lse_counts promise = lse_promise(event);

	result->nr_instead = lse_substitutes(core, event, own, found);
	for (int i = 0; i < result->nr_instead; i++) {
		result->instead[i] = (struct lse_substitute) {
			.fact		= found[i],
			.name		= lse_event_title(pool, core, found[i]),
			.pmu		= lse_string(found[i]->pmu) ?: core->pmu,
			.encoding	= lse_string(found[i]->terms),
			.meaning	= how_to_use(pool, core, event, found[i]),
			.system_wide	= lse_is_system_wide(found[i]),
			.comparable	= lse_keeps_promise(&promise, &found[i]->counts),
		};
	}

	if (result->nr_instead)
		result->advice = lse_advice(pool, result->instead);
}

static void add_verdict(struct lse_pool *pool, struct lse_explanation *result,
			const struct lse_core *core, int event, const char *terms)
{
	struct lse_meaning accesses;

	result->divided_by = lse_event_accesses(event);
	lse_find_meaning(&accesses, core, result->divided_by, terms);
	result->verdict = lse_verdict(lse_ratio(&result->meaning, &accesses));
	result->reason = lse_why_verdict(pool, event, &result->meaning, &accesses);
}

/* Return a phrase that goes on from "Its verdict rests on", for an event that exists. */
const char *lse_rests_on(const struct lse_explanation *said)
{
	static const char *const bases[] = {
		[LSE_ON_NOTHING]	= "no source that settles it",
		[LSE_ON_OTHER_CPU]	= "documents for another CPU",
		[LSE_ON_PROVIDER]	= "the cloud provider's documents",
		[LSE_ON_DRIVER]		= "the kernel's driver alone",
		[LSE_ON_LIST]		= "documents alone",
		[LSE_ON_REASSIGNED]	= "the vendor's list, where the code is another event's",
		[LSE_ON_VENDOR]		= "the vendor's own word",
		[LSE_ON_COUNTS]		= "counts from real hardware",
	};

	return bases[said->meaning.basis];
}

/* As lse_explain(), for an event that exists, but find only its fields, trust, label and text. */
void lse_explain_briefly(struct lse_pool *pool, struct lse_explanation *result,
			 const struct lse_core *core, int event, const char *terms)
{
	*result = (struct lse_explanation) { .divided_by = -1 };
	lse_find_meaning(&result->meaning, core, event, terms);
	result->trust = lse_trust(event, &result->meaning.counts);
	result->wider = lse_is_wider(event, &result->meaning.counts);

	if (result->trust == LSE_BROKEN)
		word_broken(pool, result);
	else
		word_meaning(pool, result, core, terms);
}

/**
 * lse_explain() - judge a generic event, and put all of it into words
 * @pool: for the texts
 * @result: receives the answer
 * @core: the core
 * @event: the generic event
 * @terms: its encoding, LSE_UNKNOWN_TERMS if that is not known, or NULL if the event is missing
 * @accesses: the same for lse_event_accesses(@event)
 *
 * Return: 0 or the pool's error.
 */
int lse_explain(struct lse_pool *pool, struct lse_explanation *result, const struct lse_core *core,
		int event, const char *terms, const char *accesses)
{
	const struct lse_meaning *meaning = &result->meaning;
	struct lse_counts promise = lse_promise(event);

	if (!terms) {
		*result = (struct lse_explanation) { .trust = LSE_UNKNOWN, .divided_by = -1 };
		add_substitutes(pool, result, core, event, NULL);
		return pool->err;
	}

	lse_explain_briefly(pool, result, core, event, terms);
	if (result->trust == LSE_MISLEADING)
		result->caveat = lse_why_misleading(pool, &promise, &meaning->counts);
	else if (result->trust == LSE_UNKNOWN)
		result->caveat = reasons(pool, meaning);
	result->caveat = lse_join(pool, result->caveat, " ", GATHER(pool, meaning, caveat));
	if (meaning->counts.served_by == LSE_LOCAL && promise.structure == LSE_MEMORY &&
	    !promise.served_by)
		result->caveat = lse_join(pool, result->caveat, " ",
					  lse_format(pool, NOT_AMONG, lse_event_names[event + 1]));
	result->errata = GATHER(pool, meaning, erratum);

	if (accesses && lse_event_accesses(event) >= 0 && !core->by_firmware)
		add_verdict(pool, result, core, event, accesses);
	if (core->no_offcore && strstr(terms, "_rsp="))
		add_substitutes(pool, result, core, event, NULL);
	else if (result->trust != LSE_OK && meaning->nr_facts)
		add_substitutes(pool, result, core, event,
				result->trust == LSE_MISLEADING ? &meaning->counts : NULL);

	return pool->err;
}
