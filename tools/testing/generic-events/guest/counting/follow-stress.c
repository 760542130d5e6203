// SPDX-License-Identifier: GPL-2.0
/*
 * follow-stress SEED ROUNDS: do all that can be done to events that follow their task, at random
 * and at once. Each worker's steps follow from SEED; their order among the workers does not.
 * The kernel's own checkers are the main judge; see configs/debug.config.
 */

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "guest.h"

#define WORKERS		2
#define SLOTS		16
/* Slots that are this far apart have the same thread and the same inherit, as a group must. */
#define KINDS		4

/* The two threads of a worker share these, and so race for every event. */
static int fds[SLOTS];
static pid_t threads[2];
static int rounds;

static struct {
	long opens, members, refused, forks, execs, failures, reads;
} *done;

static __thread unsigned int seed;

static void count(long *steps)
{
	__atomic_fetch_add(steps, 1, __ATOMIC_RELAXED);
}

static int below(int limit)
{
	return rand_r(&seed) % limit;
}

static int fd_in(int slot)
{
	return __atomic_load_n(&fds[slot], __ATOMIC_RELAXED);
}

static int any_fd(void)
{
	return fd_in(below(SLOTS));
}

static void keep(int slot, int fd)
{
	close(__atomic_exchange_n(&fds[slot], fd, __ATOMIC_RELAXED));
}

/* The CPU may be offline. */
static void migrate(pid_t thread)
{
	cpu_set_t set = {};

	CPU_SET(below(nr_cpus), &set);
	sched_setaffinity(thread, sizeof(set), &set);
}

static struct perf_event_attr any_attr(void)
{
	const struct event *event = &events[below(4) ? below(2) : below(NR_EVENTS)];
	struct perf_event_attr attr = make_attr(event->type, event->config);

	switch (below(16)) {
	case 0 ... 2:
		attr = make_attr(PERF_TYPE_SOFTWARE, below(PERF_COUNT_SW_PAGE_FAULTS_MIN));
		break;
	case 3:
		attr = named(attr, &pmus[below(nr_pmus)]);
		break;
	case 4:
		attr = make_attr(PERF_TYPE_RAW, below(2) ? 0x11 : 0xc0);
		break;
	case 5:
		attr.sample_period = 100000000;
		break;
	}

	attr.read_format = BOTH_TIMES | (below(2) ? PERF_FORMAT_GROUP : 0);
	attr.disabled = !below(4);
	attr.inherit_stat = !below(4);
	attr.pinned = !below(10);
	attr.exclusive = !below(20);
	attr.enable_on_exec = !below(6);
	attr.remove_on_exec = !attr.enable_on_exec && !below(6);

	return attr;
}

static void open_one(void)
{
	int slot = below(SLOTS), kind = slot % KINDS, group = -1, fd;
	struct perf_event_attr attr = any_attr();

	attr.inherit = kind / 2;
	if (below(4))
		group = below(8) ? fd_in(kind + KINDS * below(SLOTS / KINDS)) : any_fd();

	fd = open_event(attr, threads[kind % 2], -1, group);
	if (fd < 0) {
		count(&done->refused);
		return;
	}

	count(&done->opens);
	if (group >= 0)
		count(&done->members);
	keep(slot, fd);
}

static void close_one(void)
{
	keep(below(SLOTS), -1);
}

static void read_one(void)
{
	__u64 words[256];

	if (read(any_fd(), words, sizeof(words)) > 0)
		count(&done->reads);
}

static void control_one(void)
{
	static const int requests[] = {
		PERF_EVENT_IOC_ENABLE, PERF_EVENT_IOC_DISABLE, PERF_EVENT_IOC_RESET,
	};

	if (below(8))
		ioctl(any_fd(), requests[below(ARRAY_SIZE(requests))], below(2));
	else
		prctl(below(2) ? PR_TASK_PERF_EVENTS_ENABLE : PR_TASK_PERF_EVENTS_DISABLE);
}

static void map_one(void)
{
	void *page = mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, any_fd(), 0);

	migrate(0);
	if (page != MAP_FAILED)
		munmap(page, getpagesize());
}

static void move_one(void)
{
	migrate(threads[below(2)]);
	sched_yield();
}

static void fork_one(void)
{
	pid_t child = fork();

	if (child) {
		sched_yield();
		if (below(2))
			close_one();
		if (child > 0 && waitpid(child, NULL, 0) == child)
			count(&done->forks);
		return;
	}

	migrate(0);
	if (!below(4) && fork() > 0)
		wait(NULL);
	sched_yield();
	if (below(2)) {
		count(&done->execs);
		execl("/proc/self/exe", "follow-stress", NULL);
	}
	_exit(0);
}

static void fail_in_one(void)
{
	bool in_fork = !below(4);
	int fd = start_failing(1 + below(in_fork ? 80 : 16));

	if (in_fork)
		fork_one();
	else
		open_one();

	if (stop_failing(fd))
		count(&done->failures);
}

static void *work(void *own_seed)
{
	static void (*const steps[])(void) = {
		open_one, open_one, open_one, open_one, open_one, open_one, close_one, read_one,
		control_one, map_one, move_one, move_one, move_one, fork_one, fail_in_one,
	};

	seed = (unsigned long)own_seed;
	threads[seed % 2] = gettid();
	for (int round = 0; round < rounds; round++)
		steps[below(ARRAY_SIZE(steps))]();

	return NULL;
}

static pid_t start_worker(unsigned long number)
{
	pid_t child = fork();
	pthread_t thread;

	if (child)
		return child;

	memset(fds, -1, sizeof(fds));
	if (pthread_create(&thread, NULL, work, (void *)(2 * number + 1)))
		_exit(1);
	work((void *)(2 * number));
	_exit(pthread_join(thread, NULL));
}

/* Until the workers have ended. Returns the number of cycles. */
static int plug_cpus(void)
{
	int cycles = 0, status;

	for (int left = WORKERS; left; cycles++) {
		int cpu = 1 + below(nr_cpus - 1);

		sleep(1);
		expect(!write_file("0", CPUS "/cpu%d/online", cpu), "CPU %d stays online", cpu);
		usleep(100000);
		expect(!write_file("1", CPUS "/cpu%d/online", cpu), "CPU %d stays offline", cpu);
		for (; left && waitpid(-1, &status, WNOHANG) > 0; left--)
			expect(!status, "a worker ended with status %#x", status);
	}

	return cycles;
}

int main(int argc, char **argv)
{
	int cycles;

	if (argc < 3)
		return 0;

	start_tests();
	plan_tests(1);
	seed = strtoul(argv[1], NULL, 10);
	rounds = strtol(argv[2], NULL, 10);
	done = mmap(NULL, sizeof(*done), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

	for (int i = 0; i < WORKERS; i++)
		start_worker(seed * WORKERS + i);
	cycles = plug_cpus();

	expect(done->members && done->refused && done->reads && done->execs && done->failures,
	       "some kind of step was never taken");
	report("%ld opens, %ld in groups, %ld forks, %ld execs, %ld failed allocations, %d plugs",
	       done->opens, done->members, done->forks, done->execs, done->failures, cycles);

	finish_tests();
}
