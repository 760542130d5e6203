// SPDX-License-Identifier: GPL-2.0
/* The catalogue, and how a CPU, a kernel and a table are found in it. */

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "catalogue.h"
#include "report.h"

#define NR_STEPPINGS 16

const struct kernel kernels[] = {
#include "catalogue/kernels.inc"
};

const struct cpu cpus[] = {
#include "catalogue/cpus.inc"
};

static const struct mapping mappings[] = {
#include "catalogue/mappings.inc"
};

const size_t nr_kernels = ARRAY_SIZE(kernels), nr_cpus = ARRAY_SIZE(cpus);

bool has_word(const char *words, const char *word)
{
	size_t len = strlen(word);

	for (const char *at = words; (at = strstr(at, word)); at += len) {
		if ((at == words || at[-1] == ' ') && (!at[len] || at[len] == ' '))
			return true;
	}

	return false;
}

/* Is it a generic event on any CPU? */
bool is_mapped(const char *vendor_event)
{
	for (size_t i = 0; i < ARRAY_SIZE(mappings); i++) {
		if (!strcmp(mappings[i].vendor_events ?: "", vendor_event))
			return true;
	}

	return false;
}

/* An event of which @table says nothing gets NULL. */
void table_rows(const char *table, const struct mapping *rows[NR_EVENTS])
{
	for (int i = 0; i < NR_EVENTS; i++)
		rows[i] = NULL;

	for (size_t i = 0; i < ARRAY_SIZE(mappings); i++) {
		if (has_word(mappings[i].tables, table))
			rows[event_by_name(mappings[i].event)] = &mappings[i];
	}
}

/* Take @separator and a number off @text. */
static bool take_number(const char **text, char separator, int base, unsigned long long *number)
{
	char *end;

	if ((separator && *(*text)++ != separator) || !isxdigit((unsigned char)**text))
		return false;

	*number = strtoull(*text, &end, base);
	if (end == *text)
		return false;
	*text = end;

	return true;
}

static const char *x86_id(const char *text)
{
	const char *vendor = text + strspn(text, " "), *rest = vendor + strcspn(vendor, "-,");
	int len = strcspn(vendor, " -,"), separator = *rest, base = separator == '-' ? 16 : 10;
	unsigned long long family, model, stepping;
	const char *id;

	if (!separator || !take_number(&rest, separator, 10, &family) ||
	    !take_number(&rest, separator, base, &model))
		return NULL;

	id = format("%.*s-%llu-%llX", len, vendor, family, model);
	if (!*rest)
		return id;

	return take_number(&rest, separator, base, &stepping) && !*rest ?
	       format("%s-%llX", id, stepping) : NULL;
}

/*
 * Return the form that the patterns are for, or NULL. perf writes GenuineIntel-6-55-4, or
 * POWER's PVR or Arm's MIDR in hex; perf.data has GenuineIntel,6,85,4, and a PVR as 78,4610.
 */
const char *canonical_id(const char *text)
{
	unsigned long long high, low;

	if (!isdigit((unsigned char)*text))
		return x86_id(text);

	if (!strncasecmp(text, "0x", 2))
		return take_number(&text, 0, 16, &low) && !*text ? format("0x%08llx", low) : NULL;

	return take_number(&text, 0, 10, &high) && take_number(&text, ',', 10, &low) && !*text ?
	       format("0x%04llx%04llx", high, low) : NULL;
}

bool cpu_has_id(const struct cpu *cpu, const char *id)
{
	return !fnmatch(cpu->id, id, FNM_CASEFOLD);
}

/* Without a stepping, the first that the catalogue has. Its remark names the others. */
const struct cpu *cpu_by_id(const char *id)
{
	for (int stepping = -1; stepping < NR_STEPPINGS; stepping++) {
		const char *whole = stepping < 0 ? id : format("%s-%X", id, stepping);

		for (const struct cpu *cpu = cpus; cpu < cpus + nr_cpus; cpu++) {
			if (cpu_has_id(cpu, whole))
				return cpu;
		}
	}

	return NULL;
}

/* Models that share a name share their tables. */
const struct cpu *cpu_by_name(const char *name)
{
	for (const struct cpu *cpu = cpus; cpu < cpus + nr_cpus; cpu++) {
		if (cpu->name && !strcasecmp(cpu->name, name))
			return cpu;
	}

	return NULL;
}

/* Return a list of the names, or the identifiers, that are most like @text. */
const char *nearest_cpus(const char *text)
{
	const char *names[ARRAY_SIZE(cpus)], *id = canonical_id(text);
	size_t nr = 0;

	for (const struct cpu *cpu = cpus; cpu < cpus + nr_cpus; cpu++) {
		if (cpu->name)
			names[nr++] = id ? format("%s (%s)", cpu->id, cpu->name) : cpu->name;
	}

	return nearest(id ?: text, names, nr);
}

static bool parse_version(const char *text, unsigned long long version[2])
{
	return take_number(&text, 0, 10, &version[0]) && take_number(&text, '.', 10, &version[1]) &&
	       strchr(".-+", *text);
}

/**
 * kernels_around() - place a kernel among those of the catalogue
 * @release: such as 6.8 or 6.8.0-45-generic
 * @below: receives the last kernel that is no newer, or NULL
 * @above: receives the first kernel that is no older, or NULL
 *
 * Return: false if @release is no version.
 */
bool kernels_around(const char *release, const struct kernel **below, const struct kernel **above)
{
	unsigned long long version[2], ours[2];

	*below = NULL;
	*above = NULL;
	if (!parse_version(release, version))
		return false;

	for (const struct kernel *kernel = kernels; kernel < kernels + nr_kernels; kernel++) {
		int part;

		parse_version(kernel->version, ours);
		part = ours[0] == version[0];
		if (ours[part] <= version[part])
			*below = kernel;
		if (ours[part] >= version[part] && !*above)
			*above = kernel;
	}

	return true;
}
