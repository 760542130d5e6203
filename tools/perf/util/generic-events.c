// SPDX-License-Identifier: GPL-2.0
/* What the kernel says about its generic events, joined with the vendor's list. */

#include <api/fs/fs.h>
#include <errno.h>
#include <limits.h>
#include <linux/ctype.h>
#include <linux/kernel.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "evsel.h"
#include "generic-events.h"
#include "pmu.h"
#include "pmu-events/pmu-events.h"

#define HW(_id, _dir, _file, _alias)					\
	[PERF_COUNT_HW_##_id] = {					\
		PERF_TYPE_HARDWARE, PERF_COUNT_HW_##_id, _dir, _file, NULL, _alias }

static struct generic_event events[GENERIC_EVENTS_MAX] = {
	HW(CPU_CYCLES, "cycles", "cpu-cycles", "cycles"),
	HW(INSTRUCTIONS, "instructions", "instructions", NULL),
	HW(CACHE_REFERENCES, "cache-references", "cache-references", NULL),
	HW(CACHE_MISSES, "cache-misses", "cache-misses", NULL),
	HW(BRANCH_INSTRUCTIONS, "branches", "branch-instructions", "branches"),
	HW(BRANCH_MISSES, "branch-misses", "branch-misses", NULL),
	HW(BUS_CYCLES, "bus-cycles", "bus-cycles", NULL),
	HW(STALLED_CYCLES_FRONTEND, "stalled-cycles-frontend", "stalled-cycles-frontend",
	   "idle-cycles-frontend"),
	HW(STALLED_CYCLES_BACKEND, "stalled-cycles-backend", "stalled-cycles-backend",
	   "idle-cycles-backend"),
	HW(REF_CPU_CYCLES, "ref-cycles", "ref-cycles", NULL),
};

static void name_cache_event(struct generic_event *event, u8 cache, u8 op, u8 result)
{
	event->type = PERF_TYPE_HW_CACHE;
	event->id = cache | op << 8 | result << 16;
	__evsel__hw_cache_type_op_res_name(cache, op, result, event->dir, sizeof(event->dir));
	for (size_t i = 0; event->dir[i]; i++)
		event->file[i] = event->dir[i] == '-' ? '_' : tolower(event->dir[i]);
	event->name = evsel__is_cache_op_valid(cache, op) ? event->dir : event->file;
}

static void name_events(void)
{
	struct generic_event *event = events;

	for (; event < events + PERF_COUNT_HW_MAX; event++)
		event->name = event->file;

	for (u8 cache = 0; cache < PERF_COUNT_HW_CACHE_MAX; cache++) {
		for (u8 op = 0; op < PERF_COUNT_HW_CACHE_OP_MAX; op++) {
			for (u8 result = 0; result < PERF_COUNT_HW_CACHE_RESULT_MAX; result++)
				name_cache_event(event++, cache, op, result);
		}
	}
}

/**
 * generic_events() - the table of generic events
 *
 * Return: GENERIC_EVENTS_MAX entries: the hardware events by ID, then the rest.
 */
const struct generic_event *generic_events(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, name_events);

	return events;
}

/* The first line of an event's file, or "". */
static void read_terms(struct perf_pmu *pmu, const struct generic_event *event, char *terms,
		       size_t size)
{
	char name[NAME_MAX], path[PATH_MAX], *text;
	size_t len;

	terms[0] = '\0';
	scnprintf(name, sizeof(name), "events/%s", event->file);
	if (!perf_pmu__pathname_scnprintf(path, sizeof(path), pmu->name, name) ||
	    filename__read_str(path, &text, &len))
		return;

	/* A line that is cut to fit could still parse, as another event. */
	len = text ? strcspn(text, "\n") : 0;
	if (len && len < size)
		scnprintf(terms, size, "%.*s", (int)len, text);
	free(text);
}

/*
 * Not by way of the PMU's aliases: there, a vendor's event of the same name
 * replaces the kernel's terms.
 */
static __u64 raw_config(struct perf_pmu *pmu, u32 type, u32 id, __u64 *config1)
{
	const struct generic_event *all = generic_events();
	struct perf_event_attr attr = {};
	char terms[GENERIC_ENCODING_SIZE] = "";

	for (int i = 0; i < GENERIC_EVENTS_MAX; i++) {
		if (all[i].type == type && all[i].id == id)
			read_terms(pmu, &all[i], terms, sizeof(terms));
	}

	*config1 = 0;
	if (!terms[0] || perf_pmu__config_string(pmu, &attr, terms))
		return 0;

	*config1 = attr.config1;
	return attr.config;
}

/**
 * perf_pmu__event() - the raw config of a generic hardware event
 * @pmu: a core PMU
 * @id: one of enum perf_hw_id
 *
 * Return: the config, or 0 if events/ has no valid file for @id.
 */
__u64 perf_pmu__event(struct perf_pmu *pmu, unsigned int id)
{
	__u64 config1;

	return raw_config(pmu, PERF_TYPE_HARDWARE, id, &config1);
}

/**
 * perf_pmu__cache_event() - the raw config and config1 of a generic cache event
 * @pmu: a core PMU
 * @id: cache | op << 8 | result << 16
 * @config1: receives config1, or 0
 *
 * Return: the config, or 0 if events/ has no valid file for @id.
 */
__u64 perf_pmu__cache_event(struct perf_pmu *pmu, unsigned int id, __u64 *config1)
{
	return raw_config(pmu, PERF_TYPE_HW_CACHE, id, config1);
}

/**
 * perf_pmu__lists_generic_events() - does the kernel say which events a PMU has?
 * @pmu: the PMU
 *
 * Return: false if only opening an event can tell.
 */
bool perf_pmu__lists_generic_events(struct perf_pmu *pmu)
{
	return pmu->is_core && perf_pmu__file_exists(pmu, "generic_events");
}

/**
 * perf_pmu__has_generic_event() - look an event up in generic_events/
 * @pmu: the PMU
 * @event: the event
 *
 * events/ cannot tell: x86 has files there for events that do not open.
 *
 * Return: true if it is listed.
 */
bool perf_pmu__has_generic_event(struct perf_pmu *pmu, const struct generic_event *event)
{
	char name[NAME_MAX];

	scnprintf(name, sizeof(name), "generic_events/%s", event->dir);

	return perf_pmu__file_exists(pmu, name);
}

struct match_state {
	struct perf_pmu *pmu;
	struct generic_mapping *mappings;
};

static int match_vendor_event(const struct pmu_event *pe,
			      const struct pmu_events_table *table __maybe_unused, void *data)
{
	struct match_state *state = data;
	struct perf_event_attr attr = {};

	/* An event that needs a term which this PMU lacks matches nothing. */
	if (!pe->event || perf_pmu__config_string(state->pmu, &attr, pe->event))
		return 0;

	for (int i = 0; i < GENERIC_EVENTS_MAX; i++) {
		struct generic_mapping *map = &state->mappings[i];
		struct vendor_event *more;

		if (!map->config || map->config != attr.config || map->config1 != attr.config1)
			continue;

		more = realloc(map->matches, (map->nr_matches + 1) * sizeof(*more));
		if (!more)
			return -ENOMEM;

		map->matches = more;
		more[map->nr_matches++] = (struct vendor_event) { pe->name, pe->desc };
	}

	return 0;
}

/**
 * generic_mappings__new() - what a PMU makes of the generic events
 * @pmu: a PMU that lists its generic events
 * @type: the type of the events to look up, or PERF_TYPE_MAX for both
 * @details: also read the encodings, and search the vendor's list, which is slow
 *
 * Return: an entry for each of generic_events(), or NULL if out of memory.
 */
struct generic_mapping *generic_mappings__new(struct perf_pmu *pmu, u32 type, bool details)
{
	struct match_state state = { pmu, calloc(GENERIC_EVENTS_MAX, sizeof(*state.mappings)) };

	if (!state.mappings)
		return NULL;

	for (int i = 0; i < GENERIC_EVENTS_MAX; i++) {
		const struct generic_event *event = &generic_events()[i];
		struct generic_mapping *map = &state.mappings[i];

		map->event = event;
		map->listed = (type == PERF_TYPE_MAX || type == event->type) &&
			      perf_pmu__has_generic_event(pmu, event);
		if (!map->listed || !details)
			continue;

		read_terms(pmu, event, map->encoding, sizeof(map->encoding));
		if (event->type == PERF_TYPE_HARDWARE)
			map->config = perf_pmu__event(pmu, event->id);
		else
			map->config = perf_pmu__cache_event(pmu, event->id, &map->config1);
	}

	if (details && pmu->events_table &&
	    pmu_events_table__for_each_event(pmu->events_table, pmu, match_vendor_event, &state)) {
		generic_mappings__delete(state.mappings);
		return NULL;
	}

	return state.mappings;
}

/**
 * generic_mappings__delete() - free the result of generic_mappings__new()
 * @mappings: the result, or NULL
 */
void generic_mappings__delete(struct generic_mapping *mappings)
{
	for (int i = 0; mappings && i < GENERIC_EVENTS_MAX; i++)
		free(mappings[i].matches);
	free(mappings);
}

/**
 * generic_mapping__why_unnamed() - explain a mapping with details and no match
 * @map: the mapping
 * @pmu: its PMU
 *
 * Return: a phrase for the user.
 */
const char *generic_mapping__why_unnamed(const struct generic_mapping *map,
					 const struct perf_pmu *pmu)
{
	if (!map->config)
		return "the encoding cannot be parsed";
	if (!pmu->events_table)
		return "perf has no vendor event list for this CPU";

	return "no vendor event has this encoding";
}
