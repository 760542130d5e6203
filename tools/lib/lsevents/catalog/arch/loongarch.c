// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* LoongArch. Its driver has one table, so all CPUs share one identifier. */

#include <string.h>

#include "catalog/arch/arch.h"

#define LOONGARCH_ID "LoongArch"

/* perf's identifier is the model's name. */
static bool loongarch_owns(const char *cpuid)
{
	return !strcmp(cpuid, LOONGARCH_ID) || lse_begins(cpuid, "Loongson-");
}

const struct lse_arch lse_arch_loongarch = {
	.title		= "LoongArch",
	.names		= LSE_ARCH_NAMES({ "loongarch64", "loong64", "Loongson-64bit" }),
	.id_starts	= LSE_LIST(LOONGARCH_ID),
	.pmus		= LSE_LIST("cpu"),
	.needs_series	= true,
	.owns		= loongarch_owns,
#ifdef __loongarch__
	.host_id	= LOONGARCH_ID,
#endif
};
