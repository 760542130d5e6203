// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* Open the events that sysfs and the history leave in doubt. */

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "machine/host/host.h"

#define PARANOID	LSE_SYSCTLS "perf_event_paranoid"
#define CHILD_STACK	65536
#define KILLED		-1
#define ERROR(name)	{ E##name, "E" #name }

/* Return a descriptor or a negative errno. */
int lse_host_open_event(struct perf_event_attr *attr, int pid, int cpu, int leader)
{
	int fd;

	attr->size = sizeof(*attr);
	fd = syscall(SYS_perf_event_open, attr, pid, cpu, leader, PERF_FLAG_FD_CLOEXEC);

	return fd < 0 ? -errno : fd;
}

/* The event never counts, so it takes no counter. */
static int open_event(uint32_t type, uint64_t config, int cpu)
{
	struct perf_event_attr attr = {
		.type = type, .config = config, .disabled = 1,
		.exclude_kernel = 1, .exclude_hv = 1, .exclude_guest = 1,
	};

	return lse_host_open_event(&attr, 0, cpu, -1);
}

/* Return an errno for an event that does not exist. The kernel checks the permission first. */
static int try_permission(void)
{
	int fd = open_event(PERF_TYPE_SOFTWARE, ~0ULL, -1);

	return fd < 0 ? -fd : close(fd);
}

static int try_as_child(void *unused __attribute((unused)))
{
	signal(SIGSYS, SIG_DFL);
	prctl(PR_SET_DUMPABLE, 0, 0, 0, 0);

	return try_permission();
}

/* A seccomp filter may kill the caller, so a child makes the call. It sends no SIGCHLD. */
static int try_under_filter(struct lse_pool *pool)
{
	char *stack = lse_alloc(pool, CHILD_STACK);
	pid_t child = stack ? clone(try_as_child, stack + CHILD_STACK / 2, 0, NULL) : -1;
	int status;

	/* A failure of clone() may be EPERM, which must not look like a denial of events. */
	if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, __WCLONE)) < 0)
		status = W_EXITCODE(ECHILD, 0);

	return WIFEXITED(status) ? WEXITSTATUS(status) : KILLED;
}

/* Return why no event opens, or NULL. */
static const char *denial(struct lse_pool *pool, bool seccomp)
{
	static const struct {
		int err;
		const char *name;
	} names[] = { ERROR(ACCES), ERROR(PERM), ERROR(NOSYS), { KILLED, "SIGSYS" } };
	int err = seccomp ? try_under_filter(pool) : try_permission();

	/* Linux 6.1 offers the event to every PMU, and RISC-V's calls it invalid. */
	if (!err || err == ENOENT || err == EINVAL)
		return NULL;

	for (size_t i = 0; i < LSE_SIZE(names); i++) {
		if (names[i].err == err)
			return names[i].name;
	}

	return lse_format(pool, "%s", strerror(err));
}

static enum lse_opens opens_by_result(const struct lse_machine_pmu *pmu, int fd)
{
	/* Some PMUs of RISC-V and of Armv7 refuse our exclude bits after they took the event. */
	if (fd >= 0 || (fd == -EINVAL && (pmu->by_firmware || pmu->files)))
		return LSE_OPENS;
	if (fd == -EINVAL || fd == -ENOENT || fd == -EOPNOTSUPP || fd == -ENXIO)
		return LSE_REFUSED;

	return LSE_NOT_TRIED;
}

/* Open the events in @doubts, which has an entry for each PMU, and close them again. */
void lse_host_try_events(struct lse_machine *machine, const struct lse_doubts *doubts)
{
	/* Keep one event open, or x86 would free and allocate its buffers for each event. */
	int kept = -1;

	for (int p = 0; p < machine->nr_pmus; p++) {
		struct lse_machine_pmu *pmu = &machine->pmus[p];
		/* Before Linux 6.6, the only way to choose an Arm PMU is by one of its CPUs. */
		int cpu = pmu->files ? lse_next_cpu(pmu->cpus, 0) : -1;
		uint64_t pmu_bits = cpu < 0 ? (uint64_t)doubts[p].extended_type << 32 : 0;

		for (int i = 0; i < LSE_NR_EVENTS; i++) {
			int fd;

			if (!(doubts[p].events >> i & 1))
				continue;

			fd = open_event(lse_event_type(i), lse_event_config(i) | pmu_bits, cpu);
			pmu->events[i].opens = opens_by_result(pmu, fd);
			if (kept < 0)
				kept = fd;
			else if (fd >= 0)
				close(fd);
		}
	}
	if (kept >= 0)
		close(kept);
}

/* Return what confines this program, or NULL. */
static const char *container_name(void)
{
	return !access("/system/bin/getprop", F_OK) ? "Android" :
	       !access("/var/run/secrets/kubernetes.io", F_OK) ? "Kubernetes" :
	       !access("/run/.containerenv", F_OK) ? "Podman" :
	       !access("/.dockerenv", F_OK) ? "Docker" : NULL;
}

/* Set whether this user is denied all events. */
void lse_host_find_denial(struct lse_pool *pool, struct lse_machine *machine)
{
	struct lse_dir here = { .pool = pool, .fd = AT_FDCWD };
	bool seccomp = prctl(PR_GET_SECCOMP, 0, 0, 0, 0) > 0;

	machine->denied = denial(pool, seccomp);
	if (machine->denied) {
		machine->paranoid = atoi(lse_dir_line(&here, PARANOID, LSE_OPTIONAL) ?: "0");
		machine->seccomp = seccomp;
		machine->container = container_name();
	}
}

/* The same, but return true if opening some events would tell more. */
bool lse_host_can_try(struct lse_pool *pool, struct lse_machine *machine)
{
	bool all_list = true;

	if (!machine->nr_pmus || lse_host_is_a_copy())
		return false;

	lse_host_find_denial(pool, machine);
	if (machine->denied)
		return false;

	for (int p = 0; p < machine->nr_pmus; p++)
		all_list &= machine->pmus[p].lists;

	return !all_list;
}
