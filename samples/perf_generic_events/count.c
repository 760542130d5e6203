// SPDX-License-Identifier: GPL-2.0
/*
 * count [-e EVENT] COMMAND...: count a generic event, by default instructions,
 * on whichever core types the command runs.
 *
 * See Documentation/admin-guide/perf/generic-events.rst.
 */

#include <err.h>
#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <linux/perf_event.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define LINKS		"/sys/devices/system/cpu/cpu[0-9]*/events"
#define MAX_PMUS	16

struct pmu {
	char dir[PATH_MAX];
	char name[NAME_MAX + 1];
	unsigned long long config;
	int fd;
};

static struct pmu pmus[MAX_PMUS];
static int nr_pmus;

/* The CPUs of one core type all link to the same directory. */
static void add_pmu(const char *link)
{
	char dir[PATH_MAX];

	/* The CPU may just have gone offline. */
	if (!realpath(link, dir))
		return;

	for (int i = 0; i < nr_pmus; i++) {
		if (!strcmp(pmus[i].dir, dir))
			return;
	}
	if (nr_pmus == MAX_PMUS)
		errx(1, "more than %d core types", MAX_PMUS);

	snprintf(pmus[nr_pmus].dir, sizeof(pmus->dir), "%s", dir);
	snprintf(pmus[nr_pmus++].name, sizeof(pmus->name), "%s", basename(dirname(dir)));
}

static void find_pmus(void)
{
	glob_t links;

	if (glob(LINKS, 0, NULL, &links))
		errx(1, "there is no " LINKS ". It needs a core PMU, and %s",
		     "CONFIG_PERF_GENERIC_EVENTS or the perf_generic_events module");

	for (size_t i = 0; i < links.gl_pathc; i++)
		add_pmu(links.gl_pathv[i]);
	globfree(&links);
}

static bool read_value(const struct pmu *pmu, const char *event, const char *name,
		       unsigned long long *value)
{
	char path[2 * PATH_MAX], line[32];
	FILE *file;

	snprintf(path, sizeof(path), "%.*s/%.*s/%s", PATH_MAX, pmu->dir, NAME_MAX, event, name);
	file = fopen(path, "r");
	if (!file)
		return false;
	if (!fgets(line, sizeof(line), file))
		err(1, "%s", path);
	fclose(file);
	*value = strtoull(line, NULL, 0);

	return true;
}

static int open_attr(struct perf_event_attr *attr)
{
	return syscall(SYS_perf_event_open, attr, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

/* For our next child, from its exec on. Return -1 if @pmu lacks the event. */
static int open_event(struct pmu *pmu, const char *event)
{
	struct perf_event_attr attr = {
		.size		= sizeof(attr),
		.read_format	= PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
		.disabled	= 1,
		.inherit	= 1,
		.enable_on_exec	= 1,
		.exclude_kernel	= 1,
		.exclude_guest	= 1,
	};
	unsigned long long type;
	int fd;

	if (!read_value(pmu, event, "type", &type) ||
	    !read_value(pmu, event, "config", &pmu->config)) {
		warnx("%s has no %s, so its CPUs count nothing; %s lists what it has", pmu->name,
		      event, pmu->dir);
		return -1;
	}

	/* Both would go to one PMU, and count its part twice. */
	for (const struct pmu *other = pmus; other < pmu; other++) {
		if (other->fd >= 0 && other->config == pmu->config)
			errx(1, "this kernel cannot tell %s from %s", pmu->name, other->name);
	}

	attr.type = type;
	attr.config = pmu->config;
	fd = open_attr(&attr);
	if (fd < 0 && errno == EINVAL) {
		/* Some PMUs take no exclude bits, and count the kernel too. */
		attr.exclude_kernel = 0;
		attr.exclude_guest = 0;
		fd = open_attr(&attr);
	}
	if (fd < 0)
		err(1, "cannot open %s on %s", event, pmu->name);

	return fd;
}

static int run(char **command)
{
	pid_t child = fork();
	int status;

	if (!child) {
		execvp(command[0], command);
		err(127, "%s", command[0]);
	}
	if (child < 0 || waitpid(child, &status, 0) < 0)
		err(1, "cannot start %s", command[0]);

	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

/*
 * Each event is enabled for all of the command's time, but runs only while the
 * command is on its core type and it has a counter. Scaled one by one, each
 * would stand for the whole time. So add them up first, and scale once.
 */
static void report(const char *event, int opened)
{
	unsigned long long count = 0, enabled = 0, running = 0;

	for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus; pmu++) {
		struct { unsigned long long count, enabled, running; } part;

		if (pmu->fd < 0)
			continue;
		if (read(pmu->fd, &part, sizeof(part)) != sizeof(part))
			err(1, "cannot read %s on %s", event, pmu->name);

		printf("%s: %llu in %llu of %llu ns\n", pmu->name, part.count, part.running,
		       part.enabled);
		count += part.count;
		running += part.running;
		if (part.enabled > enabled)
			enabled = part.enabled;
	}

	/* With a coarse clock, a short command can count in no time at all. */
	if (!running && !count)
		errx(1, "%s was never counted", event);

	/* Time on a core type that lacks the event looks just like multiplexing. */
	if (opened < nr_pmus)
		warnx("not scaled: this is the count for %llu of %llu ns", running, enabled);
	else if (running)
		count = (double)count * enabled / running + 0.5;

	printf("%llu %s, PMUs: %d\n", count, event, opened);
}

int main(int argc, char **argv)
{
	const char *event = "instructions";
	int option, status, opened = 0;

	while ((option = getopt(argc, argv, "+e:")) == 'e')
		event = optarg;
	if (option != -1 || optind == argc)
		errx(2, "usage: %s [-e EVENT] COMMAND...", argv[0]);

	find_pmus();
	for (int i = 0; i < nr_pmus; i++) {
		pmus[i].fd = open_event(&pmus[i], event);
		opened += pmus[i].fd >= 0;
	}
	if (!opened)
		errx(1, "no core type has %s", event);

	status = run(argv + optind);
	report(event, opened);

	return status;
}
