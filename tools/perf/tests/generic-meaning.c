// SPDX-License-Identifier: GPL-2.0
/* The vendor's names for the generic events of a mock PMU. */

#include <linux/kernel.h>
#include <string.h>

#include "debug.h"
#include "generic-mapping.h"
#include "generic-mock.h"
#include "pmu-events/pmu-events.h"
#include "tests.h"

static int check_mappings(struct perf_pmu *pmu)
{
	static const char * const want[][2] = {
		{ "cpu-cycles", "segment_reg_loads.any" },
		{ "cache-misses", "the encoding cannot be parsed" },
		{ "branch-instructions", "the encoding cannot be parsed" },
		{ "l1_icache_stores", "bp_l2_btb_correct" },
		{ "LLC-loads", "bp_l1_btb_correct" },
		{ "LLC-load-misses", "no vendor event has this encoding" },
		{ "branch-loads", "no vendor event has this encoding" },
	};
	size_t seen = 0, right = 0;

	for (int i = 0; i < GENERIC_EVENTS_MAX; i++) {
		struct generic_meaning meaning = {};
		struct generic_mapping map;
		const char *vendor;

		generic_mapping__read(&map, pmu, &generic_events()[i]);
		if (!map.listed || generic_mapping__explain(&map, pmu, &meaning))
			continue;

		vendor = meaning.match == GENERIC_MATCH_EXACT ? meaning.events->name :
			 generic_mapping__why_unnamed(&map, pmu);
		pr_debug("%s: %s\n", map.event->name, vendor);
		right += seen < ARRAY_SIZE(want) && !strcmp(map.event->name, want[seen][0]) &&
			 !strcmp(vendor, want[seen][1]);
		seen++;
		generic_meaning__exit(&meaning);
	}

	return seen == ARRAY_SIZE(want) && right == seen ? TEST_OK : TEST_FAIL;
}

static int test__mappings(struct test_suite *test __maybe_unused, int subtest __maybe_unused)
{
	return with_mock_pmu(/*has_events=*/true, check_mappings);
}

/* The test CPU has segment_reg_loads.any at 0x8006, and no facts. */
static int test__matches(struct test_suite *test __maybe_unused, int subtest __maybe_unused)
{
	static const char * const want[][3] = {
		{ "event=0x06,umask=0x80", "exact", "" },
		{ "event=0x06,umask=0x81", "cover",
		  "segment_reg_loads.any, and unlisted unit mask bits 0x01" },
		{ "event=0x06,umask=0x80,inv,cmask=1", "cover",
		  "segment_reg_loads.any, inverted at a count of 1" },
		{ "event=0x06,umask=0x80,cmask=2,edge", "cover",
		  "segment_reg_loads.any, in cycles that reach a count of 2, only at each onset" },
		{ "event=0x06,umask=0x83", "none", "" },
		{ "event=0x06", "none", "" },
		{ "event=0x06,umask=0x80,offcore_rsp=1", "none", "" },
	};
	const struct pmu_events_table *table = find_core_events_table("testarch", "testcpu");
	struct generic_cpu *cpu = generic_cpu__new("testcpu", "cpu", table);
	size_t right = 0;

	for (size_t i = 0; cpu && i < ARRAY_SIZE(want); i++) {
		struct generic_meaning meaning = {};

		if (generic_cpu__explain(cpu, PERF_COUNT_HW_CPU_CYCLES, want[i][0], NULL, &meaning))
			break;

		pr_debug("%s: %s\n", want[i][0], meaning.parts ?: "");
		right += !strcmp(generic_match__name(meaning.match), want[i][1]) &&
			 !strcmp(meaning.parts ?: "", want[i][2]) &&
			 meaning.said.trust == LSE_UNKNOWN;
		generic_meaning__exit(&meaning);
	}
	generic_cpu__delete(cpu);

	return right == ARRAY_SIZE(want) ? TEST_OK : TEST_FAIL;
}

static struct test_case tests__generic_meaning[] = {
	TEST_CASE("Listed events and their vendor names", mappings),
	TEST_CASE("Exact matches, covers and no guesses", matches),
	{ .name = NULL, }
};

struct test_suite suite__generic_meaning = {
	.desc = "Generic event meanings",
	.test_cases = tests__generic_meaning,
};
