// SPDX-License-Identifier: GPL-2.0
/* KUnit tests for the generic event table, and for the files of a fake PMU. */

#include <kunit/test.h>
#include <linux/ctype.h>
#include <linux/perf/generic_events.h>

#include "generic.h"

static const struct perf_generic_event *find_event(u32 type, u32 config)
{
	int i;

	for (i = 0; i < PERF_GENERIC_MAX; i++) {
		const struct perf_generic_event *event = &perf_generic_events[i];

		if (event->alias && event->type == type && event->config == config)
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
		const char *name = event->group.name;
		char alias[32] = "";

		if (event->type != PERF_TYPE_HW_CACHE)
			continue;

		for (n = 0; name[n]; n++)
			alias[n] = name[n] == '-' ? '_' : tolower(name[n]);
		KUNIT_EXPECT_STREQ(test, event->alias, alias);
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
	if (event->pmu->capabilities & PERF_PMU_CAP_NO_EXCLUDE) {
		if (event_has_any_exclude_flag(event))
			return -EINVAL;
	} else if (!event->attr.exclude_guest) {
		return -EOPNOTSUPP;
	}
	if (event->attr.type != PERF_TYPE_HARDWARE)
		return -EINVAL;
	if (event->attr.config != PERF_COUNT_HW_INSTRUCTIONS &&
	    event->attr.config != PERF_COUNT_HW_CACHE_MISSES)
		return -ENOENT;

	return sysfs_emit(page, "event=0x%llx\n", event->attr.config);
}

static ssize_t busy_encoding(struct perf_event *event, char *page)
{
	return event->attr.type == PERF_TYPE_HW_CACHE ? -EBUSY : fake_encoding(event, page);
}

static void unregister_fake(void *pmu)
{
	perf_pmu_unregister(pmu);
}

static struct perf_generic_dir *register_fake(struct kunit *test)
{
	struct pmu *pmu = test->priv;

	KUNIT_ASSERT_EQ(test, perf_pmu_register(pmu, "kunit_fake", -1), 0);
	KUNIT_ASSERT_EQ(test, kunit_add_action_or_reset(test, unregister_fake, pmu), 0);

	return pmu->generic_dir;
}

static void lists_what_the_driver_accepts(struct kunit *test)
{
	struct perf_generic_dir *dir = register_fake(test);
	int i;

	KUNIT_ASSERT_NOT_NULL(test, dir);
	for (i = 0; i < PERF_GENERIC_MAX; i++) {
		const struct attribute_group *group = &perf_generic_events[i].group;
		bool has = i == PERF_COUNT_HW_INSTRUCTIONS || i == PERF_COUNT_HW_CACHE_MISSES;

		KUNIT_ASSERT_EQ(test, group->is_visible(&dir->kobj, group->attrs[0], 0),
				has ? 0444 : SYSFS_GROUP_INVISIBLE);
	}
	KUNIT_EXPECT_STREQ(test, dir->mappings[PERF_COUNT_HW_CACHE_MISSES]->encoding, "event=0x3");
}

static void asks_with_no_exclude_bit(struct kunit *test)
{
	struct pmu *pmu = test->priv;

	pmu->capabilities = PERF_PMU_CAP_NO_EXCLUDE;
	lists_what_the_driver_accepts(test);
}

/* Beside a driver's file named @own, no alias but @other may be added. */
static void expect_only_alias(struct kunit *test, const char *own, const char *other)
{
	static struct device_attribute file = { .attr.mode = 0444 };
	static struct attribute *attrs[] = { &file.attr, NULL };
	static const struct attribute_group group = { .name = "events", .attrs = attrs };
	static const struct attribute_group *groups[] = { &group, NULL };
	struct pmu *pmu = test->priv;
	struct perf_generic_dir *dir;
	struct attribute **alias;

	file.attr.name = own;
	pmu->attr_update = groups;
	dir = register_fake(test);
	KUNIT_ASSERT_NOT_NULL(test, dir);
	for (alias = dir->aliases.attrs; *alias; alias++)
		KUNIT_EXPECT_STREQ(test, (*alias)->name, other);
}

static void leaves_the_drivers_files(struct kunit *test)
{
	expect_only_alias(test, "instructions", "cache-misses");
}

static void adds_no_twin_of_a_drivers_file(struct kunit *test)
{
	expect_only_alias(test, "cache_misses", "instructions");
}

static void adds_no_twin_of_a_name_in_capitals(struct kunit *test)
{
	expect_only_alias(test, "CACHE_MISSES", "instructions");
}

static ssize_t firmware_encoding(struct perf_event *event, char *page)
{
	ssize_t len = fake_encoding(event, page);

	return len < 0 ? len : 0;
}

static void firmware_event_has_no_encoding(struct kunit *test)
{
	const struct attribute_group *group = &find_event(PERF_TYPE_HARDWARE, 1)->group;
	struct pmu *pmu = test->priv;
	struct perf_generic_dir *dir;
	struct attribute **attr;

	pmu->generic_encoding = firmware_encoding;
	dir = register_fake(test);
	KUNIT_ASSERT_NOT_NULL(test, dir);
	KUNIT_EXPECT_NULL(test, dir->aliases.attrs[0]);
	for (attr = group->attrs; *attr; attr++)
		KUNIT_EXPECT_EQ(test, group->is_visible(&dir->kobj, *attr, 0),
				strcmp((*attr)->name, "encoding") ? 0444 : 0);
}

static void transient_error_lists_nothing(struct kunit *test)
{
	struct pmu *pmu = test->priv;

	pmu->generic_encoding = busy_encoding;
	KUNIT_EXPECT_NULL(test, register_fake(test));
}

static int uevents, early_uevents;

static int note_uevent(const struct device *dev, struct kobj_uevent_env *env)
{
	const struct pmu *pmu = dev_get_drvdata(dev);

	uevents++;
	early_uevents += !pmu->generic_dir;

	return 0;
}

/* The driver's one chance to touch its device before that is announced. */
static umode_t watch_uevents(struct kobject *kobj, struct attribute *attr, int n)
{
	static const struct device_type type = { .uevent = note_uevent };

	kobj_to_dev(kobj)->type = &type;

	return 0;
}

static void announced_once_with_its_files(struct kunit *test)
{
	static struct attribute hidden = { .name = "hidden" };
	static struct attribute *attrs[] = { &hidden, NULL };
	static const struct attribute_group group = { .attrs = attrs, .is_visible = watch_uevents };
	static const struct attribute_group *groups[] = { &group, NULL };
	struct pmu *pmu = test->priv;

	uevents = 0;
	early_uevents = 0;
	pmu->attr_groups = groups;
	register_fake(test);
	KUNIT_EXPECT_EQ(test, uevents, 1);
	KUNIT_EXPECT_EQ(test, early_uevents, 0);
	KUNIT_EXPECT_TRUE(test, pmu->dev->kobj.state_add_uevent_sent);
}

static int fake_event_init(struct perf_event *event)
{
	return -ENOENT;
}

static int fake_pmu_init(struct kunit *test)
{
	struct pmu *pmu = kunit_kzalloc(test, sizeof(*pmu), GFP_KERNEL);

	KUNIT_ASSERT_NOT_NULL(test, pmu);
	pmu->event_init = fake_event_init;
	pmu->generic_encoding = fake_encoding;
	test->priv = pmu;

	return 0;
}

static struct kunit_case generic_cases[] = {
	KUNIT_CASE(every_event_has_an_entry),
	KUNIT_CASE(cache_aliases_are_no_legacy_names),
	KUNIT_CASE(config_names_only_an_extended_pmu),
	KUNIT_CASE(lists_what_the_driver_accepts),
	KUNIT_CASE(asks_with_no_exclude_bit),
	KUNIT_CASE(leaves_the_drivers_files),
	KUNIT_CASE(adds_no_twin_of_a_drivers_file),
	KUNIT_CASE(adds_no_twin_of_a_name_in_capitals),
	KUNIT_CASE(firmware_event_has_no_encoding),
	KUNIT_CASE(transient_error_lists_nothing),
	KUNIT_CASE(announced_once_with_its_files),
	{}
};

static struct kunit_suite generic_suite = {
	.name		= "perf_generic_events",
	.init		= fake_pmu_init,
	.test_cases	= generic_cases,
};

kunit_test_suite(generic_suite);
