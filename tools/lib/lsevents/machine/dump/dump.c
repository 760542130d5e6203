// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* Write a machine as text. Documentation/generic-events/dump.md has the format. */

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "machine/dump/dump.h"

/* Mail programs wrap longer lines. */
#define WIDTH		68
#define FNV_BASIS	2166136261u
#define FNV_PRIME	16777619u

#define MACHINE(name, kind, member) \
	{ name, LSE_KEY_##kind, false, offsetof(struct lse_machine, member) }
#define PMU(name, kind, member) \
	{ name, LSE_KEY_##kind, true, offsetof(struct lse_machine_pmu, member) }

const struct lse_dump_key lse_dump_keys[] = {
	MACHINE("cpuid", IDS, cpuids),
	MACHINE("mixed", FLAG, mixed),
	MACHINE("release", TEXT, release),
	MACHINE("named", FLAG, named),
	MACHINE("guest", FLAG, guest),
	MACHINE("hypervisor", NAME, hypervisor),
	MACHINE("cloud", NAME, cloud),
	MACHINE("instance", WORDS, instance),
	MACHINE("no-e-cores", FLAG, no_e_cores),
	MACHINE("shows-pmu", LIST, pmu_names),
	MACHINE("no-sysfs", FLAG, no_sysfs),
	MACHINE("no-reference-counter", FLAG, no_reference_counter),
	MACHINE("follow", WORDS, follow),
	MACHINE("denied", NAME, denied),
	MACHINE("paranoid", NUMBER, paranoid),
	MACHINE("seccomp", FLAG, seccomp),
	MACHINE("container", NAME, container),
	MACHINE("inexact", TEXT, inexact),
	MACHINE("note", SENTENCES, notes),
	MACHINE("warning", SENTENCES, warnings),
	PMU("core", ID, cpuid),
	PMU("cpus", CPUS, cpus),
	PMU("type", NUMBER, type),
	PMU("driver", TEXT, driver),
	PMU("by-firmware", FLAG, by_firmware),
	PMU("general-counters", COUNT, general),
	PMU("fixed-counters", COUNT, fixed),
	PMU("common", WORDS, files),
	PMU("has-files", FLAG, has_files),
	PMU("lists", FLAG, lists),
	{}
};

struct writer {
	struct lse_pool *pool;
	char *text;
	size_t len, size;
	bool keeps_utf8;
	struct lse_dump_check check;
};

/*
 * Add a clean line to @check. The checksum is FNV-1a, which changes whenever one byte does. It
 * skips what saving may change: letter case, repeated spaces, and bytes outside ASCII.
 */
void lse_dump_check_line(struct lse_dump_check *check, const char *line)
{
	uint32_t sum = check->nr_lines++ ? check->checksum : FNV_BASIS;

	for (const char *c = line; *c; c++) {
		if (isascii(*c) && (*c != ' ' || c[1] != ' '))
			sum = (sum ^ tolower(*c)) * FNV_PRIME;
	}
	check->checksum = (sum ^ '\n') * FNV_PRIME;
}

static void put(struct writer *out, const char *key, const char *value)
{
	size_t len = strlen(key) + strlen(" ") + strlen(value);
	char *line;

	if (out->len + len + sizeof("\n") > out->size) {
		char *larger = lse_alloc(out->pool, 2 * (out->len + len));

		if (!larger)
			return;
		out->text = memcpy(larger, out->text ?: "", out->len);
		out->size = 2 * (out->len + len);
	}

	/* The reader checks each line after cleaning it, and takes UTF-8 only in sentences. */
	line = out->text + out->len;
	stpcpy(stpcpy(stpcpy(line, key), " "), value);
	for (char *c = line; *c && !out->keeps_utf8; c++)
		*c = isascii(*c) ? *c : '?';
	lse_dump_check_line(&out->check, lse_clean_line(line, len));
	out->len += strlen(strcat(line, "\n"));
}

/* Break @text at single spaces. Each further line has the key "+". */
static void put_wrapped(struct writer *out, const char *key, const char *text)
{
	for (;; key = LSE_DUMP_MORE) {
		size_t len = strlen(text), room = WIDTH - strlen(key), cut = len;

		for (size_t i = 1; len > room && i + 1 < len && (i < room || cut == len); i++) {
			if (text[i] == ' ' && text[i - 1] != ' ' && text[i + 1] != ' ')
				cut = i;
		}
		put(out, key, lse_format(out->pool, "%.*s", (int)cut, text));
		if (cut == len)
			return;
		text += cut + 1;
	}
}

static void put_key(struct writer *out, const struct lse_dump_key *key, const void *owner)
{
	const void *member = (const char *)owner + key->offset;
	const struct lse_texts *texts = member;
	const char *const *text = member;
	const int *number = member;

	switch (key->kind) {
	case LSE_KEY_FLAG:
		if (*(const bool *)member)
			put(out, key->name, "yes");
		break;
	case LSE_KEY_NUMBER:
	case LSE_KEY_COUNT:
		if (*number != (key->kind == LSE_KEY_COUNT ? -1 : 0))
			put(out, key->name, lse_format(out->pool, "%d", *number));
		break;
	case LSE_KEY_IDS:
	case LSE_KEY_SENTENCES:
	case LSE_KEY_LIST:
		out->keeps_utf8 = key->kind == LSE_KEY_SENTENCES;
		for (size_t i = 0; i < texts->nr; i++)
			put_wrapped(out, key->name, texts->at[i]);
		out->keeps_utf8 = false;
		break;
	default:
		if (key->kind == LSE_KEY_CPUS && ((const struct lse_machine_pmu *)owner)->offline)
			put(out, key->name, "");
		else if (*text)
			put_wrapped(out, key->name, *text);
	}
}

static void put_keys(struct writer *out, bool of_pmu, const void *owner)
{
	for (const struct lse_dump_key *key = lse_dump_keys; key->name; key++) {
		if (key->of_pmu == of_pmu)
			put_key(out, key, owner);
	}
}

static void put_event(struct writer *out, const char *key, int event, const char *value)
{
	put_wrapped(out, key, lse_join(out->pool, lse_event_names[event], " ", value));
}

/* Return @machine as lines for lse_machine_from_dump(). If the pool fails, some are missing. */
const char *lse_dump(struct lse_pool *pool, const struct lse_machine *machine)
{
	static const char *const opens[] = { [LSE_OPENS] = "yes", [LSE_REFUSED] = "no" };
	struct writer out = { .pool = pool };

	put(&out, LSE_DUMP_START, lse_format(pool, "%d", LSE_DUMP_VERSION));
	put_keys(&out, false, machine);
	for (int p = 0; p < machine->nr_pmus; p++) {
		const struct lse_machine_pmu *pmu = &machine->pmus[p];

		put_wrapped(&out, "pmu", pmu->name);
		put_keys(&out, true, pmu);
		for (int i = 0; i < LSE_NR_EVENTS; i++) {
			const struct lse_shown *shown = &pmu->events[i];

			if (shown->listed.exists)
				put_event(&out, "listed", i, shown->listed.terms);
			if (shown->file.exists)
				put_event(&out, "file", i, shown->file.terms);
			if (shown->opens != LSE_NOT_TRIED)
				put_event(&out, "opens", i, opens[shown->opens]);
		}
	}
	put(&out, LSE_DUMP_END,
	    lse_format(pool, "%d %08x", out.check.nr_lines + 1, out.check.checksum));

	return out.text ?: "";
}
