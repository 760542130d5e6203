// SPDX-License-Identifier: GPL-2.0
/* Write a run in the lines that explain/read/others/own.c reads. */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "explain/read/others/own.h"
#include "output/result.h"
#include "run/run.h"

/* Far below the longest line that --explain reads. */
#define MAX_COMMAND	4096
#define ANY_PMU		-1

/* A line of a repeat. If it has a @pmu, it is left out unless the command ever ran there. */
struct line {
	struct line *next;
	int pmu;
	const char *text;
};

static void add_line(struct record *record, int pmu, const char *text)
{
	struct line *line = allocate(sizeof(*line));

	*line = (struct line) { .pmu = pmu, .text = text };
	*(record->end ?: &record->lines) = line;
	record->end = &line->next;
}

static const char *row_name(const struct subject *subject, const struct turn *turn, int index,
			    int pmu, bool user_only)
{
	const struct lsevents_event *event = lsevents_counter_event(turn->counter, index, pmu);
	const char *name = event ? event->name : turn->at[index]->name;

	if (subject->mapping.hybrid || (strchr(name, '=') && subject->mapping.nr_pmus))
		return strfmt("%s/%s/%s", subject->mapping.pmus[pmu].core.pmu, name,
			      user_only ? "u" : "");

	return strfmt("%s%s", name, user_only ? ":u" : "");
}

/* With @matters, the command ran on @pmu, or it is not known where it did. */
static void add_rows(struct record *record, const struct subject *subject, const struct turn *turn,
		     int pmu, bool matters, bool user_only)
{
	bool is_hybrid = subject->mapping.hybrid;

	for (int i = 0; i < turn->nr; i++) {
		const char *named = turn->at[i]->pmu, *name;
		struct lse_type_count on;

		if (!lse_counter_has_room(turn->counter, i) ||
		    (is_hybrid && named && !lse_is_pmu_named(&subject->mapping.pmus[pmu], named)))
			continue;

		name = row_name(subject, turn, i, pmu, user_only);
		lse_counter_on(turn->counter, i, pmu, &on);
		/* Round down, so that no estimate passes for a whole count. */
		if (on.count >= 0)
			add_line(record, is_hybrid ? pmu : ANY_PMU,
				 strfmt("count %s %lld %.2f", name, on.count,
					floor(10000 * on.share) / 100));
		else if (matters)
			add_line(record, ANY_PMU, strfmt("none %s %s", name, on.why.text));
	}
}

void add_repeat(struct record *record, const struct subject *subject, const struct child *child,
		const struct turn *turn, bool user_only)
{
	const struct lse_mapping *mapping = &subject->mapping;
	unsigned int ran_on = 0;

	add_line(record, ANY_PMU,
		 strfmt("repeat %d %llu %llu %llu",
			child->status < 0 ? 128 - child->status : child->status,
			(unsigned long long)child->elapsed, (unsigned long long)child->user,
			(unsigned long long)child->system));

	for (int pmu = 0; pmu <= LSE_ELSEWHERE; pmu++) {
		unsigned long long time = lse_counter_time_on(turn->counter, pmu);

		if (time)
			add_line(record, ANY_PMU,
				 strfmt("time %s %llu", pmu == LSE_ELSEWHERE ? ELSEWHERE :
					mapping->pmus[pmu].core.pmu, time));
		ran_on |= (unsigned int)lse_counter_ran_on(turn->counter, pmu) << pmu;
	}
	for (int pmu = 0; pmu < (mapping->hybrid ? mapping->nr_pmus : 1); pmu++)
		add_rows(record, subject, turn, pmu, !ran_on || ran_on >> pmu & 1, user_only);

	record->nr_repeats++;
	record->ran_on |= ran_on;
}

/* strfmt() makes any text one printable line. */
static const char *command_text(char **command)
{
	const char *text = strfmt("%.*s", MAX_COMMAND, *command);

	while (*++command && strlen(text) < MAX_COMMAND)
		text = strfmt("%s %.*s", text, MAX_COMMAND, *command);

	return text;
}

const char *record_text(const struct record *record, char **command)
{
	size_t size, nr = 1 + record->notes.nr;
	char *buffer, *text;
	FILE *file = open_memstream(&buffer, &size);

	fail_unless(file);
	fprintf(file, OWN_START " %d\ncommand %s\n", OWN_VERSION, command_text(command));
	for (size_t i = 0; i < record->notes.nr; i++)
		fprintf(file, "note %s\n", record->notes.at[i]);

	for_each(line, record->lines) {
		if (line->pmu != ANY_PMU && record->ran_on && !(record->ran_on >> line->pmu & 1))
			continue;

		fprintf(file, "%s\n", line->text);
		nr++;
	}
	fprintf(file, OWN_END " %zu\n", nr);
	fail_unless(!ferror(file) && !fclose(file));

	text = memcpy(allocate(size + 1), buffer, size);
	free(buffer);

	return text;
}
