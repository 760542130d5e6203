/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_GENERIC_MOCK_H
#define __PERF_GENERIC_MOCK_H

#include <stdbool.h>

struct perf_pmu;

/* In generic-events.c. Returns what @check does. */
int with_mock_pmu(bool has_events, int (*check)(struct perf_pmu *pmu));

#endif /* __PERF_GENERIC_MOCK_H */
