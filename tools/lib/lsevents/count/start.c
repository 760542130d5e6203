// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* lsevents.h: starting, stopping and resetting a counter. */

#include "count/count.h"
#include "count/user.h"

#define OUT_OF_LINE __attribute((noinline))

/* The caller's own thread is read last at a start, and first at a stop. */
static OUT_OF_LINE int start_by_call(struct lsevents_counter *counter)
{
	counter->phase = LSE_STARTED_BY_CALL;
	if (!counter->tasks)
		return 0;

	for (struct lse_task *task = counter->tasks->next; task; task = task->next)
		lse_start_task(counter, task);
	lse_start_task(counter, counter->tasks);

	if (counter->user->mapped) {
		lse_prepare_user(counter);
		if (lse_user_start(counter->user))
			counter->phase = LSE_STARTED_BY_USER;
	}

	return counter->err;
}

static OUT_OF_LINE int stop_by_call(struct lsevents_counter *counter, enum lse_phase phase)
{
	if (phase == LSE_STARTED_BY_USER)
		lse_hand_over(counter);
	for (struct lse_task *task = counter->tasks; task; task = task->next)
		lse_stop_task(counter, task);
	counter->user->thread = NULL;
	counter->was_stopped = true;

	return counter->err;
}

int lsevents_counter_start(struct lsevents_counter *counter)
{
	if (!counter || counter->phase != LSE_STOPPED)
		return -EINVAL;

	counter->phase = LSE_STARTED_BY_USER;

	return lse_user_start(counter->user) ? 0 : start_by_call(counter);
}

int lsevents_counter_stop(struct lsevents_counter *counter)
{
	enum lse_phase phase = counter ? counter->phase : LSE_STOPPED;

	if (phase == LSE_STOPPED)
		return -EINVAL;

	counter->phase = LSE_STOPPED;
	if (phase == LSE_STARTED_BY_USER && lse_user_stop(counter->user))
		return 0;

	return stop_by_call(counter, phase);
}

int lsevents_counter_reset(struct lsevents_counter *counter)
{
	if (!counter || counter->phase != LSE_STOPPED)
		return -EINVAL;

	for (struct lse_slot *slot = counter->slots; slot; slot = slot->next)
		slot->count = 0;
	for (struct lse_group *group = counter->groups; group; group = group->next) {
		group->running = 0;
		group->lost = 0;
		group->ticks = 0;
		memset(group->stops, 0, sizeof(group->stops));
	}
	memset(counter->stay, 0, sizeof(counter->stay));
	counter->was_stopped = false;
	counter->err = 0;

	return 0;
}
