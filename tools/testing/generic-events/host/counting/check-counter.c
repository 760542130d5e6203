// SPDX-License-Identifier: GPL-2.0
/*
 * check-counter CASE...: the library's counts of known loops, in a guest whose CPUs 0 and 2 are of
 * two types. It starts as root, and counts as an ordinary user. Link it with --wrap=read.
 */

#include <lsevents.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "lib.h"

#define LOOP		24000000L
/* Long enough for the kernel to rotate the groups many times. */
#define LONG_LOOP	600000000L
#define NOBODY		65534
#define TRIES		5
#define DISTURBED	10
#define TWO		"instructions,cycles"
#define FOUR_MORE	"r101,r102,r103,r104"
#define TOO_MANY	TWO "," FOUR_MORE ",r105,r106,r107,r109,r10a,r10b"

static struct lsevents_counter *counter;
static struct lsevents_message said;
static bool disturbed;
static int nr_reads;

typeof(read) __real_read;

ssize_t __wrap_read(int fd, void *buffer, size_t size)
{
	nr_reads++;

	return __real_read(fd, buffer, size);
}

static int open_counter(const char *list, unsigned long flags, long pid)
{
	struct lsevents_counter_options options = { sizeof(options), flags, pid };

	expect(!setgid(NOBODY) && !setuid(NOBODY), "cannot become an ordinary user");
	lsevents_counter_close(counter);

	return lsevents_counter_open(&counter, NULL, list, &options, &said);
}

static void must_open(const char *list, unsigned long flags, long pid)
{
	if (open_counter(list, flags, pid))
		ksft_exit_fail_msg("%s\n", said.text);
}

static void start(void)
{
	expect(!lsevents_counter_start(counter), "starting fails");
}

static void stop(void)
{
	expect(!lsevents_counter_stop(counter), "stopping fails");
}

/* Share @total among the CPUs, which are digits. */
static void loop_on(const char *cpus, long total)
{
	for (const char *cpu = cpus; *cpu; cpu++) {
		pin(*cpu - '0');
		execute(total / strlen(cpus));
	}
}

static void count_on(const char *cpus, long total)
{
	lsevents_counter_reset(counter);
	pin(*cpus - '0');
	start();
	loop_on(cpus, total);
	stop();
}

static void expect_quality(int index, int quality, const char *words)
{
	int got = lsevents_counter_why(counter, index, &said);

	expect(got == quality && strstr(said.text, words), "the quality is %d: %s", got, said.text);
	expect(got == lsevents_counter_quality(counter, index) &&
	       (got == LSEVENTS_NO_COUNT) == (lsevents_counter_value(counter, index) < 0),
	       "the value and the quality disagree");
}

/* QEMU also counts what other CPUs execute meanwhile. A case that sees that is run again. */
static void expect_near(long long got, long want)
{
	if (is_near(got, want))
		return;

	ksft_print_msg("counted %lld for %ld\n", got, want);
	disturbed = true;
	expect(got > want, "that is no disturbance");
}

static void expect_whole(long want)
{
	expect_quality(0, LSEVENTS_COUNTED, "all the time");
	expect_near(lsevents_counter_value(counter, 0), want);
}

static void expect_estimate(long want)
{
	long long got = lsevents_counter_value(counter, 0);

	expect_quality(0, LSEVENTS_ESTIMATE, "is an estimate");
	expect(llabs(got - want) < want / 20, "estimated %lld for %ld", got, want);
}

static void on_each_type(unsigned long flags)
{
	static const char *const tours[] = { "0", "2", "02", "20", "021320" };
	cpu_set_t before, after;

	pin(1);
	sched_getaffinity(0, sizeof(before), &before);
	must_open(TWO, flags, 0);
	sched_getaffinity(0, sizeof(after), &after);
	expect(CPU_EQUAL(&before, &after), "the thread's CPUs have changed");

	expect_quality(0, LSEVENTS_NO_COUNT, "Start the counter");
	for (size_t i = 0; i < ARRAY_SIZE(tours); i++) {
		count_on(tours[i], LOOP);
		expect_whole(LOOP);
	}
	for (int pmu = 0; pmu < 2; pmu++)
		expect_near(lsevents_counter_value_on(counter, 0, pmu), LOOP / 2);
}

static void types(void)
{
	on_each_type(0);
}

static void sharing(void)
{
	on_each_type(LSEVENTS_COUNT_SHARING);
}

/* What runs between a stop and the next start is left out, and so is the library's own work. */
static void pieces(void)
{
	must_open(TWO, 0, 0);
	for (int i = 0; i < 400; i++) {
		if (i % 100 == 0)
			pin(i / 100 % 2 * 2);
		lsevents_counter_start(counter);
		execute(10000);
		lsevents_counter_stop(counter);
		execute(5000);
	}
	expect_whole(400 * 10000);
}

static void *in_thread(void *gate)
{
	pthread_barrier_wait(gate);
	loop_on("02", LOOP);

	return NULL;
}

static void in_child(const char *cpus, long total)
{
	if (!fork()) {
		loop_on(cpus, total);
		_exit(0);
	}
	wait(NULL);
}

/* One thread is older than the counter, and one younger. They take turns, as QEMU mixes counts. */
static void with_family(unsigned long flags, long want)
{
	pthread_barrier_t gate;
	pthread_t thread;

	pthread_barrier_init(&gate, NULL, 2);
	pthread_create(&thread, NULL, in_thread, &gate);
	must_open(TWO, flags, 0);
	start();
	for (int i = 0; i < 2; i++) {
		if (i)
			pthread_create(&thread, NULL, in_thread, &gate);
		pthread_barrier_wait(&gate);
		pthread_join(thread, NULL);
	}
	in_child("20", LOOP);
	loop_on("02", LOOP);
	stop();
	expect_whole(want);
}

static void process(void)
{
	with_family(LSEVENTS_COUNT_PROCESS, 4 * LOOP);
}

static void thread_alone(void)
{
	with_family(0, LOOP);
}

static void command(void)
{
	int gate[2];
	pid_t child;

	must_open(TWO, 0, 0);
	/* A process that has changed its user may not be traced, nor counted. */
	prctl(PR_SET_DUMPABLE, 1);
	expect(!pipe(gate), "no pipe");
	child = fork();
	if (!child) {
		expect(read(gate[0], gate, 1) == 1, "no signal to go");
		execute(LOOP);
		execlp("plain-loop", "plain-loop", "0", "2", NULL);
	}

	must_open(TWO, LSEVENTS_COUNT_PROCESS | LSEVENTS_COUNT_FROM_EXEC, child);
	start();
	expect(write(gate[1], "", 1) == 1, "cannot signal");
	wait(NULL);
	stop();
	expect_whole(100000000);
}

static void too_many(void)
{
	must_open(TOO_MANY, 0, 0);
	count_on("0", LONG_LOOP);
	expect_estimate(LONG_LOOP);
	count_on("20", LONG_LOOP);
	expect_estimate(LONG_LOOP);

	/* In so short a time, one of the groups gets no turn. */
	count_on("0", 1000);
	expect(lsevents_counter_value(counter, 0) < 0 || lsevents_counter_value(counter, 11) < 0,
	       "events that had no counter have a count");
}

/* Pin events to a CPU, as the watchdog does, until just @left general counters are free. */
static void hold(int cpu, int left)
{
	const struct pmu *pmu = pmus + (pmus[0].cpu != cpu);
	int fds[32], nr = 0;
	__u64 count;

	do {
		struct perf_event_attr attr = make_attr(pmu->type, 0x110);

		attr.pinned = 1;
		fds[nr] = open_event(attr, -1, cpu, -1);
	} while (read(fds[nr++], &count, sizeof(count)) > 0 && nr < 32);

	expect(nr > 4 && nr < 32, "%d events were pinned", nr);
	for (int i = 0; i <= left; i++)
		close(fds[--nr]);
}

/* The kernel accepts this group, but it would never run. */
static void held_counter(void)
{
	discover();
	hold(0, 3);
	pin(0);
	must_open(TWO "," FOUR_MORE, 0, 0);
	count_on("0", LONG_LOOP);
	expect_estimate(LONG_LOOP);
	count_on("2", LOOP);
	expect_whole(LOOP);
	count_on("02", LONG_LOOP);
	expect_estimate(LONG_LOOP);
}

/* A pinned copy in the child would stop for good on CPU 0, and look whole. */
static void held_from_child(void)
{
	discover();
	hold(0, 0);
	pin(2);
	must_open("r101,instructions", LSEVENTS_COUNT_PROCESS, 0);
	start();
	in_child("202", LOOP);
	stop();
	expect_quality(0, LSEVENTS_NO_COUNT, "other events held them all");
}

static void one_type_lacks(void)
{
	must_open("L1-dcache-load-misses,instructions,cpu_atom/instructions/,rc0", 0, 0);
	count_on("0", LOOP);
	expect_quality(0, LSEVENTS_COUNTED, "all the time");
	count_on("02", LOOP);
	expect_quality(0, LSEVENTS_NO_COUNT, "no count on cpu_atom");
	expect_near(lsevents_counter_value(counter, 1), LOOP);
	expect_near(lsevents_counter_value(counter, 2), LOOP / 2);
	expect_near(lsevents_counter_value(counter, 3), LOOP);
	expect_quality(2, LSEVENTS_COUNTED, "all the time");
}

static int reads_for_pairs(int nr)
{
	start();
	stop();
	nr_reads = 0;
	for (int i = 0; i < nr; i++) {
		start();
		stop();
	}

	return nr_reads;
}

static int turn;

static void wait_for_turn(int wanted)
{
	while (__atomic_load_n(&turn, __ATOMIC_ACQUIRE) != wanted)
		;
}

static void *stop_it(void *unused)
{
	pin(1);
	__atomic_store_n(&turn, 1, __ATOMIC_RELEASE);
	wait_for_turn(2);
	stop();
	__atomic_store_n(&turn, 3, __ATOMIC_RELEASE);

	return NULL;
}

/* The counted thread keeps its CPU, so its pages stay as they were. Its waiting is counted too. */
static void stop_from_another_thread(void)
{
	pthread_t other;
	long long got;

	pin(0);
	pthread_create(&other, NULL, stop_it, NULL);
	wait_for_turn(1);
	lsevents_counter_reset(counter);
	start();
	execute(LOOP);
	__atomic_store_n(&turn, 2, __ATOMIC_RELEASE);
	wait_for_turn(3);
	pthread_join(other, NULL);

	got = lsevents_counter_value(counter, 0);
	expect(got >= LOOP && got < 20 * LOOP, "another thread reads %lld", got);
}

static void user_reads(void)
{
	int status;

	must_open(TWO, 0, 0);
	for (int cpu = 0; cpu <= 2; cpu += 2) {
		pin(cpu);
		expect(reads_for_pairs(100) < 10, "CPU %d needs system calls", cpu);

		/* The start is a user read, and the stop is on the other type or after a sleep. */
		count_on(cpu ? "20" : "02", LOOP);
		expect_whole(LOOP);
		pin(cpu);
		reads_for_pairs(1);
		execute(LOOP);
		lsevents_counter_reset(counter);
		start();
		execute(LOOP / 2);
		usleep(1000);
		execute(LOOP / 2);
		stop();
		expect_whole(LOOP);
	}

	/* A child has no pages. */
	lsevents_counter_reset(counter);
	start();
	execute(LOOP);
	if (!fork()) {
		status = lsevents_counter_stop(counter);
		lsevents_counter_close(counter);
		_exit(status != -ECHILD);
	}
	expect(wait(&status) > 0 && !status, "the child did not get ECHILD");
	stop();
	expect_whole(LOOP);
	stop_from_another_thread();
}

/* While the task stays on one type of core, the other type's group is not read. */
static void one_read(void)
{
	must_open(TWO, LSEVENTS_COUNT_PROCESS, 0);
	for (int cpu = 0; cpu <= 2; cpu += 2) {
		pin(cpu);
		expect(reads_for_pairs(100) == 200, "CPU %d needs more reads", cpu);
	}
}

static void refusals(void)
{
	expect(open_counter(TWO, LSEVENTS_COUNT_KERNEL, 0) == -EACCES &&
	       strstr(said.text, "perf_event_paranoid=1"), "%s", said.text);
	expect(open_counter(TWO, 0, 1) == -EACCES && strstr(said.text, "trace"), "%s", said.text);
	expect(open_counter(TWO, LSEVENTS_COUNT_PROCESS, 30000) == -ESRCH, "%s", said.text);

	must_open("instructions,node-prefetch-misses", 0, 0);
	count_on("0", LOOP);
	expect_whole(LOOP);
	expect_quality(1, LSEVENTS_NO_COUNT, "no mapping");
}

/* QEMU opens this core's cache events, and counts none. */
static void false_zero(void)
{
	must_open("instructions,L1-dcache-loads", 0, 0);
	count_on("0", LOOP);
	expect_quality(1, LSEVENTS_COUNTED, "all the time");
	count_on("0", 5 * LOOP);
	expect_quality(1, LSEVENTS_NO_COUNT, "cannot be true");
}

static void broken(void)
{
	must_open("L1-icache-loads,cycles,loads_past_l2", 0, 0);
	count_on("0", LOOP);
	expect_quality(0, LSEVENTS_NO_COUNT, "Do not use");
	expect_quality(1, LSEVENTS_COUNTED, "all the time");
	expect_quality(2, LSEVENTS_COUNTED, "all the time");
}

#define CASE(name) { #name, name }

static const struct {
	const char *name;
	void (*run)(void);
} cases[] = {
	CASE(types), CASE(sharing), CASE(pieces), CASE(process), CASE(thread_alone), CASE(command),
	CASE(too_many), CASE(held_counter), CASE(held_from_child), CASE(one_type_lacks),
	CASE(user_reads), CASE(one_read), CASE(refusals), CASE(false_zero), CASE(broken),
};

static int run_case(const char *name)
{
	int status;

	fflush(stdout);
	if (fork())
		return wait(&status) > 0 && WIFEXITED(status) ? WEXITSTATUS(status) : 1;

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		if (!strcmp(cases[i].name, name)) {
			cases[i].run();
			exit(has_failed() ? 1 : disturbed ? DISTURBED : 0);
		}
	}
	exit(1);
}

int main(int argc, char **argv)
{
	bool failed = false;

	for (int i = 1; i < argc; i++) {
		int status = DISTURBED;

		for (int try = 0; try < TRIES && status == DISTURBED; try++)
			status = run_case(argv[i]);
		printf("%s %s\n", status ? "not ok" : "ok", argv[i]);
		failed |= status;
	}

	return failed;
}
