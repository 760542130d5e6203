// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* lsevents.h: what an event says of itself, how to open it, and how two of them relate. */

#include <assert.h>

#include "api/api.h"

#define IS_PUBLIC(name) ((int)LSE_##name == (int)LSEVENTS_##name)

static_assert(IS_PUBLIC(BROKEN) && IS_PUBLIC(MISLEADING) && IS_PUBLIC(UNKNOWN) && IS_PUBLIC(OK) &&
	      IS_PUBLIC(AMBIGUOUS) && IS_PUBLIC(PREDICTED) && IS_PUBLIC(EXACT) &&
	      IS_PUBLIC(NO_RATE) && IS_PUBLIC(RATE) && IS_PUBLIC(DIFFERENT) &&
	      IS_PUBLIC(CANNOT_TELL) && IS_PUBLIC(NEAR) && IS_PUBLIC(SAME),
	      "these values are in the ABI");

static bool may_exist(const struct lsevents_event *event)
{
	return event && event->state != LSEVENTS_MISSING;
}

const char *lsevents_event_name(const struct lsevents_event *event)
{
	return event ? event->name : NULL;
}

const char *lsevents_event_label(const struct lsevents_event *event)
{
	return may_exist(event) ? event->answer.said.label : NULL;
}

const char *lsevents_event_meaning(const struct lsevents_event *event)
{
	return may_exist(event) ? event->answer.said.text : NULL;
}

const char *lsevents_event_caveat(const struct lsevents_event *event)
{
	return may_exist(event) ? event->answer.said.caveat : NULL;
}

const char *lsevents_event_why_missing(const struct lsevents_event *event)
{
	return event ? event->why : NULL;
}

const char *lsevents_event_advice(const struct lsevents_event *event)
{
	return event ? event->answer.said.advice : NULL;
}

const struct lsevents_event *lsevents_event_instead(const struct lsevents_event *event, int index)
{
	return event && index >= 0 && index < event->answer.said.nr_instead ?
	       &event->instead[index] : NULL;
}

int lsevents_event_state(const struct lsevents_event *event)
{
	return event ? (int)event->state : -EINVAL;
}

int lsevents_event_trust(const struct lsevents_event *event)
{
	return may_exist(event) ? (int)event->answer.said.trust :
	       event ? LSEVENTS_UNKNOWN : -EINVAL;
}

int lsevents_event_is_wider(const struct lsevents_event *event)
{
	return event ? may_exist(event) && event->answer.said.wider : -EINVAL;
}

const char *lsevents_event_rests_on(const struct lsevents_event *event,
				    struct lsevents_message *why)
{
	if (!event || event->generic < 0)
		return NULL;

	lse_tell(why, 0, "This verdict rests on %s.", lse_rests_on(&event->answer.said));

	return lse_basis_names[event->answer.said.meaning.basis];
}

int lsevents_event_certainty(const struct lsevents_event *event)
{
	return event ? (int)event->answer.certainty : -EINVAL;
}

int lsevents_event_fit(const struct lsevents_event *event)
{
	return may_exist(event) ? (int)event->fit : event ? LSEVENTS_DIFFERENT : -EINVAL;
}

int lsevents_event_nr_parts(const struct lsevents_event *event)
{
	return may_exist(event) ? event->graded.nr_parts : event ? 0 : -EINVAL;
}

const char *lsevents_event_encoding(const struct lsevents_event *event, int part)
{
	if (part < 0 || part >= lsevents_event_nr_parts(event))
		return NULL;

	return event->graded.parts[part].encoding ?: "";
}

void lse_set_raw(struct perf_event_attr *attr, const struct lse_pmu *pmu,
		 const struct lse_encoding *enc)
{
	const struct lse_arch *arch = lse_arch_of(pmu->core.cpuid);

	attr->type = pmu->type ?: (uint32_t)PERF_TYPE_RAW;
	attr->config = arch->config ? arch->config(enc) : enc->event;
	attr->config1 = enc->offcore_rsp;
}

static int raw_attr(const struct lsevents_event *event, const char *terms,
		    struct perf_event_attr *attr, struct lsevents_message *error)
{
	struct lse_encoding enc;

	if (event->other_pmu)
		return lse_tell(error, -EOPNOTSUPP,
				"%s is on PMU %s, which is no core PMU. Give %s/%s/ to perf.",
				event->name, event->other_pmu, event->other_pmu, terms);
	if (!event->pmu->type && event->machine->mapping.hybrid)
		return lse_tell(error, -ENODEV,
				"PMU %s gets its number when its machine starts. Open that machine itself, or its dump.",
				event->pmu->core.pmu);
	if (!lse_encoding_parse(&enc, terms))
		return lse_tell(error, -EOPNOTSUPP,
				"This kernel can open %s on one type of core only by its encoding, which is not known.",
				event->name);

	lse_set_raw(attr, event->pmu, &enc);

	return 0;
}

int lsevents_event_attr(const struct lsevents_event *event, int part, struct perf_event_attr *attr,
			struct lsevents_message *error)
{
	const char *terms = lsevents_event_encoding(event, part);

	if (!event || !attr)
		return lse_tell(error, -EINVAL, "the event or the perf_event_attr is NULL");
	if (!may_exist(event))
		return lse_tell(error, -ENOENT, "%s is missing. %s", event->name, event->why);
	if (!terms)
		return lse_tell(error, -EINVAL, "%s has no part number %d", event->name, part);

	/* With no PMU's type in it, a generic event would count on whichever PMU takes it first. */
	if (event->generic < 0 || (event->machine->mapping.hybrid && !event->pmu->extended_type))
		return raw_attr(event, terms, attr, error);

	attr->type = lse_event_type(event->generic);
	attr->config = (uint64_t)event->pmu->extended_type << 32 | lse_event_config(event->generic);
	attr->config1 = 0;

	return 0;
}

/* Return a negative errno, or whether both may exist. */
static int check_pair(const struct lsevents_event *a, const struct lsevents_event *b,
		      struct lsevents_message *why)
{
	if (!a || !b)
		return lse_tell(why, -EINVAL, "one of the events is NULL");
	if (!may_exist(a) || !may_exist(b))
		return lse_tell(why, 0, "%s is missing, so there is no count.",
				may_exist(a) ? b->name : a->name);

	return 1;
}

int lsevents_divide(const struct lsevents_event *misses, const struct lsevents_event *accesses,
		    struct lsevents_message *why)
{
	static const char *const results[] = {
		[LSE_NO_RATE] = "gives no miss rate", [LSE_ROUGH] = "gives only a rough miss rate",
		[LSE_RATE] = "gives a true miss rate",
	};
	int both = check_pair(misses, accesses, why);
	const struct lse_explanation *said;
	enum lse_ratio ratio;

	if (both <= 0)
		return both ?: LSEVENTS_NO_RATE;
	if (misses->pmu != accesses->pmu)
		return lse_tell(why, LSEVENTS_NO_RATE,
				"The two are counted on different machines or types of core, so their quotient is no miss rate.");

	said = &misses->answer.said;
	if (misses->generic >= 0 && accesses->generic >= 0 && said->divided_by == accesses->generic)
		return lse_tell(why, said->verdict, "%s", said->reason);

	ratio = lse_ratio(&said->meaning, &accesses->answer.said.meaning);
	if (ratio == LSE_RATIO_UNKNOWN)
		return lse_tell(why, lse_verdict(ratio),
				"Dividing %s by %s may not give a miss rate, because we are not sure what both count.",
				misses->name, accesses->name);

	return lse_tell(why, lse_verdict(ratio), "Dividing %s (%s) by %s (%s) %s.", misses->name,
			said->label, accesses->name, accesses->answer.said.label,
			results[lse_verdict(ratio)]);
}

int lsevents_compare(const struct lsevents_event *a, const struct lsevents_event *b,
		     struct lsevents_message *why)
{
	int result = check_pair(a, b, why);
	struct lse_pool pool = {};
	const char *reason = "";

	if (result <= 0)
		return result ?: LSEVENTS_DIFFERENT;

	result = lse_compare(&pool, &a->answer.said.meaning.counts, &b->answer.said.meaning.counts,
			     a->machine == b->machine, why ? &reason : NULL);
	result = lse_tell(why, pool.err ?: result, "%s", pool.err ? pool.error : reason);
	lse_pool_free(&pool);

	return result;
}
