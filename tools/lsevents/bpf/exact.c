// SPDX-License-Identifier: GPL-2.0
/* As root, read the encodings from a stock kernel, and spell them as the module does. */

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bpf/exact.h"
#include "bpf/probe.h"

#define KERNEL_BTF	"/sys/kernel/btf/vmlinux"
#define DEVICES		"/sys/bus/event_source/devices"
#define USE_THE_MODULE	"The perf_generic_events module would make the answer exact."
#define NO_BTF \
	"This kernel has no BTF, which root needs to read its encodings. " USE_THE_MODULE
#define NO_LIBBPF \
	"For the kernel's own encodings, build lsevents with clang and libbpf, and run it as root."

#define MSR_OFFCORE_RSP_0	0x1a6
#define MSR_OFFCORE_RSP_1	0x1a7
#define MSR_OMR_0		0x3e0
#define MSR_OMR_3		0x3e3

static bool has_term(struct lse_pool *pool, const struct lse_machine_pmu *pmu, const char *term)
{
	return !access(lse_format(pool, DEVICES "/%s/format/%s", pmu->name, term), F_OK);
}

/* Return "" if the event needs a register that has no term. Bits with no term are ignored. */
static const char *x86_terms(struct lse_pool *pool, const struct lse_machine_pmu *pmu,
			     const struct reading *reading)
{
	__u64 config = reading->config;
	/* AMD keeps the event's upper bits in 35:32, where Intel's generic events have none. */
	unsigned int event = (config & 0xff) | (config >> 24 & 0xf00);
	unsigned int umask = config >> 8 & 0xff, cmask = config >> 24 & 0xff;
	const char *terms, *extra;

	terms = lse_format(pool, "event=0x%02x%s%s%s%s%s%s", event,
			   umask ? lse_format(pool, ",umask=0x%02x", umask) : "",
			   config & 1 << 18 ? ",edge" : "", config & 1 << 19 ? ",pc" : "",
			   config & 1 << 21 ? ",any" : "", config & 1 << 23 ? ",inv" : "",
			   cmask ? lse_format(pool, ",cmask=0x%02x", cmask) : "");

	switch (reading->extra_reg) {
	case 0:
		return terms;
	case MSR_OFFCORE_RSP_0 ... MSR_OFFCORE_RSP_1:
		extra = "offcore_rsp";
		break;
	case MSR_OMR_0 ... MSR_OMR_3:
		/* Before Linux 7.3, these registers have the name of their predecessors. */
		extra = has_term(pool, pmu, "offmodule_rsp") ? "offmodule_rsp" : "offcore_rsp";
		break;
	default:
		return "";
	}

	return lse_format(pool, "%s,%s=0x%llx", terms, extra,
			  (unsigned long long)reading->extra_config);
}

static const char *terms_of(struct lse_pool *pool, const struct lse_machine_pmu *pmu,
			    const struct reading *reading)
{
	/* Arm's drivers keep their privilege filter above the event. */
	unsigned int mask = strncmp(pmu->name, "apple", strlen("apple")) ? 0xffff : 0xff;

	switch (lse_arch_of(pmu->cpuid)->kept) {
	case LSE_AS_EVENT_SELECT:
		return x86_terms(pool, pmu, reading);
	case LSE_AS_CONFIG:
		return lse_format(pool, "event=0x%02llx", (unsigned long long)reading->config);
	default:
		return lse_format(pool, "event=0x%04x", (unsigned int)reading->config_base & mask);
	}
}

static void list_events(struct lse_pool *pool, struct lse_machine_pmu *pmu,
			const struct reading readings[LSE_NR_EVENTS])
{
	for (int i = 0; i < LSE_NR_EVENTS; i++) {
		const char *terms;

		if (!readings[i].id || readings[i].pmu_type != pmu->type)
			continue;

		terms = terms_of(pool, pmu, &readings[i]);
		pmu->events[i].listed = (struct lse_entry) { true, *terms ? terms : NULL };
		pmu->lists = true;
	}
}

/* Pentium 4 and some old cores have no term "event", and on RISC-V the firmware chooses. */
static bool has_encodings(struct lse_pool *pool, const struct lse_machine_pmu *pmu)
{
	return lse_arch_of(pmu->cpuid)->kept != LSE_NOT_KEPT && has_term(pool, pmu, "event");
}

static const char *why_not(struct lse_pool *pool, const struct probe *probe)
{
	static const char *const steps[] = {
		[PROBE_LOADING]	= "load the BPF program that reads the kernel's encodings",
		[PROBE_OPENING]	= "open the events to read their encodings",
		[PROBE_READING]	= "read the kernel's encodings through BPF",
	};
	const char *remedy = USE_THE_MODULE;

	if (!probe->err || probe->err == EPERM || probe->err == EACCES)
		remedy = "For an exact answer, run it outside any container or sandbox.";

	return lse_format(pool, "lsevents could not %s (%s). %s", steps[probe->step],
			  probe->err ? strerror(probe->err) : "its helper process was killed",
			  remedy);
}

/* A child does the work: its exit leaves nothing behind, and a seccomp filter may kill it. */
static void read_pmus(struct lse_pool *pool, struct lse_machine *machine, unsigned int pmus)
{
	struct probe *probe = mmap(NULL, sizeof(*probe), PROT_READ | PROT_WRITE,
				   MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	pid_t child;

	if (probe == MAP_FAILED) {
		lse_fail(pool, -ENOMEM, "there is not enough memory");
		return;
	}

	child = fork();
	if (!child) {
		prctl(PR_SET_DUMPABLE, 0, 0, 0, 0);
		probe->err = HAS_PROBE ? -run_probe(probe, machine, pmus) : EOPNOTSUPP;
		_exit(0);
	}
	if (child < 0)
		probe->err = errno;
	else
		TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));

	if (probe->step != PROBE_DONE)
		machine->inexact = why_not(pool, probe);
	for (int p = 0; probe->step == PROBE_DONE && p < machine->nr_pmus; p++)
		list_events(pool, &machine->pmus[p], probe->readings[p]);
	munmap(probe, sizeof(*probe));
}

/**
 * read_exactly() - list the events of each PMU that the kernel does not list
 * @pool: for the encodings
 * @machine: from lse_machine_from_host()
 *
 * Where root could not do so, the machine's @inexact says why, also to an ordinary user.
 */
void read_exactly(struct lse_pool *pool, struct lse_machine *machine)
{
	unsigned int pmus = 0;

	if (lse_host_is_a_copy())
		return;

	for (int p = 0; p < machine->nr_pmus; p++) {
		const struct lse_machine_pmu *pmu = &machine->pmus[p];

		if (!pmu->lists && !pmu->offline && has_encodings(pool, pmu))
			pmus |= 1 << p;
	}
	if (!pmus)
		return;

	if (access(KERNEL_BTF, F_OK))
		machine->inexact = NO_BTF;
	else if (!HAS_PROBE)
		machine->inexact = NO_LIBBPF;
	else if (!geteuid() && machine->denied)
		machine->inexact = "Root gets the exact encodings only where it may open events.";
	else if (!geteuid())
		read_pmus(pool, machine, pmus);
}
