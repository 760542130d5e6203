// SPDX-License-Identifier: GPL-2.0
/*
 * x86 PMU simulator: the registers, kept per CPU, and the counting.
 *
 *   pmu_sim.caps=HEX		the value of IA32_PERF_CAPABILITIES
 *   pmu_sim.fault=offcore|all	MSRs that fault, as under many hypervisors
 *
 * An enabled counter advances with the TSC, whatever event it is set to.
 */

#include <linux/init.h>
#include <linux/irqflags.h>
#include <linux/percpu.h>
#include <linux/perf_event.h>
#include <linux/string.h>
#include <asm/msr.h>
#include <asm/perf_event_p4.h>
#include <asm/tsc.h>

#include "pmu_sim.h"
#include "pmu_sim_compat.h"

#define MAX_REGS	ARCH_P4_MAX_CCCR
#define MAX_FIXED	8
/* Slow enough that P6's 32 bits do not wrap between two reads in a test. */
#define TSC_SHIFT	4

enum kind { SELECT, COUNTER, FIXED_CTRL, FIXED, GLOBAL_CTRL, OFFCORE, OFFMODULE, CAPS, NR_KINDS };

/* @count registers of one kind, at MSRs @base, @base + @stride, ... */
struct bank {
	enum kind kind;
	u32 base, count, stride;
};

static const struct bank intel_banks[] = {
	{ SELECT,	MSR_ARCH_PERFMON_EVENTSEL0,		10, 1 },
	{ COUNTER,	MSR_ARCH_PERFMON_PERFCTR0,		10, 1 },
	{ COUNTER,	MSR_IA32_PMC0,				10, 1 },
	{ FIXED,	MSR_CORE_PERF_FIXED_CTR0,		MAX_FIXED, 1 },
	{ SELECT,	MSR_IA32_PMC_V6_GP0_CFG_A,		16, MSR_IA32_PMC_V6_STEP },
	{ COUNTER,	MSR_IA32_PMC_V6_GP0_CTR,		16, MSR_IA32_PMC_V6_STEP },
	{ FIXED,	MSR_IA32_PMC_V6_FX0_CTR,		MAX_FIXED, MSR_IA32_PMC_V6_STEP },
	{ FIXED_CTRL,	MSR_CORE_PERF_FIXED_CTR_CTRL,		1, 1 },
	{ GLOBAL_CTRL,	MSR_CORE_PERF_GLOBAL_CTRL,		1, 1 },
	{ OFFCORE,	MSR_OFFCORE_RSP_0,			2, 1 },
	{ OFFMODULE,	0x3e0,					4, 1 },
	{ CAPS,		MSR_IA32_PERF_CAPABILITIES,		1, 1 },
	{}
};

static const struct bank netburst_banks[] = {
	{ SELECT,	MSR_P4_BPU_CCCR0,			ARCH_P4_MAX_CCCR, 1 },
	{ COUNTER,	MSR_P4_BPU_PERFCTR0,			ARCH_P4_MAX_CCCR, 1 },
	{}
};

static const struct bank amd_banks[] = {
	{ SELECT,	MSR_K7_EVNTSEL0,			4, 1 },
	{ COUNTER,	MSR_K7_PERFCTR0,			4, 1 },
	{ SELECT,	MSR_F15H_PERF_CTL,			6, 2 },
	{ COUNTER,	MSR_F15H_PERF_CTR,			6, 2 },
	{ GLOBAL_CTRL,	MSR_AMD64_PERF_CNTR_GLOBAL_CTL,		1, 1 },
	{}
};

struct sim_cpu {
	u64 regs[NR_KINDS][MAX_REGS];
	u64 last_tick;
};

/* A PMU with no global control never writes it, so it starts out open. */
static DEFINE_PER_CPU(struct sim_cpu, sim_cpu) = { .regs[GLOBAL_CTRL][0] = U64_MAX };

static const struct bank *banks = intel_banks;
static unsigned long faulting;
static u64 caps;

static bool counter_enabled(const struct sim_cpu *cpu, int i)
{
	const u64 *select = cpu->regs[SELECT];

	if (banks == netburst_banks)
		return select[i] & P4_CCCR_ENABLE;

	if (!(select[i] & (ARCH_PERFMON_EVENTSEL_USR | ARCH_PERFMON_EVENTSEL_OS)))
		return false;

	/* P6 has one enable bit for both of its counters. */
	if (banks == intel_banks && !boot_cpu_has(X86_FEATURE_ARCH_PERFMON))
		return select[0] & ARCH_PERFMON_EVENTSEL_ENABLE;

	return (select[i] & ARCH_PERFMON_EVENTSEL_ENABLE) &&
	       (cpu->regs[GLOBAL_CTRL][0] & BIT_ULL(i));
}

static bool fixed_enabled(const struct sim_cpu *cpu, int i)
{
	u64 ctrl = cpu->regs[FIXED_CTRL][0] >> (i * INTEL_FIXED_BITS_STRIDE);

	return (ctrl & (INTEL_FIXED_0_KERNEL | INTEL_FIXED_0_USER)) &&
	       (cpu->regs[GLOBAL_CTRL][0] & BIT_ULL(INTEL_PMC_IDX_FIXED + i));
}

/* Settle the time since the last access before anything changes. */
static void advance(struct sim_cpu *cpu)
{
	u64 now = rdtsc() >> TSC_SHIFT, ticks = now - cpu->last_tick;
	int i;

	cpu->last_tick = now;
	for (i = 0; i < MAX_REGS; i++) {
		if (counter_enabled(cpu, i))
			cpu->regs[COUNTER][i] += ticks;
		if (i < MAX_FIXED && fixed_enabled(cpu, i))
			cpu->regs[FIXED][i] += ticks;
	}
}

static void access_reg(enum kind kind, int index, u64 *value, bool write)
{
	struct sim_cpu *cpu;
	unsigned long flags;

	raw_local_irq_save(flags);
	cpu = raw_cpu_ptr(&sim_cpu);
	advance(cpu);
	if (write)
		cpu->regs[kind][index] = *value;
	else
		*value = kind == CAPS ? caps : cpu->regs[kind][index];
	raw_local_irq_restore(flags);
}

static int access_msr(u32 msr, u64 *value, bool write)
{
	const struct bank *bank;

	for (bank = banks; bank->count; bank++) {
		u32 offset = msr - bank->base;

		if (offset >= bank->count * bank->stride || offset % bank->stride)
			continue;
		if (faulting & BIT(bank->kind))
			return -EIO;

		access_reg(bank->kind, offset / bank->stride, value, write);
		return 0;
	}

	return -ENOENT;
}

/**
 * pmu_sim_read() - RDMSR on this CPU
 * @msr: the register
 * @value: receives its value
 *
 * Return: 0, -EIO for a fault, or -ENOENT to let the emulator answer.
 */
int pmu_sim_read(u32 msr, u64 *value)
{
	if (banks == netburst_banks && msr == MSR_IA32_MISC_ENABLE) {
		*value = native_read_msr(msr) | MSR_IA32_MISC_ENABLE_EMON;
		return 0;
	}

	return access_msr(msr, value, false);
}

/**
 * pmu_sim_write() - WRMSR on this CPU
 * @msr: the register
 * @value: its new value
 *
 * Return: 0, -EIO for a fault, or -ENOENT to let the emulator take it.
 */
int pmu_sim_write(u32 msr, u64 value)
{
	return access_msr(msr, &value, true);
}

/**
 * pmu_sim_rdpmc() - RDPMC on this CPU
 * @counter: ECX of the instruction
 *
 * Return: the count. The topdown metrics read as 0.
 */
u64 pmu_sim_rdpmc(int counter)
{
	int index = counter & 0xff;
	u64 value = 0;

	if (!(counter & INTEL_PMC_FIXED_RDPMC_METRICS) && !WARN_ON_ONCE(index >= MAX_REGS))
		access_reg(counter & INTEL_PMC_FIXED_RDPMC_BASE ? FIXED : COUNTER, index,
			   &value, false);

	return value;
}

/**
 * pmu_sim_choose_layout() - place the registers as the boot CPU's vendor does
 */
void __init pmu_sim_choose_layout(void)
{
	u8 vendor = boot_cpu_data.x86_vendor;

	if (vendor == X86_VENDOR_AMD || vendor == X86_VENDOR_HYGON)
		banks = amd_banks;
	else if (vendor == X86_VENDOR_INTEL && boot_cpu_data.x86 == 0xf)
		banks = netburst_banks;
}

static int __init parse_caps(char *arg)
{
	return arg ? kstrtou64(arg, 16, &caps) : -EINVAL;
}
early_param("pmu_sim.caps", parse_caps);

static int __init parse_fault(char *arg)
{
	if (arg && !strcmp(arg, "offcore"))
		faulting = BIT(OFFCORE) | BIT(OFFMODULE);
	else if (arg && !strcmp(arg, "all"))
		faulting = ULONG_MAX;
	else
		return -EINVAL;

	return 0;
}
early_param("pmu_sim.fault", parse_fault);
