// SPDX-License-Identifier: GPL-2.0
/* PERF_TYPE_HARDWARE_PMU and PERF_TYPE_HW_CACHE_PMU reach one core PMU, or fail. */

#include <dirent.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>

#include "lib.h"

#define CYCLES		(&events[PERF_COUNT_HW_CPU_CYCLES])
#define INSTRUCTIONS	(&events[PERF_COUNT_HW_INSTRUCTIONS])
#define BUSY_NS		20000000

static struct perf_event_attr routed(__u32 id, const struct event *event)
{
	return make_attr(event->type == PERF_TYPE_HARDWARE ? PERF_TYPE_HARDWARE_PMU :
							     PERF_TYPE_HW_CACHE_PMU,
			 (__u64)id << PERF_PMU_TYPE_SHIFT | event->config);
}

static __u64 count_spin(int fd)
{
	__u64 count;

	spin();
	count = read_count(fd);
	close(fd);

	return count;
}

static void test_every_event(const struct pmu *pmu)
{
	struct event invalid[] = {
		{ "hardware event 0xff", "", PERF_TYPE_HARDWARE, 0xff },
		{ "cache 0xff", "", PERF_TYPE_HW_CACHE, 0xff },
	};

	for (const struct event *event = events; event < events + NR_EVENTS; event++) {
		int plain = try_open(make_attr(event->type, event->config), pmu->cpu);
		int err = try_open(routed(pmu->type, event), pmu->cpu);

		expect(!err == !plain, "%s gives %d, but %d as a plain event", event->name, err,
		       plain);
	}

	for (size_t i = 0; i < ARRAY_SIZE(invalid); i++)
		expect(try_open(routed(pmu->type, &invalid[i]), pmu->cpu), "%s opens",
		       invalid[i].name);

	report("%s: the events that open are the generic ones", pmu->name);
}

static void test_per_cpu(const struct pmu *pmu)
{
	for (int cpu = 0; cpu < nr_cpus; cpu++) {
		if (pmu->cpus[cpu]) {
			pin(cpu);
			expect(count_spin(open_event(routed(pmu->type, CYCLES), -1, cpu, -1)),
			       "no count on CPU %d", cpu);
			continue;
		}

		for (int i = 0; i < NR_EVENTS && online[cpu]; i++) {
			int err = try_open(routed(pmu->type, &events[i]), cpu);

			expect(err == -ENOENT, "%s on CPU %d gives %d", events[i].name, cpu, err);
		}
	}

	report("%s: counts on its CPUs, and gives ENOENT on others", pmu->name);
}

static void test_per_task(const struct pmu *pmu)
{
	for (const struct pmu *where = pmus; where < pmus + nr_pmus; where++) {
		__u64 count;

		pin(where->cpu);
		count = count_spin(open_event(routed(pmu->type, CYCLES), 0, -1, -1));
		expect(!!count == (where == pmu), "counts %llu on CPU %d", count, where->cpu);
	}

	report("%s: counts a task on its CPUs only", pmu->name);
}

static bool fits_with_cycles(const struct pmu *pmu, const struct event *event)
{
	int leader = open_event(make_attr(CYCLES->type, CYCLES->config), -1, pmu->cpu, -1);
	int member = open_event(make_attr(event->type, event->config), -1, pmu->cpu, leader);

	close(member);
	close(leader);

	return member >= 0;
}

static void test_group(const struct pmu *pmu)
{
	struct perf_event_attr attr = routed(pmu->type, CYCLES);
	/* Some CPUs have no generic event but cycles, and some guests no general counter. */
	const struct event *member = fits_with_cycles(pmu, INSTRUCTIONS) ? INSTRUCTIONS : CYCLES;
	int leader, fd;

	if (!fits_with_cycles(pmu, member)) {
		report_skip("%s: it has a single counter for cycles", pmu->name);
		return;
	}

	pin(pmu->cpu);
	attr.disabled = 1;
	leader = open_event(attr, 0, -1, -1);

	for (const struct pmu *other = pmus; other < pmus + nr_pmus; other++) {
		if (other != pmu)
			expect(open_event(routed(other->type, CYCLES), 0, -1, leader) == -EINVAL,
			       "an event of %s joins the group", other->name);
	}

	fd = open_event(routed(pmu->type, member), 0, -1, leader);
	expect(!read_count(fd), "the member counts without its leader");
	ioctl(leader, PERF_EVENT_IOC_ENABLE, 0);
	expect(count_spin(fd) && count_spin(leader), "the group does not count");

	report("%s: a group counts, and takes no event of another PMU", pmu->name);
}

static long long cpu_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);

	return now.tv_sec * 1000000000LL + now.tv_nsec;
}

/* What @attr counts in a busy child alone: only the exec enables it. */
static __u64 count_child(struct perf_event_attr attr)
{
	int fd, status;
	pid_t child;

	attr.inherit = 1;
	attr.disabled = 1;
	attr.enable_on_exec = 1;
	fd = open_event(attr, 0, -1, -1);

	child = fork();
	if (!child) {
		execl("/proc/self/exe", "routing_test", "busy", NULL);
		_exit(1);
	}
	expect(child > 0 && wait(&status) == child && !status, "the child failed");

	return count_spin(fd);
}

static void test_inherited(const struct pmu *pmu)
{
	pin(pmu->cpu);
	expect(count_child(routed(pmu->type, CYCLES)), "no count from the child");
	report("%s: a child inherits the event", pmu->name);
}

static void expect_refused(__u32 id)
{
	for (int i = 0; i < nr_pmus; i++) {
		if (pmus[i].type == id && pmus[i].routable)
			return;
	}

	for (int i = 0; i < NR_EVENTS; i++) {
		int task = open_event(routed(id, &events[i]), 0, -1, -1);
		int cpu = try_open(routed(id, &events[i]), nr_cpus - 1);

		expect(task == -ENOENT && cpu == -ENOENT, "%s on PMU %u gives %d and %d",
		       events[i].name, id, task, cpu);
	}
}

static void test_refusals(void)
{
	const __u32 ids[] = { 1, 2, 3, 4, 5, 6, 7, 0x10004, INT_MAX, 0x80000004, UINT_MAX };
	DIR *dir = opendir(DEVICES);
	char line[LINE_SIZE];

	for (size_t i = 0; i < ARRAY_SIZE(ids); i++)
		expect_refused(ids[i]);

	for (struct dirent *entry; (entry = readdir(dir));) {
		/* A core PMU whose CPUs are all offline is a core PMU still. */
		if (read_file(line, DEVICES "/%s/type", entry->d_name) > 0 &&
		    !exists(DEVICES "/%s/cpus", entry->d_name))
			expect_refused(strtoul(line, NULL, 10));
	}
	closedir(dir);

	report("an ID of no core PMU gives ENOENT");
}

/* This is how a program knows that the kernel will either take these types or refuse them. */
static void test_types_are_free(void)
{
	DIR *dir = opendir(DEVICES);
	char line[LINE_SIZE];

	for (struct dirent *entry; (entry = readdir(dir));) {
		read_file(line, DEVICES "/%s/type", entry->d_name);
		expect(strcmp(line, "6\n") && strcmp(line, "7\n"), "%s has type %s", entry->d_name,
		       line);
	}
	closedir(dir);

	report("no PMU in sysfs has type 6 or 7");
}

/* Its child submits type 6 or 7, with no PMU ID. */
static void test_clock(const char *name, __u32 type, __u64 config)
{
	__u64 ns = count_child(make_attr(PERF_TYPE_SOFTWARE, config));

	expect(!try_open(make_attr(type, config), nr_cpus - 1), "it lacks type %u", type);
	expect(ns > BUSY_NS / 2 && ns < BUSY_NS * 500ULL, "%llu ns for %d ns of work",
	       ns, BUSY_NS);
	report("an inherited %s is still a clock", name);
}

int main(int argc, char **argv)
{
	if (argc > 1) {
		for (long long start = cpu_ns(); cpu_ns() - start < BUSY_NS;)
			spin();
		return 0;
	}

	start_tests();
	plan_tests((pmus->routable ? 5 * nr_pmus : 0) + 4);

	for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus && pmu->routable; pmu++) {
		test_every_event(pmu);
		test_per_cpu(pmu);
		test_per_task(pmu);
		test_group(pmu);
		test_inherited(pmu);
	}
	test_refusals();
	test_types_are_free();
	test_clock("cpu-clock", PERF_TYPE_HARDWARE_PMU, PERF_COUNT_SW_CPU_CLOCK);
	test_clock("task-clock", PERF_TYPE_HW_CACHE_PMU, PERF_COUNT_SW_TASK_CLOCK);

	finish_tests();
}
