/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_GENERIC_EVSEL_H
#define __PERF_GENERIC_EVSEL_H

#include <linux/types.h>
#include <stdbool.h>

struct evsel;
struct generic_event;
struct perf_pmu;

const struct generic_event *generic_events__next_name(const char **text);

bool evsel__has_generic_type(const struct evsel *evsel);
bool evsel__has_generic_name(const struct evsel *evsel);
struct perf_pmu *evsel__core_pmu(const struct evsel *evsel);
const struct generic_event *evsel__generic_event(const struct evsel *evsel);
bool evsel__counts_event(const struct evsel *evsel, struct perf_pmu *pmu,
			 const struct generic_event *event);
u64 evsel__generic_cache_id(const struct evsel *evsel);

#endif /* __PERF_GENERIC_EVSEL_H */
