// SPDX-License-Identifier: GPL-2.0
/*
 * known-loop [-t] CPU:MILLIONS...: on each CPU in turn, run that many million instructions in user
 * mode. With -t, each turn has a thread, and the program stops itself first so that perf can
 * attach. Only one thread runs at a time, as QEMU has one count of instructions for all CPUs.
 */

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/syscall.h>

#include "lib.h"

#define MAX_TURNS 16

struct turn {
	int cpu;
	long millions;
	sem_t start;
	pthread_t thread;
};

/* Run @calls times @length instructions, of which one is a system call. */
static void loop(long calls, long length)
{
#ifdef __aarch64__
	asm volatile("1:	mov	x9, %1\n"
		     "2:	subs	x9, x9, #1\n"
		     "	b.ne	2b\n"
		     "	mov	x8, %2\n"
		     "	svc	#0\n"
		     "	nop\n"
		     "	subs	%0, %0, #1\n"
		     "	b.ne	1b\n"
		     : "+&r" (calls) : "r" ((length - 6) / 2), "i" (SYS_getppid)
		     : "x0", "x8", "x9", "cc");
#else
	abort();
#endif
}

/* The first core type spends more of its time in the kernel, so the types' rates differ. */
static void *take_turn(void *arg)
{
	struct turn *turn = arg;
	long length = pmu_of(turn->cpu) == pmu_of(0) ? 500 : 100000;

	sem_wait(&turn->start);
	pin(turn->cpu);
	loop(turn->millions * 1000000 / length, length);

	return NULL;
}

int main(int argc, char **argv)
{
	bool threads = argc > 1 && !strcmp(argv[1], "-t");
	int nr = argc - 1 - threads;
	struct turn turns[MAX_TURNS];

	if (nr > MAX_TURNS)
		return 2;

	discover();
	for (int i = 0; i < nr; i++) {
		struct turn *turn = &turns[i];

		if (sscanf(argv[1 + threads + i], "%d:%ld", &turn->cpu, &turn->millions) != 2 ||
		    sem_init(&turn->start, 0, 0) ||
		    (threads && pthread_create(&turn->thread, NULL, take_turn, turn)))
			return 2;
	}
	if (threads)
		raise(SIGSTOP);

	for (int i = 0; i < nr; i++) {
		sem_post(&turns[i].start);
		if (threads)
			pthread_join(turns[i].thread, NULL);
		else
			take_turn(&turns[i]);
	}

	return 0;
}
