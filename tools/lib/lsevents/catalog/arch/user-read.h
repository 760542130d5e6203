/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/* How user space reads a counter on this host. @index is one less than the event's page has it. */
#ifndef __LSEVENTS_USER_READ_H
#define __LSEVENTS_USER_READ_H

#include <stddef.h>
#include <stdint.h>

#ifdef __x86_64__

#define LSE_HAS_USER_READS	1
#define LSE_ASK_USER_READS	0
#define X86_FIXED		0x40000000U

/* Return a bit for the counter, or 0. read() resets the slots and the metrics, so they get none. */
static inline uint64_t lse_counter_bit(uint32_t index)
{
	if (index >= X86_FIXED && index < X86_FIXED + 32 && index != X86_FIXED + 3)
		return 1ULL << (32 + index - X86_FIXED);

	return index < 32 ? 1ULL << index : 0;
}

static inline uint64_t lse_read_counter(uint32_t index)
{
	return __builtin_ia32_rdpmc(index);
}

static inline uint64_t lse_read_ticks(void)
{
	return __builtin_ia32_rdtsc();
}

/* This is never NULL. pthread_self() would cost a call. */
static inline void *lse_this_thread(void)
{
	void *thread;

	__asm__("mov %%fs:0, %0" : "=r" (thread));

	return thread;
}

/* The read of a counter does not wait for the instructions before it. */
static inline void lse_fence(void)
{
	__asm__ volatile("lfence" : : : "memory");
}

#elif defined(__aarch64__)

#define LSE_HAS_USER_READS	1
/* The term "rdpmc", in config1. */
#define LSE_ASK_USER_READS	2
#define ARM_READ(name) ({				\
	uint64_t value;					\
							\
	__asm__ volatile("mrs %0, " name : "=r" (value));	\
	value;						\
})

/* A group of user reads is small, so it has the cycle counter, 31, and the first few others. */
static inline uint64_t lse_counter_bit(uint32_t index)
{
	return index < 8 || index == 31 ? 1ULL << index : 0;
}

static inline uint64_t lse_read_counter(uint32_t index)
{
	/* Most groups have these two, and the switch takes several comparisons. */
	if (index > 7)
		return ARM_READ("pmccntr_el0");
	if (!index)
		return ARM_READ("pmevcntr0_el0");

	switch (index) {
	case 1:
		return ARM_READ("pmevcntr1_el0");
	case 2:
		return ARM_READ("pmevcntr2_el0");
	case 3:
		return ARM_READ("pmevcntr3_el0");
	case 4:
		return ARM_READ("pmevcntr4_el0");
	case 5:
		return ARM_READ("pmevcntr5_el0");
	case 6:
		return ARM_READ("pmevcntr6_el0");
	default:
		return ARM_READ("pmevcntr7_el0");
	}
}

static inline uint64_t lse_read_ticks(void)
{
	return ARM_READ("cntvct_el0");
}

static inline void *lse_this_thread(void)
{
	return __builtin_thread_pointer();
}

static inline void lse_fence(void)
{
	__asm__ volatile("isb" : : : "memory");
}

#else

#define LSE_HAS_USER_READS	0
#define LSE_ASK_USER_READS	0
#define lse_counter_bit(index)	((void)(index), 0ULL)
#define lse_read_counter(index)	((void)(index), 0ULL)
#define lse_read_ticks()	0ULL
#define lse_this_thread()	NULL
#define lse_fence()		((void)0)

#endif

#endif
