/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/* A start and a stop with no system call. Each returns false if the kernel must be asked. */
#ifndef __LSEVENTS_COUNT_USER_H
#define __LSEVENTS_COUNT_USER_H

#include "catalog/arch/user-read.h"
#include "count/count.h"

/* The kernel writes the page on this CPU, so only the compiler must keep the order. */
static inline uint32_t lse_read_lock(const struct lse_user_slot *slot)
{
	__atomic_signal_fence(__ATOMIC_SEQ_CST);

	return __atomic_load_n(slot->lock, __ATOMIC_RELAXED);
}

static inline bool lse_user_may_read(const struct lse_user *user)
{
	return LSE_HAS_USER_READS && user->thread == lse_this_thread() &&
	       lse_read_lock(user->slots) == user->slots->seen;
}

static inline bool lse_user_start(struct lse_user *user)
{
	struct lse_user_slot *slot = user->slots;

	if (!lse_user_may_read(user))
		return false;

	user->started_at = lse_read_ticks();
	do {
		slot->first = lse_read_counter(slot->index);
		if (lse_read_lock(slot) != slot->seen)
			return false;
	} while (++slot < user->end);
	lse_fence();

	return true;
}

static inline bool lse_user_stop(struct lse_user *user)
{
	struct lse_user_slot *slot = user->slots;
	uint64_t now;

	if (!lse_user_may_read(user))
		return false;

	lse_fence();
	now = lse_read_ticks();
	do {
		slot->last = lse_read_counter(slot->index);
		if (lse_read_lock(slot) != slot->seen)
			return false;
	} while (++slot < user->end);

	do {
		slot--;
		*slot->count += (slot->last - slot->first) & slot->mask;
	} while (slot > user->slots);
	user->group->ticks += now - user->started_at;
	user->group->stops[LSE_BY_USER]++;

	return true;
}

#endif
