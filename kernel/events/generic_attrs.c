// SPDX-License-Identifier: GPL-2.0
/*
 * The names and the sysfs attributes of the generic events. They are declared
 * here rather than in each driver, so that no two PMUs can spell them apart.
 */

#include <linux/sysfs.h>

#include "generic.h"

/**
 * perf_generic_config() - the perf_event_attr::config that opens an event
 * @pmu: the PMU to open it on
 * @event: the event
 *
 * Return: the generic config, which names @pmu if that is one of several.
 */
u64 perf_generic_config(const struct pmu *pmu, const struct perf_generic_event *event)
{
	if (pmu->capabilities & PERF_PMU_CAP_EXTENDED_HW_TYPE)
		return (u64)pmu->type << PERF_PMU_TYPE_SHIFT | event->config;

	return event->config;
}

static ssize_t alias_show(struct device *dev, struct device_attribute *attr, char *page)
{
	return perf_generic_show(dev, container_of(attr, struct perf_generic_event, alias), page);
}

static ssize_t type_show(struct kobject *dir, struct kobj_attribute *attr, char *page)
{
	struct perf_generic_event *event = container_of(attr, typeof(*event), type_attr);

	return sysfs_emit(page, "%u\n", event->type);
}

static ssize_t config_show(struct kobject *dir, struct kobj_attribute *attr, char *page)
{
	struct perf_generic_event *event = container_of(attr, typeof(*event), config_attr);
	struct pmu *pmu = dev_get_drvdata(kobj_to_dev(dir->parent));

	return sysfs_emit(page, "0x%llx\n", perf_generic_config(pmu, event));
}

static ssize_t encoding_show(struct kobject *dir, struct kobj_attribute *attr, char *page)
{
	struct perf_generic_event *event = container_of(attr, typeof(*event), encoding_attr);

	return perf_generic_show(kobj_to_dev(dir->parent), event, page);
}

#define GENERIC_EVENT(_type, _config, _name, _alias)			\
{									\
	.name		= _name,					\
	.type		= _type,					\
	.config		= _config,					\
	.alias		= {						\
		.attr	= { .name = _alias, .mode = 0444 },		\
		.show	= alias_show,					\
	},								\
	.type_attr	= __ATTR_RO(type),				\
	.config_attr	= __ATTR_RO(config),				\
	.encoding_attr	= __ATTR_RO(encoding),				\
}

#define HW(_id, _name, _alias)						\
	GENERIC_EVENT(PERF_TYPE_HARDWARE, PERF_COUNT_HW_##_id, _name, _alias)

#define CACHE(_cache, _op, _result, _name, _alias)			\
	GENERIC_EVENT(PERF_TYPE_HW_CACHE,				\
		      PERF_COUNT_HW_CACHE_##_cache |			\
		      PERF_COUNT_HW_CACHE_OP_##_op << 8 |		\
		      PERF_COUNT_HW_CACHE_RESULT_##_result << 16,	\
		      _name, _alias)

/*
 * Cache events take underscores in events/: released perf tools fail to parse
 * a legacy cache name once a file there has it, in any letter case.
 */
struct perf_generic_event perf_generic_events[PERF_GENERIC_MAX] = {
	HW(CPU_CYCLES, "cycles", "cpu-cycles"),
	HW(INSTRUCTIONS, "instructions", "instructions"),
	HW(CACHE_REFERENCES, "cache-references", "cache-references"),
	HW(CACHE_MISSES, "cache-misses", "cache-misses"),
	HW(BRANCH_INSTRUCTIONS, "branches", "branch-instructions"),
	HW(BRANCH_MISSES, "branch-misses", "branch-misses"),
	HW(BUS_CYCLES, "bus-cycles", "bus-cycles"),
	HW(STALLED_CYCLES_FRONTEND, "stalled-cycles-frontend", "stalled-cycles-frontend"),
	HW(STALLED_CYCLES_BACKEND, "stalled-cycles-backend", "stalled-cycles-backend"),
	HW(REF_CPU_CYCLES, "ref-cycles", "ref-cycles"),

	CACHE(L1D, READ, ACCESS, "L1-dcache-loads", "l1_dcache_loads"),
	CACHE(L1D, READ, MISS, "L1-dcache-load-misses", "l1_dcache_load_misses"),
	CACHE(L1D, WRITE, ACCESS, "L1-dcache-stores", "l1_dcache_stores"),
	CACHE(L1D, WRITE, MISS, "L1-dcache-store-misses", "l1_dcache_store_misses"),
	CACHE(L1D, PREFETCH, ACCESS, "L1-dcache-prefetches", "l1_dcache_prefetches"),
	CACHE(L1D, PREFETCH, MISS, "L1-dcache-prefetch-misses", "l1_dcache_prefetch_misses"),

	CACHE(L1I, READ, ACCESS, "L1-icache-loads", "l1_icache_loads"),
	CACHE(L1I, READ, MISS, "L1-icache-load-misses", "l1_icache_load_misses"),
	CACHE(L1I, WRITE, ACCESS, "L1-icache-stores", "l1_icache_stores"),
	CACHE(L1I, WRITE, MISS, "L1-icache-store-misses", "l1_icache_store_misses"),
	CACHE(L1I, PREFETCH, ACCESS, "L1-icache-prefetches", "l1_icache_prefetches"),
	CACHE(L1I, PREFETCH, MISS, "L1-icache-prefetch-misses", "l1_icache_prefetch_misses"),

	CACHE(LL, READ, ACCESS, "LLC-loads", "llc_loads"),
	CACHE(LL, READ, MISS, "LLC-load-misses", "llc_load_misses"),
	CACHE(LL, WRITE, ACCESS, "LLC-stores", "llc_stores"),
	CACHE(LL, WRITE, MISS, "LLC-store-misses", "llc_store_misses"),
	CACHE(LL, PREFETCH, ACCESS, "LLC-prefetches", "llc_prefetches"),
	CACHE(LL, PREFETCH, MISS, "LLC-prefetch-misses", "llc_prefetch_misses"),

	CACHE(DTLB, READ, ACCESS, "dTLB-loads", "dtlb_loads"),
	CACHE(DTLB, READ, MISS, "dTLB-load-misses", "dtlb_load_misses"),
	CACHE(DTLB, WRITE, ACCESS, "dTLB-stores", "dtlb_stores"),
	CACHE(DTLB, WRITE, MISS, "dTLB-store-misses", "dtlb_store_misses"),
	CACHE(DTLB, PREFETCH, ACCESS, "dTLB-prefetches", "dtlb_prefetches"),
	CACHE(DTLB, PREFETCH, MISS, "dTLB-prefetch-misses", "dtlb_prefetch_misses"),

	CACHE(ITLB, READ, ACCESS, "iTLB-loads", "itlb_loads"),
	CACHE(ITLB, READ, MISS, "iTLB-load-misses", "itlb_load_misses"),
	CACHE(ITLB, WRITE, ACCESS, "iTLB-stores", "itlb_stores"),
	CACHE(ITLB, WRITE, MISS, "iTLB-store-misses", "itlb_store_misses"),
	CACHE(ITLB, PREFETCH, ACCESS, "iTLB-prefetches", "itlb_prefetches"),
	CACHE(ITLB, PREFETCH, MISS, "iTLB-prefetch-misses", "itlb_prefetch_misses"),

	CACHE(BPU, READ, ACCESS, "branch-loads", "branch_loads"),
	CACHE(BPU, READ, MISS, "branch-load-misses", "branch_load_misses"),
	CACHE(BPU, WRITE, ACCESS, "branch-stores", "branch_stores"),
	CACHE(BPU, WRITE, MISS, "branch-store-misses", "branch_store_misses"),
	CACHE(BPU, PREFETCH, ACCESS, "branch-prefetches", "branch_prefetches"),
	CACHE(BPU, PREFETCH, MISS, "branch-prefetch-misses", "branch_prefetch_misses"),

	CACHE(NODE, READ, ACCESS, "node-loads", "node_loads"),
	CACHE(NODE, READ, MISS, "node-load-misses", "node_load_misses"),
	CACHE(NODE, WRITE, ACCESS, "node-stores", "node_stores"),
	CACHE(NODE, WRITE, MISS, "node-store-misses", "node_store_misses"),
	CACHE(NODE, PREFETCH, ACCESS, "node-prefetches", "node_prefetches"),
	CACHE(NODE, PREFETCH, MISS, "node-prefetch-misses", "node_prefetch_misses"),
};
