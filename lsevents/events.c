// SPDX-License-Identifier: GPL-2.0
/* The 52 generic events, and the ways in which perf lets them be spelled. */

#include <stdbool.h>
#include <string.h>
#include <strings.h>

#include "events.h"
#include "report.h"

const char *const event_names[NR_EVENTS] = {
	"cycles", "instructions", "cache-references", "cache-misses", "branches", "branch-misses",
	"bus-cycles", "stalled-cycles-frontend", "stalled-cycles-backend", "ref-cycles",
	"L1-dcache-loads", "L1-dcache-load-misses", "L1-dcache-stores", "L1-dcache-store-misses",
	"L1-dcache-prefetches", "L1-dcache-prefetch-misses",
	"L1-icache-loads", "L1-icache-load-misses", "L1-icache-stores", "L1-icache-store-misses",
	"L1-icache-prefetches", "L1-icache-prefetch-misses",
	"LLC-loads", "LLC-load-misses", "LLC-stores", "LLC-store-misses",
	"LLC-prefetches", "LLC-prefetch-misses",
	"dTLB-loads", "dTLB-load-misses", "dTLB-stores", "dTLB-store-misses",
	"dTLB-prefetches", "dTLB-prefetch-misses",
	"iTLB-loads", "iTLB-load-misses", "iTLB-stores", "iTLB-store-misses",
	"iTLB-prefetches", "iTLB-prefetch-misses",
	"branch-loads", "branch-load-misses", "branch-stores", "branch-store-misses",
	"branch-prefetches", "branch-prefetch-misses",
	"node-loads", "node-load-misses", "node-stores", "node-store-misses",
	"node-prefetches", "node-prefetch-misses",
};

static const char *const hardware_aliases[NR_HARDWARE] = {
	[PERF_COUNT_HW_CPU_CYCLES]		= "cpu-cycles",
	[PERF_COUNT_HW_BRANCH_INSTRUCTIONS]	= "branch-instructions",
	[PERF_COUNT_HW_STALLED_CYCLES_FRONTEND]	= "idle-cycles-frontend",
	[PERF_COUNT_HW_STALLED_CYCLES_BACKEND]	= "idle-cycles-backend",
};

#define MAX_SPELLINGS 5

static const char *const caches[][MAX_SPELLINGS] = {
	[PERF_COUNT_HW_CACHE_L1D]	= { "L1-dcache", "L1-d", "L1d", "L1-data" },
	[PERF_COUNT_HW_CACHE_L1I]	= { "L1-icache", "L1-i", "L1i", "L1-instruction" },
	[PERF_COUNT_HW_CACHE_LL]	= { "LLC", "L2" },
	[PERF_COUNT_HW_CACHE_DTLB]	= { "dTLB", "d-TLB", "data-TLB" },
	[PERF_COUNT_HW_CACHE_ITLB]	= { "iTLB", "i-TLB", "instruction-TLB" },
	[PERF_COUNT_HW_CACHE_BPU]	= { "branch", "branches", "BPU", "BTB", "BPC" },
	[PERF_COUNT_HW_CACHE_NODE]	= { "node" },
}, *const operations[][MAX_SPELLINGS] = {
	[PERF_COUNT_HW_CACHE_OP_READ]		= { "load", "loads", "read" },
	[PERF_COUNT_HW_CACHE_OP_WRITE]		= { "store", "stores", "write" },
	[PERF_COUNT_HW_CACHE_OP_PREFETCH]	= { "prefetch", "prefetches", "speculative-read",
						    "speculative-load" },
}, *const results[][MAX_SPELLINGS] = {
	[PERF_COUNT_HW_CACHE_RESULT_ACCESS]	= { "refs", "reference", "ops", "access" },
	[PERF_COUNT_HW_CACHE_RESULT_MISS]	= { "misses", "miss" },
};

/* Return the event that has exactly this name in generic_events/, or -1. */
int event_by_name(const char *name)
{
	int event = NR_EVENTS - 1;

	while (event >= 0 && strcmp(name, event_names[event]))
		event--;

	return event;
}

/* Take one of @table's words off @text, and return its row, or -1. */
static int take(const char **text, const char *const table[][MAX_SPELLINGS], int rows)
{
	for (int i = 0; i < rows * MAX_SPELLINGS; i++) {
		const char *word = table[i / MAX_SPELLINGS][i % MAX_SPELLINGS];
		size_t len = word ? strlen(word) : 0;

		if (!len || strncasecmp(*text, word, len) || !strchr("-", (*text)[len]))
			continue;

		*text += len + ((*text)[len] && (*text)[len + 1]);
		return i / MAX_SPELLINGS;
	}

	return -1;
}

/* The operation and the result come in either order, and loads and accesses go unsaid. */
static int cache_event(const char *text)
{
	int cache = take(&text, caches, ARRAY_SIZE(caches));
	int result = take(&text, results, ARRAY_SIZE(results));
	int op = take(&text, operations, ARRAY_SIZE(operations));

	if (result < 0)
		result = take(&text, results, ARRAY_SIZE(results));
	if (cache < 0 || *text)
		return -1;

	return NR_HARDWARE + cache * NR_PER_CACHE +
	       (op < 0 ? 0 : op) * PERF_COUNT_HW_CACHE_RESULT_MAX + (result < 0 ? 0 : result);
}

/* Return the event that perf would take @text for, in any letter case, or -1. */
int event_by_spelling(const char *text)
{
	char name[64] = "";

	if (strlen(text) >= sizeof(name))
		return -1;
	for (size_t i = 0; text[i]; i++)
		name[i] = text[i] == '_' ? '-' : text[i];

	for (int event = 0; event < NR_HARDWARE; event++) {
		if (!strcasecmp(name, event_names[event]) ||
		    (hardware_aliases[event] && !strcasecmp(name, hardware_aliases[event])))
			return event;
	}

	return cache_event(name);
}

/* The name that a hardware event has in events/ on x86 and POWER. */
const char *hardware_file(int event)
{
	bool renamed = event == PERF_COUNT_HW_CPU_CYCLES ||
		       event == PERF_COUNT_HW_BRANCH_INSTRUCTIONS;

	return renamed ? hardware_aliases[event] : event_names[event];
}

struct perf_event_attr event_attr(int event)
{
	struct perf_event_attr attr = { .type = PERF_TYPE_HARDWARE, .config = event };
	int n = event - NR_HARDWARE;

	if (n >= 0) {
		attr.type = PERF_TYPE_HW_CACHE;
		attr.config = n / NR_PER_CACHE |
			      n % NR_PER_CACHE / PERF_COUNT_HW_CACHE_RESULT_MAX << 8 |
			      n % PERF_COUNT_HW_CACHE_RESULT_MAX << 16;
	}

	return attr;
}
