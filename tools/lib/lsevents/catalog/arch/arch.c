// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* The table of architectures. A new one needs a file in this folder, and a place in the table. */

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "catalog/arch/arch.h"

/* The catalogue has no CPU of these, but a text that names one must not pass for another's. */
static const struct lse_arch uncovered = {
	.names	= LSE_ARCH_NAMES({ "sparc64", "", "sun4u sun4v" }, { "ia64", "", "" },
				 { "parisc64", "", "" }),
	.pmus	= LSE_LIST("arc_pct"),
};

/* The first that owns an identifier gets it. x86 takes any that has a hyphen, so it comes late. */
const struct lse_arch *const lse_archs[] = {
	&lse_arch_power, &lse_arch_riscv, &lse_arch_loongarch, &lse_arch_mips, &lse_arch_s390,
	&lse_arch_arm, &lse_arch_x86, &uncovered, NULL
};

const struct lse_arch *lse_arch_of(const char *cpuid)
{
	const struct lse_arch *const *arch = lse_archs;

	while (*arch != &uncovered && !(*arch)->owns(cpuid))
		arch++;

	return *arch;
}

/*
 * Return the first architecture that @text names, as uname -m prints it, or NULL. Unless it is
 * NULL, @found receives that architecture.
 */
const char *lse_arch_in(const char *text, const struct lse_arch **found)
{
	for (const char *c = text; *c; c++) {
		if (c > text && isalnum(c[-1]))
			continue;

		lse_for_each_arch() {
			for (const struct lse_arch_name *name = arch->names; name->uname; name++) {
				size_t len = lse_starts_with(c, name->aliases) ?:
					     lse_starts_with(c, name->uname);

				if (!len || isalnum(c[len]))
					continue;
				if (found)
					*found = arch;
				return name->uname;
			}
		}
	}

	return NULL;
}

/* Some values occur only in the /proc/cpuinfo of one architecture. Return its name, or NULL. */
const char *lse_arch_of_cpuinfo(const char *value)
{
	lse_for_each_arch() {
		for (const struct lse_arch_name *name = arch->names; name->uname; name++) {
			if (lse_starts_with(value, name->in_cpuinfo))
				return name->uname;
		}
	}

	return NULL;
}

/*
 * Is @name, in either case, one that Linux gives to the PMU of a CPU's cores? Only such a PMU takes
 * generic events: "cycles" on arm_dsu_0 is that PMU's own event.
 */
bool lse_is_core_pmu(const char *name)
{
	lse_for_each_arch() {
		for (const char *const *pmu = arch->pmus; *pmu; pmu++) {
			if ((*name | ' ') == **pmu && !fnmatch(*pmu, name, FNM_CASEFOLD))
				return !strpbrk(name, " .,:/=");
		}
	}

	return false;
}
