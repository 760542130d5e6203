// SPDX-License-Identifier: GPL-2.0
/*
 * stress hotplug|mock|module ROUNDS: make files come and go under readers.
 * stress faults: fail each allocation of a PMU's set-up in turn.
 * stress module-faults STEP: fail every STEPth of the module's set-up.
 * The kernel's own checkers are the main judge; see configs/debug.config.
 */

#include <glob.h>
#include <signal.h>
#include <sys/wait.h>

#include "guest.h"

static size_t count_matches(const char *pattern)
{
	glob_t found;
	size_t count;

	if (glob(pattern, 0, NULL, &found))
		return 0;
	count = found.gl_pathc;
	globfree(&found);

	return count;
}

static const struct event *any_event(void)
{
	return &events[random() % NR_EVENTS];
}

/* A file may be gone, but what is read must be whole. */
static void expect_whole(const char *line, ssize_t len)
{
	if (len != -ENOENT && len != -ENODEV &&
	    !expect(len > 0 && !strncmp(line, "event=0x", 8) && line[len - 1] == '\n',
		    "read '%s' (%zd)", line, len))
		exit(1);
}

static void read_some(void)
{
	const char *pmu = nr_pmus && random() % 2 ? pmus[random() % nr_pmus].name : "mock";
	char line[LINE_SIZE];

	expect_whole(line, read_file(line, CPUS "/cpu%ld/events/%s/encoding", random() % nr_cpus,
				     any_event()->name));
	expect_whole(line, read_file(line, DEVICES "/%s/events/%s", pmu, any_event()->alias));
}

static void open_some(void)
{
	struct perf_event_attr attr;
	int cpu = random() % nr_cpus;

	if (read_pair(cpu, any_event()->name, &attr))
		try_open(attr, cpu);
}

static int toggle(int cpu, const char *state)
{
	return write_file(state, CPUS "/cpu%d/online", cpu);
}

static void plug_some(void)
{
	int cpu = 1 + random() % (nr_cpus - 1);

	toggle(cpu, "0");
	usleep(random() % 700000);
	toggle(cpu, "1");
	usleep(random() % 700000);
}

static pid_t start_worker(void (*work)(void))
{
	pid_t pid = fork();

	if (pid)
		return pid;

	srandom(getpid());
	for (;;) {
		work();
		usleep(2000);
	}
}

static void stop_worker(pid_t pid)
{
	int status;

	kill(pid, SIGKILL);
	expect(waitpid(pid, &status, 0) == pid && WIFSIGNALED(status) &&
	       WTERMSIG(status) == SIGKILL, "a worker failed");
}

static bool hotplug_round(int round)
{
	int cpu = 1 + round % (nr_cpus - 1);

	return !toggle(cpu, "0") && !exists(CPUS "/cpu%d/events", cpu) &&
	       !toggle(cpu, "1") && exists(CPUS "/cpu%d/events/cycles", cpu);
}

/* Two open files must work until @remove() has run, and then fail cleanly. */
static bool held_across(const char *pmu, int (*remove)(void))
{
	static const char * const files[] = {
		"generic_events/cycles/config", "events/l1_dcache_loads",
	};
	size_t nr = aliases ? 2 : 1;
	char path[PATH_MAX], line[LINE_SIZE];
	int fd[ARRAY_SIZE(files)];
	bool ok = true;

	for (size_t i = 0; i < nr; i++) {
		snprintf(path, sizeof(path), DEVICES "/%s/%s", pmu, files[i]);
		fd[i] = open(path, O_RDONLY);
		ok &= read(fd[i], line, sizeof(line)) > 0;
	}

	ok &= !remove();
	for (size_t i = 0; i < nr; i++) {
		ok &= pread(fd[i], line, sizeof(line), 0) < 0 && errno == ENODEV;
		close(fd[i]);
	}

	return ok && !exists(DEVICES "/%s/generic_events", pmu);
}

/* The mock gets the links only where no real PMU has them. */
static bool mock_round(int round)
{
	return !register_mock() && exists(CPUS "/cpu0/events/cycles") &&
	       held_across("mock", unregister_mock) && exists(CPUS "/cpu0/events") == !!nr_pmus;
}

static bool module_round(int round)
{
	return held_across(pmu_of(0)->name, unload_module) &&
	       !count_matches(CPUS "/cpu*/events") && !load_module();
}

static void run_rounds(const char *name, int rounds, bool (*round)(int), void (*rival)(void))
{
	pid_t workers[] = { start_worker(read_some), start_worker(rival) };
	int done = 0;

	while (done < rounds && expect(round(done), "round %d failed", done))
		done++;

	for (size_t i = 0; i < ARRAY_SIZE(workers); i++)
		stop_worker(workers[i]);
	report("%d rounds of %s", done, name);
}

static void expect_mock_works(int nth)
{
	size_t files = count_matches(DEVICES "/mock/generic_events/*/*");
	size_t names = count_matches(DEVICES "/mock/events/*");
	char type[LINE_SIZE];

	expect((!files && !names) || (files == 3 * NR_EVENTS && names == aliases * NR_EVENTS),
	       "failure %d leaves %zu files and %zu aliases", nth, files, names);

	read_file(type, DEVICES "/mock/type");
	expect(!try_open(make_attr(PERF_TYPE_HARDWARE, strtoull(type, NULL, 10) << 32), 0),
	       "failure %d leaves a PMU that opens nothing", nth);
}

static void fail_each_of_a_pmu(void)
{
	int nth, err, survived = 0, without_caps = 0;

	for (nth = 1; with_failure(nth, register_mock, &err); nth++) {
		if (!err) {
			expect_mock_works(nth);
			survived += !exists(DEVICES "/mock/generic_events");
			without_caps += !exists(DEVICES "/mock/caps/fixed_counters");
			unregister_mock();
		}
		expect(!exists(DEVICES "/mock") && exists(CPUS "/cpu0/events") == !!nr_pmus,
		       "failure %d leaves files behind", nth);
	}
	unregister_mock();

	/* Each event takes a scratch event, a mapping, a directory, three files and its alias. */
	expect(survived >= (6 + aliases) * NR_EVENTS, "too few failures were ours");
	expect(without_caps, "a failure to make caps/ costs the whole PMU");
	report("%d allocations failed in turn, %d costing only the files", nth - 1, survived);
}

/* Let only the allocations made below @function fail. */
static bool fail_only_in(const char *function)
{
	FILE *symbols = fopen("/proc/kallsyms", "r");
	char line[LINE_SIZE], address[32] = "0x", name[128];
	bool found = false, ok = false;

	while (!ok && fgets(line, sizeof(line), symbols)) {
		if (sscanf(line, "%16s %*c %127s", address + 2, name) != 2)
			continue;
		if (found)
			ok = !write_file(address, FAILSLAB "/require-end");
		else if (!strcmp(name, function))
			found = !write_file(address, FAILSLAB "/require-start");
	}
	fclose(symbols);

	return ok;
}

static void fail_some_of_the_module(int step)
{
	size_t all = count_matches(CPUS "/cpu*/events/*/*");
	int nth, err, refused = 0;

	/* Not the loader's own: vmalloc() reports its failures. */
	expect(fail_only_in("do_one_initcall"), "cannot filter the failures");
	expect(all && !unload_module(), "the module was not loaded");
	for (nth = 1; with_failure(nth, load_module, &err); nth += step) {
		expect(count_matches(CPUS "/cpu*/events/*/*") == (err ? 0 : all) &&
		       (!err || !count_matches(DEVICES "/*/generic_events")),
		       "failure %d leaves a short list", nth);
		refused += !!err;
		unload_module();
	}

	expect(refused, "no load failed");
	report("%d loads failed, and left nothing", refused);
}

int main(int argc, char **argv)
{
	const char *mode = argc > 1 ? argv[1] : "";
	int rounds = argc > 2 ? strtol(argv[2], NULL, 10) : 1;

	start_tests();
	plan_tests(1);

	if (!strcmp(mode, "hotplug"))
		run_rounds("CPU hotplug", rounds, hotplug_round, open_some);
	else if (!strcmp(mode, "mock"))
		run_rounds("PMU registration", rounds, mock_round, plug_some);
	else if (!strcmp(mode, "module"))
		run_rounds("module loading", rounds, module_round, plug_some);
	else if (!strcmp(mode, "faults"))
		fail_each_of_a_pmu();
	else if (!strcmp(mode, "module-faults"))
		fail_some_of_the_module(rounds);

	finish_tests();
}
