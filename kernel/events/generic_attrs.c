// SPDX-License-Identifier: GPL-2.0
/*
 * The names and the sysfs attributes of the generic events. They are declared
 * here rather than in each driver, so that no two PMUs can spell them apart.
 */

#include <linux/string.h>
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

struct generic_attr {
	struct kobj_attribute	attr;
	unsigned int		index;
};

static unsigned int index_of(struct attribute *attr)
{
	return container_of(attr, struct generic_attr, attr.attr)->index;
}

static ssize_t type_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)
{
	return sysfs_emit(page, "%u\n", perf_generic_events[index_of(&attr->attr)].type);
}

static ssize_t config_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)
{
	const struct perf_generic_event *event = &perf_generic_events[index_of(&attr->attr)];

	return sysfs_emit(page, "0x%llx\n", perf_generic_config(to_generic_dir(kobj)->pmu, event));
}

static ssize_t encoding_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)
{
	return sysfs_emit(page, "%s\n",
			  to_generic_dir(kobj)->mappings[index_of(&attr->attr)]->encoding);
}

static umode_t event_is_visible(struct kobject *kobj, struct attribute *attr, int n)
{
	struct perf_generic_mapping *mapping = to_generic_dir(kobj)->mappings[index_of(attr)];

	if (!mapping)
		return SYSFS_GROUP_INVISIBLE;

	return mapping->encoding[0] || strcmp(attr->name, "encoding") ? attr->mode : 0;
}

#define GENERIC_ATTR(_name, _index)					\
	(&((struct generic_attr) { __ATTR_RO(_name), _index }).attr.attr)

#define GENERIC_EVENT(_type, _config, _name, _alias, _index...)		\
[_index] = {								\
	.type	= _type,						\
	.config	= _config,						\
	.alias	= _alias,						\
	.group	= {							\
		.name		= _name,				\
		.is_visible	= event_is_visible,			\
		.attrs		= (struct attribute *[]) {		\
			GENERIC_ATTR(type, _index),			\
			GENERIC_ATTR(config, _index),			\
			GENERIC_ATTR(encoding, _index),			\
			NULL						\
		},							\
	},								\
}

#define HW(_id, _name, _alias)						\
	GENERIC_EVENT(PERF_TYPE_HARDWARE, PERF_COUNT_HW_##_id,		\
		      _name, _alias, PERF_COUNT_HW_##_id)

#define CACHE_INDEX(_cache, _op, _result)				\
	(PERF_COUNT_HW_MAX + (_result) + PERF_COUNT_HW_CACHE_RESULT_MAX * \
	 ((_op) + PERF_COUNT_HW_CACHE_OP_MAX * (_cache)))

#define CACHE(_cache, _op, _result, _name, _alias)			\
	GENERIC_EVENT(PERF_TYPE_HW_CACHE,				\
		      PERF_COUNT_HW_CACHE_##_cache |			\
		      PERF_COUNT_HW_CACHE_OP_##_op << 8 |		\
		      PERF_COUNT_HW_CACHE_RESULT_##_result << 16,	\
		      _name, _alias,					\
		      CACHE_INDEX(PERF_COUNT_HW_CACHE_##_cache,		\
				  PERF_COUNT_HW_CACHE_OP_##_op,		\
				  PERF_COUNT_HW_CACHE_RESULT_##_result))

/*
 * Cache events take underscores in events/: released perf tools fail to parse
 * a legacy cache name once a file there has it, in any letter case.
 */
const struct perf_generic_event perf_generic_events[PERF_GENERIC_MAX] = {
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
