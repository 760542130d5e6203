// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/*
 * Start and stop by system call. A group is enabled while its task runs anywhere, and running only
 * while it has counters on its own type of core. So while one group runs all the time, the other
 * PMUs have nothing new, and one read is enough.
 */

#include <sys/ioctl.h>
#include <unistd.h>

#include "count/count.h"

#define MAX_READS 1000

static void read_into(struct lsevents_counter *counter, int fd, void *buffer, size_t size)
{
	ssize_t got;
	int tries = 0;

	/* The kernel gives ECHILD while the copy of a group in a child is being taken apart. */
	while ((got = read(fd, buffer, size)) < 0 && errno == ECHILD && ++tries < MAX_READS)
		sched_yield();

	if (got != (ssize_t)size && !counter->err)
		counter->err = got < 0 ? -errno : -EIO;
}

static void read_group(struct lsevents_counter *counter, struct lse_open_group *own)
{
	read_into(counter, own->fds[0], own->now, own->size);
}

/* A time that lse_hand_over() has worked out can be a little ahead of the kernel's. */
static uint64_t time_since(uint64_t before, uint64_t now)
{
	return now > before ? now - before : 0;
}

static uint64_t time_enabled(const struct lse_open_group *own)
{
	return time_since(own->before->enabled, own->now->enabled);
}

static uint64_t time_running(const struct lse_open_group *own)
{
	return time_since(own->before->running, own->now->running);
}

/* Read the group of the PMU where the task was. Has it been running ever since its last read? */
static bool has_stayed(struct lsevents_counter *counter, struct lse_task *task)
{
	struct lse_open_group *own = task->here;

	if (!own || !counter->one_group)
		return false;

	read_group(counter, own);
	if (own->now->enabled - own->now->running != own->before->enabled - own->before->running)
		return false;

	task->stay[own->group->pmu] += time_enabled(own);

	return true;
}

static void keep_readout(struct lse_open_group *own)
{
	struct lse_readout *old = own->before;

	own->before = own->now;
	own->now = old;
}

/* Set @spent to the time on each PMU's CPUs since the clocks were last read. */
static void read_clocks(struct lsevents_counter *counter, struct lse_task *task, uint64_t *spent)
{
	uint64_t stay[LSE_SIZE(task->stay)] = {};

	for (int cpu = 0; cpu < task->nr_clocks; cpu++) {
		uint64_t count_and_time[2] = {};

		read_into(counter, task->clocks[cpu], count_and_time, sizeof(count_and_time));
		stay[counter->pmu_of[cpu]] += count_and_time[1];
	}
	for (size_t pmu = 0; pmu < LSE_SIZE(stay); pmu++) {
		spent[pmu] = time_since(task->stay[pmu], stay[pmu]);
		task->stay[pmu] = stay[pmu];
	}
}

static void switch_groups(struct lsevents_counter *counter, struct lse_task *task,
			  unsigned long request)
{
	for (struct lse_open_group *own = task->groups; own->group; own++) {
		if (ioctl(own->fds[0], request, 0) && !counter->err)
			counter->err = -errno;
	}
}

static bool is_here(const struct lse_task *task, const struct lse_open_group *own)
{
	return task->here && own->group->pmu == task->here->group->pmu;
}

static void find_here(const struct lsevents_counter *counter, struct lse_task *task)
{
	unsigned int cpu = counter->hybrid ? sched_getcpu() : 0;

	for (task->here = task->groups; task->here->group; task->here++) {
		if (!counter->hybrid || (cpu < (unsigned int)counter->nr_cpus &&
					 counter->pmu_of[cpu] == task->here->group->pmu))
			return;
	}
	task->here = NULL;
}

/*
 * A start reads the task's own PMU last, and a stop reads it first. That keeps the other reads out
 * of the counts, and the others' times then span all of this one's.
 */
void lse_start_task(struct lsevents_counter *counter, struct lse_task *task)
{
	uint64_t spent[LSE_SIZE(task->stay)];

	if (counter->flags & LSEVENTS_COUNT_SHARING) {
		switch_groups(counter, task, PERF_EVENT_IOC_ENABLE);
	} else if (has_stayed(counter, task)) {
		keep_readout(task->here);
		return;
	}

	read_clocks(counter, task, spent);
	find_here(counter, task);
	for (int last = 0; last < 2; last++) {
		for (struct lse_open_group *own = task->groups; own->group; own++) {
			if (is_here(task, own) != last)
				continue;

			read_group(counter, own);
			keep_readout(own);
		}
	}
}

static void add_counts(struct lse_open_group *own)
{
	struct lse_group *group = own->group;

	for (int i = 0; i < group->nr; i++)
		group->slots[i]->count += own->now->counts[i] - own->before->counts[i];
	group->running += time_running(own);
	keep_readout(own);
}

/* With one group on each PMU, do their running times make up all of @enabled? */
static bool lost_nothing(const struct lse_task *task, const uint64_t *spent, uint64_t enabled)
{
	unsigned int with_group = 0;
	uint64_t known = 0;

	for (struct lse_open_group *own = task->groups; own->group; own++) {
		known += time_running(own);
		with_group |= 1U << own->group->pmu;
	}
	for (int pmu = 0; pmu <= LSE_ELSEWHERE; pmu++)
		known += with_group >> pmu & 1 ? 0 : spent[pmu];

	return known >= enabled;
}

/* Give each group the time that it lost on its own type of core. */
static void add_losses(struct lsevents_counter *counter, struct lse_task *task)
{
	uint64_t spent[LSE_SIZE(task->stay)], all = 0, least = UINT64_MAX;

	for (struct lse_open_group *own = task->groups; own->group; own++)
		least = time_enabled(own) < least ? time_enabled(own) : least;

	read_clocks(counter, task, spent);
	if (!counter->hybrid)
		spent[task->groups->group->pmu] = least;
	for (int pmu = 0; pmu <= LSE_ELSEWHERE; pmu++) {
		counter->stay[pmu] += spent[pmu];
		all += spent[pmu];
	}
	if (counter->one_group && lost_nothing(task, spent, least))
		return;

	for (struct lse_open_group *own = task->groups; own->group; own++) {
		uint64_t due = counter->one_group ? least : time_enabled(own);

		if (spent[own->group->pmu] != all)
			due *= (double)spent[own->group->pmu] / all;
		own->group->lost += time_since(time_running(own), due);
	}
}

void lse_stop_task(struct lsevents_counter *counter, struct lse_task *task)
{
	bool stayed = has_stayed(counter, task), is_own = task == counter->tasks;

	if (stayed) {
		counter->stay[task->here->group->pmu] += time_enabled(task->here);
		task->here->group->stops[LSE_BY_CALL] += is_own;
		add_counts(task->here);
	} else {
		for (struct lse_open_group *own = task->groups; own->group; own++) {
			if (is_here(task, own) && !counter->one_group)
				read_group(counter, own);
		}
		for (struct lse_open_group *own = task->groups; own->group; own++) {
			if (!is_here(task, own))
				read_group(counter, own);
		}
		add_losses(counter, task);
		for (struct lse_open_group *own = task->groups; own->group; own++) {
			own->group->stops[LSE_BY_CALL] += is_own && is_here(task, own) &&
							  time_running(own);
			add_counts(own);
		}
	}

	if (counter->flags & LSEVENTS_COUNT_SHARING)
		switch_groups(counter, task, PERF_EVENT_IOC_DISABLE);
}
