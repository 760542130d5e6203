/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Compiled ahead of s390's unmodified driver, to give it a counter facility. One counter of
 * soft_pmu.c stands for the basic set, and another for the problem-state set.
 */
#ifndef S390_PMU_SIM_H
#define S390_PMU_SIM_H

#include <linux/perf_event.h>
#include <asm/cpu_mf.h>

#include "soft_pmu.h"

#define SIM_NR_SETS		2
#define SIM_SET_BIT(set)	(2 << (set))
#define SIM_SET_SIZE		32

static inline int sim_qctri(struct cpumf_ctr_info *info)
{
	*info = (struct cpumf_ctr_info) { .cfvn = 3, .csvn = 6, .auth_ctl = soft_pmu_sets };

	return 0;
}

static inline int sim_lcctl(u64 control)
{
	for (int set = 0; set < SIM_NR_SETS; set++)
		soft_pmu_set_control(set, control, control & SIM_SET_BIT(set));

	return 0;
}

static inline int sim_ecctr(u64 counter, u64 *value)
{
	*value = soft_pmu_read(counter / SIM_SET_SIZE % SIM_NR_SETS);

	return 0;
}

#define cpum_cf_avail()	1
#define qctri		sim_qctri
#define lcctl		sim_lcctl
#define ecctr		sim_ecctr

/* The driver has a prefix of its own. */
#undef pr_fmt

#endif
