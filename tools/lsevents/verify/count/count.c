// SPDX-License-Identifier: GPL-2.0
/* Run the workloads on one type of core, under one counter at a time, and write down the counts. */

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "internal/count.h"
#include "verify/verify.h"

#define MAX_CPUS	8192
#define CLEAR_LINE	"\r\033[K"

/**
 * struct opened - a counter that is open
 * @workloads: where its entry in the report has the runs
 * @needs_layout: it is also counted beyond L1
 * @nr_parts: how many of @parts are set
 * @parts: a counter for each of the events whose counts add
 */
struct opened {
	json_t *workloads;
	bool needs_layout;
	int nr_parts;
	struct lsevents_counter *parts[LSE_MAX_PARTS];
};

struct run {
	__u64 count;
	bool whole;
	double time;
};

static void clear_and_end(int number)
{
	TEMP_FAILURE_RETRY(write(STDERR_FILENO, CLEAR_LINE, strlen(CLEAR_LINE)));
	signal(number, SIG_DFL);
	raise(number);
}

/* Show progress on a terminal. With NULL for @what, or after Ctrl-C, clear the line. */
static void progress(const struct bank *bank, const char *what)
{
	if (!isatty(STDERR_FILENO))
		return;

	signal(SIGINT, what ? clear_and_end : SIG_DFL);
	fprintf(stderr, CLEAR_LINE "%s", what ? strfmt("%s: %s", bank->pmu->core.pmu, what) : "");
}

/* Move to the PMU's last CPU, as the first gets the most interrupts. Return it, or -1. */
static int pin(const struct subject *subject, const struct bank *bank)
{
	static cpu_set_t allowed[MAX_CPUS / CPU_SETSIZE];
	cpu_set_t one[LSE_SIZE(allowed)] = {};
	int pmu = bank->pmu - subject->mapping.pmus;

	if (!CPU_COUNT_S(sizeof(allowed), allowed) &&
	    sched_getaffinity(0, sizeof(allowed), allowed))
		return -1;

	for (int cpu = MAX_CPUS - 1; cpu >= 0; cpu--) {
		if (!CPU_ISSET_S(cpu, sizeof(allowed), allowed) ||
		    lsevents_pmu_has_cpu(subject->handle, pmu, cpu) != 1)
			continue;

		CPU_SET_S(cpu, sizeof(one), one);
		return sched_setaffinity(0, sizeof(one), one) ? -1 : cpu;
	}

	return -1;
}

static void close_counter(struct opened *opened)
{
	while (opened->nr_parts)
		lsevents_counter_close(opened->parts[--opened->nr_parts]);
}

/* Return NULL, or a sentence on why it cannot be counted. */
static const char *open_counter(struct opened *opened, const struct lsevents_event *event)
{
	struct lsevents_message error;

	do {
		if (lse_counter_for_part(&opened->parts[opened->nr_parts], event, opened->nr_parts,
					 &error))
			return strfmt("%s", error.text);
	} while (++opened->nr_parts < lsevents_event_nr_parts(event));

	return NULL;
}

/* The parts of a sum run one after the other, so that none has to share a counter. */
static struct run run_once(const struct opened *opened, struct job *job)
{
	struct run sum = { .whole = true };

	for (int i = 0; i < opened->nr_parts; i++) {
		struct lsevents_counter *counter = opened->parts[i];
		struct lse_tally tally;

		lsevents_counter_reset(counter);
		lsevents_counter_start(counter);
		sum.time += run_job(job) / opened->nr_parts;
		lsevents_counter_stop(counter);

		tally = lse_counter_tally(counter);
		sum.count += tally.count;
		sum.whole &= tally.running && !tally.lost;
	}

	return sum;
}

static void do_nothing(struct cursor *cursor, uintptr_t rounds)
{
}

static json_t *count_json(__u64 count)
{
	return json_integer(MIN(count, INT64_MAX));
}

/* What starting and stopping the counter adds to a run. */
static json_t *baseline(const struct opened *opened)
{
	struct job idle = { .loop = do_nothing, .rounds = 1 };
	__u64 least = UINT64_MAX;

	for (int i = 0; i < NR_RUNS; i++) {
		__u64 count = run_once(opened, &idle).count;

		least = MIN(least, count);
	}

	return count_json(least);
}

/* A counter's runs are not next to each other, so that one disturbance spoils only one of them. */
static void count_workload(const struct opened *all, size_t nr, const struct workload *workload,
			   struct job *job)
{
	for (size_t i = 0; i < NR_RUNS * nr; i++) {
		const struct opened *one = &all[i % nr];
		struct run run;
		json_t *runs;

		if (workload->place != IN_L1 && !one->needs_layout)
			continue;
		if (i < nr)
			set(one->workloads, workload->name,
			    json_pack("{s:I,s:[],s:[],s:[]}", "rounds", (json_int_t)job->rounds,
				      "counts", "nanoseconds", "whole"));

		runs = json_object_get(one->workloads, workload->name);
		run = run_once(one, job);
		append(json_object_get(runs, "counts"), count_json(run.count));
		append(json_object_get(runs, "nanoseconds"), count_json(run.time * job->rounds));
		append(json_object_get(runs, "whole"), json_boolean(run.whole));
	}
}

static json_t *curve_json(const double *curve, int nr)
{
	json_t *array = json_array();

	for (int i = 0; i < nr && curve[i]; i++)
		append(array, count_json(curve[i] * 1000));

	return array;
}

static struct layout size_workloads(json_t *result, int cpu)
{
	struct curves curves;

	measure_curves(&curves, cpu, room_below(""));
	set(result, "curves", json_pack("{s:o,s:o,s:I}",
					"bytes", curve_json(curves.bytes, NR_BYTE_STEPS),
					"pages", curve_json(curves.pages, NR_PAGE_STEPS),
					"largest_cache", (json_int_t)curves.largest_cache));

	return layout_from(&curves);
}

json_t *count_bank(const struct subject *subject, const struct bank *bank)
{
	json_t *result = json_pack("{s:s}", "name", bank->pmu->core.pmu), *entries = json_array();
	struct layout layout = { .size[IN_L1] = L1_BYTES };
	struct opened *all = allocate(MAX_COUNTERS * sizeof(*all));
	int cpu = pin(subject, bank);
	bool sized = false;
	size_t nr = 0;

	if (!HAS_LOOPS)
		fail("--verify has workloads only for x86-64, arm64 and ppc64le");

	for (const struct counter *one = bank->counters; one < bank->counters + bank->nr; one++) {
		const char *error = cpu < 0 ? "This process may run on no CPU of this type." :
					      open_counter(&all[nr], one->event);
		json_t *entry = json_pack("{s:s,s:b,s:o}", "name", one->event->name,
					  "measure", is_measure(one),
					  "encodings", encodings_json(one->event));

		append(entries, entry);
		if (error) {
			set(entry, "error", json_string(error));
			close_counter(&all[nr]);
			continue;
		}
		set(entry, "baseline", baseline(&all[nr]));
		all[nr].workloads = json_object();
		set(entry, "workloads", all[nr].workloads);
		all[nr].needs_layout = needs_layout(&one->claim);
		sized |= all[nr++].needs_layout;
	}

	if (sized) {
		progress(bank, "timing the caches");
		layout = size_workloads(result, cpu);
	}
	for (int w = 0; nr && w < NR_WORKLOADS; w++) {
		size_t size = layout.size[workloads[w].place];
		struct job job;

		progress(bank, strfmt("%s (%d of %d)", workloads[w].name, w + 1, NR_WORKLOADS));
		if (size && start_job(&job, &workloads[w], size)) {
			count_workload(all, nr, &workloads[w], &job);
			end_job(&job);
		}
	}
	progress(bank, NULL);
	while (nr)
		close_counter(&all[--nr]);

	set(result, "layout", layout_json(&layout));
	set(result, "counters", entries);

	return result;
}
