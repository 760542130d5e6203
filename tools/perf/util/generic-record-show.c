// SPDX-License-Identifier: GPL-2.0
/*
 * Say what the generic events of a recording counted. All is taken from the recording, and
 * nothing from the machine that reads it.
 */

#include <linux/kernel.h>
#include <string.h>

#include "debug.h"
#include "env.h"
#include "evlist.h"
#include "evsel.h"
#include "generic-evsel.h"
#include "generic-record.h"
#include "pmu-events/pmu-events.h"

/**
 * struct printer - where explanations go
 * @fp: the stream
 * @prefix: for each line
 * @cpu: that of the last entry, as its vendor's list is slow to read
 * @entry: the last entry
 */
struct printer {
	FILE *fp;
	const char *prefix;
	struct generic_cpu *cpu;
	const struct generic_entry *entry;
};

static void print_line(void *data, const char *line)
{
	const struct printer *printer = data;

	fprintf(printer->fp, "%s  %s\n", printer->prefix, line);
}

static struct generic_cpu *cpu_of(struct printer *printer, const struct generic_entry *entry)
{
	if (!printer->entry || strcmp(printer->entry->pmu, entry->pmu) ||
	    strcmp(printer->entry->cpuid, entry->cpuid)) {
		/* perf has the lists of its own architecture, but the notes of all. */
		const struct pmu_events_table *table =
			find_core_events_table(perf_env__arch(NULL), entry->cpuid);

		generic_cpu__delete(printer->cpu);
		printer->cpu = generic_cpu__new(entry->cpuid, entry->pmu, table);
	}
	printer->entry = entry;

	return printer->cpu;
}

/* @path names its file, where there are several. */
static void print_entry(struct printer *printer, const struct generic_entry *entry,
			const char *path)
{
	struct generic_mapping map = { .event = entry->event, .listed = true, .stored = true };

	fprintf(printer->fp, "%s%s%s%s is %s/%s/\n", printer->prefix, path ?: "", path ? ": " : "",
		generic_event__name(entry->event), entry->pmu, entry->encoding);

	scnprintf(map.encoding, sizeof(map.encoding), "%s", entry->encoding);
	if (generic_mapping__explain_for(&map, cpu_of(printer, entry)))
		pr_err("Not enough memory to explain %s\n", entry->event->name);
	else
		generic_mapping__print(&map, /*names=*/true, print_line, printer);
	generic_mapping__exit(&map);
}

static bool has_generic_event(struct evlist *evlist)
{
	struct evsel *evsel;

	evlist__for_each_entry(evlist, evsel) {
		if (evsel__has_generic_type(evsel) || evsel__has_generic_name(evsel))
			return true;
	}

	return false;
}

static void read_record(struct generic_record *record, const struct perf_env *env)
{
	if (generic_record__read(record, env))
		pr_err("Not enough memory for the stored encodings\n");
}

/**
 * perf_env__show_generic_events() - print and explain the encodings that a recording holds
 * @env: the recording's
 * @evlist: its events
 * @prefix: for each line
 * @fp: where
 */
void perf_env__show_generic_events(const struct perf_env *env, struct evlist *evlist,
				   const char *prefix, FILE *fp)
{
	struct printer printer = { .fp = fp, .prefix = prefix };
	struct generic_record record = {};

	read_record(&record, env);
	if (!record.stored && has_generic_event(evlist))
		fprintf(fp, "%sThis recording holds no encodings of its generic events.\n", prefix);

	for (const struct generic_entry *entry = record.entries; entry != record.end; entry++)
		print_entry(&printer, entry, /*path=*/NULL);

	generic_cpu__delete(printer.cpu);
	generic_record__exit(&record);
}

static bool has_pmu(const struct generic_record *record, const char *pmu)
{
	const struct generic_entry *entry = record->entries;

	while (entry != record->end && strcmp(entry->pmu, pmu))
		entry++;

	return entry != record->end;
}

/* The core types of a hybrid CPU differ anyway, so a PMU goes with its namesake if it has one. */
static bool are_at_odds(const struct generic_record *left, const struct generic_entry *a,
			const struct generic_record *right, const struct generic_entry *b)
{
	if (a->event != b->event || !strcmp(a->encoding, b->encoding))
		return false;

	return !strcmp(a->pmu, b->pmu) || (!has_pmu(right, a->pmu) && !has_pmu(left, b->pmu));
}

/**
 * perf_env__compare_generic_events() - warn of a name that has two encodings in two recordings
 * @left: one recording's
 * @left_path: its file
 * @right: the other's
 * @right_path: its file
 */
void perf_env__compare_generic_events(const struct perf_env *left, const char *left_path,
				      const struct perf_env *right, const char *right_path)
{
	struct printer one = { .fp = stderr, .prefix = "  " }, other = one;
	struct generic_record ours = {}, theirs = {};
	const struct generic_entry *a, *b;

	if (quiet)
		return;

	read_record(&ours, left);
	read_record(&theirs, right);
	if (ours.stored != theirs.stored)
		fprintf(stderr, "%s holds no encodings, so its events may not be those of %s\n",
			ours.stored ? right_path : left_path, ours.stored ? left_path : right_path);

	for (a = ours.entries; a != ours.end; a++) {
		for (b = theirs.entries; b != theirs.end; b++) {
			if (!are_at_odds(&ours, a, &theirs, b))
				continue;

			fprintf(stderr, "Warning: %s is not the same event in these files\n",
				generic_event__name(a->event));
			print_entry(&one, a, left_path);
			print_entry(&other, b, right_path);
		}
	}

	generic_cpu__delete(one.cpu);
	generic_cpu__delete(other.cpu);
	generic_record__exit(&ours);
	generic_record__exit(&theirs);
}
