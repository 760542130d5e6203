// SPDX-License-Identifier: GPL-2.0
/* A group follows its task as a whole, or not at all. */

#include <linux/hw_breakpoint.h>

#include "follow.h"

#define MAX_MEMBERS	64

struct group_reading {
	__u64 nr, enabled, running, counts[MAX_MEMBERS];
};

static struct perf_event_attr task_clock(void)
{
	return plain(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK);
}

static struct perf_event_attr for_group(struct perf_event_attr attr)
{
	attr.read_format |= PERF_FORMAT_GROUP;

	return attr;
}

static struct reading read_member(int leader, unsigned int index)
{
	struct group_reading group = {};

	expect(read(leader, &group, sizeof(group)) > 0 && group.nr > index, "cannot read a group");

	return (struct reading) { group.counts[index], group.enabled, group.running };
}

static void expect_whole_clock(struct reading clock)
{
	expect(clock.count > clock.enabled - clock.enabled / 10, "the clock has %llu ns of %llu",
	       clock.count, clock.enabled);
}

/* Each member joins on another core type than the one before. */
static void test_members(void)
{
	for (int i = 0; i < nr_pmus; i++) {
		int fds[3];

		pin(pmus[i].cpu);
		fds[0] = must_open(for_group(instructions()), 0, -1);
		pin(pmus[(i + 1) % nr_pmus].cpu);
		fds[1] = must_open(task_clock(), 0, fds[0]);
		pin(pmus[(i + 2) % nr_pmus].cpu);
		fds[2] = must_open(instructions(), 0, fds[0]);

		execute(LOOP);
		wander(LOOP);
		expect_whole(read_member(fds[0], 0), 2 * LOOP);
		expect_whole_clock(read_member(fds[0], 1));
		expect_whole(read_member(fds[0], 2), 2 * LOOP);
		for (int j = 0; j < 3; j++)
			close(fds[j]);
	}
}

static void test_software_leader(void)
{
	for (int i = 0; i < nr_pmus; i++) {
		int leader, clock, fd;

		pin(pmus[i].cpu);
		leader = must_open(task_clock(), 0, -1);
		clock = must_open(task_clock(), 0, leader);
		fd = must_open(instructions(), 0, leader);
		expect_follows(fd);
		expect_whole_clock(read_event(leader));
		expect_whole_clock(read_event(clock));
		close(fd);
		close(clock);
		close(leader);
	}
}

static void test_breakpoint(void)
{
	struct perf_event_attr attr = plain(PERF_TYPE_BREAKPOINT, 0);
	int leader = must_open(instructions(), 0, -1), fd;
	struct reading reading;
	static long watched;

	/* Never written: on Arm, a breakpoint that only counts needs a debugger to go on. */
	attr.bp_type = HW_BREAKPOINT_W;
	attr.bp_addr = (unsigned long)&watched;
	attr.bp_len = HW_BREAKPOINT_LEN_4;
	fd = must_open(attr, 0, leader);
	expect_follows(leader);
	reading = read_event(fd);
	expect(reading.running == reading.enabled, "the breakpoint did not follow");
}

static void test_closing(void)
{
	for (int i = 0; i < nr_pmus; i++) {
		int leader = must_open(instructions(), 0, -1);
		int first = must_open(instructions(), 0, leader);
		int second = must_open(instructions(), 0, leader);

		pin(pmus[i].cpu);
		close(first);
		expect_follows(leader);
		pin(pmus[i].cpu);
		close(leader);
		wander(LOOP);
		expect_whole(read_event(second), 2 * LOOP);
		close(second);
	}
}

static void stop_with(struct perf_event_attr attr)
{
	for (int i = 0; i < nr_pmus; i++) {
		int leader = must_open(instructions(), 0, -1), late;
		int early = must_open(instructions(), 0, leader);
		int other = must_open(instructions(), 0, -1), fd;

		wander(LOOP);
		pin(pmus[i].cpu);
		fd = must_open(attr, 0, leader);
		late = must_open(instructions(), 0, leader);
		wander(LOOP);

		expect_part(read_event(leader), LOOP + LOOP / nr_pmus);
		expect_part(read_event(early), LOOP + LOOP / nr_pmus);
		expect_part(read_event(late), LOOP / nr_pmus);
		expect_whole(read_event(other), 2 * LOOP);
		close(other);
		close(late);
		close(fd);
		close(early);
		close(leader);
	}
}

static void test_named_member(void)
{
	stop_with(named(instructions(), home_pmu()));
}

static void test_sampling_member(void)
{
	struct perf_event_attr attr = task_clock();

	attr.sample_period = 1 << 30;
	stop_with(attr);
}

static void test_other_leaders(void)
{
	struct perf_event_attr sampling = task_clock();
	int leader = must_open(named(instructions(), home_pmu()), 0, -1);

	expect_stays(must_open(instructions(), 0, leader));

	sampling.sample_period = 1 << 30;
	leader = must_open(task_clock(), 0, -1);
	must_open(sampling, 0, leader);
	expect_stays(must_open(instructions(), 0, leader));
}

static void test_refused_member(void)
{
	struct perf_event_attr foreign = named(instructions(), away_pmu());
	int leader = must_open(instructions(), 0, -1);
	int member = must_open(instructions(), 0, leader);

	for (int i = 0; i < nr_pmus; i++) {
		pin(pmus[i].cpu);
		expect(open_event(instructions(), 0, -1, member) == -EINVAL, "a member leads");
		expect(open_event(foreign, 0, -1, leader) == -EINVAL, "a group has two PMUs");
		expect(open_event(plain(PERF_TYPE_HARDWARE, 0xff), 0, -1, leader) < 0,
		       "an unknown event opens");
	}
	expect_follows(leader);
}

/* Returns the number of events in the largest group of @attr, which stays open. */
static int fill_group(struct perf_event_attr attr, int *fds)
{
	int count = 0;

	while (count < MAX_MEMBERS) {
		fds[count] = open_event(attr, 0, -1, count ? fds[0] : -1);
		if (fds[count] < 0)
			break;
		count++;
	}

	return count;
}

static int largest_group(struct perf_event_attr attr)
{
	int fds[MAX_MEMBERS], count = fill_group(attr, fds);

	for (int i = 0; i < count; i++)
		close(fds[i]);

	return count;
}

static void test_full_group(void)
{
	int at_home = largest_group(named(instructions(), home_pmu())), fds[MAX_MEMBERS];
	bool fits = true;

	for (int i = 0; i < nr_pmus; i++) {
		pin(pmus[i].cpu);
		expect(largest_group(instructions()) == at_home,
		       "%s changes what fits", pmus[i].name);
		fits &= largest_group(named(instructions(), &pmus[i])) >= at_home;
	}

	fill_group(instructions(), fds);
	wander(4 * LOOP);
	if (fits)
		expect_whole(read_event(fds[0]), 4 * LOOP);
	else
		expect_part(read_event(fds[0]), 4 * LOOP / nr_pmus);
}

static void test_inherited(void)
{
	struct perf_event_attr attr = instructions(), clock = for_group(task_clock());
	int leader;

	attr.inherit = 1;
	clock.inherit = 1;
	leader = must_open(clock, 0, -1);
	must_open(attr, 0, leader);
	must_open(attr, 0, leader);

	for (int i = 0; i < nr_pmus; i++) {
		pid_t child;

		pin(pmus[i].cpu);
		child = fork();
		if (!child) {
			wander(LOOP);
			_exit(0);
		}
		wait_for(child);
	}
	expect_whole(read_member(leader, 1), nr_pmus * LOOP);
	expect_whole(read_member(leader, 2), nr_pmus * LOOP);
}

static const struct follow_test tests[] = {
	{ test_members, "a group follows, on whichever core types its members join" },
	{ test_software_leader, "a software group follows with its first hardware member" },
	{ test_breakpoint, "a group with a breakpoint follows" },
	{ test_closing, "the others go on following when a member or the leader is closed" },
	{ test_named_member, "a member that names its PMU sends the group home, with its counts" },
	{ test_sampling_member, "so does a member that samples" },
	{ test_other_leaders, "a plain member stays with a group that cannot follow" },
	{ test_refused_member, "a member that is refused changes nothing" },
	{ test_full_group, "a full group opens as before, and follows only if it fits everywhere" },
	{ test_inherited, "a child's group follows the child" },
};

int main(void)
{
	start_tests();
	run_follow_tests(tests, ARRAY_SIZE(tests));
}
