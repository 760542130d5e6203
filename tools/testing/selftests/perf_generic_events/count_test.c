// SPDX-License-Identifier: GPL-2.0
/* The type and config behind cpuN/events count a task on CPU N, and no other pair does. */

#include "lib.h"

static void count_on(int cpu, const struct pmu *pmu, const char *name)
{
	struct perf_event_attr attr;
	bool own = pmu->cpus[cpu];
	int from = own ? cpu : pmu->cpu, fd;
	__u64 count;

	if (!expect(read_pair(from, name, &attr), "CPU %d does not list %s", from, name))
		return;

	fd = open_event(attr, 0, -1, -1);
	spin();
	count = read_count(fd);
	close(fd);

	expect(own == !!count, "on CPU %d, the %s of CPU %d counted %llu", cpu, name, from,
	       count);
}

static void test_event(const struct event *event)
{
	for (int cpu = 0; cpu < nr_cpus; cpu++) {
		if (!pmu_of(cpu))
			continue;

		pin(cpu);
		for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus; pmu++) {
			if (!try_open(make_attr(event->type, event->config), pmu->cpu))
				count_on(cpu, pmu, event->name);
		}
	}

	report("each CPU's %s counts a task pinned there", event->name);
}

int main(void)
{
	start_tests();
	plan_tests(nr_describing ? 2 : 0);

	test_event(&events[PERF_COUNT_HW_CPU_CYCLES]);
	test_event(&events[PERF_COUNT_HW_INSTRUCTIONS]);

	finish_tests();
}
