// SPDX-License-Identifier: GPL-2.0
/* The answer for this machine: the kernel's own, or a prediction that was checked against it. */

#include <stdlib.h>
#include <string.h>

#include "answer.h"
#include "host.h"
#include "pmuv3.h"
#include "report.h"
#include "sysfs.h"

#define UNPROBED \
	"The hypervisor may also hide ref-cycles and the events that need an offcore register: only opening them can tell."
#define ALL_HIDDEN \
	"The CPU has these events, but the hypervisor hides the PMU, and so all of them. None can be counted until the host exposes it."
#define NO_CORE_PMU \
	"The CPU has these events, but the kernel has no core PMU, so none can be counted. Its driver is missing, or a hypervisor hides the PMU."
#define NO_WORDS \
	"The catalogue lacks this CPU, so it has no words for these encodings. Our perf may."
#define OTHER_DRIVER \
	"No kernel in the catalogue has this PMU driver (%s) for this CPU, so nothing is predicted. The hardware events are as the kernel names them."
#define OTHER_ARM_PMU \
	"the catalogue has this CPU, %s, but not with the PMUs and the events that it has here. With the perf_generic_events module, the kernel would answer."

static struct sysfs_pmu real[MAX_PMUS];
static const char *drivers[MAX_PMUS];
static int nr_real;
static bool guest;

static bool same(const char *a, const char *b)
{
	return a && b && !strcmp(a, b);
}

/* Return what @kernel has on @cpu for a PMU of this machine, or NULL. */
static const struct cpu_pmu *known_pmu(const struct cpu *cpu, const struct kernel *kernel, int p)
{
	for (const struct cpu_pmu *known = cpu->pmus; known->name; known++) {
		if (same(known->name, pmuv3_name(real[p].name)) &&
		    has_word(known->kernels, kernel->version))
			return known;
	}

	return NULL;
}

/* Has @kernel, on @cpu, the PMUs and the drivers that this machine has? */
static bool fits(const struct cpu *cpu, const struct kernel *kernel)
{
	for (int p = 0; p < nr_real; p++) {
		const struct cpu_pmu *known = known_pmu(cpu, kernel, p);

		if (!known)
			return false;
		if (!drivers[p] || !known->driver || same(drivers[p], known->driver))
			continue;
		if (sysfs_names_hardware_events(known->name) || !pmuv3_fits(known, drivers[p]))
			return false;
	}

	return true;
}

static bool try_kernel(struct answer *answer, const struct kernel *kernel)
{
	for (const struct cpu *cpu = cpus; cpu < cpus + nr_cpus; cpu++) {
		if (kernel && cpu_has_id(cpu, answer->id) && fits(cpu, kernel)) {
			answer->cpu = cpu;
			answer->kernel = kernel;
			return true;
		}
	}

	return false;
}

/* The nearest kernel that fits: distributions bring new drivers to old versions. */
static void choose_kernel(struct answer *answer)
{
	const struct kernel *below, *above;

	kernels_around(answer->release, &below, &above);
	if (try_kernel(answer, below) || try_kernel(answer, above)) {
		const struct kernel *other = answer->kernel == below ? above : below;

		if (other && other != answer->kernel && fits(answer->cpu, other))
			answer->other = other;
		return;
	}

	for (size_t i = 0; i < nr_kernels && !try_kernel(answer, &kernels[i]); i++)
		;
}

/* Keep the predicted PMUs that have a CPU here, and add those that were not predicted. */
static void take_real_pmus(struct answer *answer)
{
	struct pmu pmus[MAX_PMUS] = {};

	for (int p = 0; p < nr_real; p++) {
		for (int i = 0; i < answer->nr_pmus; i++) {
			if (same(answer->pmus[i].name, pmuv3_name(real[p].name)))
				pmus[p] = answer->pmus[i];
		}
		pmus[p].name = real[p].name;
		pmus[p].cpus = real[p].cpus;
	}
	memcpy(answer->pmus, pmus, sizeof(pmus));
	answer->nr_pmus = nr_real;
}

static void set_present(struct event *event, const char *encoding)
{
	event->state = STATE_PRESENT;
	event->encoding = encoding;
}

/* The hypervisor is blamed only for an event that any kernel of this age would have. */
static void set_absent(struct event *event)
{
	if (event->state == STATE_NO_MAPPING)
		return;

	if (guest && event->state == STATE_PRESENT && (!event->other || event->other->encoding)) {
		event->state = STATE_HIDDEN;
	} else {
		event->state = STATE_NOT_OFFERED;
		event->encoding = NULL;
	}
}

static void drop_withheld(struct pmu *pmu, const struct cpu_pmu *known, const char *files)
{
	for (int i = 0; i < NR_EVENTS; i++) {
		struct event *event = &pmu->events[i];

		if (!pmuv3_withholds(known, files, event->row))
			continue;

		/* The driver has a second choice for this one. */
		*event = (struct event) {
			.state = i == PERF_COUNT_HW_BRANCH_INSTRUCTIONS ? STATE_UNKNOWN :
									  STATE_NOT_OFFERED,
		};
	}
}

static void read_pmu(struct pmu *pmu)
{
	bool any = false;

	for (int i = 0; i < NR_EVENTS; i++) {
		const char *dir = format("generic_events/%s", event_names[i]);

		if (sysfs_has(pmu->name, dir)) {
			set_present(&pmu->events[i],
				    sysfs_encoding(pmu->name, format("%s/encoding", dir)));
			any = true;
		} else {
			set_absent(&pmu->events[i]);
		}
		pmu->events[i].other = NULL;
	}

	if (!any) {
		warning("PMU %s lists no event in generic_events/", pmu->name);
		memset(pmu->events, 0, sizeof(pmu->events));
	}
}

static void read_counters(struct pmu *pmu)
{
	if (!sysfs_has(pmu->name, "caps/general_counters"))
		return;

	pmu->general = sysfs_number(pmu->name, "caps/general_counters");
	pmu->fixed = sysfs_number(pmu->name, "caps/fixed_counters");
	pmu->has_counters = pmu->general >= 0 && pmu->fixed >= 0;
}

/* A hypervisor can withhold these registers without a trace in sysfs. */
static bool needs_special_register(const struct event *event, int index)
{
	return event->encoding &&
	       (index == PERF_COUNT_HW_REF_CPU_CYCLES || strstr(event->encoding, "_rsp="));
}

static enum probe probe(const struct pmu *pmu, int index)
{
	const char *type = nr_real > 1 ? sysfs_pmu_line(pmu->name, "type") : "0";
	enum probe result = type ? host_probe(index, atoi(type)) : PROBE_IMPOSSIBLE;

	return result == PROBE_INVALID ? PROBE_REFUSED : result;
}

/*
 * Check an event against @file, its encoding in events/ or NULL. It is opened only where the
 * prediction is in doubt: the first event that opens makes the kernel wait for every CPU.
 */
static void check_event(struct pmu *pmu, int index, const char *file)
{
	struct event *event = &pmu->events[index];
	bool at_risk = guest && needs_special_register(event, index);
	bool disputed = event->state == STATE_UNKNOWN ||
			(event->other && event->other->state != event->state);
	bool exists = event->state == STATE_PRESENT || (file && disputed);
	enum probe result = PROBE_IMPOSSIBLE;

	/* x86 has files for events that no counter can take. */
	if (at_risk || (file ? event->state != STATE_PRESENT : disputed))
		result = probe(pmu, index);

	if (result == PROBE_OPENS || (result == PROBE_IMPOSSIBLE && exists))
		set_present(event, file && *file ? file : event->encoding ?: "");
	else if (result == PROBE_REFUSED)
		set_absent(event);

	if (at_risk && result == PROBE_IMPOSSIBLE)
		note(UNPROBED);
}

static void check_pmu(struct pmu *pmu)
{
	bool has_files = sysfs_names_hardware_events(pmu->name);

	if (has_files && !sysfs_has(pmu->name, "events")) {
		warning("PMU %s has no events/ to check the prediction against", pmu->name);
		has_files = false;
	}

	for (int i = 0; i < NR_EVENTS; i++) {
		const char *path;

		if (!has_files || i >= NR_HARDWARE) {
			check_event(pmu, i, NULL);
			continue;
		}

		path = format("events/%s", hardware_file(i));
		if (sysfs_has(pmu->name, path))
			check_event(pmu, i, sysfs_encoding(pmu->name, path));
		else
			set_absent(&pmu->events[i]);
		pmu->events[i].other = NULL;
	}
}

static void take_words(struct pmu *pmu, const char *table)
{
	const struct mapping *rows[NR_EVENTS];

	table_rows(table, rows);
	for (int i = 0; i < NR_EVENTS; i++) {
		struct event *event = &pmu->events[i];
		int divisor;

		if (!rows[i] || event->judged || !same(rows[i]->encoding, event->encoding))
			continue;

		/* A verdict is on two encodings. */
		divisor = rows[i]->divided_by ? event_by_name(rows[i]->divided_by) : -1;
		event->judged = divisor >= 0 &&
				same(rows[divisor]->encoding, pmu->events[divisor].encoding);
		if (event->judged || !event->row)
			event->row = rows[i];
	}
}

/* Words belong to a CPU, a PMU, an event and an encoding, whichever kernel had them. */
static void find_words(struct pmu *pmu, const char *id)
{
	bool complete = true;

	for (int i = 0; i < NR_EVENTS; i++) {
		const struct event *event = &pmu->events[i];

		complete &= event->row ? same(event->row->encoding ?: "-", event->encoding ?: "-") :
					 !event->encoding;
	}
	if (complete)
		return;

	for (int i = 0; i < NR_EVENTS; i++) {
		pmu->events[i].judged = false;
		if (pmu->events[i].state != STATE_NO_MAPPING)
			pmu->events[i].row = NULL;
	}
	for (const struct cpu *cpu = cpus; cpu < cpus + nr_cpus; cpu++) {
		for (const struct cpu_pmu *known = cpu->pmus; known->name; known++) {
			if (same(known->name, pmuv3_name(pmu->name)) && cpu_has_id(cpu, id))
				take_words(pmu, known->table);
		}
	}
}

static void withhold_all(struct answer *answer)
{
	answer->no_pmu = true;
	for (int i = 0; i < answer->nr_pmus * NR_EVENTS; i++) {
		struct event *event = &answer->pmus[i / NR_EVENTS].events[i % NR_EVENTS];

		if (event->state == STATE_PRESENT)
			event->state = guest ? STATE_HIDDEN : STATE_NOT_OFFERED;
	}

	note("%s", guest ? ALL_HIDDEN : NO_CORE_PMU);
}

/* Without a table that fits, what can still be said? */
static void note_misfit(const struct answer *answer)
{
	if (answer->from_kernel) {
		if (!cpu_by_id(answer->id))
			note(NO_WORDS);
	} else if (!cpu_by_id(answer->id)) {
		fail("the catalogue lacks this CPU, %s; the nearest are %s. %s", answer->id,
		     nearest_cpus(answer->id),
		     nr_real ? "With the perf_generic_events module, the kernel would answer." :
			       "Nor has the kernel a core PMU: a hypervisor may hide it.");
	} else if (!sysfs_names_hardware_events(real[0].name)) {
		fail(OTHER_ARM_PMU, answer->id);
	} else {
		note(OTHER_DRIVER, drivers[0] ?: real[0].name);
	}
}

/**
 * answer_for_this_machine() - say what the generic events are here, or fail
 * @answer: all zeros
 */
void answer_for_this_machine(struct answer *answer)
{
	const char *cpu = host_cpu();

	answer->id = canonical_id(cpu) ?: format("%.64s", cpu);
	answer->release = host_release();
	answer->forbidden = host_forbids();
	guest = host_is_guest();

	nr_real = sysfs_core_pmus(real, MAX_PMUS);
	for (int p = 0; p < nr_real; p++) {
		answer->from_kernel |= sysfs_has(real[p].name, "generic_events");
		drivers[p] = sysfs_driver(real[p].name);
	}

	if (nr_real == 1 && firmware_chooses(real->name)) {
		take_real_pmus(answer);
		ask_firmware(answer);
		if (answer->forbidden)
			note("%s", answer->forbidden);
		return;
	}

	choose_kernel(answer);
	if (answer->cpu) {
		predict(answer);
		if (nr_real > 0)
			take_real_pmus(answer);
		compare_with_other(answer);
	} else {
		note_misfit(answer);
		take_real_pmus(answer);
	}

	if (nr_real < 0)
		note("Without sysfs, nothing here was checked against this machine.");
	if (!nr_real)
		withhold_all(answer);

	for (int p = 0; p < nr_real; p++) {
		if (answer->cpu && !sysfs_names_hardware_events(real[p].name))
			drop_withheld(&answer->pmus[p], known_pmu(answer->cpu, answer->kernel, p),
				      drivers[p]);
		if (answer->from_kernel)
			read_pmu(&answer->pmus[p]);
		else
			check_pmu(&answer->pmus[p]);
		find_words(&answer->pmus[p], answer->id);
		read_counters(&answer->pmus[p]);
	}

	if (answer->forbidden)
		note("%s", answer->forbidden);
	if (answer->cpu && !answer->from_kernel)
		note_prediction(answer);
}
