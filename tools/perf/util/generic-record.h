/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_GENERIC_RECORD_H
#define __PERF_GENERIC_RECORD_H

#include <stdio.h>
#include "strbuf.h"

#include "generic-events.h"

struct evlist;
struct evsel;
struct perf_env;

#define GENERIC_RECORD_NAME_SIZE 64

/**
 * struct generic_entry - a generic event on a PMU of the machine that counted it
 * @event: the event
 * @pmu: the PMU's name
 * @cpuid: its CPU's identifier
 * @type: the PMU's type
 * @encoding: the terms that its kernel gave
 * @raw: it was opened as a raw event
 * @config: with @raw, that event's config
 * @config1: with @raw, its config1
 *
 * All of the text is fit to print, also in JSON.
 */
struct generic_entry {
	const struct generic_event *event;
	char pmu[GENERIC_RECORD_NAME_SIZE];
	char cpuid[GENERIC_RECORD_NAME_SIZE];
	u32 type;
	char encoding[GENERIC_ENCODING_SIZE];
	bool raw;
	__u64 config;
	__u64 config1;
};

/**
 * struct generic_record - the encodings of a session's generic events
 * @entries: the first
 * @end: just past the last
 * @stored: the recording has some, even if none could be read
 * @silent: reading it gives no warnings, as another reading of it does
 *
 * All zeros is the empty record.
 */
struct generic_record {
	struct generic_entry *entries;
	struct generic_entry *end;
	bool stored;
	bool silent;
};

/* generic-record-format.c */
bool generic_record__owns(const char *pmu_name);
int generic_record__add(struct generic_record *record, const struct generic_entry *entry);
void generic_record__exit(struct generic_record *record);
int generic_record__write(const struct generic_record *record, struct perf_env *env);
int generic_record__read(struct generic_record *record, const struct perf_env *env);

/* generic-record.c */
int generic_record__collect(struct generic_record *record, struct evlist *evlist);
int perf_env__store_generic_events(struct perf_env *env, struct evlist *evlist);
const struct generic_entry *generic_record__entry_of(const struct generic_record *record,
						     const struct evsel *evsel);
int generic_record__encoding(const struct generic_record *record, const struct evsel *evsel,
			     bool merged, struct strbuf *text);

/* generic-record-show.c */
void generic_record__explain(const struct generic_record *record, const struct generic_entry *entry,
			     const char *prefix, FILE *fp);
void perf_env__show_generic_events(const struct perf_env *env, struct evlist *evlist,
				   const char *prefix, FILE *fp);
void perf_env__compare_generic_events(const struct perf_env *left, const char *left_path,
				      const struct perf_env *right, const char *right_path);

#endif /* __PERF_GENERIC_RECORD_H */
