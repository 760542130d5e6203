// SPDX-License-Identifier: GPL-2.0
/* --verify: choose the counters, have them counted or read a report, and judge them. */

#include <stdlib.h>
#include <string.h>

#include "verify/verify.h"

#define IMITATED \
	"It follows the time, but instructions is not confirmed, so the counters may be imitated."
#define NO_NAMES "No generic event or measure is among the names, or in the report."

static struct counter counter_for(const struct subject *subject, const struct lse_pmu *pmu,
				  int index)
{
	const char *measure = lsevents_measure_name(index - LSE_NR_EVENTS);
	const struct lsevents_event *event = measure ? find_event(subject, pmu, measure, true) :
						       find_generic(subject, pmu, index);
	struct counter counter = { .event = event };

	counter.claim = is_by_name(&counter) ? event->promise : event->answer.said.meaning.counts;

	return counter;
}

/* @measures has those that the user named. With no names, take all of the machine or @report. */
static void fill_bank(struct bank *bank, const struct subject *subject, const char *measures,
		      json_t *report)
{
	bank->counters = allocate(MAX_COUNTERS * sizeof(*bank->counters));
	/* The first place is the control's. */
	bank->nr = 1;

	for (int i = 0; i < MAX_COUNTERS; i++) {
		struct counter counter = counter_for(subject, bank->pmu, i);

		if (i < LSE_NR_EVENTS && (subject->by_name || measures))
			counter.is_wanted = subject->by_name && is_wanted(subject, bank->pmu, i);
		else if (subject->by_name || measures)
			counter.is_wanted = lse_has_word(measures ?: "", counter.event->name);
		else if (report)
			counter.is_wanted = entry_for(report, bank, &counter);
		else
			counter.is_wanted = counter.event->state != LSEVENTS_MISSING;

		if (i == PERF_COUNT_HW_INSTRUCTIONS)
			bank->counters[0] = counter;
		else if (counter.is_wanted)
			bank->counters[bank->nr++] = counter;
	}
}

/* Return whether a wanted counter had counts. @first keeps the first reason for having none. */
static bool judge_bank(struct bank *bank, json_t *report, const char **first)
{
	bool slow = lse_arch_of(bank->pmu->core.cpuid)->slow_additions, counted = false;

	for (struct counter *one = bank->counters; one < bank->counters + bank->nr; one++) {
		const char *why = read_entry(report, bank, one);

		one->verdict = why ? verdict_of(INCONCLUSIVE, why) :
				     classify(&one->claim, &one->reading, slow);
		/* An emulator may give the time for every event. */
		if (is_clock(&one->claim) && one->verdict.verified == CONFIRMED &&
		    bank->counters->verdict.verified != CONFIRMED)
			one->verdict = verdict_of(INCONCLUSIVE, IMITATED);

		counted |= one->is_wanted && !why;
		if (one->is_wanted && why && !*first)
			*first = strfmt("%s: %s", one->event->name, why);
	}

	return counted;
}

static const char *all_notes(const struct subject *subject)
{
	const char *text = NULL;

	for (int i = 0; lsevents_note(subject->handle, i); i++)
		text = lse_join(&pool, text, " ", lsevents_note(subject->handle, i));

	return text ?: "The kernel has no core PMU.";
}

static struct subject *open_machine(const struct request *request, json_t **report)
{
	struct subject *subject;

	if (request->nr_cpus > 1 || request->release)
		fail("--verify tests this machine, or judges the one report that --cpu names");
	if (request->nr_cpus) {
		if (!is_file(*request->cpus))
			fail("--verify needs the machine itself or its report. '%.64s' is no file.",
			     *request->cpus);

		*report = load_report(*request->cpus);
		subject = subject_in_text(json_string_value(json_object_get(*report, "dump")),
					  "the report's dump", NULL, NULL);
		if (!subject)
			fail("the report's dump describes no machine");
		return subject;
	}

	need_real_machine("--verify");
	subject = open_subject(NULL, NULL, NULL);
	if (subject->mapping.forbidden && !subject->mapping.no_pmu)
		fail("nothing can be counted. %s", subject->mapping.forbidden);
	if (subject->mapping.no_pmu || !subject->mapping.nr_pmus)
		fail("nothing can be counted. %s", all_notes(subject));

	return subject;
}

static json_t *count_all(const struct verification *all)
{
	json_t *pmus = json_array();

	for_each_bank(bank, all)
		append(pmus, count_bank(all->subject, bank));

	return json_pack("{s:i,s:s,s:s,s:o}", "version", REPORT_VERSION, "lsevents", VERSION,
			 "dump", lse_dump(&pool, &all->subject->machine), "pmus", pmus);
}

struct result show_verification(const struct request *request)
{
	/* It is static so that its report is no leak if the program fails. */
	static struct verification all;
	struct result result = { &all, verdicts_json, add_verdicts, 0 };
	const char *unused, *measures = take_measures(request->events, &unused), *why = NULL;
	bool counted = false;

	all.subject = open_machine(request, &all.report);
	all.banks = allocate(all.subject->mapping.nr_pmus * sizeof(*all.banks));
	select_events(&all.subject, 1, request->events);
	for_each_bank(bank, &all) {
		bank->pmu = &all.subject->mapping.pmus[bank - all.banks];
		fill_bank(bank, all.subject, measures, all.report);
	}

	all.report = all.report ?: count_all(&all);
	for_each_bank(bank, &all) {
		counted |= judge_bank(bank, all.report, &why);
		for_each_wanted(one, bank) {
			if (one->verdict.verified == CONTRADICTED || one->verdict.verified == DEAD)
				result.status = EXIT_DIFFERENT;
		}
	}
	if (!counted)
		fail("nothing can be counted. %s", why ?: NO_NAMES);
	take_notes(all.subject, false);

	return result;
}
