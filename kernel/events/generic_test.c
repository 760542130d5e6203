// SPDX-License-Identifier: GPL-2.0
/* KUnit tests for the generic event table, and for the files of a fake PMU. */

#include <kunit/device.h>
#include <kunit/test.h>
#include <linux/ctype.h>
#include <linux/perf/generic_events.h>

#include "generic.h"

static const struct perf_generic_event *find_event(u32 type, u32 config)
{
	int i;

	for (i = 0; i < PERF_GENERIC_MAX; i++) {
		const struct perf_generic_event *event = &perf_generic_events[i];

		if (event->name && event->type == type && event->config == config)
			return event;
	}

	return NULL;
}

static void every_event_has_an_entry(struct kunit *test)
{
	u32 id, op, result;

	for (id = 0; id < PERF_COUNT_HW_MAX; id++)
		KUNIT_EXPECT_NOT_NULL(test, find_event(PERF_TYPE_HARDWARE, id));

	for (id = 0; id < PERF_COUNT_HW_CACHE_MAX; id++) {
		for (op = 0; op < PERF_COUNT_HW_CACHE_OP_MAX; op++) {
			for (result = 0; result < PERF_COUNT_HW_CACHE_RESULT_MAX; result++) {
				u32 config = id | op << 8 | result << 16;

				KUNIT_EXPECT_NOT_NULL(test, find_event(PERF_TYPE_HW_CACHE, config));
			}
		}
	}
}

static void cache_aliases_are_no_legacy_names(struct kunit *test)
{
	int i, n;

	for (i = 0; i < PERF_GENERIC_MAX; i++) {
		const struct perf_generic_event *event = &perf_generic_events[i];
		char alias[32] = "";

		if (event->type != PERF_TYPE_HW_CACHE)
			continue;

		for (n = 0; event->name[n]; n++)
			alias[n] = event->name[n] == '-' ? '_' : tolower(event->name[n]);
		KUNIT_EXPECT_STREQ(test, event->alias.attr.name, alias);
	}
}

static void config_names_only_an_extended_pmu(struct kunit *test)
{
	const struct perf_generic_event *event = find_event(PERF_TYPE_HW_CACHE, 0x10002);
	struct pmu *pmu = test->priv;

	pmu->type = 10;
	KUNIT_EXPECT_EQ(test, perf_generic_config(pmu, event), 0x10002);
	pmu->capabilities = PERF_PMU_CAP_EXTENDED_HW_TYPE;
	KUNIT_EXPECT_EQ(test, perf_generic_config(pmu, event), 0xa00010002);
}

/* Has instructions and cache-misses, and like Apple's cannot count a guest. */
static ssize_t fake_encoding(struct perf_event *event, char *page)
{
	if (!event->attr.exclude_guest)
		return -EOPNOTSUPP;
	if (event->attr.type != PERF_TYPE_HARDWARE)
		return -EINVAL;
	if (event->attr.config != PERF_COUNT_HW_INSTRUCTIONS &&
	    event->attr.config != PERF_COUNT_HW_CACHE_MISSES)
		return -ENOENT;

	return sysfs_emit(page, "event=0x%llx\n", event->attr.config);
}

static ssize_t encode(struct pmu *pmu, unsigned int cpu,
		      const struct perf_generic_event *event, char *page)
{
	return perf_generic_encoding(pmu, event->type, event->config, page);
}

static ssize_t encode_then_fail(struct pmu *pmu, unsigned int cpu,
				const struct perf_generic_event *event, char *page)
{
	return event->type == PERF_TYPE_HW_CACHE ? -EBUSY : encode(pmu, cpu, event, page);
}

static void lists_what_the_driver_accepts(struct kunit *test)
{
	char *page = kunit_kzalloc(test, PAGE_SIZE, GFP_KERNEL);
	struct pmu *pmu = test->priv;

	KUNIT_ASSERT_NOT_NULL(test, page);
	KUNIT_ASSERT_EQ(test, perf_generic_publish(pmu, 0, encode), 0);
	KUNIT_EXPECT_FALSE(test, perf_generic_has_file(pmu, PERF_GENERIC_DIR, "cycles"));
	KUNIT_EXPECT_FALSE(test, perf_generic_has_file(pmu, "events", "cpu-cycles"));
	KUNIT_EXPECT_TRUE(test, perf_generic_has_file(pmu, PERF_GENERIC_DIR, "cache-misses"));
	KUNIT_ASSERT_TRUE(test, perf_generic_has_file(pmu, "events", "cache-misses"));

	perf_generic_show(pmu->dev, find_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES),
			  page);
	KUNIT_EXPECT_STREQ(test, page, "event=0x3\n");

	perf_generic_withdraw(pmu);
	KUNIT_EXPECT_FALSE(test, perf_generic_has_file(pmu, PERF_GENERIC_DIR, NULL));
	KUNIT_EXPECT_FALSE(test, perf_generic_has_file(pmu, "events", NULL));
}

static void leaves_the_drivers_files(struct kunit *test)
{
	static struct device_attribute own = __ATTR(instructions, 0444, NULL, NULL);
	static struct attribute *attrs[] = { &own.attr, NULL };
	static const struct attribute_group group = { .name = "events", .attrs = attrs };
	struct pmu *pmu = test->priv;

	KUNIT_ASSERT_EQ(test, device_add_group(pmu->dev, &group), 0);
	KUNIT_ASSERT_EQ(test, perf_generic_publish(pmu, 0, encode), 0);
	KUNIT_EXPECT_TRUE(test, perf_generic_has_file(pmu, "events", "cache-misses"));

	perf_generic_withdraw(pmu);
	KUNIT_EXPECT_FALSE(test, perf_generic_has_file(pmu, "events", "cache-misses"));
	KUNIT_EXPECT_TRUE(test, perf_generic_has_file(pmu, "events", "instructions"));
}

static void transient_error_lists_nothing(struct kunit *test)
{
	struct pmu *pmu = test->priv;

	KUNIT_EXPECT_EQ(test, perf_generic_publish(pmu, 0, encode_then_fail), -EBUSY);
	KUNIT_EXPECT_FALSE(test, perf_generic_published(pmu));
	KUNIT_EXPECT_FALSE(test, perf_generic_has_file(pmu, PERF_GENERIC_DIR, NULL));
	KUNIT_EXPECT_FALSE(test, perf_generic_has_file(pmu, "events", NULL));
}

static int fake_pmu_init(struct kunit *test)
{
	struct pmu *pmu = kunit_kzalloc(test, sizeof(*pmu), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, pmu);
	pmu->generic_encoding = fake_encoding;
	pmu->dev = kunit_device_register(test, "fake_pmu");
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, pmu->dev);
	dev_set_drvdata(pmu->dev, pmu);
	test->priv = pmu;

	return 0;
}

static void fake_pmu_exit(struct kunit *test)
{
	if (test->priv)
		perf_generic_withdraw(test->priv);
}

static struct kunit_case generic_cases[] = {
	KUNIT_CASE(every_event_has_an_entry),
	KUNIT_CASE(cache_aliases_are_no_legacy_names),
	KUNIT_CASE(config_names_only_an_extended_pmu),
	KUNIT_CASE(lists_what_the_driver_accepts),
	KUNIT_CASE(leaves_the_drivers_files),
	KUNIT_CASE(transient_error_lists_nothing),
	{}
};

static struct kunit_suite generic_suite = {
	.name		= "perf_generic_events",
	.init		= fake_pmu_init,
	.exit		= fake_pmu_exit,
	.test_cases	= generic_cases,
};

kunit_test_suite(generic_suite);
