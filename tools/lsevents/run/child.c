// SPDX-License-Identifier: GPL-2.0
/* Run the command as if lsevents were not there: with its streams, its signals and its status. */

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "report.h"
#include "run/child.h"

/* The command's standard output, or -1 if that is closed. */
static int output = -1;
/* What lsevents waits for, and what the command is to start with. */
static sigset_t held, first_mask;
static sighandler_t first_sigchld;
static int interruption;

/* From here on, all that lsevents prints goes to standard error. */
void make_way_for_command(void)
{
	output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	if (dup2(STDERR_FILENO, STDOUT_FILENO) < 0 && !freopen("/dev/null", "we", stdout))
		exit(EXIT_OWN_FAILURE);
}

/* A signal that is ignored, as under nohup, must stay so. */
void hold_signals(void)
{
	static const int passed[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2 };

	sigemptyset(&held);
	sigaddset(&held, SIGCHLD);
	for (size_t i = 0; i < LSE_SIZE(passed); i++) {
		struct sigaction action;

		if (!sigaction(passed[i], NULL, &action) && action.sa_handler != SIG_IGN)
			sigaddset(&held, passed[i]);
	}
	sigprocmask(SIG_BLOCK, &held, &first_mask);
	first_sigchld = signal(SIGCHLD, SIG_DFL);
}

static void note_signal(int number)
{
	if (number != SIGCHLD && number != SIGUSR1 && number != SIGUSR2)
		interruption = number;
}

/* Return the last signal that asked for an end, or 0. */
int interrupting_signal(void)
{
	for (int number; (number = sigtimedwait(&held, NULL, &(struct timespec) {})) > 0;)
		note_signal(number);

	return interruption;
}

void release_signals(void)
{
	interrupting_signal();
	sigprocmask(SIG_SETMASK, &first_mask, NULL);
}

static noreturn void become_command(const struct child *child, char **command)
{
	int error;
	char go;

	close(child->go[1]);
	if (read(child->go[0], &go, 1) != 1)
		_exit(EXIT_OWN_FAILURE);

	if (dup2(output, STDOUT_FILENO) < 0)
		close(STDOUT_FILENO);
	signal(SIGCHLD, first_sigchld);
	sigprocmask(SIG_SETMASK, &first_mask, NULL);
	execvp(*command, command);

	error = errno;
	if (write(child->failure[1], &error, sizeof(error)) < 0)
		_exit(EXIT_OWN_FAILURE);
	_exit(error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
}

void prepare_child(struct child *child, char **command)
{
	*child = (struct child) { .pid = -1 };
	if (!pipe2(child->go, O_CLOEXEC) && !pipe2(child->failure, O_CLOEXEC | O_NONBLOCK))
		child->pid = fork();
	if (child->pid < 0)
		fail("cannot start a process: %s", strerror(errno));
	if (!child->pid)
		become_command(child, command);
}

/* The terminal sends Ctrl-C to the command too, but a hangup only to the leader of its session. */
static void pass_on(const struct child *child, const siginfo_t *info)
{
	note_signal(info->si_signo);
	if (info->si_signo != SIGCHLD && info->si_pid != child->pid &&
	    (info->si_code != SI_KERNEL || info->si_signo == SIGHUP))
		kill(child->pid, info->si_signo);
}

static uint64_t now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);

	return time.tv_sec * 1000000000ULL + time.tv_nsec;
}

static uint64_t nanoseconds(struct timeval time)
{
	return time.tv_sec * 1000000000ULL + time.tv_usec * 1000ULL;
}

/* Let the child go, and wait for its end. */
void run_child(struct child *child)
{
	uint64_t start = now();
	struct rusage usage = {};
	int status = 0;

	if (write(child->go[1], "", 1) < 0)
		fail("cannot start a process: %s", strerror(errno));
	while (!wait4(child->pid, &status, WNOHANG, &usage)) {
		siginfo_t info;

		if (sigwaitinfo(&held, &info) > 0)
			pass_on(child, &info);
	}
	child->elapsed = now() - start;
	child->user = nanoseconds(usage.ru_utime);
	child->system = nanoseconds(usage.ru_stime);
	child->status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);

	if (read(child->failure[0], &child->error, sizeof(child->error)) < 0)
		child->error = 0;
	for (int i = 0; i < 2; i++) {
		close(child->go[i]);
		close(child->failure[i]);
	}
}

/* A shell ends a loop only if its command died of Ctrl-C. Our core would replace the command's. */
void end_by_signal(int number)
{
	sigset_t all;

	prctl(PR_SET_DUMPABLE, 0);
	signal(number, SIG_DFL);
	sigfillset(&all);
	sigprocmask(SIG_UNBLOCK, &all, NULL);
	raise(number);
	exit(128 + number);
}
