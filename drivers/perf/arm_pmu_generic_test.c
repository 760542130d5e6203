// SPDX-License-Identifier: GPL-2.0
/* KUnit tests: PMUv3 encodings follow PMCEID, faked in a copy of the real PMU. */

#include <kunit/test.h>
#include <linux/perf/arm_pmu.h>
#include <linux/perf/arm_pmuv3.h>
#include <linux/perf/generic_events.h>

#define L1D_LOAD_MISSES	(PERF_COUNT_HW_CACHE_L1D | PERF_COUNT_HW_CACHE_OP_READ << 8 | \
			 PERF_COUNT_HW_CACHE_RESULT_MISS << 16)

static const char *encoding(struct kunit *test, u32 type, u64 config)
{
	char *page = kunit_kzalloc(test, PAGE_SIZE, GFP_KERNEL);
	struct arm_pmu *copy = test->priv;
	ssize_t len;

	KUNIT_ASSERT_NOT_NULL(test, page);
	len = perf_generic_encoding(&copy->pmu, type, config, page);

	return len == -ENOENT ? "absent" : page;
}

static void cache_misses_are_l1d_refills(struct kunit *test)
{
	struct arm_pmu *copy = test->priv;

	__set_bit(ARMV8_PMUV3_PERFCTR_L1D_CACHE_REFILL, copy->pmceid_bitmap);
	KUNIT_EXPECT_STREQ(test, encoding(test, PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES),
			   "event=0x0003\n");
	KUNIT_EXPECT_STREQ(test, encoding(test, PERF_TYPE_HW_CACHE, L1D_LOAD_MISSES),
			   "event=0x0003\n");
}

static void only_a_map_replaces_pmceid(struct kunit *test)
{
	struct arm_pmu *copy = test->priv;
	const char *l1d = encoding(test, PERF_TYPE_HW_CACHE, L1D_LOAD_MISSES);

	KUNIT_EXPECT_STREQ(test, encoding(test, PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES),
			   "absent");

	if (strstarts(copy->name, "armv8_pmuv3") || !strcmp(copy->name, "armv8_cortex_a53"))
		KUNIT_EXPECT_STREQ(test, l1d, "absent");
	else
		KUNIT_EXPECT_STRNEQ(test, l1d, "event=0x0003\n");
}

static void branches_prefer_br_retired(struct kunit *test)
{
	const u64 branches = PERF_COUNT_HW_BRANCH_INSTRUCTIONS;
	struct arm_pmu *copy = test->priv;

	KUNIT_EXPECT_STREQ(test, encoding(test, PERF_TYPE_HARDWARE, branches), "absent");
	__set_bit(ARMV8_PMUV3_PERFCTR_PC_WRITE_RETIRED, copy->pmceid_bitmap);
	KUNIT_EXPECT_STREQ(test, encoding(test, PERF_TYPE_HARDWARE, branches), "event=0x000c\n");
	__set_bit(ARMV8_PMUV3_PERFCTR_BR_RETIRED, copy->pmceid_bitmap);
	KUNIT_EXPECT_STREQ(test, encoding(test, PERF_TYPE_HARDWARE, branches), "event=0x0021\n");
}

static int copy_pmu(struct kunit *test)
{
	struct perf_event_attr attr = {
		.type		= PERF_TYPE_HARDWARE,
		.config		= PERF_COUNT_HW_CPU_CYCLES,
		.disabled	= 1,
		.exclude_guest	= 1,
	};
	struct arm_pmu *copy = kunit_kzalloc(test, sizeof(*copy), GFP_KERNEL);
	struct perf_event *event;

	KUNIT_ASSERT_NOT_NULL(test, copy);
	event = perf_event_create_kernel_counter(&attr, raw_smp_processor_id(), NULL, NULL, NULL);
	if (IS_ERR(event))
		kunit_skip(test, "this CPU has no PMU");

	*copy = *to_arm_pmu(event->pmu);
	perf_event_release_kernel(event);
	if (!strstarts(copy->name, "armv"))
		kunit_skip(test, "%s has no PMCEID", copy->name);

	bitmap_zero(copy->pmceid_bitmap, ARMV8_PMUV3_MAX_COMMON_EVENTS);
	test->priv = copy;

	return 0;
}

static struct kunit_case armpmu_generic_cases[] = {
	KUNIT_CASE(cache_misses_are_l1d_refills),
	KUNIT_CASE(only_a_map_replaces_pmceid),
	KUNIT_CASE(branches_prefer_br_retired),
	{}
};

static struct kunit_suite armpmu_generic_suite = {
	.name		= "arm_pmu_generic_events",
	.init		= copy_pmu,
	.test_cases	= armpmu_generic_cases,
};

kunit_test_suite(armpmu_generic_suite);
