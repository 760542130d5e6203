// SPDX-License-Identifier: GPL-2.0
/* Learn an encoding from a stock kernel: create the event, and see what the driver made of it. */

#include <linux/cred.h>
#include <linux/err.h>
#include <linux/sched/task.h>
#include <linux/string.h>
#include <linux/sysfs.h>

#include "format.h"
#include "probe.h"

#if defined(CONFIG_X86)

#include <asm/perf_event_p4.h>

static const struct {
	const char *term;
	u64 bit;
} flags[] = {
	{ "edge",	ARCH_PERFMON_EVENTSEL_EDGE },
	{ "pc",		ARCH_PERFMON_EVENTSEL_PIN_CONTROL },
	{ "any",	ARCH_PERFMON_EVENTSEL_ANY },
	{ "inv",	ARCH_PERFMON_EVENTSEL_INV },
};

static ssize_t print_netburst_event(u64 config, char *page)
{
	config &= P4_CONFIG_MASK;
	config &= ~P4_CCCR_THREAD_ANY;

	return sysfs_emit(page, "escr=0x%llx,cccr=0x%llx\n", p4_config_unpack_escr(config),
			  p4_config_unpack_cccr(config));
}

/* As x86_event_sysfs_show(), which is not exported. Other bits are the driver's own. */
static ssize_t print_event(struct perf_event *event, char *page)
{
	const struct hw_perf_event_extra *extra = &event->hw.extra_reg;
	u64 config = event->hw.config, code = config & ARCH_PERFMON_EVENTSEL_EVENT;
	u64 umask = (config & ARCH_PERFMON_EVENTSEL_UMASK) >> 8;
	u64 cmask = (config & ARCH_PERFMON_EVENTSEL_CMASK) >> 24;
	int i, len;

	if (format_has(event->pmu, "escr"))
		return print_netburst_event(config, page);

	if (boot_cpu_data.x86_vendor == X86_VENDOR_AMD ||
	    boot_cpu_data.x86_vendor == X86_VENDOR_HYGON)
		code |= (config & AMD64_EVENTSEL_EVENT) >> 24;

	len = sysfs_emit(page, "event=0x%02llx", code);
	if (umask)
		len += sysfs_emit_at(page, len, ",umask=0x%02llx", umask);
	for (i = 0; i < ARRAY_SIZE(flags); i++) {
		if (config & flags[i].bit)
			len += sysfs_emit_at(page, len, ",%s", flags[i].term);
	}
	if (cmask)
		len += sysfs_emit_at(page, len, ",cmask=0x%02llx", cmask);

	switch (extra->reg) {
	case 0:
		break;
	case MSR_OFFCORE_RSP_0 ... MSR_OFFCORE_RSP_1:
		len += sysfs_emit_at(page, len, ",offcore_rsp=0x%llx", extra->config);
		break;
	case MSR_OMR_0 ... MSR_OMR_3:
		/* Before Linux 7.3, these registers have the name of their predecessors. */
		len += sysfs_emit_at(page, len, ",%s=0x%llx",
				     format_knows(event->pmu, "offmodule_rsp") ?
				     "offmodule_rsp" : "offcore_rsp", extra->config);
		break;
	default:
		return -EOPNOTSUPP;
	}

	return len + sysfs_emit_at(page, len, "\n");
}

#elif defined(CONFIG_PPC64)

static ssize_t print_event(struct perf_event *event, char *page)
{
	return sysfs_emit(page, "event=0x%02llx\n", event->hw.config);
}

#elif defined(CONFIG_ARM64) || defined(CONFIG_ARM)

static ssize_t print_event(struct perf_event *event, char *page)
{
	/* The driver keeps its privilege filter above the event. */
	unsigned long mask = strstarts(event->pmu->name, "apple") ? 0xff : 0xffff;

	return sysfs_emit(page, "event=0x%04lx\n", event->hw.config_base & mask);
}

#elif defined(CONFIG_RISCV)

/* The firmware chooses the hardware event. */
static ssize_t print_event(struct perf_event *event, char *page)
{
	return 0;
}

#else
#error "perf_generic_events supports x86, 64-bit POWER, Arm and RISC-V"
#endif

/* Disabled, so it takes no counter. With no PMU type, the CPU's own PMU takes it. */
static struct perf_event *create(const struct perf_generic_event *generic, unsigned int cpu,
				 bool exclude_guest)
{
	struct perf_event_attr attr = {
		.size		= sizeof(attr),
		.type		= generic->type,
		.config		= generic->config,
		.disabled	= 1,
		/* Or Arm looks for no counter. No exec enables an event of a CPU. */
		.enable_on_exec	= 1,
		.exclude_guest	= exclude_guest,
	};
	/* Whoever loads modules need not be allowed to count, as under SELinux. */
	const struct cred *kernel = get_task_cred(&init_task);
	const struct cred *loader = override_creds(kernel);
	struct perf_event *event;

	event = perf_event_create_kernel_counter(&attr, cpu, NULL, NULL, NULL);
	revert_creds(loader);
	put_cred(kernel);

	return event;
}

/**
 * probe_any_event() - create some generic event, whose PMU is that of a CPU
 * @cpu: an online CPU
 *
 * Return: an event to release, NULL if @cpu has no generic event, or an ERR_PTR.
 */
struct perf_event *probe_any_event(unsigned int cpu)
{
	int i;

	for (i = 0; i < PERF_GENERIC_MAX; i++) {
		struct perf_event *event = create(&perf_generic_events[i], cpu, true);

		/* Some PMUs take no exclude bits. */
		if (event == ERR_PTR(-EINVAL))
			event = create(&perf_generic_events[i], cpu, false);
		if (!perf_generic_refused(PTR_ERR_OR_ZERO(event)))
			return event;
	}

	return NULL;
}

/* No core has them all, as they include stores to the instruction TLB. */
static bool opens_every_event(unsigned int cpu)
{
	int i;

	for (i = 0; i < PERF_GENERIC_MAX; i++) {
		struct perf_event *event = create(&perf_generic_events[i], cpu, false);

		if (IS_ERR(event))
			return false;
		perf_event_release_kernel(event);
	}

	return true;
}

/**
 * probe_can_describe() - is a PMU one whose encodings we can print?
 * @pmu: a core PMU
 * @cpu: one of its online CPUs
 *
 * Return: false for the PMUs with no format/, and for RISC-V's as it is in Linux 6.1.
 */
bool probe_can_describe(struct pmu *pmu, unsigned int cpu)
{
	if (IS_ENABLED(CONFIG_RISCV) && opens_every_event(cpu)) {
		pr_notice_once("this kernel opens every event without asking the firmware\n");
		return false;
	}

	return pmu->dev && (format_has(pmu, "event") || format_has(pmu, "escr"));
}

/**
 * probe_encoding() - the module's perf_generic_encode_fn
 * @pmu: the PMU of @cpu
 * @cpu: an online CPU
 * @generic: the event
 * @page: receives its encoding
 *
 * Return: the length of the encoding, 0 if firmware chooses, or a negative errno.
 */
ssize_t probe_encoding(struct pmu *pmu, unsigned int cpu,
		       const struct perf_generic_event *generic, char *page)
{
	bool exclude_guest = !(pmu->capabilities & PERF_PMU_CAP_NO_EXCLUDE);
	struct perf_event *event = create(generic, cpu, exclude_guest);
	ssize_t len;

	if (IS_ERR(event))
		return PTR_ERR(event);

	len = event->pmu == pmu ? print_event(event, page) : -ENOENT;
	perf_event_release_kernel(event);

	return len <= 0 ? len : format_provide(pmu, page) ?: len;
}
