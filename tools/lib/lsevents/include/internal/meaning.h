/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/* For lsevents and perf: what an encoding counts on a core, in fields. */
#ifndef __LSEVENTS_INTERNAL_MEANING_H
#define __LSEVENTS_INTERNAL_MEANING_H

#include "../../base/encoding.h"
#include "../../base/events.h"
#include "../../base/pool.h"

/* data/meanings/README says what the fields mean. In each, 0 is "unknown, or does not apply". */
enum lse_unit {
	LSE_CYCLE = 1, LSE_SLOT, LSE_INSTRUCTION, LSE_UOP, LSE_ACCESS, LSE_REQUEST, LSE_LINE,
	LSE_WALK,
};

enum lse_structure { LSE_CACHE = 1, LSE_TLB, LSE_PREDICTOR, LSE_MEMORY, LSE_PIPELINE, LSE_OTHER };

enum lse_kind {
	LSE_LOAD = 1, LSE_STORE = 2, LSE_FETCH = 4, LSE_PREFETCH = 8, LSE_TABLE_WALK = 16,
	LSE_WRITEBACK = 32,
};

enum lse_outcome { LSE_ANY = 1, LSE_HIT, LSE_MISS, LSE_FILL, LSE_EVICT, LSE_NR_OUTCOMES };
enum lse_stage { LSE_SPECULATIVE = 1, LSE_EXECUTED, LSE_RETIRED };
enum lse_scope { LSE_THREAD = 1, LSE_CORE, LSE_NODE };
enum lse_served_by { LSE_LOCAL = 1, LSE_REMOTE, LSE_NR_SERVED_BY };
enum lse_clock { LSE_CORE_CLOCK = 1, LSE_REFERENCE_CLOCK, LSE_BUS_CLOCK };
enum lse_stall { LSE_FRONTEND = 1, LSE_BACKEND, LSE_WRONG_GUESS };

/* How well the fields of an event are known, from the best to the worst. */
enum lse_evidence {
	LSE_MEASURED = 1, LSE_LISTED, LSE_DRIVER, LSE_BORROWED, LSE_UNLISTED, LSE_MAY_BE_FILTERED,
	LSE_KNOWN_BROKEN,
};

/* What a verdict rests on. Only the last three can prove that an event is broken. */
enum lse_basis {
	LSE_ON_NOTHING, LSE_ON_OTHER_CPU, LSE_ON_PROVIDER, LSE_ON_DRIVER, LSE_ON_LIST,
	LSE_ON_REASSIGNED, LSE_ON_VENDOR, LSE_ON_COUNTS,
};

/*
 * A fact holds each text as an offset into one string, or 0 for none. Equal texts have equal
 * offsets. Relocating pointers at a program's start would take longer than a whole lookup.
 */
const char *lse_string(uint32_t place);

/* The qualifier of an ambiguous event whose candidates have different ones. */
#define LSE_VARIES UINT32_MAX

/* What an event counts, or what a name promises. */
struct lse_counts {
	uint8_t unit, structure, level, kinds, outcome, stage, scope, served_by, clock, stall;
	uint8_t evidence;
	bool last, partial;
	uint32_t qualifier;
};

enum lse_key { LSE_BY_ENCODING, LSE_BY_REQUEST, LSE_BY_RESPONSE };

/* A section of a file in data/meanings/, whose README describes the members. */
struct lse_fact {
	uint32_t title, source, cpus, events;
	uint16_t first_key;
	uint8_t nr_keys, key, proof;
	struct lse_counts counts;
	uint32_t says, label, reason, caveat, erratum, rough;
	uint32_t name, terms, pmu;
};

/**
 * struct lse_filter - the events that a hypervisor keeps from counting, though they may open
 * @all: it gives no PMU at all, so no event can stand in for another
 * @dead: the encodings that are known to read 0, with spaces between, or NULL
 * @why_dead: sentences on those
 * @why_doubted: sentences on the other events for which lse_is_outer() holds, or NULL if they count
 */
struct lse_filter {
	bool all;
	const char *dead, *why_dead, *why_doubted;
};

/**
 * struct lse_core - a core PMU of a CPU model, which need not be this machine's
 * @cpuid: as perf or the history writes it
 * @pmu: the PMU's name
 * @common: on Arm, the names of the common events that it has, with spaces between, or NULL
 * @by_firmware: the firmware decides which events exist, and what they count
 * @no_offcore: it is known to lack the offcore registers, as in many guests
 * @filter: what its hypervisor keeps from counting, or NULL
 */
struct lse_core {
	const char *cpuid;
	const char *pmu;
	const char *common;
	bool by_firmware;
	bool no_offcore;
	const struct lse_filter *filter;
};

/* An encoding that is ambiguous or not known. An event that has no encoding has NULL. */
#define LSE_UNKNOWN_TERMS ""

static inline bool lse_is_unknown_terms(const char *terms)
{
	return terms && !*terms;
}

#define LSE_MAX_FACTS 12

/**
 * struct lse_meaning - what is known of an encoding on a core
 * @counts: the fields; all zeros if nothing is known
 * @offcore: one fact describes its offcore request, and another its response
 * @basis: what the evidence of @counts is
 * @filtered: if the core's filter gave that evidence, its sentences; or else NULL
 * @fields: the fact that gave them, or NULL
 * @nr_facts: how many of @facts are set
 * @facts: all that apply
 */
struct lse_meaning {
	struct lse_counts counts;
	bool offcore;
	enum lse_basis basis;
	const char *filtered;
	const struct lse_fact *fields;
	int nr_facts;
	const struct lse_fact *facts[LSE_MAX_FACTS];
};

bool lse_core_is_among(const struct lse_core *core, const char *patterns);
bool lse_core_lacks_common(const struct lse_core *core, uint64_t code, const char *name);
bool lse_is_outer(const struct lse_counts *counts);
const char *lse_kernel_title(struct lse_pool *pool, const char *text);
const char *lse_vendor_events(const struct lse_core *core, const char *terms, bool *cover);

#endif
