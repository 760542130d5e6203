// SPDX-License-Identifier: GPL-2.0
/*
 * x86 PMU simulator: the timer that finds an overflow, and the NMI that reports it.
 */

#include <linux/cpuhotplug.h>
#include <linux/hardirq.h>
#include <linux/hrtimer.h>
#include <linux/init.h>
#include <linux/irq_work.h>
#include <linux/math64.h>
#include <linux/percpu.h>
#include <linux/smp.h>
#include <asm/apic.h>
#include <asm/irq_regs.h>
#include <asm/msr.h>
#include <asm/nmi.h>
#include <asm/tsc.h>

#include "pmu_sim.h"
#include "pmu_sim_compat.h"

/* Long enough to get back to user mode, where a counter may have its last few to count. */
#define MIN_ALARM_US	100

struct sim_alarm {
	u64 due;		/* by the TSC: U64_MAX if it is not set, 0 if it must not be */
	struct irq_work start;	/* An NMI cannot start a timer. */
	struct hrtimer timer;
};

struct nmi_state {
	struct pt_regs *interrupted;	/* by the timer, while that raises a PMI */
	struct pt_regs own;
	bool swapped;
};

static DEFINE_PER_CPU(struct sim_alarm, sim_alarm);
static DEFINE_PER_CPU(struct nmi_state, nmi_state);

/**
 * pmu_sim_send_nmi() - from any context, even between the two writes of another IPI
 * @cpu: the receiver, which may be this CPU
 */
void pmu_sim_send_nmi(int cpu)
{
	u32 destination = apic_read(APIC_ICR2);

	apic_icr_write(APIC_DM_NMI, cpu_physical_id(cpu));
	apic_write(APIC_ICR2, destination);
}

/**
 * pmu_sim_raise_pmi() - interrupt this CPU for an overflow, unless its LVTPC is masked
 */
void pmu_sim_raise_pmi(void)
{
	if (apic_read(APIC_LVTPC) & APIC_LVT_MASKED)
		return;

	if (!in_nmi())
		raw_cpu_write(nmi_state.interrupted, get_irq_regs());
	pmu_sim_send_nmi(raw_smp_processor_id());
	raw_cpu_write(nmi_state.interrupted, NULL);
}

/* A sample must show the code that the timer interrupted, and not the timer's. */
static int before_driver(unsigned int type, struct pt_regs *regs)
{
	struct nmi_state *nmi = raw_cpu_ptr(&nmi_state);

	pmu_sim_clock_enter_nmi();
	nmi->swapped = nmi->interrupted;
	if (nmi->swapped) {
		nmi->own = *regs;
		*regs = *nmi->interrupted;
	}

	return NMI_DONE;
}

/* NMIs merge, so ours cannot be told from others. The clock's have no other taker. */
static int after_driver(unsigned int type, struct pt_regs *regs)
{
	struct nmi_state *nmi = raw_cpu_ptr(&nmi_state);

	if (nmi->swapped)
		*regs = nmi->own;
	pmu_sim_clock_leave_nmi();

	return NMI_HANDLED;
}

/* A kernel that failed to calibrate the TSC has 0. */
static u32 cycles_per_us(void)
{
	return tsc_khz / 1000 ?: 1000;
}

/**
 * pmu_sim_set_alarm() - have this CPU's counters advanced, unless that is due sooner
 * @cycles: after how long, by the TSC
 */
void pmu_sim_set_alarm(u64 cycles)
{
	u64 due = rdtsc() + max_t(u64, cycles, MIN_ALARM_US * cycles_per_us());
	struct sim_alarm *this = raw_cpu_ptr(&sim_alarm);

	if (due < this->due) {
		this->due = due;
		irq_work_queue(&this->start);
	}
}

static void start_timer(struct irq_work *work)
{
	struct sim_alarm *this = container_of(work, struct sim_alarm, start);
	u64 due = READ_ONCE(this->due), now = rdtsc();

	if (due && due != U64_MAX)
		hrtimer_start(&this->timer,
			      div_u64((max(due, now) - now) * NSEC_PER_USEC, cycles_per_us()),
			      HRTIMER_MODE_REL_PINNED_HARD);
}

static enum hrtimer_restart ring(struct hrtimer *timer)
{
	struct pmu_sim_counters *counters = raw_cpu_ptr(&pmu_sim_counters);

	if (raw_cpu_read(sim_alarm.due))
		raw_cpu_write(sim_alarm.due, U64_MAX);
	pmu_sim_advance(counters);
	pmu_sim_plan(counters);

	return HRTIMER_NORESTART;
}

static int allow_alarm(unsigned int cpu)
{
	struct sim_alarm *this = per_cpu_ptr(&sim_alarm, cpu);

	init_irq_work(&this->start, start_timer);
	hrtimer_setup(&this->timer, ring, CLOCK_MONOTONIC, HRTIMER_MODE_REL_PINNED_HARD);
	WRITE_ONCE(this->due, U64_MAX);

	return 0;
}

/* Or the timer would move to another CPU. */
static int forbid_alarm(unsigned int cpu)
{
	struct sim_alarm *this = per_cpu_ptr(&sim_alarm, cpu);

	WRITE_ONCE(this->due, 0);
	irq_work_sync(&this->start);
	hrtimer_cancel(&this->timer);

	return 0;
}

/**
 * pmu_sim_irq_init() - put our handlers around the driver's, which must be registered
 *
 * Return: 0 or a negative errno.
 */
int __init pmu_sim_irq_init(void)
{
	int ret;

	ret = register_nmi_handler(NMI_LOCAL, before_driver, NMI_FLAG_FIRST, "pmu_sim") ?:
	      register_nmi_handler(NMI_LOCAL, after_driver, 0, "pmu_sim") ?:
	      cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "pmu_sim:online", allow_alarm, forbid_alarm);

	return min(ret, 0);
}
