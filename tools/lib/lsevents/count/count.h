/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/*
 * What is behind struct lsevents_counter.
 *
 * Each event is opened on each core PMU, in groups that fit the free counters. The groups stay
 * enabled, and a start and a stop only read them. None is pinned, because the inherited copy of a
 * pinned event that once fails to fit stops for good, and so do its times.
 */
#ifndef __LSEVENTS_COUNT_H
#define __LSEVENTS_COUNT_H

#include <sched.h>

#include "api/api.h"
#include "include/internal/count.h"

#define LSE_MAX_GROUP		32
#define LSE_MAX_CPUS		8192

#define LSE_REFUSED_IT		"The kernel does not open it: %s."

/* How a stop read the counters. Each way has a cost of its own. */
enum lse_way { LSE_BY_CALL, LSE_BY_USER, LSE_NR_WAYS };

/**
 * struct lse_slot - one of the kernel's events, on one PMU
 * @next: the next one
 * @pmu: the PMU's index
 * @type: for its perf_event_attr
 * @config: the same
 * @config1: the same
 * @with_guests: its PMU refuses to leave guests out
 * @is_spare: it gets no group of its own, unless its PMU would have none
 * @refused: the errno with which the kernel refuses it, ENOSPC for a spare one that is left, or 0
 * @group: its group, unless it is refused
 * @page: its page in memory, or NULL
 * @count: the sum of its counts
 * @cost: what an empty start and stop adds to that
 */
struct lse_slot {
	struct lse_slot *next;
	int pmu;
	uint32_t type;
	uint64_t config, config1;
	bool with_guests, is_spare;
	int refused;
	struct lse_group *group;
	struct perf_event_mmap_page *page;
	uint64_t count, cost[LSE_NR_WAYS];
};

/**
 * struct lse_group - slots that are on the counters together
 * @next: the next one
 * @pmu: their PMU's index
 * @nr: how many of @slots are set
 * @running: as in struct lse_tally
 * @lost: the same
 * @ticks: more of @running, in the unit of lse_read_ticks()
 * @stops: how many stops have added their cost to the counts
 * @slots: the leader comes first
 */
struct lse_group {
	struct lse_group *next;
	int pmu, nr;
	uint64_t running, lost, ticks, stops[LSE_NR_WAYS];
	struct lse_slot *slots[LSE_MAX_GROUP];
};

/**
 * struct lse_share - what a name of the user's list stands for on one PMU
 * @event: the generic event or the measure; NULL for a raw encoding
 * @ignored: the name has another PMU in it
 * @err: a negative errno if it cannot be counted here, or 0
 * @why: sentences on @err
 * @zero: when a count of 0 is false
 * @nr: how many of @slots are set
 * @slots: their counts add
 */
struct lse_share {
	const struct lsevents_event *event;
	bool ignored;
	int err;
	const char *why;
	enum lse_zero zero;
	int nr;
	struct lse_slot *slots[LSE_MAX_PARTS];
};

/* A name of the user's list. With @one_type it has a PMU in it. @on has an entry for each PMU. */
struct lse_counted {
	const char *name;
	bool one_type;
	struct lse_share *on;
};

/* What read() gives for a group. */
struct lse_readout {
	uint64_t nr, enabled, running, counts[];
};

/**
 * struct lse_open_group - a group, opened for one task
 * @group: the group
 * @size: of a readout
 * @before: the last readout that a start or a stop has finished with
 * @now: room for the next
 * @nr_fds: how many of @fds are open
 * @fds: one for each slot
 */
struct lse_open_group {
	struct lse_group *group;
	size_t size;
	struct lse_readout *before, *now;
	int nr_fds, *fds;
};

/**
 * struct lse_task - a thread that is counted, with all that it starts if the counter inherits
 * @next: the next one
 * @groups: one for each of the counter's
 * @here: the first of those on the PMU where the last start found the caller, or NULL
 * @nr_clocks: how many of @clocks are open
 * @clocks: on a hybrid CPU, an event for each CPU, which runs while the task is there
 * @stay: for each PMU, its CPUs' running times as of @before in @groups
 */
struct lse_task {
	struct lse_task *next;
	struct lse_open_group *groups, *here;
	int nr_clocks, *clocks;
	uint64_t stay[LSE_ELSEWHERE + 1];
};

/**
 * struct lse_user_slot - a slot that is read with no system call
 * @lock: in its page. The kernel changes it whenever it moves or reloads the counter
 * @seen: its value when the rest was set
 * @index: the counter
 * @mask: the counter's bits
 * @offset: what the page adds to the counter
 * @first: the counter at the last start
 * @last: the counter at the last stop
 * @count: the slot's
 */
struct lse_user_slot {
	const uint32_t *lock;
	uint32_t seen, index;
	uint64_t mask, offset, first, last, *count;
};

/**
 * struct lse_user - the group that user space may read for now. A fork wipes this in the child
 * @mapped: the slots' pages are mapped in this process
 * @thread: the only thread that may read @slots, or NULL while none may
 * @group: their group
 * @prepared_at: the ticks when @slots were set
 * @started_at: the ticks at the last start
 * @end: the first of @slots that is not set
 * @slots: those of @group
 */
struct lse_user {
	bool mapped;
	void *thread;
	struct lse_group *group;
	uint64_t prepared_at, started_at;
	struct lse_user_slot *end, slots[LSE_MAX_GROUP];
};

enum lse_phase { LSE_STOPPED, LSE_STARTED_BY_CALL, LSE_STARTED_BY_USER };

/**
 * struct lsevents_counter - a counter
 * @user: never NULL once the counter is open
 * @phase: whether it is between a start and a stop
 * @err: the negative errno of the first read that failed, or 0
 * @flags: those of its options
 * @pid: the same
 * @hybrid: its tasks can move between PMUs
 * @one_group: no PMU has more than one group
 * @was_stopped: a stop has read by system call since it was opened or reset
 * @pool: owns all that it points to
 * @machine: this machine
 * @own_machine: the same if the counter has opened it, or else NULL
 * @nr_counted: how many of @counted are set
 * @nr_needed: the slots that only the later ones have are spare
 * @counted: the user's list
 * @slots: no two are the same event
 * @nr_groups: how many @groups has
 * @groups: those of one PMU follow each other
 * @tasks: the caller's own thread, if it is counted, comes first
 * @nr_cpus: on a hybrid CPU, how many entries @pmu_of has
 * @pmu_of: each CPU's PMU, or LSE_ELSEWHERE
 * @stay: for each PMU, the nanoseconds that the tasks ran on its CPUs, less the groups' ticks
 * @opener: the thread that opened it, as in struct lse_user
 * @safe: the counters that user space may read, as of lse_counter_bit()
 * @ns_per_tick: the unit of lse_read_ticks()
 * @no_user: what @user points to if there are no user reads
 */
struct lsevents_counter {
	struct lse_user *user;
	enum lse_phase phase;
	int err;
	unsigned long flags;
	pid_t pid;
	bool hybrid, one_group, was_stopped;
	struct lse_pool pool;
	const struct lsevents_machine *machine;
	struct lsevents_machine *own_machine;
	int nr_counted, nr_needed;
	struct lse_counted counted[LSE_MAX_COUNTED];
	struct lse_slot *slots;
	int nr_groups;
	struct lse_group *groups;
	struct lse_task *tasks;
	int nr_cpus;
	unsigned char *pmu_of;
	uint64_t stay[LSE_ELSEWHERE + 1];
	void *opener;
	uint64_t safe;
	double ns_per_tick;
	struct lse_user no_user;
};

/* A visit to other CPUs. With @moved, @home has the CPUs that the thread was allowed before. */
struct lse_visit {
	bool moved;
	cpu_set_t home[LSE_MAX_CPUS / CPU_SETSIZE];
};

/* list.c */
int lse_read_list(struct lsevents_counter *counter, struct lsevents_machine *machine,
		  const char *list);
struct lse_slot *lse_slot_for(struct lsevents_counter *counter, int pmu,
			      const struct perf_event_attr *attr);

/* plan.c */
bool lse_may_read_as_user(const struct lsevents_counter *counter);
struct perf_event_attr lse_slot_attr(const struct lsevents_counter *counter,
				     const struct lse_slot *slot);
bool lse_visit(struct lse_visit *visit, const struct lsevents_counter *counter, int pmu);
void lse_go_home(const struct lse_visit *visit);
int lse_fail_to_open(struct lsevents_counter *counter, int err);
int lse_plan(struct lsevents_counter *counter);

/* tasks.c */
int lse_attach(struct lsevents_counter *counter, pid_t tid);
int lse_attach_process(struct lsevents_counter *counter);
void lse_detach(struct lse_task **tasks);

/* read.c */
void lse_start_task(struct lsevents_counter *counter, struct lse_task *task);
void lse_stop_task(struct lsevents_counter *counter, struct lse_task *task);

/* user.c */
void lse_map_pages(struct lsevents_counter *counter);
void lse_unmap_pages(struct lsevents_counter *counter);
void lse_prepare_user(struct lsevents_counter *counter);
void lse_hand_over(struct lsevents_counter *counter);

/* cost.c */
void lse_learn_costs(struct lsevents_counter *counter);

#endif
