// SPDX-License-Identifier: GPL-2.0
/* The values in format/ and events/ that tools have long relied on. */

#include <sys/auxv.h>

#include "lib.h"

static bool file_is(const struct pmu *pmu, const char *file, const char *want)
{
	char line[LINE_SIZE];

	read_file(line, DEVICES "/%s/%s", pmu->name, file);
	line[strcspn(line, "\n")] = '\0';

	return !strcmp(line, want);
}

static void expect_file(const struct pmu *pmu, const char *file, const char *want)
{
	expect(file_is(pmu, file, want), "%s is not %s", file, want);
}

#if defined(TEST_X86)

#include <cpuid.h>

#define KNIGHTS_CORNER	0xb
#define NETBURST	0xf
#define LUNAR_LAKE	0x06bd
#define WIDE_UMASK	"config:8-15,40-47"

static void check_values(const struct pmu *pmu)
{
	unsigned int eax, ebx, ecx, edx, family, model;
	bool intel, amd, guest;

	__cpuid(0, eax, ebx, ecx, edx);
	intel = ebx == signature_INTEL_ebx;
	amd = ebx == signature_AMD_ebx || !memcmp(&ebx, "Hygo", 4);
	__cpuid(1, eax, ebx, ecx, edx);
	guest = ecx >> 31;
	family = (eax >> 8 & 0xf) + (eax >> 20 & 0xff);
	model = intel ? family << 8 | (eax >> 12 & 0xf0) | (eax >> 4 & 0xf) : 0;

	if (intel && family == NETBURST) {
		expect_file(pmu, "format/cccr", "config:0-31");
		expect_file(pmu, "format/escr", "config:32-62");
		return;
	}

	expect_file(pmu, "format/event", amd ? "config:0-7,32-35" : "config:0-7");
	expect_file(pmu, "format/edge", "config:18");
	expect_file(pmu, "format/inv", "config:23");
	expect_file(pmu, "format/cmask", "config:24-31");

	/* Later model numbers belong to both older and newer cores. */
	if (model <= LUNAR_LAKE || !file_is(pmu, "format/umask", WIDE_UMASK))
		expect_file(pmu, "format/umask", model == LUNAR_LAKE ? WIDE_UMASK : "config:8-15");

	if (intel && family != KNIGHTS_CORNER)
		expect_file(pmu, "format/pc", "config:19");

	if (model != 0x064e && model != 0x0655 && model != 0x065e)
		return;

	/* Skylake. A guest can have an older version of perfmon, which lacks these. */
	if (!guest || exists(DEVICES "/%s/format/any", pmu->name))
		expect_file(pmu, "format/any", "config:21");
	if (!guest || exists(DEVICES "/%s/format/offcore_rsp", pmu->name))
		expect_file(pmu, "format/offcore_rsp", "config1:0-63");
}

#elif defined(__powerpc64__)

static const struct {
	const char *name, *encoding;
} power8[] = {
	{ "cpu-cycles",			"event=0x1e" },
	{ "instructions",		"event=0x02" },
	{ "stalled-cycles-frontend",	"event=0x100f8" },
	{ "stalled-cycles-backend",	"event=0x4000a" },
	{ "branch-instructions",	"event=0x10068" },
	{ "branch-misses",		"event=0x400f6" },
	{ "cache-references",		"event=0x100ee" },
	{ "cache-misses",		"event=0x3e054" },
	{ "L1-dcache-loads",		"event=0x100ee" },
	{ "L1-dcache-load-misses",	"event=0x3e054" },
	{ "L1-dcache-prefetches",	"event=0xd8b8" },
	{ "L1-dcache-store-misses",	"event=0x300f0" },
	{ "L1-icache-loads",		"event=0x4080" },
	{ "L1-icache-load-misses",	"event=0x200fd" },
	{ "L1-icache-prefetches",	"event=0x408e" },
	{ "LLC-loads",			"event=0x4c042" },
	{ "LLC-load-misses",		"event=0x300fe" },
	{ "LLC-prefetches",		"event=0x4e052" },
	{ "LLC-stores",			"event=0x17080" },
	{ "LLC-store-misses",		"event=0x17082" },
	{ "branch-loads",		"event=0x10068" },
	{ "branch-load-misses",		"event=0x400f6" },
	{ "dTLB-load-misses",		"event=0x300fc" },
	{ "iTLB-load-misses",		"event=0x400fc" },
};

static void check_values(const struct pmu *pmu)
{
	char file[PATH_MAX], line[LINE_SIZE];

	if (strcmp((const char *)getauxval(AT_BASE_PLATFORM), "power8")) {
		read_file(line, DEVICES "/%s/format/event", pmu->name);
		expect(!strncmp(line, "config:0-", 9), "format/event is %s", line);
		return;
	}

	expect_file(pmu, "format/event", "config:0-49");
	for (size_t i = 0; i < ARRAY_SIZE(power8); i++) {
		const char *name = power8[i].name;

		snprintf(file, sizeof(file), "events/%s", name);
		expect_file(pmu, file, power8[i].encoding);

		for (int n = 0; n < NR_EVENTS; n++) {
			if (!strcmp(events[n].alias, name))
				name = events[n].name;
		}
		snprintf(file, sizeof(file), "generic_events/%s/encoding", name);
		expect_file(pmu, file, power8[i].encoding);
	}
}

#elif defined(__riscv)

static void check_values(const struct pmu *pmu)
{
	/* SBI 3.0 made raw events wider. */
	if (!file_is(pmu, "format/event", "config:0-55"))
		expect_file(pmu, "format/event", "config:0-47");
}

#elif defined(__loongarch__) || defined(__mips__)

static void check_values(const struct pmu *pmu)
{
	expect_file(pmu, "format/event", "config:0-9");
}

#elif defined(__s390__)

static void check_values(const struct pmu *pmu)
{
	expect_file(pmu, "format/event", "config:0-63");
}

#else

static void check_values(const struct pmu *pmu)
{
	bool narrow = !strncmp(pmu->name, "apple", 5) || !strncmp(pmu->name, "armv7", 5);

	expect_file(pmu, "format/event", narrow ? "config:0-7" : "config:0-15");
}

#endif

int main(void)
{
	start_tests();
	plan_tests(nr_describing);

	for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus; pmu++) {
		if (pmu->describes) {
			check_values(pmu);
			report("%s: published values", pmu->name);
		}
	}

	finish_tests();
}
