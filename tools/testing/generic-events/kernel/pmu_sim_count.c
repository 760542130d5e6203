// SPDX-License-Identifier: GPL-2.0
/*
 * x86 PMU simulator: the counting, and the overflows.
 *
 * With pmu_sim.icount, a counter of instructions gets those of its rings. Any
 * other counter advances with the TSC, whatever its event and its rings.
 *
 * Callers have interrupts off, but an NMI's handler may come in at any point.
 * So each amount is taken, and added to a counter, in one instruction.
 */

#include <linux/atomic.h>
#include <linux/bitops.h>
#include <linux/kernel.h>
#include <linux/percpu.h>
#include <asm/msr.h>
#include <asm/tsc.h>

#include "pmu_sim.h"

/* Slow enough that P6's 32 bits do not wrap between two reads in a test. */
#define TSC_SHIFT	4
/* No guest lives to count this far, so an event that only counts needs no alarm. */
#define NEVER		BIT_ULL(38)

/* A PMU with no global control never writes it, so it starts out open. */
DEFINE_PER_CPU(struct pmu_sim_counters, pmu_sim_counters) = { .open = ULONG_MAX };

u64 pmu_sim_value_mask = U64_MAX;

static bool is_true(u8 mode)
{
	return pmu_sim_icount && (mode & PMU_SIM_INSTRUCTIONS);
}

/* How much a counter at @value can take without overflowing. */
static u64 room(u64 value)
{
	return ~value & pmu_sim_value_mask;
}

static u64 take_ticks(struct pmu_sim_counters *counters)
{
	u64 last = READ_ONCE(counters->last_tick), now = rdtsc() >> TSC_SHIFT;

	return cmpxchg_local(&counters->last_tick, last, now) == last ? now - last : 0;
}

/**
 * pmu_sim_advance() - settle the time since the last call, before anything changes
 * @counters: this CPU's
 */
void pmu_sim_advance(struct pmu_sim_counters *counters)
{
	u64 kernel, user, ticks = take_ticks(counters);
	bool interrupt = false;
	unsigned long todo;

	pmu_sim_clock_take(&kernel, &user);
	for (todo = counters->selected & counters->open; todo; todo &= todo - 1) {
		int i = __ffs(todo);
		u8 mode = counters->mode[i];
		u64 amount = ticks;

		if (is_true(mode))
			amount = (mode & PMU_SIM_KERNEL ? kernel : 0) +
				 (mode & PMU_SIM_USER ? user : 0);

		if (amount > room(xadd(&counters->value[i], amount))) {
			set_bit(i, &counters->overflowed);
			interrupt |= !!(mode & PMU_SIM_INTERRUPTS);
		}
	}

	if (interrupt)
		pmu_sim_raise_pmi();
}

/**
 * pmu_sim_plan() - after a change, run the clock and set the alarm as the counters need
 * @counters: this CPU's
 *
 * The alarm is early for a counter that the TSC outruns, and is then set again.
 */
void pmu_sim_plan(struct pmu_sim_counters *counters)
{
	u64 nearest = U64_MAX;
	bool any_true = false;
	unsigned long todo;

	for (todo = counters->selected & counters->open; todo; todo &= todo - 1) {
		int i = __ffs(todo);
		u8 mode = counters->mode[i];
		u64 left = room(counters->value[i]);

		any_true |= is_true(mode);
		if ((mode & PMU_SIM_INTERRUPTS) && left < NEVER)
			nearest = min(nearest, (left + 1) << (is_true(mode) ? 0 : TSC_SHIFT));
	}

	pmu_sim_clock_run(any_true);
	if (nearest != U64_MAX)
		pmu_sim_set_alarm(nearest);
}
