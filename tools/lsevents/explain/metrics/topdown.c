// SPDX-License-Identifier: GPL-2.0
/* Work out the top-down shares from a run's counts, by the formulas of formulas.c. */

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "explain/metrics/metrics.h"
#include "explain/sum/sum.h"

#define MAX_INPUT_NAME	64
/* A rest that is less negative than this comes from estimates, and perf too makes it 0. */
#define LEAST_REST	(-SLACK / 100)

/**
 * struct reckoning - a formula on the counts of one scope
 * @judged: the run
 * @inputs: its items, by their scope and their words
 * @formula: the formula
 * @base: its divisor
 * @at: what is left of the text of a share
 * @first: the first count in that text
 * @result: receives the shares
 * @spoilt: a count that the formula needs is there, but cannot be used
 */
struct reckoning {
	const struct judged *judged;
	const struct map *inputs;
	const struct formula *formula;
	const struct item *base;
	const char *at;
	const struct item *first;
	struct topdown *result;
	bool spoilt;
};

/* Return the code of a row such as r19c or cpu/event=0x9c,umask=1/, or 0. */
static __u64 config_of(const struct item *item)
{
	const char *name = item->id->name;
	struct lse_encoding terms;

	if (lse_is_raw_code(name))
		return strtoull(name + 1, NULL, 16);
	if (!lse_encoding_parse(&terms, name) || terms.offcore_rsp || terms.umask > 0xff)
		return 0;
	/* Only Arm's events have more than 12 bits. */
	if (terms.event > 0xfff)
		return terms.umask ? 0 : terms.event;

	return (terms.event & 0xff) | terms.event >> 8 << 32 | terms.umask << 8 | terms.edge << 18 |
	       terms.any << 21 | terms.inv << 23 | (__u64)terms.cmask << 24;
}

static __u64 key_of(const struct judged *judged, const struct item *item, struct span word)
{
	return digest_text(digest_text(scope_key(item), span_from(type_of(judged, item) ?: "")),
			   word);
}

/* Enter @item under each word that it can be. Return false if it can be none. */
static bool enter(const struct judged *judged, struct map *inputs, const struct item *item)
{
	char name[MAX_INPUT_NAME + 1] = "";
	bool is_input = false;
	__u64 config;

	if (item->outcome || (item->id->pmu && !lse_is_core_pmu(item->id->pmu)) ||
	    item->id->event > PERF_COUNT_HW_INSTRUCTIONS)
		return false;

	config = config_of(item);
	for (size_t i = 0; i < MAX_INPUT_NAME && item->id->name[i]; i++)
		name[i] = tolower((unsigned char)item->id->name[i]);

	for (const struct input_event *input = input_events; input->word; input++) {
		__u64 key;

		if (config ? config != input->config : !lse_has_word(input->names, name))
			continue;

		key = key_of(judged, item, span_from(input->word));
		if (!map_get(inputs, key))
			map_add(&pool, inputs, key, (uintptr_t)item);
		is_input = true;
	}

	return is_input;
}

/* A raw code is only known to be that event on the CPUs of a formula. */
static struct item *input(const struct reckoning *of, struct span word)
{
	struct item *item = (void *)map_get(of->inputs, key_of(of->judged, of->base, word));

	return item && (of->formula->cpus || !config_of(item)) ? item : NULL;
}

static void use(struct reckoning *of, struct span word)
{
	struct item **used = of->result->used, *item = input(of, word);
	int i = 0;

	while (i < MAX_USED - 1 && used[i] && used[i] != item)
		i++;
	used[i] = item;
}

/* Return the count of @word over the base, or NAN. A hypervisor can make a count 0. */
static double per_base(struct reckoning *of, struct span word)
{
	/* With two terms, all counts must cover the same intervals, and not each pair its own. */
	const struct term terms[] = { { input(of, word), 1 }, { of->base, 0 } };
	struct figure figure;

	if (!terms->item)
		return NAN;

	of->first = of->first ?: terms->item;
	if (!is_reliable(terms->item) || !is_reliable(of->base) ||
	    (!terms->item->count && !lse_has_word(rare_events, copy_span(&pool, word, word.len)))) {
		of->spoilt = true;
		return NAN;
	}
	use(of, word);
	figure = sum_over(of->judged, terms, LSE_SIZE(terms), of->base);

	return figure.why_not ? NAN : figure.value;
}

static bool takes(struct reckoning *of, char mark)
{
	of->at = skip_blanks(of->at);
	if (*of->at != mark)
		return false;
	of->at++;

	return true;
}

static double read_sum(struct reckoning *of);

static double read_factor(struct reckoning *of)
{
	const char *start;
	double value;
	char mark;

	if (takes(of, '(')) {
		value = read_sum(of);
		takes(of, ')');
		return value;
	}

	start = of->at;
	of->at = read_decimal(start, &value, &mark);
	if (of->at > start)
		return value;

	of->at += strcspn(start, " )");

	return per_base(of, span_of(start, of->at));
}

static double read_product(struct reckoning *of)
{
	double value = read_factor(of);

	for (;;) {
		if (takes(of, '*'))
			value *= read_factor(of);
		else if (takes(of, '/'))
			value /= read_factor(of);
		else
			return value;
	}
}

static double read_sum(struct reckoning *of)
{
	double value = read_product(of);

	for (;;) {
		if (takes(of, '+'))
			value += read_product(of);
		else if (takes(of, '-'))
			value -= read_product(of);
		else
			return value;
	}
}

/* Return how many shares the formula gives. */
static int reckon(struct reckoning *of, struct topdown *topdown)
{
	int nr = 0, rest = -1;
	double left = 1;

	of->result = topdown;
	use(of, span_from(of->formula->base));
	for (int i = 0; i < NR_SHARES; i++) {
		double share = NAN;

		of->at = of->formula->shares[i];
		of->first = NULL;
		if (of->at && !strcmp(of->at, "rest"))
			rest = i;
		else if (of->at)
			share = read_sum(of);
		left -= of->at && rest != i ? share : 0;
		topdown->percent[i] = isfinite(share) ? 100 * share : NAN;
		topdown->counts[i] = i == BAD_SPECULATION ? NULL : of->first;
		nr += isfinite(share);
	}
	if (rest < 0 || !isfinite(left))
		return nr;

	topdown->percent[rest] = left < 0 && left > LEAST_REST ? 0 : 100 * left;

	return nr + 1;
}

static const struct lse_pmu *pmu_of(const struct judged *judged, const struct item *item)
{
	const struct subject *subject = judged->source->subject;
	const char *type = type_of(judged, item);

	if (item->pmu && !item->any_type)
		return item->pmu;

	for_each_pmu(pmu, subject) {
		if (type ? !strcmp(type, pmu->core.pmu) : subject->mapping.nr_pmus == 1)
			return pmu;
	}

	return NULL;
}

/* Keep the formula on @item that gives the most shares in @best, unless that has as many. */
static void try_formulas(struct reckoning of, const struct item *item, struct topdown *best)
{
	const struct lse_pmu *pmu = pmu_of(of.judged, item);

	of.base = item;
	for (of.formula = formulas; of.formula->base; of.formula++) {
		struct topdown one = {
			.next = best->next, .pmu = best->pmu, .item = item,
			.caveat = of.formula->caveat,
		};

		if (input(&of, span_from(of.formula->base)) != item ||
		    (of.formula->cpus &&
		     (!pmu || !lse_core_is_among(&pmu->core, of.formula->cpus))))
			continue;

		one.nr = reckon(&of, &one);
		if (one.nr > best->nr)
			*best = one;
	}
	best->spoilt |= of.spoilt;
}

/* Do the machine's four shares leave out the slots of a core's other thread? */
bool has_fifth_share(const struct judged *judged)
{
	const struct lse_mapping *mapping = &judged->source->subject->mapping;

	for (const struct formula *formula = formulas; formula->base; formula++) {
		if (formula->shares[OTHER_THREAD] && mapping->nr_pmus &&
		    lse_core_is_among(&mapping->pmus->core, formula->cpus))
			return true;
	}

	return false;
}

/* Return the shares of each scope that has a divisor of some formula. */
struct topdown *compute_shares(const struct judged *judged)
{
	struct map inputs = {}, entered = {}, scopes = {};
	struct topdown *all = NULL, **end = &all;

	for_each(item, judged->items) {
		if (enter(judged, &inputs, item))
			map_add(&pool, &entered, (uintptr_t)item, true);
	}

	for_each(item, judged->items) {
		struct topdown best, *old;
		__u64 key;

		if (!map_get(&entered, (uintptr_t)item))
			continue;

		best = (struct topdown) { .pmu = type_of(judged, item), .item = item };
		key = key_of(judged, item, span_from(""));
		old = (struct topdown *)map_get(&scopes, key);
		try_formulas((struct reckoning) { .judged = judged, .inputs = &inputs }, item,
			     old ?: &best);
		if (old || (!best.nr && !best.spoilt))
			continue;

		*end = allocate(sizeof(**end));
		**end = best;
		map_add(&pool, &scopes, key, (uintptr_t)*end);
		end = &(*end)->next;
	}
	map_free(&inputs);
	map_free(&entered);
	map_free(&scopes);

	return all;
}
