/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Compiled ahead of the unmodified PMUv3 driver, to change what it reads.
 *
 *   pmu_sim.counters=N		the general counters, up to as many as QEMU has
 *   pmu_sim.pmceid0=BITS	the common events that the core has
 *   pmu_sim.pmceid1=BITS
 */
#ifndef ARM_PMU_SIM_H
#define ARM_PMU_SIM_H

#include <linux/bitfield.h>
#include <linux/bits.h>
#include <linux/moduleparam.h>
#include <asm/sysreg.h>

#define SIM_PMCR_N	GENMASK(15, 11)

static long sim_counters = -1;
static unsigned long sim_pmceid0, sim_pmceid1;

__module_param_call("pmu_sim.", counters, &param_ops_long, &sim_counters, 0, -1, 0);
__module_param_call("pmu_sim.", pmceid0, &param_ops_ulong, &sim_pmceid0, 0, -1, 0);
__module_param_call("pmu_sim.", pmceid1, &param_ops_ulong, &sim_pmceid1, 0, -1, 0);

static __always_inline u64 sim_sysreg(const char *name, u64 value)
{
	if (!__builtin_strcmp(name, "pmcr_el0") && sim_counters >= 0)
		return u64_replace_bits(value, sim_counters, SIM_PMCR_N);
	if (!__builtin_strcmp(name, "pmceid0_el0") && sim_pmceid0)
		return sim_pmceid0;
	if (!__builtin_strcmp(name, "pmceid1_el0") && sim_pmceid0)
		return sim_pmceid1;

	return value;
}

/* Linux 6.1's driver has no accessors for these registers. */
#undef read_sysreg
#define read_sysreg(name) ({					\
	u64 __value;						\
								\
	asm volatile("mrs %0, " #name : "=r" (__value));		\
	sim_sysreg(#name, __value);				\
})

#endif
