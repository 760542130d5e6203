/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_GENERIC_EVENTS_LIST_H
#define __PERF_GENERIC_EVENTS_LIST_H

#include <linux/types.h>
#include <stdbool.h>

struct generic_mapping;
struct perf_pmu;
struct print_callbacks;

/**
 * struct generic_list_entry - a generic event of one PMU, as perf list shows it
 * @pmu: the PMU
 * @type: PERF_TYPE_HARDWARE or PERF_TYPE_HW_CACHE
 * @name: what to give to -e
 * @alias: another way to say it, or NULL
 * @desc: a description, or NULL
 * @encoding: "pmu/terms/"; NULL without details
 */
struct generic_list_entry {
	struct perf_pmu *pmu;
	u32 type;
	const char *name;
	const char *alias;
	const char *desc;
	const char *encoding;
};

bool print_generic_events(const struct print_callbacks *print_cb, void *print_state, u32 type);
bool generic_events__has_hw_event(unsigned int id, bool *supported);
bool generic_events__lists_cache_event(const struct perf_pmu *pmu, const char *name);
void print_generic_details(const struct print_callbacks *print_cb, void *print_state,
			   struct generic_list_entry *entry, const struct generic_mapping *map);

/* In print-events.c */
void print_generic_entry(const struct print_callbacks *print_cb, void *print_state,
			 const struct generic_list_entry *entry);

#endif /* __PERF_GENERIC_EVENTS_LIST_H */
