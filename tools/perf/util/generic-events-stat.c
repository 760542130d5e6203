// SPDX-License-Identifier: GPL-2.0
/* What the generic events of a session count, and where their names mislead. */

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "debug.h"
#include "evlist.h"
#include "evsel.h"
#include "generic-absence.h"
#include "generic-events-stat.h"
#include "generic-evsel.h"
#include "generic-group.h"
#include "generic-mapping.h"
#include "pmu.h"
#include "pmus.h"
#include "stat.h"

static void print_line(void *data __maybe_unused, const char *line)
{
	pr_debug("  %s\n", line);
}

static void explain(struct perf_pmu *pmu, const struct generic_mapping *map)
{
	const char *name = generic_event__name(map->event);
	struct generic_meaning meaning = {};
	struct strbuf names = STRBUF_INIT;

	if (generic_mapping__explain(map, pmu, &meaning))
		return;

	if (map->firmware) {
		pr_debug("%s on PMU %s: %s\n", name, pmu->name, meaning.said.text);
	} else if (!generic_meaning__names(&meaning, ", ", &names)) {
		pr_debug("%s is %s/%s/ (%s)\n", name, pmu->name, map->encoding,
			 meaning.match == GENERIC_MATCH_EXACT ? names.buf :
			 generic_mapping__why_unnamed(map, pmu));
		generic_event__print(map->event, &meaning, /*names=*/false, print_line, NULL);
	}
	strbuf_release(&names);
	generic_meaning__exit(&meaning);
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

		if (map.listed && own && evsel__counts_event(evsel, pmu, event)) {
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
 * evlist__explain_generic_events() - if verbose, say what each generic event is
 * @evlist: the events
 * @pmu_filter: the one PMU that is wanted, or NULL
 *
 * Prints a few lines for each generic event and PMU, where the kernel describes them.
 */
void evlist__explain_generic_events(struct evlist *evlist, const char *pmu_filter)
{
	struct perf_pmu *pmu = NULL;

	while (verbose > 0 && (pmu = perf_pmus__scan_core(pmu))) {
		if (!perf_pmu__lists_generic_events(pmu))
			continue;

		for (int i = 0; i < GENERIC_EVENTS_MAX; i++)
			explain_if_used(evlist, pmu_filter, pmu, &generic_events()[i]);
	}
}

static bool has_counted(struct evlist *evlist, struct perf_pmu *pmu,
			const struct generic_event *event)
{
	struct evsel *evsel;

	evlist__for_each_entry(evlist, evsel) {
		if (evsel->supported && evsel__core_pmu(evsel) == pmu &&
		    evsel__counts_event(evsel, pmu, event))
			return true;
	}

	return false;
}

static bool note_broken(FILE *fp, const struct evsel *evsel, struct perf_pmu *pmu)
{
	struct generic_mapping map;
	struct lse_pool pool = {};

	if (!evsel__broken_event(evsel, pmu, &map))
		return false;

	fprintf(fp, "%s is broken on PMU %s\n  %s\n", generic_event__name(map.event), pmu->name,
		generic_core__warning(&pool, &pmu->generic_cpu->core, map.event, map.encoding));
	lse_pool_free(&pool);

	return true;
}

/* Return true if @event was counted with its accesses, and the quotient is no miss rate. */
static bool note_pair(FILE *fp, struct evlist *evlist, struct perf_pmu *pmu,
		      const struct generic_event *event)
{
	const struct generic_event *other = generic_event__accesses(event);
	struct generic_meaning misses = {}, accesses = {};
	struct generic_mapping above, below;
	bool noted;

	if (!perf_pmu__gives_no_rate(pmu, event) || !has_counted(evlist, pmu, event) ||
	    !has_counted(evlist, pmu, other))
		return false;

	generic_mapping__read(&above, pmu, event);
	generic_mapping__read(&below, pmu, other);
	noted = !generic_mapping__explain(&above, pmu, &misses) &&
		!generic_mapping__explain(&below, pmu, &accesses);
	if (noted)
		fprintf(fp, "%s / %s is not a miss rate on PMU %s\n  %s: %s %s\n  %s: %s\n",
			generic_event__name(event), generic_event__name(other), pmu->name,
			generic_event__name(event), misses.said.text, misses.said.reason,
			generic_event__name(other), accesses.said.text);
	generic_meaning__exit(&misses);
	generic_meaning__exit(&accesses);

	return noted;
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

/* Return false if the user has switched the notes and the marks off. */
bool generic_events__notes_wanted(void)
{
	static bool wanted = true, known;

	if (!known)
		perf_config(read_config, &wanted);
	known = true;

	return wanted && !quiet;
}

/**
 * evlist__note_generic_events() - after perf stat's table, say where it misleads
 * @evlist: the events
 * @config: perf stat's
 * @counted: there is a table
 *
 * Names each event that is broken or does not exist, each quotient that is no miss rate, and
 * each group that does not fit.
 */
void evlist__note_generic_events(struct evlist *evlist, const struct perf_stat_config *config,
				 bool counted)
{
	struct evsel *evsel, *misfit = NULL;
	FILE *fp = config->output;
	bool noted = false;

	/* A script would take a line with an event's name for a row of the table. */
	if (counted && verbose <= 0 && !isatty(fileno(fp)))
		return;
	if (config->csv_output || config->json_output || !generic_events__notes_wanted())
		return;

	evlist__for_each_entry(evlist, evsel) {
		const struct generic_event *event = evsel__generic_event(evsel);
		struct perf_pmu *pmu = evsel__core_pmu(evsel);

		if (!evsel->supported && !evsel->skippable && evsel__leader(evsel) != misfit &&
		    evsel__explain_misfit(evsel, fp)) {
			misfit = evsel__leader(evsel);
			noted = true;
		}

		if (!pmu || is_repeated(evlist, evsel))
			continue;

		if (!evsel->supported)
			noted |= !evsel->skippable && evsel__explain_absence(evsel, fp);
		else if (counted)
			noted |= note_broken(fp, evsel, pmu) ||
				 (event && note_pair(fp, evlist, pmu, event));
	}

	if (noted)
		fputs("To hide these notes: perf config stat.event-notes=false\n\n", fp);
}
