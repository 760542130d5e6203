/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMU_SIM_H
#define PMU_SIM_H

#include <linux/types.h>

/* pmu_sim_cpuid.c */
void pmu_sim_edit_leaf(u32 leaf, u32 subleaf, u32 *regs[4]);
int pmu_sim_set_cores(const char *types);

/* pmu_sim_msr.c */
int pmu_sim_read(u32 msr, u64 *value);
int pmu_sim_write(u32 msr, u64 value);
u64 pmu_sim_rdpmc(int counter);
void pmu_sim_choose_layout(void);

#endif
