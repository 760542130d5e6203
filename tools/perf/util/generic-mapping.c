// SPDX-License-Identifier: GPL-2.0
/* Join what this machine's kernel says about a generic event with its meaning. */

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <linux/bits.h>
#include <linux/build_bug.h>
#include <linux/string.h>
#include <stdlib.h>
#include <string.h>

#include "evsel.h"
#include "generic-evsel.h"
#include "generic-mapping.h"
#include "pmu.h"
#include "pmu-events/pmu-events.h"

/* Return the event that perf stat divides @misses by, or NULL. */
const struct generic_event *generic_event__accesses(const struct generic_event *misses)
{
	int accesses = lse_event_accesses(generic_event__index(misses));

	/* The library has the events in the same order. */
	BUILD_BUG_ON((int)GENERIC_EVENTS_MAX != (int)LSE_NR_EVENTS);

	return accesses < 0 ? NULL : &generic_events()[accesses];
}

/* An Arm PMU's events/ says which of the common events it has, and so which can be offered. */
static void read_common_events(struct generic_cpu *cpu, const struct perf_pmu *pmu)
{
	struct strbuf names = STRBUF_INIT;
	char path[PATH_MAX];
	struct dirent *file;
	DIR *dir = NULL;
	int err = 0;

	if (perf_pmu__pathname_scnprintf(path, sizeof(path), pmu->name, "events"))
		dir = opendir(path);
	if (!dir)
		return;

	while (!err && (file = readdir(dir)))
		err = strbuf_addf(&names, "%s ", file->d_name);
	cpu->core.common = lse_format(&cpu->pool, "%s", names.buf ?: "");
	strbuf_release(&names);
	closedir(dir);
}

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
	if (!pmu->generic_cpu)
		return NULL;

	pmu->generic_cpu->sound = ~lse_core_suspects(&pmu->generic_cpu->core);
	/* Each core that has offcore registers maps this, and a guest can lack them. */
	pmu->generic_cpu->core.no_offcore = !perf_pmu__file_exists(pmu, "generic_events/LLC-loads");
	if (strstarts(pmu->name, "armv"))
		read_common_events(pmu->generic_cpu, pmu);

	return pmu->generic_cpu;
}

/* Terms that do not fit the PMU's format are damaged, whatever they seem to say. */
static const char *terms_of(const struct generic_mapping *map)
{
	return map->parsed ? map->encoding : "";
}

/**
 * perf_pmu__has_broken() - is an event known to give a wrong count on a PMU?
 * @pmu: a core PMU
 * @event: the event
 *
 * Return: false also if @pmu does not list it. That answer is quick.
 */
bool perf_pmu__has_broken(struct perf_pmu *pmu, const struct generic_event *event)
{
	struct generic_cpu *cpu = perf_pmu__generic_cpu(pmu);
	int index = generic_event__index(event);
	struct generic_mapping map;

	if (!cpu || cpu->sound & BIT_ULL(index))
		return false;

	generic_mapping__read(&map, pmu, event);
	if (lse_core_is_broken(&cpu->core, index, terms_of(&map)))
		return true;

	cpu->sound |= BIT_ULL(index);
	return false;
}

/**
 * evsel__broken_event() - find the broken generic event that an event counts on a PMU
 * @evsel: an event of this machine
 * @pmu: a core PMU
 * @map: receives the mapping
 *
 * Return: false if there is none.
 */
bool evsel__broken_event(const struct evsel *evsel, struct perf_pmu *pmu,
			 struct generic_mapping *map)
{
	const struct generic_event *named = evsel__generic_event(evsel);

	for (int i = 0; (named || evsel->use_config_name) && i < GENERIC_EVENTS_MAX; i++) {
		const struct generic_event *event = named ?: &generic_events()[i];

		if (perf_pmu__has_broken(pmu, event) && evsel__counts_event(evsel, pmu, event)) {
			generic_mapping__read(map, pmu, event);
			return true;
		}
		if (named)
			break;
	}

	return false;
}

/**
 * perf_pmu__gives_no_rate() - is the quotient that perf stat makes of an event no miss rate?
 * @pmu: a core PMU
 * @misses: the event
 *
 * Return: false also if @pmu does not list both events.
 */
bool perf_pmu__gives_no_rate(struct perf_pmu *pmu, const struct generic_event *misses)
{
	const struct generic_event *accesses = generic_event__accesses(misses);
	struct generic_cpu *cpu = perf_pmu__generic_cpu(pmu);
	int index = generic_event__index(misses);
	struct generic_mapping above, below;

	if (!accesses || !cpu || cpu->rates & BIT_ULL(index))
		return false;

	generic_mapping__read(&above, pmu, misses);
	generic_mapping__read(&below, pmu, accesses);
	if (above.listed && below.listed &&
	    lse_core_gives_no_rate(&cpu->core, index, terms_of(&above), terms_of(&below)))
		return true;

	cpu->rates |= BIT_ULL(index);
	return false;
}

/**
 * generic_core__warning() - say why not to use a broken event, and what to use
 * @pool: for the text
 * @core: its core
 * @event: the event
 * @terms: its encoding
 *
 * Return: sentences.
 */
const char *generic_core__warning(struct lse_pool *pool, const struct lse_core *core,
				  const struct generic_event *event, const char *terms)
{
	struct lse_explanation said;

	lse_explain(pool, &said, core, generic_event__index(event), terms, /*accesses=*/NULL);

	return lse_join(pool, said.text, " ", said.advice);
}

/**
 * generic_mapping__explain() - say what a mapping counts, with any verdict
 * @map: from generic_mapping__read()
 * @pmu: its PMU
 * @meaning: all zeros; receives the answer, to be freed by generic_meaning__exit()
 *
 * Return: 0, or -ENOMEM and an empty @meaning.
 */
int generic_mapping__explain(const struct generic_mapping *map, struct perf_pmu *pmu,
			     struct generic_meaning *meaning)
{
	const struct generic_event *accesses = generic_event__accesses(map->event);
	struct generic_cpu *cpu = perf_pmu__generic_cpu(pmu);
	struct generic_mapping other = {};

	if (!cpu)
		return -ENOMEM;

	if (accesses)
		generic_mapping__read(&other, pmu, accesses);
	cpu->core.by_firmware = map->firmware;

	return generic_cpu__explain(cpu, generic_event__index(map->event), terms_of(map),
				    other.listed ? terms_of(&other) : NULL, meaning);
}

/**
 * generic_mapping__why_unnamed() - say why an explained mapping has no exact match
 * @map: the mapping
 * @pmu: its PMU
 *
 * Return: a phrase for the user.
 */
const char *generic_mapping__why_unnamed(const struct generic_mapping *map,
					 const struct perf_pmu *pmu)
{
	if (map->firmware)
		return "the firmware chooses the event";
	if (!map->parsed)
		return "the encoding cannot be parsed";
	if (!pmu->generic_cpu || !pmu->generic_cpu->table)
		return "perf has no vendor event list for this CPU";

	return "no vendor event has this encoding";
}

/**
 * generic_event__print() - give the meaning, the trust and all else that is known, a line each
 * @event: the event
 * @meaning: what it counts
 * @names: start with a line for the vendor's events that have the encoding
 * @print: called for each line, which has no newline
 * @data: for @print
 */
void generic_event__print(const struct generic_event *event, const struct generic_meaning *meaning,
			  bool names, void (*print)(void *data, const char *line), void *data)
{
	const struct lse_explanation *said = &meaning->said;
	struct strbuf text = STRBUF_INIT;
	char *line, *rest;
	int err = 0;

	if (names && meaning->match == GENERIC_MATCH_EXACT) {
		err |= strbuf_addstr(&text, "Vendor events: ");
		err |= generic_meaning__names(meaning, ", ", &text);
	}
	if (meaning->parts)
		err |= strbuf_addf(&text, "Vendor events: %s", meaning->parts);
	err |= strbuf_addf(&text, "\nMeaning (%s): %s\nTrust: %s%s\nRests on: %s",
			   generic_match__name(meaning->match), said->text,
			   lse_trust_names[said->trust], said->wider ? " (wider)" : "",
			   lse_rests_on(said));
	if (meaning->caveat)
		err |= strbuf_addf(&text, "\nCaveat: %s", meaning->caveat);
	if (said->errata)
		err |= strbuf_addf(&text, "\nErrata: %s", said->errata);
	if (said->divided_by >= 0)
		err |= strbuf_addf(&text, "\nRatio to %s (%s): %s",
				   generic_event__accesses(event)->name,
				   said->verdict == LSE_NO_RATE ? "not a miss rate" :
					lse_verdict_names[said->verdict], said->reason);

	for (char *start = text.buf; !err && (line = strtok_r(start, "\n", &rest)); start = NULL)
		print(data, line);
	strbuf_release(&text);
}
