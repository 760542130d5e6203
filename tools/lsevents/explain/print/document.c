// SPDX-License-Identifier: GPL-2.0
/* The explanation for people: the findings first, and then the counts. */

#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "explain/print/print.h"

/* Without --verbose, a finding lists at most this many events. */
#define MAX_LISTED	4
/* The characters of "100.00%". */
#define SHARE_WIDTH	7

const char *in_digits(long double count, const char *unit)
{
	bool whole = count >= INT64_MAX || count == (int64_t)count;
	/* printf() takes ten times as long for a floating-point number. */
	const char *plain = whole && count < INT64_MAX ? strfmt("%lld", (long long)count) :
							 strfmt("%.*Lf", whole ? 0 : 2, count);
	size_t digits = strcspn(plain, ".");
	char *text = allocate(2 * strlen(plain) + 1), *to = text;

	for (size_t i = 0; plain[i]; i++) {
		if (i && i < digits && (digits - i) % 3 == 0)
			*to++ = ',';
		*to++ = plain[i];
	}

	return *unit ? strfmt("%s %s", text, unit) : text;
}

static const char *count_text(const struct judged *judged, const struct item *item)
{
	if (item->outcome)
		return item->outcome == NOT_COUNTED ? "not counted" : "not supported";
	if (has_estimates(judged->run->format))
		return estimate_text(item->tally);

	return in_digits(item->count, item->tally->unit);
}

static const char *with_cgroup(const char *title, const struct scope *scope)
{
	return scope->cgroup ? strfmt("%s in %s", title, scope->cgroup) : title;
}

const char *total_title(const struct total *total)
{
	const struct event_name *id = total->id;

	if (total->nr_items == 1)
		return with_cgroup(total->items[0]->title, total->scope);

	return with_cgroup(*id->modifiers ? strfmt("%s:%s", id->name, id->modifiers) : id->name,
			   total->scope);
}

const char *event_list(const struct lse_texts *events, bool verbose)
{
	size_t nr = verbose || events->nr <= MAX_LISTED ? events->nr : MAX_LISTED - 1, len = 0;
	char *list, *to;

	for (size_t i = 0; i < nr; i++)
		len += strlen(events->at[i]) + strlen(", ");
	list = allocate(len + 1);
	to = list;
	for (size_t i = 0; i < nr; i++)
		to = stpcpy(stpcpy(to, i ? ", " : ""), events->at[i]);

	return nr < events->nr ? strfmt("%s and %zu more", list, events->nr - nr) : list;
}

static void add_findings(struct document *doc, const struct judged *judged)
{
	if (judged->findings) {
		TABLE(doc, "FINDING", "EVENTS");
		doc->block->hide_titles = true;
		for_each(finding, judged->findings) {
			add_verdict(doc, kind_names[finding->kind]);
			add_cell(doc, event_list(&finding->events, doc->verbose));
			add_detail(doc, NULL, finding->text);
		}
		return;
	}

	add_text(doc, BLOCK_PARAGRAPH, "This run is sound: no problem was found.");
}

static const char *label_of(const struct item *item)
{
	if (item->outcome && !item->mismatch)
		return NULL;
	if (item->impossible)
		return "impossible count, do not use";
	if (item->false_zero)
		return "false zero, do not use";
	if (item->graded && item->counts && item->graded->grade == LSE_GRADE_NEAR)
		return strfmt("%s. %s", item->label,
			      item->graded->difference ?: "It is only near the measure.");

	return item->label;
}

static void add_items(struct document *doc, const struct judged *judged)
{
	int width = strlen("COUNT");

	if (!judged->items)
		return;

	for_each(item, judged->items)
		width = MAX(width, (int)strlen(count_text(judged, item)));

	add_break(doc);
	if (was_repeated(judged->run))
		TABLE(doc, "EVENT", "COUNT", "NOISE", "RUNNING", "WHAT IT COUNTS");
	else
		TABLE(doc, "EVENT", "COUNT", "RUNNING", "WHAT IT COUNTS");
	doc->row->cells[1].width = width;
	for_each(item, judged->items) {
		const char *running = item->outcome || has_estimates(judged->run->format) ? NULL :
				      strfmt("%.2f%%", item->running);

		add_cell(doc, with_cgroup(item->title, &item->tally->scope));
		add_cell(doc, count_text(judged, item))->width = width;
		if (was_repeated(judged->run))
			add_number(doc, spread_text(item->tally, item->tally->noise));
		add_cell(doc, running)->width = SHARE_WIDTH;
		add_cell(doc, label_of(item));
		if (item->partial && !item->outcome)
			add_detail(doc, NULL, "The count lacks some intervals, CPUs or threads.");
		if (doc->verbose && item->answer && item->counts)
			add_detail(doc, NULL, item->answer->said.text);
		if (doc->verbose && item->raw && item->counts)
			add_detail(doc, NULL, lse_join(&pool, item->raw->said.text, " ",
						       item->raw->said.caveat));
	}
}

/* Return NULL if the rows settle the total. A reason that was just @said is not repeated. */
static const char *range_text(const struct figure *whole, const char *said)
{
	const char *low = in_digits(whole->low, ""), *text;
	double high = whole->high;

	if (whole->low == whole->high || (!whole->low && isinf(high)))
		return whole->why_not;

	text = isinf(high) ? strfmt("It is at least %s.", low) :
			     strfmt("It is between %s and %s.", low, in_digits(high, ""));

	return lse_same_text(whole->why_not, said) ? text :
	       lse_join(&pool, text, " ", whole->why_not);
}

static const char *total_remark(const struct total *total)
{
	const struct item *first = total->items[0];

	if (total->broken)
		return strfmt("There is none, as the count of %s cannot be used.",
			      total->broken->title);
	if (total->comparable == LSE_DIFFERENT)
		return "The core types count different things, so this is a mixture.";

	for (int i = 1; i < total->nr_items; i++) {
		if (strcmp(total->items[i]->label, first->label))
			return "The core types differ in the details of what they count.";
	}

	return first->counts ? first->label : NULL;
}

static void add_totals(struct document *doc, const struct judged *judged)
{
	static const char *const methods[] = {
		[SOME_TARGET] =
			"If the run is of one task, as it seems, the total over the core types is the mean of their rows, weighted by their time:",
		[ONE_TASK] =
			"For one task, the total over the core types is the mean of their rows, weighted by their time:",
		[SYSTEM_WIDE] =
			"For whole CPUs, the total over the core types is the sum of their rows:",
	};
	const struct run *run = judged->run;
	const char *said = NULL;
	int width = 0;

	for_each(total, judged->totals) {
		if (total->nr_items > 1)
			width = MAX(width, (int)strlen(in_digits(total->count, "")));
	}
	if (!width)
		return;

	add_text(doc, BLOCK_HEADING, run->own ? "On all core types together:" :
		 methods[run->by_thread && run->format != SIMPLEPERF ? ONE_TASK : run->target]);
	if (was_repeated(run))
		TABLE(doc, "EVENT", "TOTAL", "NOISE", "WHAT IT COUNTS");
	else
		TABLE(doc, "EVENT", "TOTAL", "WHAT IT COUNTS");
	doc->block->hide_titles = true;
	for_each(total, judged->totals) {
		if (total->nr_items < 2)
			continue;

		add_cell(doc, total_title(total));
		add_cell(doc, total->broken || total->whole.why_not ? "-" :
			 in_digits(total->count, ""))->width = width;
		if (was_repeated(run))
			add_number(doc, total->whole.why_not ? NULL :
				   spread_text(total->items[0]->tally,
					       total->items[0]->tally->first->total_noise));
		add_cell(doc, total_remark(total));
		if (total->broken || !range_text(&total->whole, said))
			continue;

		add_detail(doc, NULL, range_text(&total->whole, said));
		said = total->whole.why_not ?: said;
	}
}

static const char *run_title(const struct judged *judged, size_t number)
{
	const struct run *run = judged->run;

	return strfmt("Run %zu%s%s, from line %zu of %s:", number,
		      run->title ? strfmt(", of %s", run->title) : "",
		      run->source ? strfmt(", printed by %s", run->source) : "", run->line,
		      judged->source->path);
}

static bool is_in_finding(const struct judged *runs, const char *text)
{
	for_each(judged, runs) {
		for_each(finding, judged->findings) {
			if (strstr(finding->text, text))
				return true;
		}
	}

	return false;
}

void add_explanation(struct document *doc, const void *found)
{
	const struct explanation *all = found;
	const struct judged *runs = all->runs;
	size_t number = 0;

	if (!add_opening(doc, all))
		runs = NULL;

	for_each(judged, runs) {
		number++;
		if (runs->next)
			add_text(doc, BLOCK_HEADING, run_title(judged, number));
		else
			add_break(doc);
		label_tables(doc, "RUN", strfmt("%zu", number));
		label_tables(doc, "COMMAND", judged->run->title);
		label_tables(doc, "FROM",
			     strfmt("line %zu of %s", judged->run->line, judged->source->path));
		if (judged->run->own)
			add_times(doc, judged->run);
		add_findings(doc, judged);
		add_items(doc, judged);
		add_totals(doc, judged);
		add_metrics(doc, judged);
	}
	label_tables(doc, NULL, NULL);

	for (size_t i = 0; i < notes.nr; i++) {
		if (is_in_finding(runs, notes.at[i]))
			continue;
		if (doc->block->kind != BLOCK_FIELDS)
			add_break(doc);
		add_field(doc, "Note:", notes.at[i]);
	}
}
