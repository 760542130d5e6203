// SPDX-License-Identifier: GPL-2.0
/* The events that topdown stands for on a core: those of its formula, or else its stall cycles. */

#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "explain/metrics/formulas.h"
#include "internal/raw.h"
#include "report.h"
#include "topdown.h"

static_assert(MAX_NEEDS >= MAX_USED, "a formula's events must fit");

const char *const gives_names[] = { "nothing", "stall-cycles", "shares" };

static const struct formula *formula_of(const struct lse_core *core)
{
	for (const struct formula *formula = formulas; formula->base; formula++) {
		if (formula->counted_on && lse_core_is_among(core, formula->counted_on))
			return formula;
	}

	return NULL;
}

/* A name can cover several CPUs, which must then agree. */
static const struct formula *formula_for(const struct subject *subject, const struct lse_pmu *pmu)
{
	const struct lse_texts *cpuids = &subject->machine.cpuids;
	const struct formula *formula = formula_of(&pmu->core);
	struct lse_core core = pmu->core;

	for (size_t i = 0; cpuids->nr > 1 && !subject->machine.mixed && i < cpuids->nr; i++) {
		core.cpuid = cpuids->at[i];
		if (formula_of(&core) != formula)
			return NULL;
	}

	return formula;
}

static void add_need(struct needs *needs, struct need need)
{
	for_each_need(old, needs) {
		if (!strcmp(old->name, need.name))
			return;
	}
	needs->at[needs->nr++] = need;
}

/* Add a measure or a generic event. Return false unless one event counts just that. */
static bool add_named(struct needs *needs, const struct subject *subject, const struct lse_pmu *pmu,
		      const char *name)
{
	const struct lsevents_event *event = find_event(subject, pmu, name,
							lse_measure_by_name(name));
	const char *encoding = event->graded.parts[0].encoding;

	if (event->graded.nr_parts != 1 || !encoding || lse_is_unknown_terms(encoding) ||
	    event->answer.said.trust != LSE_OK || event->state != LSEVENTS_PRESENT)
		return false;

	add_need(needs, (struct need) { name, encoding, name, false });

	return true;
}

/* Return false if the machine is known not to count @input. */
static bool add_input(struct needs *needs, const struct subject *subject, const struct lse_pmu *pmu,
		      const struct input_event *input, bool is_extra)
{
	const char *first = strfmt("%.*s", (int)strcspn(input->names, " "), input->names);
	const char *code = strfmt("r%llx", (unsigned long long)input->config);
	const char *space = strrchr(input->names, ' '), *vendors = space ? space + 1 : first;
	struct lse_raw raw;

	if (lse_measure_by_name(first) && add_named(needs, subject, pmu, first))
		return true;
	if (lse_core_lacks_common(&pmu->core, input->config, vendors))
		return false;

	lse_explain_raw(&pool, &raw, &subject->machine, pmu, code);
	add_need(needs, (struct need) { vendors, raw.encoding, code, is_extra });

	return raw.encoding && !raw.dead;
}

/* Add the events of one share of a formula. Return false if the machine lacks one. */
static bool add_words(struct needs *needs, const struct subject *subject, const struct lse_pmu *pmu,
		      const char *text, bool is_extra)
{
	for (size_t len; text && *text; text += len ?: 1) {
		len = islower((unsigned char)*text) ? strcspn(text, " )") : 0;

		for (const struct input_event *input = input_events; len && input->word; input++) {
			if (span_is((struct span) { text, len }, input->word) &&
			    !add_input(needs, subject, pmu, input, is_extra))
				return false;
		}
	}

	return true;
}

static bool add_formula(struct needs *needs, const struct subject *subject,
			const struct lse_pmu *pmu, const struct formula *formula)
{
	bool whole = add_words(needs, subject, pmu, formula->base, false);

	for (enum share share = 0; whole && share < NR_SHARES; share++)
		whole = add_words(needs, subject, pmu, formula->shares[share],
				  share == OTHER_THREAD);

	return whole;
}

#define NO_FORMULA	"No top-down formula is known for this core."
#define HIDDEN		"This machine does not count some events of its core's top-down formula."
#define ONLY_STALLS	"Its stall cycles stand in for the shares, and cannot be compared with them."
#define NO_STALLS	"No event is known to count its stall cycles either."

void find_needs(struct needs *needs, const struct subject *subject, const struct lse_pmu *pmu)
{
	const struct formula *formula = formula_for(subject, pmu);

	*needs = (struct needs) { .gives = GIVES_SHARES };
	needs->caveat = formula ? formula->caveat : NULL;
	if (formula && add_formula(needs, subject, pmu, formula))
		return;

	needs->nr = 0;
	if (add_named(needs, subject, pmu, "cycles")) {
		add_named(needs, subject, pmu, "frontend_empty_cycles");
		add_named(needs, subject, pmu, "stalled-cycles-backend");
	}
	needs->nr = needs->nr > 1 ? needs->nr : 0;
	needs->gives = needs->nr ? GIVES_STALLS : GIVES_NOTHING;
	needs->caveat = strfmt("%s %s", formula ? HIDDEN : NO_FORMULA,
			       needs->nr ? ONLY_STALLS : NO_STALLS);
}
