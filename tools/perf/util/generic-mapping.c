// SPDX-License-Identifier: GPL-2.0
/* Join what this machine's kernel says about a generic event with its meaning. */

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "generic-events.h"
#include "pmu.h"
#include "pmu-events/pmu-events.h"

/**
 * perf_pmu__generic_cpu() - the CPU model that a core PMU belongs to
 * @pmu: the PMU, which keeps the result
 *
 * Return: NULL if out of memory.
 */
struct generic_cpu *perf_pmu__generic_cpu(struct perf_pmu *pmu)
{
	const struct pmu_events_table *table = pmu->events_table;
	char *cpuid;

	if (pmu->generic_cpu)
		return pmu->generic_cpu;

	/* Its events are in the model's list, but not under its name. */
	if (!table && !strcmp(pmu->name, "cpu_lowpower"))
		table = perf_pmu__find_events_table(NULL);

	cpuid = perf_pmu__getcpuid(pmu);
	pmu->generic_cpu = generic_cpu__new(cpuid ?: "", pmu->name, table);
	free(cpuid);

	return pmu->generic_cpu;
}

/* Terms that do not fit the PMU's format are damaged, whatever they seem to say. */
static bool parse(const struct generic_mapping *map, struct generic_encoding *enc)
{
	return (map->config || map->stored) && generic_encoding__parse(enc, map->encoding);
}

/**
 * generic_mapping__judge() - set a mapping's pair, without the vendor's list
 * @map: from generic_mapping__read()
 * @pmu: its PMU
 */
void generic_mapping__judge(struct generic_mapping *map, struct perf_pmu *pmu)
{
	const struct generic_event *event = generic_event__accesses(map->event);
	struct generic_encoding misses, accesses;
	struct generic_mapping other;

	if (map->pair || !event || !parse(map, &misses) || !perf_pmu__generic_cpu(pmu))
		return;

	generic_mapping__read(&other, pmu, event);
	if (parse(&other, &accesses))
		map->pair = generic_notes__judge(pmu->generic_cpu->id, map->event->dir, &misses,
						 &accesses);
}

/**
 * generic_mapping__explain_for() - set a mapping's meaning and matches
 * @map: has its encoding; to be freed by generic_mapping__exit()
 * @cpu: its CPU, which is NULL after a lack of memory
 *
 * Return: 0 or -ENOMEM.
 */
int generic_mapping__explain_for(struct generic_mapping *map, struct generic_cpu *cpu)
{
	struct generic_encoding enc;

	if (!parse(map, &enc))
		return 0;

	if (!cpu || generic_cpu__explain(cpu, map->event->dir, &enc, &map->meaning))
		return -ENOMEM;

	if (map->meaning.match == GENERIC_MATCH_EXACT) {
		map->matches = map->meaning.events;
		map->nr_matches = map->meaning.nr_events;
	}

	return 0;
}

/**
 * generic_mapping__explain() - set a mapping's meaning, matches and pair
 * @map: from generic_mapping__read(); to be freed by generic_mapping__exit()
 * @pmu: its PMU
 *
 * Return: 0 or -ENOMEM.
 */
int generic_mapping__explain(struct generic_mapping *map, struct perf_pmu *pmu)
{
	generic_mapping__judge(map, pmu);

	return generic_mapping__explain_for(map, perf_pmu__generic_cpu(pmu));
}

void generic_mapping__exit(struct generic_mapping *map)
{
	generic_meaning__exit(&map->meaning);
	map->matches = NULL;
	map->nr_matches = 0;
}

/**
 * generic_mapping__why_unnamed() - explain a mapping with details and no match
 * @map: the mapping
 * @pmu: its PMU
 *
 * Return: a phrase for the user.
 */
const char *generic_mapping__why_unnamed(const struct generic_mapping *map,
					 const struct perf_pmu *pmu)
{
	struct generic_encoding enc;

	if (map->firmware)
		return "the firmware chooses the event";
	if (!parse(map, &enc))
		return "the encoding cannot be parsed";
	if (!pmu->generic_cpu || !pmu->generic_cpu->table)
		return "perf has no vendor event list for this CPU";

	return "no vendor event has this encoding";
}

/* Return the words for an explained mapping, also where nothing is known. */
const char *generic_mapping__meaning(const struct generic_mapping *map)
{
	struct generic_encoding enc;

	if (map->meaning.match)
		return map->meaning.text.buf;
	if (map->firmware)
		return "the firmware chooses the event, and the kernel cannot know which";

	return parse(map, &enc) ? "unknown: no list and no note has this encoding for this CPU" :
				  "unknown: the encoding cannot be parsed";
}

/**
 * generic_mapping__print() - give the meaning, the caveat and the verdict, a line each
 * @map: an explained mapping
 * @names: start with a line for the vendor's events that have the encoding
 * @print: called for each line, which has no newline
 * @data: for @print
 */
void generic_mapping__print(const struct generic_mapping *map, bool names,
			    void (*print)(void *data, const char *line), void *data)
{
	const struct generic_meaning *meaning = &map->meaning;
	struct strbuf text = STRBUF_INIT;
	char *line, *rest;
	int err = 0;

	if (names && map->nr_matches) {
		err |= strbuf_addstr(&text, "Vendor events: ");
		err |= generic_meaning__names(meaning, ", ", &text);
	}
	err |= strbuf_addf(&text, "\nMeaning (%s): %s", generic_match__name(meaning->match),
			   generic_mapping__meaning(map));
	if (meaning->caveat.len)
		err |= strbuf_addf(&text, "\nCaveat: %s", meaning->caveat.buf);
	if (map->pair)
		err |= strbuf_addf(&text, "\nRatio to %s (%s): %s",
				   generic_event__accesses(map->event)->name,
				   map->pair->verdict == GENERIC_VERDICT_NO ? "not a miss rate" :
					generic_verdict__name(map->pair),
				   generic_verdict__reason(map->pair));

	for (char *start = text.buf; !err && (line = strtok_r(start, "\n", &rest)); start = NULL)
		print(data, line);
	strbuf_release(&text);
}

/**
 * generic_mappings__new() - what a PMU makes of the generic events
 * @pmu: a PMU that lists its generic events
 * @type: the type of the events to look up, or PERF_TYPE_MAX for both
 * @details: also read and explain the encodings, which is slow
 *
 * Return: an entry for each of generic_events(), or NULL if out of memory.
 */
struct generic_mapping *generic_mappings__new(struct perf_pmu *pmu, u32 type, bool details)
{
	struct generic_mapping *maps = calloc(GENERIC_EVENTS_MAX, sizeof(*maps));
	char path[PATH_MAX];
	int dir = -1;

	/* Walking the whole path for each event costs as much as probing it. */
	if (perf_pmu__pathname_scnprintf(path, sizeof(path), pmu->name, "generic_events"))
		dir = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	for (int i = 0; maps && i < GENERIC_EVENTS_MAX; i++) {
		const struct generic_event *event = &generic_events()[i];

		maps[i].event = event;
		maps[i].listed = (type == PERF_TYPE_MAX || type == event->type) &&
				 !faccessat(dir, event->dir, F_OK, 0);
		if (!maps[i].listed || !details)
			continue;

		generic_mapping__read(&maps[i], pmu, event);
		if (generic_mapping__explain(&maps[i], pmu)) {
			generic_mappings__delete(maps);
			maps = NULL;
		}
	}
	if (dir >= 0)
		close(dir);

	return maps;
}

/**
 * generic_mappings__delete() - free the result of generic_mappings__new()
 * @mappings: the result, or NULL
 */
void generic_mappings__delete(struct generic_mapping *mappings)
{
	for (int i = 0; mappings && i < GENERIC_EVENTS_MAX; i++)
		generic_mapping__exit(&mappings[i]);
	free(mappings);
}
