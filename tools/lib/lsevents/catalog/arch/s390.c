// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* IBM Z. Its two generic events are the same on every model, so all share one identifier. */

#include <string.h>

#include "catalog/arch/arch.h"

#define S390_ID "s390"

/* perf's identifier starts with the maker. */
static bool s390_owns(const char *cpuid)
{
	return !strcmp(cpuid, S390_ID) || lse_begins(cpuid, "IBM");
}

const struct lse_arch lse_arch_s390 = {
	.title		= "s390",
	.names		= LSE_ARCH_NAMES({ "s390x", "", "IBM/S390" }),
	.id_starts	= LSE_LIST(S390_ID),
	.pmus		= LSE_LIST("cpum_cf"),
	.needs_series	= true,
	.owns		= s390_owns,
#ifdef __s390__
	.host_id	= S390_ID,
#endif
};
