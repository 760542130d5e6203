// SPDX-License-Identifier: GPL-2.0
/* Events and metrics, by the names that perf prints. */

#include <ctype.h>
#include <string.h>

#include "explain/read/runs.h"
#include "internal/answer.h"

#define NR_RECENT_NAMES	128
#define MAX_RECENT_NAME	62

struct name_parts {
	char text[MAX_NAME + 1];
	const char *name, *pmu, *modifiers;
	bool altered;
};

/* Return at most @most bytes of @text, as printable UTF-8. */
const char *copy_span(struct lse_pool *pool, struct span text, size_t most)
{
	return lse_format(pool, "%.*s", (int)(text.len < most ? text.len : most), text.at);
}

bool is_unit(struct span word)
{
	return span_is(word, "msec") || span_is(word, "ns") || span_is(word, "Joules") ||
	       span_is(word, "MiB") || span_is(word, "Bytes");
}

bool could_be_name(struct span name)
{
	if (!name.len || name.len > MAX_NAME)
		return false;

	/* A tracepoint such as 9p:9p_client_req begins with a digit. */
	return is_letter(*name.at) || *name.at == '_' ||
	       (is_digit(*name.at) && name.len > 2 && is_letter(name.at[1]) &&
		memchr(name.at, '_', name.len));
}

/*
 * Return the generic event, or -1. Of the spellings with underscores, only those of the files in
 * sysfs are taken: llc_misses is a name that a user gave to some other event.
 */
static int generic_event(const char *name)
{
	/* A program's lines of numbers come here whole, and the search is slow. */
	int event = strchr(name, ',') ? -1 : lse_event_by_spelling(name);
	const char *file;

	if (event < 0 || !strchr(name, '_'))
		return event;
	if (event < LSE_NR_HARDWARE)
		return -1;

	for (file = lse_event_names[event]; *file; file++, name++) {
		if (*name != (*file == '-' ? '_' : tolower(*file)))
			return -1;
	}

	return *name ? -1 : event;
}

/* Do the terms only say how to sample? Others, such as cmask, make another event. */
static bool are_neutral(const char *terms)
{
	static const char *const neutral[] = {
		"period=", "freq=", "percore", "call-graph=", "stack-size=", "max-stack=", "time=",
	};
	size_t i;

	for (; *terms; terms += *terms == ',') {
		for (i = 0; i < LSE_SIZE(neutral) && !starts(terms, neutral[i]);)
			i++;
		if (i == LSE_SIZE(neutral))
			return false;
		terms = strchrnul(terms, ',');
	}

	return true;
}

static const char *without_neutral_terms(char *terms)
{
	char *comma = terms + strcspn(terms, ",=");

	if (*comma == ',' && are_neutral(comma + 1))
		*comma = '\0';

	return terms;
}

static void split(struct name_parts *parts, struct span printed)
{
	char *end = mempcpy(parts->text, printed.at, printed.len), *bracket;
	struct lse_event_parts event;

	/* Some versions of perf print NAME [PMU]. */
	*end = '\0';
	bracket = strstr(parts->text, " [");
	parts->pmu = NULL;
	if (bracket && end[-1] == ']') {
		*bracket = '\0';
		end[-1] = '\0';
		parts->pmu = bracket + 2;
	}

	event = lse_split_event(parts->text, false);
	parts->name = event.head;
	parts->modifiers = event.modifiers;
	parts->altered = false;
	if (!event.terms || !*event.terms)
		return;

	if (generic_event(event.head) < 0) {
		parts->pmu = event.head;
		parts->name = without_neutral_terms(event.terms);
	} else if (!are_neutral(event.terms)) {
		/* It is no longer the generic event, so its name keeps the terms. */
		event.terms[-1] = '/';
		parts->altered = true;
	}
}

static bool look_up_name(struct span name)
{
	struct name_parts parts;
	struct lse_row row;

	split(&parts, name);

	/* Without a digit, a word such as "read" would pass for a raw code. */
	return parts.pmu || *parts.modifiers || parts.altered || generic_event(parts.name) >= 0 ||
	       (lse_is_raw_code(parts.name) && strpbrk(parts.name, "0123456789")) ||
	       lse_is_software_event(parts.name) || !strcmp(parts.name, "slots") ||
	       lse_parse_row(&row, parts.name);
}

/* Is it a name that perf or lsevents gives to an event? A program's own words come many times. */
bool is_known_name(struct span name)
{
	static struct {
		char text[MAX_RECENT_NAME];
		unsigned char len;
		bool known;
	} recent[NR_RECENT_NAMES], *one;

	if (!could_be_name(name))
		return false;
	if (name.len > MAX_RECENT_NAME)
		return look_up_name(name);

	one = &recent[(*name.at + 7 * name.at[name.len - 1] + 31 * name.len) % NR_RECENT_NAMES];
	if (one->len != name.len || memcmp(one->text, name.at, name.len)) {
		memcpy(one->text, name.at, name.len);
		one->len = name.len;
		one->known = look_up_name(name);
	}

	return one->known;
}

/* Drivers are free to name a unit: 64B, MB/s. */
bool could_be_unit(struct span word)
{
	for (size_t i = 0; i < word.len; i++) {
		if (!is_letter(word.at[i]) && !is_digit(word.at[i]) && word.at[i] != '/')
			return false;
	}

	return skip_digits(word.at) < word.at + word.len && !is_known_name(word);
}

/* --perf-events writes NAME.PMU, as perf leaves the PMU out of a row that has a name=. */
static void cut_pmu(struct name_parts *parts)
{
	char *dot = strrchr(parts->name, '.');
	struct lse_row row;

	if (!dot || parts->pmu || !strcasecmp(dot, ".cpu") || !lse_is_core_pmu(dot + 1) ||
	    lse_parse_row(&row, parts->name))
		return;

	*dot = '\0';
	parts->pmu = dot + 1;
}

void split_name(struct lse_pool *pool, struct event_name *id, const char *printed)
{
	struct name_parts parts;
	struct lse_row row;
	bool on_core;

	split(&parts, span_from(printed));
	cut_pmu(&parts);
	on_core = !parts.pmu || lse_is_core_pmu(parts.pmu);
	*id = (struct event_name) {
		.modifiers = *parts.modifiers ? lse_format(pool, "%s", parts.modifiers) : "",
		.event = on_core ? generic_event(parts.name) : -1,
		.nr_parts = 1,
	};

	if (id->event >= 0) {
		id->name = lse_event_names[id->event];
	} else if (on_core && lse_parse_row(&row, parts.name)) {
		id->name = row.measure->name;
		id->measure = row.measure;
		id->part = row.part;
		id->nr_parts = row.nr_parts;
		parts.pmu = row.pmu ?: parts.pmu;
	} else {
		id->name = lse_format(pool, "%s%s", parts.name, parts.altered ? "/" : "");
	}
	id->pmu = parts.pmu ? lse_format(pool, "%s", parts.pmu) : NULL;
}

static bool mentions(struct span text, const char *part)
{
	return memmem(text.at, text.len, part, strlen(part));
}

/* A recent perf shows these beside either of their two events. */
static const struct {
	const char *name;
	int event;
} metrics[] = {
	{ " branch_miss_rate",		PERF_COUNT_HW_BRANCH_MISSES },
	{ " l1d_miss_rate",		LSE_CACHE_EVENT(L1D, READ, MISS) },
	{ " l1i_miss_rate",		LSE_CACHE_EVENT(L1I, READ, MISS) },
	{ " llc_miss_rate",		LSE_CACHE_EVENT(LL, READ, MISS) },
	{ " dtlb_miss_rate",		LSE_CACHE_EVENT(DTLB, READ, MISS) },
	{ " itlb_miss_rate",		LSE_CACHE_EVENT(ITLB, READ, MISS) },
	{ " l1_prefetch_miss_rate",	LSE_CACHE_EVENT(L1D, PREFETCH, MISS) },
};

/* Return perf's name for the miss rate of @event, or NULL. */
const char *rate_name(int event)
{
	for (size_t i = 0; i < LSE_SIZE(metrics); i++) {
		if (metrics[i].event == event)
			return skip_blanks(metrics[i].name);
	}

	return NULL;
}

/* Return the event whose miss rate perf printed in @row, which is a row of @event; or -1. */
int printed_quotient(const struct row *row, int event)
{
	if (!row->value.len || !row->metric.len || !strchr("%o", *row->metric.at))
		return -1;
	if (mentions(row->metric, "of all") || mentions(row->metric, "miss rate"))
		return lse_event_accesses(event) < 0 ? -1 : event;

	for (size_t i = 0; i < LSE_SIZE(metrics); i++) {
		if (mentions(row->metric, metrics[i].name))
			return metrics[i].event;
	}

	return -1;
}
