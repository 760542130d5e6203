// SPDX-License-Identifier: GPL-2.0
/*
 * cpuid-import FILE: turn the output of "cpuid -r" into an entry, named "dump",
 * in the syntax of machines.conf. Each core type gets two CPUs.
 */

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <stdnoreturn.h>
#include <string.h>

#define MAX_MIB		32
#define MAX_CORE_TYPES	4
#define EXTENDED	0x80000000
#define ARRAY_SIZE(a)	(sizeof(a) / sizeof(*(a)))

enum { EAX, EBX, ECX, EDX };
enum { BASIC, FEATURES, EXT, CORE_TYPE };

/* The first four are for us, and all but BASIC and EXT for the simulator. */
static const struct {
	uint32_t leaf, subleaf;
} wanted[] = {
	[BASIC] = { 0 }, [FEATURES] = { 1 }, [EXT] = { EXTENDED }, [CORE_TYPE] = { 0x1a },
	{ 7, 0 }, { 7, 1 }, { 0xa, 0 }, { 0x23, 0 }, { 0x23, 1 },
	{ 0x80000001, 0 }, { 0x80000022, 0 },
};

struct cpu {
	uint32_t regs[ARRAY_SIZE(wanted)][4];
	bool has[ARRAY_SIZE(wanted)];
	bool has_last_leaf;
	unsigned long line;
};

static struct cpu types[MAX_CORE_TYPES];
static int nr_types;
static const char *path;

static noreturn void refuse(const char *why, ...)
{
	va_list args;

	fprintf(stderr, "error: CPUID file '%s' ", path);
	va_start(args, why);
	vfprintf(stderr, why, args);
	va_end(args);
	fputc('\n', stderr);
	exit(1);
}

static char *read_dump(void)
{
	const size_t limit = (size_t)MAX_MIB << 20;
	FILE *file = fopen(path, "r");
	char *text = calloc(limit + 2, 1);
	size_t len = file && text ? fread(text, 1, limit + 1, file) : 0;

	if (!file || !text || ferror(file))
		refuse("cannot be read: %s", strerror(errno));
	if (len > limit)
		refuse("is larger than the limit of %d MiB", MAX_MIB);
	if (strlen(text) != len)
		refuse("is binary or UTF-16: save the output of 'cpuid -r' as plain text");
	if (strspn(text, " \t\r\n") == len)
		refuse("is empty");
	fclose(file);

	for (char *c = text; *c; c++)
		*c = tolower((unsigned char)*c);

	return text + (strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3);
}

/* Beyond its highest leaf a CPU repeats another, so the dump says nothing there. */
static bool in_range(const struct cpu *cpu, uint32_t leaf)
{
	return leaf <= cpu->regs[leaf & EXTENDED ? EXT : BASIC][EAX];
}

static void end_cpu(struct cpu *cpu)
{
	if (!cpu->has[BASIC] || !cpu->has[FEATURES] || !cpu->has[EXT] ||
	    (in_range(cpu, EXTENDED + 1) && !cpu->has_last_leaf))
		refuse("is cut short: the CPU at line %lu lacks some of its leaves", cpu->line);

	for (size_t i = CORE_TYPE; i < ARRAY_SIZE(wanted); i++) {
		if (!in_range(cpu, wanted[i].leaf))
			memset(cpu->regs[i], 0, sizeof(cpu->regs[i]));
	}

	for (int i = 0; i < nr_types; i++) {
		if (types[i].regs[CORE_TYPE][EAX] == cpu->regs[CORE_TYPE][EAX])
			return;
	}
	if (nr_types == MAX_CORE_TYPES)
		refuse("has more than the limit of %d core types", MAX_CORE_TYPES);
	types[nr_types++] = *cpu;
}

static void parse_leaf(struct cpu *cpu, const char *line, unsigned long number)
{
	uint32_t leaf, subleaf, regs[4];
	int edx = 0, end = 0;

	/* cpuid prints eight digits, so fewer in the last value mean a cut. */
	if (sscanf(line, "%x %x: eax=%x ebx=%x ecx=%x edx=%n%x%n", &leaf, &subleaf, &regs[EAX],
		   &regs[EBX], &regs[ECX], &edx, &regs[EDX], &end) != 6 || end - edx != 10)
		refuse("is cut short or damaged at line %lu", number);

	/* Leaf 0 starts a CPU, with or without a heading. */
	if (!leaf && cpu->has[BASIC]) {
		end_cpu(cpu);
		*cpu = (struct cpu) {};
	}
	if (!cpu->line)
		cpu->line = number;

	for (size_t i = 0; i < ARRAY_SIZE(wanted); i++) {
		if (wanted[i].leaf == leaf && wanted[i].subleaf == subleaf) {
			memcpy(cpu->regs[i], regs, sizeof(regs));
			cpu->has[i] = true;
		}
	}
	cpu->has_last_leaf |= cpu->has[EXT] && leaf == cpu->regs[EXT][EAX];
}

static void parse(char *text)
{
	const char *breaks = strchr(text, '\n') ? "\n" : "\r";
	unsigned long number = 0, heading = 0;
	struct cpu cpu = {};

	for (char *line; (line = strsep(&text, breaks));) {
		number++;
		line += strspn(line, " \t");
		if (!strncmp(line, "0x", 2) && (cpu.line || strstr(line, "eax="))) {
			parse_leaf(&cpu, line, number);
			heading = 0;
		} else if (!strncmp(line, "cpu", 3) && strchr(line, ':')) {
			heading = number;
		}
	}

	if (!cpu.line)
		refuse("is not the output of 'cpuid -r': it has no line of raw registers");
	end_cpu(&cpu);
	if (heading)
		refuse("is cut short: the CPU at line %lu has no leaves", heading);
}

static void print_identity(const struct cpu *cpu)
{
	const uint32_t *basic = cpu->regs[BASIC], id = cpu->regs[FEATURES][EAX];
	uint32_t words[] = { basic[EBX], basic[EDX], basic[ECX], 0 };
	uint32_t family = id >> 8 & 0xf, model = id >> 4 & 0xf;
	const char *vendor = (const char *)words;

	for (int i = 0; i < 12; i++) {
		if (!isalnum((unsigned char)vendor[i]) && vendor[i] != ' ')
			refuse("has no vendor name in leaf 0");
	}

	if (family >= 6)
		model |= id >> 12 & 0xf0;
	if (family == 0xf)
		family += id >> 20 & 0xff;

	printf("\tcpu = \"vendor=%s,family=%u,model=%u,stepping=%u\"\n", vendor, family, model,
	       id & 0xf);
	printf("\thypervisor = %s\n", cpu->regs[FEATURES][ECX] >> 31 ? "true" : "false");
}

int main(int argc, char **argv)
{
	if (argc != 2)
		return 2;

	path = argv[1];
	parse(read_dump());

	printf("[dump]\n");
	print_identity(&types[0]);
	printf("\tcores = %.*s\n", 2 * nr_types, "00112233");

	for (int type = 0; type < nr_types; type++) {
		for (size_t i = 0; i < ARRAY_SIZE(wanted); i++) {
			const uint32_t *r = types[type].regs[i];

			if (i != BASIC && i != EXT && (r[EAX] | r[EBX] | r[ECX] | r[EDX]))
				printf("\tleaf = %d %x %x %x %x %x %x\n", type, wanted[i].leaf,
				       wanted[i].subleaf, r[EAX], r[EBX], r[ECX], r[EDX]);
		}
	}

	return 0;
}
