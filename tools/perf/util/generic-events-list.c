// SPDX-License-Identifier: GPL-2.0
/* The generic events in perf list, taken from sysfs rather than probed. */

#include <limits.h>
#include <linux/kernel.h>
#include <stdio.h>
#include <strings.h>

#include "debug.h"
#include "generic-events.h"
#include "generic-events-list.h"
#include "pmu.h"
#include "pmus.h"
#include "print-events.h"
#include "strbuf.h"

static void describe(struct strbuf *desc, const struct generic_mapping *map,
		     const struct perf_pmu *pmu)
{
	if (!map->nr_matches)
		strbuf_addstr(desc, generic_mapping__why_unnamed(map, pmu));

	for (size_t i = 0; i < map->nr_matches; i++) {
		strbuf_addf(desc, "%s%s", i ? "; " : "", map->matches[i].name);
		if (map->matches[i].desc)
			strbuf_addf(desc, ": %s", map->matches[i].desc);
	}
}

static void print_mapping(const struct print_callbacks *print_cb, void *print_state,
			  const struct generic_mapping *map, const struct perf_pmu *pmu)
{
	char alias[2 * NAME_MAX], encoding[NAME_MAX + GENERIC_ENCODING_SIZE];
	struct strbuf desc = STRBUF_INIT;
	struct generic_list_entry entry = {
		.pmu	= pmu,
		.type	= map->event->type,
		.name	= map->event->name,
		.alias	= map->event->alias,
	};

	if (entry.type == PERF_TYPE_HW_CACHE) {
		scnprintf(alias, sizeof(alias), "%s/%s/", pmu->name, entry.name);
		entry.alias = alias;
	}

	if (print_cb->details) {
		describe(&desc, map, pmu);
		scnprintf(encoding, sizeof(encoding), "%s/%s/", pmu->name, map->encoding);
		entry.desc = desc.buf;
		entry.encoding = encoding;
	}

	print_generic_entry(print_cb, print_state, &entry);
	strbuf_release(&desc);
}

/**
 * print_generic_events() - print the events of one type that each core PMU lists
 * @print_cb: how to print
 * @print_state: for @print_cb
 * @type: PERF_TYPE_HARDWARE or PERF_TYPE_HW_CACHE
 *
 * Return: false if the kernel lists none, and the caller has to probe.
 */
bool print_generic_events(const struct print_callbacks *print_cb, void *print_state, u32 type)
{
	struct perf_pmu *pmu = NULL;
	bool known = false;

	while ((pmu = perf_pmus__scan_core(pmu))) {
		struct generic_mapping *maps;

		if (!perf_pmu__lists_generic_events(pmu))
			continue;

		known = true;
		maps = generic_mappings__new(pmu, type, print_cb->details);
		if (!maps)
			pr_err("Not enough memory to list the events of %s\n", pmu->name);

		for (int i = 0; maps && i < GENERIC_EVENTS_MAX; i++) {
			if (maps[i].listed)
				print_mapping(print_cb, print_state, &maps[i], pmu);
		}
		generic_mappings__delete(maps);
	}

	return known;
}

/**
 * generic_events__has_hw_event() - ask sysfs whether any core PMU has an event
 * @id: one of enum perf_hw_id
 * @supported: receives the answer
 *
 * Return: false if the kernel does not say, and the caller has to probe.
 */
bool generic_events__has_hw_event(unsigned int id, bool *supported)
{
	struct perf_pmu *pmu = NULL;
	bool known = false;

	*supported = false;
	while (!*supported && (pmu = perf_pmus__scan_core(pmu))) {
		*supported = perf_pmu__has_generic_event(pmu, &generic_events()[id]);
		known = known || *supported || perf_pmu__lists_generic_events(pmu);
	}

	return known;
}

/**
 * generic_events__lists_cache_event() - does print_generic_events() show this?
 * @pmu: a PMU
 * @name: one of its named events
 *
 * Return: true if @name is either spelling of a cache event that @pmu lists.
 */
bool generic_events__lists_cache_event(const struct perf_pmu *pmu, const char *name)
{
	const struct generic_event *all = generic_events();

	for (int i = PERF_COUNT_HW_MAX; pmu->is_core && i < GENERIC_EVENTS_MAX; i++) {
		if (!strcasecmp(name, all[i].file) || !strcasecmp(name, all[i].dir))
			return perf_pmu__has_generic_event(perf_pmus__find(pmu->name), &all[i]);
	}

	return false;
}
