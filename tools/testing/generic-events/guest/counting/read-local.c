// SPDX-License-Identifier: GPL-2.0
/* A plain event, read as a BPF program would read it, on each core type in turn. */

#include <sys/ioctl.h>

#include "guest.h"

/* Long enough that what the other CPUs do after the boot is lost in it. */
#define LOOP 200000000UL

static void test_reads(bool pinned)
{
	struct perf_event_attr attr = make_attr(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	int helper = open("/sys/kernel/debug/perf_read_local", O_RDONLY), fd;

	attr.exclude_kernel = 1;
	attr.pinned = pinned;
	fd = open_event(attr, 0, -1, -1);
	for (int i = 0; i < 2 * nr_pmus; i++) {
		struct { __u64 count, enabled, running; } got = {};

		pin(pmus[i % nr_pmus].cpu);
		execute(LOOP);
		expect(!ioctl(helper, fd, &got), "the read fails: %s", strerror(errno));
		expect(is_near(got.count, (i + 1) * LOOP) && got.running == got.enabled,
		       "%llu in %llu ns of %llu", got.count, got.running, got.enabled);
	}
	close(fd);
	close(helper);
	report("perf_event_read_local() gives the true total of a %s event",
	       pinned ? "pinned" : "flexible");
}

int main(void)
{
	start_tests();
	plan_tests(2);
	test_reads(false);
	test_reads(true);
	finish_tests();
}
