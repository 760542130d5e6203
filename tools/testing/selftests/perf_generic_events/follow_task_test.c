// SPDX-License-Identifier: GPL-2.0
/* An event that follows its task, through fork, exec, exit and CPU hotplug. */

#include <pthread.h>
#include <sched.h>
#include <signal.h>

#include "follow.h"

#define SWITCHES	20
/* Long enough that the start of a program is lost in it. */
#define EXEC_LOOP	(4 * LOOP)

static struct perf_event_attr inherited(void)
{
	struct perf_event_attr attr = instructions();

	attr.inherit = 1;

	return attr;
}

static pid_t start(void (*work)(void))
{
	pid_t child = fork();

	if (!child) {
		work();
		_exit(has_failed());
	}

	return child;
}

static void wander_once(void)
{
	wander(LOOP);
}

static void wander_when_woken(void)
{
	raise(SIGSTOP);
	wander(LOOP);
}

static void test_other_task(void)
{
	for (int i = 0; i < nr_pmus; i++) {
		pid_t child;
		int fd;

		pin(pmus[i].cpu);
		child = start(wander_when_woken);
		waitpid(child, NULL, WUNTRACED);
		fd = must_open(instructions(), child, -1);
		kill(child, SIGCONT);
		wait_for(child);
		expect_whole(read_event(fd), LOOP);
	}
}

static void never_sleep(void)
{
	for (;;)
		execute(LOOP);
}

/* The task is never scheduled in after the open. A disabled event is added from afar. */
static void test_running_task(void)
{
	struct perf_event_attr disabled = instructions();

	disabled.disabled = 1;
	for (int i = 0; i < nr_pmus; i++) {
		int fds[2];
		pid_t child;

		pin(pmus[i].cpu);
		child = start(never_sleep);
		pin(pmus[!i].cpu);
		usleep(20000);
		fds[0] = must_open(instructions(), child, -1);
		fds[1] = must_open(disabled, child, -1);
		ioctl(fds[1], PERF_EVENT_IOC_ENABLE, 0);
		usleep(20000);

		for (int j = 0; j < 2; j++) {
			struct reading reading = read_event(fds[j]);

			expect(reading.count && reading.running == reading.enabled,
			       "on %s, event %d ran for %llu ns of %llu", pmus[i].name, j,
			       reading.running, reading.enabled);
		}
		kill(child, SIGKILL);
		waitpid(child, NULL, 0);
	}
}

static void have_a_child(void)
{
	wander(LOOP);
	wait_for(start(wander_once));
}

static void *thread_wanders(void *unused)
{
	wander(LOOP);

	return NULL;
}

static void test_children(void)
{
	int fd = must_open(inherited(), 0, -1);
	pthread_t thread;

	for (int i = 0; i < nr_pmus; i++) {
		pin(pmus[i].cpu);
		wait_for(start(have_a_child));
		pthread_create(&thread, NULL, thread_wanders, NULL);
		pthread_join(thread, NULL);
	}
	expect_whole(read_event(fd), 3 * nr_pmus * LOOP);
}

static void take_turns(void)
{
	for (int i = 0; i < nr_pmus; i++) {
		pin(pmus[i].cpu);
		for (int j = 0; j < SWITCHES; j++) {
			execute(LOOP / SWITCHES);
			sched_yield();
		}
	}
}

/* The kernel swaps the contexts of a parent and its child, and pairs up their events. */
static void test_swapped_contexts(void)
{
	struct perf_event_attr attr = inherited(), clock = inherited();
	int fd, with_stat, time;
	struct reading reading;
	pid_t child;

	attr.inherit_stat = 1;
	clock.type = PERF_TYPE_SOFTWARE;
	clock.config = PERF_COUNT_SW_DUMMY;
	clock.inherit_stat = 1;
	pin(pmus->cpu);
	fd = must_open(inherited(), 0, -1);
	time = must_open(clock, 0, -1);
	with_stat = must_open(attr, 0, -1);

	child = start(take_turns);
	take_turns();
	wait_for(child);

	/* An emulator's counter may also count what runs on another CPU meanwhile. */
	reading = read_event(fd);
	expect(reading.count > 2 * nr_pmus * LOOP, "counted only %llu", reading.count);
	expect_whole(read_event(with_stat), reading.count);
	expect(!read_event(time).count, "another event's count went to the dummy");
}

static void exec_wanderer(void)
{
	wander(LOOP);
	execl("/proc/self/exe", "follow_task_test", "wander", NULL);
	_exit(1);
}

static void test_exec(void)
{
	struct perf_event_attr enabled = inherited(), removed = inherited();
	int after, before;

	enabled.disabled = 1;
	enabled.enable_on_exec = 1;
	removed.remove_on_exec = 1;
	after = must_open(enabled, 0, -1);
	before = must_open(removed, 0, -1);

	wait_for(start(exec_wanderer));
	expect_whole(read_event(after), EXEC_LOOP);
	expect_whole(read_event(before), LOOP);
}

static void test_pinned_child(void)
{
	struct perf_event_attr attr = inherited();
	const struct pmu *away = away_pmu();
	int fd;

	pin(home_pmu()->cpu);
	attr.pinned = 1;
	fd = must_open(attr, 0, -1);

	/* An event of the parent's alone, so that the two contexts are never swapped. */
	must_open(instructions(), 0, -1);
	wait_for(start(wander_once));
	expect_whole(read_event(fd), LOOP);

	attr.exclusive = 1;
	expect(open_event(named(attr, away), -1, away->cpu, -1) >= 0, "cannot hold a PMU");
	wait_for(start(have_a_child));
	expect_part(read_event(fd), LOOP + 2 * (LOOP - LOOP / nr_pmus));
}

static bool set_online(const struct pmu *pmu, const char *state)
{
	bool ok = true;

	for (int cpu = 0; cpu < nr_cpus; cpu++) {
		if (pmu->cpus[cpu])
			ok &= !write_file(state, CPUS "/cpu%d/online", cpu);
	}

	return ok;
}

static void test_hotplug(void)
{
	const struct pmu *pmu = &pmus[pmu_of(0) == pmus];
	int before, after;
	bool went;

	pin(pmu->cpu);
	before = must_open(instructions(), 0, -1);
	execute(4 * LOOP);
	went = set_online(pmu, "0");
	after = must_open(instructions(), 0, -1);
	expect(set_online(pmu, "1") || !went, "cannot bring the CPUs of %s back", pmu->name);
	if (!went) {
		ksft_print_msg("the CPUs of %s refuse to go offline\n", pmu->name);
		exit(KSFT_SKIP);
	}

	wander(4 * LOOP);
	expect_whole(read_event(before), 8 * LOOP);
	expect_whole(read_event(after), 4 * LOOP);
}

static const struct follow_test tests[] = {
	{ test_other_task, "an event follows another task, and has its total after the exit" },
	{ test_running_task, "an event counts at once for a task that is running" },
	{ test_children, "children, grandchildren and threads add their true totals" },
	{ test_swapped_contexts, "inherit_stat keeps the counts apart when contexts are swapped" },
	{ test_exec, "enable_on_exec and remove_on_exec divide the count at the exec" },
	{ test_pinned_child, "the times show it when a pinned child has no room on one type" },
	{ test_hotplug, "an event follows to a core type that goes offline and comes back" },
};

int main(int argc, char **argv)
{
	if (argc > 1) {
		discover();
		wander(EXEC_LOOP);
		return 0;
	}

	start_tests();
	run_follow_tests(tests, ARRAY_SIZE(tests));
}
