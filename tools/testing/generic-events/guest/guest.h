/* SPDX-License-Identifier: GPL-2.0 */
/* What the guest's programs share beyond the selftests' library. */
#ifndef GUEST_H
#define GUEST_H

#include <sys/syscall.h>

#include "lib.h"

/* Not from the uapi header: these programs also build without the routing patches. */
#define TYPE_HARDWARE_PMU	6
#define TYPE_HW_CACHE_PMU	7

#define MOCK		"/sys/kernel/debug/perf_mock_pmu"
#define FAILSLAB	"/sys/kernel/debug/failslab"
#define MODULE		"perf_generic_events"

static inline int register_mock(void)
{
	return write_file("1", MOCK);
}

static inline int unregister_mock(void)
{
	return write_file("0", MOCK);
}

static inline int load_module(void)
{
	int fd = open("/job/" MODULE ".ko", O_RDONLY);
	int err = syscall(SYS_finit_module, fd, aliases ? "" : "aliases=0", 0);

	close(fd);

	return err;
}

static inline int unload_module(void)
{
	return syscall(SYS_delete_module, MODULE, 0);
}

/* Fail this thread's @nth allocation from now. Returns the descriptor for stop_failing(). */
static inline int start_failing(int nth)
{
	int fd = open("/proc/thread-self/fail-nth", O_RDWR | O_CLOEXEC);
	char text[16];

	write_file("N", FAILSLAB "/ignore-gfp-wait");
	write_file("0", FAILSLAB "/verbose");

	snprintf(text, sizeof(text), "%d", nth);
	expect(pwrite(fd, text, strlen(text), 0) > 0, "no fault injection");

	return fd;
}

/* Returns whether that allocation was reached. Opening the file again could take the failure. */
static inline bool stop_failing(int fd)
{
	char text[16];
	bool reached = pread(fd, text, sizeof(text), 0) > 0 && text[0] == '0';

	expect(pwrite(fd, "0", 1, 0) > 0, "cannot stop the failures");
	close(fd);

	return reached;
}

/* Run @action with its @nth allocation failing. Returns false if it makes fewer. */
static inline bool with_failure(int nth, int (*action)(void), int *result)
{
	int fd = start_failing(nth);

	*result = action();

	return stop_failing(fd);
}

#endif /* GUEST_H */
