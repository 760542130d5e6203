/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RUN_CHILD_H
#define RUN_CHILD_H

#include <stdint.h>
#include <stdnoreturn.h>
#include <sys/types.h>

/* As for env(1) and timeout(1), since any lower status can be the command's. */
#define EXIT_OWN_FAILURE	125
#define EXIT_CANNOT_RUN		126
#define EXIT_NOT_FOUND		127

/**
 * struct child - one run of the command
 * @pid: its process, which waits before its execve() until it is let go
 * @go: a pipe for that
 * @failure: a pipe for @error
 * @error: the errno of its execve(), or 0
 * @status: its exit status, or the negative number of the signal that ended it
 * @elapsed: in nanoseconds, as are the next two
 * @user: the time in the program
 * @system: the time in the kernel
 */
struct child {
	pid_t pid;
	int go[2], failure[2], error, status;
	uint64_t elapsed, user, system;
};

void make_way_for_command(void);
void hold_signals(void);
void prepare_child(struct child *child, char **command);
void run_child(struct child *child);
int interrupting_signal(void);
void release_signals(void);
noreturn void end_by_signal(int number);

#endif
