// SPDX-License-Identifier: GPL-2.0
/*
 * inherit-named hotplug|faults: a child's copy of an event stays on the PMU that the event names,
 * whatever happens during the fork. For an x86 machine with one CPU of each core type.
 */

#include <sys/wait.h>

#include "guest.h"

#define LOOP			1000000
#define OTHER_CPU		1
#define RAW_INSTRUCTIONS	0xc0

static int wake[2];

static int open_named(bool raw, bool inherit, pid_t pid, int cpu)
{
	const struct pmu *pmu = pmu_of(OTHER_CPU);
	struct perf_event_attr attr = raw ? make_attr(pmu->type, RAW_INSTRUCTIONS) :
		named(make_attr(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS), pmu);

	attr.inherit = inherit;
	attr.read_format = BOTH_TIMES;

	return open_event(attr, pid, cpu, -1);
}

/* Return the child, which waits and then runs on both core types, or -errno. */
static int start_child(void)
{
	pid_t child = fork();
	char byte;

	if (child)
		return child < 0 ? -errno : child;

	if (read(wake[0], &byte, 1) != 1)
		_exit(1);
	execute(LOOP);
	pin(OTHER_CPU);
	execute(LOOP);
	_exit(0);
}

/* A copy on the wrong PMU runs at the wrong time, or keeps the event beside it from starting. */
static void expect_child_counts(int fd, pid_t child)
{
	int own_fd = open_named(false, false, child, -1), status = -1;
	struct reading inherited, own;

	expect(write(wake[1], "", 1) == 1 && waitpid(child, &status, 0) == child && !status,
	       "the child failed");
	inherited = read_event(fd);
	own = read_event(own_fd);
	close(own_fd);

	expect(inherited.count && own.count, "the inherited event read %llu, and the other %llu",
	       inherited.count, own.count);
	expect(inherited.running == own.running, "the inherited event ran for %llu ns, not %llu",
	       inherited.running, own.running);
}

static void fork_while_offline(bool raw, int cpu, const char *kind)
{
	int fd = open_named(raw, true, 0, cpu), child;

	expect(!write_file("0", CPUS "/cpu%d/online", OTHER_CPU), "the CPU stays online");
	child = start_child();
	expect(!write_file("1", CPUS "/cpu%d/online", OTHER_CPU), "the CPU stays offline");
	if (expect(child > 0, "the fork failed: %s", strerror(-child)))
		expect_child_counts(fd, child);
	close(fd);
	report("%s is inherited while its CPU is offline", kind);
}

static void fail_each_of_a_fork(void)
{
	bool reached = true;
	int nth, child;

	for (nth = 0; reached && !has_failed();) {
		int fd = open_named(false, true, 0, -1);

		reached = with_failure(++nth, start_child, &child);
		if (child > 0)
			expect_child_counts(fd, child);
		else
			expect(child == -ENOMEM, "the fork failed: %s", strerror(-child));
		close(fd);
	}
	expect(nth > 1, "no allocation failed");
	report("a fork fails or its child counts, if one of its %d allocations fails", nth - 1);
}

int main(int argc, char **argv)
{
	bool faults = argc > 1 && !strcmp(argv[1], "faults");

	start_tests();
	plan_tests(faults ? 1 : 3);
	pin(0);
	expect(!pipe(wake), "no pipe");

	/* An event of the parent's alone, so that the two contexts are never swapped. */
	open_event(make_attr(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY), 0, -1, -1);

	if (faults) {
		fail_each_of_a_fork();
	} else {
		fork_while_offline(false, -1, "a generic event");
		fork_while_offline(true, -1, "a raw event");
		fork_while_offline(false, OTHER_CPU, "an event for one CPU");
	}

	finish_tests();
}
