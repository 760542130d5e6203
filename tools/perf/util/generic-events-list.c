// SPDX-License-Identifier: GPL-2.0
/* The generic events in perf list, taken from sysfs rather than probed. */

#include <api/fs/fs.h>
#include <errno.h>
#include <limits.h>
#include <linux/kernel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <subcmd/pager.h>

#include "debug.h"
#include "event.h"
#include "generic-events.h"
#include "generic-events-list.h"
#include "pmu.h"
#include "pmus.h"
#include "print-events.h"
#include "strbuf.h"

#define INDENT 8

/* What print_mapping() is printing, for when the callback asks for its meaning. */
static const struct generic_mapping *printing;

static void describe(struct strbuf *desc, const struct generic_mapping *map,
		     const struct perf_pmu *pmu)
{
	if (!map->nr_matches)
		strbuf_addstr(desc, generic_mapping__why_unnamed(map, pmu));

	for (size_t i = 0; i < map->nr_matches; i++) {
		strbuf_addf(desc, "%s%s", i ? "; " : "", map->matches[i].name);
		if (map->matches[i].desc)
			strbuf_addf(desc, ": %s", map->matches[i].desc);
	}
}

static void print_mapping(const struct print_callbacks *print_cb, void *print_state,
			  const struct generic_mapping *map, const struct perf_pmu *pmu)
{
	char alias[2 * NAME_MAX], encoding[NAME_MAX + GENERIC_ENCODING_SIZE];
	struct strbuf desc = STRBUF_INIT;
	struct generic_list_entry entry = {
		.pmu	= pmu,
		.type	= map->event->type,
		.name	= map->event->name,
		.alias	= map->event->alias,
	};

	if (entry.type == PERF_TYPE_HW_CACHE) {
		scnprintf(alias, sizeof(alias), "%s/%s/", pmu->name, entry.name);
		entry.alias = alias;
	}

	if (print_cb->details && map->listed) {
		describe(&desc, map, pmu);
		scnprintf(encoding, sizeof(encoding), "%s/%s/", pmu->name, map->encoding);
		entry.desc = desc.buf;
		entry.encoding = map->firmware ? NULL : encoding;
		printing = map;
	}

	print_generic_entry(print_cb, print_state, &entry);
	printing = NULL;
	strbuf_release(&desc);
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

/* @printed has a flag for each event, if a hardware event's name is to appear only once. */
static void print_pmu(const struct print_callbacks *print_cb, void *print_state, u32 type,
		      struct perf_pmu *pmu, bool *printed)
{
	struct generic_mapping *maps = generic_mappings__new(pmu, type, print_cb->details);
	bool probe = !perf_pmu__lists_generic_events(pmu);

	if (!maps)
		pr_err("Not enough memory to list the events of %s\n", pmu->name);

	for (int i = 0; maps && i < GENERIC_EVENTS_MAX; i++) {
		u64 config = maps[i].event->id | (u64)pmu->type << PERF_PMU_TYPE_SHIFT;

		if (maps[i].event->type != type || (printed && printed[i]) ||
		    !(probe ? is_event_supported(type, config) : maps[i].listed))
			continue;

		print_mapping(print_cb, print_state, &maps[i], pmu);
		if (printed)
			printed[i] = true;
	}
	generic_mappings__delete(maps);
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
	bool printed[GENERIC_EVENTS_MAX] = {};
	struct perf_pmu *pmu = NULL;

	if (!any_pmu_lists())
		return false;

	warn_if_forbidden();
	while ((pmu = perf_pmus__scan_core(pmu)))
		print_pmu(print_cb, print_state, type, pmu, once ? printed : NULL);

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

/* The explained mapping of a listed generic event, in @spare if need be, or NULL. */
static const struct generic_mapping *find_mapping(const char *pmu_name, const char *name,
						  struct generic_mapping *spare)
{
	const struct generic_event *event;
	struct perf_pmu *pmu = NULL;

	if (printing || !pmu_name || !name)
		return printing;

	while ((pmu = perf_pmus__scan_core(pmu)) && strcmp(pmu->name, pmu_name))
		;
	event = pmu ? generic_events__by_name(name, strlen(name)) : NULL;
	if (!event)
		return NULL;

	generic_mapping__read(spare, pmu, event);

	return spare->listed && !generic_mapping__explain(spare, pmu) ? spare : NULL;
}

/* kernel.perf_generic_follow as the library takes it. */
static const char *read_follow(void)
{
	int value;

	if (!sysctl__read_int("kernel/" LSE_FOLLOW, &value))
		return value ? "1" : "0";

	return errno == ENOENT && perf_event_paranoid() != INT_MAX ? LSE_NO_FOLLOW : NULL;
}

/* Whether @event counts a task on every core type, for a program that names no PMU. */
static enum lse_following find_following(const struct generic_event *event)
{
	static u64 on_all = ~0ULL, on_some;
	static const char *follow;
	static bool asked;
	struct perf_pmu *pmu = NULL;
	bool all_list = true;

	/* A copy of sysfs says nothing of this kernel. */
	if (!asked && perf_pmus__num_core_pmus() > 1 && !getenv("SYSFS_PATH")) {
		while ((pmu = perf_pmus__scan_core(pmu))) {
			u64 listed = 0;

			for (int i = 0; i < GENERIC_EVENTS_MAX; i++) {
				if (perf_pmu__has_generic_event(pmu, generic_events() + i))
					listed |= 1ULL << i;
			}
			on_all &= listed;
			on_some |= listed;
			all_list = all_list && listed;
		}
		follow = all_list ? read_follow() : NULL;
	}
	asked = true;

	return lse_event_following(follow, generic_event__index(event), on_all, on_some);
}

/* perf list's own wrapping drops the space after a comma. */
static void print_wrapped(void *fp, const char *line)
{
	int width = pager_get_columns(), indent = INDENT;

	while (*line) {
		int len = strcspn(line, " ");

		while (line[len] && indent + len + 1 + (int)strcspn(line + len + 1, " ") < width)
			len += 1 + strcspn(line + len + 1, " ");

		fprintf(fp, "%*s%.*s\n", indent, "", len, line);
		line += len + !!line[len];
		indent = INDENT + 2;
	}
}

/**
 * generic_events__print_meaning() - print what an event counts, if it is a generic one
 * @fp: where
 * @pmu_name: its PMU, or NULL
 * @name: its name, or NULL
 */
void generic_events__print_meaning(FILE *fp, const char *pmu_name, const char *name)
{
	struct generic_mapping spare = {};
	const struct generic_mapping *map = find_mapping(pmu_name, name, &spare);
	const char *how = map ? lse_say_following(find_following(map->event)) : NULL;
	char line[256];

	/* An event of events/ has no description that would name the vendor's. */
	if (map)
		generic_mapping__print(map, /*names=*/map == &spare, print_wrapped, fp);
	if (how) {
		scnprintf(line, sizeof(line), "With no PMU named: %s", how);
		print_wrapped(fp, line);
	}
	generic_mapping__exit(&spare);
}

/**
 * generic_events__print_warning() - say so if an event is a generic one that is broken
 * @fp: where
 * @pmu_name: its PMU, or NULL for each core PMU
 * @name: its name, which others can follow, or NULL
 */
void generic_events__print_warning(FILE *fp, const char *pmu_name, const char *name)
{
	const struct generic_event *event;
	struct perf_pmu *pmu = NULL;

	event = name ? generic_events__by_name(name, strcspn(name, " ")) : NULL;
	while (event && (pmu = perf_pmus__scan_core(pmu))) {
		struct generic_mapping map;
		struct lse_pool pool = {};
		const char *text;

		if ((pmu_name && strcmp(pmu_name, pmu->name)) || !perf_pmu__has_broken(pmu, event))
			continue;

		generic_mapping__read(&map, pmu, event);
		text = generic_core__warning(&pool, &pmu->generic_cpu->core, event, map.encoding);
		print_wrapped(fp, lse_format(&pool, "[Broken on PMU %s. %s]", pmu->name, text));
		lse_pool_free(&pool);
	}
}

/**
 * generic_events__print_fields() - the same, as named strings
 * @pmu_name: the event's PMU, or NULL
 * @name: its name, or NULL
 * @print: called for each field
 * @data: for @print
 */
void generic_events__print_fields(const char *pmu_name, const char *name,
				  void (*print)(void *data, const char *key, const char *value),
				  void *data)
{
	struct generic_mapping spare = {};
	const struct generic_mapping *map = find_mapping(pmu_name, name, &spare);
	struct strbuf names = STRBUF_INIT;

	if (map && !generic_meaning__names(&map->meaning, ", ", &names)) {
		const struct lse_explanation *said = &map->meaning.said;
		enum lse_following how = find_following(map->event);

		print(data, "Match", generic_match__name(map->meaning.match));
		print(data, "VendorEvents", names.buf);
		print(data, "Meaning", said->text);
		print(data, "Trust", lse_trust_names[said->trust]);
		if (said->wider)
			print(data, "Wider", "true");
		print(data, "RestsOn", lse_basis_names[said->meaning.basis]);
		if (map->meaning.caveat)
			print(data, "Caveat", map->meaning.caveat);
		if (said->errata)
			print(data, "Errata", said->errata);
		if (how)
			print(data, "Follows", how == LSE_FOLLOWS ? "true" : "false");
		if (said->divided_by >= 0) {
			print(data, "DividedBy", generic_event__accesses(map->event)->name);
			print(data, "Verdict", lse_verdict_names[said->verdict]);
			print(data, "VerdictReason", said->reason);
		}
	}
	strbuf_release(&names);
	generic_mapping__exit(&spare);
}
