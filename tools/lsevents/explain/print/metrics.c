// SPDX-License-Identifier: GPL-2.0
/* The metrics of a run, for people and for programs. */

#include <string.h>

#include "explain/metrics/metrics.h"
#include "explain/print/print.h"

static const char *const share_meanings[NR_SHARES] = {
	[FRONTEND]		= "slots lost while the core fetched and decoded instructions",
	[BACKEND]		= "slots lost while it waited for memory or for earlier results",
	[BAD_SPECULATION]	= "slots lost to work that it threw away, as after a wrong guess",
	[RETIRING]		= "slots that did useful work",
	[OTHER_THREAD]		= "slots that went to the core's other thread",
};

/* Enough for 1 in the largest count. */
#define MAX_DECIMALS 20

#define ABOUT_SLOTS \
	"A slot is a chance to start an instruction, and each cycle has several."

/* Only a miss rate of generic events has a verdict. */
static const struct lse_answer *verdict_of(const struct metric *metric)
{
	return metric->kind == RATE ? metric->item->answer : NULL;
}

static const char *title_of(const struct metric *metric)
{
	const char *title = metric->name;

	if (metric->kind == RATE || metric->kind == PER_THOUSAND)
		title = metric->item->id->name;
	if (metric->pmu)
		title = strfmt("%s/%s/%s", metric->pmu, title, metric->modifiers);
	else if (*metric->modifiers)
		title = strfmt("%s:%s", title, metric->modifiers);

	return metric->cgroup ? strfmt("%s in %s", title, metric->cgroup) : title;
}

static const char *meaning_of(const struct metric *metric)
{
	int share = 0;

	switch (metric->kind) {
	case IPC:
		return "instructions per cycle";
	case GHZ:
		return strpbrk(metric->modifiers, "ukhGH") ?
		       "billions of these cycles per second of all CPU time: below the clock" :
		       "billions of cycles per second of CPU time";
	case STALLS:
		return metric->item->counts->stall == LSE_FRONTEND ?
		       "of the cycles were stalled by fetching and decoding instructions" :
		       "of the cycles were stalled by memory or by earlier results";
	case RATE:
		return verdict_of(metric) ? verdict_of(metric)->said.reason :
					    strfmt("of all %s", metric->by->id->name);
	case PER_THOUSAND:
		return "per thousand instructions";
	default:
		while (metric->name != share_names[share])
			share++;
		return share_meanings[share];
	}
}

/* Return @least, or more if @value needs them for two significant digits. */
static int decimals_for(double value, int least)
{
	int decimals = 1;

	for (; value > 0 && value < 0.995 && decimals < MAX_DECIMALS; decimals++)
		value *= 10;

	return decimals > least ? decimals : least;
}

static const char *value_text(const struct metric *metric, double value)
{
	if (metric->kind == SHARE || metric->kind == STALLS)
		return strfmt("%.1f%%", value);
	if (metric->kind == RATE)
		return strfmt("%.*f%%", decimals_for(value, 2), value);

	return strfmt("%.*f", decimals_for(value, value > 0 && value < 0.1 ? 4 : 2), value);
}

static bool ends_set(const struct metric *metric)
{
	const struct metric *next = metric->next;

	return !next || next->kind != SHARE || next->pmu != metric->pmu ||
	       next->modifiers != metric->modifiers || next->cgroup != metric->cgroup;
}

/* What holds for all shares of a scope is said once, below the last. */
static void add_remarks(struct document *doc, const struct metric *metric, const char **why_range)
{
	const char *text = metric->printed ? "This is perf's own figure." : NULL;

	*why_range = metric->figure.why_not ?: *why_range;
	if (metric->kind == SHARE && !ends_set(metric))
		return;

	if (metric->kind == SHARE)
		text = strfmt(ABOUT_SLOTS " %s", metric->printed ? "These are perf's own figures." :
			      metric->caveat ?: "The shares are worked out from the counts.");
	if (metric->figure.in_part)
		text = "It leaves out the rows that lack either count.";
	if (text)
		add_detail(doc, NULL, *why_range ? strfmt("%s %s", text, *why_range) : text);
	*why_range = NULL;
}

void add_metrics(struct document *doc, const struct judged *judged)
{
	const char *why_range = NULL;

	if (!judged->metrics)
		return;

	add_break(doc);
	TABLE(doc, "METRIC", "VALUE", "WHAT IT MEANS");
	doc->row->cells[1].width = strlen("VALUE");
	for_each(metric, judged->metrics) {
		const struct figure *figure = &metric->figure;

		add_cell(doc, title_of(metric));
		if (figure->why_not)
			add_number(doc, strfmt("%s to %s", value_text(metric, figure->low),
					       value_text(metric, figure->high)));
		else if (metric->kind == SHARE)
			add_share(doc, figure->value);
		else
			add_number(doc, value_text(metric, figure->value));
		add_cell(doc, meaning_of(metric));
		add_remarks(doc, metric, &why_range);
	}
}

static json_t *real_json(double value)
{
	return json_real(value < 1e9 ? (int64_t)(value * 1e9 + 0.5) / 1e9 : value);
}

static json_t *metric_json(const struct judged *judged, const struct metric *metric)
{
	const struct lse_mapping *mapping = &judged->source->subject->mapping;
	const struct lse_answer *answer = verdict_of(metric);
	const struct figure *figure = &metric->figure;
	const char *pmu = metric->pmu;
	json_t *object;

	if (!pmu && mapping->nr_pmus == 1 && judged->run->nr_types < 2)
		pmu = mapping->pmus->core.pmu;
	object = json_pack("{s:s,s:s?,s:o,s:s,s:s,s:s*,s:s*,s:s*,s:s*,s:s*,s:o*}",
			   "name", metric->name, "pmu", pmu,
			   "value", figure->why_not ? json_null() : real_json(figure->value),
			   "from", metric->printed ? "perf" : "counts",
			   "modifiers", metric->modifiers, "cgroup", metric->cgroup,
			   "event", metric->item ? metric->item->id->name : NULL,
			   "verdict", answer ? lse_verdict_names[answer->said.verdict] : NULL,
			   "caveat", metric->caveat, "reason", figure->why_not,
			   "partial", figure->in_part ? json_true() : NULL);
	if (figure->low < figure->high) {
		set(object, "low", real_json(figure->low));
		set(object, "high", real_json(figure->high));
	}

	return object;
}

void append_metrics(json_t *array, const struct judged *judged)
{
	for_each(metric, judged->metrics)
		append(array, metric_json(judged, metric));
}
