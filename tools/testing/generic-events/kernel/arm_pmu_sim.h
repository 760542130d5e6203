/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Compiled ahead of the unmodified PMUv3 driver, to change what it reads.
 *
 *   pmu_sim.counters=N		fewer general counters, as a hypervisor can give
 */
#ifndef ARM_PMU_SIM_H
#define ARM_PMU_SIM_H

#include <linux/bitfield.h>
#include <linux/moduleparam.h>
#include <linux/perf/arm_pmu.h>
#include <linux/perf/arm_pmuv3.h>

static int sim_counters = -1;
__module_param_call("pmu_sim.", counters, &param_ops_int, &sim_counters, 0, -1, 0);

static inline u64 sim_read_pmcr(void)
{
	u64 pmcr = read_pmcr();

	return sim_counters < 0 ? pmcr : u64_replace_bits(pmcr, sim_counters, ARMV8_PMU_PMCR_N);
}

#define read_pmcr sim_read_pmcr

#endif
