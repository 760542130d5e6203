/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Compiled ahead of the unmodified MIPS driver, to give it the counters of soft_pmu.c. QEMU has
 * at most one, which never counts, so no event for the odd counters could run.
 */
#ifndef MIPS_PMU_SIM_H
#define MIPS_PMU_SIM_H

#include <linux/perf_event.h>
#include <asm/time.h>

#include "soft_pmu.h"

#define SIM_MODES (MIPS_PERFCTRL_K | MIPS_PERFCTRL_U | MIPS_PERFCTRL_S)

/* The selects alternate between a counter's control, which says if more follow, and its value. */
static inline u32 sim_perf_read(int select)
{
	if (select % 2)
		return soft_pmu_read(select / 2);

	return soft_pmu_control(select / 2) |
	       (select / 2 < SOFT_PMU_COUNTERS - 1 ? MIPS_PERFCTRL_M : 0);
}

static inline void sim_perf_write(int select, u32 value)
{
	if (select % 2)
		soft_pmu_write(select / 2, value);
	else
		soft_pmu_set_control(select / 2, value & ~MIPS_PERFCTRL_M, value & SIM_MODES);
}

#undef cpu_has_perf
#undef __read_32bit_c0_register
#undef __write_32bit_c0_register
#define cpu_has_perf 1

/* The driver's only other register is Cause, which it reads in the interrupt that never comes. */
#define SIM_SELECT(reg, select)				((void)#reg, (select))
#define __read_32bit_c0_register(reg, select)		sim_perf_read(SIM_SELECT(reg, select))
#define __write_32bit_c0_register(reg, select, value)	\
	sim_perf_write(SIM_SELECT(reg, select), value)

#endif
