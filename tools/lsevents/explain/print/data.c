// SPDX-License-Identifier: GPL-2.0
/* The explanation for programs. The manual page has the keys. */

#include <math.h>

#include "explain/print/print.h"
#include "modes/show.h"

/* The streams give no context. */
static const struct judged *printing;

/* perf prints at most six decimals, so any more are rounding errors of our sums. */
json_t *number_json(long double value)
{
	if (value < INT64_MAX / 1000000)
		value = (int64_t)(value * 1000000 + 0.5) / 1000000.0L;
	if (value < INT64_MAX && value == (int64_t)value)
		return json_integer(value);

	return json_real(value);
}

static json_t *meaning_json(const struct item *item)
{
	const struct lse_graded *graded = item->graded;
	bool known = item->counts && item->counts->structure;
	json_t *object;

	/* A row that names no core type has no meaning where the types differ. */
	if (item->answer && (known || !item->counts || !item->any_type)) {
		object = event_json(item->pmu, item->id->event, item->answer);
		if (!json_object_get(object, "trust"))
			set_text(object, "trust", lse_trust_names[LSE_UNKNOWN]);
		set_text(object, "label", item->label);
		return object;
	}

	object = json_pack("{s:s,s:s,s:s,s:s}", "name", item->tally->id.name,
			   "meaning", known ? lse_describe(&pool, item->counts) : "",
			   "trust", lse_trust_names[known ? LSE_OK : LSE_UNKNOWN],
			   "label", item->label);
	if (known)
		set(object, "counts", counts_json(item->counts));
	if (item->raw) {
		set_text(object, "trust", lse_trust_names[item->raw->said.trust]);
		set_text(object, "meaning", item->raw->said.text);
		set_text(object, "encoding", item->raw->said.encoding);
		set_text(object, "caveat", item->raw->said.caveat);
	}
	if (item->id != &item->tally->id)
		set_text(object, "stands_for", item->id->name);
	if (graded) {
		set_text(object, "grade", lse_grade_names[graded->grade]);
		set_text(object, "difference", graded->difference);
	}

	return object;
}

static json_t *item_json(const struct item *item)
{
	const char *pmu = item->pmu && !item->any_type ? item->pmu->core.pmu : NULL;
	json_t *object = meaning_json(item);

	pmu = item->id->pmu ?: pmu;
	set(object, "pmu", pmu ? json_string(pmu) : json_null());
	set_text(object, "modifiers", item->id->modifiers);
	set_text(object, "event", item->title);
	set_text(object, "printed", item->tally->printed);
	set(object, "count", item->outcome ? json_null() : number_json(item->count));
	set_text(object, "unit", item->tally->unit);
	set(object, "running", number_json(item->running));
	if (item->id->is_sum && item->tally->has_noise)
		set(object, "noise", number_json(item->tally->noise));
	if (item->tally->scope.cgroup)
		set_text(object, "cgroup", item->tally->scope.cgroup);
	if (item->partial && !item->outcome)
		set(object, "partial", json_true());

	return object;
}

static json_t *total_json(const struct total *total)
{
	const struct figure *whole = &total->whole;
	bool known = !total->broken && !whole->why_not;
	json_t *object = json_pack("{s:s,s:s,s:s*,s:o,s:s,s:s*}", "name",
				   total->items[0]->tally->id.name,
				   "modifiers", total->id->modifiers,
				   "cgroup", total->scope->cgroup,
				   "count", known ? number_json(total->count) : json_null(),
				   "comparable", lse_comparable_names[total->comparable],
				   "reason", whole->why_not);

	if (known && total->id->is_sum && total->items[0]->tally->has_noise)
		set(object, "noise", number_json(total->items[0]->tally->first->total_noise));
	if (!total->broken && whole->low < whole->high) {
		set(object, "low", number_json(whole->low));
		set(object, "high", isinf(whole->high) ? json_null() : number_json(whole->high));
	}

	return object;
}

static void append_totals(json_t *array, const struct judged *judged)
{
	for_each(total, judged->totals) {
		if (total->nr_items > 1)
			append(array, total_json(total));
	}
}

static void append_ratios(json_t *array, const struct judged *judged)
{
	for_each(ratio, judged->ratios) {
		const struct lse_answer *answer = ratio->is_rate ? ratio->item->answer : NULL;
		bool ranges = ratio->low < ratio->high;

		append(array, json_pack("{s:s,s:s,s:f,s:o*,s:o*,s:s*,s:o*,s:s*}",
					"event", ratio->item->title,
					"divided_by", ratio->by->title, "value", ratio->value,
					"low", ranges ? json_real(ratio->low) : NULL,
					"high", ranges ? json_real(ratio->high) : NULL,
					"cgroup", ratio->item->tally->scope.cgroup,
					"partial", ratio->in_part ? json_true() : NULL,
					"verdict",
					answer ? lse_verdict_names[answer->said.verdict] : NULL));
	}
}

static json_t *next_finding(const void **cursor)
{
	const struct finding *finding = *cursor;
	bool wider = finding->kind == WIDER;

	*cursor = finding->next;

	return json_pack("{s:s,s:o*,s:o,s:s}",
			 "kind", kind_names[wider ? MISLEADING : finding->kind],
			 "wider", wider ? json_true() : NULL,
			 "events", texts_json(&finding->events),
			 "text", finding->text);
}

static json_t *next_item(const void **cursor)
{
	const struct item *item = *cursor;
	json_t *object = item_json(item);

	*cursor = item->next;
	if (has_estimates(printing->run->format))
		set_estimate(object, printing->run, item);

	return object;
}

/* The result has streams, so print it before asking for the next. */
json_t *run_json(const struct judged *judged)
{
	static const char *const targets[] = {
		[SOME_TARGET] = "unknown", [ONE_TASK] = "task", [SYSTEM_WIDE] = "cpus",
	};
	const struct run *run = judged->run;
	json_t *object = json_pack("{s:s*,s:s*,s:I,s:s,s:I}", "title", run->title,
				   "source", run->source,
				   "line", (json_int_t)run->line, "target", targets[run->target],
				   "intervals", (json_int_t)run->intervals);

	if (run->own)
		set_times(object, run);
	printing = judged;
	set_stream(object, "findings", next_finding, judged->findings);
	set_stream(object, "events", next_item, judged->items);
	append_totals(set_array(object, "totals"), judged);
	append_ratios(set_array(object, "ratios"), judged);
	append_metrics(set_array(object, "metrics"), judged);

	return object;
}
