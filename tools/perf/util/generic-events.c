// SPDX-License-Identifier: GPL-2.0
/* The generic events' names, and what the kernel says about them. */

#include <api/fs/fs.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/bits.h>
#include <linux/ctype.h>
#include <linux/kernel.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "evsel.h"
#include "generic-events.h"
#include "pmu.h"

#define HW(_id, _dir, _file, _alias)					\
	[PERF_COUNT_HW_##_id] = {					\
		PERF_TYPE_HARDWARE, PERF_COUNT_HW_##_id, _dir, _file, NULL, _alias }

static struct generic_event events[GENERIC_EVENTS_MAX] = {
	HW(CPU_CYCLES, "cycles", "cpu-cycles", "cycles"),
	HW(INSTRUCTIONS, "instructions", "instructions", NULL),
	HW(CACHE_REFERENCES, "cache-references", "cache-references", NULL),
	HW(CACHE_MISSES, "cache-misses", "cache-misses", NULL),
	HW(BRANCH_INSTRUCTIONS, "branches", "branch-instructions", "branches"),
	HW(BRANCH_MISSES, "branch-misses", "branch-misses", NULL),
	HW(BUS_CYCLES, "bus-cycles", "bus-cycles", NULL),
	HW(STALLED_CYCLES_FRONTEND, "stalled-cycles-frontend", "stalled-cycles-frontend",
	   "idle-cycles-frontend"),
	HW(STALLED_CYCLES_BACKEND, "stalled-cycles-backend", "stalled-cycles-backend",
	   "idle-cycles-backend"),
	HW(REF_CPU_CYCLES, "ref-cycles", "ref-cycles", NULL),
};

static void name_cache_event(struct generic_event *event, u8 cache, u8 op, u8 result)
{
	event->type = PERF_TYPE_HW_CACHE;
	event->id = cache | op << 8 | result << 16;
	__evsel__hw_cache_type_op_res_name(cache, op, result, event->dir, sizeof(event->dir));
	for (size_t i = 0; event->dir[i]; i++)
		event->file[i] = event->dir[i] == '-' ? '_' : tolower(event->dir[i]);
	event->name = evsel__is_cache_op_valid(cache, op) ? event->dir : event->file;
}

static void name_events(void)
{
	struct generic_event *event = events;

	for (; event < events + PERF_COUNT_HW_MAX; event++)
		event->name = event->file;

	for (u8 cache = 0; cache < PERF_COUNT_HW_CACHE_MAX; cache++) {
		for (u8 op = 0; op < PERF_COUNT_HW_CACHE_OP_MAX; op++) {
			for (u8 result = 0; result < PERF_COUNT_HW_CACHE_RESULT_MAX; result++)
				name_cache_event(event++, cache, op, result);
		}
	}
}

/**
 * generic_events() - the table of generic events
 *
 * Return: GENERIC_EVENTS_MAX entries: the hardware events by ID, then the rest.
 */
const struct generic_event *generic_events(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, name_events);

	return events;
}

/* Return the event with this type and this config, less any PMU type, or NULL. */
const struct generic_event *generic_events__by_id(u32 type, u64 id)
{
	const struct generic_event *all = generic_events();

	for (int i = 0; i < GENERIC_EVENTS_MAX; i++) {
		if (all[i].type == type && all[i].id == id)
			return &all[i];
	}

	return NULL;
}

/* Return the event that has the first @len bytes of @name as a name in sysfs, or NULL. */
const struct generic_event *generic_events__by_name(const char *name, size_t len)
{
	const struct generic_event *all = generic_events();

	for (int i = 0; len && len < sizeof(all->dir) && i < GENERIC_EVENTS_MAX; i++) {
		if ((!all[i].dir[len] && !strncasecmp(name, all[i].dir, len)) ||
		    (!all[i].file[len] && !strncasecmp(name, all[i].file, len)))
			return &all[i];
	}

	return NULL;
}

/* The place of an event in generic_events(). */
int generic_event__index(const struct generic_event *event)
{
	return event - events;
}

/* The name that users know best. */
const char *generic_event__name(const struct generic_event *event)
{
	return event->type == PERF_TYPE_HARDWARE ? event->dir : event->name;
}

/* The one line of a PMU's file, or "". */
static void read_terms(struct perf_pmu *pmu, const char *name, char *terms, size_t size)
{
	char path[PATH_MAX], *text;
	size_t len, end = 0;

	terms[0] = '\0';
	if (!perf_pmu__pathname_scnprintf(path, sizeof(path), pmu->name, name) ||
	    filename__read_str(path, &text, &len))
		return;

	/* Some kernels pad the files of a hybrid PMU with NULs. */
	while (len && (isspace(text[len - 1]) || !text[len - 1]))
		len--;
	while (end < len && text[end] >= ' ' && text[end] <= '~')
		end++;

	/* A part of the text could still parse, as another event. */
	if (len && end == len && len < size)
		scnprintf(terms, size, "%.*s", (int)len, text);
	free(text);
}

static void read_encoding(struct perf_pmu *pmu, const struct generic_event *event, char *terms)
{
	char name[NAME_MAX];

	scnprintf(name, sizeof(name), "generic_events/%s/encoding", event->dir);
	read_terms(pmu, name, terms, GENERIC_ENCODING_SIZE);
}

/*
 * Not by way of the PMU's aliases: there, a vendor's event of the same name
 * replaces the kernel's terms.
 */
static bool parse_terms(struct perf_pmu *pmu, const char *terms, struct perf_event_attr *attr)
{
	return terms[0] && !perf_pmu__config_string(pmu, attr, terms);
}

static __u64 raw_config(struct perf_pmu *pmu, u32 type, u32 id, __u64 *config1)
{
	const struct generic_event *event = generic_events__by_id(type, id);
	char name[NAME_MAX], terms[GENERIC_ENCODING_SIZE];
	struct perf_event_attr attr = {};

	*config1 = 0;
	if (!event)
		return 0;

	/* A driver's own file in events/ need not be what opens, so it comes second. */
	read_encoding(pmu, event, terms);
	if (!terms[0] && !perf_pmu__has_generic_event(pmu, event)) {
		scnprintf(name, sizeof(name), "events/%s", event->file);
		read_terms(pmu, name, terms, sizeof(terms));
	}
	if (!parse_terms(pmu, terms, &attr))
		return 0;

	*config1 = attr.config1;
	return attr.config;
}

/**
 * perf_pmu__event() - the raw config of a generic hardware event
 * @pmu: a core PMU
 * @id: one of enum perf_hw_id
 *
 * Return: the config, or 0 if the PMU has no valid file for @id. On some
 * architectures, 0 is also the config of cycles.
 */
__u64 perf_pmu__event(struct perf_pmu *pmu, unsigned int id)
{
	__u64 config1;

	return raw_config(pmu, PERF_TYPE_HARDWARE, id, &config1);
}

/**
 * perf_pmu__cache_event() - the raw config and config1 of a generic cache event
 * @pmu: a core PMU
 * @id: cache | op << 8 | result << 16
 * @config1: receives config1, or 0
 *
 * Return: the config, or 0 if the PMU has no valid file for @id.
 */
__u64 perf_pmu__cache_event(struct perf_pmu *pmu, unsigned int id, __u64 *config1)
{
	return raw_config(pmu, PERF_TYPE_HW_CACHE, id, config1);
}

/**
 * perf_pmu__lists_generic_events() - does the kernel say which events a PMU has?
 * @pmu: the PMU
 *
 * Return: false if only opening an event can tell.
 */
bool perf_pmu__lists_generic_events(struct perf_pmu *pmu)
{
	return pmu->is_core && perf_pmu__file_exists(pmu, "generic_events");
}

/* RISC-V's SBI PMU. A lost encoding alone must not be put down to the firmware. */
bool perf_pmu__firmware_chooses(struct perf_pmu *pmu)
{
	return perf_pmu__file_exists(pmu, "format/firmware");
}

/**
 * perf_pmu__has_generic_event() - look an event up in generic_events/
 * @pmu: the PMU
 * @event: the event
 *
 * events/ cannot tell: x86 has files there for events that do not open.
 *
 * Return: true if it is listed.
 */
bool perf_pmu__has_generic_event(struct perf_pmu *pmu, const struct generic_event *event)
{
	char name[NAME_MAX];

	scnprintf(name, sizeof(name), "generic_events/%s", event->dir);

	return perf_pmu__file_exists(pmu, name);
}

/**
 * perf_pmu__generic_events() - look all events up in generic_events/
 * @pmu: the PMU
 * @type: the type of the events to look up, or PERF_TYPE_MAX for both
 *
 * Return: a bit for each that is listed, by generic_event__index().
 */
u64 perf_pmu__generic_events(struct perf_pmu *pmu, u32 type)
{
	char path[PATH_MAX];
	u64 listed = 0;
	int dir = -1;

	/* Walking the whole path for each event costs as much as probing it. */
	if (perf_pmu__pathname_scnprintf(path, sizeof(path), pmu->name, "generic_events"))
		dir = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (dir < 0)
		return 0;

	for (int i = 0; i < GENERIC_EVENTS_MAX; i++) {
		const struct generic_event *event = &generic_events()[i];

		if ((type == PERF_TYPE_MAX || type == event->type) &&
		    !faccessat(dir, event->dir, F_OK, 0))
			listed |= BIT_ULL(i);
	}
	close(dir);

	return listed;
}

/**
 * generic_mapping__read() - look an event up in sysfs, and read its encoding
 * @map: receives the answer
 * @pmu: a core PMU
 * @event: the event
 */
void generic_mapping__read(struct generic_mapping *map, struct perf_pmu *pmu,
			   const struct generic_event *event)
{
	struct perf_event_attr attr = {};

	*map = (struct generic_mapping) { .event = event };
	read_encoding(pmu, event, map->encoding);
	map->listed = map->encoding[0] || perf_pmu__has_generic_event(pmu, event);
	map->firmware = map->listed && !map->encoding[0] && perf_pmu__firmware_chooses(pmu);
	map->parsed = parse_terms(pmu, map->encoding, &attr);
}
