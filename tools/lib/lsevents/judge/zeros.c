// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* A count of 0 can be true. Doubt it only where the rest of the run rules that out. */

#include "include/internal/count.h"

static const unsigned char zero_rules[LSE_NR_EVENTS] = {
	[PERF_COUNT_HW_CPU_CYCLES]		= LSE_ALWAYS,
	[PERF_COUNT_HW_INSTRUCTIONS]		= LSE_ALWAYS,
	[PERF_COUNT_HW_BRANCH_INSTRUCTIONS]	= LSE_ALWAYS,
	[PERF_COUNT_HW_REF_CPU_CYCLES]		= LSE_ALWAYS,
	[PERF_COUNT_HW_BUS_CYCLES]		= LSE_AFTER_SOME_WORK,
	[PERF_COUNT_HW_CACHE_REFERENCES]	= LSE_AFTER_SOME_WORK,
	[PERF_COUNT_HW_BRANCH_MISSES]		= LSE_AFTER_SOME_WORK,
	[PERF_COUNT_HW_STALLED_CYCLES_FRONTEND]	= LSE_AFTER_SOME_WORK,
	[PERF_COUNT_HW_STALLED_CYCLES_BACKEND]	= LSE_AFTER_SOME_WORK,
	[LSE_CACHE_EVENT(L1D, READ, ACCESS)]	= LSE_AFTER_SOME_WORK,
	[LSE_CACHE_EVENT(L1D, READ, MISS)]	= LSE_AFTER_SOME_WORK,
	[LSE_CACHE_EVENT(L1D, WRITE, ACCESS)]	= LSE_AFTER_SOME_WORK,
	[LSE_CACHE_EVENT(L1I, READ, ACCESS)]	= LSE_AFTER_SOME_WORK,
	[LSE_CACHE_EVENT(BPU, READ, ACCESS)]	= LSE_AFTER_SOME_WORK,
	[LSE_CACHE_EVENT(BPU, READ, MISS)]	= LSE_AFTER_SOME_WORK,
	[PERF_COUNT_HW_CACHE_MISSES]		= LSE_WHEN_ALL_IS_SEEN,
	[LSE_CACHE_EVENT(L1I, READ, MISS)]	= LSE_WHEN_ALL_IS_SEEN,
	[LSE_CACHE_EVENT(LL, READ, ACCESS)]	= LSE_WHEN_ALL_IS_SEEN,
	[LSE_CACHE_EVENT(DTLB, READ, ACCESS)]	= LSE_WHEN_ALL_IS_SEEN,
	[LSE_CACHE_EVENT(DTLB, READ, MISS)]	= LSE_WHEN_ALL_IS_SEEN,
};

enum lse_zero lse_zero_of_generic(int event, bool guest)
{
	/* On bare metal the same zero can be true, if all of the program was in the cache. */
	if (event == LSE_CACHE_EVENT(LL, READ, MISS) && guest)
		return LSE_WHEN_ALL_IS_SEEN;

	return zero_rules[event];
}

/* For a measure that replaces @event. A tight loop can run for long with no load that misses. */
enum lse_zero lse_zero_of_stand_in(int event)
{
	return zero_rules[event] >= LSE_AFTER_SOME_WORK ? zero_rules[event] : LSE_NEVER;
}

/**
 * lse_zero_is_false() - judge a count of 0
 * @rule: the event's
 * @ran: code that the event includes is sure to have run
 * @work: a lower bound on the cycles or instructions of the run
 * @share: the part of the run for which the event had a counter, from 0 to 1
 *
 * Return: true if the event must have happened.
 */
bool lse_zero_is_false(enum lse_zero rule, bool ran, double work, double share)
{
	switch (rule) {
	case LSE_AT_ONCE:
		return true;
	case LSE_ALWAYS:
		return ran || work > 0;
	case LSE_AFTER_SOME_WORK:
		return work * share >= LSE_SOME_WORK;
	case LSE_WHEN_ALL_IS_SEEN:
		return work >= LSE_MUCH_WORK && share >= 0.99;
	default:
		return false;
	}
}
