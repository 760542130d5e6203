// SPDX-License-Identifier: GPL-2.0
/* What the figures of JMH, poop and perf report are, and what cannot be worked out from them. */

#include "explain/judge/judged.h"

#define JMH_MEANS \
	"JMH's figures are means for one operation, and include the work of the JVM's own threads. It does not show for how long each event had a counter."
#define POOP_MEANS \
	"poop's figures are means for one run of the command, in user mode only, rounded to three digits."
#define REPORT_MEANS \
	"perf report estimates each count from the samples that it shows. For the true counts, run perf stat."
#define OWN_ESTIMATES \
	"A count that was running for less than 100%% of the time is an estimate, as the events shared the counters. With --repeat, they take turns from run to run instead."

#define ONE_TYPE \
	"This CPU has several core types, and poop counts on only one of them%s. Work on the others is in the time, but not in the counts. Bind poop to that type with taskset."
#define TOO_ROUGH \
	"The figure of %s has too few digits. Run JMH with -Djmh.scorePrecision=9."
#define NO_SHARES \
	"perf scaled each core type's count up to the whole run, and JMH does not show how long that ran on each. Bind JMH to one type with taskset."
#define SAMPLED \
	"The counts are estimated from samples, which need not cover the same time. Count with perf stat."

/* Say once what kind of figures the run has. */
void note_estimates(const struct run *run)
{
	for (size_t i = 0; run->own && i < run->own->notes.nr; i++)
		note("%s", run->own->notes.at[i]);
	if (run->own && run->multiplexed)
		note(OWN_ESTIMATES);
	if (has_estimates(run->format))
		note("%s", run->format == JMH ? JMH_MEANS : run->format == POOP ? POOP_MEANS :
										  REPORT_MEANS);
}

/* poop opens these as one group, which follows its task only if each of them can. */
static bool poop_follows(const struct lse_machine *machine)
{
	for (int event = 0; event <= PERF_COUNT_HW_BRANCH_MISSES; event++) {
		if (event != PERF_COUNT_HW_BRANCH_INSTRUCTIONS &&
		    lse_following(machine, event) != LSE_FOLLOWS)
			return false;
	}

	return true;
}

/* An event that names no PMU goes to the first that takes it, which on Intel is cpu_core. */
const char *why_one_type(const struct judged *judged)
{
	const struct subject *subject = judged->source->subject;
	const char *which = "";

	if (judged->run->format != POOP || subject->mapping.nr_pmus < 2 ||
	    poop_follows(&subject->machine))
		return NULL;

	for_each_pmu(pmu, subject) {
		if (!strcmp(pmu->core.pmu, "cpu_core"))
			which = ", cpu_core";
	}

	return strfmt(ONE_TYPE, which);
}

/* Return why @item cannot be added to another count or divided by one, or NULL. */
const char *why_no_term(const struct judged *judged, const struct item *item)
{
	if (is_rough(&item->tally->estimate))
		return strfmt(TOO_ROUGH, item->title);

	return judged->run->format == REPORT ? SAMPLED : NULL;
}

/* Return why the estimates of @total give no figure for the whole run, or NULL. */
const char *why_no_whole(const struct judged *judged, const struct total *total)
{
	const struct run *run = judged->run;
	const struct item *item = total->items[0];

	if (run->format == REPORT)
		return total->nr_items > 1 ? SAMPLED : NULL;
	if (run->format == JMH && item->tally->type && run->nr_types > 1)
		return NO_SHARES;
	/* A command that binds itself to a core type is counted wholly or not at all. */
	if (run->format == POOP && run->title && starts(run->title, "taskset ") && item->count)
		return NULL;

	return why_one_type(judged) ?: why_no_term(judged, item);
}

/* Can a 0 mean only that there was no sample, or no work on the core type that was counted? */
bool may_miss_all(const struct judged *judged, const struct item *item)
{
	enum format format = judged->run->format;

	/* A task can pass through a core type in kernel mode. The library judged those zeros. */
	if (judged->run->own)
		return !judged->run->own->stayed;

	return format == REPORT || item->tally->estimate.high > 0 || why_one_type(judged) ||
	       (format == JMH && item->tally->type);
}
