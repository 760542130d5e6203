// SPDX-License-Identifier: GPL-2.0
/*
 * The guest's init: run /job/command, or else a shell, and report how it ended.
 *
 * /job/ports names three terminals: for standard output, for standard error,
 * and for the token "finished STATUS". Any failure here ends init, which makes
 * the kernel panic, so that no token is sent.
 */

#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/reboot.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { OUT, ERR, STATUS, NR_PORTS };

static int ports[NR_PORTS];

static int open_port(const char *name)
{
	char path[64];
	int fd = -1;

	/* virtio consoles show up some time after their driver. */
	snprintf(path, sizeof(path), "/dev/%s", name);
	for (int tries = 0; tries < 1000; tries++) {
		fd = open(path, O_RDWR | O_NOCTTY | O_CLOEXEC);
		if (fd >= 0)
			return fd;
		usleep(10000);
	}

	err(1, "%s", path);
}

static void make_raw(int port)
{
	struct termios mode;

	if (tcgetattr(port, &mode))
		err(1, "tcgetattr");
	cfmakeraw(&mode);
	cfsetspeed(&mode, B115200);
	if (tcsetattr(port, TCSANOW, &mode))
		err(1, "tcsetattr");
}

static int wait_for(pid_t child)
{
	int status;
	pid_t pid;

	do {
		pid = wait(&status);
		if (pid < 0)
			err(1, "wait");
	} while (pid != child);

	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void set_up(void)
{
	pid_t child = fork();

	if (!child) {
		execl("/setup", "setup", NULL);
		err(1, "/setup");
	}
	if (wait_for(child))
		errx(1, "/setup failed");
}

/* Copy what is waiting in the pipes to their ports. A closed pipe gets fd -1. */
static void relay(struct pollfd *pipes, int timeout_ms)
{
	int ready = poll(pipes, 2, timeout_ms);
	char buf[4096];

	for (int i = OUT; i <= ERR && ready > 0; i++) {
		ssize_t len = pipes[i].revents ? read(pipes[i].fd, buf, sizeof(buf)) : 0;

		if (len > 0 && write(ports[i], buf, len) != len)
			err(1, "write");
		if (pipes[i].revents && len <= 0)
			pipes[i].fd = -1;
	}
}

/* Through pipes, so that the command sees no terminal, as in any script. */
static int run_command(FILE *file)
{
	struct pollfd pipes[2];
	int out[2], error[2], status;
	char *command = NULL;
	size_t size = 0;
	pid_t child;

	if (getdelim(&command, &size, '\0', file) < 0 || pipe2(out, O_CLOEXEC) ||
	    pipe2(error, O_CLOEXEC))
		err(1, "command");

	child = fork();
	if (!child) {
		setsid();
		dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
		dup2(out[1], STDOUT_FILENO);
		dup2(error[1], STDERR_FILENO);
		execl("/bin/sh", "sh", "-c", "--", command, NULL);
		err(127, "/bin/sh");
	}

	close(out[1]);
	close(error[1]);
	make_raw(ports[OUT]);
	make_raw(ports[ERR]);
	pipes[OUT] = (struct pollfd) { .fd = out[0], .events = POLLIN };
	pipes[ERR] = (struct pollfd) { .fd = error[0], .events = POLLIN };

	/* Not until the pipes close: the command may leave jobs in the background. */
	for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) != child;)
		relay(pipes, pid > 0 ? 0 : 20);

	kill(-1, SIGKILL);
	while (pipes[OUT].fd >= 0 || pipes[ERR].fd >= 0)
		relay(pipes, -1);

	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/* The shell leads no session: a leader's exit drops the terminal's unsent output. */
static void run_shell(void)
{
	pid_t child;

	setsid();
	if (ioctl(ports[OUT], TIOCSCTTY, 0))
		err(1, "TIOCSCTTY");

	child = fork();
	if (!child) {
		for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
			dup2(ports[OUT], fd);
		execl("/bin/sh", "sh", "-i", NULL);
		err(127, "/bin/sh");
	}
	wait_for(child);
}

int main(void)
{
	FILE *names = fopen("/job/ports", "re"), *command = fopen("/job/command", "re");
	int status = 0;
	char name[32];

	setenv("PATH", "/usr/bin:/bin", 1);
	set_up();

	for (int i = 0; i < NR_PORTS; i++) {
		if (!names || fscanf(names, "%31s", name) != 1)
			errx(1, "cannot read /job/ports");
		ports[i] = open_port(name);
	}

	if (command)
		status = run_command(command);
	else
		run_shell();

	make_raw(ports[STATUS]);
	dprintf(ports[STATUS], "finished %d\n", status);
	for (int i = 0; i < NR_PORTS; i++)
		tcdrain(ports[i]);

	/* QEMU runs with -no-reboot. Not every machine can power off. */
	reboot(RB_AUTOBOOT);
	err(1, "reboot");
}
