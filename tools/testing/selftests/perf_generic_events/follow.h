/* SPDX-License-Identifier: GPL-2.0 */
/* What the tests of events that follow their task have in common. */
#ifndef GENERIC_EVENTS_FOLLOW_H
#define GENERIC_EVENTS_FOLLOW_H

#include <sys/ioctl.h>
#include <sys/wait.h>

#include "lib.h"

#define FOLLOW_SYSCTL	"/proc/sys/kernel/perf_generic_follow"
/* Instructions, which two to six core types can share equally. */
#define LOOP		24000000UL
#define TRIES		5
/* A test's exit status, beside those of kselftest.h. */
#define DISTURBED	10

struct follow_test {
	void (*run)(void);
	const char *name;
};

static inline struct perf_event_attr plain(__u32 type, __u64 config)
{
	struct perf_event_attr attr = make_attr(type, config);

	attr.exclude_kernel = 1;
	attr.read_format = BOTH_TIMES;

	return attr;
}

static inline struct perf_event_attr instructions(void)
{
	return plain(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
}

static inline int must_open(struct perf_event_attr attr, pid_t pid, int group)
{
	int fd = open_event(attr, pid, -1, group);

	expect(fd >= 0, "type %u, config %#llx does not open: %s", attr.type, attr.config,
	       strerror(-fd));

	return fd;
}

/* Execute an equal share of @total on each core type. */
static inline void wander(unsigned long total)
{
	for (int i = 0; i < nr_pmus; i++) {
		pin(pmus[i].cpu);
		execute(total / nr_pmus);
	}
}

/* QEMU also counts what other CPUs execute meanwhile. A test that sees that is run again. */
static bool disturbed;

static inline void expect_count(__u64 count, __u64 want)
{
	if (is_near(count, want))
		return;

	ksft_print_msg("counted %llu for %llu\n", count, want);
	disturbed = true;
	expect(count > want && count < want + want / 20, "that is no disturbance");
}

static inline void expect_whole(struct reading reading, __u64 want)
{
	expect_count(reading.count, want);
	expect(reading.running == reading.enabled, "ran for %llu ns of %llu", reading.running,
	       reading.enabled);
}

/* It counted only a part, and its times must say so. */
static inline void expect_part(struct reading reading, __u64 want)
{
	expect_count(reading.count, want);
	expect(reading.running < reading.enabled, "its times hide the part that it missed");
}

/* The event has counted nothing of note yet. */
static inline void expect_follows(int fd)
{
	wander(LOOP);
	expect_whole(read_event(fd), LOOP);
}

static inline void expect_stays(int fd)
{
	wander(LOOP);
	expect_part(read_event(fd), LOOP / nr_pmus);
}

static inline void wait_for(pid_t child)
{
	int status;

	expect(waitpid(child, &status, 0) == child && !status, "the child failed");
}

/* The core type on which a plain event opens, and where it stays if it cannot follow. */
static inline const struct pmu *home_pmu(void)
{
	int leader = must_open(instructions(), 0, -1), i, fd = -1;

	for (i = 0; i < nr_pmus - 1; i++) {
		fd = open_event(named(instructions(), &pmus[i]), 0, -1, leader);
		if (fd >= 0)
			break;
	}
	close(fd);
	close(leader);

	return &pmus[i];
}

static inline const struct pmu *away_pmu(void)
{
	return &pmus[home_pmu() == pmus];
}

/* Let the other CPUs finish cleaning up after the last test. */
static inline void settle(void)
{
	usleep(100000);
}

/* An emulator may make its counts up. A few tries keep a disturbance from skipping the tests. */
static inline bool counts_truly(const struct pmu *pmu)
{
	bool ok = false;

	pin(pmu->cpu);
	for (int try = 0; try < TRIES && !ok; try++) {
		int fd;

		settle();
		fd = open_event(named(instructions(), pmu), 0, -1, -1);
		execute(LOOP);
		ok = fd >= 0 && is_near(read_event(fd).count, LOOP);
		close(fd);
	}

	return ok;
}

/* Each test runs in a process of its own, which closes its events. Returns its exit status. */
static inline int run_alone(const struct follow_test *test)
{
	int status = -1;
	pid_t child;

	settle();
	fflush(stdout);
	child = fork();
	if (!child) {
		test->run();
		exit(has_failed() ? KSFT_FAIL : disturbed ? DISTURBED : KSFT_PASS);
	}
	waitpid(child, &status, 0);

	return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static inline void __noreturn run_follow_tests(const struct follow_test *tests, int count)
{
	if (nr_pmus < 2)
		ksft_exit_skip("this machine has only one core type\n");

	/* Hold an event, or the kernel would patch its code between the tests. */
	open_event(make_attr(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY), 0, -1, -1);
	for (int i = 0; i < nr_pmus; i++) {
		if (!counts_truly(&pmus[i]))
			ksft_exit_skip("a known loop does not get its true count on %s\n",
				       pmus[i].name);
	}

	plan_tests(count);
	for (const struct follow_test *test = tests; test < tests + count; test++) {
		int status = DISTURBED;

		for (int try = 0; try < TRIES && status == DISTURBED; try++)
			status = run_alone(test);

		if (status == KSFT_SKIP) {
			report_skip("%s", test->name);
			continue;
		}
		expect(!status, "the test ended with status %d", status);
		report("%s", test->name);
	}

	finish_tests();
}

#endif
