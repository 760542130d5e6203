// SPDX-License-Identifier: GPL-2.0
/* cpuN/events is there while CPU N is online. Takes one CPU of each PMU down and up. */

#include "lib.h"

static int removable_cpu(const struct pmu *pmu)
{
	for (int cpu = nr_cpus - 1; cpu > 0 && pmu->describes; cpu--) {
		if (pmu->cpus[cpu] && exists(CPUS "/cpu%d/online", cpu))
			return cpu;
	}

	return -1;
}

static void test_cpu(const struct pmu *pmu, int cpu)
{
	char link[PATH_MAX], before[PATH_MAX] = "", after[PATH_MAX] = "";
	int err;

	snprintf(link, sizeof(link), CPUS "/cpu%d/events", cpu);
	expect(readlink(link, before, sizeof(before) - 1) > 0, "no %s", link);

	/* A hypervisor's driver can hold on to a CPU. The link must survive the attempt. */
	err = write_file("0", CPUS "/cpu%d/online", cpu);
	if (err) {
		expect(exists("%s", link), "no %s after a refusal to go offline", link);
		report_skip("%s: CPU %d refuses to go offline: %s", pmu->name, cpu, strerror(-err));
		return;
	}

	expect(!exists("%s", link), "%s outlives its CPU", link);
	expect(exists(DEVICES "/%s/generic_events", pmu->name), "the PMU has no generic_events/");

	expect(!write_file("1", CPUS "/cpu%d/online", cpu), "cannot bring CPU %d back", cpu);
	expect(readlink(link, after, sizeof(after) - 1) > 0 && !strcmp(before, after),
	       "%s came back as '%s', not '%s'", link, after, before);

	report("%s: the link of CPU %d follows hotplug", pmu->name, cpu);
}

int main(void)
{
	int count = 0;

	start_tests();
	for (int i = 0; i < nr_pmus; i++)
		count += removable_cpu(&pmus[i]) >= 0;
	if (nr_describing && !count)
		ksft_exit_skip("no CPU can go offline\n");
	plan_tests(count);

	for (int i = 0; i < nr_pmus; i++) {
		int cpu = removable_cpu(&pmus[i]);

		if (cpu >= 0)
			test_cpu(&pmus[i], cpu);
	}

	finish_tests();
}
