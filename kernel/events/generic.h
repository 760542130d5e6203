/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KERNEL_EVENTS_GENERIC_H
#define _KERNEL_EVENTS_GENERIC_H

#include <linux/device.h>
#include <linux/perf_event.h>

#define PERF_GENERIC_DIR	"generic_events"

#define PERF_GENERIC_MAX						\
	(PERF_COUNT_HW_MAX + PERF_COUNT_HW_CACHE_MAX *			\
	 PERF_COUNT_HW_CACHE_OP_MAX * PERF_COUNT_HW_CACHE_RESULT_MAX)

/**
 * struct perf_generic_event - a generic event and its files, for every PMU
 * @type: PERF_TYPE_HARDWARE or PERF_TYPE_HW_CACHE
 * @config: perf_event_attr::config, without a PMU type
 * @alias: its name in events/
 * @group: its directory in generic_events/, named as the perf tool spells it
 */
struct perf_generic_event {
	u32			type;
	u32			config;
	const char		*alias;
	struct attribute_group	group;
};

extern const struct perf_generic_event perf_generic_events[PERF_GENERIC_MAX];

/**
 * struct perf_generic_mapping - what one PMU programs for one generic event
 * @alias: its file in events/
 * @encoding: its terms, with no newline; empty if firmware chooses the event
 */
struct perf_generic_mapping {
	struct device_attribute	alias;
	char			encoding[];
};

/**
 * struct perf_generic_dir - all that is kept of one PMU's generic events
 * @kobj: generic_events/, whose release frees the rest
 * @pmu: the PMU
 * @mappings: in the order of perf_generic_events[]; NULL if @pmu refuses the event
 * @aliases: the files that we have added to events/
 * @alias_attrs: for @aliases
 *
 * Nothing changes once the files exist, so reading one takes no lock, never
 * calls the driver and cannot race with CPU hotplug.
 */
struct perf_generic_dir {
	struct kobject			kobj;
	struct pmu			*pmu;
	struct perf_generic_mapping	*mappings[PERF_GENERIC_MAX];
	struct attribute_group		aliases;
	struct attribute		*alias_attrs[PERF_GENERIC_MAX + 1];
};

#define to_generic_dir(k)	container_of(k, struct perf_generic_dir, kobj)

/*
 * Prints into @page what @pmu programs for @event on @cpu. Returns the length,
 * 0 if firmware chooses, or the error that opening the event gives.
 */
typedef ssize_t perf_generic_encode_fn(struct pmu *pmu, unsigned int cpu,
				       const struct perf_generic_event *event,
				       char *page);

/* Does @err say that the PMU lacks the event, rather than that asking failed? */
static inline bool perf_generic_refused(long err)
{
	return err == -ENOENT || err == -EINVAL || err == -EOPNOTSUPP ||
	       err == -ENXIO;
}

u64 perf_generic_config(const struct pmu *pmu, const struct perf_generic_event *event);

/* The caller serializes these. */
struct perf_generic_dir *perf_generic_publish(struct pmu *pmu, unsigned int cpu,
					      perf_generic_encode_fn *encode, bool aliases);
void perf_generic_withdraw(struct perf_generic_dir *dir);
int perf_generic_link(struct perf_generic_dir *dir, unsigned int cpu);
void perf_generic_unlink(unsigned int cpu);

#endif /* _KERNEL_EVENTS_GENERIC_H */
