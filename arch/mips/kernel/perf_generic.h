/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _MIPS_PERF_GENERIC_H
#define _MIPS_PERF_GENERIC_H

#include <linux/perf_event.h>

/* perf_event_mipsxx.c */
int mipspmu_raw_config(struct perf_event *event);
int mipspmu_nr_counters(struct pmu *pmu, bool fixed);

/* perf_generic.c */
void mipspmu_describe(struct pmu *pmu);

#endif /* _MIPS_PERF_GENERIC_H */
