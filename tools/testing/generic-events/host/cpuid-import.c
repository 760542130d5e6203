// SPDX-License-Identifier: GPL-2.0
/*
 * cpuid-import FILE: turn a CPUID dump into an entry, named "dump", in the syntax
 * of machines.conf. Each core type gets two CPUs.
 */

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "cpuid-dump.h"

#define MAX_CORE_TYPES	4
#define EXTENDED	0x80000000

/* All but BASIC and EXT are for the simulator. */
enum {
	BASIC, FEATURES, EXT, CORE_TYPE, FLAGS, FLAGS_1, PMU, PMU_EXT, PMU_EXT_1, AMD_FLAGS,
	AMD_BRS, AMD_PMU, NR_WANTED
};

static const struct {
	uint32_t leaf, subleaf;
} wanted[NR_WANTED] = {
	[BASIC]		= { 0 },
	[FEATURES]	= { 1 },
	[EXT]		= { EXTENDED },
	[CORE_TYPE]	= { 0x1a },
	[FLAGS]		= { 7 },
	[FLAGS_1]	= { 7, 1 },
	[PMU]		= { 0xa },
	[PMU_EXT]	= { 0x23 },
	[PMU_EXT_1]	= { 0x23, 1 },
	[AMD_FLAGS]	= { 0x80000001 },
	[AMD_BRS]	= { 0x80000008 },
	[AMD_PMU]	= { 0x80000022 },
};

struct cpu {
	uint32_t regs[NR_WANTED][4];
	bool has[NR_WANTED];
	uint32_t last_leaf;
	unsigned long line;
	char vendor[13];
	uint32_t family, model;
};

static struct cpu types[MAX_CORE_TYPES], current;
static int nr_types;

/* Beyond its highest leaf a CPU repeats another, so the dump says nothing there. */
static bool in_range(const struct cpu *cpu, uint32_t leaf)
{
	return leaf <= cpu->regs[leaf & EXTENDED ? EXT : BASIC][EAX];
}

static bool is_hybrid(const struct cpu *cpu)
{
	return cpu->regs[FLAGS][EDX] >> 15 & 1;
}

static void identify(struct cpu *cpu)
{
	const uint32_t *basic = cpu->regs[BASIC], id = cpu->regs[FEATURES][EAX];
	const uint32_t words[] = { basic[EBX], basic[EDX], basic[ECX] };

	memcpy(cpu->vendor, words, sizeof(words));
	for (size_t i = 0; i < sizeof(words); i++) {
		if (!isalnum((unsigned char)cpu->vendor[i]) && cpu->vendor[i] != ' ')
			refuse("has no vendor name in leaf 0, at line %lu", cpu->line);
	}

	cpu->family = id >> 8 & 0xf;
	cpu->model = id >> 4 & 0xf;
	if (cpu->family >= 6)
		cpu->model |= id >> 12 & 0xf0;
	if (cpu->family == 0xf)
		cpu->family += id >> 20 & 0xff;
}

/* Tools leave out leaves that are all zeros, so a gap is a cut only if nothing follows it. */
static bool is_cut(const struct cpu *cpu)
{
	for (int i = CORE_TYPE; i < NR_WANTED; i++) {
		/* Intel's last leaf, where it has nothing for us. */
		if (i == AMD_BRS)
			continue;
		if (in_range(cpu, wanted[i].leaf) && cpu->last_leaf < wanted[i].leaf)
			return true;
	}

	/* Only CPUs with the first few basic leaves had no extended ones. */
	return !cpu->has[FEATURES] || (!cpu->has[EXT] && in_range(cpu, 4));
}

/* The driver would read zeros from a leaf that the CPU announces and the dump lacks. */
static void demand(const struct cpu *cpu, int which, bool announced)
{
	if (announced && in_range(cpu, wanted[which].leaf) && !cpu->has[which])
		refuse("lacks leaf %#x, subleaf %u, of the CPU at line %lu: %s", wanted[which].leaf,
		       wanted[which].subleaf, cpu->line, "use a newer cpuid or AIDA64");
}

static void end_cpu(struct cpu *cpu)
{
	bool has_pmu_ext = cpu->regs[FLAGS_1][EAX] >> 8 & 1;

	if (is_cut(cpu))
		refuse("is cut short: the CPU at line %lu lacks leaves. Give all of the dump",
		       cpu->line);

	for (int i = CORE_TYPE; i < NR_WANTED; i++) {
		if (!in_range(cpu, wanted[i].leaf) || (i == AMD_BRS && !(cpu->regs[i][EBX] >> 31)))
			memset(cpu->regs[i], 0, sizeof(cpu->regs[i]));
	}

	identify(cpu);
	demand(cpu, PMU, !strcmp(cpu->vendor, "GenuineIntel"));
	demand(cpu, CORE_TYPE, is_hybrid(cpu));
	demand(cpu, FLAGS_1, cpu->regs[PMU_EXT][EAX]);
	demand(cpu, PMU_EXT, has_pmu_ext);
	demand(cpu, PMU_EXT_1, has_pmu_ext && cpu->regs[PMU_EXT][EAX] & 2);

	if (nr_types && (strcmp(cpu->vendor, types->vendor) || cpu->family != types->family ||
			 cpu->model != types->model))
		refuse("has two CPU models, at lines %lu and %lu: give one machine's dump",
		       types->line, cpu->line);

	for (int i = 0; i < nr_types; i++) {
		if (types[i].regs[CORE_TYPE][EAX] == cpu->regs[CORE_TYPE][EAX])
			return;
	}
	if (nr_types == MAX_CORE_TYPES)
		refuse("has more than the limit of %d core types", MAX_CORE_TYPES);
	types[nr_types++] = *cpu;
}

static void add_leaf(const struct leaf *leaf)
{
	/* Leaf 0 starts a CPU, with or without a heading. */
	if (!leaf->leaf) {
		if (current.line)
			end_cpu(&current);
		current = (struct cpu) { .line = leaf->line };
	}

	if (leaf->leaf > current.last_leaf)
		current.last_leaf = leaf->leaf;

	for (int i = 0; i < NR_WANTED; i++) {
		if (wanted[i].leaf == leaf->leaf && wanted[i].subleaf == leaf->subleaf) {
			memcpy(current.regs[i], leaf->regs, sizeof(leaf->regs));
			current.has[i] = true;
		}
	}
}

int main(int argc, char **argv)
{
	if (argc != 2)
		return 2;

	read_dump(argv[1], add_leaf);
	end_cpu(&current);
	if (nr_types == 1 && is_hybrid(types))
		fprintf(stderr, "warning: this CPU is hybrid, but the dump has one core type: %s\n",
			"for the others, run 'cpuid -r' without -1");

	printf("[dump]\n");
	printf("\tcpu = \"vendor=%s,family=%u,model=%u,stepping=%u\"\n", types->vendor,
	       types->family, types->model, types->regs[FEATURES][EAX] & 0xf);
	printf("\thypervisor = %s\n", types->regs[FEATURES][ECX] >> 31 ? "true" : "false");
	printf("\tcores = %.*s\n", 2 * nr_types, "00112233");

	for (int type = 0; type < nr_types; type++) {
		for (int i = 0; i < NR_WANTED; i++) {
			const uint32_t *r = types[type].regs[i];

			if (i != BASIC && i != EXT && (r[EAX] | r[EBX] | r[ECX] | r[EDX]))
				printf("\tleaf = %d %x %x %x %x %x %x\n", type, wanted[i].leaf,
				       wanted[i].subleaf, r[EAX], r[EBX], r[ECX], r[EDX]);
		}
	}

	return 0;
}
