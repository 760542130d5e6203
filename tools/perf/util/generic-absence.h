/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_GENERIC_ABSENCE_H
#define __PERF_GENERIC_ABSENCE_H

#include <stdbool.h>
#include <stdio.h>

struct evsel;
struct generic_event;
struct perf_pmu;

bool perf_pmu__may_be_meant(const struct perf_pmu *pmu, const char *events, const char *pmu_filter);
bool perf_pmu__explain_absence(struct perf_pmu *pmu, const struct generic_event *event, FILE *fp);
bool evsel__explain_absence(const struct evsel *evsel, FILE *fp);
void generic_events__explain_absent(const char *events, const char *pmu_filter);

#endif /* __PERF_GENERIC_ABSENCE_H */
