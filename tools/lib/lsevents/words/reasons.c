// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* The reason for each judgement, in sentences that stand alone. */

#include "words/words.h"

static const char *other_level(struct lse_pool *pool, const struct lse_counts *promise,
			       const struct lse_counts *counts)
{
	if (promise->structure == LSE_TLB && promise->level == 1)
		return "It leaves out all that hit the first-level TLB, and most do.";

	return lse_format(pool, "This is %s, not %s.", lse_place(counts), lse_place(promise));
}

static const char *other_outcome(struct lse_pool *pool, const struct lse_counts *promise,
				 const struct lse_counts *counts)
{
	static const char *const outcomes[] = {
		[LSE_ANY] = "hits too", [LSE_HIT] = "hits", [LSE_MISS] = "only the misses",
		[LSE_FILL] = "what arrives", [LSE_EVICT] = "what is pushed out",
	};

	if (promise->outcome == LSE_ANY && counts->outcome == LSE_HIT)
		return "It counts only hits, so the misses are not among them.";

	return lse_format(pool, "It counts %s, not %s %s%s.", outcomes[counts->outcome],
			  promise->outcome == LSE_ANY ? "all" :
			  counts->outcome == LSE_ANY ? "only the" : "the",
			  lse_kinds_in_words(pool, promise->kinds),
			  promise->outcome == LSE_MISS ? " that miss" : "");
}

static const char *other_kinds(struct lse_pool *pool, const struct lse_counts *promise,
			       const struct lse_counts *counts)
{
	if (promise->kinds & ~counts->kinds)
		return lse_format(pool, "It counts %s, not %s.",
				  lse_kinds_in_words(pool, counts->kinds),
				  lse_kinds_in_words(pool, promise->kinds & ~counts->kinds));

	return lse_format(pool, "It counts %s too.",
			  lse_kinds_in_words(pool, counts->kinds & ~promise->kinds));
}

static const char *broken_promise(struct lse_pool *pool, const struct lse_counts *promise,
				  const struct lse_counts *counts, enum lse_field field)
{
	switch (field) {
	case LSE_IN_LEVEL:
		return other_level(pool, promise, counts);
	case LSE_IN_OUTCOME:
		return other_outcome(pool, promise, counts);
	case LSE_IN_KINDS:
		return other_kinds(pool, promise, counts);
	case LSE_IN_STAGE:
		return "The count is higher than the number that the program ran.";
	case LSE_IN_SCOPE:
		return "Other programs add to the count.";
	case LSE_IN_QUALIFIER:
		return "It counts only a part of what its name says.";
	default:
		return "It counts something else than its name says.";
	}
}

/* Return sentences on how @counts departs from what was promised, or NULL. */
const char *lse_why_misleading(struct lse_pool *pool, const struct lse_counts *promise,
			       const struct lse_counts *counts)
{
	unsigned int whole = LSE_IN_UNIT | LSE_IN_STRUCTURE | LSE_IN_SERVED_BY | LSE_IN_CLOCK |
			     LSE_IN_STALL;
	unsigned int bits = lse_broken_promises(promise, counts);
	const char *text = NULL;

	/* If it is another thing altogether, the details do not matter. */
	if (bits & whole)
		bits = LSE_IN_STRUCTURE;
	for (; bits; bits &= bits - 1)
		text = lse_join(pool, text, " ",
				broken_promise(pool, promise, counts, bits & -bits));

	return text;
}

static const char *true_rate(struct lse_pool *pool, int event, const struct lse_counts *accesses)
{
	struct lse_counts promise = lse_promise(lse_event_accesses(event));

	if (!(lse_broken_promises(&promise, accesses) & LSE_IN_LEVEL))
		return "gives a true miss rate.";

	return lse_format(pool, "gives the true miss rate of %s alone.", lse_place(accesses));
}

/* Return sentences on dividing @event by lse_event_accesses(@event). */
const char *lse_why_verdict(struct lse_pool *pool, int event, const struct lse_meaning *misses,
			    const struct lse_meaning *accesses)
{
	static const char *const causes[] = {
		[LSE_RATIO_OVER_HITS]	= "it divides misses by hits, and can exceed 100%",
		[LSE_RATIO_OVER_INSTRUCTIONS] = "it gives misses for each instruction",
		[LSE_RATIO_OVER_MISSES]	= "both count only the misses",
		[LSE_RATIO_UNRELATED]	= "the divisor does not include what this event counts",
		[LSE_RATIO_STRUCTURES]	= "it sets misses in the TLB against accesses to the cache",
		[LSE_RATIO_FILLS]	= "it sets lines that arrive against accesses",
		[LSE_RATIO_KINDS]	= "the two do not count the same kinds of work",
		[LSE_RATIO_STAGES]	= "only one of the two may include work on a wrong guess",
		[LSE_RATIO_UNITS]	= "the two are counted in different parts of the core",
	};
	const char *by = lse_event_names[lse_event_accesses(event)], *rest;
	enum lse_ratio ratio = lse_ratio(misses, accesses);

	if (ratio == LSE_RATIO_BROKEN)
		rest = lse_format(pool, "gives no miss rate, because %s is broken.",
				  misses->counts.evidence == LSE_KNOWN_BROKEN ?
				  lse_event_names[event] : by);
	else if (ratio == LSE_RATIO_UNKNOWN)
		rest = "may not give a miss rate, because we are not sure what both count.";
	else if (ratio == LSE_RATIO_STATED)
		rest = lse_join(pool, "gives only a rough miss rate.", " ",
				lse_stated_rough(misses));
	else if (ratio == LSE_RATIO_AMONG)
		rest = true_rate(pool, event, &accesses->counts);
	else
		rest = lse_format(pool, "gives %s miss rate: %s.",
				  lse_verdict(ratio) == LSE_ROUGH ? "only a rough" : "no",
				  causes[ratio]);

	return lse_format(pool, "Dividing it by %s %s", by, rest);
}

static const char *difference(struct lse_pool *pool, const struct lse_counts *a,
			      const struct lse_counts *b, enum lse_field field)
{
	if (field == LSE_IN_QUALIFIER)
		return "a detail of what is counted";
	if (field == LSE_IN_LEVEL && a->level == b->level)
		return "whether that level is the last";
	if (field == LSE_IN_KINDS)
		return lse_format(pool, "kinds (%s against %s)", lse_kinds_in_words(pool, a->kinds),
				  lse_kinds_in_words(pool, b->kinds));

	return lse_format(pool, "%s (%s against %s)", lse_field_name(field),
			  lse_field_value(pool, a, field) ?: "not known",
			  lse_field_value(pool, b, field) ?: "not known");
}

static const char *why_different(struct lse_pool *pool, const struct lse_counts *a,
				 const struct lse_counts *b)
{
	if (a->evidence == LSE_KNOWN_BROKEN || b->evidence == LSE_KNOWN_BROKEN)
		return a->evidence == b->evidence ? "both are broken" : "one of them is broken";
	if (a->structure == LSE_OTHER && b->structure == LSE_OTHER)
		return "they count different things";

	return lse_format(pool, "one counts %s, and the other %s", lse_label(pool, a),
			  lse_label(pool, b));
}

#define OPEN_LEVEL \
	"Each machine's firmware or design chooses which cache this event counts, so the two may count different levels."

static const char *why_near(struct lse_pool *pool, const struct lse_counts *a,
			    const struct lse_counts *b, bool one_machine)
{
	bool is_open = !one_machine && (lse_is_level_open(a) || lse_is_level_open(b));
	const char *list = NULL;

	for (unsigned int bits = lse_differences(a, b); bits; bits &= bits - 1)
		list = lse_join(pool, list, bits & (bits - 1) ? ", in " : " and in ",
				difference(pool, a, b, bits & -bits));
	if (!list)
		return "You can compare the counts only roughly. " OPEN_LEVEL;

	return lse_format(pool, "You can compare the counts roughly. They differ in %s.%s", list,
			  is_open ? " " OPEN_LEVEL : "");
}

/* Can two counts be set side by side? Unless @reason is NULL, it gets sentences on that. */
enum lse_comparable lse_compare(struct lse_pool *pool, const struct lse_counts *a,
				const struct lse_counts *b, bool one_machine, const char **reason)
{
	enum lse_comparable result = lse_comparable(a, b, one_machine);

	if (!reason)
		return result;

	if (result == LSE_SAME)
		*reason = "Both count the same thing, so you can compare the counts.";
	else if (result == LSE_CANNOT_TELL)
		*reason = "We are not sure what both count, so compare the counts with care.";
	else if (result == LSE_NEAR)
		*reason = why_near(pool, a, b, one_machine);
	else
		*reason = lse_format(pool, "Do not compare the counts: %s.",
				     why_different(pool, a, b));

	return result;
}

/* Return a sentence on an event that is opened for a task and names no PMU, or NULL. */
const char *lse_say_following(enum lse_following how)
{
	static const char *const sentences[] = {
		[LSE_KERNEL_CANNOT] =
			"It counts its task on one core type only, as this kernel cannot move it.",
		[LSE_FOLLOW_IS_OFF] =
			"It counts its task on one core type only, as kernel." LSE_FOLLOW " is 0.",
		[LSE_A_TYPE_LACKS_IT] =
			"It counts its task on one core type only, as another type lacks it.",
		[LSE_A_TYPE_LACKS_PARTNER] =
			"It counts its task on one core type only, as the other half of its miss ratio does.",
		[LSE_FOLLOWS] = "It counts its task on every core type.",
	};

	return sentences[how];
}
