// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* RISC-V. The firmware maps the generic events, so all CPUs share one identifier. */

#include <string.h>

#include "catalog/arch/arch.h"

#define RISCV_ID "RISC-V"

static bool riscv_owns(const char *cpuid)
{
	return !strcmp(cpuid, RISCV_ID);
}

const struct lse_arch lse_arch_riscv = {
	.title		= "RISC-V",
	.names		= LSE_ARCH_NAMES({ "riscv64", "", "rv64i" }, { "riscv32", "", "rv32i" }),
	.id_starts	= LSE_LIST(RISCV_ID),
	.pmus		= LSE_LIST("cpu"),
	.owns		= riscv_owns,
#ifdef __riscv
	.host_id	= RISCV_ID,
#endif
};
