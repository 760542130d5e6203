// SPDX-License-Identifier: GPL-2.0
/*
 * Open 100,000 random type and config pairs, the same ones on every kernel, and
 * print "TYPE CONFIG CPU routed|other ERROR" for each. "routed" marks type 6 or
 * 7 with a core PMU's ID, whose result alone the series may change.
 */

#include "guest.h"

#define PAIRS 100000

static __u64 next(void)
{
	return (__u64)mrand48() << 32 ^ (__u32)mrand48();
}

/* Mostly small numbers: uniform ones would never name a PMU or an event. */
static __u32 mostly_below(__u32 limit)
{
	return lrand48() % 8 ? lrand48() % limit : next();
}

int main(void)
{
	int keep;

	discover();
	srand48(1);
	/* The first and the last event of a task and of a PMU cost a grace period. */
	keep = open_event(make_attr(PERF_TYPE_HARDWARE, 0), 0, -1, -1);

	for (int i = 0; i < PAIRS; i++) {
		__u32 type = mostly_below(14), id = lrand48() % 3 ? mostly_below(14) : 0;
		__u32 low = lrand48() % 2 ? events[lrand48() % NR_EVENTS].config :
					    mostly_below(16);
		struct perf_event_attr attr = make_attr(type, (__u64)id << 32 | low);
		int cpu = lrand48() % (nr_cpus + 1) - 1, fd;
		bool routed = false;

		for (int n = 0; n < nr_pmus; n++)
			routed |= (type == TYPE_HARDWARE_PMU || type == TYPE_HW_CACHE_PMU) &&
				  id == pmus[n].type;

		attr.disabled = 1;
		fd = open_event(attr, 0, cpu, -1);
		if (fd >= 0)
			close(fd);
		printf("%x %llx %d %s %d\n", type, attr.config, cpu, routed ? "routed" : "other",
		       fd < 0 ? -fd : 0);
	}

	return close(keep) != 0;
}
