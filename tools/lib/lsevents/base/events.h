/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
#ifndef __LSEVENTS_EVENTS_H
#define __LSEVENTS_EVENTS_H

#include <linux/perf_event.h>
#include <stdint.h>

/* A machine has a core PMU for each type of core. */
#define LSE_MAX_PMUS	8
#define LSE_NR_HARDWARE	PERF_COUNT_HW_MAX
#define LSE_PER_CACHE	(PERF_COUNT_HW_CACHE_OP_MAX * PERF_COUNT_HW_CACHE_RESULT_MAX)
#define LSE_NR_EVENTS	(LSE_NR_HARDWARE + PERF_COUNT_HW_CACHE_MAX * LSE_PER_CACHE)

/* The index of a cache event, as in LSE_CACHE_EVENT(LL, READ, MISS). */
#define LSE_CACHE_EVENT(cache, op, result)					\
	(LSE_NR_HARDWARE + PERF_COUNT_HW_CACHE_##cache * LSE_PER_CACHE +	\
	 PERF_COUNT_HW_CACHE_OP_##op * PERF_COUNT_HW_CACHE_RESULT_MAX +		\
	 PERF_COUNT_HW_CACHE_RESULT_##result)

/* The sysctl that makes plain events follow their task, and what stands for it where it is not. */
#define LSE_FOLLOW	"perf_generic_follow"
#define LSE_NO_FOLLOW	"absent"

/* The names in generic_events/. Everywhere, an event is known by its index in this array. */
extern const char *const lse_event_names[LSE_NR_EVENTS];

int lse_event_by_name(const char *name);
int lse_event_by_spelling(const char *text);
const char *lse_hardware_file(int event);
uint32_t lse_event_type(int event);
uint64_t lse_event_config(int event);
int lse_event_accesses(int misses);

#endif
