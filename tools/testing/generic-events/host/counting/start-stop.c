// SPDX-License-Identifier: GPL-2.0
/*
 * start-stop: print what a start and a stop of two events cost at best, with -DPAPI through PAPI.
 * Under -icount 0, a nanosecond is an instruction.
 */

#include <limits.h>
#include <stdio.h>
#include <time.h>

#define PAIRS 100

#ifdef PAPI
#include <papi.h>

static int set = PAPI_NULL;

static int open_two(void)
{
	return PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT ||
	       PAPI_create_eventset(&set) || PAPI_add_event(set, PAPI_TOT_INS) ||
	       PAPI_add_event(set, PAPI_TOT_CYC);
}

static int start_and_stop(void)
{
	long long counts[2];

	return PAPI_start(set) || PAPI_stop(set, counts);
}

#define has_counted() 1
#else
#include <lsevents.h>

static struct lsevents_counter *counter;

static int open_two(void)
{
	return lsevents_counter_open(&counter, NULL, "instructions,cycles", NULL, NULL);
}

static int start_and_stop(void)
{
	return lsevents_counter_start(counter) || lsevents_counter_stop(counter);
}

#define has_counted() (lsevents_counter_quality(counter, 0) == LSEVENTS_COUNTED)
#endif

static long long now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);

	return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(void)
{
	long long best = LLONG_MAX;

	if (open_two())
		return 1;

	for (int batch = 0; batch < 10; batch++) {
		long long cost = -now();

		for (int i = 0; i < PAIRS; i++) {
			if (start_and_stop())
				return 1;
		}
		cost += now();
		best = cost < best ? cost : best;
	}
	printf("%lld\n", best / PAIRS);

	return !has_counted();
}
