/* SPDX-License-Identifier: GPL-2.0 */
/* What the guest's programs share beyond the selftests' library. */
#ifndef GUEST_H
#define GUEST_H

#include <sys/syscall.h>

#include "lib.h"

/* Not from the uapi header: these programs also build without the routing patches. */
#define TYPE_HARDWARE_PMU	6
#define TYPE_HW_CACHE_PMU	7

#define MOCK	"/sys/kernel/debug/perf_mock_pmu"
#define MODULE	"perf_generic_events"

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

#endif /* GUEST_H */
