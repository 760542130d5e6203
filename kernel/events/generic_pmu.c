// SPDX-License-Identifier: GPL-2.0
/*
 * Publish the generic events of each PMU that can describe them, as PMUs and
 * CPUs come and go.
 */

#define pr_fmt(fmt) "perf: " fmt

#include <linux/cleanup.h>
#include <linux/cpuhotplug.h>
#include <linux/moduleparam.h>
#include <linux/mutex.h>
#include <linux/perf/generic_events.h>
#include <linux/slab.h>

#include "generic.h"

#undef MODULE_PARAM_PREFIX
#define MODULE_PARAM_PREFIX "perf_generic_events."

static bool aliases __ro_after_init = true;
module_param(aliases, bool, 0);

/*
 * PMUs are added under pmus_lock, which nests inside the CPU hotplug lock. So
 * we cannot hold cpu_online_mask still, and follow it in a mask of our own.
 */
static DEFINE_MUTEX(generic_lock);
static struct cpumask generic_cpus;
static LIST_HEAD(generic_pmus);

/**
 * perf_generic_encoding() - ask a driver what it programs for a generic event
 * @pmu: a PMU with a generic_encoding() method and an online CPU
 * @type: PERF_TYPE_HARDWARE or PERF_TYPE_HW_CACHE
 * @config: the event, without a PMU type
 * @page: receives one line of terms from the PMU's format/
 *
 * Return: the length of the line, 0 if firmware chooses the hardware event, or
 * the error that opening the event gives.
 */
ssize_t perf_generic_encoding(struct pmu *pmu, u32 type, u64 config, char *page)
{
	struct perf_event *event __free(kfree) = kzalloc(sizeof(*event), GFP_KERNEL);

	if (!event)
		return -ENOMEM;

	event->attr.type = type;
	event->attr.config = config;
	/* Some PMUs refuse every event without this, and others every event with it. */
	event->attr.exclude_guest = !(pmu->capabilities & PERF_PMU_CAP_NO_EXCLUDE);
	event->pmu = pmu;
	event->cpu = -1;
	event->group_leader = event;
	INIT_LIST_HEAD(&event->sibling_list);

	return pmu->generic_encoding(event, page);
}

static ssize_t ask_driver(struct pmu *pmu, unsigned int cpu,
			  const struct perf_generic_event *event, char *page)
{
	return perf_generic_encoding(pmu, event->type, event->config, page);
}

static bool serves(struct pmu *pmu, unsigned int cpu)
{
	return !pmu->filter || !pmu->filter(pmu, cpu);
}

/* Counting works without the files, so a failure stops no PMU and no CPU. */
static bool failed(struct pmu *pmu, int err)
{
	if (err)
		pr_warn("cannot list the generic events of %s: %d\n", pmu->name, err);

	return err;
}

static int attach_cpu(struct pmu *pmu, unsigned int cpu)
{
	struct perf_generic_dir *dir;

	dir = pmu->generic_dir ?: perf_generic_publish(pmu, cpu, ask_driver, aliases);
	if (IS_ERR(dir))
		return PTR_ERR(dir);

	pmu->generic_dir = dir;
	return perf_generic_link(dir, cpu);
}

static void del_pmu(void *data)
{
	struct pmu *pmu = data;

	guard(mutex)(&generic_lock);

	list_del(&pmu->generic_entry);
	if (pmu->generic_dir)
		perf_generic_withdraw(pmu->generic_dir);
	pmu->generic_dir = NULL;
}

/**
 * perf_generic_add_pmu() - list a PMU's generic events once it has a CPU
 * @pmu: a PMU whose device has all of the driver's files
 *
 * device_del() undoes this, on whichever path the PMU goes away.
 */
void perf_generic_add_pmu(struct pmu *pmu)
{
	unsigned int cpu;

	if (!pmu->generic_encoding || failed(pmu, devm_add_action(pmu->dev, del_pmu, pmu)))
		return;

	guard(mutex)(&generic_lock);

	list_add_tail(&pmu->generic_entry, &generic_pmus);
	for_each_cpu(cpu, &generic_cpus) {
		if (serves(pmu, cpu) && failed(pmu, attach_cpu(pmu, cpu)))
			break;
	}
}

static int generic_cpu_online(unsigned int cpu)
{
	struct pmu *pmu;

	guard(mutex)(&generic_lock);

	cpumask_set_cpu(cpu, &generic_cpus);
	list_for_each_entry(pmu, &generic_pmus, generic_entry) {
		if (serves(pmu, cpu))
			failed(pmu, attach_cpu(pmu, cpu));
	}

	return 0;
}

static int generic_cpu_offline(unsigned int cpu)
{
	guard(mutex)(&generic_lock);

	cpumask_clear_cpu(cpu, &generic_cpus);
	perf_generic_unlink(cpu);

	return 0;
}

static int __init perf_generic_init(void)
{
	int state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "perf/generic_events:online",
				      generic_cpu_online, generic_cpu_offline);

	return min(state, 0);
}

/* Before the first PMU gets its device, in a device_initcall(). */
subsys_initcall(perf_generic_init);
