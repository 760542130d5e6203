// SPDX-License-Identifier: GPL-2.0
/*
 * x86 PMU simulator: the instructions that each CPU executes, in each ring.
 *
 *   pmu_sim.icount	says that QEMU runs with -icount 0
 *
 * The TSC then advances by one for each instruction of any CPU, and QEMU runs
 * the CPUs in turns, which the guest is not told of. So a CPU that counts
 * sends an NMI to each of the others. That stays pending until the other's
 * turn begins, whose handler ends this CPU's turn and sends an NMI back, which
 * in the same way marks the beginning of this CPU's next turn.
 */

#include <linux/atomic.h>
#include <linux/cpumask.h>
#include <linux/init.h>
#include <linux/percpu.h>
#include <linux/sched.h>
#include <linux/smp.h>
#include <asm/apic.h>
#include <asm/msr.h>
#include <asm/tsc.h>

#include "pmu_sim.h"
#include "pmu_sim_entry.h"

#define OWNER_BITS	14
#define NOBODY		((1 << OWNER_BITS) - 1)
/* Two CPUs can wait for each other's payment, each in an NMI that interrupted its own. */
#define MAX_WAITS	16

struct sim_clock {
	u64 executed[2];	/* indexed by @user */
	atomic_t payers;	/* other CPUs that may be about to add to @executed */
	bool running, user, user_before_nmi;
};

static DEFINE_PER_CPU(struct sim_clock, sim_clock);

/* Whose turn it is and, above that, the TSC up to which it has been paid. */
static u64 turn = NOBODY;

static bool icount_given __initdata;
bool pmu_sim_icount;

static void mark_others(int me)
{
	int cpu;

	for_each_online_cpu(cpu) {
		if (cpu != me)
			pmu_sim_send_nmi(cpu);
	}
}

/* Change the turn from @old to @next at the TSC @now, and pay its owner. */
static bool end_turn(struct sim_clock *clock, u64 old, u64 now, int next)
{
	u64 *sum = clock && clock->running ? &clock->executed[clock->user] : NULL;
	bool foreign = sum && clock != raw_cpu_ptr(&sim_clock), ended;

	if (foreign)
		atomic_inc(&clock->payers);
	ended = cmpxchg(&turn, old, now | next) == old;
	if (ended && sum)
		xadd(sum, (now - (old & ~NOBODY)) >> OWNER_BITS);
	if (foreign)
		atomic_dec(&clock->payers);

	return ended;
}

/*
 * Pay the owner of the turn, which this CPU has just ended unless it is the owner. The NMIs
 * go out first: if QEMU changes CPUs before the exchange, that fails and they go out again.
 */
static void settle(bool counting)
{
	int me = raw_smp_processor_id(), owner, next;
	struct sim_clock *clock;
	u64 old, now;

	do {
		old = READ_ONCE(turn);
		now = rdtsc() << OWNER_BITS;
		owner = old & NOBODY;
		clock = owner == NOBODY ? NULL : per_cpu_ptr(&sim_clock, owner);

		next = me;
		/* Idle CPUs that took turns would wake each other for ever. */
		if (owner != me && counting && !is_idle_task(current)) {
			mark_others(me);
		} else if (owner != me) {
			next = NOBODY;
			if (clock && cpu_online(owner))
				pmu_sim_send_nmi(owner);
		}
	} while (!end_turn(clock, old, now, next));
}

/**
 * pmu_sim_change_ring() - this CPU enters or leaves the kernel, with interrupts off
 * @user: whether it goes to user mode
 */
void pmu_sim_change_ring(bool user)
{
	if (raw_cpu_read(sim_clock.running))
		settle(true);
	raw_cpu_write(sim_clock.user, user);
}

/**
 * pmu_sim_clock_enter_nmi() - begin an NMI, which the entry code does not report
 */
void pmu_sim_clock_enter_nmi(void)
{
	struct sim_clock *clock = raw_cpu_ptr(&sim_clock);

	if (pmu_sim_icount)
		settle(clock->running);
	clock->user_before_nmi = clock->user;
	clock->user = false;
}

/**
 * pmu_sim_clock_leave_nmi() - go back to the ring that the NMI interrupted
 */
void pmu_sim_clock_leave_nmi(void)
{
	pmu_sim_change_ring(raw_cpu_read(sim_clock.user_before_nmi));
}

/**
 * pmu_sim_clock_run() - start or stop this CPU's clock
 * @run: whether a counter needs it
 */
void pmu_sim_clock_run(bool run)
{
	if (run && !raw_cpu_read(sim_clock.running))
		settle(true);
	raw_cpu_write(sim_clock.running, run);
}

/**
 * pmu_sim_clock_take() - get what this CPU has executed since the last call
 * @kernel: receives the instructions in kernel mode
 * @user: receives those in user mode
 */
void pmu_sim_clock_take(u64 *kernel, u64 *user)
{
	struct sim_clock *clock = raw_cpu_ptr(&sim_clock);
	int i;

	*kernel = 0;
	*user = 0;
	if (!clock->running)
		return;

	settle(true);
	/* QEMU may have left a CPU between its exchange and its payment. A PAUSE lets it go on. */
	for (i = 0; i < MAX_WAITS && atomic_read(&clock->payers); i++) {
		cpu_relax();
		settle(true);
	}
	*kernel = xchg(&clock->executed[false], 0);
	*user = xchg(&clock->executed[true], 0);
}

/**
 * pmu_sim_clock_init() - allow true counts, once the NMIs have their handlers
 */
void __init pmu_sim_clock_init(void)
{
	BUILD_BUG_ON(CONFIG_NR_CPUS > NOBODY);
	pmu_sim_icount = icount_given;
}

static int __init parse_icount(char *arg)
{
	icount_given = true;
	/* QEMU's timer runs at 1 GHz. To measure it is slow, as each PAUSE ends a turn. */
	lapic_timer_period = NSEC_PER_SEC / HZ;

	return 0;
}
early_param("pmu_sim.icount", parse_icount);
