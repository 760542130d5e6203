// SPDX-License-Identifier: GPL-2.0
/* Ask the CPU and the kernel that we run on. */

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "events.h"
#include "host.h"
#include "report.h"
#include "sysfs.h"

#define PARANOID \
	"kernel.perf_event_paranoid is %d, which forbids you to open any event. With 2, you could count your own programs."
#define DENIED \
	"You can open no event: perf_event_open() fails with \"%s\". Most containers forbid it."

#if defined(__x86_64__) || defined(__i386)

#include <cpuid.h>

static const char *read_cpu(void)
{
	unsigned int signature, vendor[3], unused, family, model;

	__cpuid(0, unused, vendor[0], vendor[2], vendor[1]);
	__cpuid(1, signature, unused, unused, unused);
	family = signature >> 8 & 0xf;
	model = signature >> 4 & 0xf;
	if (family == 0xf)
		family += signature >> 20 & 0xff;
	if (family >= 6)
		model |= signature >> 12 & 0xf0;

	return format("%.12s-%u-%X-%X", (char *)vendor, family, model, signature & 0xf);
}

static bool has_hypervisor(void)
{
	unsigned int features, unused;

	__cpuid(1, unused, unused, features, unused);

	return features >> 31;
}

#else

static const char *read_cpu(void)
{
#if defined(__powerpc__)
	unsigned long pvr;

	/* The kernel emulates this. */
	asm("mfpvr %0" : "=r" (pvr));

	return format("0x%08lx", pvr);
#elif defined(__riscv)
	return "RISC-V";
#elif defined(__arm__)
	/* Only an arm64 kernel shows the MIDR in sysfs. */
	return "32-bit Arm";
#else
	return sysfs_line("devices/system/cpu/cpu0/regs/identification/midr_el1") ?: "unknown";
#endif
}

/* Here a guest cannot tell, or is all that there is. */
static bool has_hypervisor(void)
{
	return false;
}

#endif

/* As for perf, PERF_CPUID stands in for the CPU. */
const char *host_cpu(void)
{
	return getenv("PERF_CPUID") ?: read_cpu();
}

const char *host_release(void)
{
	struct utsname names;

	uname(&names);

	return format("%s", names.release);
}

bool host_is_guest(void)
{
	return !getenv("PERF_CPUID") && has_hypervisor();
}

/* Files that were copied from elsewhere say nothing of what opens here. */
static bool is_described(void)
{
	return !getenv("PERF_CPUID") && !getenv("SYSFS_PATH");
}

/*
 * Return 0 or an errno. The event never counts, so it takes no counter. It stays open, as x86
 * sets up each CPU's buffers again whenever it has had no event.
 */
static int open_event(struct perf_event_attr attr)
{
	attr.size = sizeof(attr);
	attr.disabled = 1;
	attr.exclude_kernel = 1;
	attr.exclude_hv = 1;
	attr.exclude_guest = 1;

	return syscall(SYS_perf_event_open, &attr, 0, -1, -1, 0) < 0 ? errno : 0;
}

/* @pmu_type is 0 on a machine with one core PMU. */
enum probe host_probe(int event, unsigned int pmu_type)
{
	struct perf_event_attr attr = event_attr(event);

	attr.config |= (__u64)pmu_type << 32;
	switch (is_described() ? open_event(attr) : EPERM) {
	case 0:
		return PROBE_OPENS;
	case EINVAL:
		return PROBE_INVALID;
	case ENOENT:
	case EOPNOTSUPP:
	case ENXIO:
		return PROBE_REFUSED;
	default:
		return PROBE_IMPOSSIBLE;
	}
}

/* Return why this user may open no event at all, or NULL. */
const char *host_forbids(void)
{
	/* Permission is checked first, and an event that does not exist costs nothing. */
	struct perf_event_attr attr = { .type = PERF_TYPE_SOFTWARE, .config = ~0ULL };
	int err = is_described() ? open_event(attr) : 0, level = 0;
	char text[16];
	FILE *file;

	/* Linux 6.1 offers it to every PMU, and RISC-V's calls it invalid. */
	if (!err || err == ENOENT || err == EINVAL)
		return NULL;

	file = fopen("/proc/sys/kernel/perf_event_paranoid", "r");
	if (file) {
		level = fgets(text, sizeof(text), file) ? atoi(text) : 0;
		fclose(file);
	}

	/* Only some distributions' kernels have these levels. */
	return err == EACCES && level > 2 ? format(PARANOID, level) : format(DENIED, strerror(err));
}
