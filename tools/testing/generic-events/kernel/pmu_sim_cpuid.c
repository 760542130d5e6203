// SPDX-License-Identifier: GPL-2.0
/*
 * x86 PMU simulator: the CPUID bits that describe a PMU.
 *
 *   pmu_sim.leaf=TYPE,LEAF,SUBLEAF,EAX,EBX,ECX,EDX
 *
 * gives one leaf, in hex, for one core type or for "*". Only its PMU bits are
 * used, so a leaf can be copied from a real CPU whole.
 */

#include <linux/init.h>
#include <linux/kernel.h>
#include <linux/smp.h>
#include <linux/string.h>

#include "pmu_sim.h"

#define MAX_CORE_TYPES	4
#define NO_SUBLEAF	U32_MAX
#define ALL		U32_MAX

static const struct {
	u32 leaf, subleaf, mask[4];
} pmu_bits[] = {
	{ 0x1,        NO_SUBLEAF, { 0, 0, BIT(15), 0 } },	/* PDCM */
	{ 0x7,        0,          { 0, 0, 0, BIT(15) } },	/* hybrid */
	{ 0x7,        1,          { BIT(8), 0, 0, 0 } },	/* has leaf 0x23 */
	{ 0xa,        NO_SUBLEAF, { ALL, ALL, ALL, ALL } },
	{ 0x1a,       NO_SUBLEAF, { ALL, 0, 0, 0 } },		/* core type */
	{ 0x23,       0,          { 0x3, ALL, 0, 0 } },		/* no PEBS subleaves */
	{ 0x23,       1,          { ALL, ALL, 0, 0 } },		/* counter masks */
	{ 0x80000001, NO_SUBLEAF, { 0, 0, BIT(23), 0 } },	/* PerfCtrExtCore */
	{ 0x80000008, NO_SUBLEAF, { 0, BIT(31), 0, 0 } },	/* BRS */
	{ 0x80000022, NO_SUBLEAF, { ALL, ALL, ALL, ALL } },
};

static u32 answers[MAX_CORE_TYPES][ARRAY_SIZE(pmu_bits)][4];
static u8 core_type[CONFIG_NR_CPUS];

static int find_leaf(u32 leaf, u32 subleaf)
{
	int i;

	for (i = 0; i < ARRAY_SIZE(pmu_bits); i++) {
		if (pmu_bits[i].leaf == leaf &&
		    (pmu_bits[i].subleaf == NO_SUBLEAF || pmu_bits[i].subleaf == subleaf))
			return i;
	}

	return -ENOENT;
}

/**
 * pmu_sim_edit_leaf() - put the PMU bits of this CPU's type into a CPUID result
 * @leaf: the leaf that was asked for
 * @subleaf: its subleaf
 * @regs: EAX to EDX, as the emulator answered
 */
void pmu_sim_edit_leaf(u32 leaf, u32 subleaf, u32 *regs[4])
{
	int type = core_type[raw_smp_processor_id()];
	int r, i = find_leaf(leaf, subleaf);

	if (i < 0)
		return;

	for (r = 0; r < 4; r++) {
		u32 mask = pmu_bits[i].mask[r];

		*regs[r] = (*regs[r] & ~mask) | (answers[type][i][r] & mask);
	}

	/* The kernel reads subleaf 7.1 only if 7.0 counts it. */
	if (i == find_leaf(0x7, 0))
		*regs[0] = max(*regs[0], 1U);
}

/**
 * pmu_sim_set_cores() - give each CPU its core type
 * @types: one digit for each CPU
 *
 * Return: 0 or -EINVAL.
 */
int __init pmu_sim_set_cores(const char *types)
{
	int cpu;

	for (cpu = 0; types[cpu]; cpu++) {
		if (cpu >= ARRAY_SIZE(core_type) || !in_range(types[cpu], '0', MAX_CORE_TYPES))
			return -EINVAL;
		core_type[cpu] = types[cpu] - '0';
	}

	return 0;
}

static int __init parse_leaf(char *arg)
{
	u32 leaf, subleaf, regs[4];
	char which;
	int i, type;

	if (!arg || sscanf(arg, "%c,%x,%x,%x,%x,%x,%x", &which, &leaf, &subleaf,
			   &regs[0], &regs[1], &regs[2], &regs[3]) != 7)
		return -EINVAL;

	i = find_leaf(leaf, subleaf);
	if (i < 0)
		return i;

	for (type = 0; type < MAX_CORE_TYPES; type++) {
		if (which == '*' || which == '0' + type)
			memcpy(answers[type][i], regs, sizeof(regs));
	}

	return 0;
}
early_param("pmu_sim.leaf", parse_leaf);
