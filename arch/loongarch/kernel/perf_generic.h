/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LOONGARCH_PERF_GENERIC_H
#define _LOONGARCH_PERF_GENERIC_H

#include <linux/perf_event.h>

/* perf_event.c */
int loongarch_pmu_raw_config(struct perf_event *event);
int loongarch_pmu_nr_counters(struct pmu *pmu, bool fixed);

/* perf_generic.c */
void loongarch_pmu_describe(struct pmu *pmu);

#endif /* _LOONGARCH_PERF_GENERIC_H */
