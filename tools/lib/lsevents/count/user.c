// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/*
 * Prepare for reads with no system call. While the lock in an event's page stays the same, the
 * event has kept its counter, so the difference of two reads is its whole count.
 */

#include <sys/mman.h>
#include <unistd.h>

#include "catalog/arch/user-read.h"
#include "count/count.h"
#include "count/user.h"

/* Without these pages, the counter works all the same. */
void lse_map_pages(struct lsevents_counter *counter)
{
	struct lse_user *user;

	if (!lse_may_read_as_user(counter) || !counter->one_group)
		return;

	/* The child of a fork does not get the events' pages, and must know that. */
	user = mmap(NULL, sizeof(*user), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
		    0);
	if (user == MAP_FAILED)
		return;

	counter->user = user;
	user->mapped = !madvise(user, sizeof(*user), MADV_WIPEONFORK);
	for (struct lse_open_group *own = counter->tasks->groups; own->group; own++) {
		for (int i = 0; user->mapped && i < own->nr_fds; i++) {
			void *page = mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, own->fds[i],
					  0);

			own->group->slots[i]->page = page == MAP_FAILED ? NULL : page;
		}
	}
}

void lse_unmap_pages(struct lsevents_counter *counter)
{
	for (struct lse_slot *slot = counter->slots; slot; slot = slot->next) {
		if (slot->page && counter->user->mapped)
			munmap(slot->page, getpagesize());
		slot->page = NULL;
	}
	if (counter->user != &counter->no_user)
		munmap(counter->user, sizeof(*counter->user));
	counter->user = &counter->no_user;
}

/*
 * cap_user_rdpmc stays set while the task is on another type of core, so the index must be tested.
 * It must also name a counter that every type has, as the task can move just before a read.
 */
static bool take_page(struct lsevents_counter *counter, struct lse_user_slot *to,
		      struct lse_slot *slot)
{
	const struct perf_event_mmap_page *page = slot->page;

	if (!page)
		return false;

	to->lock = &page->lock;
	to->seen = lse_read_lock(to);
	__atomic_signal_fence(__ATOMIC_SEQ_CST);
	to->index = page->index - 1;
	if (!page->cap_user_rdpmc || !page->cap_user_time ||
	    !(lse_counter_bit(to->index) & counter->safe))
		return false;

	to->mask = UINT64_MAX >> (64 - page->pmc_width);
	to->offset = page->offset;
	to->count = &slot->count;
	counter->ns_per_tick = (double)page->time_mult / (1ULL << page->time_shift);

	return true;
}

/* After a start by system call, let the thread that is counted read its PMU's group itself. */
void lse_prepare_user(struct lsevents_counter *counter)
{
	struct lse_user *user = counter->user;
	struct lse_group *group;

	user->thread = NULL;
	if (!counter->tasks->here || counter->opener != lse_this_thread())
		return;

	group = counter->tasks->here->group;
	for (int i = 0; i < group->nr; i++) {
		if (!take_page(counter, &user->slots[i], group->slots[i]))
			return;
	}

	user->group = group;
	user->end = user->slots + group->nr;
	user->prepared_at = lse_read_ticks();
	user->thread = counter->opener;
}

/* The start was a user read, but the stop cannot be. Write down what read() would have given. */
void lse_hand_over(struct lsevents_counter *counter)
{
	const struct lse_user *user = counter->user;
	struct lse_task *task = counter->tasks;
	struct lse_readout *before = task->here->before;
	uint64_t time = (user->started_at - user->prepared_at) * counter->ns_per_tick;

	if (!user->mapped) {
		counter->err = counter->err ?: -ECHILD;
		return;
	}

	for (const struct lse_user_slot *slot = user->slots; slot < user->end; slot++) {
		uint64_t sign = slot->mask / 2 + 1;

		before->counts[slot - user->slots] = slot->offset +
						     ((slot->first & slot->mask) ^ sign) - sign;
	}
	before->enabled += time;
	before->running += time;
	task->stay[user->group->pmu] += time;
}
