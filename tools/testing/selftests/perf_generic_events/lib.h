/* SPDX-License-Identifier: GPL-2.0 */
#ifndef GENERIC_EVENTS_LIB_H
#define GENERIC_EVENTS_LIB_H

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../../../include/uapi/linux/perf_event.h"
#include "../kselftest.h"

#define DEVICES		"/sys/bus/event_source/devices"
#define CPUS		"/sys/devices/system/cpu"
#define NR_EVENTS	52
#define MAX_CPUS	8192
#define LINE_SIZE	4096
#define NR_CONFIGS	5
#define BOTH_TIMES	(PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING)

/**
 * struct event - a generic event, named independently of the kernel's table
 * @name: in generic_events/
 * @alias: in events/
 * @type: perf_event_attr::type
 * @config: perf_event_attr::config, without a PMU type
 */
struct event {
	char name[32];
	char alias[32];
	__u32 type;
	__u64 config;
};

/**
 * struct pmu - a core PMU with an online CPU
 * @name: in DEVICES
 * @type: its type
 * @extended: it can be one of several, which config[63:32] tells apart
 * @routable: types 6 and 7 can name it, as they can all but s390's
 * @describes: it must list its generic events
 * @cpu: the first of @cpus
 * @cpus: its online CPUs
 */
struct pmu {
	char name[NAME_MAX + 1];
	__u32 type;
	bool extended;
	bool routable;
	bool describes;
	int cpu;
	bool cpus[MAX_CPUS];
};

/* What an event gives if its read_format is BOTH_TIMES. */
struct reading {
	__u64 count, enabled, running;
};

/* Filled in by discover(). */
extern struct event events[NR_EVENTS];
extern struct pmu pmus[];
extern int nr_pmus, nr_describing, nr_cpus;
extern bool online[MAX_CPUS];
/* The kernel is to name the generic events in events/ too. */
extern bool aliases;
/* Firmware chooses the hardware events, so there are no encodings. */
extern bool firmware;

void discover(void);
bool machine_is(const char *prefix);
bool has_term(const struct pmu *pmu, const char *term);
struct pmu *pmu_of(int cpu);

/* The length, with a NUL after it in a buffer of LINE_SIZE, or -errno. */
ssize_t __printf(2, 3) read_file(char *buf, const char *path, ...);
/* 0 or -errno. */
int __printf(2, 3) write_file(const char *text, const char *path, ...);
bool __printf(1, 2) exists(const char *path, ...);
/* Has events/ a file whose name differs from the alias only in "-" and "_", or in capitals? */
bool has_twin(const struct pmu *pmu, const struct event *event);

/* These set config, config1 and so on. They return false on bad syntax. */
bool parse_format(const char *line, int *word, __u64 *mask);
bool decode(const struct pmu *pmu, const char *encoding, __u64 config[NR_CONFIGS]);
bool decode_event(const struct pmu *pmu, const struct event *event, __u64 config[NR_CONFIGS]);

/* Enabled and counting, as the ABI means "accepts". */
struct perf_event_attr make_attr(__u32 type, __u64 config);
struct perf_event_attr raw_attr(const struct pmu *pmu, const __u64 config[NR_CONFIGS]);
/* The same generic event, with the extended type of @pmu. */
struct perf_event_attr named(struct perf_event_attr attr, const struct pmu *pmu);
bool read_pair(int cpu, const char *name, struct perf_event_attr *attr);

/* A descriptor or -errno; try_open() closes it and returns 0. */
int open_event(struct perf_event_attr attr, pid_t pid, int cpu, int group);
int try_open(struct perf_event_attr attr, int cpu);
__u64 read_count(int fd);
struct reading read_event(int fd);
void pin(int cpu);
/* That many instructions on x86, POWER, Arm and RISC-V; elsewhere, just a loop. */
void execute(unsigned long instructions);
void spin(void);
/* Within 0.5 %. */
bool is_near(__u64 count, __u64 want);

/*
 * A failed expect() prints its message and fails the next report(). These keep
 * the KTAP state, so a test uses them rather than kselftest.h's own.
 */
void start_tests(void);
void plan_tests(int count);
bool __printf(2, 3) expect(bool ok, const char *message, ...);
bool has_failed(void);
void __printf(1, 2) report(const char *name, ...);
/* A skip hides no failure. */
void __printf(1, 2) report_skip(const char *why, ...);
void __noreturn finish_tests(void);

#endif
