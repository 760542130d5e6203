/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_GENERIC_EVENTS_H
#define __PERF_GENERIC_EVENTS_H

#include <linux/perf_event.h>
#include <linux/types.h>
#include <stdbool.h>
#include <stddef.h>

struct perf_pmu;

#define GENERIC_ENCODING_SIZE 128
#define GENERIC_EVENTS_MAX						\
	(PERF_COUNT_HW_MAX + PERF_COUNT_HW_CACHE_MAX *			\
	 PERF_COUNT_HW_CACHE_OP_MAX * PERF_COUNT_HW_CACHE_RESULT_MAX)

/**
 * struct generic_event - the names of a generic hardware or cache event
 * @type: PERF_TYPE_HARDWARE or PERF_TYPE_HW_CACHE
 * @id: perf_event_attr::config, without a PMU type
 * @dir: its directory in generic_events/
 * @file: its file in events/
 * @name: what to give to -e: the legacy name, or @file if there is none
 * @alias: another legacy name, or NULL
 */
struct generic_event {
	u32 type;
	u32 id;
	char dir[32];
	char file[32];
	const char *name;
	const char *alias;
};

/**
 * struct vendor_event - an entry of the vendor's event list
 * @name: its name
 * @desc: its short description, or NULL
 */
struct vendor_event {
	const char *name;
	const char *desc;
};

/**
 * struct generic_mapping - what one PMU makes of a generic event
 * @event: the event
 * @listed: the PMU has it; the rest is set only then, and only on request
 * @encoding: its terms, or "" if they cannot be read
 * @config: its raw config, or 0 if the terms cannot be parsed
 * @config1: its raw config1
 * @matches: the vendor's events with that config and config1
 * @nr_matches: how many
 */
struct generic_mapping {
	const struct generic_event *event;
	bool listed;
	char encoding[GENERIC_ENCODING_SIZE];
	__u64 config;
	__u64 config1;
	struct vendor_event *matches;
	size_t nr_matches;
};

const struct generic_event *generic_events(void);

__u64 perf_pmu__event(struct perf_pmu *pmu, unsigned int id);
__u64 perf_pmu__cache_event(struct perf_pmu *pmu, unsigned int id, __u64 *config1);
bool perf_pmu__lists_generic_events(struct perf_pmu *pmu);
bool perf_pmu__has_generic_event(struct perf_pmu *pmu, const struct generic_event *event);

struct generic_mapping *generic_mappings__new(struct perf_pmu *pmu, u32 type, bool details);
void generic_mappings__delete(struct generic_mapping *mappings);
const char *generic_mapping__why_unnamed(const struct generic_mapping *map,
					 const struct perf_pmu *pmu);

#endif /* __PERF_GENERIC_EVENTS_H */
