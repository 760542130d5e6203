// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* From fields to judgements, by one rule each. */

#include <string.h>

#include "judge/judge.h"

/* Two counts that differ in one of these fields cannot be compared at all. */
#define IN_SUBJECT (LSE_IN_STRUCTURE | LSE_IN_OUTCOME | LSE_IN_SERVED_BY | LSE_IN_CLOCK | \
		    LSE_IN_STALL)

static const struct lse_counts hardware_promises[LSE_NR_HARDWARE] = {
	[PERF_COUNT_HW_CPU_CYCLES] = {
		.unit = LSE_CYCLE, .structure = LSE_PIPELINE, .clock = LSE_CORE_CLOCK },
	[PERF_COUNT_HW_INSTRUCTIONS] = {
		.unit = LSE_INSTRUCTION, .structure = LSE_PIPELINE, .stage = LSE_RETIRED },
	[PERF_COUNT_HW_CACHE_REFERENCES] = {
		.structure = LSE_CACHE, .last = true },
	[PERF_COUNT_HW_CACHE_MISSES] = {
		.structure = LSE_CACHE, .last = true, .outcome = LSE_MISS },
	[PERF_COUNT_HW_BRANCH_INSTRUCTIONS] = {
		.structure = LSE_PREDICTOR, .stage = LSE_RETIRED },
	[PERF_COUNT_HW_BRANCH_MISSES] = {
		.structure = LSE_PREDICTOR, .outcome = LSE_MISS },
	[PERF_COUNT_HW_BUS_CYCLES] = {
		.unit = LSE_CYCLE, .structure = LSE_PIPELINE, .clock = LSE_BUS_CLOCK },
	[PERF_COUNT_HW_STALLED_CYCLES_FRONTEND] = {
		.unit = LSE_CYCLE, .structure = LSE_PIPELINE, .stall = LSE_FRONTEND },
	[PERF_COUNT_HW_STALLED_CYCLES_BACKEND] = {
		.unit = LSE_CYCLE, .structure = LSE_PIPELINE, .stall = LSE_BACKEND },
	[PERF_COUNT_HW_REF_CPU_CYCLES] = {
		.unit = LSE_CYCLE, .structure = LSE_PIPELINE, .clock = LSE_REFERENCE_CLOCK },
}, load_promises[PERF_COUNT_HW_CACHE_MAX] = {
	[PERF_COUNT_HW_CACHE_L1D] = { .structure = LSE_CACHE, .kinds = LSE_LOAD, .level = 1 },
	[PERF_COUNT_HW_CACHE_L1I] = { .structure = LSE_CACHE, .kinds = LSE_FETCH, .level = 1 },
	[PERF_COUNT_HW_CACHE_LL] = { .structure = LSE_CACHE, .kinds = LSE_LOAD, .last = true },
	[PERF_COUNT_HW_CACHE_DTLB] = { .structure = LSE_TLB, .kinds = LSE_LOAD, .level = 1 },
	[PERF_COUNT_HW_CACHE_ITLB] = { .structure = LSE_TLB, .kinds = LSE_FETCH, .level = 1 },
	[PERF_COUNT_HW_CACHE_BPU] = { .structure = LSE_PREDICTOR },
	[PERF_COUNT_HW_CACHE_NODE] = { .structure = LSE_MEMORY, .kinds = LSE_LOAD },
};

static struct lse_counts cache_promise(uint64_t config)
{
	struct lse_counts promise = load_promises[config & 0xff];
	uint8_t op = config >> 8, result = config >> 16;

	if (op == PERF_COUNT_HW_CACHE_OP_WRITE)
		promise.kinds = (promise.kinds & LSE_FETCH) | LSE_STORE;
	if (op == PERF_COUNT_HW_CACHE_OP_PREFETCH)
		promise.kinds = (promise.kinds & LSE_FETCH) | LSE_PREFETCH;
	if (result == PERF_COUNT_HW_CACHE_RESULT_ACCESS)
		return promise;

	if (promise.structure == LSE_MEMORY)
		promise.served_by = LSE_REMOTE;
	else
		promise.outcome = LSE_MISS;
	/* The name does not say which TLB is missed. */
	if (promise.structure == LSE_TLB)
		promise.level = 0;

	return promise;
}

/* Return what the name of a generic event says. It leaves the other fields open. */
struct lse_counts lse_promise(int event)
{
	struct lse_counts promise = event < LSE_NR_HARDWARE ? hardware_promises[event] :
				    cache_promise(lse_event_config(event));

	promise.outcome = promise.outcome ?: LSE_ANY;
	promise.scope = LSE_THREAD;

	return promise;
}

static unsigned int when(bool differs, enum lse_field field)
{
	return differs ? field : 0;
}

/* Return the enum lse_field bits in which they differ. Their evidence is not compared. */
unsigned int lse_differences(const struct lse_counts *a, const struct lse_counts *b)
{
	return when(a->unit != b->unit, LSE_IN_UNIT) |
	       when(a->structure != b->structure, LSE_IN_STRUCTURE) |
	       when(a->level != b->level || a->last != b->last, LSE_IN_LEVEL) |
	       when(a->kinds != b->kinds, LSE_IN_KINDS) |
	       when(a->outcome != b->outcome, LSE_IN_OUTCOME) |
	       when(a->stage != b->stage, LSE_IN_STAGE) |
	       when(a->scope != b->scope, LSE_IN_SCOPE) |
	       when(a->served_by != b->served_by, LSE_IN_SERVED_BY) |
	       when(a->clock != b->clock, LSE_IN_CLOCK) |
	       when(a->stall != b->stall, LSE_IN_STALL) |
	       when(a->qualifier != b->qualifier, LSE_IN_QUALIFIER);
}

static bool is_time(const struct lse_counts *counts)
{
	return counts->unit == LSE_CYCLE || counts->unit == LSE_SLOT;
}

/* Each access to the first cache is also one to the first TLB. */
static bool is_first_lookup(const struct lse_counts *counts)
{
	return counts->level == 1 && counts->outcome == LSE_ANY;
}

/* Return the enum lse_field bits in which @counts is something else than was promised. */
unsigned int lse_broken_promises(const struct lse_counts *promise, const struct lse_counts *counts)
{
	unsigned int bits = lse_differences(promise, counts);

	if (promise->structure == LSE_TLB && is_first_lookup(promise) && is_first_lookup(counts))
		bits &= ~LSE_IN_STRUCTURE;
	if (promise->last ? counts->last : !promise->level || promise->level == counts->level)
		bits &= ~LSE_IN_LEVEL;
	/* A name for loads allows any unit but time, such as instructions or requests. */
	if (promise->structure != LSE_PIPELINE && !is_time(counts))
		bits &= ~LSE_IN_UNIT;
	if (promise->stage != LSE_RETIRED || counts->stage != LSE_SPECULATIVE)
		bits &= ~LSE_IN_STAGE;
	if (!promise->served_by && counts->served_by != LSE_REMOTE)
		bits &= ~LSE_IN_SERVED_BY;

	return bits & ~(when(!promise->kinds, LSE_IN_KINDS) | when(!promise->clock, LSE_IN_CLOCK) |
			when(!counts->partial, LSE_IN_QUALIFIER));
}

static bool is_broken(const struct lse_counts *counts)
{
	return counts->evidence == LSE_KNOWN_BROKEN;
}

static bool is_unknown(const struct lse_counts *counts)
{
	return !counts->structure || counts->evidence >= LSE_BORROWED;
}

enum lse_trust lse_trust(int event, const struct lse_counts *counts)
{
	struct lse_counts promise = lse_promise(event);

	if (is_broken(counts))
		return LSE_BROKEN;
	if (is_unknown(counts))
		return LSE_UNKNOWN;

	return lse_broken_promises(&promise, counts) ? LSE_MISLEADING : LSE_OK;
}

/* Is the event misleading only because it counts more kinds than its name says? */
bool lse_is_wider(int event, const struct lse_counts *counts)
{
	struct lse_counts promise = lse_promise(event);

	return lse_trust(event, counts) == LSE_MISLEADING &&
	       lse_broken_promises(&promise, counts) == LSE_IN_KINDS &&
	       !(promise.kinds & ~counts->kinds) && counts->kinds != LSE_CODE_PREFETCH;
}

static bool are_disjoint(const struct lse_counts *a, const struct lse_counts *b)
{
	return a->kinds && b->kinds && !(a->kinds & b->kinds);
}

static enum lse_ratio ratio_of_fields(const struct lse_counts *misses,
				      const struct lse_counts *accesses)
{
	unsigned int bits = lse_differences(misses, accesses);
	bool tlb_for_cache = misses->structure == LSE_TLB && is_first_lookup(accesses);

	if (accesses->outcome == LSE_HIT)
		return LSE_RATIO_OVER_HITS;
	if (accesses->structure == LSE_PIPELINE && accesses->unit == LSE_INSTRUCTION)
		return LSE_RATIO_OVER_INSTRUCTIONS;
	if (accesses->outcome == LSE_MISS &&
	    !(bits & (LSE_IN_STRUCTURE | LSE_IN_LEVEL | LSE_IN_OUTCOME)))
		return LSE_RATIO_OVER_MISSES;
	if (accesses->outcome != LSE_ANY || are_disjoint(misses, accesses) ||
	    (misses->outcome != LSE_MISS && misses->outcome != LSE_FILL) ||
	    (bits & (LSE_IN_STRUCTURE | LSE_IN_LEVEL) && !tlb_for_cache))
		return LSE_RATIO_UNRELATED;

	if (bits & LSE_IN_STRUCTURE)
		return LSE_RATIO_STRUCTURES;
	if (misses->outcome == LSE_FILL)
		return LSE_RATIO_FILLS;
	if (bits & (LSE_IN_KINDS | LSE_IN_SCOPE) ||
	    ((misses->partial || accesses->partial) && bits & LSE_IN_QUALIFIER))
		return LSE_RATIO_KINDS;
	if (bits & LSE_IN_STAGE)
		return LSE_RATIO_STAGES;
	/* A walk is an access that has missed the last TLB. */
	if (misses->unit == LSE_WALK && accesses->unit == LSE_ACCESS)
		bits &= ~LSE_IN_UNIT;

	return bits & (LSE_IN_UNIT | LSE_IN_LEVEL) ? LSE_RATIO_UNITS : LSE_RATIO_AMONG;
}

/* Return the sentence with which a fact denies that these misses give a rate, or NULL. */
const char *lse_stated_rough(const struct lse_meaning *misses)
{
	for (int i = 0; i < misses->nr_facts; i++) {
		if (misses->facts[i]->rough)
			return lse_string(misses->facts[i]->rough);
	}

	return NULL;
}

/* Is the quotient of two events a miss rate? The worst case that applies decides. */
enum lse_ratio lse_ratio(const struct lse_meaning *misses, const struct lse_meaning *accesses)
{
	enum lse_ratio ratio = LSE_RATIO_UNKNOWN;

	if (is_broken(&misses->counts) || is_broken(&accesses->counts))
		return LSE_RATIO_BROKEN;
	if (accesses->fields && (misses->fields || accesses->counts.structure == LSE_PIPELINE))
		ratio = ratio_of_fields(&misses->counts, &accesses->counts);
	if (ratio < LSE_RATIO_UNKNOWN)
		return ratio;
	if (is_unknown(&misses->counts) || is_unknown(&accesses->counts))
		return LSE_RATIO_UNKNOWN;

	return lse_stated_rough(misses) ? LSE_RATIO_STATED : ratio;
}

enum lse_verdict lse_verdict(enum lse_ratio ratio)
{
	if (ratio < LSE_RATIO_UNKNOWN)
		return LSE_NO_RATE;

	return ratio == LSE_RATIO_AMONG ? LSE_RATE : LSE_ROUGH;
}

/* A last level whose number is not known may be any other last level. */
static bool is_other_level(const struct lse_counts *a, const struct lse_counts *b)
{
	return a->level && b->level ? a->level != b->level : a->last != b->last;
}

/* Does the machine, and not its kind of core, decide which cache is counted? */
bool lse_is_level_open(const struct lse_counts *counts)
{
	return counts->structure == LSE_CACHE && !counts->level;
}

/* Can two counts be compared? If the level is open, two machines may count different caches. */
enum lse_comparable lse_comparable(const struct lse_counts *a, const struct lse_counts *b,
				   bool one_machine)
{
	unsigned int bits = lse_differences(a, b);

	if (is_broken(a) || is_broken(b))
		return LSE_DIFFERENT;
	if (is_unknown(a) || is_unknown(b))
		return LSE_CANNOT_TELL;
	if (!bits)
		return one_machine || !lse_is_level_open(a) ? LSE_SAME : LSE_NEAR;

	if (bits & IN_SUBJECT || is_other_level(a, b) || are_disjoint(a, b) ||
	    (bits & LSE_IN_UNIT && (is_time(a) || is_time(b))) || a->structure == LSE_OTHER)
		return LSE_DIFFERENT;

	return LSE_NEAR;
}

/* Compare a count with a promise, which leaves some fields open. */
enum lse_comparable lse_keeps_promise(const struct lse_counts *promise,
				      const struct lse_counts *counts)
{
	unsigned int broken = lse_broken_promises(promise, counts);
	unsigned int stated = when(promise->unit, LSE_IN_UNIT) | when(promise->stage, LSE_IN_STAGE);

	if (is_broken(counts))
		return LSE_DIFFERENT;
	if (is_unknown(counts))
		return LSE_CANNOT_TELL;
	if (broken & (IN_SUBJECT | LSE_IN_LEVEL | LSE_IN_UNIT) || are_disjoint(promise, counts))
		return LSE_DIFFERENT;

	return broken || lse_differences(promise, counts) & (stated | LSE_IN_QUALIFIER) ? LSE_NEAR :
											  LSE_SAME;
}

/* What a kernel does with the events that can follow. @follow is NULL if it is not known. */
enum lse_following lse_kernel_following(const char *follow)
{
	return !follow ? LSE_MAY_FOLLOW : !strcmp(follow, "1") ? LSE_FOLLOWS :
	       !strcmp(follow, "0") ? LSE_FOLLOW_IS_OFF :
	       !strcmp(follow, LSE_NO_FOLLOW) ? LSE_KERNEL_CANNOT : LSE_MAY_FOLLOW;
}

/*
 * The rule of kernel/events/generic_follow_open.c. @on_all and @on_some have a bit for each event
 * that every core type has, and that any has. Accesses and their misses are neighbours.
 */
enum lse_following lse_event_following(const char *follow, int event, uint64_t on_all,
				       uint64_t on_some)
{
	bool paired = event >= LSE_NR_HARDWARE || (event >= PERF_COUNT_HW_CACHE_REFERENCES &&
						   event <= PERF_COUNT_HW_BRANCH_MISSES);
	enum lse_following how = lse_kernel_following(follow);

	if (how != LSE_FOLLOWS)
		return how;
	if (!(on_all >> event & 1))
		return LSE_A_TYPE_LACKS_IT;

	return paired && (on_some & ~on_all) >> (event ^ 1) & 1 ? LSE_A_TYPE_LACKS_PARTNER : how;
}
