// SPDX-License-Identifier: GPL-2.0
/*
 * x86 PMU simulator: the registers, kept per CPU.
 *
 *   pmu_sim.caps=HEX		the value of IA32_PERF_CAPABILITIES
 *   pmu_sim.fault=offcore|all	MSRs that fault, as under many hypervisors
 */

#include <linux/init.h>
#include <linux/irqflags.h>
#include <linux/percpu.h>
#include <linux/perf_event.h>
#include <linux/string.h>
#include <asm/msr.h>
#include <asm/paravirt.h>
#include <asm/perf_event_p4.h>

#include "pmu_sim.h"
#include "pmu_sim_compat.h"

/* Netburst's event selection registers, and after a gap those that choose a PEBS metric. */
#define NR_ESCRS	(MSR_P4_PEBS_MATRIX_VERT - MSR_P4_BSU_ESCR0 + 1)
#define MAX_GENERAL	ARCH_P4_MAX_CCCR
#define MAX_FIXED	(PMU_SIM_COUNTERS - INTEL_PMC_IDX_FIXED)

/* The same on P6, on later Intel CPUs and on AMD's, with nothing that modifies the event. */
#define INSTRUCTIONS_RETIRED	0xc0

enum kind {
	SELECT, FIXED_CTRL, GLOBAL_CTRL, OFFCORE, OFFMODULE, ESCR,
	NR_STORED,	/* The kinds above read as they were written. */
	COUNTER = NR_STORED, FIXED, STATUS, STATUS_CLEAR, CAPS,
};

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
	{ STATUS,	MSR_CORE_PERF_GLOBAL_STATUS,		1, 1 },
	{ STATUS_CLEAR,	MSR_CORE_PERF_GLOBAL_OVF_CTRL,		1, 1 },
	{ OFFCORE,	MSR_OFFCORE_RSP_0,			2, 1 },
	{ OFFMODULE,	0x3e0,					4, 1 },
	{ CAPS,		MSR_IA32_PERF_CAPABILITIES,		1, 1 },
	{}
};

static const struct bank netburst_banks[] = {
	{ SELECT,	MSR_P4_BPU_CCCR0,			ARCH_P4_MAX_CCCR, 1 },
	{ COUNTER,	MSR_P4_BPU_PERFCTR0,			ARCH_P4_MAX_CCCR, 1 },
	{ ESCR,		MSR_P4_BSU_ESCR0,			NR_ESCRS, 1 },
	{}
};

/* The driver keeps the numbers of the last three to itself. */
static const struct bank knights_corner_banks[] = {
	{ SELECT,	MSR_KNC_EVNTSEL0,			2, 1 },
	{ COUNTER,	MSR_KNC_PERFCTR0,			2, 1 },
	{ STATUS,	0x2d,					1, 1 },
	{ STATUS_CLEAR,	0x2e,					1, 1 },
	{ GLOBAL_CTRL,	0x2f,					1, 1 },
	{}
};

static const struct bank amd_banks[] = {
	{ SELECT,	MSR_K7_EVNTSEL0,			4, 1 },
	{ COUNTER,	MSR_K7_PERFCTR0,			4, 1 },
	{ SELECT,	MSR_F15H_PERF_CTL,			6, 2 },
	{ COUNTER,	MSR_F15H_PERF_CTR,			6, 2 },
	{ GLOBAL_CTRL,	MSR_AMD64_PERF_CNTR_GLOBAL_CTL,		1, 1 },
	{ STATUS,	MSR_AMD64_PERF_CNTR_GLOBAL_STATUS,	1, 1 },
	{ STATUS_CLEAR,	MSR_AMD64_PERF_CNTR_GLOBAL_STATUS_CLR,	1, 1 },
	{}
};

struct stored {
	u64 regs[NR_STORED][NR_ESCRS];
};

static DEFINE_PER_CPU(struct stored, stored) = { .regs[GLOBAL_CTRL][0] = U64_MAX };

static const struct bank *banks = intel_banks;
static unsigned long faulting;
static u64 caps;

static bool is_p6(void)
{
	return banks == intel_banks && !boot_cpu_has(X86_FEATURE_ARCH_PERFMON);
}

static void set_mode(struct pmu_sim_counters *counters, int i, u8 mode, bool enabled)
{
	counters->mode[i] = mode;
	__assign_bit(i, &counters->selected, enabled && (mode & (PMU_SIM_KERNEL | PMU_SIM_USER)));
}

static void decode_select(struct pmu_sim_counters *counters, int i, u64 select)
{
	bool enabled = select & ARCH_PERFMON_EVENTSEL_ENABLE;
	u8 mode = 0;

	/* Netburst has its event and rings in other registers, so it only counts. */
	if (banks == netburst_banks) {
		set_mode(counters, i, PMU_SIM_KERNEL | PMU_SIM_USER, select & P4_CCCR_ENABLE);
		return;
	}

	if (select & ARCH_PERFMON_EVENTSEL_OS)
		mode |= PMU_SIM_KERNEL;
	if (select & ARCH_PERFMON_EVENTSEL_USR)
		mode |= PMU_SIM_USER;
	if (select & ARCH_PERFMON_EVENTSEL_INT)
		mode |= PMU_SIM_INTERRUPTS;
	if ((select & AMD64_RAW_EVENT_MASK) == INSTRUCTIONS_RETIRED)
		mode |= PMU_SIM_INSTRUCTIONS;

	/* P6 has one enable bit for both of its counters. */
	if (is_p6() && !i)
		counters->open = enabled ? ULONG_MAX : 0;
	set_mode(counters, i, mode, enabled || is_p6());
}

static void decode_fixed_ctrl(struct pmu_sim_counters *counters, u64 ctrl, u64 changed)
{
	int i;

	for (i = 0; i < MAX_FIXED && changed;
	     i++, ctrl >>= INTEL_FIXED_BITS_STRIDE, changed >>= INTEL_FIXED_BITS_STRIDE) {
		u8 mode = i ? 0 : PMU_SIM_INSTRUCTIONS;

		if (ctrl & INTEL_FIXED_0_KERNEL)
			mode |= PMU_SIM_KERNEL;
		if (ctrl & INTEL_FIXED_0_USER)
			mode |= PMU_SIM_USER;
		if (ctrl & INTEL_FIXED_0_ENABLE_PMI)
			mode |= PMU_SIM_INTERRUPTS;
		set_mode(counters, INTEL_PMC_IDX_FIXED + i, mode, true);
	}
}

static u64 read_reg(struct pmu_sim_counters *counters, enum kind kind, int index)
{
	switch (kind) {
	case COUNTER:
		return counters->value[index] & pmu_sim_value_mask;
	case FIXED:
		return counters->value[INTEL_PMC_IDX_FIXED + index] & pmu_sim_value_mask;
	case STATUS:
		return counters->overflowed;
	case STATUS_CLEAR:
		return 0;
	case CAPS:
		return caps;
	default:
		return raw_cpu_ptr(&stored)->regs[kind][index];
	}
}

static void write_reg(struct pmu_sim_counters *counters, enum kind kind, int index, u64 value)
{
	u64 old = 0;

	if (kind < NR_STORED)
		old = xchg(&raw_cpu_ptr(&stored)->regs[kind][index], value);

	switch (kind) {
	case SELECT:
		decode_select(counters, index, value);
		break;
	case FIXED_CTRL:
		decode_fixed_ctrl(counters, value, value ^ old);
		break;
	case GLOBAL_CTRL:
		counters->open = value;
		break;
	case COUNTER:
		counters->value[index] = value;
		break;
	case FIXED:
		counters->value[INTEL_PMC_IDX_FIXED + index] = value;
		break;
	case STATUS_CLEAR:
		counters->overflowed &= ~value;
		break;
	default:
		break;
	}
}

static void access_reg(enum kind kind, int index, u64 *value, bool write)
{
	struct pmu_sim_counters *counters;
	unsigned long flags;

	raw_local_irq_save(flags);
	counters = raw_cpu_ptr(&pmu_sim_counters);
	pmu_sim_advance(counters);
	if (write) {
		write_reg(counters, kind, index, *value);
		pmu_sim_plan(counters);
	} else {
		*value = read_reg(counters, kind, index);
	}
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
	bool fixed = counter & INTEL_PMC_FIXED_RDPMC_BASE;
	int index = counter & 0xff;
	u64 value = 0;

	if (!(counter & INTEL_PMC_FIXED_RDPMC_METRICS) &&
	    !WARN_ON_ONCE(index >= (fixed ? MAX_FIXED : MAX_GENERAL)))
		access_reg(fixed ? FIXED : COUNTER, index, &value, false);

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
	else if (vendor == X86_VENDOR_INTEL && boot_cpu_data.x86 == 0xb)
		banks = knights_corner_banks;
}

/**
 * pmu_sim_choose_width() - make the counters as wide as the driver takes them to be
 */
void __init pmu_sim_choose_width(void)
{
	u32 eax = 0xa, ebx, ecx = 0, edx;
	int bits = 48;

	__cpuid(&eax, &ebx, &ecx, &edx);
	if (banks == netburst_banks)
		bits = ARCH_P4_CNTRVAL_BITS;
	else if (banks == knights_corner_banks)
		bits = 40;
	else if (is_p6())
		bits = 32;
	else if (banks == intel_banks)
		bits = clamp((eax >> 16) & 0xff, 32U, 64U);

	pmu_sim_value_mask = GENMASK_ULL(bits - 1, 0);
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
