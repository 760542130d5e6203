// SPDX-License-Identifier: GPL-2.0
/*
 * measure open|count|lookup|list|register|exec|tty [COMMAND...]: print what one
 * such operation costs, at best. Under -icount 0, a nanosecond is an instruction.
 *
 * measure open-task|read-task|switch|migrate plain|named: the same for a task's
 * instructions on a hybrid CPU, with one plain event or with one for each PMU.
 */

#include <dirent.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>

#include "guest.h"

static char **command;
static int event_fd, task_fds[8], nr_task_fds, there[2], back[2];

static void must(bool ok, const char *what)
{
	if (!ok) {
		fprintf(stderr, "%s failed\n", what);
		exit(1);
	}
}

static void open_close(void)
{
	must(!try_open(make_attr(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS), 0), "open");
}

static void open_disabled(void)
{
	struct perf_event_attr attr = make_attr(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES);

	attr.disabled = 1;
	event_fd = open_event(attr, -1, 0, -1);
}

static void count(void)
{
	ioctl(event_fd, PERF_EVENT_IOC_ENABLE, 0);
	must(read_count(event_fd), "count");
	ioctl(event_fd, PERF_EVENT_IOC_DISABLE, 0);
}

static void open_task_events(void)
{
	nr_task_fds = strcmp(command[0], "named") ? 1 : nr_pmus;
	for (int i = 0; i < nr_task_fds; i++) {
		__u64 pmu = nr_task_fds > 1 ? pmus[i].type : 0;

		task_fds[i] = open_event(make_attr(PERF_TYPE_HARDWARE, pmu << PERF_PMU_TYPE_SHIFT |
						   PERF_COUNT_HW_INSTRUCTIONS), 0, -1, -1);
		must(task_fds[i] >= 0, "open");
	}
}

static void open_close_task(void)
{
	open_task_events();
	for (int i = 0; i < nr_task_fds; i++)
		close(task_fds[i]);
}

static void read_task(void)
{
	for (int i = 0; i < nr_task_fds; i++)
		read_count(task_fds[i]);
}

/* A child with no events, on this CPU, which answers each byte until we exit. */
static void start_partner(void)
{
	char byte;

	must(!pipe(there) && !pipe(back), "pipe");
	if (!fork()) {
		close(there[1]);
		while (read(there[0], &byte, 1) == 1 && write(back[1], &byte, 1) == 1)
			;
		_exit(0);
	}
	open_task_events();
}

static void switch_tasks(void)
{
	char byte = 0;

	must(write(there[1], &byte, 1) == 1 && read(back[0], &byte, 1) == 1, "a switch");
}

static void migrate(void)
{
	pin(nr_cpus - 1);
	pin(0);
}

/* The scheduler's share of a move falls over the first 2,000 or so, then stays. */
static void settle_moves(void)
{
	open_task_events();
	for (int i = 0; i < 4000; i++)
		migrate();
}

static int open_list(void)
{
	int dir = open(CPUS "/cpu0/events", O_RDONLY | O_DIRECTORY);

	must(dir >= 0, "opening cpu0/events");

	return dir;
}

static void lookup(void)
{
	close(open_list());
}

/* System calls alone. One read holds all 52 names. */
static void list(void)
{
	char names[NR_EVENTS * sizeof(struct dirent64)];
	int dir = open_list();

	must(getdents64(dir, names, sizeof(names)) > 0, "getdents");
	close(dir);
}

static void add_pmu(void)
{
	must(!register_mock(), "register");
}

static void remove_pmu(void)
{
	must(!unregister_mock(), "unregister");
}

static void run_to(const char *output)
{
	int status;

	if (!fork()) {
		dup2(open(output, O_WRONLY), STDOUT_FILENO);
		dup2(STDOUT_FILENO, STDERR_FILENO);
		execvp(command[0], command);
		_exit(127);
	}
	must(wait(&status) > 0 && !status, command[0]);
}

static void run_command(void)
{
	run_to("/dev/null");
}

static void run_on_terminal(void)
{
	run_to("/dev/console");
}

static const struct {
	const char *name;
	void (*run)(void);
	void (*undo)(void);
	int repeat;
	void (*prepare)(void);
} operations[] = {
	{ "open",	open_close,	NULL,			100 },
	{ "count",	count,		NULL,			100,	open_disabled },
	{ "open-task",	open_close_task, NULL,			100 },
	{ "read-task",	read_task,	NULL,			100,	open_task_events },
	{ "switch",	switch_tasks,	NULL,			100,	start_partner },
	{ "migrate",	migrate,	NULL,			20,	settle_moves },
	{ "lookup",	lookup,		NULL,			100 },
	{ "list",	list,		NULL,			100 },
	{ "register",	add_pmu,	remove_pmu,		1 },
	{ "exec",	run_command,	NULL,			1 },
	{ "tty",	run_on_terminal, NULL,			1 },
};

static long long now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);

	return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(int argc, char **argv)
{
	long long best = LLONG_MAX;
	size_t op = 0;

	while (op < ARRAY_SIZE(operations) && (argc < 2 || strcmp(argv[1], operations[op].name)))
		op++;
	must(op < ARRAY_SIZE(operations), "finding the operation");

	command = argv + 2;
	discover();
	pin(0);
	if (operations[op].prepare)
		operations[op].prepare();

	for (int batch = 0; batch < 10; batch++) {
		long long cost = -now();

		for (int i = 0; i < operations[op].repeat; i++)
			operations[op].run();
		cost += now();
		if (cost < best)
			best = cost;
		if (operations[op].undo)
			operations[op].undo();
	}

	printf("%lld\n", best / operations[op].repeat);

	return 0;
}
