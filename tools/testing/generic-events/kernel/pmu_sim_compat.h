/* SPDX-License-Identifier: GPL-2.0 */
/* The registers, bits and functions that Linux 5.10, 6.1 or 6.12 has no names for. */
#ifndef PMU_SIM_COMPAT_H
#define PMU_SIM_COMPAT_H

#include <linux/hrtimer.h>
#include <asm/msr-index.h>
#include <asm/perf_event.h>

#ifndef MSR_AMD64_PERF_CNTR_GLOBAL_CTL
#define MSR_AMD64_PERF_CNTR_GLOBAL_STATUS	0xc0000300
#define MSR_AMD64_PERF_CNTR_GLOBAL_CTL		0xc0000301
#define MSR_AMD64_PERF_CNTR_GLOBAL_STATUS_CLR	0xc0000302
#endif

#ifndef MSR_IA32_PMC_V6_STEP
#define MSR_IA32_PMC_V6_GP0_CTR		0x1900
#define MSR_IA32_PMC_V6_GP0_CFG_A	0x1901
#define MSR_IA32_PMC_V6_FX0_CTR		0x1980
#define MSR_IA32_PMC_V6_STEP		4
#endif

#ifndef INTEL_FIXED_BITS_STRIDE
#define INTEL_FIXED_BITS_STRIDE		4
#define INTEL_FIXED_0_KERNEL		BIT_ULL(0)
#define INTEL_FIXED_0_USER		BIT_ULL(1)
#define INTEL_FIXED_0_ENABLE_PMI	BIT_ULL(3)
#endif

#ifdef PMU_SIM_NO_HRTIMER_SETUP
static inline void hrtimer_setup(struct hrtimer *timer,
				 enum hrtimer_restart (*function)(struct hrtimer *),
				 clockid_t clock, enum hrtimer_mode mode)
{
	hrtimer_init(timer, clock, mode);
	timer->function = function;
}
#endif

#endif
