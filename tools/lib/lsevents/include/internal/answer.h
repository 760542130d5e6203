/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/* For lsevents: the generic events and the measures of a machine. */
#ifndef __LSEVENTS_INTERNAL_ANSWER_H
#define __LSEVENTS_INTERNAL_ANSWER_H

#include "explain.h"
#include "machine.h"

enum lse_state {
	LSE_MAY_EXIST,
	LSE_PRESENT,
	LSE_NO_MAPPING,
	LSE_HIDDEN,
	LSE_NOT_OFFERED,
};

enum lse_certainty { LSE_AMBIGUOUS, LSE_PREDICTED, LSE_EXACT };

/**
 * struct lse_older - a trust that an event has on older kernels, and not on the newest
 * @next: the next older one
 * @trust: that trust
 * @before: the first kernel without it
 * @version: that kernel's version of Linux
 */
struct lse_older {
	struct lse_older *next;
	enum lse_trust trust;
	const struct lse_kernel *before;
	const char *version;
};

/**
 * struct lse_candidate - what an ambiguous event may be
 * @encoding: its terms, or NULL if it would not exist
 * @cpuid: a CPU on which it is so
 * @kernel: the version of the oldest kernel in which it is so
 * @condition: an enum lse_mapping_cause if something else than the CPU and kernel decides, or 0
 * @where: all such machines in words, such as "Linux 6.14 to 7.1". lse_answer() sets it
 */
struct lse_candidate {
	const char *encoding;
	const char *cpuid;
	const char *kernel;
	int condition;
	const char *where;
};

/**
 * struct lse_mapped - a generic event on one PMU
 * @state: whether it exists, or why not
 * @certainty: of @state and @encoding
 * @encoding: its terms, also if it is hidden; or LSE_UNKNOWN_TERMS; or NULL if it has none
 * @cause: unless it is present, an enum lse_mapping_cause
 * @detail: what the words of @cause quote, or NULL
 * @why: those words
 * @candidates: if it is ambiguous, oldest first
 * @nr_candidates: how many
 * @older: if no kernel was named, its other trusts on older kernels, the newest first; or NULL
 */
struct lse_mapped {
	enum lse_state state;
	enum lse_certainty certainty;
	const char *encoding;
	int cause;
	const char *detail, *why;
	const struct lse_candidate *candidates;
	size_t nr_candidates;
	struct lse_older *older;
};

/**
 * struct lse_pmu - a core PMU with its mappings
 * @core: its name, its CPU, and what else its meanings depend on
 * @name_is_guessed: the firmware chooses its name, and the machine was not seen running
 * @cpus: the list of its CPUs, or NULL if it has them all or they are not known
 * @type: its type, or 0 if that is not known
 * @extended_type: what goes into bits 63:32 of a generic config; 0 if nothing, or not known
 * @general: the number of general counters, or -1
 * @fixed: the number of fixed counters, or -1
 * @guesses: the CPUs and kernels that fit
 * @events: each generic event
 */
struct lse_pmu {
	struct lse_core core;
	bool name_is_guessed;
	const char *cpus;
	uint32_t type, extended_type;
	int general, fixed;
	const struct lse_guess *guesses;
	struct lse_mapped events[LSE_NR_EVENTS];
};

/**
 * struct lse_mapping - each generic event's encoding on a machine, and how sure that is
 * @cpu: the name of the CPU's model, or NULL
 * @cpuid: its identifier
 * @release: the kernel that this is for, or "unknown"
 * @kernel: the same in words, such as "Linux 6.8"
 * @kernels: if it is unknown, the kernels that fit, in words; or else NULL
 * @from_kernel: that kernel gave the encodings itself
 * @predicted_from: or else the version of the nearest kernel of the history that fits, or NULL
 * @source: in a phrase, where the encodings are from
 * @hybrid: the machine has several types of core, even if @pmus keeps only one
 * @no_pmu: the kernel has no core PMU, so @pmus are what it could have
 * @forbidden: why this user may open no event, and the remedy, or NULL
 * @noted: what the user must know
 * @detailed: what only a full answer shows
 * @notes: @noted in words, and the notes that words/ adds
 * @details: the same for @detailed
 * @on_following: the one of @notes on events that name no PMU, or NULL
 * @nr_pmus: how many of @pmus are set
 * @pmus: the core PMUs
 */
struct lse_mapping {
	const char *cpu;
	const char *cpuid;
	const char *release;
	const char *kernel, *kernels;
	bool from_kernel;
	const char *predicted_from;
	const char *source;
	bool hybrid, no_pmu;
	const char *forbidden;
	struct lse_cause *noted, *detailed;
	struct lse_texts notes, details;
	const char *on_following;
	int nr_pmus;
	struct lse_pmu pmus[LSE_MAX_PMUS];
};

/* One of the things that an ambiguous event may be, and what is said of it there. */
struct lse_possibility {
	struct lse_candidate candidate;
	struct lse_explanation said;
};

/**
 * struct lse_answer - a generic event on a PMU of a machine
 * @certainty: its mapping's, or ambiguous if the machine's possible CPUs count different things
 * @encoding: its terms, or LSE_UNKNOWN_TERMS, or NULL if it has none
 * @said: what holds whichever of @candidates is the true one
 * @candidates: if it is ambiguous
 * @nr_candidates: how many
 * @disagree: they count different things, so the trust is unknown
 * @rate_depends: they agree, but only some of them give a miss rate
 * @older: as in struct lse_mapped
 */
struct lse_answer {
	enum lse_certainty certainty;
	const char *encoding;
	struct lse_explanation said;
	struct lse_possibility *candidates;
	size_t nr_candidates;
	bool disagree, rate_depends;
	const struct lse_older *older;
};

/* With LSE_BRIEFLY, an explanation has only its fields, trust, label and text. */
enum lse_depth { LSE_BRIEFLY, LSE_FULLY };

int lse_answer(struct lse_pool *pool, struct lse_answer *answer, const struct lse_machine *machine,
	       const struct lse_pmu *pmu, int event, enum lse_depth depth);

/* Each is LSE_MAY_FOLLOW also for a machine that has only one core type online. */
enum lse_following lse_machine_following(const struct lse_machine *machine);
enum lse_following lse_following(const struct lse_machine *machine, int event);

#define LSE_MAX_PARTS	4

/**
 * struct lse_measure - a quantity with one definition on every CPU
 * @name: such as "loads_past_llc"
 * @says: that definition, in sentences
 * @counts: the same as fields; it leaves the others open
 * @generic: a bit for each generic event that it can replace
 * @choices: the ways to count it, the best first and then NULL. Each has the names of up to
 *	LSE_MAX_PARTS events whose counts add, with spaces between
 */
struct lse_measure {
	const char *name;
	const char *says;
	struct lse_counts counts;
	uint64_t generic;
	const char *const *choices;
};

/* The worst grade comes first. */
enum lse_grade { LSE_GRADE_NONE, LSE_GRADE_NEAR, LSE_GRADE_EXACT };

/* One of the events whose counts add up to a measure, by its vendor's or else its generic name. */
struct lse_part {
	const char *name;
	const char *encoding;
};

/**
 * struct lse_graded - a measure on one PMU
 * @grade: how well its events fit the definition
 * @difference: if that is near, sentences on how they depart from it, or else NULL
 * @caveat: sentences on what else to know of the events, or NULL
 * @counts: the fields of their sum, for lse_comparable() and lse_label()
 * @nr_parts: how many of @parts are set; 0 if the grade is none
 * @parts: the events
 * @meanings: what each of them counts
 */
struct lse_graded {
	enum lse_grade grade;
	const char *difference;
	const char *caveat;
	struct lse_counts counts;
	int nr_parts;
	struct lse_part parts[LSE_MAX_PARTS];
	struct lse_meaning meanings[LSE_MAX_PARTS];
};

/**
 * struct lse_row - what the name of a row of perf's output stands for
 * @measure: the measure
 * @part: which of the events of its sum this is, from 0
 * @nr_parts: how many the sum has; 1 if the row is the whole measure
 * @pmu: on a CPU with several types of core, the PMU, which points into the name; or else NULL
 *
 * The name is MEASURE[.1of2][.PMU]. The measures cycles, instructions and branches have the names
 * of generic events, so on a CPU with one type of core such a row can be either.
 */
struct lse_row {
	const struct lse_measure *measure;
	int part, nr_parts;
	const char *pmu;
};

extern const char *const lse_grade_names[];
extern const struct lse_measure lse_measures[];
extern const int lse_nr_measures;

/* These two return NULL if there is none. */
const struct lse_measure *lse_measure_by_name(const char *name);
const struct lse_measure *lse_measure_for(int event);

const char *lse_row_name(struct lse_pool *pool, const struct lse_row *row);
bool lse_parse_row(struct lse_row *row, const char *name);
const char *lse_too_few_counters(struct lse_pool *pool, const struct lse_pmu *pmu,
				 const int *needed, int others);
int lse_room_for_group(const struct lse_pmu *pmu);
const char *lse_why_no_counters(struct lse_pool *pool, const struct lse_machine *machine,
				const struct lse_mapping *mapping, const struct lse_arch *arch,
				bool assumed);

#endif
