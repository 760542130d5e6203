// SPDX-License-Identifier: GPL-2.0
/* What is wrong with a run, worst first. */

#include <string.h>

#include "explain/metrics/metrics.h"
#include "explain/sum/sum.h"

#define sentences(first, second) lse_join(&pool, first, " ", second)

const char *const kind_names[NR_KINDS] = {
	"impossible", "broken", "misleading", "wider", "not-a-rate", "false-figure", "scaled",
	"zero", "missing", "mismatch", "depends", "ambiguous", "unchecked",
};

/* For a row that names no core type, say which type @text is about. */
const char *on_its_type(const struct item *item, const char *text)
{
	if (!item->any_type)
		return text;

	return strfmt("The row names no core type, and this holds if it includes %s. %s",
		      item->pmu->core.pmu, text);
}

#define USE_THE_MEASURE \
	"For the measure %s, which means the same on every CPU, run lsevents --perf-events=%s."

static const char *remedy(const struct judged *judged, const struct item *item)
{
	const struct lse_measure *measure = measure_instead(judged->source, item->id->event);

	if (!item->answer)
		return NULL;
	if (item->answer->said.advice || !measure)
		return item->answer->said.advice;

	return strfmt(USE_THE_MEASURE, measure->name, measure->name);
}

static const char *why_impossible(const struct judged *judged, const struct item *item)
{
	return item->impossible;
}

static const char *why_broken(const struct judged *judged, const struct item *item)
{
	if (item->outcome || item->false_zero || !has_trust(item, LSE_BROKEN))
		return NULL;
	if (item->raw)
		return on_its_type(item, item->raw->said.text);

	return on_its_type(item, sentences(item->answer->said.text, remedy(judged, item)));
}

static const char *why_misnamed(const struct judged *judged, const struct item *item, bool wider)
{
	const char *text;

	if (item->outcome || !has_trust(item, LSE_MISLEADING) ||
	    lsevents_event_is_wider(item->generic) != wider)
		return NULL;

	text = strfmt("Read it as \"%s\".", item->answer->said.label);
	text = sentences(text, item->answer->said.caveat);

	return on_its_type(item, sentences(text, remedy(judged, item)));
}

static const char *why_misleading(const struct judged *judged, const struct item *item)
{
	return why_misnamed(judged, item, false);
}

static const char *why_wider(const struct judged *judged, const struct item *item)
{
	return why_misnamed(judged, item, true);
}

#define NOT_SCALED \
	"The event had a counter for %s of the run. Count fewer events at once."
#define USE_THE_TOTAL \
	"Do not add or compare the rows of the core types. Use their total, or bind the program to one type with taskset."
#define COUNT_FEWER \
	"Do not rely on such an estimate. Count fewer events at once, or let the program run longer."

static const char *why_scaled(const struct judged *judged, const struct item *item)
{
	double least = item->type->least, most = item->type->most;
	const char *share;

	if (!is_scaled(item))
		return NULL;

	if (most < 0.005)
		share = "less than 1%";
	else if (most - least < 0.005)
		share = strfmt("only %.2f%%", most);
	else
		share = strfmt("only %.2f%% to %.2f%%", least, most);

	if (judged->run->format == SIMPLEPERF || judged->run->own)
		return strfmt(NOT_SCALED, share);

	return strfmt("perf counted for %s of the run, and scaled that up to the whole. %s", share,
		      item->type->hybrid && judged->run->target != SYSTEM_WIDE ?
		      USE_THE_TOTAL : COUNT_FEWER);
}

#define ANY_HYPERVISOR \
	"In a virtual machine, the hypervisor can let an event open and then filter it out."
#define ITS_HYPERVISOR \
	"The machine is a guest, and its hypervisor%s can let an event open and then filter it out."
#define FALSE_ZERO \
	"A count of 0 cannot be true for this run, so do not use it. %s Count on a bare-metal machine, or ask the provider which events it allows."

static const char *why_zero(const struct judged *judged, const struct item *item)
{
	const struct lse_machine *machine = &judged->source->subject->machine;
	const char *cause = ANY_HYPERVISOR;

	if (!item->false_zero)
		return NULL;
	if (why_filtered(item))
		return sentences(strfmt("Do not use this count of 0. %s", why_filtered(item)),
				 remedy(judged, item));
	if (machine->guest)
		cause = strfmt(ITS_HYPERVISOR,
			       machine->hypervisor ? strfmt(", %s,", machine->hypervisor) : "");

	return strfmt(FALSE_ZERO, cause);
}

static const char *why_mismatch(const struct judged *judged, const struct item *item)
{
	return item->mismatch;
}

/* A finding on a figure quotes it, so a run of many cgroups could have thousands. */
#define MAX_QUOTED 16
#define MORE_FIGURES \
	"Ignore the figures that perf derived from these events too. For the reasons, explain fewer rows at once."

/**
 * struct collector - the findings of a run, while they are gathered
 * @end: of their list
 * @nr: how many there are of each kind
 * @known: gives a finding by its kind and text, and also has each title that a finding names
 */
struct collector {
	struct finding **end;
	size_t nr[NR_KINDS];
	struct map known;
};

/* Items with the same kind and text share one finding. */
static void add_finding(struct collector *all, enum kind kind, const struct item *item,
			const char *text)
{
	__u64 key = digest_text(digest_number(0, kind), span_from(text));
	struct finding *finding = (struct finding *)map_get(&all->known, key);
	struct lse_texts *events;

	if (!finding && (kind == NOT_A_RATE || kind == FALSE_FIGURE) &&
	    all->nr[kind] >= MAX_QUOTED && strcmp(text, MORE_FIGURES)) {
		add_finding(all, kind, item, MORE_FIGURES);
		return;
	}
	if (!finding) {
		all->nr[kind]++;
		finding = allocate(sizeof(*finding));
		*finding = (struct finding) { .kind = kind, .text = text };
		*all->end = finding;
		all->end = &finding->next;
		map_add(&pool, &all->known, key, (uintptr_t)finding);
	}
	key = item ? digest_text(key, span_from(item->title)) : key;
	if (map_get(&all->known, key))
		return;

	/* lse_add_text() would search the list. That is full at each power of two. */
	map_add(&pool, &all->known, key, true);
	events = &finding->events;
	if (!(events->nr & (events->nr - 1))) {
		const char **larger = allocate((2 * events->nr + 1) * sizeof(*larger));

		for (size_t i = 0; i < events->nr; i++)
			larger[i] = events->at[i];
		events->at = larger;
	}
	events->at[events->nr++] = item->title;
}

static void add_unchecked(struct collector *all, const struct judged *judged)
{
	const char *text = NULL;
	bool has_zero = false;

	for_each(item, judged->items)
		has_zero |= is_unchecked(item) && !item->count;
	for_each(item, judged->items) {
		if (is_unchecked(item)) {
			text = text ?: why_unchecked(judged, has_zero);
			add_finding(all, UNCHECKED, item, text);
		}
	}
	if (judged->run->lost.nr)
		add_finding(all, UNCHECKED, NULL, describe_lost_lines(&pool, &judged->run->lost));
}

/* Each returns sentences on what is wrong with an item and on what to do, or NULL. */
static const char *(*const finders[NR_KINDS])(const struct judged *, const struct item *) = {
	[IMPOSSIBLE]	= why_impossible,
	[BROKEN]	= why_broken,
	[MISLEADING]	= why_misleading,
	[WIDER]		= why_wider,
	[NOT_A_RATE]	= why_not_a_rate,
	[FALSE_FIGURE]	= why_false_figure,
	[SCALED]	= why_scaled,
	[ZERO]		= why_zero,
	[MISSING]	= why_no_count,
	[MISMATCH]	= why_mismatch,
	[DEPENDS]	= why_depends,
	[AMBIGUOUS]	= why_ambiguous,
};

static void find_findings(struct judged *judged)
{
	struct collector all = { .end = &judged->findings };

	for (enum kind kind = 0; kind < NR_KINDS; kind++) {
		for_each(item, judged->items) {
			const char *text = finders[kind] ? finders[kind](judged, item) : NULL;

			if (text)
				add_finding(&all, kind, item, text);
		}
		for_each(doubt, judged->doubts) {
			if (doubt->kind == kind)
				add_finding(&all, kind, NULL, doubt->text);
		}
	}
	add_unchecked(&all, judged);
	map_free(&all.known);
}

/* Return a list of all runs of @source. An event that is dead in one run is advised in none. */
struct judged *judge_runs(struct source *source)
{
	struct judged *runs = NULL, **end = &runs;

	for_each(run, source->input.runs) {
		*end = allocate(sizeof(**end));
		**end = (struct judged) { .source = source, .run = run };
		find_items(*end);
		find_impossible(*end);
		find_zeros(*end);
		end = &(*end)->next;
	}
	map_free(&source->raws);
	source->raws = (struct map) {};

	for_each(judged, runs) {
		for_each(item, judged->items)
			drop_dead_substitutes(source, item);
		find_totals(judged);
		find_metrics(judged);
		find_findings(judged);
	}

	return runs;
}
