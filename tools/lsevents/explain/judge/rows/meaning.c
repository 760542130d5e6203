// SPDX-License-Identifier: GPL-2.0
/* What each item of a run counts on the machine, unless it contradicts that machine. */

#include <limits.h>
#include <string.h>
#include <strings.h>

#include "explain/judge/judged.h"

#define NAME_THE_MACHINE \
	"Name the machine of the run with --cpu and --kernel, or put its lscpu and uname -a into the file."

/* An Arm PMU has its core's name or the architecture's, as the firmware chooses. */
static bool may_be_named(const struct subject *subject, const struct lse_pmu *pmu, const char *name)
{
	return !subject->machine.nr_pmus && !strncmp(pmu->core.pmu, "armv", 4) &&
	       !strncmp(name, "armv", 4) &&
	       (strstr(name, "pmuv3") || strstr(pmu->core.pmu, "pmuv3"));
}

/* Return a bit for each PMU that a row can be from. */
static unsigned int possible_pmus(const struct subject *subject, const char *name)
{
	unsigned int named = 0, possible = 0;

	for_each_pmu(pmu, subject) {
		unsigned int bit = 1U << (pmu - subject->mapping.pmus);

		if (name && !strcasecmp(name, pmu->core.pmu))
			named |= bit;
		if (!name || lse_is_pmu_named(pmu, name) || may_be_named(subject, pmu, name))
			possible |= bit;
	}

	return named ?: possible;
}

/* Return sentences if the quotient that perf prints beside @event is no miss rate, or else NULL. */
const char *why_no_rate(const struct judged *judged, const struct lse_pmu *pmu, int event)
{
	const struct subject *subject = judged->source->subject;
	const struct lsevents_event *misses = find_generic(subject, pmu, event);
	int accesses = misses->answer.said.divided_by;
	struct lsevents_message why;

	if (accesses < 0 ||
	    lsevents_divide(misses, find_generic(subject, pmu, accesses), &why) != LSEVENTS_NO_RATE)
		return NULL;

	return strfmt("%s", why.text);
}

static bool is_measure_on(const struct item *item, const struct lse_pmu *pmu)
{
	const struct event_name *id = item->id;

	/* Where the kernel lacks "branches", --perf-events and --run name a raw event so. */
	return id->measure ||
	       (id->event >= 0 && !item->outcome &&
		pmu->events[id->event].state == LSE_NO_MAPPING &&
		(id->is_sum || starts(item->tally->printed, id->name)) &&
		lse_measure_by_name(id->name));
}

#define NO_MEANING INT_MAX

/* Give @item the meaning that it has on @pmu. Return its trust or its grade, or NO_MEANING. */
static int mean_on(struct source *source, struct item *item, const struct lse_pmu *pmu)
{
	const struct subject *subject = source->subject;
	const struct event_name *id = item->id;
	const struct lsevents_event *event;

	item->pmu = pmu;
	if (is_measure_on(item, pmu)) {
		bool fits;

		event = find_event(subject, pmu, id->name, true);
		fits = id->is_sum ? event->graded.nr_parts : event->graded.nr_parts == id->nr_parts;
		if (fits || (id->measure && !event->graded.grade))
			item->graded = &event->graded;
		if (!fits)
			return NO_MEANING;

		item->counts = &event->graded.counts;
		item->label = event->answer.said.label;
		return event->graded.grade;
	}

	if (id->event >= 0) {
		event = find_generic(subject, pmu, id->event);
		item->generic = event;
		item->answer = &event->answer;
		if (lsevents_event_state(event) == LSEVENTS_MISSING)
			return NO_MEANING;

		item->counts = &event->answer.said.meaning.counts;
		item->label = lsevents_event_label(event) ?: "";
		return lsevents_event_trust(event);
	}

	item->raw = find_raw(source, pmu, id->name);
	if (item->raw->said.trust != LSE_UNKNOWN) {
		item->counts = &item->raw->said.counts;
		item->label = item->raw->said.label;
	}

	return item->raw->said.trust;
}

/*
 * Give @item the least trusted of its meanings on @pmus. A row can be from any of several, as
 * perf --hybrid-merge and simpleperf add up the core types, and an old perf counts on the first.
 */
static void mean_on_any(struct source *source, struct item *item, unsigned int pmus)
{
	static const struct lse_counts unknown;
	const struct item blank = *item;
	int least = NO_MEANING;
	bool differ = false;

	for (; pmus; pmus &= pmus - 1) {
		struct item one = blank;
		int trust = mean_on(source, &one,
				    &source->subject->mapping.pmus[__builtin_ctz(pmus)]);

		differ |= one.counts && item->counts &&
			  lse_compare(&pool, one.counts, item->counts, true, NULL) == LSE_DIFFERENT;
		one.any_type = item->pmu || pmus & (pmus - 1);
		if (trust < least || !item->pmu)
			*item = one;
		least = trust < least ? trust : least;
	}

	if (differ && !is_broken(item)) {
		item->counts = &unknown;
		item->raw = NULL;
		item->label = "depends on the core type";
	}
}

/* Return a sentence if @item, which can be from @pmus, contradicts the machine; or else NULL. */
static const char *why_unfit(const struct subject *subject, const struct item *item,
			     unsigned int pmus)
{
	if (subject->mapping.no_pmu && !item->outcome)
		return "The machine has no hardware counters to give this count.";
	if (subject->mapping.nr_pmus && !pmus)
		return strfmt("The machine has no PMU %s, but %s.", item->id->pmu,
			      pmu_names(subject));
	if (!pmus || !is_hardware(item) || item->counts || item->outcome)
		return NULL;
	/* The kernel has an event of this name too, also on CPUs that lsevents does not know. */
	if (!strcmp(item->id->name, "slots"))
		return NULL;
	if (item->id->measure)
		return "lsevents --perf-events does not give this row for the machine.";

	return "The run has a count, but the machine lacks the event.";
}

void find_meanings(struct judged *judged)
{
	const struct subject *subject = judged->source->subject;

	for_each(item, judged->items) {
		unsigned int pmus = possible_pmus(subject, item->id->pmu);
		struct item unfit = *item;

		if (item->software)
			continue;
		if (!is_hardware(item) || !subject->mapping.nr_pmus)
			item->label = "meaning unknown";
		if (item->id->pmu && !lse_is_core_pmu(item->id->pmu))
			continue;

		mean_on_any(judged->source, item, pmus);
		/* An unknown name may be of another PMU, which perf does not always print. */
		if (!item->id->pmu && !is_hardware(item) && !item->counts &&
		    !(item->raw && item->raw->said.encoding)) {
			item->pmu = NULL;
			item->raw = NULL;
			continue;
		}

		unfit.mismatch = why_unfit(subject, item, pmus);
		if (!unfit.mismatch)
			continue;

		/* Of its meaning, such a row keeps only the grade "none". */
		unfit.mismatch = strfmt("%s " NAME_THE_MACHINE, unfit.mismatch);
		unfit.graded = item->graded && !item->graded->grade ? item->graded : NULL;
		unfit.label = "does not fit the machine";
		*item = unfit;
	}
}
