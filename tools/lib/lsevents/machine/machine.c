// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* What the readers of a machine share with those who use it. */

#include <string.h>

#include "machine/machine.h"

#define MAX_TERMS 127

/* Does @text look like an encoding? It may have terms that only a later kernel knows. */
bool lse_is_terms(const char *text)
{
	size_t len = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_=,");

	/* Pentium 4 has no term for the event alone. */
	return (lse_begins(text, "event=0x") || lse_begins(text, "escr=0x")) && !text[len] &&
	       len <= MAX_TERMS;
}

/* The driver registers cpu_atom on a chip with no E-cores too, but gives it no CPU. */
static bool shows_only_p_cores(const struct lse_machine *machine)
{
	const char *p_cores = lse_arch_of(machine->cpuids.at[0])->p_cores;

	for (int p = 0; p < machine->nr_pmus; p++) {
		if (!machine->pmus[p].offline && !lse_same_text(machine->pmus[p].name, p_cores))
			return false;
	}

	return machine->nr_pmus;
}

/*
 * Put @machine under another kernel: @release, or the newest if that is NULL. It loses all that its
 * own kernel showed. An Arm PMU stays, as its name and files come from the firmware and the core.
 */
void lse_machine_with_kernel(struct lse_machine *machine, const char *release)
{
	int nr_pmus = machine->nr_pmus;

	machine->named = true;
	machine->release = release;
	machine->denied = NULL;
	machine->no_sysfs = false;
	machine->no_e_cores |= shows_only_p_cores(machine);
	machine->nr_pmus = 0;

	for (int p = 0; p < nr_pmus; p++) {
		struct lse_machine_pmu *pmu = &machine->pmus[machine->nr_pmus];

		if (!machine->pmus[p].files)
			continue;

		*pmu = machine->pmus[p];
		pmu->lists = false;
		memset(pmu->events, 0, sizeof(pmu->events));
		machine->nr_pmus++;
	}
}
