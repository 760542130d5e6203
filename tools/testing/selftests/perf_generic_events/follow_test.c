// SPDX-License-Identifier: GPL-2.0
/* Which events follow their task to every core type, and what they count. */

#include <sys/mman.h>
#include <sys/prctl.h>

#include "follow.h"

#define PIECES		30
/* More than any PMU has counters for. */
#define CROWD		40

static void test_each_type(void)
{
	for (int from = 0; from < nr_pmus; from++) {
		for (int to = 0; to < nr_pmus; to++) {
			int fd;

			pin(pmus[from].cpu);
			fd = must_open(instructions(), 0, -1);
			pin(pmus[to].cpu);
			execute(LOOP);
			expect_whole(read_event(fd), LOOP);
			close(fd);
		}
	}
}

static void test_migration(void)
{
	int fd = must_open(instructions(), 0, -1);

	for (int i = 0; i < PIECES; i++)
		wander(LOOP / 10);
	expect_whole(read_event(fd), PIECES * LOOP / 10);
}

static void test_named(void)
{
	int fds[nr_pmus], follower = must_open(instructions(), 0, -1);

	for (int i = 0; i < nr_pmus; i++)
		fds[i] = must_open(named(instructions(), &pmus[i]), 0, -1);
	expect_follows(follower);
	for (int i = 0; i < nr_pmus; i++)
		expect_part(read_event(fds[i]), LOOP / nr_pmus);
}

static void test_one_cpu(void)
{
	for (int i = 0; i < nr_pmus; i++) {
		int fd = open_event(instructions(), 0, pmus[i].cpu, -1);

		wander(LOOP);
		expect_count(read_event(fd).count, LOOP / nr_pmus);
		close(fd);
	}
}

static void test_sampling(void)
{
	struct perf_event_attr attr = instructions();
	__u64 period = 1 << 30;
	int fd;

	attr.sample_period = period;
	expect_stays(must_open(attr, 0, -1));

	fd = must_open(instructions(), 0, -1);
	expect(ioctl(fd, PERF_EVENT_IOC_PERIOD, &period) && ioctl(fd, PERF_EVENT_IOC_REFRESH, 1),
	       "an event that follows can be made to sample");
}

static bool follows(struct perf_event_attr attr)
{
	int fd = open_event(attr, 0, -1, -1);
	struct reading reading;

	if (fd < 0)
		return false;

	wander(LOOP / 100);
	reading = read_event(fd);
	close(fd);

	return reading.running == reading.enabled;
}

static int types_with(const struct event *event)
{
	int count = 0;

	for (int i = 0; i < nr_pmus; i++)
		count += !try_open(named(plain(event->type, event->config), &pmus[i]), pmus[i].cpu);

	return count;
}

/* From cache-references to branch-misses, and among the cache events, pairs are neighbours. */
static void test_every_event(void)
{
	for (int i = 0; i < NR_EVENTS; i++) {
		const struct event *event = &events[i];
		bool paired = event->type == PERF_TYPE_HW_CACHE ||
			      (i >= PERF_COUNT_HW_CACHE_REFERENCES &&
			       i <= PERF_COUNT_HW_BRANCH_MISSES);
		int partners = paired ? types_with(&events[i ^ 1]) : 0;
		bool want = types_with(event) == nr_pmus && (!partners || partners == nr_pmus);

		expect(follows(plain(event->type, event->config)) == want, "%s %s", event->name,
		       want ? "does not follow" : "follows");
	}
}

static void test_raw(void)
{
	__u64 config[NR_CONFIGS];
	/* PMUv3 names each common event of PMCEID. */
	bool common = exists(DEVICES "/%s/events/inst_retired", pmus->name);

	expect(decode_event(pmus, &events[PERF_COUNT_HW_INSTRUCTIONS], config), "no encoding");
	if (common)
		expect_follows(must_open(plain(PERF_TYPE_RAW, config[0]), 0, -1));
	else
		expect_stays(must_open(plain(PERF_TYPE_RAW, config[0]), 0, -1));

	expect(!follows(plain(PERF_TYPE_RAW, 0xc0)), "an event of one core's own follows");
	for (int i = 0; i < nr_pmus; i++)
		expect(!follows(plain(pmus[i].type, config[0])), "%s's follows", pmus[i].name);
}

static void test_ioctls(void)
{
	struct perf_event_attr attr = instructions();
	int fd;

	attr.disabled = 1;
	fd = must_open(attr, 0, -1);
	for (int i = 0; i < nr_pmus; i++) {
		wander(LOOP);
		pin(pmus[i].cpu);
		ioctl(fd, PERF_EVENT_IOC_RESET, 0);
		ioctl(fd, PERF_EVENT_IOC_ENABLE, 0);
		execute(LOOP);
		wander(LOOP);
		prctl(PR_TASK_PERF_EVENTS_DISABLE);
		wander(LOOP);
		prctl(PR_TASK_PERF_EVENTS_ENABLE);
		wander(LOOP);
		ioctl(fd, PERF_EVENT_IOC_DISABLE, 0);
		wander(LOOP);
		expect_whole(read_event(fd), 3 * LOOP);
	}
}

static int count_records(struct perf_event_mmap_page *page, __u32 type)
{
	struct perf_event_header *record;
	int count = 0;

	for (__u64 at = 0; at < page->data_head; at += record->size) {
		record = (void *)page + page->data_offset + at;
		count += record->type == type;
	}

	return count;
}

static void test_side_band(void)
{
	int output = must_open(instructions(), 0, -1), fd;
	struct perf_event_attr attr = instructions();
	void *page = mmap(NULL, 2 * getpagesize(), PROT_READ | PROT_WRITE, MAP_SHARED, output, 0);

	attr.comm = 1;
	fd = must_open(attr, 0, -1);
	if (!expect(page != MAP_FAILED && !ioctl(fd, PERF_EVENT_IOC_SET_OUTPUT, output),
		    "cannot map the event"))
		return;

	for (int i = 0; i < nr_pmus; i++) {
		pin(pmus[i].cpu);
		prctl(PR_SET_NAME, "renamed");
	}
	expect(count_records(page, PERF_RECORD_COMM) == nr_pmus, "%d records",
	       count_records(page, PERF_RECORD_COMM));
	expect_follows(fd);
}

static void test_exclusive(void)
{
	struct perf_event_attr attr = instructions();
	int fd, other;

	attr.exclusive = 1;
	attr.pinned = 1;
	fd = must_open(attr, 0, -1);
	other = must_open(instructions(), 0, -1);
	expect_follows(fd);
	expect(!read_event(other).running, "another event ran beside it");
}

static void test_pinned(void)
{
	struct perf_event_attr attr = instructions();
	const struct pmu *away = away_pmu();
	struct reading reading;
	int fd;

	pin(home_pmu()->cpu);
	attr.pinned = 1;
	fd = must_open(attr, 0, -1);
	expect_follows(fd);

	pin(home_pmu()->cpu);
	attr.exclusive = 1;
	expect(open_event(named(attr, away), -1, away->cpu, -1) >= 0, "cannot hold a PMU");
	read_event(fd);
	wander(LOOP);
	expect(!read(fd, &reading, sizeof(reading)), "it had no room, and reads all the same");
}

static void expect_turns(const int *fds, void (*work)(unsigned long))
{
	/* The kernel rotates the events at each tick, and there are at least 100 a second. */
	__u64 end = read_event(fds[0]).enabled + CROWD * 20000000ULL;

	for (int i = 0; i < CROWD; i++)
		ioctl(fds[i], PERF_EVENT_IOC_RESET, 0);
	while (read_event(fds[0]).enabled < end)
		work(2 * LOOP);

	for (int i = 0; i < CROWD; i++) {
		struct reading reading = read_event(fds[i]);

		expect(reading.count > LOOP / 100 && reading.running < reading.enabled,
		       "event %d counted %llu in %llu ns of %llu", i, reading.count,
		       reading.running, reading.enabled);
	}
}

static void test_multiplexing(void)
{
	const struct pmu *away = away_pmu();
	int fds[CROWD];

	for (int i = 0; i < CROWD; i++)
		fds[i] = must_open(instructions(), 0, -1);

	/* A move must not start the rotation again. */
	expect_turns(fds, wander);
	pin(away->cpu);
	expect_turns(fds, execute);
}

static void test_sysctl(void)
{
	int before = must_open(instructions(), 0, -1), after;
	char old[LINE_SIZE];

	if (!expect(read_file(old, FOLLOW_SYSCTL) > 0, "there is no " FOLLOW_SYSCTL))
		return;

	expect(write_file("2", FOLLOW_SYSCTL) == -EINVAL, "it takes 2");
	write_file("0", FOLLOW_SYSCTL);
	after = must_open(instructions(), 0, -1);
	write_file(old, FOLLOW_SYSCTL);

	expect_follows(before);
	expect_part(read_event(after), LOOP / nr_pmus);
}

static const struct follow_test tests[] = {
	{ test_each_type, "an event counts on each core type, wherever it was opened" },
	{ test_migration, "a task that migrates gets its true total, with equal times" },
	{ test_named, "an event that names a PMU stays there, beside one that follows" },
	{ test_one_cpu, "an event for one CPU counts only there" },
	{ test_sampling, "an event that samples stays on one core type" },
	{ test_every_event, "an event follows if all types have it, and a miss ratio stays true" },
	{ test_raw, "of the raw events, only Arm's common ones follow" },
	{ test_ioctls, "reset, enable, disable and prctl() work on every core type" },
	{ test_side_band, "a side-band record comes once, also through another event" },
	{ test_exclusive, "an exclusive event has each core type to itself in turn" },
	{ test_pinned, "a pinned event follows, and gives end of file if a type has no room" },
	{ test_multiplexing, "events that do not fit all get their turn" },
	{ test_sysctl, "the sysctl decides for the events that are opened later" },
};

int main(void)
{
	start_tests();
	run_follow_tests(tests, ARRAY_SIZE(tests));
}
