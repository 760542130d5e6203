/* SPDX-License-Identifier: GPL-2.0 */
/* Compiled ahead of LoongArch's unmodified driver, to give it the counters of soft_pmu.c. */
#ifndef LOONGARCH_PMU_SIM_H
#define LOONGARCH_PMU_SIM_H

#include <linux/bitfield.h>
#include <linux/perf_event.h>

#include "soft_pmu.h"

/* This header takes the place of the flag with which the driver's Makefile says the same. */
#pragma GCC diagnostic ignored "-Woverride-init"

#define SIM_LEVELS (CSR_PERFCTRL_PLV0 | CSR_PERFCTRL_PLV1 | CSR_PERFCTRL_PLV2 | CSR_PERFCTRL_PLV3)

/* The registers alternate between a counter's control and its value. */
static inline u64 sim_csr_read(int reg)
{
	return reg % 2 ? soft_pmu_read(reg / 2) : soft_pmu_control(reg / 2);
}

static inline void sim_csr_write(u64 value, int reg)
{
	if (reg % 2)
		soft_pmu_write(reg / 2, value);
	else
		soft_pmu_set_control(reg / 2, value, value & SIM_LEVELS);
}

#undef cpu_has_pmp
#undef read_cpucfg
#undef csr_read64
#undef csr_write64
#define cpu_has_pmp		1
#define read_cpucfg(...)	(FIELD_PREP(CPUCFG6_PMNUM, SOFT_PMU_COUNTERS - 1) | CPUCFG6_PMBITS)
#define csr_read64(reg)		sim_csr_read((reg) - LOONGARCH_CSR_PERFCTRL0)
#define csr_write64(value, reg)	sim_csr_write(value, (reg) - LOONGARCH_CSR_PERFCTRL0)

#endif
