// SPDX-License-Identifier: GPL-2.0
/* The x86 simulator's counts of instructions, and its samples. It needs ICOUNT=1. */

#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "guest.h"

#define LOOP		10000000UL
#define PIECES		20
#define PERIOD		1000000
#define PAGE		4096

static void expect_near(__u64 count, __u64 want)
{
	ksft_print_msg("%llu for %llu\n", count, want);
	expect(is_near(count, want), "off by more than 0.5 %%");
}

static struct perf_event_attr instructions(const struct pmu *pmu)
{
	struct perf_event_attr attr = {};

	expect(read_pair(pmu->cpu, "instructions", &attr), "instructions is not listed");
	attr.exclude_kernel = 1;

	return attr;
}

/* Where there is a fixed counter, one event gets it and the other a general one. */
static void test_loop(const struct pmu *pmu)
{
	int leader = open_event(instructions(pmu), 0, -1, -1);
	int member = open_event(instructions(pmu), 0, -1, leader);

	execute(LOOP);
	expect_near(read_count(leader), LOOP);
	expect_near(read_count(member), LOOP);
	close(member);
	close(leader);
	report("%s: two counters count a known loop", pmu->name);
}

static void test_rings(const struct pmu *pmu)
{
	struct perf_event_attr attr = instructions(pmu);
	int user = open_event(attr, 0, -1, -1), kernel;
	__u64 in_kernel;

	attr.exclude_kernel = 0;
	attr.exclude_user = 1;
	kernel = open_event(attr, 0, -1, user);
	for (int i = 0; i < PIECES; i++) {
		execute(LOOP / PIECES);
		usleep(10000);
		exists(DEVICES "/%s/type", pmu->name);
	}
	expect_near(read_count(user), LOOP);
	in_kernel = read_count(kernel);
	expect(in_kernel > LOOP / 200 && in_kernel < LOOP / 4, "%llu in the kernel", in_kernel);
	close(kernel);
	close(user);
	report("%s: the kernel's instructions are counted apart, and sleep is not", pmu->name);
}

static void test_samples(const struct pmu *pmu)
{
	struct sample { struct perf_event_header header; __u64 ip; } *samples;
	struct perf_event_attr attr = instructions(pmu);
	struct perf_event_mmap_page *page;
	int fd, nr, in_loop = 0;

	attr.sample_period = PERIOD;
	attr.sample_type = PERF_SAMPLE_IP;
	fd = open_event(attr, 0, -1, -1);
	page = mmap(NULL, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (page == MAP_FAILED)
		ksft_exit_fail_msg("cannot map the event (%d)\n", fd);

	execute(LOOP + PERIOD / 2);
	ioctl(fd, PERF_EVENT_IOC_DISABLE, 0);
	expect_near(read_count(fd), LOOP + PERIOD / 2);

	samples = (void *)page + PAGE;
	nr = page->data_head / sizeof(*samples);
	for (int i = 0; i < nr; i++)
		in_loop += samples[i].header.misc == PERF_RECORD_MISC_USER &&
			   samples[i].ip - (unsigned long)execute < 32;
	/* As on hardware, a sample can skid into an interrupt's handler. */
	expect(nr == LOOP / PERIOD && in_loop >= nr * 3 / 4, "%d samples, %d in the loop", nr,
	       in_loop);
	munmap(page, 2 * PAGE);
	close(fd);
	report("%s: each period gives a sample, in the loop", pmu->name);
}

/* Run the loop in pieces, on each CPU in turn, and add up the core types' counts. */
static void count_migrating(void)
{
	int fds[nr_pmus];
	__u64 sum = 0;

	for (int i = 0; i < nr_pmus; i++)
		fds[i] = open_event(instructions(&pmus[i]), 0, -1, -1);
	for (int i = 0; i < PIECES; i++) {
		pin(i % nr_cpus);
		execute(LOOP / PIECES);
	}
	for (int i = 0; i < nr_pmus; i++) {
		sum += read_count(fds[i]);
		close(fds[i]);
	}
	expect_near(sum, LOOP);
}

/* The first of these counts too. Their short sleeps make QEMU change CPUs often. */
static pid_t keep_busy(int cpu)
{
	pid_t child = fork();

	if (child)
		return child;

	pin(cpu);
	if (!cpu)
		open_event(instructions(pmu_of(cpu)), 0, -1, -1);
	for (;;) {
		execute(LOOP / 10);
		usleep(1000);
	}
}

static void test_busy_neighbours(void)
{
	pid_t children[nr_cpus];

	for (int cpu = 0; cpu < nr_cpus; cpu++)
		children[cpu] = keep_busy(cpu);
	usleep(20000);
	count_migrating();
	for (int cpu = 0; cpu < nr_cpus; cpu++) {
		kill(children[cpu], SIGKILL);
		waitpid(children[cpu], NULL, 0);
	}
	report("the work of other CPUs is not counted");
}

int main(void)
{
	start_tests();
	plan_tests(3 * nr_pmus + 2);

	for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus; pmu++) {
		pin(pmu->cpu);
		test_loop(pmu);
		test_rings(pmu);
		test_samples(pmu);
	}

	count_migrating();
	report("a task that migrates gets its true count");
	test_busy_neighbours();

	finish_tests();
}
