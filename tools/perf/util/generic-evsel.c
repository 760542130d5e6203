// SPDX-License-Identifier: GPL-2.0
/* Which generic event an evsel stands for. */

#include <limits.h>
#include <string.h>

#include "evsel.h"
#include "generic-events.h"
#include "generic-evsel.h"
#include "pmu.h"
#include "pmus.h"

/* Take the next generic name off an event string such as "cpu/name,period=1/u". */
const struct generic_event *generic_events__next_name(const char **text)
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

	return name && generic_events__next_name(&name);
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

	if (!name || evsel->use_config_name || !evsel__core_pmu(evsel))
		return NULL;

	return generic_events__next_name(&name);
}

/* Does an event count what @pmu makes of @event? Terms can have changed it. */
bool evsel__counts_event(const struct evsel *evsel, struct perf_pmu *pmu,
			 const struct generic_event *event)
{
	const struct perf_event_attr *attr = &evsel->core.attr;
	struct generic_mapping map;
	__u64 config, config1 = 0;

	if (evsel__has_generic_type(evsel))
		return evsel__generic_event(evsel) == event;

	/* name= has replaced whatever the user wrote, so only the encoding can tell. */
	if (!evsel->use_config_name && evsel__generic_event(evsel) != event &&
	    !__evsel__match(evsel, event->type, event->id))
		return false;

	if (event->type == PERF_TYPE_HARDWARE)
		config = perf_pmu__event(pmu, event->id);
	else
		config = perf_pmu__cache_event(pmu, event->id, &config1);
	if (attr->config != config || attr->config1 != config1)
		return false;
	if (config)
		return true;

	/* That stands for no encoding too. */
	generic_mapping__read(&map, pmu, event);

	return map.parsed;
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

	if (evsel->core.attr.type == PERF_TYPE_HW_CACHE)
		return evsel->core.attr.config & PERF_HW_EVENT_MASK;

	/* This runs for each pair of rows, so turn most events away quickly. */
	event = evsel->name && strcasestr(evsel->name, "load") ? evsel__generic_event(evsel) : NULL;
	if (!event || event->type != PERF_TYPE_HW_CACHE)
		return ULLONG_MAX;

	return evsel__counts_event(evsel, evsel__core_pmu(evsel), event) ? event->id : ULLONG_MAX;
}
