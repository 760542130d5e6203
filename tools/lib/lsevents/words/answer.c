// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* Join a mapping with its explanation. Of several possibilities, say only what holds for all. */

#include "catalog/history.h"
#include "words/answer.h"

#define ALWAYS_BROKEN \
	"Do not use this count. It is broken on every kernel and CPU that fits."
#define DETAILS (LSE_IN_UNIT | LSE_IN_STAGE | LSE_IN_QUALIFIER)
#define RATE_DEPENDS \
	"Whether dividing it by %s gives a miss rate depends on the kernel or the CPU, which is not known."

/* The work on one answer. @nr possibilities are merged into it, of which one may be @broken. */
struct asking {
	struct lse_pool *pool;
	const struct lse_machine *machine;
	const struct lse_pmu *pmu;
	int event;
	enum lse_depth depth;
	struct lse_answer *answer;
	int nr;
	bool broken;
};

/* Return an event's encoding if @guess is the true one. @guess may be NULL. */
static const char *terms_under(const struct asking *q, const struct lse_guess *guess, int event)
{
	if (event < 0)
		return NULL;

	return guess && q->pmu->events[event].nr_candidates ?
	       lse_guessed(guess, q->pmu->core.pmu, event) : q->pmu->events[event].encoding;
}

/* perf leaves this sentence out, as it has no history of the kernels. */
static void say_fix(const struct asking *q, struct lse_explanation *said,
		    const struct lse_core *core, const char *terms)
{
	struct lse_fix fix = lse_find_fix(q->pool, core, q->event, terms);
	const char *updates = lse_join_all(q->pool, fix.updates.at, fix.updates.nr, " and ");

	if (fix.kernel)
		said->text = lse_format(q->pool, "%s Linux %s %s%s%s.", said->text,
					fix.kernel->version,
					fix.removed ? "removed the event" : "corrected it",
					updates ? ", and that change is also in Linux " : "",
					updates ?: "");
}

/* Explain the event with @terms. Unless NULL, @guess gives the CPU and the divisor's encoding. */
static void explain_case(const struct asking *q, struct lse_explanation *said, const char *terms,
			 const struct lse_guess *guess)
{
	struct lse_core core = lse_core_under(q->machine, q->pmu, guess);

	if (q->depth == LSE_FULLY)
		lse_explain(q->pool, said, &core, q->event, terms,
			    terms_under(q, guess, lse_event_accesses(q->event)));
	else if (terms)
		lse_explain_briefly(q->pool, said, &core, q->event, terms);
	else
		*said = (struct lse_explanation) { .trust = LSE_UNKNOWN, .divided_by = -1 };

	if (said->trust == LSE_BROKEN && !said->meaning.filtered)
		say_fix(q, said, &core, terms);
}

static void keep_common_verdict(struct asking *q, const struct lse_explanation *other)
{
	struct lse_explanation *said = &q->answer->said;

	if (other->divided_by < 0)
		return;

	if (said->divided_by >= 0 && said->verdict != other->verdict &&
	    (said->verdict == LSE_NO_RATE || other->verdict == LSE_NO_RATE)) {
		said->verdict = LSE_ROUGH;
		said->reason = lse_format(q->pool, RATE_DEPENDS, lse_event_names[said->divided_by]);
		q->answer->rate_depends = true;
	} else if (said->divided_by < 0 || other->verdict < said->verdict) {
		said->divided_by = other->divided_by;
		said->verdict = other->verdict;
		said->reason = other->reason;
	}
}

/* Take out of the answer the details that do not hold for @other. */
static void keep_common(struct asking *q, const struct lse_explanation *other)
{
	struct lse_explanation *said = &q->answer->said;
	struct lse_counts *counts = &said->meaning.counts, promise = lse_promise(q->event);
	unsigned int details = lse_differences(counts, &other->meaning.counts);
	int nr = 0;

	if (said->trust == LSE_BROKEN) {
		if (!lse_same_text(said->text, other->text))
			said->text = ALWAYS_BROKEN;
	} else if (details) {
		counts->unit = details & LSE_IN_UNIT ? 0 : counts->unit;
		counts->stage = details & LSE_IN_STAGE ? 0 : counts->stage;
		counts->qualifier = LSE_VARIES;
		said->text = lse_describe(q->pool, counts);
	}
	if (other->meaning.counts.evidence > counts->evidence)
		counts->evidence = other->meaning.counts.evidence;
	if (other->meaning.basis < said->meaning.basis)
		said->meaning.basis = other->meaning.basis;

	if (!lse_same_text(said->caveat, other->caveat))
		said->caveat = said->trust != LSE_MISLEADING ? NULL :
			       lse_why_misleading(q->pool, &promise, counts);
	if (!lse_same_text(said->errata, other->errata))
		said->errata = NULL;
	keep_common_verdict(q, other);

	while (nr < said->nr_instead && nr < other->nr_instead &&
	       lse_same_text(said->instead[nr].encoding, other->instead[nr].encoding))
		nr++;
	said->nr_instead = nr;
	said->advice = nr ? said->advice : NULL;
}

/* Do two explanations agree, but for details that change neither the trust nor the label? */
static bool say_the_same(const struct lse_explanation *a, const struct lse_explanation *b)
{
	unsigned int fields = lse_differences(&a->meaning.counts, &b->meaning.counts);

	return a->trust == b->trust &&
	       (a->trust == LSE_BROKEN || !fields ||
		(!(fields & ~DETAILS) && a->trust != LSE_UNKNOWN &&
		 !strcmp(a->label, b->label)));
}

static void merge(struct asking *q, const struct lse_explanation *said)
{
	q->broken |= said->trust == LSE_BROKEN;
	if (!q->nr++)
		q->answer->said = *said;
	else if (say_the_same(&q->answer->said, said))
		keep_common(q, said);
	else
		q->answer->disagree = true;
}

static const struct lse_guess *guess_for(const struct asking *q, const struct lse_candidate *one)
{
	const struct lse_guess *guess = q->pmu->guesses;

	while (guess && (strcmp(guess->cpuid, one->cpuid) ||
			 !lse_same_text(terms_under(q, guess, q->event), one->encoding)))
		guess = guess->next;

	return guess;
}

static void list_candidate(struct asking *q, struct lse_candidate candidate)
{
	struct lse_possibility *one = &q->answer->candidates[q->answer->nr_candidates++];

	if (candidate.condition)
		candidate.where = lse_words_for(candidate.condition);
	else if (!candidate.where && q->depth == LSE_FULLY)
		candidate.where = lse_where(q->pool, q->pmu->guesses, q->pmu->core.pmu, q->event,
					    candidate.encoding);
	one->candidate = candidate;
	explain_case(q, &one->said, candidate.encoding, guess_for(q, &candidate));
	if (candidate.encoding || !q->answer->encoding)
		merge(q, &one->said);
}

/* Does an earlier guess, from @first on, have the same two encodings as @guess? */
static bool is_duplicate(const struct asking *q, const struct lse_guess *first,
			 const struct lse_guess *guess)
{
	int accesses = q->depth == LSE_FULLY ? lse_event_accesses(q->event) : -1;
	const char *terms = terms_under(q, guess, q->event), *by = terms_under(q, guess, accesses);

	for (; first != guess; first = first->next) {
		if (lse_same_text(terms_under(q, first, q->event), terms) &&
		    lse_same_text(terms_under(q, first, accesses), by))
			return true;
	}

	return false;
}

/* CPUs that agree on an encoding can count different things with it, or divide it by another. */
static void merge_guesses(struct asking *q)
{
	const struct lse_guess *first = q->pmu->guesses;

	for (const struct lse_guess *guess = first; guess && !q->answer->disagree;
	     guess = guess->next) {
		const char *terms = terms_under(q, guess, q->event);
		struct lse_explanation said;

		if (guess->cpuid != first->cpuid)
			first = guess;
		if ((!terms && q->answer->encoding) || is_duplicate(q, first, guess))
			continue;

		explain_case(q, &said, terms, guess);
		merge(q, &said);
	}
}

/* The CPUs disagree, and the encodings do not tell how. So each CPU is a candidate. */
static void list_cpus(struct asking *q)
{
	const struct lse_guess *first = q->pmu->guesses;
	size_t nr = 0;

	for (const struct lse_guess *guess = first; guess; guess = guess->next)
		nr++;
	q->answer->nr_candidates = 0;
	q->answer->candidates = lse_alloc(q->pool, nr * sizeof(*q->answer->candidates));

	for (const struct lse_guess *guess = first; guess && q->answer->candidates;
	     guess = guess->next) {
		if (guess->cpuid != first->cpuid)
			first = guess;
		if (!is_duplicate(q, first, guess))
			list_candidate(q, (struct lse_candidate) {
				.encoding = terms_under(q, guess, q->event), .cpuid = guess->cpuid,
				.where = guess->cpu ?: guess->cpuid,
			});
	}
}

static void call_ambiguous(struct asking *q)
{
	q->answer->certainty = LSE_AMBIGUOUS;
	q->answer->encoding = LSE_UNKNOWN_TERMS;
	q->answer->said = (struct lse_explanation) {
		.trust		= LSE_UNKNOWN,
		.label		= q->broken ? "ambiguous, and may be broken" : "ambiguous",
		.text		= "What it counts depends on which candidate is true.",
		.caveat		= q->broken ? "One of the candidates is broken." : NULL,
		.divided_by	= -1,
	};
}

/* If the candidates disagree on what the divisor counts, the quotient is no sure rate. */
static void doubt_divisor(struct asking *q)
{
	struct lse_explanation *said = &q->answer->said;
	struct lse_answer accesses;

	if (said->divided_by < 0 || said->verdict != LSE_RATE || q->nr < 2)
		return;

	lse_answer(q->pool, &accesses, q->machine, q->pmu, said->divided_by, LSE_BRIEFLY);
	if (accesses.disagree)
		keep_common_verdict(q, &(struct lse_explanation) { .verdict = LSE_NO_RATE });
}

/* Say what a generic @event is on a @pmu of @machine's mapping. Return 0 or the pool's error. */
int lse_answer(struct lse_pool *pool, struct lse_answer *answer, const struct lse_machine *machine,
	       const struct lse_pmu *pmu, int event, enum lse_depth depth)
{
	struct asking q = {
		.pool = pool, .machine = machine, .pmu = pmu, .event = event, .depth = depth,
		.answer = answer,
	};
	const struct lse_mapped *mapped = &pmu->events[event];
	bool by_encoding;

	*answer = (struct lse_answer) {
		.certainty = mapped->certainty, .encoding = mapped->encoding,
		.older = mapped->older,
	};
	if (mapped->nr_candidates)
		answer->candidates = lse_alloc(pool, mapped->nr_candidates *
						     sizeof(*answer->candidates));
	for (size_t i = 0; answer->candidates && i < mapped->nr_candidates; i++)
		list_candidate(&q, mapped->candidates[i]);
	by_encoding = answer->disagree;
	merge_guesses(&q);
	if (!q.nr)
		explain_case(&q, &answer->said, mapped->encoding, NULL);

	if (answer->disagree && !by_encoding)
		list_cpus(&q);
	if (answer->disagree)
		call_ambiguous(&q);
	doubt_divisor(&q);

	return pool->err;
}
