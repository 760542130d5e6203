// SPDX-License-Identifier: GPL-2.0
/* The generic events in perf list, taken from sysfs rather than probed. */

#include <limits.h>
#include <linux/bits.h>
#include <linux/compiler.h>
#include <linux/kernel.h>
#include <string.h>

#include "debug.h"
#include "event.h"
#include "generic-events.h"
#include "generic-events-list.h"
#include "pmu.h"
#include "pmus.h"
#include "print-events.h"

/* Print an event that has its encoding. Code that knows what that counts can replace this. */
void __weak print_generic_details(const struct print_callbacks *print_cb, void *print_state,
				  struct generic_list_entry *entry,
				  const struct generic_mapping *map __maybe_unused)
{
	print_generic_entry(print_cb, print_state, entry);
}

static void print_event(const struct print_callbacks *print_cb, void *print_state,
			struct perf_pmu *pmu, const struct generic_event *event, bool details)
{
	char alias[2 * NAME_MAX], encoding[NAME_MAX + GENERIC_ENCODING_SIZE];
	struct generic_list_entry entry = {
		.pmu	= pmu,
		.type	= event->type,
		.name	= event->name,
		.alias	= event->alias,
	};
	struct generic_mapping map;

	if (entry.type == PERF_TYPE_HW_CACHE) {
		scnprintf(alias, sizeof(alias), "%s/%s/", pmu->name, entry.name);
		entry.alias = alias;
	}
	if (!details) {
		print_generic_entry(print_cb, print_state, &entry);
		return;
	}

	generic_mapping__read(&map, pmu, event);
	scnprintf(encoding, sizeof(encoding), "%s/%s/", pmu->name, map.encoding);
	entry.encoding = map.firmware ? NULL : encoding;
	print_generic_details(print_cb, print_state, &entry, &map);
}

static bool any_pmu_lists(void)
{
	struct perf_pmu *pmu = NULL;

	while ((pmu = perf_pmus__scan_core(pmu)) && !perf_pmu__lists_generic_events(pmu))
		;

	return pmu;
}

/* sysfs lists the events to a user who may open none. Only some kernels have level 3. */
static void warn_if_forbidden(void)
{
	static bool checked;

	if (!checked && perf_event_paranoid() > 2 &&
	    !is_event_supported(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY))
		pr_warning("These events exist, but kernel.perf_event_paranoid lets you open none.\n");
	checked = true;
}

/* Print the events but those that have a bit in @skip. Return a bit for each that was printed. */
static u64 print_pmu(const struct print_callbacks *print_cb, void *print_state, u32 type,
		     struct perf_pmu *pmu, u64 skip)
{
	bool probe = !perf_pmu__lists_generic_events(pmu);
	u64 listed = perf_pmu__generic_events(pmu, type), printed = 0;

	for (int i = 0; i < GENERIC_EVENTS_MAX; i++) {
		const struct generic_event *event = &generic_events()[i];
		u64 config = event->id | (u64)pmu->type << PERF_PMU_TYPE_SHIFT;

		if (event->type != type || skip & BIT_ULL(i) ||
		    !(probe ? is_event_supported(type, config) : listed >> i & 1))
			continue;

		print_event(print_cb, print_state, pmu, event, print_cb->details && !probe);
		printed |= BIT_ULL(i);
	}

	return printed;
}

/**
 * print_generic_events() - print the events of one type that each core PMU lists
 * @print_cb: how to print
 * @print_state: for @print_cb
 * @type: PERF_TYPE_HARDWARE or PERF_TYPE_HW_CACHE
 *
 * A PMU that failed to list its events, beside one that did, is probed.
 *
 * Return: false if the kernel lists none, and the caller has to probe.
 */
bool print_generic_events(const struct print_callbacks *print_cb, void *print_state, u32 type)
{
	bool once = print_cb->names_only && type == PERF_TYPE_HARDWARE;
	struct perf_pmu *pmu = NULL;
	u64 printed = 0;

	if (!any_pmu_lists())
		return false;

	warn_if_forbidden();
	while ((pmu = perf_pmus__scan_core(pmu)))
		printed |= print_pmu(print_cb, print_state, type, pmu, once ? printed : 0);

	return true;
}

/**
 * generic_events__has_hw_event() - ask sysfs whether any core PMU has an event
 * @id: one of enum perf_hw_id
 * @supported: receives the answer
 *
 * Return: false if the kernel does not say, and the caller has to probe.
 */
bool generic_events__has_hw_event(unsigned int id, bool *supported)
{
	struct perf_pmu *pmu = NULL;
	bool all_list = true, any = false;

	while ((pmu = perf_pmus__scan_core(pmu))) {
		*supported = perf_pmu__has_generic_event(pmu, &generic_events()[id]);
		if (*supported) {
			warn_if_forbidden();
			return true;
		}
		any = true;
		all_list = all_list && perf_pmu__lists_generic_events(pmu);
	}

	return any && all_list;
}

/**
 * generic_events__lists_cache_event() - does print_generic_events() show this?
 * @pmu: a PMU
 * @name: one of its named events
 *
 * Return: true if @name is either spelling of a cache event that @pmu lists.
 */
bool generic_events__lists_cache_event(const struct perf_pmu *pmu, const char *name)
{
	const struct generic_event *event;

	if (!pmu->is_core)
		return false;

	event = generic_events__by_name(name, strlen(name));

	return event && event->type == PERF_TYPE_HW_CACHE &&
	       perf_pmu__has_generic_event(perf_pmus__find(pmu->name), event);
}
