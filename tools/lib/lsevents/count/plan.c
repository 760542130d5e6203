// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/*
 * Put the slots into groups that fit the free counters. The kernel checks a group only against an
 * empty PMU, so one that it accepts may never run. Each is therefore tried on the calling thread.
 */

#include <sys/ioctl.h>
#include <unistd.h>

#include "catalog/arch/user-read.h"
#include "count/count.h"
#include "machine/host/host.h"

#define MORE_DESCRIPTORS \
	" Each thread needs a descriptor for each event and type of core, and on a hybrid CPU one for each CPU. Raise the limit with ulimit -n."
#define KERNEL_MODE \
	" To count in kernel mode, run sudo sysctl kernel.perf_event_paranoid=1, or leave out LSEVENTS_COUNT_KERNEL."

bool lse_may_read_as_user(const struct lsevents_counter *counter)
{
	return LSE_HAS_USER_READS && !counter->pid && !(counter->flags & ~LSEVENTS_COUNT_KERNEL);
}

struct perf_event_attr lse_slot_attr(const struct lsevents_counter *counter,
				     const struct lse_slot *slot)
{
	bool user_only = !(counter->flags & LSEVENTS_COUNT_KERNEL);

	return (struct perf_event_attr) {
		.type = slot->type, .config = slot->config,
		.config1 = slot->config1 | (lse_may_read_as_user(counter) ? LSE_ASK_USER_READS : 0),
		.exclude_kernel = user_only, .exclude_hv = user_only,
		.exclude_guest = !slot->with_guests,
		.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED |
			       PERF_FORMAT_TOTAL_TIME_RUNNING,
	};
}

/* Move the calling thread to a PMU's CPUs, if it can to those that it is allowed already. */
bool lse_visit(struct lse_visit *visit, const struct lsevents_counter *counter, int pmu)
{
	cpu_set_t all[LSE_SIZE(visit->home)] = {}, allowed[LSE_SIZE(all)];

	if (!counter->hybrid)
		return true;
	if (!visit->moved && sched_getaffinity(0, sizeof(all), visit->home))
		return false;

	visit->moved = true;
	for (int cpu = 0; cpu < counter->nr_cpus; cpu++) {
		if (counter->pmu_of[cpu] == pmu)
			CPU_SET_S(cpu, sizeof(all), all);
	}
	CPU_AND_S(sizeof(all), allowed, all, visit->home);

	return !sched_setaffinity(0, sizeof(all), allowed) ||
	       !sched_setaffinity(0, sizeof(all), all);
}

void lse_go_home(const struct lse_visit *visit)
{
	if (visit->moved)
		sched_setaffinity(0, sizeof(visit->home), visit->home);
}

/* For an error of perf_event_open() that is not about one event. */
int lse_fail_to_open(struct lsevents_counter *counter, int err)
{
	const char *remedy = "";

	if (err == -EMFILE)
		remedy = MORE_DESCRIPTORS;
	else if (err == -EACCES && counter->flags & LSEVENTS_COUNT_KERNEL)
		remedy = KERNEL_MODE;
	else if (err == -EACCES && counter->pid)
		remedy = " You may count only the processes that you may trace.";

	return lse_fail(&counter->pool, err, "The kernel opens no counter: %s.%s", strerror(-err),
			remedy);
}

static bool is_about_the_event(int err)
{
	return err != -EMFILE && err != -ENFILE && err != -ENOMEM && err != -EACCES;
}

/*
 * A pinned leader pushes aside the events that could share a counter with it, so that only those
 * count against the group that never would. It reads as empty if it does not fit.
 */
static int open_on_trial(const struct lsevents_counter *counter, struct lse_slot *slot, int leader)
{
	struct perf_event_attr attr = lse_slot_attr(counter, slot);
	int fd;

	attr.pinned = leader < 0;
	attr.disabled = leader < 0;
	fd = lse_host_open_event(&attr, 0, -1, leader);
	if (leader >= 0 || attr.exclude_kernel || (fd != -EINVAL && fd != -EOPNOTSUPP))
		return fd;

	/* Apple's PMU must be told to leave guests out, and some others refuse each such bit. */
	slot->with_guests = true;
	attr.exclude_guest = 0;

	return lse_host_open_event(&attr, 0, -1, -1);
}

static bool gets_counters(int leader)
{
	uint64_t readout[sizeof(struct lse_readout) / sizeof(uint64_t) + LSE_MAX_GROUP];
	bool fits = !ioctl(leader, PERF_EVENT_IOC_ENABLE, 0) &&
		    read(leader, readout, sizeof(readout)) > 0;

	ioctl(leader, PERF_EVENT_IOC_DISABLE, 0);

	return fits;
}

/* Start a group with @first, and add each later slot that fits. Without @there, none can run. */
static void fill_group(struct lsevents_counter *counter, struct lse_group *group,
		       struct lse_slot *first, bool there)
{
	int fds[LSE_MAX_GROUP];

	for (struct lse_slot *slot = first; slot && group->nr < LSE_MAX_GROUP; slot = slot->next) {
		int fd;

		if (slot->pmu != first->pmu || slot->group)
			continue;

		fd = open_on_trial(counter, slot, group->nr ? fds[0] : -1);
		if (fd < 0 && !is_about_the_event(fd))
			lse_fail_to_open(counter, fd);
		if (fd < 0 && !group->nr) {
			slot->refused = -fd;
			return;
		}

		if (fd >= 0 && group->nr && there && !gets_counters(fds[0])) {
			close(fd);
		} else if (fd >= 0) {
			slot->group = group;
			group->slots[group->nr] = slot;
			fds[group->nr++] = fd;
		}
	}

	for (int i = group->nr - 1; i >= 0; i--)
		close(fds[i]);
}

int lse_plan(struct lsevents_counter *counter)
{
	struct lse_group **end = &counter->groups, *group = NULL;
	struct lse_visit visit = {};

	counter->one_group = true;
	for (int pmu = 0; pmu < counter->machine->mapping.nr_pmus; pmu++) {
		int nr_slots = 0, nr_before = counter->nr_groups;
		bool there;

		for (struct lse_slot *slot = counter->slots; slot; slot = slot->next)
			nr_slots += slot->pmu == pmu;
		there = nr_slots > 1 && lse_visit(&visit, counter, pmu);

		for (struct lse_slot *slot = counter->slots; slot; slot = slot->next) {
			if (slot->pmu != pmu || slot->group)
				continue;
			if (slot->is_spare && counter->nr_groups > nr_before) {
				slot->refused = ENOSPC;
				continue;
			}

			group = group ?: lse_alloc(&counter->pool, sizeof(*group));
			if (counter->pool.err)
				break;

			group->pmu = pmu;
			fill_group(counter, group, slot, there);
			if (group->nr) {
				*end = group;
				end = &group->next;
				group = NULL;
				counter->nr_groups++;
			}
		}
		counter->one_group &= counter->nr_groups <= nr_before + 1;
	}
	lse_go_home(&visit);

	return counter->pool.err;
}
