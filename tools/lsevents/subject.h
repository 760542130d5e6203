/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_SUBJECT_H
#define LSEVENTS_SUBJECT_H

#include "internal/api.h"

/**
 * struct subject - a machine that the user asks about
 * @handle: the library's, which gives the answers
 * @title: what the user called it, or else its CPU's name
 * @origin: the name, path or text that it came from, without a release; "" for this machine
 * @machine: a copy of what the handle knows of it
 * @mapping: a copy of what the handle knows of its events
 * @by_name: the user named the events
 * @counts_itself: its counts are from --run, which opens each event on every core type
 * @wanted: for each PMU, the events that the user wants
 */
struct subject {
	struct lsevents_machine *handle;
	const char *title, *origin;
	struct lse_machine machine;
	struct lse_mapping mapping;
	bool by_name, counts_itself;
	bool wanted[LSE_MAX_PMUS][LSE_NR_EVENTS];
};

#define for_each_pmu(pmu, subject)					\
	for (const struct lse_pmu *(pmu) = (subject)->mapping.pmus;	\
	     (pmu) < (subject)->mapping.pmus + (subject)->mapping.nr_pmus; (pmu)++)

/* subject.c. On an error, each ends the program with a message. */
bool is_file(const char *text);
const char *read_file(const char *path);
const struct lse_machine *read_host(void);
void need_real_machine(const char *option);
struct subject *open_subject(const char *cpu, const char *release, const struct lse_run *run);
struct subject *open_host_quickly(void);
struct subject *subject_in_text(const char *text, const char *name, const char *release,
				const struct lse_run *run);
const struct lsevents_event *find_event(const struct subject *subject, const struct lse_pmu *pmu,
					const char *name, bool is_measure);
const struct lsevents_event *find_generic(const struct subject *subject, const struct lse_pmu *pmu,
					  int event);
struct lse_answer brief_answer(const struct subject *subject, const struct lse_pmu *pmu, int event);
bool are_one_machine(const struct subject *a, const struct subject *b);
bool is_wanted(const struct subject *subject, const struct lse_pmu *pmu, int event);
const char *generic_config(const struct lse_pmu *pmu, int event);
const char *cpu_title(const struct subject *subject);
const char *pmu_title(const struct lse_pmu *pmu);
void take_notes(const struct subject *subject, bool details);

/* select.c */
void select_events(struct subject **subjects, size_t nr, char **lists);

#endif
