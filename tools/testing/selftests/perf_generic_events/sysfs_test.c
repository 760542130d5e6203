// SPDX-License-Identifier: GPL-2.0
/* An event is listed if and only if it opens, in files that follow the ABI. */

#include <dirent.h>
#include <regex.h>
#include <sys/stat.h>

#include "lib.h"

#define NOBODY 65534

static bool listed(const struct pmu *pmu, const struct event *event)
{
	return exists(DEVICES "/%s/generic_events/%s", pmu->name, event->name);
}

static int count_entries(const struct pmu *pmu, const char *subdir, const char *name)
{
	char path[PATH_MAX];
	int count = 0;
	DIR *dir;

	snprintf(path, sizeof(path), DEVICES "/%s/%s/%s", pmu->name, subdir, name);
	dir = opendir(path);
	if (!dir)
		return -1;

	for (struct dirent *entry; (entry = readdir(dir));)
		count += entry->d_name[0] != '.';
	closedir(dir);

	return count;
}

static void test_listed_if_opens(const struct pmu *pmu)
{
	int opens = 0;

	for (const struct event *event = events; event < events + NR_EVENTS; event++) {
		/* With a CPU and no PMU type, the kernel finds that CPU's PMU. */
		int err = try_open(make_attr(event->type, event->config), pmu->cpu);
		bool aliased = exists(DEVICES "/%s/events/%s", pmu->name, event->alias);

		opens += !err;
		expect(listed(pmu, event) == !err, "%s: opening gives %d, but it is %slisted",
		       event->name, err, err ? "" : "not ");

		if (has_twin(pmu, event))
			continue;

		/* x86 drivers have files of their own for hardware events that may not open. */
		if (firmware || (aliases && !err) || event->type == PERF_TYPE_HW_CACHE)
			expect(aliased == (aliases && !err),
			       "%s: opening gives %d, but it is %sin events/", event->alias, err,
			       aliased ? "" : "not ");
	}

	ksft_print_msg("%s accepts %d generic events\n", pmu->name, opens);
	expect(count_entries(pmu, "generic_events", "") == opens, "not that many are listed");
	report("%s: an event is listed if and only if it opens", pmu->name);
}

static void test_no_twins(const struct pmu *pmu)
{
	for (const struct event *event = events; event < events + NR_EVENTS; event++)
		expect(!has_twin(pmu, event) ||
		       !exists(DEVICES "/%s/events/%s", pmu->name, event->alias),
		       "events/%s has a twin", event->alias);

	report("%s: no generic name in events/ is a driver's in another spelling", pmu->name);
}

/* Read a file of ours into @line, and check what holds for all of them. */
static void read_ours(char *line, const struct pmu *pmu, const char *dir, const char *name,
		      const char *file)
{
	char path[PATH_MAX];
	struct stat st;
	ssize_t len;

	snprintf(path, sizeof(path), DEVICES "/%s/%s/%s%s", pmu->name, dir, name, file);
	expect(!lstat(path, &st) && st.st_mode == (S_IFREG | 0444), "%s: not a 0444 file", path);

	expect(!seteuid(NOBODY), "cannot drop root");
	len = read_file(line, "%s", path);
	expect(!seteuid(0), "cannot regain root");

	expect(len > 0 && strcspn(line, "\n") == len - 1 && line[len - 1] == '\n',
	       "%s: an ordinary user does not read one line (%zd)", path, len);
}

/* An older arm64 kernel, with the files from a module, refuses a PMU in config. */
static __u64 expected_config(const struct pmu *pmu, const struct event *event)
{
	struct perf_event_attr attr = named(make_attr(event->type, event->config), pmu);

	if (pmu->extended && !try_open(attr, pmu->cpu))
		return attr.config;

	return event->config;
}

static void check_event_files(const struct pmu *pmu, const struct event *event, regex_t *terms)
{
	char line[LINE_SIZE], want[LINE_SIZE];
	__u64 config[NR_CONFIGS];

	expect(count_entries(pmu, "generic_events", event->name) == (firmware ? 2 : 3),
	       "%s: the wrong number of files", event->name);

	read_ours(line, pmu, "generic_events", event->name, "/type");
	snprintf(want, sizeof(want), "%u\n", event->type);
	expect(!strcmp(line, want), "%s: type is %s, not %s", event->name, line, want);

	read_ours(line, pmu, "generic_events", event->name, "/config");
	snprintf(want, sizeof(want), "0x%llx\n", expected_config(pmu, event));
	expect(!strcmp(line, want), "%s: config is %s, not %s", event->name, line, want);
	expect(!try_open(make_attr(event->type, strtoull(line, NULL, 16)), pmu->cpu),
	       "%s: its type and config do not open", event->name);

	if (firmware)
		return;

	read_ours(want, pmu, "generic_events", event->name, "/encoding");
	expect(!regexec(terms, want, 0, NULL, 0) && decode(pmu, want, config) &&
	       !try_open(raw_attr(pmu, config), pmu->cpu),
	       "%s: %s does not open as a raw event", event->name, want);

	if (!aliases || has_twin(pmu, event))
		return;

	read_ours(line, pmu, "events", event->alias, "");
	expect(!strcmp(line, want), "events/%s is %s, not %s", event->alias, line, want);
}

static void test_contents(const struct pmu *pmu)
{
	regex_t terms;
	int seen = 0;

	regcomp(&terms, "^(event|escr)=0x[0-9a-f]+(,[a-z_]+(=0x[0-9a-f]+)?)*\n$", REG_EXTENDED);
	for (int i = 0; i < NR_EVENTS; i++) {
		if (listed(pmu, &events[i])) {
			check_event_files(pmu, &events[i], &terms);
			seen++;
		}
	}
	regfree(&terms);

	expect(seen, "no event is listed");
	report("%s: the files of each event are right", pmu->name);
}

static bool format_ok(const struct pmu *pmu, const char *name, const char *line, ssize_t len)
{
	__u64 mask;
	int word;

	return parse_format(line, &word, &mask);
}

static bool event_ok(const struct pmu *pmu, const char *name, const char *line, ssize_t len)
{
	__u64 config[NR_CONFIGS];

	/* event.scale and event.unit hold no terms. */
	return strchr(name, '.') || decode(pmu, line, config);
}

static bool no_nul(const struct pmu *pmu, const char *name, const char *line, ssize_t len)
{
	return strlen(line) == len;
}

static void test_each_file(const struct pmu *pmu, const char *subdir, const char *what,
			   bool (*ok)(const struct pmu *, const char *, const char *, ssize_t))
{
	char path[PATH_MAX], line[LINE_SIZE];
	DIR *dir;

	snprintf(path, sizeof(path), DEVICES "/%s/%s", pmu->name, subdir);
	dir = opendir(path);
	/* Some drivers have no events/ of their own. */
	expect(dir || (!aliases && !strcmp(subdir, "events")), "no %s", path);
	if (dir) {
		for (struct dirent *entry; (entry = readdir(dir));) {
			ssize_t len = read_file(line, "%s/%s", path, entry->d_name);

			expect(entry->d_name[0] == '.' ||
			       (len > 0 && ok(pmu, entry->d_name, line, len)),
			       "%s/%s: %s (%zd bytes)", subdir, entry->d_name, line, len);
		}
		closedir(dir);
	}

	report("%s: every file in %s/ %s", pmu->name, subdir, what);
}

static void test_links(void)
{
	for (int cpu = 0; cpu < nr_cpus; cpu++) {
		const struct pmu *pmu = pmu_of(cpu);
		char link[PATH_MAX], dir[PATH_MAX];
		struct stat from, to;

		snprintf(link, sizeof(link), CPUS "/cpu%d/events", cpu);
		if (!pmu || !pmu->describes) {
			expect(!exists("%s", link), "%s should not exist", link);
			continue;
		}

		snprintf(dir, sizeof(dir), DEVICES "/%s/generic_events", pmu->name);
		expect(!lstat(link, &from) && S_ISLNK(from.st_mode) && !stat(link, &from) &&
		       !stat(dir, &to) && from.st_ino == to.st_ino,
		       "%s is no link to %s", link, dir);
	}

	report("each CPU links to the events of its PMU, if that has any");
}

static void test_opt_outs(void)
{
	for (int i = 0; i < nr_pmus; i++)
		expect(pmus[i].describes || !exists(DEVICES "/%s/generic_events", pmus[i].name),
		       "%s has generic_events/", pmus[i].name);

	for (int i = 0; i < NR_EVENTS && !nr_pmus; i++)
		expect(try_open(make_attr(events[i].type, events[i].config), nr_cpus - 1),
		       "%s opens, but no core PMU was found", events[i].name);

	report("no events are listed without a PMU that can describe them");
}

int main(void)
{
	start_tests();
	plan_tests((firmware ? 3 : 6) * nr_describing + 2);

	for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus; pmu++) {
		if (!pmu->describes)
			continue;

		test_listed_if_opens(pmu);
		test_contents(pmu);
		test_each_file(pmu, "format", "names bits of a config", format_ok);
		if (firmware)
			continue;

		test_no_twins(pmu);
		test_each_file(pmu, "events", "decodes through format/", event_ok);
		test_each_file(pmu, "events", "is free of NUL bytes", no_nul);
	}
	test_links();
	test_opt_outs();

	finish_tests();
}
