/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
#ifndef __LSEVENTS_ARCH_H
#define __LSEVENTS_ARCH_H

#include "include/internal/machine.h"

#define LSE_LIST(...)		((const char *const[]) { __VA_ARGS__, NULL })
#define LSE_ARCH_NAMES(...)	((const struct lse_arch_name[]) { __VA_ARGS__, {} })

/* The body has each architecture in @arch. */
#define lse_for_each_arch() \
	for (const struct lse_arch *const *each = lse_archs, *arch; (arch = *each); each++)

extern const struct lse_arch lse_arch_arm, lse_arch_loongarch, lse_arch_mips, lse_arch_power;
extern const struct lse_arch lse_arch_riscv, lse_arch_s390, lse_arch_x86;

/* arch.c */
extern const struct lse_arch *const lse_archs[];

const char *lse_arch_in(const char *text, const struct lse_arch **found);
const char *lse_arch_of_cpuinfo(const char *value);

/* x86.c */
const char *lse_vendor_named(const char *text);
const char *lse_brand_vendor(const char *brand);

#endif
