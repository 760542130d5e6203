// SPDX-License-Identifier: GPL-2.0
/* Which encodings belong to the events of a session. */

#include <errno.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <stdlib.h>
#include <string.h>

#include "debug.h"
#include "evlist.h"
#include "evsel.h"
#include "generic-evsel.h"
#include "generic-record.h"
#include "pmu.h"
#include "strbuf.h"

/* Return the generic event that @evsel counts, or NULL. */
static const struct generic_event *find_event(const struct evsel *evsel, struct perf_pmu *pmu)
{
	const struct generic_event *event = evsel__generic_event(evsel);

	if (event)
		return evsel__counts_event(evsel, pmu, event) ? event : NULL;

	/* name= has replaced whatever the user wrote. */
	for (int i = 0; evsel->use_config_name && i < GENERIC_EVENTS_MAX; i++) {
		if (evsel__counts_event(evsel, pmu, &generic_events()[i]))
			return &generic_events()[i];
	}

	return NULL;
}

/* An event can be there twice, in either form. */
static int add_or_update(struct generic_record *record, const struct generic_entry *entry)
{
	int err = generic_record__add(record, entry);

	for (struct generic_entry *old = record->entries; old != record->end; old++) {
		if (entry->raw && old->event == entry->event && old->type == entry->type)
			*old = *entry;
	}

	return err == -EEXIST ? 0 : err;
}

/**
 * generic_record__collect() - ask this kernel for the encodings of a session's generic events
 * @record: empty, and so it stays if the kernel lists none; to be freed by generic_record__exit()
 * @evlist: the events
 *
 * Return: 0 or -ENOMEM.
 */
int generic_record__collect(struct generic_record *record, struct evlist *evlist)
{
	struct generic_entry entry = {};
	struct evsel *evsel;

	evlist__for_each_entry(evlist, evsel) {
		struct perf_pmu *pmu = evsel__core_pmu(evsel);
		const struct generic_event *event = pmu ? find_event(evsel, pmu) : NULL;
		struct generic_mapping map = {};
		int err;

		if (event)
			generic_mapping__read(&map, pmu, event);
		if (!map.encoding[0])
			continue;

		if (strcmp(entry.pmu, pmu->name)) {
			char *cpuid = perf_pmu__getcpuid(pmu);

			scnprintf(entry.pmu, sizeof(entry.pmu), "%s", pmu->name);
			scnprintf(entry.cpuid, sizeof(entry.cpuid), "%s", cpuid ?: "");
			/* The format has no commas, and s390's identifiers have. */
			strreplace(entry.cpuid, ',', ' ');
			entry.type = pmu->type;
			free(cpuid);
		}
		entry.event = map.event;
		entry.raw = !evsel__has_generic_type(evsel);
		entry.config = evsel->core.attr.config;
		entry.config1 = evsel->core.attr.config1;
		scnprintf(entry.encoding, sizeof(entry.encoding), "%s", map.encoding);

		err = add_or_update(record, &entry);
		if (err == -EINVAL)
			pr_warning("Leaving out the encoding of %s on PMU %s: it is not plain text\n",
				   map.event->name, pmu->name);
		else if (err)
			return err;
	}

	return 0;
}

/**
 * perf_env__store_generic_events() - have a recording keep its generic events' encodings
 * @env: that of a session whose header is yet to be written
 * @evlist: its events, as they were opened
 *
 * Return: 0 or -ENOMEM.
 */
int perf_env__store_generic_events(struct perf_env *env, struct evlist *evlist)
{
	struct generic_record record = {};
	int err = generic_record__collect(&record, evlist) ?: generic_record__write(&record, env);

	generic_record__exit(&record);

	return err;
}

/* By the attr alone: @evsel may be from another machine, and its name is anybody's choice. */
static bool is_entry_of(const struct generic_entry *entry, const struct evsel *evsel)
{
	const struct perf_event_attr *attr = &evsel->core.attr;
	u32 type = attr->config >> PERF_PMU_TYPE_SHIFT;

	if (!evsel__has_generic_type(evsel))
		return entry->raw && attr->type == entry->type &&
		       attr->config == entry->config && attr->config1 == entry->config1;

	return (!type || type == entry->type) && attr->type == entry->event->type &&
	       (attr->config & PERF_HW_EVENT_MASK) == entry->event->id;
}

/* Return the entry of the generic event that @evsel counts, or NULL. */
const struct generic_entry *generic_record__entry_of(const struct generic_record *record,
						     const struct evsel *evsel)
{
	for (const struct generic_entry *entry = record->entries; entry != record->end; entry++) {
		if (is_entry_of(entry, evsel))
			return entry;
	}

	return NULL;
}

/**
 * generic_record__encoding() - an event's encoding, as "pmu/terms/"
 * @record: the encodings of its session
 * @evsel: the event
 * @merged: it stands for the same event on every core PMU, so give them all, with spaces between
 * @text: an empty buffer, which stays so if @evsel is no generic event
 *
 * Return: 0, or an error if out of memory.
 */
int generic_record__encoding(const struct generic_record *record, const struct evsel *evsel,
			     bool merged, struct strbuf *text)
{
	const struct generic_entry *own = generic_record__entry_of(record, evsel), *entry;
	int err = 0;

	for (entry = record->entries; own && entry != record->end; entry++) {
		if (entry == own || (merged && entry->event == own->event))
			err |= strbuf_addf(text, "%s%s/%s/", text->len ? " " : "", entry->pmu,
					   entry->encoding);
	}

	return err;
}
