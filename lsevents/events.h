/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_EVENTS_H
#define LSEVENTS_EVENTS_H

#include <linux/perf_event.h>

#define NR_HARDWARE	PERF_COUNT_HW_MAX
#define NR_PER_CACHE	(PERF_COUNT_HW_CACHE_OP_MAX * PERF_COUNT_HW_CACHE_RESULT_MAX)
#define NR_EVENTS	(NR_HARDWARE + PERF_COUNT_HW_CACHE_MAX * NR_PER_CACHE)

/* As in generic_events/. An index into this stands for the event. */
extern const char *const event_names[NR_EVENTS];

int event_by_name(const char *name);
int event_by_spelling(const char *text);
const char *hardware_file(int event);
struct perf_event_attr event_attr(int event);

#endif
