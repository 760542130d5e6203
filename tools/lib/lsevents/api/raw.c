// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* From a vendor's name, a raw code or terms to an encoding, and from that to its facts. */

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "catalog/meaning.h"
#include "include/internal/raw.h"
#include "mapping/mapping.h"
#include "words/words.h"

#define MAX_EVENT_NAME	128
/* The kernel ignores x86's bits for user mode, kernel mode, interrupts and enabling. */
#define X86_CONTROL	0x530000ULL

static bool decode(struct lse_encoding *enc, const struct lse_core *core, const char *digits,
		   int base)
{
	const struct lse_arch *arch = lse_arch_of(core->cpuid);
	uint64_t config;
	char *end;

	errno = 0;
	config = strtoull(digits, &end, base);
	*enc = (struct lse_encoding) { .event = config };
	if (errno || *end || end == digits)
		return false;
	if (!arch->config)
		return true;

	*enc = (struct lse_encoding) {
		.event = (config & 0xff) | (config >> 24 & 0xf00),
		.umask = (config >> 8 & 0xff) | (config >> 32 & 0xff00),
		.edge = config >> 18 & 1, .any = config >> 21 & 1, .inv = config >> 23 & 1,
		.cmask = config >> 24 & 0xff,
	};

	return arch->config(enc) == (config & ~X86_CONTROL);
}

static bool encoding_of_name(struct lse_encoding *enc, const struct lse_core *core,
			     const char *name)
{
	const struct lse_arch *arch = lse_arch_of(core->cpuid);
	const struct lse_fact *fact = NULL;

	while ((fact = lse_next_named(name, strlen(name), fact))) {
		if (fact->pmu || !lse_core_is_among(core, lse_string(fact->cpus)))
			continue;

		/* A name without a dot may be only ours, for several unit masks joined. */
		*enc = *lse_keys_of(fact);
		if (!enc->umask || strchr(name, '.'))
			return true;
	}
	if (lse_vendor_encoding(enc, core, name))
		return true;
	if (!arch->common_code || (core->common && !lse_has_word(core->common, name)))
		return false;

	*enc = (struct lse_encoding) { .event = arch->common_code(core->pmu, name) };

	return enc->event;
}

static bool find_encoding(struct lse_encoding *enc, const struct lse_core *core, const char *name)
{
	char plain[MAX_EVENT_NAME];

	if (lse_is_raw_code(name))
		return decode(enc, core, name + 1, 16);
	if (lse_begins(name, "config="))
		return decode(enc, core, strchr(name, '=') + 1,
			      lse_begins(name, "config=0x") ? 16 : 10);
	if (strchr(name, '='))
		return lse_encoding_parse(enc, name);
	if (strlen(name) >= sizeof(plain))
		return false;

	/* simpleperf writes inst_retired as raw-inst-retired. */
	memcpy(plain, name, strlen(name) + 1);
	if (!lse_begins(name, "raw-"))
		return encoding_of_name(enc, core, lse_lower(plain));
	for (char *dash = plain; (dash = strchr(dash, '-'));)
		*dash = '_';

	return encoding_of_name(enc, core, plain + strlen("raw-"));
}

static const char *terms_of(struct lse_pool *pool, const struct lse_encoding *enc)
{
	unsigned long long event = enc->event, offcore = enc->offcore_rsp;

	return lse_format(pool, "event=0x%02llx%s%s%s%s%s%s", event,
			  enc->umask ? lse_format(pool, ",umask=0x%02x", enc->umask) : "",
			  enc->edge ? ",edge" : "", enc->any ? ",any" : "", enc->inv ? ",inv" : "",
			  enc->cmask ? lse_format(pool, ",cmask=0x%02x", enc->cmask) : "",
			  offcore ? lse_format(pool, ",offcore_rsp=%#llx", offcore) : "");
}

/*
 * A generic event is also broken where the kernel chose a sound event that counts something else.
 * Whoever asks for that event by its code may want just that.
 */
static const char *why_always_broken(const struct lse_meaning *meaning)
{
	for (int i = 0; i < meaning->nr_facts; i++) {
		const char *reason = lse_string(meaning->facts[i]->reason);

		if (meaning->facts[i]->proof == LSE_ON_VENDOR && !strstr(reason, "kernel"))
			return reason;
	}

	return NULL;
}

static void explain_on(struct lse_pool *pool, struct lse_raw *raw, const struct lse_core *core,
		       const char *name)
{
	struct lse_core unfiltered = *core;
	struct lse_meaning meaning;
	struct lse_encoding enc;

	*raw = (struct lse_raw) { .trust = LSE_UNKNOWN };
	if (!find_encoding(&enc, core, name))
		return;

	/* A count can show that the filter does not apply, so the fields are those without it. */
	raw->encoding = terms_of(pool, &enc);
	unfiltered.filter = NULL;
	lse_find_meaning(&meaning, &unfiltered, -1, raw->encoding);
	if (why_always_broken(&meaning)) {
		raw->trust = LSE_BROKEN;
		raw->label = "broken count, do not use";
		raw->text = lse_format(pool, "Do not use this count. %s",
				       why_always_broken(&meaning));
	} else if (meaning.fields && meaning.counts.evidence < LSE_BORROWED) {
		raw->trust = LSE_OK;
		raw->label = lse_string(meaning.fields->label) ?: lse_label(pool, &meaning.counts);
		raw->text = lse_describe_fact(pool, meaning.fields, &meaning.counts);
	} else {
		return;
	}

	raw->counts = meaning.counts;
	for (int i = 0; i < meaning.nr_facts; i++)
		raw->caveat = lse_say_once(pool, raw->caveat, lse_string(meaning.facts[i]->caveat));

	lse_find_meaning(&meaning, core, -1, raw->encoding);
	raw->filtered = meaning.filtered;
	raw->dead = meaning.filtered && meaning.counts.evidence == LSE_KNOWN_BROKEN;
}

/* Where the machine may be one of several CPUs, say only what holds on all of them. */
void lse_explain_raw(struct lse_pool *pool, struct lse_raw *raw, const struct lse_machine *machine,
		     const struct lse_pmu *pmu, const char *name)
{
	struct lse_core core = lse_core_under(machine, pmu, pmu->guesses);

	explain_on(pool, raw, &core, name);
	for (const struct lse_guess *guess = pmu->guesses; guess; guess = guess->next) {
		const char *before = core.cpuid;
		struct lse_raw other;

		core = lse_core_under(machine, pmu, guess);
		if (lse_same_text(core.cpuid, before))
			continue;

		explain_on(pool, &other, &core, name);
		if (!lse_same_text(raw->encoding, other.encoding))
			raw->encoding = NULL;
		if (raw->trust != other.trust || lse_differences(&raw->counts, &other.counts))
			*raw = (struct lse_raw) { .encoding = raw->encoding, .trust = LSE_UNKNOWN };
	}
}
