// SPDX-License-Identifier: GPL-2.0
/* Why perf printed <not supported> or <not counted>, and what to do. */

#include <string.h>

#include "explain/judge/judged.h"
#include "modes/show.h"

/* Where there is no PMU at all, the notes on the machine have the cause and the remedy. */
static const char *why_lacking(const struct subject *subject, const struct item *item)
{
	const struct lse_mapping *mapping = &subject->mapping;
	const struct lse_mapped *mapped = &item->pmu->events[item->id->event];
	const char *text = NULL;

	for (size_t i = 0; mapping->no_pmu && mapped->encoding && i < mapping->notes.nr; i++)
		text = lse_join(&pool, text, " ", mapping->notes.at[i]);
	if (mapped->state == LSE_NO_MAPPING && !item->answer->said.advice)
		text = strfmt("%s lsevents knows no substitute, so leave it out.", mapped->why);
	if (mapped->state == LSE_HIDDEN && !mapping->no_pmu && subject->machine.named)
		text = strfmt("%s %s", why_missing(mapped, item->answer),
			      lse_how_to_get_more(&pool, &subject->machine));

	return text ?: why_missing(mapped, item->answer);
}

const char *why_no_counters(const struct source *source)
{
	return lse_why_no_counters(&pool, &source->subject->machine, &source->subject->mapping,
				   source->arch, source->origin == MACHINE_HERE);
}

#define NO_COUNTERS \
	"No hardware event could be opened, so the kernel saw no counters at all."
#define MACHINE_HAS_IT \
	"The kernel refused the event, though this machine has it. If the run is from another machine, name that with --cpu. Else run perf stat -v for the reason."
#define CPU_HAS_IT \
	"The kernel refused the event, though this CPU can have it. A hypervisor may hide it, or the run had another kernel, which you can name with --kernel. Run lsevents on that machine to see which."
#define NEEDS_OFFCORE \
	"The event needs Intel's offcore registers, which hypervisors often hide from a guest."

static const char *why_refused(const struct judged *judged, const struct item *item)
{
	const struct subject *subject = judged->source->subject;
	const struct lse_measure *measure = measure_instead(judged->source, item->id->event);
	const struct lse_mapped *mapped = item->answer ? &item->pmu->events[item->id->event] : NULL;
	const char *more;

	/* A kernel with perf_event_open() has these clocks, whatever its CPU. */
	if (judged->all.clock_refused)
		return strfmt("Not even a software event could be opened. %s",
			      subject->mapping.forbidden ?: NO_SYSTEM_CALL);
	/* Every CPU with counters has cycles and instructions. */
	if ((is_hardware(item) || item->raw) && judged->all.basics_refused && !judged->all.opened &&
	    !(mapped && subject->mapping.no_pmu))
		return strfmt(NO_COUNTERS " %s", why_no_counters(judged->source));
	if (!mapped)
		return "The kernel refused the event. Run perf stat -v for its reason.";
	if (mapped->state != LSE_PRESENT && mapped->state != LSE_MAY_EXIST)
		return why_lacking(subject, item);

	if (subject->machine.nr_pmus && mapped->state == LSE_PRESENT)
		return MACHINE_HAS_IT;

	more = subject->machine.cloud ? lse_how_to_get_more(&pool, &subject->machine) : NULL;
	if (!mapped->encoding || !strstr(mapped->encoding, "_rsp="))
		return lse_join(&pool, CPU_HAS_IT, " ", more);
	if (!measure)
		return lse_join(&pool, NEEDS_OFFCORE, " ",
				more ?: "Count on a bare-metal machine instead.");

	return strfmt("%s Count the measure %s instead, with lsevents --perf-events=%s.",
		      NEEDS_OFFCORE, measure->name, measure->name);
}

#define DID_NOT_RUN \
	"The program did not run while perf was counting. Count while it is at work."
#define RAN_ELSEWHERE \
	"The program did not run on this core type, so nothing is lost. To count there, bind the program to those CPUs with taskset."
#define NO_FREE_COUNTER \
	"The event never had a counter while the program ran. Count fewer events at once, let the program run longer, or free a counter with sysctl kernel.nmi_watchdog=0."

static const char *why_not_counted(const struct judged *judged, const struct item *item)
{
	bool any = judged->all.counted;

	if (judged->all.clock_stood && !any)
		return DID_NOT_RUN;
	if (any && !item->type->counted && item->id->pmu && lse_is_core_pmu(item->id->pmu) &&
	    judged->run->target != SYSTEM_WIDE)
		return RAN_ELSEWHERE;

	return NO_FREE_COUNTER;
}

#define LACKS_A_PART \
	"The measure is a sum of %d rows, and the run lacks some. Pass all that lsevents --perf-events prints to perf."

const char *why_no_count(const struct judged *judged, const struct item *item)
{
	if (!item->outcome || item->mismatch)
		return NULL;
	if (item->tally->why)
		return item->tally->why;
	if (item->parts != (1U << item->id->nr_parts) - 1)
		return strfmt(LACKS_A_PART, item->id->nr_parts);

	return item->outcome == NOT_SUPPORTED ? why_refused(judged, item) :
						why_not_counted(judged, item);
}
