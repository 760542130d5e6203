// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* Read this machine. As in perf, SYSFS_PATH and PERF_CPUID replace sysfs and CPUID. */

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "catalog/arch/arch.h"
#include "machine/host/host.h"

#define DEVICES		"bus/event_source/devices"
/* These common PMUs are not core PMUs. Skipping them by name saves system calls. */
#define OTHER_PMUS	"software breakpoint tracepoint kprobe uprobe msr power"
/* These core PMUs have no list of CPUs. */
#define PLAIN_PMUS	"cpu cpum_cf"
#define MODULE_STATE	"module/perf_generic_events/initstate"

/* Return the module's state, such as "live". It is "absent" also if the code is built in. */
static const char *module_state(const struct lse_dir *sysfs)
{
	return lse_dir_line(sysfs, MODULE_STATE, LSE_OPTIONAL) ?: "absent";
}

/*
 * Read the PMU's generic_events/. The module adds and removes those files one by one, and half a
 * list looks like a whole one. So drop the list and its warnings if the module was coming or going.
 */
static void read_list(const struct lse_dir *sysfs, struct lse_dir dir, struct lse_machine *machine,
		      struct lse_machine_pmu *pmu)
{
	const char *state = module_state(sysfs);
	struct lse_cause *warned = NULL;
	struct lse_texts names;

	dir.warned = &warned;
	dir = lse_dir_open(&dir, "generic_events", LSE_OPTIONAL);
	names = lse_dir_names(&dir);
	for (size_t i = 0; i < names.nr; i++) {
		const char *file = lse_join(dir.pool, names.at[i], "/", "encoding");
		int event = lse_event_by_name(names.at[i]);

		if (event < 0)
			continue;

		pmu->lists = true;
		if (!pmu->by_firmware)
			pmu->events[event].listed = lse_dir_terms(&dir, file, LSE_REQUIRED);
		pmu->events[event].listed.exists = true;
	}
	if (dir.fd >= 0 && !pmu->lists)
		lse_note(dir.pool, &warned, LSE_HOST_EMPTY_LIST, pmu->name);
	lse_dir_close(&dir);

	if (lse_has_word("live absent", state) && !strcmp(state, module_state(sysfs))) {
		lse_add_cause(&machine->warned, warned);
	} else {
		pmu->lists = false;
		memset(pmu->events, 0, sizeof(pmu->events));
		lse_note(dir.pool, &machine->noted, LSE_HOST_MODULE_BUSY);
	}
}

/* x86 has a file for each hardware event, and POWER one for most cache events too. */
static void read_driver_files(const struct lse_dir *dir, struct lse_machine_pmu *pmu)
{
	int nr = lse_arch_of(pmu->cpuid)->cache_files ? LSE_NR_EVENTS : LSE_NR_HARDWARE;
	struct lse_dir events = lse_dir_open(dir, "events", LSE_OPTIONAL);

	pmu->has_files = events.fd >= 0;
	if (!pmu->has_files)
		lse_note(dir->pool, dir->warned, LSE_HOST_NO_EVENTS, pmu->name);

	for (int i = 0; pmu->has_files && i < nr; i++)
		pmu->events[i].file = lse_dir_terms(&events, lse_hardware_file(i), LSE_OPTIONAL);
	lse_dir_close(&events);
}

/* A PMU that is named after its core, as on Arm, has a file for each event that it implements. */
static bool reports_events(const struct lse_machine_pmu *pmu)
{
	return !lse_begins(pmu->name, "cpu");
}

static void read_file_names(const struct lse_dir *dir, struct lse_machine_pmu *pmu)
{
	struct lse_dir events = lse_dir_open(dir, "events", LSE_REQUIRED);
	struct lse_texts names = lse_dir_names(&events);
	size_t size = 1;
	char *end;

	lse_dir_close(&events);
	for (size_t i = 0; i < names.nr; i++)
		size += strlen(names.at[i]) + 1;
	end = events.fd < 0 ? NULL : lse_alloc(dir->pool, size);
	pmu->files = end;

	for (size_t i = 0; end && i < names.nr; i++) {
		if (!names.at[i][strspn(names.at[i], "abcdefghijklmnopqrstuvwxyz0123456789_-")])
			end = stpcpy(stpcpy(end, end == pmu->files ? "" : " "), names.at[i]);
	}
}

static void read_pmu(const struct lse_dir *sysfs, const struct lse_dir *dir,
		     struct lse_machine *machine, struct lse_machine_pmu *pmu)
{
	int type = lse_dir_number(dir, "type", LSE_OPTIONAL);

	pmu->type = type < 0 ? 0 : type;
	/* Only RISC-V's PMU has this term, and there the firmware chooses the events. */
	pmu->by_firmware = lse_dir_has(dir, "format/firmware");
	if (lse_dir_has(dir, "generic_events"))
		read_list(sysfs, *dir, machine, pmu);

	if (lse_dir_has(dir, "caps/general_counters")) {
		pmu->general = lse_dir_number(dir, "caps/general_counters", LSE_REQUIRED);
		pmu->fixed = lse_dir_number(dir, "caps/fixed_counters", LSE_REQUIRED);
	}
	if (pmu->general < 0 || pmu->fixed < 0) {
		pmu->general = -1;
		pmu->fixed = -1;
	}

	if (pmu->by_firmware)
		return;
	if (reports_events(pmu)) {
		read_file_names(dir, pmu);
		return;
	}

	pmu->driver = lse_dir_line(dir, "caps/pmu_name", LSE_OPTIONAL);
	if (!pmu->lists)
		read_driver_files(dir, pmu);
}

/* As perf does, know a core PMU by its files. Skip the hundreds of uncore PMUs of a server. */
static bool has_core_pmu_files(const struct lse_dir *devices, const char *name)
{
	return strncmp(name, "uncore_", strlen("uncore_")) && !lse_has_word(OTHER_PMUS, name) &&
	       (lse_dir_has(devices, lse_join(devices->pool, name, "/", "cpus")) ||
		lse_dir_has(devices, lse_join(devices->pool, name, "/", "generic_events")));
}

static void find_pmus(const struct lse_dir *devices, struct lse_machine *machine,
		      struct lse_dir dirs[LSE_MAX_PMUS])
{
	struct lse_texts names = lse_dir_names(devices);
	struct lse_pool *pool = devices->pool;

	for (size_t i = 0; i < names.nr; i++) {
		struct lse_dir *dir = &dirs[machine->nr_pmus];
		const char *cpus;

		if (!lse_has_word(PLAIN_PMUS, names.at[i]) &&
		    !has_core_pmu_files(devices, names.at[i]))
			continue;
		if (machine->nr_pmus == LSE_MAX_PMUS) {
			lse_note(pool, &machine->warned, LSE_HOST_TOO_MANY_PMUS, names.at[i],
				 lse_format(pool, "%d", LSE_MAX_PMUS));
			continue;
		}

		*dir = lse_dir_open(devices, names.at[i], LSE_REQUIRED);
		cpus = lse_dir_line(dir, "cpus", LSE_OPTIONAL);
		machine->pmus[machine->nr_pmus++] = (struct lse_machine_pmu) {
			.name		= lse_format(pool, "%s", names.at[i]),
			.offline	= cpus && !*cpus,
			.cpus		= cpus && *cpus ? cpus : NULL,
			.general	= -1,
			.fixed		= -1,
		};
	}
}

static void find_cpus_here(const struct lse_dir *sysfs, struct lse_machine *machine)
{
	/* A copy of sysfs may be from an Arm machine, whatever this one is. */
	bool has_midrs = getenv("SYSFS_PATH") && machine->nr_pmus && reports_events(machine->pmus);
	const char *id = getenv("PERF_CPUID");

	lse_for_each_arch() {
		if (!id && !has_midrs)
			id = arch->ask_cpu ? arch->ask_cpu(sysfs->pool, machine) : arch->host_id;
	}
	if (id)
		id = lse_plain_id(sysfs->pool, id);
	else
		lse_read_midrs(sysfs, machine);

	if (!machine->cpuids.nr)
		lse_add_text(sysfs->pool, &machine->cpuids, id ?: "unknown");
	for (int p = 0; p < machine->nr_pmus; p++)
		machine->pmus[p].cpuid = machine->pmus[p].cpuid ?: id ?: "unknown";
}

/* Files that were copied from elsewhere say nothing of this kernel. */
bool lse_host_is_a_copy(void)
{
	return getenv("SYSFS_PATH") || getenv("PERF_CPUID");
}

/* Without /proc, it stays unknown. */
static void read_follow(struct lse_pool *pool, struct lse_machine *machine)
{
	struct lse_dir here = { .pool = pool, .fd = AT_FDCWD };

	if (machine->nr_pmus < 2 || lse_host_is_a_copy())
		return;

	if (lse_dir_has(&here, LSE_SYSCTLS LSE_FOLLOW))
		machine->follow = lse_dir_line(&here, LSE_SYSCTLS LSE_FOLLOW, LSE_OPTIONAL);
	else if (errno == ENOENT && lse_dir_has(&here, LSE_SYSCTLS))
		machine->follow = LSE_NO_FOLLOW;
}

/* A damaged file is no error, but gives one of the machine's warnings. */
int lse_machine_from_host(struct lse_pool *pool, struct lse_machine *machine)
{
	struct lse_dir here = { .pool = pool, .warned = &machine->warned, .fd = AT_FDCWD };
	struct lse_dir sysfs = lse_dir_open(&here, getenv("SYSFS_PATH") ?: "/sys", LSE_REQUIRED);
	struct lse_dir devices = lse_dir_open(&sysfs, DEVICES, LSE_OPTIONAL), dirs[LSE_MAX_PMUS];
	struct utsname names;

	uname(&names);
	machine->release = lse_format(pool, "%s", names.release);

	/* If bus/cpu exists and DEVICES does not, sysfs is fine, but the kernel has no perf. */
	machine->no_sysfs = devices.fd < 0 &&
			    (lse_dir_has(&sysfs, DEVICES) || !lse_dir_has(&sysfs, "bus/cpu"));
	if (machine->no_sysfs && !machine->warned)
		lse_note(pool, &machine->warned, LSE_HOST_NO_DIRECTORY, devices.path);

	find_pmus(&devices, machine, dirs);
	lse_dir_close(&devices);
	find_cpus_here(&sysfs, machine);
	for (int p = 0; p < machine->nr_pmus; p++) {
		if (!pool->err && !machine->pmus[p].offline)
			read_pmu(&sysfs, &dirs[p], machine, &machine->pmus[p]);
		lse_dir_close(&dirs[p]);
	}
	if (!pool->err)
		lse_host_platform(&sysfs, machine);
	lse_dir_close(&sysfs);
	read_follow(pool, machine);

	return pool->err;
}
