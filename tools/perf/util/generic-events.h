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
 * struct generic_mapping - what one PMU makes of a generic event
 * @event: the event
 * @listed: the PMU has it; the rest is set only then
 * @firmware: the firmware chooses the hardware event, so there is no @encoding
 * @parsed: @encoding fits the PMU's format
 * @encoding: its terms, or "" if they cannot be read
 */
struct generic_mapping {
	const struct generic_event *event;
	bool listed;
	bool firmware;
	bool parsed;
	char encoding[GENERIC_ENCODING_SIZE];
};

const struct generic_event *generic_events(void);
const struct generic_event *generic_events__by_id(u32 type, u64 id);
const struct generic_event *generic_events__by_name(const char *name, size_t len);
int generic_event__index(const struct generic_event *event);
const char *generic_event__name(const struct generic_event *event);

__u64 perf_pmu__event(struct perf_pmu *pmu, unsigned int id);
__u64 perf_pmu__cache_event(struct perf_pmu *pmu, unsigned int id, __u64 *config1);
bool perf_pmu__lists_generic_events(struct perf_pmu *pmu);
bool perf_pmu__firmware_chooses(struct perf_pmu *pmu);
bool perf_pmu__has_generic_event(struct perf_pmu *pmu, const struct generic_event *event);
u64 perf_pmu__generic_events(struct perf_pmu *pmu, u32 type);

void generic_mapping__read(struct generic_mapping *map, struct perf_pmu *pmu,
			   const struct generic_event *event);

#endif /* __PERF_GENERIC_EVENTS_H */
