// SPDX-License-Identifier: GPL-2.0
/*
 * x86 PMU simulator: takes over CPUID, RDMSR, WRMSR and RDPMC through pv_ops,
 * so that the perf drivers and /dev/cpu/N/msr reach it unmodified.
 *
 *   pmu_sim.cores=0011	switches it on, and gives each CPU's core type
 */

#define pr_fmt(fmt) "pmu_sim: " fmt

#include <linux/init.h>
#include <linux/kdebug.h>
#include <linux/kernel.h>
#include <linux/uaccess.h>
#include <asm/msr.h>
#include <asm/paravirt.h>
#include <asm/trapnr.h>

#include "pmu_sim.h"

#define RDPMC_OPCODE 0x330f

static struct pv_cpu_ops emulator;

static void sim_cpuid(u32 *eax, u32 *ebx, u32 *ecx, u32 *edx)
{
	u32 leaf = *eax, subleaf = *ecx, *regs[] = { eax, ebx, ecx, edx };

	emulator.cpuid(eax, ebx, ecx, edx);
	pmu_sim_edit_leaf(leaf, subleaf, regs);
}

static u64 sim_read_msr(u32 msr)
{
	u64 value = 0;
	int err = pmu_sim_read(msr, &value);

	WARN(err == -EIO, "unchecked RDMSR from 0x%x\n", msr);

	return err == -ENOENT ? emulator.read_msr(msr) : value;
}

static bool sim_took_write(u32 msr, u64 value)
{
	int err = pmu_sim_write(msr, value);

	WARN(err == -EIO, "unchecked WRMSR to 0x%x\n", msr);

	return err != -ENOENT;
}

/* The other three hooks changed their signatures when wrmsrq() came. */
#ifdef PMU_SIM_SPLIT_MSR_VALUES

static u64 sim_read_msr_safe(u32 msr, int *err)
{
	u64 value = 0;

	*err = pmu_sim_read(msr, &value);

	return *err == -ENOENT ? emulator.read_msr_safe(msr, err) : value;
}

static void sim_write_msr(u32 msr, u32 low, u32 high)
{
	if (!sim_took_write(msr, (u64)high << 32 | low))
		emulator.write_msr(msr, low, high);
}

static int sim_write_msr_safe(u32 msr, u32 low, u32 high)
{
	int err = pmu_sim_write(msr, (u64)high << 32 | low);

	return err == -ENOENT ? emulator.write_msr_safe(msr, low, high) : err;
}

#else

static int sim_read_msr_safe(u32 msr, u64 *value)
{
	int err = pmu_sim_read(msr, value);

	return err == -ENOENT ? emulator.read_msr_safe(msr, value) : err;
}

static void sim_write_msr(u32 msr, u64 value)
{
	if (!sim_took_write(msr, value))
		emulator.write_msr(msr, value);
}

static int sim_write_msr_safe(u32 msr, u64 value)
{
	int err = pmu_sim_write(msr, value);

	return err == -ENOENT ? emulator.write_msr_safe(msr, value) : err;
}

#endif

/* In user mode, QEMU checks that RDPMC is allowed, and then calls it an invalid opcode. */
static int user_rdpmc(struct notifier_block *block, unsigned long type, void *data)
{
	struct die_args *trap = data;
	struct pt_regs *regs = trap->regs;
	u16 opcode;
	u64 value;

	if (type != DIE_TRAP || trap->trapnr != X86_TRAP_UD || !user_mode(regs) ||
	    copy_from_user_nofault(&opcode, (void __user *)regs->ip, sizeof(opcode)) ||
	    opcode != RDPMC_OPCODE)
		return NOTIFY_DONE;

	value = pmu_sim_rdpmc(regs->cx);
	regs->ax = lower_32_bits(value);
	regs->dx = upper_32_bits(value);
	regs->ip += sizeof(opcode);

	return NOTIFY_STOP;
}

static struct notifier_block rdpmc_notifier = { .notifier_call = user_rdpmc };

/* Early enough: the boot CPU is identified again before perf starts. */
static int __init pmu_sim_start(char *cores)
{
	if (!cores || pmu_sim_set_cores(cores))
		return -EINVAL;

	/* Given twice, the second only changes the types. */
	if (emulator.cpuid)
		return 0;

	pmu_sim_choose_layout();

	emulator = pv_ops.cpu;
	pv_ops.cpu.cpuid = sim_cpuid;
	pv_ops.cpu.read_msr = sim_read_msr;
	pv_ops.cpu.write_msr = sim_write_msr;
	pv_ops.cpu.read_msr_safe = sim_read_msr_safe;
	pv_ops.cpu.write_msr_safe = sim_write_msr_safe;
	pv_ops.cpu.read_pmc = pmu_sim_rdpmc;

	return 0;
}
early_param("pmu_sim.cores", pmu_sim_start);

/* After the driver, which starts in an early initcall. */
static int __init pmu_sim_finish(void)
{
	if (!emulator.cpuid)
		return 0;

	pmu_sim_choose_width();
	if (WARN_ON(pmu_sim_irq_init() || register_die_notifier(&rdpmc_notifier)))
		return -ENODEV;
	pmu_sim_clock_init();

	pr_notice("simulated PMU, not real hardware: counts are synthetic%s\n",
		  pmu_sim_icount ? ", except those of instructions" : "");

	return 0;
}
arch_initcall(pmu_sim_finish);
