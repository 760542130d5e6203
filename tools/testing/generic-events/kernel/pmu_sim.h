/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PMU_SIM_H
#define PMU_SIM_H

#include <linux/bits.h>
#include <linux/percpu-defs.h>
#include <linux/types.h>

/* Counters are numbered as in Intel's global control: the fixed ones start at 32. */
#define PMU_SIM_COUNTERS	40

/* A counter's mode. */
#define PMU_SIM_KERNEL		BIT(0)
#define PMU_SIM_USER		BIT(1)
#define PMU_SIM_INSTRUCTIONS	BIT(2)
#define PMU_SIM_INTERRUPTS	BIT(3)

/**
 * struct pmu_sim_counters - one CPU's counters, with the vendor's layout decoded
 * @value: the counts, of which the bits in pmu_sim_value_mask are valid
 * @mode: what each counts, and whether it interrupts
 * @selected: the counters that their own control enables
 * @open: those that the global control enables
 * @overflowed: the global status
 * @last_tick: the synthetic time up to which @value is settled
 */
struct pmu_sim_counters {
	u64 value[PMU_SIM_COUNTERS];
	u8 mode[PMU_SIM_COUNTERS];
	unsigned long selected, open, overflowed;
	u64 last_tick;
};

/* pmu_sim_clock.c */
void pmu_sim_clock_init(void);
void pmu_sim_clock_run(bool run);
void pmu_sim_clock_take(u64 *kernel, u64 *user);
void pmu_sim_clock_enter_nmi(void);
void pmu_sim_clock_leave_nmi(void);
extern bool pmu_sim_icount;

/* pmu_sim_count.c */
DECLARE_PER_CPU(struct pmu_sim_counters, pmu_sim_counters);
extern u64 pmu_sim_value_mask;
void pmu_sim_advance(struct pmu_sim_counters *counters);
void pmu_sim_plan(struct pmu_sim_counters *counters);

/* pmu_sim_cpuid.c */
void pmu_sim_edit_leaf(u32 leaf, u32 subleaf, u32 *regs[4]);
int pmu_sim_set_cores(const char *types);

/* pmu_sim_irq.c */
int pmu_sim_irq_init(void);
void pmu_sim_send_nmi(int cpu);
void pmu_sim_raise_pmi(void);
void pmu_sim_set_alarm(u64 cycles);

/* pmu_sim_msr.c */
int pmu_sim_read(u32 msr, u64 *value);
int pmu_sim_write(u32 msr, u64 value);
u64 pmu_sim_rdpmc(int counter);
void pmu_sim_choose_layout(void);
void pmu_sim_choose_width(void);

#endif
