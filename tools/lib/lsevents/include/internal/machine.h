/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/* For lsevents: what was read of a machine. */
#ifndef __LSEVENTS_INTERNAL_MACHINE_H
#define __LSEVENTS_INTERNAL_MACHINE_H

#include "../../base/cause.h"
#include "../../base/events.h"
#include "arch.h"

/* The most bytes that a dump, or another file that describes a machine, may have. */
#define LSE_MAX_FILE	(4 << 20)

enum lse_opens { LSE_NOT_TRIED, LSE_OPENS, LSE_REFUSED };

/* A generic event in one place in sysfs. @terms is NULL if the entry has none or is damaged. */
struct lse_entry {
	bool exists;
	const char *terms;
};

/**
 * struct lse_shown - what a machine showed of a generic event on one PMU
 * @listed: the entry in the kernel's own list of generic events
 * @file: the driver's file in events/
 * @opens: the result of perf_event_open()
 */
struct lse_shown {
	struct lse_entry listed, file;
	enum lse_opens opens;
};

/**
 * struct lse_machine_pmu - a core PMU, as its machine showed it
 * @name: its name in sysfs
 * @offline: all its CPUs are offline
 * @cpus: otherwise the list of its CPUs, or NULL if it has every CPU
 * @cpuid: the identifier of those CPUs
 * @type: its type, or 0 if that is not known
 * @driver: caps/pmu_name, or NULL
 * @files: on Arm, the names in events/, with spaces between, or else NULL
 * @lists: the kernel itself gave every event that this PMU has
 * @has_files: the driver's files for the generic events were looked for, as on x86 and POWER
 * @by_firmware: the firmware decides which events exist, and what they count
 * @general: the number of general counters, or -1
 * @fixed: the number of fixed counters, or -1
 * @events: each generic event
 */
struct lse_machine_pmu {
	const char *name;
	bool offline;
	const char *cpus;
	const char *cpuid;
	uint32_t type;
	const char *driver;
	const char *files;
	bool lists;
	bool has_files;
	bool by_firmware;
	int general, fixed;
	struct lse_shown events[LSE_NR_EVENTS];
};

/**
 * struct lse_rows - what perf stat printed for one core PMU. Bit i stands for generic event i
 * @pmu: the PMU's name in those rows, or NULL if they name none
 * @counted: the events that have a count
 * @moved: those whose count is not 0
 * @refused: those that were not supported, while others were
 */
struct lse_rows {
	const char *pmu;
	uint64_t counted, moved, refused;
};

/**
 * struct lse_run - what the output of perf stat shows of its machine
 * @release: the kernel that the lines around it name, or NULL
 * @pmu_names: the core PMUs that those lines show
 * @arch: the architecture that they show, or NULL. They say nothing of a machine of another
 * @nr_rows: how many of @rows are set
 * @rows: by PMU
 */
struct lse_run {
	const char *release;
	struct lse_texts pmu_names;
	const struct lse_arch *arch;
	int nr_rows;
	struct lse_rows rows[LSE_MAX_PMUS];
};

/**
 * struct lse_machine - all that is known of a machine before anything is concluded
 * @cpuids: its CPU's identifier, or each that it may have
 * @mixed: it has all of @cpuids at once, as an Arm system with big and little cores
 * @release: as from uname -r, or NULL if it is not known
 * @run: counts from it that are to be judged, or NULL. With no @release, they are judged by every
 *	kernel that fits them, whereas a lookup answers for the newest
 * @named: no kernel was seen running on it. It has @pmus only after lse_machine_with_kernel()
 * @guest: it is known to run under a hypervisor
 * @hypervisor: that hypervisor's name, such as "KVM" or "Hyper-V", or NULL
 * @cloud: the name of the cloud that it is in, or NULL
 * @instance: its type in that cloud, in lower case, such as "m6i.large" or just "m6i"; or NULL
 * @no_e_cores: it is a chip of one of Intel's hybrid models that has only P-cores
 * @pmu_names: the core PMUs that a text about it shows, if it was not seen running
 * @no_sysfs: its PMUs could not be read
 * @no_reference_counter: CPUID does not show the fixed counter for ref-cycles
 * @follow: with several core PMUs, kernel.perf_generic_follow or LSE_NO_FOLLOW; NULL if not read
 * @denied: the error with which it refuses every event, such as "EACCES", or NULL
 * @paranoid: with @denied, kernel.perf_event_paranoid
 * @seccomp: with @denied, a filter restricts the system calls
 * @container: with @denied, what confines the program, such as "Docker" or "Android", or NULL
 * @inexact: a sentence on why root could not read the kernel's encodings, or NULL
 * @noted: what its reader tells the user, such as what a name was taken for
 * @warned: what its reader found damaged
 * @notes: @noted in words, or those of a dump
 * @warnings: the same for @warned
 * @nr_pmus: how many of @pmus are set
 * @pmus: the core PMUs
 */
struct lse_machine {
	struct lse_texts cpuids;
	bool mixed;
	const char *release;
	const struct lse_run *run;
	bool named;
	bool guest;
	const char *hypervisor;
	const char *cloud;
	const char *instance;
	bool no_e_cores;
	struct lse_texts pmu_names;
	bool no_sysfs;
	bool no_reference_counter;
	const char *follow;
	const char *denied;
	int paranoid;
	bool seccomp;
	const char *container;
	const char *inexact;
	struct lse_cause *noted, *warned;
	struct lse_texts notes, warnings;
	int nr_pmus;
	struct lse_machine_pmu pmus[LSE_MAX_PMUS];
};

/**
 * struct lse_hints - what a text shows of a machine, even if it names no CPU
 * @release: for lse_fit_release(), or NULL if the text has none, or several. If the text has only
 *	a distribution, this is its name, such as "Ubuntu 22.04"
 * @arch: NULL if the text shows none, or several
 * @arch_name: such as "ppc64le", also if we do not cover it; NULL if there is none, or several
 * @pmu_names: core PMUs that the machine has, in lower case. It may have others too
 */
struct lse_hints {
	const char *release;
	const struct lse_arch *arch;
	const char *arch_name;
	struct lse_texts pmu_names;
};

bool lse_host_is_a_copy(void);
const char *lse_dump(struct lse_pool *pool, const struct lse_machine *machine);
void lse_hints_in_text(struct lse_pool *pool, struct lse_hints *hints, const char *text);
const char *lse_say_error(struct lse_pool *pool);

/* Each gives sentences on a cause or on its remedy. */
const char *lse_why_denied(struct lse_pool *pool, const struct lse_machine *machine);
const char *lse_how_to_get_more(struct lse_pool *pool, const struct lse_machine *machine);
const char *lse_how_to_allow(const char *container);

#endif
