// SPDX-License-Identifier: GPL-2.0
/* Tests that need QEMU's own PMUs, which count for real and raise interrupts. */

#include <pthread.h>
#include <signal.h>
#include <sys/ioctl.h>

#include "guest.h"

#define ROUNDS			2000000UL
#define PERF_TRAP_CODE		6

/* On QEMU 7.2's POWER machines, the signal arrives only now and then. */
#if defined(__aarch64__) || defined(__arm__)
#define HAS_OVERFLOWS		1
#else
#define HAS_OVERFLOWS		0
#endif

static bool near(__u64 value, __u64 want)
{
	return want && value > want - want / 20 && value < want + want / 20;
}

/* Return the count of @attr. Any @member is in its group, and so sees the same stretch of time. */
static __u64 count_loop(struct perf_event_attr attr, const struct perf_event_attr *member,
			__u64 *member_count)
{
	int leader, fd = -1;
	__u64 count;

	attr.disabled = 1;
	leader = open_event(attr, 0, -1, -1);
	if (member)
		fd = open_event(*member, 0, -1, leader);

	ioctl(leader, PERF_EVENT_IOC_ENABLE, 0);
	execute(2 * ROUNDS);
	ioctl(leader, PERF_EVENT_IOC_DISABLE, 0);
	count = read_count(leader);
	if (member)
		*member_count = read_count(fd);
	close(fd);
	close(leader);

	return count;
}

static void test_loop(const struct pmu *pmu, const struct event *event)
{
	struct perf_event_attr attr = {}, as_raw;
	__u64 config[NR_CONFIGS] = {}, generic, raw;

	expect(read_pair(pmu->cpu, event->name, &attr), "%s is not listed", event->name);
	expect(firmware || decode_event(pmu, event, config), "it has no encoding");
	as_raw = firmware ? attr : raw_attr(pmu, config);

	/* Armv7 has one counter for cycles. With -icount, two runs are alike too. */
	if (firmware || !strncmp(pmu->name, "armv7", 5)) {
		generic = count_loop(attr, NULL, NULL);
		raw = count_loop(as_raw, NULL, NULL);
	} else {
		generic = count_loop(attr, &as_raw, &raw);
	}

	ksft_print_msg("%llu generic, %llu raw\n", generic, raw);
	expect(near(raw, generic), "they differ");
	expect(event->config != PERF_COUNT_HW_INSTRUCTIONS || near(generic, 2 * ROUNDS),
	       "the loop has %lu instructions", 2 * ROUNDS);
	report("%s: %s counts a known loop%s", pmu->name, event->name,
	       firmware ? "" : ", and its encoding alike");
}

static __thread int trap_type = -1;

static void on_trap(int signal, siginfo_t *info, void *context)
{
	/* si_perf_data and si_perf_type follow si_addr; glibc does not name them. */
	struct { void *addr; unsigned long data; __u32 type; } perf;

	memcpy(&perf, &info->si_addr, sizeof(perf));
	if (info->si_code == PERF_TRAP_CODE)
		trap_type = perf.type;
}

static int wait_for_trap(void)
{
	__atomic_store_n(&trap_type, -1, __ATOMIC_RELAXED);
	for (int i = 0; i < 100 && __atomic_load_n(&trap_type, __ATOMIC_RELAXED) < 0; i++)
		execute(2 * ROUNDS);

	return __atomic_load_n(&trap_type, __ATOMIC_RELAXED);
}

static void *child_thread(void *type)
{
	*(int *)type = wait_for_trap();

	return NULL;
}

static void test_si_perf_type(const struct pmu *pmu)
{
	struct perf_event_attr attr = make_attr(TYPE_HARDWARE_PMU, (__u64)pmu->type << 32 |
						PERF_COUNT_HW_INSTRUCTIONS);
	struct sigaction action = { .sa_sigaction = on_trap, .sa_flags = SA_SIGINFO };
	int fd, parent, child = -1;
	pthread_t thread;

	attr.sample_period = ROUNDS;
	attr.inherit = 1;
	attr.inherit_thread = 1;
	attr.remove_on_exec = 1;
	attr.sigtrap = 1;
	sigaction(SIGTRAP, &action, NULL);

	fd = open_event(attr, 0, -1, -1);
	parent = wait_for_trap();
	pthread_create(&thread, NULL, child_thread, &child);
	pthread_join(thread, NULL);
	close(fd);

	expect(parent == PERF_TYPE_HARDWARE && child == parent, "%d, and %d in the child", parent,
	       child);
	report("%s: si_perf_type is the same in a parent and its child", pmu->name);
}

/* With an argument, this is just a command to count. */
int main(int argc, char **argv)
{
	if (argc > 1) {
		if (!strcmp(argv[1], "loop"))
			execute(2 * ROUNDS);
		return 0;
	}

	start_tests();
	plan_tests((2 + HAS_OVERFLOWS) * nr_pmus);

	for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus; pmu++) {
		pin(pmu->cpu);
		test_loop(pmu, &events[PERF_COUNT_HW_CPU_CYCLES]);
		test_loop(pmu, &events[PERF_COUNT_HW_INSTRUCTIONS]);
		if (HAS_OVERFLOWS)
			test_si_perf_type(pmu);
	}

	finish_tests();
}
