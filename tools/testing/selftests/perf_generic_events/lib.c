// SPDX-License-Identifier: GPL-2.0
/* Find the core PMUs, read their files and open events, for the tests. */

#include <ctype.h>
#include <dirent.h>
#include <glob.h>
#include <sched.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

#include "lib.h"

#define MAX_PMUS 16

struct event events[NR_EVENTS];
struct pmu pmus[MAX_PMUS];
int nr_pmus, nr_describing, nr_cpus;
bool online[MAX_CPUS];
bool aliases = true, firmware;

static bool failed, exclude_guest = true;

ssize_t read_file(char *buf, const char *path, ...)
{
	char name[PATH_MAX];
	va_list args;
	ssize_t len;
	int fd;

	va_start(args, path);
	vsnprintf(name, sizeof(name), path, args);
	va_end(args);

	buf[0] = '\0';
	fd = open(name, O_RDONLY);
	if (fd < 0)
		return -errno;

	len = read(fd, buf, LINE_SIZE - 1);
	if (len < 0)
		len = -errno;
	else
		buf[len] = '\0';
	close(fd);

	return len;
}

int write_file(const char *text, const char *path, ...)
{
	char name[PATH_MAX];
	va_list args;
	int fd, err;

	va_start(args, path);
	vsnprintf(name, sizeof(name), path, args);
	va_end(args);

	fd = open(name, O_WRONLY);
	if (fd < 0)
		return -errno;

	err = write(fd, text, strlen(text)) < 0 ? -errno : 0;
	close(fd);

	return err;
}

bool exists(const char *path, ...)
{
	char name[PATH_MAX];
	va_list args;

	va_start(args, path);
	vsnprintf(name, sizeof(name), path, args);
	va_end(args);

	return !faccessat(AT_FDCWD, name, F_OK, AT_SYMLINK_NOFOLLOW);
}

/* "0-3,8\n" */
static bool parse_list(const char *text, bool *set, unsigned long size)
{
	char *end;

	do {
		unsigned long first, last;

		if (!isdigit(*text))
			return false;
		first = strtoul(text, &end, 10);
		last = *end == '-' && isdigit(end[1]) ? strtoul(end + 1, &end, 10) : first;
		if (first > last || last >= size)
			return false;
		while (first <= last)
			set[first++] = true;
		text = end + 1;
	} while (*end == ',');

	return !strcmp(end, "\n");
}

bool parse_format(const char *line, int *word, __u64 *mask)
{
	bool bits[64] = {};

	if (strncmp(line, "config", 6))
		return false;

	line += 6;
	*word = *line > '0' && *line < '0' + NR_CONFIGS ? *line++ - '0' : 0;
	if (*line != ':' || !parse_list(line + 1, bits, 64))
		return false;

	*mask = 0;
	for (int i = 0; i < 64; i++)
		*mask |= (__u64)bits[i] << i;

	return true;
}

bool decode(const struct pmu *pmu, const char *encoding, __u64 config[NR_CONFIGS])
{
	char copy[LINE_SIZE], format[LINE_SIZE], *rest = copy, *term;
	size_t len = snprintf(copy, sizeof(copy), "%s", encoding);

	memset(config, 0, NR_CONFIGS * sizeof(*config));
	/* AMD's branch-brs ends in two. */
	while (len && copy[len - 1] == '\n')
		copy[--len] = '\0';

	while ((term = strsep(&rest, ","))) {
		char *name = strsep(&term, "="), *end;
		__u64 value = term ? strtoull(term, &end, 0) : 1, mask;
		int word;

		if (term && (!isdigit(*term) || *end))
			return false;
		if (read_file(format, DEVICES "/%s/format/%s", pmu->name, name) < 0 ||
		    !parse_format(format, &word, &mask))
			return false;

		/* The value fills the field's bits from the lowest up, and must fit. */
		for (; mask; mask &= mask - 1, value >>= 1)
			config[word] |= value & 1 ? mask & -mask : 0;
		if (value)
			return false;
	}

	return true;
}

bool has_term(const struct pmu *pmu, const char *term)
{
	return exists(DEVICES "/%s/format/%s", pmu->name, term);
}

static bool has_other_spelling(const struct pmu *pmu, const char *alias, int (*letter)(int))
{
	char path[PATH_MAX];
	bool found = false;
	glob_t files;
	int len;

	len = snprintf(path, sizeof(path), DEVICES "/%s/events/", pmu->name);
	for (const char *c = alias; *c; c++)
		len += sprintf(path + len, strchr("-_", *c) ? "[-_]" : "%c", letter(*c));
	if (glob(path, 0, NULL, &files))
		return false;

	for (size_t i = 0; i < files.gl_pathc; i++)
		found |= !!strcmp(strrchr(files.gl_pathv[i], '/') + 1, alias);
	globfree(&files);

	return found;
}

bool has_twin(const struct pmu *pmu, const struct event *event)
{
	return has_other_spelling(pmu, event->alias, tolower) ||
	       has_other_spelling(pmu, event->alias, toupper);
}

bool decode_event(const struct pmu *pmu, const struct event *event, __u64 config[NR_CONFIGS])
{
	char line[LINE_SIZE];

	return read_file(line, DEVICES "/%s/generic_events/%s/encoding", pmu->name,
			 event->name) > 0 && decode(pmu, line, config);
}

struct perf_event_attr make_attr(__u32 type, __u64 config)
{
	return (struct perf_event_attr) {
		.size		= sizeof(struct perf_event_attr),
		.type		= type,
		.config		= config,
		.exclude_guest	= exclude_guest,
	};
}

struct perf_event_attr raw_attr(const struct pmu *pmu, const __u64 config[NR_CONFIGS])
{
	struct perf_event_attr attr = make_attr(pmu->type, config[0]);

	attr.config1 = config[1];
	attr.config2 = config[2];

	return attr;
}

struct perf_event_attr named(struct perf_event_attr attr, const struct pmu *pmu)
{
	attr.config |= (__u64)pmu->type << PERF_PMU_TYPE_SHIFT;

	return attr;
}

bool read_pair(int cpu, const char *name, struct perf_event_attr *attr)
{
	char type[LINE_SIZE], config[LINE_SIZE];

	if (read_file(type, CPUS "/cpu%d/events/%s/type", cpu, name) < 0 ||
	    read_file(config, CPUS "/cpu%d/events/%s/config", cpu, name) < 0)
		return false;

	*attr = make_attr(strtoul(type, NULL, 10), strtoull(config, NULL, 16));

	return true;
}

int open_event(struct perf_event_attr attr, pid_t pid, int cpu, int group)
{
	int fd = syscall(SYS_perf_event_open, &attr, pid, cpu, group, 0);

	return fd < 0 ? -errno : fd;
}

int try_open(struct perf_event_attr attr, int cpu)
{
	int fd = open_event(attr, -1, cpu, -1);

	return fd < 0 ? fd : close(fd);
}

__u64 read_count(int fd)
{
	__u64 count = 0;

	expect(read(fd, &count, sizeof(count)) == sizeof(count), "cannot read the event (%d)", fd);

	return count;
}

struct reading read_event(int fd)
{
	struct reading reading = {};

	expect(read(fd, &reading, sizeof(reading)) == sizeof(reading), "cannot read the event");

	return reading;
}

void pin(int cpu)
{
	cpu_set_t set[MAX_CPUS / CPU_SETSIZE] = {};

	CPU_SET_S(cpu, sizeof(set), set);
	expect(!sched_setaffinity(0, sizeof(set), set), "cannot run on CPU %d", cpu);
}

/* Two instructions a round. */
void execute(unsigned long instructions)
{
	unsigned long n = instructions / 2;

#if defined(__aarch64__)
	asm volatile("1: subs %0, %0, 1; b.ne 1b" : "+r"(n) : : "cc");
#elif defined(__arm__)
	asm volatile("1: subs %0, %0, #1; bne 1b" : "+r"(n) : : "cc");
#elif defined(__riscv)
	asm volatile("1: addi %0, %0, -1; bnez %0, 1b" : "+r"(n));
#elif defined(__powerpc__)
	asm volatile("1: addic. %0, %0, -1; bne 1b" : "+r"(n) : : "cr0", "xer");
#elif defined(__x86_64__) || defined(__i386__)
	asm volatile("1: dec %0; jnz 1b" : "+r"(n) : : "cc");
#else
	while (--n)
		asm volatile("");
#endif
}

void spin(void)
{
	execute(400000);
}

bool is_near(__u64 count, __u64 want)
{
	return count > want - want / 200 && count < want + want / 200;
}

static void name_events(void)
{
	static const char * const hardware[][2] = {
		{ "cycles", "cpu-cycles" }, { "instructions" }, { "cache-references" },
		{ "cache-misses" }, { "branches", "branch-instructions" }, { "branch-misses" },
		{ "bus-cycles" }, { "stalled-cycles-frontend" }, { "stalled-cycles-backend" },
		{ "ref-cycles" },
	};
	static const char * const caches[] = {
		"L1-dcache", "L1-icache", "LLC", "dTLB", "iTLB", "branch", "node",
	};
	static const char * const ops[] = {
		"loads", "load-misses", "stores", "store-misses", "prefetches", "prefetch-misses",
	};
	struct event *event = events;

	for (size_t id = 0; id < ARRAY_SIZE(hardware); id++, event++) {
		event->type = PERF_TYPE_HARDWARE;
		event->config = id;
		snprintf(event->name, sizeof(event->name), "%s", hardware[id][0]);
		snprintf(event->alias, sizeof(event->alias), "%s",
			 hardware[id][1] ?: hardware[id][0]);
	}

	for (size_t id = 0; id < ARRAY_SIZE(caches); id++) {
		for (size_t op = 0; op < ARRAY_SIZE(ops); op++, event++) {
			event->type = PERF_TYPE_HW_CACHE;
			event->config = id | (op / 2) << 8 | (op % 2) << 16;
			snprintf(event->name, sizeof(event->name), "%s-%s", caches[id], ops[op]);
			for (char *from = event->name, *to = event->alias; *from; from++)
				*to++ = *from == '-' ? '_' : tolower(*from);
		}
	}
}

bool machine_is(const char *prefix)
{
	struct utsname system;

	uname(&system);

	return !strncmp(system.machine, prefix, strlen(prefix));
}

static bool must_describe(const struct pmu *pmu)
{
	/* These get their format/ along with their events. */
	if (machine_is("loongarch") || machine_is("mips"))
		return true;

	/* Some older PMUs have no format/ in which to write an encoding. */
	return (machine_is("x86_64") || machine_is("i686") || machine_is("ppc64") ||
		machine_is("aarch64") || machine_is("arm") || machine_is("riscv") ||
		machine_is("s390")) && (has_term(pmu, "event") || has_term(pmu, "escr"));
}

static bool takes_no_exclude_bit(const struct pmu *pmu)
{
	struct perf_event_attr attr = make_attr(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES);

	if (try_open(attr, pmu->cpu) != -EINVAL)
		return false;

	attr.exclude_guest = 0;

	return !try_open(attr, pmu->cpu);
}

/* A core PMU has the raw type, or a "cpus" file where there can be several. Not so on s390. */
static void add_if_core(const char *name)
{
	struct pmu *pmu = &pmus[nr_pmus];
	char line[LINE_SIZE];
	bool has_cpus;

	if (nr_pmus == MAX_PMUS || read_file(line, DEVICES "/%s/type", name) < 0)
		return;

	*pmu = (struct pmu) { .type = strtoul(line, NULL, 10), .cpu = -1 };
	snprintf(pmu->name, sizeof(pmu->name), "%s", name);
	has_cpus = read_file(line, DEVICES "/%s/cpus", name) >= 0;
	if (has_cpus)
		parse_list(line, pmu->cpus, MAX_CPUS);
	else if (machine_is("s390") ? strcmp(name, "cpum_cf") : pmu->type != PERF_TYPE_RAW)
		return;

	for (int cpu = nr_cpus - 1; cpu >= 0; cpu--) {
		pmu->cpus[cpu] = online[cpu] && (!has_cpus || pmu->cpus[cpu]);
		if (pmu->cpus[cpu])
			pmu->cpu = cpu;
	}
	if (pmu->cpu < 0)
		return;

	pmu->extended = has_cpus;
	pmu->routable = has_cpus || pmu->type == PERF_TYPE_RAW;
	if (takes_no_exclude_bit(pmu))
		exclude_guest = false;
	pmu->describes = must_describe(pmu);
	nr_describing += pmu->describes;
	nr_pmus++;
}

/* The last one counts, in any of the kernel's spellings of a name and of "no". */
static void read_aliases_switch(void)
{
	char line[LINE_SIZE], *rest = line, *word, value[3];

	if (read_file(line, "/sys/module/perf_generic_events/parameters/aliases") > 0) {
		aliases = line[0] == 'Y';
		return;
	}

	read_file(line, "/proc/cmdline");
	while ((word = strsep(&rest, "\n "))) {
		if (sscanf(word, "perf%*1[-_]generic%*1[-_]events.aliases=%2s", value) == 1)
			aliases = !strchr("0nNfF", value[0]) && strcasecmp(value, "of");
	}
}

void discover(void)
{
	struct dirent **entries;
	char line[LINE_SIZE];
	int count;

	name_events();
	read_aliases_switch();
	firmware = machine_is("riscv");
	aliases &= !firmware;

	count = scandir(DEVICES, &entries, NULL, alphasort);
	if (count < 0 || read_file(line, CPUS "/online") < 0 || !parse_list(line, online, MAX_CPUS))
		ksft_exit_fail_msg("cannot read " DEVICES " and " CPUS "/online\n");

	for (nr_cpus = MAX_CPUS; !online[nr_cpus - 1]; nr_cpus--)
		;
	for (int i = 0; i < count; i++) {
		add_if_core(entries[i]->d_name);
		free(entries[i]);
	}
	free(entries);
}

struct pmu *pmu_of(int cpu)
{
	for (int i = 0; i < nr_pmus; i++) {
		if (pmus[i].cpus[cpu])
			return &pmus[i];
	}

	return NULL;
}

void start_tests(void)
{
	ksft_print_header();
	if (geteuid())
		ksft_exit_skip("needs root\n");
	discover();
}

void plan_tests(int count)
{
	if (!count)
		ksft_exit_skip("this machine has no core PMU that the test applies to\n");
	ksft_set_plan(count);
}

bool expect(bool ok, const char *message, ...)
{
	char text[LINE_SIZE];
	va_list args;

	if (ok)
		return true;

	va_start(args, message);
	vsnprintf(text, sizeof(text), message, args);
	va_end(args);

	for (char *newline; (newline = strchr(text, '\n'));)
		*newline = ' ';
	ksft_print_msg("%s\n", text);
	failed = true;

	return false;
}

bool has_failed(void)
{
	return failed;
}

static void vreport(bool skip, const char *name, va_list args)
{
	char text[LINE_SIZE];

	vsnprintf(text, sizeof(text), name, args);
	if (skip && !failed)
		ksft_test_result_skip("%s\n", text);
	else
		ksft_test_result(!failed, "%s\n", text);
	failed = false;
}

void report(const char *name, ...)
{
	va_list args;

	va_start(args, name);
	vreport(false, name, args);
	va_end(args);
}

void report_skip(const char *why, ...)
{
	va_list args;

	va_start(args, why);
	vreport(true, why, args);
	va_end(args);
}

void finish_tests(void)
{
	ksft_finished();
}
