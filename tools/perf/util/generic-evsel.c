// SPDX-License-Identifier: GPL-2.0
/* Which generic event an evsel stands for, and why one is missing. */

#include <errno.h>
#include <limits.h>
#include <string.h>

#include "debug.h"
#include "evsel.h"
#include "generic-events.h"
#include "generic-evsel.h"
#include "pmu.h"
#include "pmus.h"

/* Take the next generic name off an event string such as "cpu/name,period=1/u". */
static const struct generic_event *next_name(const char **text)
{
	const struct generic_event *event = NULL;

	while (!event && **text) {
		size_t len = strcspn(*text, "/:,{} ");

		event = generic_events__by_name(*text, len);
		*text += len + !!(*text)[len];
	}

	return event;
}

bool evsel__has_generic_type(const struct evsel *evsel)
{
	return evsel->core.attr.type == PERF_TYPE_HARDWARE ||
	       evsel->core.attr.type == PERF_TYPE_HW_CACHE;
}

/* This asks no PMU, so it will do for an event of another machine. */
bool evsel__has_generic_name(const struct evsel *evsel)
{
	const char *name = evsel->name;

	return name && next_name(&name);
}

/* The core PMU that an event goes to, or NULL. */
struct perf_pmu *evsel__core_pmu(const struct evsel *evsel)
{
	struct perf_pmu *pmu = evsel__find_pmu(evsel);
	u32 type = evsel->core.attr.config >> PERF_PMU_TYPE_SHIFT;

	if (!pmu && evsel__has_generic_type(evsel))
		pmu = type ? perf_pmus__find_by_type(type) : perf_pmus__scan_core(NULL);

	return pmu && pmu->is_core ? pmu : NULL;
}

/* The generic event that the user named, or NULL. It may have turned into a raw one. */
const struct generic_event *evsel__generic_event(const struct evsel *evsel)
{
	const struct perf_event_attr *attr = &evsel->core.attr;
	const char *name = evsel->name;

	if (evsel__has_generic_type(evsel))
		return generic_events__by_id(attr->type, attr->config & PERF_HW_EVENT_MASK);

	return name && !evsel->use_config_name && evsel__core_pmu(evsel) ? next_name(&name) : NULL;
}

/* Does an event count what @map does? Terms can have changed it. */
bool evsel__counts_mapping(const struct evsel *evsel, const struct generic_mapping *map)
{
	const struct perf_event_attr *attr = &evsel->core.attr;

	if (evsel__has_generic_type(evsel))
		return evsel__generic_event(evsel) == map->event;
	if (!map->config || attr->config != map->config || attr->config1 != map->config1)
		return false;

	/* name= has replaced whatever the user wrote, so only the encoding can tell. */
	return evsel->use_config_name || evsel__generic_event(evsel) == map->event ||
	       __evsel__match(evsel, map->event->type, map->event->id);
}

/**
 * evsel__generic_cache_id() - which generic cache event is this, in either spelling?
 * @evsel: the event
 *
 * Return: cache | op << 8 | result << 16 if it is one of loads, or else ULLONG_MAX.
 */
u64 evsel__generic_cache_id(const struct evsel *evsel)
{
	const struct generic_event *event;
	struct generic_mapping map;

	if (evsel->core.attr.type == PERF_TYPE_HW_CACHE)
		return evsel->core.attr.config & PERF_HW_EVENT_MASK;

	/* This runs for each pair of rows, so turn most events away quickly. */
	event = evsel->name && strcasestr(evsel->name, "load") ? evsel__generic_event(evsel) : NULL;
	if (!event || event->type != PERF_TYPE_HW_CACHE)
		return ULLONG_MAX;

	generic_mapping__read(&map, evsel__core_pmu(evsel), event);

	return evsel__counts_mapping(evsel, &map) ? event->id : ULLONG_MAX;
}

/* The name that users know best. */
const char *generic_event__name(const struct generic_event *event)
{
	return event->type == PERF_TYPE_HARDWARE ? event->dir : event->name;
}

static int why_absent(struct perf_pmu *pmu, const struct generic_event *event, struct strbuf *text)
{
	if (perf_pmu__firmware_chooses(pmu))
		return strbuf_addstr(text, "The firmware does not support it.");
	if (!perf_pmu__generic_cpu(pmu))
		return -ENOMEM;

	return generic_cpu__explain_absence(pmu->generic_cpu, event->dir, text);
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
	struct strbuf text = STRBUF_INIT;

	if (perf_pmu__has_generic_event(pmu, event) || !perf_pmu__lists_generic_events(pmu))
		return false;

	if (why_absent(pmu, event, &text))
		pr_err("Not enough memory to explain %s\n", event->name);
	else if (fp)
		fprintf(fp, format, generic_event__name(event), pmu->name, text.buf);
	else
		pr_debug(format, generic_event__name(event), pmu->name, text.buf);
	strbuf_release(&text);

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

	while ((event = next_name(&rest))) {
		struct perf_pmu *pmu = NULL;

		while ((pmu = perf_pmus__scan_core(pmu))) {
			if (perf_pmu__may_be_meant(pmu, events, pmu_filter))
				perf_pmu__explain_absence(pmu, event, stderr);
		}
	}
}
