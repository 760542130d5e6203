// SPDX-License-Identifier: GPL-2.0
/* What the generic events of a session count, and where their names mislead. */

#include <stdio.h>
#include <string.h>

#include "config.h"
#include "debug.h"
#include "evlist.h"
#include "evsel.h"
#include "generic-events.h"
#include "generic-events-stat.h"
#include "generic-evsel.h"
#include "generic-group.h"
#include "pmu.h"
#include "pmus.h"
#include "stat.h"

static void print_line(void *data __maybe_unused, const char *line)
{
	pr_debug("  %s\n", line);
}

static void explain(struct perf_pmu *pmu, struct generic_mapping *map)
{
	struct strbuf names = STRBUF_INIT;

	if (map->firmware) {
		pr_debug("%s on PMU %s: %s\n", generic_event__name(map->event), pmu->name,
			 generic_mapping__meaning(map));
	} else if (!generic_mapping__explain(map, pmu) &&
		   !generic_meaning__names(&map->meaning, ", ", &names)) {
		pr_debug("%s is %s/%s/ (%s)\n", generic_event__name(map->event), pmu->name,
			 map->encoding,
			 map->nr_matches ? names.buf : generic_mapping__why_unnamed(map, pmu));
		generic_mapping__print(map, /*names=*/false, print_line, /*data=*/NULL);
	}
	strbuf_release(&names);
	generic_mapping__exit(map);
}

static void explain_if_used(struct evlist *evlist, const char *pmu_filter, struct perf_pmu *pmu,
			    const struct generic_event *event)
{
	struct generic_mapping map = {};
	struct evsel *evsel;

	evlist__for_each_entry(evlist, evsel) {
		bool own = evsel__core_pmu(evsel) == pmu;

		if (!evsel__core_pmu(evsel))
			continue;
		if (!map.event)
			generic_mapping__read(&map, pmu, event);

		if (map.listed && own && evsel__counts_mapping(evsel, &map)) {
			explain(pmu, &map);
			return;
		}
		if (map.listed || evsel__generic_event(evsel) != event)
			continue;

		/* A name in events/ makes no event at all for a PMU that lacks it. */
		if (!evsel__has_generic_type(evsel) && !own)
			own = perf_pmu__may_be_meant(pmu, evsel->name, pmu_filter);
		if (own && perf_pmu__explain_absence(pmu, event, /*fp=*/NULL))
			return;
	}
}

/**
 * evlist__explain_generic_events_on() - if verbose, say what each generic event is
 * @evlist: the events
 * @pmu_filter: the one PMU that is wanted, or NULL
 *
 * Prints a few lines for each generic event and PMU, where the kernel describes them.
 */
void evlist__explain_generic_events_on(struct evlist *evlist, const char *pmu_filter)
{
	struct perf_pmu *pmu = NULL;

	while (verbose > 0 && (pmu = perf_pmus__scan_core(pmu))) {
		if (!perf_pmu__lists_generic_events(pmu))
			continue;

		for (int i = 0; i < GENERIC_EVENTS_MAX; i++)
			explain_if_used(evlist, pmu_filter, pmu, &generic_events()[i]);
	}
}

void evlist__explain_generic_events(struct evlist *evlist)
{
	evlist__explain_generic_events_on(evlist, /*pmu_filter=*/NULL);
}

static bool has_counted(struct evlist *evlist, const struct perf_pmu *pmu,
			const struct generic_mapping *map)
{
	struct evsel *evsel;

	evlist__for_each_entry(evlist, evsel) {
		if (evsel->supported && evsel__core_pmu(evsel) == pmu &&
		    evsel__counts_mapping(evsel, map))
			return true;
	}

	return false;
}

static void print_meaning(FILE *fp, struct perf_pmu *pmu, struct generic_mapping *map)
{
	if (!generic_mapping__explain(map, pmu))
		fprintf(fp, "  %s: %s\n", generic_event__name(map->event),
			generic_mapping__meaning(map));
	generic_mapping__exit(map);
}

/* Return true if @event was counted with its accesses, and the quotient is no miss rate. */
static bool note_pair(FILE *fp, struct evlist *evlist, struct perf_pmu *pmu,
		      const struct generic_event *event)
{
	const struct generic_event *other = generic_event__accesses(event);
	struct generic_mapping misses, accesses;

	if (!other || !generic_verdict__may_be_no(event->dir))
		return false;

	generic_mapping__read(&misses, pmu, event);
	generic_mapping__judge(&misses, pmu);
	if (!misses.pair || misses.pair->verdict != GENERIC_VERDICT_NO)
		return false;

	generic_mapping__read(&accesses, pmu, other);
	if (!has_counted(evlist, pmu, &misses) || !has_counted(evlist, pmu, &accesses))
		return false;

	fprintf(fp, "%s / %s is not a miss rate on PMU %s: %s\n", generic_event__name(event),
		generic_event__name(other), pmu->name, generic_verdict__reason(misses.pair));
	print_meaning(fp, pmu, &misses);
	print_meaning(fp, pmu, &accesses);

	return true;
}

/* An event can be there for each cgroup, or with other modifiers. */
static bool is_repeated(struct evlist *evlist, const struct evsel *evsel)
{
	struct evsel *first;

	evlist__for_each_entry(evlist, first) {
		if (first->core.attr.config == evsel->core.attr.config &&
		    first->core.attr.config1 == evsel->core.attr.config1 &&
		    first->core.attr.type == evsel->core.attr.type &&
		    evsel__generic_event(first) == evsel__generic_event(evsel))
			return first != evsel;
	}

	return false;
}

static int read_config(const char *var, const char *value, void *wanted)
{
	if (!strcmp(var, "stat.event-notes"))
		*(bool *)wanted = perf_config_bool(var, value);

	return 0;
}

/**
 * evlist__note_generic_events() - after perf stat's table, say where it misleads
 * @evlist: the events
 * @config: perf stat's
 * @counted: there is a table
 *
 * Names each quotient that is no miss rate, each event that does not exist, and each group
 * that does not fit.
 */
void evlist__note_generic_events(struct evlist *evlist, const struct perf_stat_config *config,
				 bool counted)
{
	bool wanted = true, noted = false;
	FILE *fp = config->output;
	struct evsel *evsel, *misfit = NULL;

	perf_config(read_config, &wanted);
	if (!wanted || quiet || config->csv_output || config->json_output)
		return;

	evlist__for_each_entry(evlist, evsel) {
		const struct generic_event *event = NULL;

		if (!evsel->supported && !evsel->skippable && evsel__leader(evsel) != misfit &&
		    evsel__explain_misfit(evsel, fp)) {
			misfit = evsel__leader(evsel);
			noted = true;
		}

		/* Most raw events are turned away quickly, for the sake of short runs. */
		if (evsel__has_generic_type(evsel) ||
		    (evsel->name && strcasestr(evsel->name, "miss")))
			event = evsel__generic_event(evsel);
		if (!event || !evsel__core_pmu(evsel) || is_repeated(evlist, evsel))
			continue;

		if (!evsel->supported)
			noted |= !evsel->skippable && evsel__explain_absence(evsel, fp);
		else if (counted)
			noted |= note_pair(fp, evlist, evsel__core_pmu(evsel), event);
	}

	if (noted)
		fputs("To hide these notes: perf config stat.event-notes=false\n\n", fp);
}
