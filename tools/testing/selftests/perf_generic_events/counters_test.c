// SPDX-License-Identifier: GPL-2.0
/*
 * A group of caps/general_counters unconstrained events opens, and one more does not. Beside them,
 * caps/fixed_counters other events still do.
 */

#include <dirent.h>

#include "lib.h"

#define MAX_COUNTERS	64

struct group {
	int fds[MAX_COUNTERS], nr;
};

/* Any general counter can take this, and no fixed one. */
static __u64 free_event(const struct pmu *pmu)
{
	struct event *branches = &events[PERF_COUNT_HW_BRANCH_INSTRUCTIONS];
	__u64 config[NR_CONFIGS];

	if (machine_is("ppc64"))
		return 0x4080;	/* a bus event, which names no PMC */
	if (machine_is("mips") || machine_is("loongarch"))
		return 0x01;	/* instructions */
	if (machine_is("aarch64") || machine_is("arm"))
		return 0x10;	/* mispredicted branches */

	/* On x86, a guest can lack the generic event. */
	return decode_event(pmu, branches, config) ? config[0] : 0xc4;
}

static int read_cap(const struct pmu *pmu, const char *name)
{
	char line[LINE_SIZE], again[LINE_SIZE];
	int value;

	read_file(line, DEVICES "/%s/caps/%s", pmu->name, name);
	value = strtol(line, NULL, 10);
	snprintf(again, sizeof(again), "%u\n", value);
	expect(!strcmp(line, again), "caps/%s is '%s', not a line with a number", name, line);

	return value;
}

/* Return 0 or -errno. */
static int join(struct group *group, const struct pmu *pmu, struct perf_event_attr attr)
{
	int fd = -E2BIG;

	if (group->nr < MAX_COUNTERS)
		fd = open_event(attr, -1, pmu->cpu, group->nr ? group->fds[0] : -1);
	if (fd < 0)
		return fd;

	group->fds[group->nr++] = fd;
	return 0;
}

/* Try each event that the PMU has a name for. Those that join a full group have a fixed counter. */
static void join_all(struct group *group, const struct pmu *pmu)
{
	char path[PATH_MAX], line[LINE_SIZE];
	__u64 config[NR_CONFIGS];
	DIR *dir;

	for (const struct event *event = events; event < events + PERF_COUNT_HW_MAX; event++)
		join(group, pmu, make_attr(event->type, event->config));

	/* What PMC5 and PMC6 count. POWER8 and POWER9 have no name for it. */
	if (machine_is("ppc64")) {
		join(group, pmu, make_attr(pmu->type, 0x500fa));
		join(group, pmu, make_attr(pmu->type, 0x600f4));
	}
	/* Intel's slots, which have a name only where the CPU also has the topdown metrics. */
	if (has_term(pmu, "umask"))
		join(group, pmu, make_attr(pmu->type, 0x0400));

	snprintf(path, sizeof(path), DEVICES "/%s/events", pmu->name);
	dir = opendir(path);
	if (!dir)
		return;

	for (struct dirent *entry; (entry = readdir(dir));) {
		if (read_file(line, "%s/%s", path, entry->d_name) > 0 && decode(pmu, line, config))
			join(group, pmu, raw_attr(pmu, config));
	}
	closedir(dir);
}

static void test_pmu(const struct pmu *pmu)
{
	int general = read_cap(pmu, "general_counters"), fixed = read_cap(pmu, "fixed_counters");
	struct group group = {};
	int err;

	while (!(err = join(&group, pmu, make_attr(pmu->type, free_event(pmu)))))
		;
	expect(group.nr == general && (!general || err == -EINVAL),
	       "%d events fit in a group, and the next gives %d", group.nr, err);
	report("%s: a group takes %d general events, and no more", pmu->name, general);

	join_all(&group, pmu);
	expect(group.nr == general + fixed, "the group has %d events in all", group.nr);
	report("%s: %d events of fixed counters join that group, and no more", pmu->name, fixed);

	while (group.nr)
		close(group.fds[--group.nr]);
}

/* RISC-V's firmware assigns the counters. On s390 and Pentium 4, no event can use them all. */
static bool has_general_counters(const struct pmu *pmu)
{
	return !firmware && !machine_is("s390") && !has_term(pmu, "escr");
}

static void test_no_claim(const struct pmu *pmu)
{
	expect(!exists(DEVICES "/%s/caps/general_counters", pmu->name) &&
	       !exists(DEVICES "/%s/caps/fixed_counters", pmu->name), "caps/ has a number");
	report("%s: no number of counters is claimed", pmu->name);
}

int main(void)
{
	start_tests();
	plan_tests((nr_pmus && has_general_counters(pmus) ? 2 : 1) * nr_describing);

	for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus; pmu++) {
		if (pmu->describes && !has_general_counters(pmu))
			test_no_claim(pmu);
		else if (pmu->describes)
			test_pmu(pmu);
	}

	finish_tests();
}
