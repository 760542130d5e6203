/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_CATALOGUE_H
#define LSEVENTS_CATALOGUE_H

#include <stdbool.h>
#include <stddef.h>

#include "events.h"

#define MAX_CPU_PMUS 12

/**
 * struct kernel - a kernel that the catalogue was read from
 * @version: such as "6.12"
 * @release: the stable update that was booted
 */
struct kernel {
	const char *version;
	const char *release;
};

/**
 * struct cpu_pmu - a core PMU that some kernels register for a CPU
 * @kernels: their versions, with spaces between
 * @name: its name in sysfs
 * @driver: what tells its driver from others: see sysfs_driver()
 * @table: the name of its table
 */
struct cpu_pmu {
	const char *kernels;
	const char *name;
	const char *driver;
	const char *table;
};

/**
 * struct cpu - a CPU model
 * @name: for --cpu, or NULL for a variant of a model that comes earlier
 * @id: an fnmatch(3) pattern for its identifier
 * @remark: what else its events depend on, or NULL
 * @pmus: up to the first with no name
 */
struct cpu {
	const char *name;
	const char *id;
	const char *remark;
	struct cpu_pmu pmus[MAX_CPU_PMUS + 1];
};

/**
 * struct mapping - what our perf said of a generic event
 * @event: its name
 * @encoding: its terms, or NULL if the CPU has no mapping
 * @match: perf's Match
 * @vendor_events: the names of the vendor's events, or NULL
 * @meaning: what it counts
 * @caveat: sentences, or NULL; without an @encoding, what to use instead
 * @divided_by: the event that perf stat divides it by, or NULL
 * @verdict: on that quotient
 * @reason: for the verdict
 * @tables: the tables that have this row, with spaces between
 */
struct mapping {
	const char *event;
	const char *encoding;
	const char *match;
	const char *vendor_events;
	const char *meaning;
	const char *caveat;
	const char *divided_by;
	const char *verdict;
	const char *reason;
	const char *tables;
};

/* The kernels are in order. */
extern const struct kernel kernels[];
extern const struct cpu cpus[];
extern const size_t nr_kernels, nr_cpus;

bool has_word(const char *words, const char *word);
bool is_mapped(const char *vendor_event);
void table_rows(const char *table, const struct mapping *rows[NR_EVENTS]);

const char *canonical_id(const char *text);
bool cpu_has_id(const struct cpu *cpu, const char *id);
const struct cpu *cpu_by_id(const char *id);
const struct cpu *cpu_by_name(const char *name);
const char *nearest_cpus(const char *text);

bool kernels_around(const char *release, const struct kernel **below, const struct kernel **above);

#endif
