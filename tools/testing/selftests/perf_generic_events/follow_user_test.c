// SPDX-License-Identifier: GPL-2.0
/* An event that follows its task, read from user space with no system call. */

#include <sys/mman.h>

#include "follow.h"

#define USER_ACCESS	"/proc/sys/kernel/perf_user_access"
/* The term "rdpmc" of arm64, in config1. */
#define ARM_RDPMC	2

static __u64 read_register(unsigned int counter)
{
#ifdef TEST_X86
	return __builtin_ia32_rdpmc(counter);
#elif defined(__aarch64__)
	__u64 value;

	asm volatile("msr pmselr_el0, %1; isb; mrs %0, pmxevcntr_el0"
		     : "=r"(value) : "r"((__u64)counter));

	return value;
#else
	ksft_print_msg("user space cannot read this architecture's counters\n");
	exit(KSFT_SKIP);
#endif
}

/* As perf_event.h says. @raw gets the register alone. */
static struct reading read_page(struct perf_event_mmap_page *page, __s64 *raw)
{
	struct reading reading;
	__u32 lock, index;

	do {
		lock = page->lock;
		__atomic_signal_fence(__ATOMIC_SEQ_CST);
		index = page->cap_user_rdpmc ? page->index : 0;
		*raw = index ? read_register(index - 1) << (64 - page->pmc_width) : 0;
		*raw >>= index ? 64 - page->pmc_width : 0;
		reading.count = page->offset + *raw;
		reading.enabled = page->time_enabled;
		reading.running = page->time_running;
		__atomic_signal_fence(__ATOMIC_SEQ_CST);
	} while (page->lock != lock);

	expect(index, "the page names no counter");

	return reading;
}

static struct perf_event_mmap_page *map_event(void)
{
	struct perf_event_attr attr = instructions();
	void *page;

	if (exists(USER_ACCESS))
		attr.config1 = ARM_RDPMC;
	page = mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, must_open(attr, 0, -1), 0);
	if (!expect(page != MAP_FAILED, "cannot map the event"))
		exit(1);

	return page;
}

static void test_totals(void)
{
	struct perf_event_mmap_page *page = map_event();
	__s64 raw;

	for (int i = 0; i < 2 * nr_pmus; i++) {
		pin(pmus[i % nr_pmus].cpu);
		execute(LOOP);
		expect_whole(read_page(page, &raw), (i + 1) * LOOP);
	}
}

static void test_register(void)
{
	struct perf_event_mmap_page *page = map_event();
	__s64 first, last;

	execute(LOOP);
	read_page(page, &first);
	wander(LOOP);
	wander(LOOP);
	read_page(page, &last);
	expect_count(last - first, 2 * LOOP);
}

static const struct follow_test tests[] = {
	{ test_totals, "the page and the register give the true total on each core type" },
	{ test_register, "the register alone goes on from its last value" },
};

static char old_access[LINE_SIZE];
static pid_t main_process;

static void restore_access(void)
{
	if (getpid() == main_process)
		write_file(old_access, USER_ACCESS);
}

int main(void)
{
	start_tests();

	main_process = getpid();
	if (read_file(old_access, USER_ACCESS) > 0) {
		atexit(restore_access);
		write_file("1", USER_ACCESS);
	}

	run_follow_tests(tests, ARRAY_SIZE(tests));
}
