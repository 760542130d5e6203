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
	if (!expect(fd >= 0, "the %s of CPU %d does not open: %s", name, from, strerror(-fd)))
		return;

	spin();
	count = read_count(fd);
	close(fd);

	expect(own == !!count, "on CPU %d, the %s of CPU %d counted %llu", cpu, name, from,
	       count);
}

/* A PMU may lack the event, but the test must not pass with nothing counted. */
static bool test_event(const struct event *event, bool may_skip)
{
	bool opened = false;

	for (int cpu = 0; cpu < nr_cpus; cpu++) {
		if (!pmu_of(cpu))
			continue;

		pin(cpu);
		for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus; pmu++) {
			int err = try_open(make_attr(event->type, event->config), pmu->cpu);

			if (!err)
				count_on(cpu, pmu, event->name);
			opened |= !err;
		}
	}

	if (!opened && may_skip) {
		report_skip("no PMU has %s", event->name);
		return false;
	}

	expect(opened, "%s opens on no PMU", event->name);
	report("each CPU's %s counts a task pinned there", event->name);

	return opened;
}

int main(void)
{
	bool counted;

	start_tests();
	plan_tests(nr_describing ? 2 : 0);

	counted = test_event(&events[PERF_COUNT_HW_CPU_CYCLES], true);
	test_event(&events[PERF_COUNT_HW_INSTRUCTIONS], counted);

	finish_tests();
}
