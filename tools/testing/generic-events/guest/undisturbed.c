// SPDX-License-Identifier: GPL-2.0
/* Loading the module takes no counter from a measurement that uses them all. */

#include "guest.h"

#define MAX_COUNTERS	32

int main(void)
{
	struct perf_event_attr attr = make_attr(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	struct reading before, after;
	int leader, members = 0;

	start_tests();
	plan_tests(1);
	expect(!unload_module(), "cannot unload");

	pin(0);
	attr.read_format = BOTH_TIMES;
	attr.pinned = 1;
	leader = open_event(attr, -1, 0, -1);
	attr.pinned = 0;
	while (members < MAX_COUNTERS && open_event(attr, -1, 0, leader) >= 0)
		members++;

	before = read_event(leader);
	expect(!load_module(), "cannot load");
	after = read_event(leader);

	expect(exists(CPUS "/cpu0/events/instructions"), "instructions are not listed");
	expect(after.count > before.count &&
	       after.enabled - before.enabled == after.running - before.running,
	       "the group did not count all the time");
	report("a group of %d counts all through the load", members + 1);

	finish_tests();
}
