/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_GENERIC_MAPPING_H
#define __PERF_GENERIC_MAPPING_H

#include "generic-events.h"
#include "generic-meaning.h"

struct evsel;

const struct generic_event *generic_event__accesses(const struct generic_event *misses);
void generic_event__print(const struct generic_event *event, const struct generic_meaning *meaning,
			  bool names, void (*print)(void *data, const char *line), void *data);

struct generic_cpu *perf_pmu__generic_cpu(struct perf_pmu *pmu);
bool perf_pmu__has_broken(struct perf_pmu *pmu, const struct generic_event *event);
bool perf_pmu__gives_no_rate(struct perf_pmu *pmu, const struct generic_event *misses);
bool evsel__broken_event(const struct evsel *evsel, struct perf_pmu *pmu,
			 struct generic_mapping *map);

int generic_mapping__explain(const struct generic_mapping *map, struct perf_pmu *pmu,
			     struct generic_meaning *meaning);
const char *generic_mapping__why_unnamed(const struct generic_mapping *map,
					 const struct perf_pmu *pmu);

const char *generic_core__warning(struct lse_pool *pool, const struct lse_core *core,
				  const struct generic_event *event, const char *terms);

#endif /* __PERF_GENERIC_MAPPING_H */
