// SPDX-License-Identifier: GPL-2.0
/* util/generic-events.c, on a mock PMU whose files are partly broken. */

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <linux/kernel.h>
#include <linux/list.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "debug.h"
#include "generic-events.h"
#include "generic-mock.h"
#include "pmu.h"
#include "pmu-events/pmu-events.h"
#include "tests.h"

#define L1D_LOADS	0x0
#define L1I_STORES	0x101
#define LLC_LOADS	0x2
#define BRANCH_LOADS	0x5
#define LLC_MISSES	0x10002
#define ZEROS		"0000000000000000000000000000000000000000000000000000000000000"

/* A directory has no text. The first BARE entries make a PMU with no events. */
#define BARE 5
static const struct {
	const char *path, *text;
} files[] = {
	{ "type", "9999\n" },
	{ "format", NULL },
	{ "format/event", "config:0-7,32-35\n" },
	{ "format/umask", "config:8-15\n" },
	{ "format/offcore_rsp", "config1:0-63\n" },
	{ "events", NULL },
	{ "events/cpu-cycles", "event=0x06,umask=0x80\n" },
	{ "events/instructions", "event=0xc0" },
	{ "events/ref-cycles", "event=0x120\n" },
	{ "events/llc_loads", "event=0x8a\n" },
	{ "events/llc_load_misses", "event=0x8d\n" },
	{ "events/l1_icache_stores", "event=0x8b\n" },
	{ "events/cache-references", "" },
	{ "events/cache-misses", "event=0x2e,nonsense=1\n" },
	{ "events/branch-instructions", "event==,\n" },
	{ "events/branch-misses", "event=0xc5,umask=0x100\n" },
	{ "events/bus-cycles", NULL },
	{ "events/stalled-cycles-frontend", "event=0x" ZEROS ZEROS "1,umask=0x01\n" },
	{ "generic_events", NULL },
	{ "generic_events/cycles", NULL },
	{ "generic_events/cycles/encoding", "event=0x06,umask=0x80\n" },
	{ "generic_events/cache-misses", NULL },
	{ "generic_events/cache-misses/encoding", "event=0x2e,nonsense=1\n" },
	{ "generic_events/branches", NULL },
	{ "generic_events/branches/encoding", "event=0x8a\n,umask=0x01\n" },
	{ "generic_events/LLC-loads", NULL },
	{ "generic_events/LLC-loads/encoding", "event=0x8a\r\n" },
	{ "generic_events/LLC-load-misses", NULL },
	{ "generic_events/LLC-load-misses/encoding",
	  "event=0x8a,offcore_rsp=0x8000003ffc020001\n" },
	{ "generic_events/branch-loads", NULL },
	{ "generic_events/branch-loads/encoding", "event=0x8c\n" },
	{ "generic_events/L1-icache-stores", NULL },
	{ "generic_events/L1-icache-stores/encoding", "event=0x8b\n" },
};

static bool create(int dir, const char *path, const char *text)
{
	bool ok;
	int fd;

	if (!text)
		return !mkdirat(dir, path, 0700);

	fd = openat(dir, path, O_WRONLY | O_CREAT, 0600);
	ok = fd >= 0 && write(fd, text, strlen(text)) == (ssize_t)strlen(text);
	close(fd);

	return ok;
}

static int remove_one(const char *path, const struct stat *st __maybe_unused,
		      int flag __maybe_unused, struct FTW *ftw __maybe_unused)
{
	return remove(path);
}

int with_mock_pmu(bool has_events, int (*check)(struct perf_pmu *pmu))
{
	size_t nr_files = has_events ? ARRAY_SIZE(files) : BARE;
	char root[] = "/tmp/perf-generic-XXXXXX", name[PATH_MAX];
	struct perf_pmu *pmu = NULL;
	int dir, ret = TEST_FAIL;
	size_t made = 0;
	LIST_HEAD(pmus);

	TEST_ASSERT_VAL("mkdtemp", mkdtemp(root));
	dir = open(root, O_DIRECTORY);
	while (made < nr_files && create(dir, files[made].path, files[made].text))
		made++;

	/* A PMU's files are found by its name, so this one leads out of sysfs. */
	scnprintf(name, sizeof(name), "../../../../../../../..%s", root);
	if (made == nr_files)
		pmu = perf_pmu__lookup(&pmus, dir, name, /*eager_load=*/false);
	if (pmu) {
		pmu->is_core = true;
		pmu->events_table = find_core_events_table("testarch", "testcpu");
		ret = check(pmu);
		perf_pmu__delete(pmu);
	}

	close(dir);
	nftw(root, remove_one, 4, FTW_DEPTH | FTW_PHYS);

	return ret;
}

static int check_configs(struct perf_pmu *pmu)
{
	__u64 config1 = 1;

	TEST_ASSERT_VAL("two terms", perf_pmu__event(pmu, PERF_COUNT_HW_CPU_CYCLES) == 0x8006);
	TEST_ASSERT_VAL("no newline", perf_pmu__event(pmu, PERF_COUNT_HW_INSTRUCTIONS) == 0xc0);
	TEST_ASSERT_VAL("split field",
			perf_pmu__event(pmu, PERF_COUNT_HW_REF_CPU_CYCLES) == 0x100000020);
	TEST_ASSERT_VAL("no config1",
			perf_pmu__cache_event(pmu, LLC_LOADS, &config1) == 0x8a && !config1);
	TEST_ASSERT_VAL("64 bits of config1, and not the driver's file",
			perf_pmu__cache_event(pmu, LLC_MISSES, &config1) == 0x8a &&
			config1 == 0x8000003ffc020001);
	TEST_ASSERT_VAL("no legacy name", perf_pmu__cache_event(pmu, L1I_STORES, &config1) == 0x8b);
	TEST_ASSERT_VAL("only in generic_events/",
			perf_pmu__cache_event(pmu, BRANCH_LOADS, &config1) == 0x8c);

	return TEST_OK;
}

static int check_broken(struct perf_pmu *pmu)
{
	__u64 config1 = 1;

	TEST_ASSERT_VAL("empty", !perf_pmu__event(pmu, PERF_COUNT_HW_CACHE_REFERENCES));
	TEST_ASSERT_VAL("unknown term", !perf_pmu__event(pmu, PERF_COUNT_HW_CACHE_MISSES));
	TEST_ASSERT_VAL("bad syntax", !perf_pmu__event(pmu, PERF_COUNT_HW_BRANCH_INSTRUCTIONS));
	TEST_ASSERT_VAL("value too wide", !perf_pmu__event(pmu, PERF_COUNT_HW_BRANCH_MISSES));
	TEST_ASSERT_VAL("directory", !perf_pmu__event(pmu, PERF_COUNT_HW_BUS_CYCLES));
	TEST_ASSERT_VAL("too long", !perf_pmu__event(pmu, PERF_COUNT_HW_STALLED_CYCLES_FRONTEND));
	TEST_ASSERT_VAL("no file", !perf_pmu__event(pmu, PERF_COUNT_HW_STALLED_CYCLES_BACKEND));
	TEST_ASSERT_VAL("no such ID", !perf_pmu__event(pmu, PERF_COUNT_HW_MAX));
	TEST_ASSERT_VAL("a cache event's ID", !perf_pmu__event(pmu, LLC_MISSES));
	TEST_ASSERT_VAL("no cache file",
			!perf_pmu__cache_event(pmu, L1D_LOADS, &config1) && !config1);
	TEST_ASSERT_VAL("no such cache", !perf_pmu__cache_event(pmu, 0xff, &config1));

	return TEST_OK;
}

static int check_bare(struct perf_pmu *pmu)
{
	__u64 config1;

	TEST_ASSERT_VAL("hardware", !perf_pmu__event(pmu, PERF_COUNT_HW_CPU_CYCLES));
	TEST_ASSERT_VAL("cache", !perf_pmu__cache_event(pmu, LLC_LOADS, &config1));
	TEST_ASSERT_VAL("must be probed", !perf_pmu__lists_generic_events(pmu));

	return TEST_OK;
}

static int test__configs(struct test_suite *test __maybe_unused, int subtest __maybe_unused)
{
	return with_mock_pmu(/*has_events=*/true, check_configs);
}

static int test__broken(struct test_suite *test __maybe_unused, int subtest __maybe_unused)
{
	return with_mock_pmu(/*has_events=*/true, check_broken);
}

static int test__bare(struct test_suite *test __maybe_unused, int subtest __maybe_unused)
{
	return with_mock_pmu(/*has_events=*/false, check_bare);
}

static struct test_case tests__generic_events[] = {
	TEST_CASE("Raw configs", configs),
	TEST_CASE("Broken and missing files", broken),
	TEST_CASE("A PMU with no events directory", bare),
	{ .name = NULL, }
};

struct test_suite suite__generic_events = {
	.desc = "Generic event encodings",
	.test_cases = tests__generic_events,
};
