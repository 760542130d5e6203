/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Compiled ahead of the unmodified PMUv3 driver on 32-bit Arm. QEMU 7.2 traps
 * its 64-bit access to the cycle counter, so give it the 32-bit one.
 */
#ifndef ARM32_PMU_SIM_H
#define ARM32_PMU_SIM_H

#include <asm/cp15.h>

#define SIM_CP15_64_0_c9	__ACCESS_CP15(c9, 0, c13, 0)

#undef __ACCESS_CP15_64
#define __ACCESS_CP15_64(op1, crm)	SIM_CP15_64_##op1##_##crm

#endif
