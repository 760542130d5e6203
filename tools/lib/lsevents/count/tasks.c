// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* Open the groups for each thread that is counted. */

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "count/count.h"
#include "machine/host/host.h"

#define MAX_LISTINGS 10

static int open_for_task(const struct lsevents_counter *counter, struct perf_event_attr *attr,
			 pid_t tid, int cpu, int leader)
{
	attr->inherit = !!(counter->flags & LSEVENTS_COUNT_PROCESS);
	attr->enable_on_exec = leader < 0 && counter->flags & LSEVENTS_COUNT_FROM_EXEC;
	attr->disabled |= attr->enable_on_exec;

	return lse_host_open_event(attr, tid, cpu, leader);
}

static int open_group(struct lsevents_counter *counter, struct lse_open_group *own, pid_t tid)
{
	const struct lse_group *group = own->group;

	own->size = sizeof(*own->now) + group->nr * sizeof(*own->now->counts);
	own->before = lse_alloc(&counter->pool, own->size);
	own->now = lse_alloc(&counter->pool, own->size);
	own->fds = lse_alloc(&counter->pool, group->nr * sizeof(*own->fds));
	if (counter->pool.err)
		return counter->pool.err;

	while (own->nr_fds < group->nr) {
		struct perf_event_attr attr = lse_slot_attr(counter, group->slots[own->nr_fds]);
		int fd;

		attr.disabled = !own->nr_fds;
		fd = open_for_task(counter, &attr, tid, -1, own->nr_fds ? own->fds[0] : -1);
		if (fd < 0)
			return fd;
		own->fds[own->nr_fds++] = fd;
	}

	if (counter->flags & (LSEVENTS_COUNT_FROM_EXEC | LSEVENTS_COUNT_SHARING))
		return 0;

	return ioctl(own->fds[0], PERF_EVENT_IOC_ENABLE, 0) ? -errno : 0;
}

/* The groups' times do not say on which type of core they lost time. These take no counter. */
static int open_clocks(struct lsevents_counter *counter, struct lse_task *task, pid_t tid)
{
	task->clocks = lse_alloc(&counter->pool, counter->nr_cpus * sizeof(*task->clocks));

	while (!counter->pool.err && task->nr_clocks < counter->nr_cpus) {
		struct perf_event_attr attr = {
			.type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY,
			.exclude_kernel = 1, .read_format = PERF_FORMAT_TOTAL_TIME_RUNNING,
		};
		int fd = open_for_task(counter, &attr, tid, task->nr_clocks, -1);

		if (fd < 0)
			return fd;
		task->clocks[task->nr_clocks++] = fd;
	}

	return counter->pool.err;
}

/* Close the task at *@tasks and all later ones. */
void lse_detach(struct lse_task **tasks)
{
	for (struct lse_task *task = *tasks; task; task = task->next) {
		for (struct lse_open_group *own = task->groups; own && own->group; own++) {
			while (own->nr_fds)
				close(own->fds[--own->nr_fds]);
		}
		while (task->nr_clocks)
			close(task->clocks[--task->nr_clocks]);
	}
	*tasks = NULL;
}

/* Add a task at *@end. Return a negative errno, which is not always the pool's error. */
static int add_task(struct lsevents_counter *counter, struct lse_task **end, pid_t tid)
{
	struct lse_task *task = lse_alloc(&counter->pool, sizeof(*task));
	struct lse_open_group *own = lse_alloc(&counter->pool,
					       (counter->nr_groups + 1) * sizeof(*own));
	int err = counter->pool.err;

	if (err)
		return err;

	*end = task;
	task->groups = own;
	err = open_clocks(counter, task, tid);
	for (struct lse_group *group = counter->groups; group && !err; group = group->next) {
		own->group = group;
		err = open_group(counter, own++, tid);
	}
	if (err)
		lse_detach(end);

	return err;
}

/* Add the counter's first task. */
int lse_attach(struct lsevents_counter *counter, pid_t tid)
{
	int err = add_task(counter, &counter->tasks, tid);

	return err ? lse_fail_to_open(counter, err) : 0;
}

static struct lse_texts list_threads(struct lsevents_counter *counter)
{
	struct lse_pool *pool = &counter->pool;
	struct lse_dir here = { .pool = pool, .path = "", .fd = AT_FDCWD }, dir;
	struct lse_texts tids;

	dir = lse_dir_open(&here, counter->pid ? lse_format(pool, "/proc/%d/task", counter->pid) :
						 "/proc/self/task", LSE_OPTIONAL);
	tids = lse_dir_names(&dir);
	lse_dir_close(&dir);

	return tids;
}

static bool has_no_new_thread(const struct lse_texts *now, const struct lse_texts *before)
{
	for (size_t i = 0; i < now->nr; i++) {
		if (!lse_has_text(before, now->at[i]))
			return false;
	}

	return true;
}

/*
 * Add each thread but the caller. One that starts meanwhile may or may not have inherited the
 * events, so then all are opened again.
 */
int lse_attach_process(struct lsevents_counter *counter)
{
	struct lse_task **first = counter->tasks ? &counter->tasks->next : &counter->tasks, **end;
	pid_t caller = counter->tasks ? syscall(SYS_gettid) : 0;
	struct lse_texts tids = list_threads(counter), before;

	for (int i = 0; i < MAX_LISTINGS; i++) {
		if (!tids.nr)
			return lse_fail(&counter->pool, -ESRCH,
					"/proc lists no thread of that process.");

		lse_detach(first);
		end = first;
		for (size_t j = 0; j < tids.nr; j++) {
			pid_t tid = atoi(tids.at[j]);
			int err = tid == caller ? -ESRCH : add_task(counter, end, tid);

			if (!err)
				end = &(*end)->next;
			else if (err != -ESRCH)
				return lse_fail_to_open(counter, err);
		}

		before = tids;
		tids = list_threads(counter);
		if (has_no_new_thread(&tids, &before))
			return counter->tasks ? counter->pool.err :
						lse_fail_to_open(counter, -ESRCH);
	}

	return lse_fail(&counter->pool, -EAGAIN,
			"The process starts threads faster than counters can be opened for them. Open the counter before it does.");
}
