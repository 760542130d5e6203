// SPDX-License-Identifier: GPL-2.0
/*
 * Counters for LoongArch, MIPS and s390, where QEMU has none that count. Each advances with the
 * time while its control lets it run, whatever the event, and raises no interrupt.
 *
 *   pmu_sim.sets=BITS	s390's authorized sets: 2 is the basic one, and 4 the problem-state one
 */

#include <linux/init.h>
#include <linux/irqflags.h>
#include <linux/moduleparam.h>
#include <linux/percpu.h>
#include <linux/printk.h>
#include <linux/sched/clock.h>

#include "soft_pmu.h"

unsigned int soft_pmu_sets = 6;
__module_param_call("pmu_sim.", sets, &param_ops_uint, &soft_pmu_sets, 0, -1, 0);

struct soft_counter {
	u64 control, value, since;
	bool runs;
};

static DEFINE_PER_CPU(struct soft_counter, soft_counters[SOFT_PMU_COUNTERS]);

/* About one count in a microsecond, so that 31 bits last through a test. */
static struct soft_counter *settled(int index)
{
	struct soft_counter *counter = raw_cpu_ptr(&soft_counters[index]);
	u64 now = local_clock() >> 10;
	unsigned long flags;

	raw_local_irq_save(flags);
	if (counter->runs && now >= counter->since)
		counter->value += now - counter->since + 1;
	counter->since = now;
	raw_local_irq_restore(flags);

	return counter;
}

u64 soft_pmu_read(int index)
{
	return settled(index)->value;
}

void soft_pmu_write(int index, u64 value)
{
	settled(index)->value = value;
}

u64 soft_pmu_control(int index)
{
	return raw_cpu_ptr(&soft_counters[index])->control;
}

void soft_pmu_set_control(int index, u64 control, bool runs)
{
	struct soft_counter *counter = settled(index);

	counter->control = control;
	counter->runs = runs;
}

/* Return the control of the first counter that runs, with its number in bits 32 and up, or 0. */
u64 soft_pmu_programmed(void)
{
	for (int i = 0; i < SOFT_PMU_COUNTERS; i++) {
		if (raw_cpu_ptr(&soft_counters[i])->runs)
			return (u64)i << 32 | soft_pmu_control(i);
	}

	return 0;
}

static int __init soft_pmu_init(void)
{
	pr_info("simulated PMU: counts are synthetic\n");
	return 0;
}
core_initcall(soft_pmu_init);
