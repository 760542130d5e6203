/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The harness includes this at the end of x86's asm/entry-common.h. The generic entry code
 * tells context tracking of each change of ring, and so tells the simulator too.
 */
#if defined(CONFIG_X86_PMU_SIM) && !defined(PMU_SIM_ENTRY_H)
#define PMU_SIM_ENTRY_H

#include <linux/context_tracking.h>

void pmu_sim_change_ring(bool user);

#define user_exit_irqoff()	(pmu_sim_change_ring(false), user_exit_irqoff())
#define user_enter_irqoff()	(user_enter_irqoff(), pmu_sim_change_ring(true))

#endif
