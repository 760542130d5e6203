/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_REQUEST_H
#define LSEVENTS_REQUEST_H

#include "output/result.h"

#define MAX_SUBJECTS	16

/**
 * struct request - the command line
 * @cpus: for open_subject(): each --cpu, or the two of --diff. With none, the first is NULL
 * @nr_cpus: how many
 * @release: --kernel, or NULL
 * @events: the other arguments, and then NULL
 * @logs: the files of --explain
 * @nr_logs: how many
 * @measures: the list of --measure or --perf-events, or NULL for all
 * @command: the arguments after the first "--" and then NULL, or NULL. Only --run uses it
 * @repeat: --repeat, or NULL
 * @output: --output, or NULL
 * @diff: --diff
 * @verbose: --verbose
 * @wants_data: the format is for programs, so --run must add no line of its own to it
 */
struct request {
	const char *cpus[MAX_SUBJECTS];
	size_t nr_cpus;
	const char *release;
	char **events;
	const char **logs;
	size_t nr_logs;
	const char *measures;
	char **command;
	const char *repeat, *output;
	bool diff, verbose, wants_data;
};

/* The modes. Each fails with a message, or returns its result, and prints nothing. */
struct result show_events(const struct request *request);
struct result show_grid(const struct request *request);
struct result show_diff(const struct request *request);
struct result show_list(const struct request *request);
struct result show_explanation(const struct request *request);
struct result show_measures(const struct request *request);
struct result show_perf_events(const struct request *request);
struct result show_verification(const struct request *request);
struct result show_run(const struct request *request);

#endif
