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
 * @name: its directory in generic_events/, as the perf tool spells it
 * @type: PERF_TYPE_HARDWARE or PERF_TYPE_HW_CACHE
 * @config: perf_event_attr::config, without a PMU type
 * @alias: its file in events/
 * @type_attr: generic_events/@name/type
 * @config_attr: generic_events/@name/config
 * @encoding_attr: generic_events/@name/encoding
 */
struct perf_generic_event {
	const char		*name;
	u32			type;
	u32			config;
	struct device_attribute	alias;
	struct kobj_attribute	type_attr;
	struct kobj_attribute	config_attr;
	struct kobj_attribute	encoding_attr;
};

extern struct perf_generic_event perf_generic_events[PERF_GENERIC_MAX];

/*
 * Prints into @page what @pmu programs for @event on @cpu. Returns the length,
 * or the error that opening the event gives.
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
ssize_t perf_generic_show(struct device *dev, const struct perf_generic_event *event,
			  char *page);
bool perf_generic_has_file(struct pmu *pmu, const char *group, const char *name);

/* The caller serializes these. */
int perf_generic_publish(struct pmu *pmu, unsigned int cpu, perf_generic_encode_fn *encode);
bool perf_generic_published(struct pmu *pmu);
void perf_generic_withdraw(struct pmu *pmu);
int perf_generic_link(struct pmu *pmu, unsigned int cpu);
void perf_generic_unlink(unsigned int cpu);

#endif /* _KERNEL_EVENTS_GENERIC_H */
