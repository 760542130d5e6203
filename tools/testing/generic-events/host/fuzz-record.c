// SPDX-License-Identifier: GPL-2.0
/*
 * fuzz-record SEED ROUNDS: damage stored encodings at random, and read and explain them.
 * The sanitizers are the main judge.
 */

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "debug.h"
#include "env.h"
#include "generic-meaning.h"
#include "generic-record.h"

static const struct generic_entry samples[] = {
	{ NULL, "cpu_core", "GenuineIntel-6-97-2", 4, "event=0xc0" },
	{ NULL, "cpu_core", "GenuineIntel-6-97-2", 4, "event=0x2a,umask=0x01,offcore_rsp=0x10001",
	  true, 0x12a, 0x10001 },
	{ NULL, "cpum_cf", "IBM 3931 704 A01 3.7 002f", 9, "event=0x0000", true },
	{ NULL, "armv8_pmuv3", "0x00000000410fd070", 8, "event=0x0011" },
};

static int warnings;

static bool is_plain(const char *text, const char *more)
{
	while ((*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\') ||
	       (*text && strchr(more, *text)))
		text++;

	return !*text;
}

/* In place of perf's. */
int eprintf(int level, int var, const char *format, ...)
{
	char text[BUFSIZ];
	va_list args;

	va_start(args, format);
	vsnprintf(text, sizeof(text), format, args);
	va_end(args);
	assert(is_plain(text, "\n"));
	warnings += !level;

	return 0;
}

/* Replace a stretch with a run of one byte, in a buffer with no room to spare. */
static void damage(char **text)
{
	static const char likely[] = "/=,0123456789xe.-";
	size_t len = strlen(*text), at = random() % (len + 1), cut = random() % (len - at + 1);
	size_t run = random() % 4 ? random() % 3 : random() % 300;
	char *changed;

	if (random() % 2)
		cut %= 2;
	changed = malloc(len - cut + run + 1);
	memcpy(changed, *text, at);
	memset(changed + at, random() % 2 ? likely[random() % strlen(likely)] : 1 + random() % 255,
	       run);
	memcpy(changed + at + run, *text + at + cut, len - at - cut + 1);
	free(*text);
	*text = changed;
}

static void check_entry(const struct generic_entry *entry)
{
	struct generic_cpu *cpu = generic_cpu__new(entry->cpuid, entry->pmu, NULL);
	struct generic_meaning meaning = {};

	assert(is_plain(entry->pmu, "") && is_plain(entry->cpuid, "") &&
	       is_plain(entry->encoding, ""));
	assert(!generic_cpu__explain(cpu, generic_event__index(entry->event), entry->encoding,
				     entry->encoding, &meaning));
	assert(is_plain(meaning.said.text, "\"\\"));
	generic_meaning__exit(&meaning);
	generic_cpu__delete(cpu);
}

/* Return true if an entry was lost. */
static bool try_once(int changes)
{
	struct generic_record written = {}, read = {};
	struct perf_env env = {};
	bool lost, disowned = false;
	size_t nr = 0;

	for (size_t i = 0; i < ARRAY_SIZE(samples); i++) {
		struct generic_entry entry = samples[i];

		entry.event = &generic_events()[i * 13 + random() % 12];
		assert(!generic_record__add(&written, &entry));
	}
	assert(!generic_record__write(&written, &env));

	for (int i = 0; i < changes; i++) {
		struct pmu_caps *caps = &env.pmu_caps[random() % env.nr_pmus_with_caps];
		int pair = random() % (caps->nr_caps + 1);

		damage(pair < caps->nr_caps ? &caps->caps[pair] : &caps->pmu_name);
		disowned |= !generic_record__owns(caps->pmu_name);
	}

	warnings = 0;
	assert(!generic_record__read(&read, &env));
	for (const struct generic_entry *entry = read.entries; entry != read.end; entry++, nr++) {
		const struct generic_entry *was = &written.entries[nr];

		check_entry(entry);
		assert(changes || (entry->event == was->event && entry->config1 == was->config1 &&
				   !strcmp(entry->encoding, was->encoding)));
	}
	lost = nr != ARRAY_SIZE(samples);
	assert(disowned || lost == !!warnings);
	assert(changes || !lost);

	for (int i = 0; i < env.nr_pmus_with_caps; i++) {
		while (env.pmu_caps[i].nr_caps--)
			free(env.pmu_caps[i].caps[env.pmu_caps[i].nr_caps]);
		free(env.pmu_caps[i].caps);
		free(env.pmu_caps[i].pmu_name);
	}
	free(env.pmu_caps);
	generic_record__exit(&written);
	generic_record__exit(&read);

	return lost;
}

int main(int argc, char **argv)
{
	int rounds, refused = 0;

	assert(argc == 3);
	srandom(atoi(argv[1]));
	rounds = atoi(argv[2]);
	for (int i = 0; i < rounds; i++)
		refused += try_once(i % 4);
	printf("%d of %d rounds lost an entry\n", refused, rounds);

	return !refused;
}
