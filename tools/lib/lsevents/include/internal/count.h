/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/* For lsevents: counts as they were read, and when a count of 0 is false. */
#ifndef __LSEVENTS_INTERNAL_COUNT_H
#define __LSEVENTS_INTERNAL_COUNT_H

#include "api.h"

/**
 * struct lse_tally - one of the kernel's events, between each start and stop of a counter
 * @count: what it counted, with the library's own cost
 * @running: the nanoseconds for which it had a counter
 * @lost: those for which it had none, while its task ran on its type of core
 */
struct lse_tally {
	uint64_t count, running, lost;
};

#define LSE_MAX_COUNTED	64
/* In place of a PMU's index, the CPUs that none of them has. */
#define LSE_ELSEWHERE	LSE_MAX_PMUS

/*
 * As lsevents_counter_open(), for arguments that are right. The events after the first @nr_needed
 * only fill the groups that those take.
 */
int lse_counter_open(struct lsevents_counter **counter, struct lsevents_machine *machine,
		     const char *events, int nr_needed,
		     const struct lsevents_counter_options *options,
		     struct lsevents_message *error);
bool lse_counter_has_room(const struct lsevents_counter *counter, int index);
bool lse_counter_ran_on(const struct lsevents_counter *counter, int pmu);
uint64_t lse_counter_time_on(const struct lsevents_counter *counter, int pmu);

/**
 * struct lse_type_count - an event's count on one type of core
 * @count: as from lsevents_counter_value_on()
 * @share: the part of its time on that type for which it had a counter, from 0 to 1
 * @why: if there is no count, sentences on the cause
 */
struct lse_type_count {
	long long count;
	double share;
	struct lsevents_message why;
};

void lse_counter_on(const struct lsevents_counter *counter, int index, int pmu,
		    struct lse_type_count *result);

/* This counts one part of @event, even a broken one, for a thread that stays on its PMU's CPUs. */
int lse_counter_for_part(struct lsevents_counter **counter, const struct lsevents_event *event,
			 int part, struct lsevents_message *error);
struct lse_tally lse_counter_tally(const struct lsevents_counter *counter);

/* In cycles or instructions. */
#define LSE_SOME_WORK	1e8
#define LSE_MUCH_WORK	1e9

/* When a count of 0 is false. */
enum lse_zero {
	LSE_NEVER,
	LSE_WHEN_ALL_IS_SEEN,	/* after much work with a counter all the time: the event is rare */
	LSE_AFTER_SOME_WORK,
	LSE_ALWAYS,		/* if any code ran that the event includes */
	LSE_AT_ONCE,		/* even if none did, as the platform is known to filter the event */
};

enum lse_zero lse_zero_of_generic(int event, bool guest);
enum lse_zero lse_zero_of_stand_in(int event);
bool lse_zero_is_false(enum lse_zero rule, bool ran, double work, double share);

#endif
