// SPDX-License-Identifier: GPL-2.0
/*
 * Open an event from inside the kernel, for tests.
 *
 * Write "CPU TYPE CONFIG CONFIG1", in hex, to debugfs perf_kernel_counter; the
 * write fails as the open does. Reading the same descriptor then gives two
 * lines: the PMU with what its driver resolved and, where we can read that,
 * programmed; and a millisecond's count.
 */

#include <linux/debugfs.h>
#include <linux/delay.h>
#include <linux/perf_event.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#ifdef CONFIG_ARM64
/* The event and the filter in the one counter that is enabled. */
static void read_programmed(void *value)
{
	unsigned long enabled = read_sysreg(pmcntenset_el0);

	if (enabled == BIT(31)) {
		/* The cycle counter has only a filter. */
		*(u64 *)value = read_sysreg(pmccfiltr_el0) | 0x11;
	} else if (enabled) {
		write_sysreg(__ffs(enabled), pmselr_el0);
		isb();
		*(u64 *)value = read_sysreg(pmxevtyper_el0);
	}
}
#elif defined(CONFIG_SOFT_PMU_SIM)
#include "soft_pmu.h"

static void read_programmed(void *value)
{
	*(u64 *)value = soft_pmu_programmed();
}
#else
static void read_programmed(void *value) { }
#endif

static char *describe(struct perf_event *event)
{
	/* Copied first: scheduling the event overwrites some of it. */
	u64 config = event->hw.config, extra = event->hw.extra_reg.config;
	unsigned long base = event->hw.config_base, constraints = event->hw.event_base;
	u64 programmed = 0, enabled, running;

	perf_event_enable(event);
	smp_call_function_single(event->cpu, read_programmed, &programmed, true);
	mdelay(1);

	return kasprintf(GFP_KERNEL, "%s %llx %lx %lx %llx %llx\n%llu\n", event->pmu->name,
			 config, base, constraints, extra, programmed,
			 perf_event_read_value(event, &enabled, &running));
}

static ssize_t counter_write(struct file *file, const char __user *buf, size_t len, loff_t *pos)
{
	struct perf_event_attr attr = { .size = sizeof(attr), .disabled = 1, .exclude_guest = 1 };
	struct perf_event *event;
	char line[80] = "";
	unsigned int cpu;

	if (len >= sizeof(line) || file->private_data)
		return -EINVAL;
	if (copy_from_user(line, buf, len))
		return -EFAULT;
	if (sscanf(line, "%x %x %llx %llx", &cpu, &attr.type, &attr.config, &attr.config1) != 4)
		return -EINVAL;

	event = perf_event_create_kernel_counter(&attr, cpu, NULL, NULL, NULL);
	if (event == ERR_PTR(-EINVAL)) {
		/* Some PMUs take no exclude bits. */
		attr.exclude_guest = 0;
		event = perf_event_create_kernel_counter(&attr, cpu, NULL, NULL, NULL);
	}
	if (IS_ERR(event))
		return PTR_ERR(event);

	file->private_data = describe(event);
	perf_event_release_kernel(event);

	return file->private_data ? len : -ENOMEM;
}

static ssize_t counter_read(struct file *file, char __user *buf, size_t len, loff_t *pos)
{
	const char *text = file->private_data ?: "";

	return simple_read_from_buffer(buf, len, pos, text, strlen(text));
}

static int counter_release(struct inode *inode, struct file *file)
{
	kfree(file->private_data);
	return 0;
}

static const struct file_operations counter_fops = {
	.write		= counter_write,
	.read		= counter_read,
	.release	= counter_release,
};

static int __init kernel_counter_init(void)
{
	debugfs_create_file("perf_kernel_counter", 0600, NULL, NULL, &counter_fops);
	return 0;
}
late_initcall(kernel_counter_init);
