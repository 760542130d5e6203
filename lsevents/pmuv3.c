// SPDX-License-Identifier: GPL-2.0
/*
 * On Arm, a table depends on the common events that the core reports, which are the files in
 * events/. They vary between systems with the same core, and a hypervisor can take some away.
 */

#include <stdio.h>
#include <string.h>

#include "pmuv3.h"

#define GENERIC_DRIVER	"armv8_pmuv3"

/* Return a PMU's name in the catalogue. ACPI numbers the core types, from that of CPU 0. */
const char *pmuv3_name(const char *pmu)
{
	return strcmp(pmu, GENERIC_DRIVER "_0") ? pmu : GENERIC_DRIVER;
}

/* Does a generic event map to one of @files that @others lacks? */
static bool has_more(const char *files, const char *others)
{
	char name[64];

	for (int len; sscanf(files, "%63s%n", name, &len) == 1; files += len) {
		if (!has_word(others, name) && is_mapped(name))
			return true;
	}

	return false;
}

/* Can the table of @known say what a PMU with @files has? */
bool pmuv3_fits(const struct cpu_pmu *known, const char *files)
{
	/* A core's own driver can put another event in the place of a missing one. */
	return !has_more(files, known->driver) &&
	       (!strcmp(known->name, GENERIC_DRIVER) || !has_more(known->driver, files));
}

/* Does @row, of the table of @known, need an event that is not among @files? */
bool pmuv3_withholds(const struct cpu_pmu *known, const char *files, const struct mapping *row)
{
	return row && row->vendor_events && has_word(known->driver, row->vendor_events) &&
	       !has_word(files, row->vendor_events);
}
