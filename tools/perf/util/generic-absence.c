// SPDX-License-Identifier: GPL-2.0
/* Why a generic event is missing, and what to use instead. */

#include <string.h>

#include "debug.h"
#include "evsel.h"
#include "generic-absence.h"
#include "generic-evsel.h"
#include "generic-mapping.h"
#include "pmu.h"
#include "pmus.h"

#ifdef HAVE_ARCH_X86_64_SUPPORT
#include "../arch/x86/util/cpuid.h"

static bool may_be_a_guest(void)
{
	unsigned int unused, features;

	cpuid(1, 0, &unused, &unused, &features, &unused);

	return features >> 31;
}
#else
static bool may_be_a_guest(void)
{
	return true;
}
#endif

static const char *why_absent(struct lse_pool *pool, struct perf_pmu *pmu, int event)
{
	const struct generic_cpu *cpu = perf_pmu__generic_cpu(pmu);
	const char *why = "This CPU has no mapping for it.";
	struct lse_explanation said;

	if (perf_pmu__firmware_chooses(pmu))
		return "The firmware does not support it.";
	if (may_be_a_guest())
		why = "This CPU has no mapping for it, or a hypervisor hides it.";
	if (!cpu || lse_explain(pool, &said, &cpu->core, event, /*terms=*/NULL, /*accesses=*/NULL))
		return why;

	return lse_join(pool, why, " ", said.advice);
}

/**
 * perf_pmu__explain_absence() - if a PMU lacks an event, say so, and what to use instead
 * @pmu: the PMU
 * @event: the event
 * @fp: where, or NULL for the debug output
 *
 * Return: true if the kernel says that @pmu lacks @event.
 */
bool perf_pmu__explain_absence(struct perf_pmu *pmu, const struct generic_event *event, FILE *fp)
{
	static const char format[] = "%s does not exist on PMU %s\n  %s\n";
	struct lse_pool pool = {};
	const char *why;

	if (perf_pmu__has_generic_event(pmu, event) || !perf_pmu__lists_generic_events(pmu))
		return false;

	why = why_absent(&pool, pmu, generic_event__index(event));
	if (fp)
		fprintf(fp, format, generic_event__name(event), pmu->name, why);
	else
		pr_debug(format, generic_event__name(event), pmu->name, why);
	lse_pool_free(&pool);

	return true;
}

/* The same for an event that failed to open. */
bool evsel__explain_absence(const struct evsel *evsel, FILE *fp)
{
	const struct generic_event *event = evsel__generic_event(evsel);
	struct perf_pmu *pmu = evsel__core_pmu(evsel);

	return !quiet && event && pmu && perf_pmu__explain_absence(pmu, event, fp);
}

/* Could @events, as the user wrote them, have meant @pmu? */
bool perf_pmu__may_be_meant(const struct perf_pmu *pmu, const char *events, const char *pmu_filter)
{
	struct perf_pmu *other = NULL;

	if (pmu_filter && strcmp(pmu_filter, pmu->name))
		return false;

	while ((other = perf_pmus__scan_core(other)) && !strstr(events, other->name))
		;

	return !other || strstr(events, pmu->name);
}

/**
 * generic_events__explain_absent() - name the generic events that a PMU lacks
 * @events: a string that failed to parse, as it does with a name that events/ lacks
 * @pmu_filter: the one PMU that is wanted, or NULL
 */
void generic_events__explain_absent(const char *events, const char *pmu_filter)
{
	const struct generic_event *event;
	const char *rest = events;

	while ((event = generic_events__next_name(&rest))) {
		struct perf_pmu *pmu = NULL;

		while ((pmu = perf_pmus__scan_core(pmu))) {
			if (perf_pmu__may_be_meant(pmu, events, pmu_filter))
				perf_pmu__explain_absence(pmu, event, stderr);
		}
	}
}
