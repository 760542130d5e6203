// SPDX-License-Identifier: GPL-2.0
/* What perf list says a generic event counts. */

#include <api/fs/fs.h>
#include <errno.h>
#include <limits.h>
#include <linux/kernel.h>
#include <stdlib.h>
#include <string.h>
#include <subcmd/pager.h>

#include "debug.h"
#include "event.h"
#include "generic-events-list.h"
#include "generic-mapping.h"
#include "generic-meaning-list.h"
#include "pmu.h"
#include "pmus.h"

#define INDENT 8

struct explained {
	const struct generic_event *event;
	struct generic_meaning meaning;
};

/* What print_generic_details() is printing, for when the callback asks for its meaning. */
static const struct explained *printing;

/* This takes the place of the weak one, and adds the vendor's names and descriptions. */
void print_generic_details(const struct print_callbacks *print_cb, void *print_state,
			   struct generic_list_entry *entry, const struct generic_mapping *map)
{
	struct explained it = { .event = map->event };
	struct strbuf desc = STRBUF_INIT;
	bool exact;

	if (generic_mapping__explain(map, entry->pmu, &it.meaning)) {
		pr_err("Not enough memory to explain %s\n", entry->name);
		return;
	}

	exact = it.meaning.match == GENERIC_MATCH_EXACT;
	if (!exact)
		strbuf_addstr(&desc, generic_mapping__why_unnamed(map, entry->pmu));
	for (size_t i = 0; exact && i < it.meaning.nr_events; i++) {
		strbuf_addf(&desc, "%s%s", i ? "; " : "", it.meaning.events[i].name);
		if (it.meaning.events[i].desc)
			strbuf_addf(&desc, ": %s", it.meaning.events[i].desc);
	}

	entry->desc = desc.buf;
	printing = &it;
	print_generic_entry(print_cb, print_state, entry);
	printing = NULL;
	strbuf_release(&desc);
	generic_meaning__exit(&it.meaning);
}

/* Return what a listed generic event counts, in @spare if need be, or NULL. */
static const struct explained *explain(const char *pmu_name, const char *name,
				       struct explained *spare)
{
	struct perf_pmu *pmu = NULL;
	struct generic_mapping map;

	if (printing || !pmu_name || !name)
		return printing;

	while ((pmu = perf_pmus__scan_core(pmu)) && strcmp(pmu->name, pmu_name))
		;
	spare->event = pmu ? generic_events__by_name(name, strlen(name)) : NULL;
	if (!spare->event)
		return NULL;

	generic_mapping__read(&map, pmu, spare->event);

	return map.listed && !generic_mapping__explain(&map, pmu, &spare->meaning) ? spare : NULL;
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
			u64 listed = perf_pmu__generic_events(pmu, PERF_TYPE_MAX);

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
	struct explained spare = {};
	const struct explained *it = explain(pmu_name, name, &spare);
	const char *how = it ? lse_say_following(find_following(it->event)) : NULL;
	char line[256];

	/* An event of events/ has no description that would name the vendor's. */
	if (it)
		generic_event__print(it->event, &it->meaning, /*names=*/it == &spare,
				     print_wrapped, fp);
	if (how) {
		scnprintf(line, sizeof(line), "With no PMU named: %s", how);
		print_wrapped(fp, line);
	}
	generic_meaning__exit(&spare.meaning);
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
	struct explained spare = {};
	const struct explained *it = explain(pmu_name, name, &spare);
	struct strbuf names = STRBUF_INIT;

	if (it && !generic_meaning__names(&it->meaning, ", ", &names)) {
		const struct lse_explanation *said = &it->meaning.said;
		enum lse_following how = find_following(it->event);

		print(data, "Match", generic_match__name(it->meaning.match));
		print(data, "VendorEvents", names.buf);
		print(data, "Meaning", said->text);
		print(data, "Trust", lse_trust_names[said->trust]);
		if (said->wider)
			print(data, "Wider", "true");
		print(data, "RestsOn", lse_basis_names[said->meaning.basis]);
		if (it->meaning.caveat)
			print(data, "Caveat", it->meaning.caveat);
		if (said->errata)
			print(data, "Errata", said->errata);
		if (how)
			print(data, "Follows", how == LSE_FOLLOWS ? "true" : "false");
		if (said->divided_by >= 0) {
			print(data, "DividedBy", generic_event__accesses(it->event)->name);
			print(data, "Verdict", lse_verdict_names[said->verdict]);
			print(data, "VerdictReason", said->reason);
		}
	}
	strbuf_release(&names);
	generic_meaning__exit(&spare.meaning);
}
