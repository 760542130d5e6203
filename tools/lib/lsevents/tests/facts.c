// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* on every CPU and kernel, each event has a fact, consistent judgements and whole words */

#include <ctype.h>
#include <stdlib.h>

#include "catalog/arm.h"
#include "catalog/history.h"
#include "tests/test.h"
#include "words/words.h"

/* An event on a core, with the encodings that some kernel gives it and its divisor. */
struct event_case {
	struct lse_core core;
	int event;
	const char *terms, *accesses;
	struct lse_explanation said;
};

static struct event_case *cases, *end;
static size_t first_of_cpu;
static struct lse_pool pool;

/* One wrong rule fails thousands of cases, so only the first few are shown. */
static void holds(bool condition, const struct event_case *c, const char *what)
{
	nr_expected++;
	if (!condition && nr_failed++ < 20)
		printf("%s/%s, %s (%s): %s\n", c->core.cpuid, c->core.pmu,
		       lse_event_names[c->event], c->terms ?: "missing", what);
}

static bool same(const char *a, const char *b)
{
	return a == b || (a && b && !strcmp(a, b));
}

static void add_cases(const struct lse_core *core, const char *const *encodings)
{
	static size_t room;
	size_t nr = end - cases;

	if (nr + LSE_NR_EVENTS > room) {
		room = 2 * (nr + LSE_NR_EVENTS);
		cases = reallocarray(cases, room, sizeof(*cases));
		if (!cases)
			abort();
		end = cases + nr;
	}

	for (int event = 0; event < LSE_NR_EVENTS; event++) {
		int divisor = lse_event_accesses(event);
		const struct event_case *c = cases + first_of_cpu;

		*end = (struct event_case) {
			*core, event, encodings[event], divisor < 0 ? NULL : encodings[divisor], {}
		};
		while (c->event != event || !same(c->terms, end->terms) ||
		       !same(c->accesses, end->accesses) || !same(c->core.pmu, core->pmu))
			c++;
		end += c == end;
	}
}

static void add_model(const struct lse_model *model)
{
	struct lse_core core = { .cpuid = model->example };
	struct lse_reading reading;

	first_of_cpu = end - cases;
	for (size_t k = 0; k < lse_nr_kernels; k++) {
		if (!lse_history_reading(&reading, model, &lse_kernels[k]))
			continue;

		for (int p = 0; p < reading.nr_pmus; p++) {
			core.pmu = reading.pmus[p].name;
			add_cases(&core, reading.pmus[p].encodings);
		}
	}
}

static void add_arm_pmu(const struct lse_core *core, const char *doubtful,
			const struct lse_arm_traits *traits)
{
	struct lse_arm_event events[LSE_NR_EVENTS];
	const char *encodings[LSE_NR_EVENTS];

	if (!lse_arm_map(events, core->pmu, core->common, doubtful, traits))
		return;

	for (int choice = 0; choice < 2; choice++) {
		for (int i = 0; i < LSE_NR_EVENTS; i++)
			encodings[i] = events[i].encodings[choice ? events[i].nr - 1 : 0];
		add_cases(core, encodings);
	}
}

static void add_arm_core(const struct lse_arm_core *arm)
{
	char *midr = (char *)lse_format(&pool, "%.*s", (int)strcspn(arm->midrs, " "), arm->midrs);
	struct lse_core core = { .cpuid = midr, .common = arm->common };

	for (char *any; (any = strchr(midr, '?'));)
		*any = '0';

	first_of_cpu = end - cases;
	for (size_t k = 0; k < lse_nr_kernels; k++) {
		const struct lse_arm_traits *traits = &lse_kernels[k].arm;

		if (k && !memcmp(traits, &lse_kernels[k - 1].arm, sizeof(*traits)))
			continue;

		for (const char *const *pmu = arm->pmus; *pmu; pmu++) {
			core.pmu = *pmu;
			add_arm_pmu(&core, arm->doubtful, traits);
		}
	}
}

/* The history has no s390. These are the two events that the series lists there. */
static void add_s390(void)
{
	const struct lse_core core = { .cpuid = "s390", .pmu = "cpum_cf" };
	const char *encodings[LSE_NR_EVENTS] = {};

	encodings[lse_event_by_name("cycles")] = "event=0x0000";
	encodings[lse_event_by_name("instructions")] = "event=0x0001";
	first_of_cpu = end - cases;
	add_cases(&core, encodings);
}

static bool is_sound(const struct lse_explanation *said)
{
	return said->trust == LSE_OK || said->trust == LSE_MISLEADING;
}

static void each_has_a_source(void)
{
	for (const struct event_case *c = cases; c < end; c++)
		holds(!c->terms || c->said.meaning.nr_facts, c, "no fact is about it");

	for (const struct lse_fact *fact = lse_facts; fact->title; fact++) {
		if (!expect(fact->source && *lse_string(fact->source)))
			puts(lse_string(fact->title));
	}
}

/* The events with a name are there to be offered, and are held against perf's lists. */
static bool is_about_named_event(const struct lse_fact *fact)
{
	for (const struct lse_fact *named = lse_facts; named->title; named++) {
		if (named->name && !fact->counts.structure &&
		    lse_encoding_equal(lse_keys_of(named), lse_keys_of(fact)))
			return true;
	}

	return fact->name;
}

static void each_fact_is_used(void)
{
	size_t nr = 0;
	bool *used;

	while (lse_facts[nr].title)
		nr++;
	used = lse_alloc(&pool, nr);

	for (const struct event_case *c = cases; c < end; c++) {
		for (int i = 0; i < c->said.meaning.nr_facts; i++)
			used[c->said.meaning.facts[i] - lse_facts] = true;
	}

	for (const struct lse_fact *fact = lse_facts; fact->title; fact++) {
		if (!expect(used[fact - lse_facts] || is_about_named_event(fact)))
			puts(lse_string(fact->title));
	}
}

static void only_sound_pairs_are_rates(void)
{
	for (const struct event_case *c = cases; c < end; c++) {
		struct lse_explanation by;

		holds((c->said.divided_by >= 0) == (c->terms && c->accesses), c,
		      "a pair has no verdict, or a verdict no pair");
		if (c->said.divided_by < 0)
			continue;

		lse_explain_briefly(&pool, &by, &c->core, c->said.divided_by, c->accesses);
		holds(c->said.verdict != LSE_RATE || (is_sound(&c->said) && is_sound(&by)), c,
		      "a broken or unknown event gives a rate");
		holds(c->said.verdict == LSE_NO_RATE ||
		      (c->said.trust != LSE_BROKEN && by.trust != LSE_BROKEN), c,
		      "a broken event gives a rough rate");
	}
}

static void compare_two(const struct event_case *a, const struct event_case *b)
{
	const struct lse_counts *x = &a->said.meaning.counts, *y = &b->said.meaning.counts;
	enum lse_comparable result = lse_comparable(x, y, false);
	bool equal = true;

	for (enum lse_field field = LSE_IN_UNIT; field <= LSE_IN_QUALIFIER; field <<= 1)
		equal = equal && same(lse_field_value(&pool, x, field),
				      lse_field_value(&pool, y, field));
	equal = equal && x->last == y->last && is_sound(&a->said) && is_sound(&b->said);

	holds(result == lse_comparable(y, x, false), a, "comparing is not symmetric");
	holds((lse_comparable(x, y, true) == LSE_SAME) == equal, a,
	      "'same' on one machine does not go with equal fields");
	holds((result == LSE_SAME) == (equal && (x->structure != LSE_CACHE || x->level)), a,
	      "'same' on two machines does not go with equal fields and a known level");
	holds(result == LSE_DIFFERENT || a->said.trust != LSE_BROKEN, a,
	      "a broken event can be compared");
	holds(result < LSE_NEAR || (x->structure == y->structure && x->outcome == y->outcome &&
				    (!x->level || !y->level || x->level == y->level)), a,
	      "another level, structure or outcome can be compared");
}

static void comparing_is_consistent(void)
{
	const struct event_case **distinct = lse_alloc(&pool, (end - cases) * sizeof(*distinct));
	size_t nr = 0;

	for (const struct event_case *c = cases; c < end; c++) {
		const struct lse_counts *counts = &c->said.meaning.counts;
		size_t i = 0;

		while (i < nr && (lse_differences(counts, &distinct[i]->said.meaning.counts) ||
				  counts->evidence != distinct[i]->said.meaning.counts.evidence))
			i++;
		if (i == nr && c->terms)
			distinct[nr++] = c;
	}

	for (size_t i = 0; i < nr * nr; i++)
		compare_two(distinct[i / nr], distinct[i % nr]);
}

/* A wider event would be sound if it counted only the kinds of its name. */
static void wider_is_only_more_kinds(void)
{
	for (const struct event_case *c = cases; c < end; c++) {
		struct lse_counts narrowed = c->said.meaning.counts;
		unsigned int promised = lse_promise(c->event).kinds;
		bool has_more = narrowed.kinds & ~promised && narrowed.kinds != LSE_CODE_PREFETCH;

		narrowed.kinds &= promised;
		holds(lse_is_wider(c->event, &c->said.meaning.counts) ==
		      (promised && has_more && lse_trust(c->event, &narrowed) == LSE_OK), c,
		      "'wider' does not go with its kinds");
	}
}

/* The widths are those of each driver's format/. */
static bool fits_its_pmu(const struct event_case *c, const struct lse_substitute *one)
{
	bool is_intel = !strncmp(c->core.cpuid, "GenuineIntel", strlen("GenuineIntel"));
	const char *rsp = strstr(one->encoding, "_rsp=");
	struct lse_encoding enc;

	if (!lse_encoding_parse(&enc, one->encoding) || (rsp && !is_intel))
		return false;
	if (isdigit(*c->core.cpuid))
		return !strchr(one->encoding, ',') &&
		      (enc.event <= 0xffff || same(one->pmu, "cpu"));
	if (!is_intel)
		return enc.event <= 0xfff && enc.umask <= 0xff && !enc.any;

	/* Diamond Rapids and Nova Lake, which are beyond family 6, have renamed the term. */
	return enc.event <= 0xff &&
	       (!rsp || !strstr(one->encoding, "offcore_rsp") == !strstr(c->core.cpuid, "l-6-"));
}

static void substitutes_are_valid(void)
{
	for (const struct event_case *c = cases; c < end; c++) {
		holds(!c->said.nr_instead || !c->terms || c->said.trust != LSE_OK, c,
		      "a sound event has a substitute");
		for (int i = 0; i < c->said.nr_instead; i++) {
			const struct lse_substitute *one = &c->said.instead[i];
			struct lse_meaning meaning;

			lse_find_meaning(&meaning, &c->core, -1, one->encoding);
			holds(fits_its_pmu(c, one), c, one->encoding);
			holds(!i || one[-1].system_wide <= one->system_wide, c,
			      "a substitute that needs -a comes first");
			if (!same(one->pmu, c->core.pmu))
				continue;

			holds(meaning.fields && meaning.counts.evidence < LSE_BORROWED, c,
			      "a substitute is itself in doubt");
			holds(!same(one->encoding, c->terms), c, "it is its own substitute");
		}
	}
}

static bool are_sentences(const char *text)
{
	return !text || (isupper(*text) && text[strlen(text) - 1] == '.' && !strstr(text, "  ") &&
			 !strstr(text, "(null)") && !strstr(text, ".."));
}

static void words_are_whole(void)
{
	for (const struct event_case *c = cases; c < end; c++) {
		const struct lse_explanation *said = &c->said;

		holds(are_sentences(said->text) && are_sentences(said->caveat) &&
		      are_sentences(said->reason) && are_sentences(said->advice), c,
		      "a text is not in whole sentences");
		if (!c->terms)
			continue;

		holds(*said->label && strlen(said->label) <= LSE_MAX_LABEL, c, said->label);
		holds(said->trust != LSE_MISLEADING || said->caveat, c,
		      "it misleads with no caveat");
		holds((said->trust == LSE_BROKEN) == !!strstr(said->text, "Do not use this"),
		      c, "the warning does not go with the trust");
	}
}

int main(void)
{
	for (size_t i = 0; i < lse_nr_models; i++)
		add_model(&lse_models[i]);
	for (const struct lse_arm_core *core = lse_arm_cores; core->name; core++)
		add_arm_core(core);
	add_s390();
	for (struct event_case *c = cases; c < end; c++)
		lse_explain(&pool, &c->said, &c->core, c->event, c->terms, c->accesses);

	expect(end - cases >= 10000);
	each_has_a_source();
	each_fact_is_used();
	only_sound_pairs_are_rates();
	comparing_is_consistent();
	wider_is_only_more_kinds();
	substitutes_are_valid();
	words_are_whole();
	expect(!pool.err);

	return test_status();
}
