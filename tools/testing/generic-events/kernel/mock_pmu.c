// SPDX-License-Identifier: GPL-2.0
/*
 * A core PMU that can come and go, which no real one does, for tests. Write 1
 * or 0 to debugfs perf_mock_pmu. It has all 52 events, no files of its own,
 * and counts nothing.
 */

#include <linux/cleanup.h>
#include <linux/debugfs.h>
#include <linux/mutex.h>
#include <linux/perf_event.h>

static DEFINE_MUTEX(mock_lock);
static struct pmu mock;
static bool registered;

static int mock_event_init(struct perf_event *event)
{
	if (event->attr.type != PERF_TYPE_HARDWARE && event->attr.type != PERF_TYPE_HW_CACHE)
		return -ENOENT;

	return 0;
}

static int mock_add(struct perf_event *event, int flags)
{
	return 0;
}

static void mock_nop(struct perf_event *event, int flags)
{
}

static void mock_read(struct perf_event *event)
{
}

static ssize_t mock_encoding(struct perf_event *event, char *page)
{
	return sysfs_emit(page, "event=0x%llx\n", event->attr.config << 8 | event->attr.type);
}

static int mock_nr_counters(struct pmu *pmu, bool fixed)
{
	return !fixed;
}

static int mock_set(void *data, u64 on)
{
	int err = 0;

	guard(mutex)(&mock_lock);

	if (on && !registered) {
		mock = (struct pmu) {
			.capabilities		= PERF_PMU_CAP_EXTENDED_HW_TYPE,
			.event_init		= mock_event_init,
			.add			= mock_add,
			.del			= mock_nop,
			.start			= mock_nop,
			.stop			= mock_nop,
			.read			= mock_read,
			.generic_encoding	= mock_encoding,
			.nr_counters		= mock_nr_counters,
		};
		err = perf_pmu_register(&mock, "mock", -1);
	} else if (!on && registered) {
		perf_pmu_unregister(&mock);
	}

	registered = on && !err;
	return err;
}
DEFINE_DEBUGFS_ATTRIBUTE(mock_fops, NULL, mock_set, "%llu\n");

static int __init mock_pmu_init(void)
{
	debugfs_create_file_unsafe("perf_mock_pmu", 0200, NULL, NULL, &mock_fops);
	return 0;
}
late_initcall(mock_pmu_init);
