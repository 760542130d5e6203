// SPDX-License-Identifier: GPL-2.0
/* A group of caps/general_counters unconstrained events opens, and one more does not. */

#include "lib.h"

#define MAX_COUNTERS	64

/* Any general counter can take these, and no fixed one. */
#if defined(TEST_X86)
#define FREE_EVENT	0xc4	/* branches */
#elif defined(__powerpc64__)
#define FREE_EVENT	0x4080	/* a bus event, which names no PMC */
#else
#define FREE_EVENT	0x10	/* mispredicted branches */
#endif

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

/* How many of @attr open as one group? */
static int group_size(const struct pmu *pmu, struct perf_event_attr attr)
{
	int fds[MAX_COUNTERS], nr;

	for (nr = 0; nr < MAX_COUNTERS; nr++) {
		fds[nr] = open_event(attr, -1, pmu->cpu, nr ? fds[0] : -1);
		if (fds[nr] < 0) {
			expect(!nr || fds[nr] == -EINVAL, "member %d gives %d", nr, fds[nr]);
			break;
		}
	}
	for (int i = 0; i < nr; i++)
		close(fds[i]);

	return nr;
}

static void test_pmu(const struct pmu *pmu)
{
	int general = read_cap(pmu, "general_counters"), fixed = read_cap(pmu, "fixed_counters");
	int size = group_size(pmu, make_attr(pmu->type, FREE_EVENT));

	expect(size == general, "%d events fit in a group", size);
	report("%s: a group takes %d general events, and no more", pmu->name, general);

	for (const struct event *event = events; event < events + PERF_COUNT_HW_MAX; event++) {
		size = group_size(pmu, make_attr(event->type, event->config));
		expect(size <= general + fixed, "%d of %s fit in a group", size, event->name);
	}
	report("%s: no event fits more often than with %d fixed counters", pmu->name, fixed);
}

/* Only the firmware knows which counter can take which event. */
static void test_no_claim(const struct pmu *pmu)
{
	expect(!exists(DEVICES "/%s/caps/general_counters", pmu->name) &&
	       !exists(DEVICES "/%s/caps/fixed_counters", pmu->name), "caps/ has a number");
	report("%s: no number of counters is claimed", pmu->name);
}

int main(void)
{
	start_tests();
	plan_tests((firmware ? 1 : 2) * nr_describing);

	for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus; pmu++) {
		if (pmu->describes && firmware)
			test_no_claim(pmu);
		else if (pmu->describes)
			test_pmu(pmu);
	}

	finish_tests();
}
