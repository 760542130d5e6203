/* SPDX-License-Identifier: GPL-2.0 */
#ifndef SOFT_PMU_H
#define SOFT_PMU_H

#include <linux/types.h>

#define SOFT_PMU_COUNTERS 4

extern unsigned int soft_pmu_sets;

u64 soft_pmu_read(int index);
void soft_pmu_write(int index, u64 value);
u64 soft_pmu_control(int index);
void soft_pmu_set_control(int index, u64 control, bool runs);
u64 soft_pmu_programmed(void);

#endif
