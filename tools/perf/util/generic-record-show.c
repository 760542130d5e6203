// SPDX-License-Identifier: GPL-2.0
/*
 * Show and compare the encodings of recordings. All is taken from the recording, and nothing from
 * the machine that reads it.
 */

#include <linux/compiler.h>
#include <string.h>

#include "debug.h"
#include "env.h"
#include "evlist.h"
#include "evsel.h"
#include "generic-evsel.h"
#include "generic-record.h"

/* Code that knows what an encoding counts can replace this, and print it. */
void __weak generic_record__explain(const struct generic_record *record __maybe_unused,
				    const struct generic_entry *entry __maybe_unused,
				    const char *prefix __maybe_unused, FILE *fp __maybe_unused)
{
}

/* @path names its file, where there are several. */
static void print_entry(const struct generic_record *record, const struct generic_entry *entry,
			const char *path, const char *prefix, FILE *fp)
{
	fprintf(fp, "%s%s%s%s is %s/%s/\n", prefix, path ?: "", path ? ": " : "",
		generic_event__name(entry->event), entry->pmu, entry->encoding);
	generic_record__explain(record, entry, prefix, fp);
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

static const char *why_none(const struct perf_env *env)
{
	return env->features_lost ? "is cut short or damaged, and has lost any encodings" :
				    "holds no encodings";
}

/**
 * perf_env__show_generic_events() - print the encodings that a recording holds
 * @env: the recording's
 * @evlist: its events
 * @prefix: for each line
 * @fp: where
 */
void perf_env__show_generic_events(const struct perf_env *env, struct evlist *evlist,
				   const char *prefix, FILE *fp)
{
	struct generic_record record = {};

	read_record(&record, env);
	if (!record.stored && has_generic_event(evlist))
		fprintf(fp, "%sThis recording %s of its generic events.\n", prefix, why_none(env));

	for (const struct generic_entry *entry = record.entries; entry != record.end; entry++)
		print_entry(&record, entry, /*path=*/NULL, prefix, fp);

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
	struct generic_record ours = {}, theirs = {};
	const struct generic_entry *a, *b;

	if (quiet)
		return;

	read_record(&ours, left);
	read_record(&theirs, right);
	if (ours.stored != theirs.stored)
		fprintf(stderr, "%s %s, so its events may not be those of %s\n",
			ours.stored ? right_path : left_path, why_none(ours.stored ? right : left),
			ours.stored ? left_path : right_path);

	for (a = ours.entries; a != ours.end; a++) {
		for (b = theirs.entries; b != theirs.end; b++) {
			if (!are_at_odds(&ours, a, &theirs, b))
				continue;

			fprintf(stderr, "Warning: %s is not the same event in these files\n",
				generic_event__name(a->event));
			print_entry(&ours, a, left_path, "  ", stderr);
			print_entry(&theirs, b, right_path, "  ", stderr);
		}
	}

	generic_record__exit(&ours);
	generic_record__exit(&theirs);
}
