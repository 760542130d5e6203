// SPDX-License-Identifier: GPL-2.0
/* The encodings as perf.data keeps them. See Documentation/perf.data-generic-events.txt. */

#include <errno.h>
#include <limits.h>
#include <linux/ctype.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <stdlib.h>
#include <string.h>

#include "debug.h"
#include "env.h"
#include "generic-record.h"

#define PMU_PREFIX	"generic_events/"
#define VERSION_PAIR	"version="
#define VERSION		"1"
#define PMU_PAIR	"pmu="
#define EVENT_PAIR	"event."
/* The version and the PMU come before the events. */
#define NR_HEAD_PAIRS	2
#define MAX_PMUS	16

#define DIGITS		"0123456789"
#define LOWER		"abcdefghijklmnopqrstuvwxyz"
#define NAME_CHARS	DIGITS LOWER "ABCDEFGHIJKLMNOPQRSTUVWXYZ_-."
#define CPUID_CHARS	NAME_CHARS " "
#define TERM_CHARS	DIGITS LOWER "_=,"

#define complain(record, ...) ((record)->silent ? 0 : pr_warning(__VA_ARGS__))

/* Is this entry of HEADER_PMU_CAPS ours, rather than a PMU's? */
bool generic_record__owns(const char *pmu_name)
{
	return strstarts(pmu_name, PMU_PREFIX);
}

static bool consists_of(const char *text, const char *chars)
{
	return !text[strspn(text, chars)];
}

/**
 * generic_record__add() - add a copy of an entry
 * @record: the record
 * @entry: the entry
 *
 * Return: 0, -EINVAL for text that cannot be stored, -EEXIST or -ENOMEM.
 */
int generic_record__add(struct generic_record *record, const struct generic_entry *entry)
{
	size_t nr = record->end - record->entries;
	struct generic_entry *more;

	if (!entry->pmu[0] || !consists_of(entry->pmu, NAME_CHARS) ||
	    !consists_of(entry->cpuid, CPUID_CHARS) ||
	    !entry->encoding[0] || !consists_of(entry->encoding, TERM_CHARS))
		return -EINVAL;

	for (more = record->entries; more != record->end; more++) {
		if (more->event == entry->event && !strcmp(more->pmu, entry->pmu))
			return -EEXIST;
	}

	more = realloc(record->entries, (nr + 1) * sizeof(*more));
	if (!more)
		return -ENOMEM;

	more[nr] = *entry;
	record->entries = more;
	record->end = more + nr + 1;

	return 0;
}

void generic_record__exit(struct generic_record *record)
{
	free(record->entries);
	memset(record, 0, sizeof(*record));
}

__printf(2, 3) static int add_pair(struct pmu_caps *caps, const char *format, ...)
{
	va_list args;
	int len;

	va_start(args, format);
	len = vasprintf(&caps->caps[caps->nr_caps], format, args);
	va_end(args);
	if (len < 0)
		return -ENOMEM;

	caps->nr_caps++;
	return 0;
}

/* Find or start the pairs of @entry's PMU. */
static struct pmu_caps *caps_for(struct perf_env *env, const struct generic_entry *entry)
{
	char name[sizeof(PMU_PREFIX) + sizeof(entry->pmu)];
	struct pmu_caps *caps;

	scnprintf(name, sizeof(name), PMU_PREFIX "%s", entry->pmu);
	for (int i = 0; i < env->nr_pmus_with_caps; i++) {
		if (!strcmp(env->pmu_caps[i].pmu_name, name))
			return &env->pmu_caps[i];
	}

	caps = realloc(env->pmu_caps, (env->nr_pmus_with_caps + 1) * sizeof(*caps));
	if (!caps)
		return NULL;

	env->pmu_caps = caps;
	caps += env->nr_pmus_with_caps++;
	*caps = (struct pmu_caps) {
		.pmu_name = strdup(name),
		.caps = calloc(NR_HEAD_PAIRS + GENERIC_EVENTS_MAX, sizeof(*caps->caps)),
	};
	if (!caps->pmu_name || !caps->caps || add_pair(caps, VERSION_PAIR VERSION) ||
	    add_pair(caps, PMU_PAIR "%u/%s/", entry->type, entry->cpuid))
		return NULL;

	return caps;
}

/**
 * generic_record__write() - put the encodings where the header is written from
 * @record: the encodings
 * @env: that of a session that is to be written, which has none yet
 *
 * Return: 0, or -ENOMEM and an @env that is fit only to be freed.
 */
int generic_record__write(const struct generic_record *record, struct perf_env *env)
{
	for (const struct generic_entry *entry = record->entries; entry != record->end; entry++) {
		struct pmu_caps *caps = caps_for(env, entry);
		char raw[64] = "";

		if (entry->raw)
			scnprintf(raw, sizeof(raw), "0x%llx,0x%llx", entry->config, entry->config1);
		if (!caps ||
		    add_pair(caps, EVENT_PAIR "%s=%s/%s/", entry->event->dir, raw, entry->encoding))
			return -ENOMEM;
	}

	return 0;
}

/* Each of these takes something off @text. They return the rest, or NULL, and pass NULL on. */
static const char *take_word(const char *text, const char *word)
{
	return text && strstarts(text, word) ? text + strlen(word) : NULL;
}

static const char *take_number(const char *text, int base, __u64 *value)
{
	char *end;

	if (!text || !isdigit(*text))
		return NULL;

	errno = 0;
	*value = strtoull(text, &end, base);

	return errno ? NULL : end;
}

/* Up to and with @end, the lack of which shows that a value was cut short. */
static const char *take_text(const char *text, char end, char *copy, size_t size)
{
	size_t len = text ? (size_t)(strchrnul(text, end) - text) : size;

	if (len >= size || text[len] != end)
		return NULL;

	memcpy(copy, text, len);
	copy[len] = '\0';

	return end ? text + len + 1 : text + len;
}

static bool parse_pmu(struct generic_entry *entry, const char *text)
{
	__u64 type = 0;

	text = take_word(take_number(take_word(text, PMU_PAIR), 10, &type), "/");
	text = take_text(text, '/', entry->cpuid, sizeof(entry->cpuid));
	entry->type = type;

	return text && !*text && type <= UINT_MAX && consists_of(entry->cpuid, CPUID_CHARS);
}

static bool parse_event(struct generic_entry *entry, const char *text)
{
	char name[sizeof(entry->event->dir)] = "";

	entry->config = 0;
	entry->config1 = 0;
	text = take_text(take_word(text, EVENT_PAIR), '=', name, sizeof(name));
	entry->raw = text && *text != '/';
	if (entry->raw) {
		text = take_word(take_number(text, 16, &entry->config), ",");
		text = take_number(text, 16, &entry->config1);
	}
	text = take_text(take_word(text, "/"), '/', entry->encoding, sizeof(entry->encoding));
	entry->event = generic_events__by_name(name, strlen(name));

	return text && !*text && entry->event;
}

static int read_pmu(struct generic_record *record, const struct pmu_caps *caps)
{
	const char *version = caps->nr_caps ? take_word(caps->caps[0], VERSION_PAIR) : NULL;
	struct generic_entry entry = {};
	int damaged = 0;

	if (!take_text(take_word(caps->pmu_name, PMU_PREFIX), '\0', entry.pmu, sizeof(entry.pmu)) ||
	    !consists_of(entry.pmu, NAME_CHARS)) {
		complain(record, "Ignoring stored encodings: the name of their PMU is damaged\n");
		return 0;
	}

	if (version && *version && consists_of(version, DIGITS) && strcmp(version, VERSION)) {
		complain(record,
			 "Ignoring the stored encodings of PMU %s: they have version %.9s, %s\n",
			 entry.pmu, version, "and this perf reads version " VERSION);
		return 0;
	}

	if (!version || strcmp(version, VERSION) || caps->nr_caps <= NR_HEAD_PAIRS ||
	    !parse_pmu(&entry, caps->caps[1])) {
		complain(record, "Ignoring the stored encodings of PMU %s: they are damaged\n",
			 entry.pmu);
		return 0;
	}

	for (int i = NR_HEAD_PAIRS; i < caps->nr_caps; i++) {
		int err = -EINVAL;

		if (parse_event(&entry, caps->caps[i]))
			err = generic_record__add(record, &entry);
		if (err == -ENOMEM)
			return err;
		damaged += !!err;
	}
	if (damaged)
		complain(record, "Ignoring %d of the stored encodings of PMU %s: %s\n", damaged,
			 entry.pmu, "cut short, too long or damaged");

	return 0;
}

/**
 * generic_record__read() - take the encodings from a recording's header
 * @record: empty; to be freed by generic_record__exit()
 * @env: that of a session that was read
 *
 * What cannot be read gets a warning, and is left out.
 *
 * Return: 0 or -ENOMEM.
 */
int generic_record__read(struct generic_record *record, const struct perf_env *env)
{
	int nr = 0, err = 0;

	for (int i = 0; i < env->nr_pmus_with_caps && !err; i++) {
		if (!generic_record__owns(env->pmu_caps[i].pmu_name))
			continue;

		record->stored = true;
		if (++nr > MAX_PMUS) {
			complain(record, "Ignoring stored encodings past the limit of %d PMUs\n",
				 MAX_PMUS);
			break;
		}
		err = read_pmu(record, &env->pmu_caps[i]);
	}

	return err;
}
