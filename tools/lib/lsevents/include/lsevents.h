/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/*
 * liblsevents: what perf's generic events count on a CPU, and true counts. See liblsevents(3).
 *
 * A function that returns an int gives a negative errno if it fails, and fills in @error unless
 * that is NULL. A function that returns a pointer gives NULL for a wrong argument. The events
 * and texts of a machine stay valid until lsevents_close(), and any thread may use them until then.
 */
#ifndef LSEVENTS_H
#define LSEVENTS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The library's own build defines this, and hides every symbol that is not declared here. */
#ifdef LSE_EXPORT_API
#pragma GCC visibility push(default)
#endif

struct perf_event_attr;
struct lsevents_machine;
struct lsevents_event;
struct lsevents_counter;

/**
 * struct lsevents_message - an error or a reason, for people
 * @text: one line of printable UTF-8, which ends with a NUL
 */
struct lsevents_message {
	char text[1024];
};

/* Call perf_event_open() to settle which events exist, and whether this user may count. */
#define LSEVENTS_TRY_EVENTS 1

/**
 * struct lsevents_options - which machine to open. Members that are 0 or NULL have their defaults
 * @size: sizeof(struct lsevents_options)
 * @cpu: CPU[/TYPE][@RELEASE], such as "m6i@5.15" or "alderlake/atom". With no CPU in it, the
 *	machine is that of @text, or else this one
 * @release: the kernel, as from uname -r, unless @cpu has one
 * @text: the output of lsevents --dump or of lscpu, or /proc/cpuinfo
 * @text_name: what messages call @text
 * @flags: LSEVENTS_TRY_EVENTS, or 0
 * @warn: lsevents_open() calls it for each file of the machine that is damaged
 * @context: the first argument of @warn
 */
struct lsevents_options {
	size_t size;
	const char *cpu;
	const char *release;
	const char *text;
	const char *text_name;
	unsigned long flags;
	void (*warn)(void *context, const char *text);
	void *context;
};

/* In each of these enums, a higher value is a better one. */
enum lsevents_state { LSEVENTS_MISSING, LSEVENTS_MAY_EXIST, LSEVENTS_PRESENT };
enum lsevents_trust { LSEVENTS_BROKEN, LSEVENTS_MISLEADING, LSEVENTS_UNKNOWN, LSEVENTS_OK };
enum lsevents_certainty { LSEVENTS_AMBIGUOUS, LSEVENTS_PREDICTED, LSEVENTS_EXACT };
enum lsevents_verdict { LSEVENTS_NO_RATE, LSEVENTS_ROUGH_RATE, LSEVENTS_RATE };
enum lsevents_comparable { LSEVENTS_DIFFERENT, LSEVENTS_CANNOT_TELL, LSEVENTS_NEAR, LSEVENTS_SAME };

/* With NULL for @options, it opens this machine. */
int lsevents_open(struct lsevents_machine **machine, const struct lsevents_options *options,
		  struct lsevents_message *error);
void lsevents_close(struct lsevents_machine *machine);

const char *lsevents_cpu(const struct lsevents_machine *machine);
const char *lsevents_release(const struct lsevents_machine *machine);
const char *lsevents_note(const struct lsevents_machine *machine, int index);

/* There is one PMU for each type of core. They are numbered from 0. */
int lsevents_nr_pmus(const struct lsevents_machine *machine);
const char *lsevents_pmu_name(const struct lsevents_machine *machine, int pmu);
const char *lsevents_pmu_cpus(const struct lsevents_machine *machine, int pmu);
int lsevents_pmu_has_cpu(const struct lsevents_machine *machine, int pmu, int cpu);

/* These list the names that can be looked up, from index 0. They give NULL after the last. */
const char *lsevents_generic_name(int index);
const char *lsevents_measure_name(int index);

/* These also succeed for an event that is missing. lsevents_event_why_missing() then says why. */
int lsevents_find_generic(struct lsevents_machine *machine, int pmu, const char *name,
			  const struct lsevents_event **event, struct lsevents_message *error);
int lsevents_find_measure(struct lsevents_machine *machine, int pmu, const char *name,
			  const struct lsevents_event **event, struct lsevents_message *error);

/* Each gives NULL if there is nothing to say. */
const char *lsevents_event_name(const struct lsevents_event *event);
const char *lsevents_event_label(const struct lsevents_event *event);
const char *lsevents_event_meaning(const struct lsevents_event *event);
const char *lsevents_event_caveat(const struct lsevents_event *event);
const char *lsevents_event_why_missing(const struct lsevents_event *event);
const char *lsevents_event_advice(const struct lsevents_event *event);
const struct lsevents_event *lsevents_event_instead(const struct lsevents_event *event, int index);

/* These give an enum lsevents_state, lsevents_trust, lsevents_certainty and lsevents_comparable. */
int lsevents_event_state(const struct lsevents_event *event);
int lsevents_event_trust(const struct lsevents_event *event);
int lsevents_event_certainty(const struct lsevents_event *event);
int lsevents_event_fit(const struct lsevents_event *event);

/* It gives 1 if the event is misleading only because it counts more kinds than its name says. */
int lsevents_event_is_wider(const struct lsevents_event *event);
/* It gives a word for a generic event's evidence, such as "counts", and a sentence in @why. */
const char *lsevents_event_rests_on(const struct lsevents_event *event,
				    struct lsevents_message *why);

/* An event's count is the sum of its parts. Only a measure has several; a missing one has none. */
int lsevents_event_nr_parts(const struct lsevents_event *event);
const char *lsevents_event_encoding(const struct lsevents_event *event, int part);
/* It sets type, config and config1, and leaves the rest of @attr as it is. */
int lsevents_event_attr(const struct lsevents_event *event, int part, struct perf_event_attr *attr,
			struct lsevents_message *error);

/* They give an enum lsevents_verdict and an enum lsevents_comparable, with the reason in @why. */
int lsevents_divide(const struct lsevents_event *misses, const struct lsevents_event *accesses,
		    struct lsevents_message *why);
int lsevents_compare(const struct lsevents_event *a, const struct lsevents_event *b,
		     struct lsevents_message *why);

/* Count in kernel mode too. */
#define LSEVENTS_COUNT_KERNEL 1
/* Count all threads of the process, and the threads and children that they start. */
#define LSEVENTS_COUNT_PROCESS 2
/* Count nothing until the process with that pid calls execve(). */
#define LSEVENTS_COUNT_FROM_EXEC 4
/* Leave the hardware's counters to others while stopped. A start and a stop then cost more. */
#define LSEVENTS_COUNT_SHARING 8

/**
 * struct lsevents_counter_options - what a counter counts. Members that are 0 have their defaults
 * @size: sizeof(struct lsevents_counter_options)
 * @flags: any of the four above
 * @pid: the thread or process to count, in place of the caller's
 */
struct lsevents_counter_options {
	size_t size;
	unsigned long flags;
	long pid;
};

enum lsevents_quality { LSEVENTS_NO_COUNT, LSEVENTS_ESTIMATE, LSEVENTS_COUNTED };

/*
 * @events is a list such as "instructions,loads_past_llc,r412e". With NULL for @machine, the
 * counter opens this machine itself. With NULL for @options, it counts the calling thread in user
 * mode. Only one thread at a time may use a counter.
 */
int lsevents_counter_open(struct lsevents_counter **counter, struct lsevents_machine *machine,
			  const char *events, const struct lsevents_counter_options *options,
			  struct lsevents_message *error);
void lsevents_counter_close(struct lsevents_counter *counter);

/* Each stop adds to the counts, until a reset. */
int lsevents_counter_start(struct lsevents_counter *counter);
int lsevents_counter_stop(struct lsevents_counter *counter);
int lsevents_counter_reset(struct lsevents_counter *counter);

/* @index counts the names of the list from 0. The name is NULL after the last. */
const char *lsevents_counter_name(const struct lsevents_counter *counter, int index);
const struct lsevents_event *lsevents_counter_event(const struct lsevents_counter *counter,
						    int index, int pmu);

/* They give the total and the count on one type of core, or a negative errno if there is none. */
long long lsevents_counter_value(const struct lsevents_counter *counter, int index);
long long lsevents_counter_value_on(const struct lsevents_counter *counter, int index, int pmu);

/* They give the total's enum lsevents_quality, and the second also the reason. */
int lsevents_counter_quality(const struct lsevents_counter *counter, int index);
int lsevents_counter_why(const struct lsevents_counter *counter, int index,
			 struct lsevents_message *why);

#ifdef LSE_EXPORT_API
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
