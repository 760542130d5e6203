// SPDX-License-Identifier: GPL-2.0
/* The few words with which a row of perf stat's table says that it is wrong. */

#include <linux/string.h>
#include <string.h>

#include "evsel.h"
#include "generic-absence.h"
#include "generic-events-stat.h"
#include "generic-evsel.h"
#include "generic-mapping.h"
#include "generic-meaning-record.h"
#include "generic-row.h"
#include "pmu.h"
#include "pmus.h"
#include "stat.h"

/* The worst comes last. No mark holds an event's name, by which scripts find a row. */
enum mark { SOUND, NO_RATE, BROKEN };

/* The misses of the pair that @event is in, or NULL. A metric can be on the row of either. */
static const struct generic_event *misses_of(const struct generic_event *event)
{
	int next = generic_event__index(event) + 1;

	if (generic_event__accesses(event))
		return event;

	return next < GENERIC_EVENTS_MAX && generic_event__accesses(event + 1) == event ?
	       event + 1 : NULL;
}

static enum mark judge_on(struct perf_pmu *pmu, const struct evsel *evsel, bool divided)
{
	const struct generic_event *event = evsel__generic_event(evsel);
	struct generic_mapping map;

	if (evsel__broken_event(evsel, pmu, &map))
		return BROKEN;
	if (!divided || !event || !misses_of(event) ||
	    !perf_pmu__gives_no_rate(pmu, misses_of(event)))
		return SOUND;

	return evsel__counts_event(evsel, pmu, event) ? NO_RATE : SOUND;
}

static enum mark judge_here(const struct evsel *evsel, bool merged, bool divided)
{
	struct perf_pmu *own = evsel__core_pmu(evsel), *pmu = NULL;
	enum mark worst = SOUND;

	while (own && (pmu = perf_pmus__scan_core(pmu))) {
		const struct generic_event *event = merged ? evsel__generic_event(evsel) : NULL;
		enum mark mark = SOUND;

		if (pmu == own)
			mark = judge_on(pmu, evsel, divided);
		else if (event && perf_pmu__may_be_meant(pmu, evsel->name ?: "", NULL))
			mark = perf_pmu__has_broken(pmu, event) ? BROKEN : SOUND;
		worst = max(worst, mark);
	}

	return worst;
}

static enum mark judge_stored(const struct generic_record *record, const struct evsel *evsel,
			      bool merged, bool divided)
{
	const struct generic_entry *own = generic_record__entry_of(record, evsel), *entry;
	enum mark worst = SOUND;

	for (entry = record->entries; own && entry != record->end; entry++) {
		struct lse_core core = { .cpuid = entry->cpuid, .pmu = entry->pmu };
		const char *accesses = generic_record__accesses(record, entry);
		int index = generic_event__index(entry->event);

		if (!merged && strcmp(entry->pmu, own->pmu))
			continue;

		if (entry->event == own->event &&
		    lse_core_is_broken(&core, index, entry->encoding))
			return BROKEN;
		if (divided && accesses && entry->event == misses_of(own->event) &&
		    lse_core_gives_no_rate(&core, index, entry->encoding, accesses))
			worst = NO_RATE;
	}

	return worst;
}

/**
 * evsel__row_mark() - what to put after the metric on an event's row
 * @evsel: the event
 * @config: perf stat's
 * @unit: that of the metric, or NULL if the row has none
 *
 * Return: NULL unless the count is broken, or the metric claims to be a miss rate and is none.
 */
const char *evsel__row_mark(const struct evsel *evsel, const struct perf_stat_config *config,
			    const char *unit)
{
	bool divided = unit && (strstarts(unit, "of all ") || strstr(unit, "_miss_rate"));
	enum mark mark = SOUND;

	if (config->recorded)
		mark = judge_stored(config->encodings, evsel, config->hybrid_merge, divided);
	else if (evsel->supported)
		mark = judge_here(evsel, config->hybrid_merge, divided);

	if (mark == SOUND || !generic_events__notes_wanted())
		return NULL;

	return mark == BROKEN ? "[broken count, do not use]" : "[not a miss rate]";
}
