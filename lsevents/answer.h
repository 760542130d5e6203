/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_ANSWER_H
#define LSEVENTS_ANSWER_H

#include "catalogue.h"

#define MAX_PMUS 8

enum state {
	STATE_UNKNOWN,
	STATE_PRESENT,
	STATE_NO_MAPPING,
	STATE_HIDDEN,
	STATE_NOT_OFFERED,
};

enum change { CHANGE_NONE, CHANGE_PRESENCE, CHANGE_MEANING, CHANGE_ENCODING };

/**
 * struct event - a generic event on one PMU
 * @state: whether it exists, or why not
 * @encoding: its terms, "" if they are not known, or NULL if the CPU has none
 * @row: the catalogue's words for @encoding or for its absence, or NULL
 * @judged: the verdict of @row holds
 * @other: the same in the answer's other kernel, if it differs there
 * @by_firmware: the firmware decides whether it exists, and what it counts
 * @unwanted: the user asked for other events
 */
struct event {
	enum state state;
	const char *encoding;
	const struct mapping *row;
	bool judged;
	const struct event *other;
	bool by_firmware;
	bool unwanted;
};

struct pmu {
	const char *name;
	const char *cpus;
	/* The numbers of counters, where the kernel gives them. */
	bool has_counters;
	int general, fixed;
	struct event events[NR_EVENTS];
};

/**
 * struct answer - the generic events of a machine
 * @id: the CPU's identifier
 * @cpu: its model, or NULL
 * @release: the kernel that the answer is for
 * @from_kernel: that kernel listed the events itself
 * @kernel: the kernel of the prediction, or NULL
 * @other: the kernel on the other side of @release, or NULL
 * @no_pmu: the kernel has no core PMU, so @pmus are what it could have
 * @forbidden: why this user may open no event, or NULL
 * @nr_pmus: how many of @pmus are set
 * @pmus: the core PMUs
 */
struct answer {
	const char *id;
	const struct cpu *cpu;
	const char *release;
	bool from_kernel;
	const struct kernel *kernel;
	const struct kernel *other;
	bool no_pmu;
	const char *forbidden;
	int nr_pmus;
	struct pmu pmus[MAX_PMUS];
};

/* Two PMUs to compare. If one answer has no counterpart, its PMU has no name. */
struct pair {
	const struct pmu *left, *right;
};

/* answer.c */
const char *model_name(const struct answer *answer);
const char *event_meaning(const struct event *event);
const char *event_absence(const struct event *event);
enum change event_change(const struct event *left, const struct event *right);
int pair_pmus(const struct answer *left, const struct answer *right,
	      struct pair pairs[2 * MAX_PMUS]);
const char *changed_events(const struct answer *left, const struct answer *right);

/* predict.c */
void predict(struct answer *answer);
void compare_with_other(struct answer *answer);
void note_prediction(const struct answer *answer);
void answer_for(struct answer *answer, const char *cpu, const char *release);
void note_older_kernels(const struct answer *answer);

/* firmware.c */
bool firmware_chooses(const char *pmu);
void ask_firmware(struct answer *answer);

/* machine.c */
void answer_for_this_machine(struct answer *answer);

#endif
