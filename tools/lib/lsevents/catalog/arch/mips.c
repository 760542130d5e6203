// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* MIPS. We have no facts that tell its cores apart, so all share one identifier. */

#include <string.h>

#include "catalog/arch/arch.h"

#define MIPS_ID "MIPS"

static bool mips_owns(const char *cpuid)
{
	return !strcmp(cpuid, MIPS_ID);
}

const struct lse_arch lse_arch_mips = {
	.title		= "MIPS",
	.names		= LSE_ARCH_NAMES({ "mips64", "mips64el", "" }, { "mips", "", "mips1" }),
	.id_starts	= LSE_LIST(MIPS_ID),
	.pmus		= LSE_LIST("cpu"),
	.needs_series	= true,
	.owns		= mips_owns,
#ifdef __mips__
	.host_id	= MIPS_ID,
#endif
};
