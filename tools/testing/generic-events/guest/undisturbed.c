// SPDX-License-Identifier: GPL-2.0
/* Loading the module takes no counter from a measurement that uses them all. */

#include "guest.h"

#define MAX_COUNTERS	32

struct reading {
	__u64 count, enabled, running;
};

static struct reading reading(int fd)
{
	struct reading now = {};

	expect(read(fd, &now, sizeof(now)) == sizeof(now), "the group lost its counters");

	return now;
}

int main(void)
{
	struct perf_event_attr attr = make_attr(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	struct reading before, after;
	int leader, members = 0;

	start_tests();
	plan_tests(1);
	expect(!unload_module(), "cannot unload");

	pin(0);
	attr.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
	attr.pinned = 1;
	leader = open_event(attr, -1, 0, -1);
	attr.pinned = 0;
	while (members < MAX_COUNTERS && open_event(attr, -1, 0, leader) >= 0)
		members++;

	before = reading(leader);
	expect(!load_module(), "cannot load");
	after = reading(leader);

	expect(exists(CPUS "/cpu0/events/instructions"), "instructions are not listed");
	expect(after.count > before.count &&
	       after.enabled - before.enabled == after.running - before.running,
	       "the group did not count all the time");
	report("a group of %d counts all through the load", members + 1);

	finish_tests();
}
