// SPDX-License-Identifier: GPL-2.0
/* From the command line to its machines, their core types, and the measures that it names. */

#include "base/text.h"
#include "modes/sheet.h"

static noreturn void refuse(const char *name)
{
	int event = lse_event_by_spelling(name);
	const char *names = NULL;

	if (event >= 0 && lse_measure_for(event))
		fail("%s is a generic event. The measure to use instead is %s.",
		     lse_event_names[event], lse_measure_for(event)->name);

	for (int i = 0; i < lse_nr_measures; i++)
		names = join(names, lse_measures[i].name);
	fail("unknown measure '%.64s'; the measures are %s, and " TOPDOWN, name, names);
}

static void want(struct sheet *sheet, const struct lse_measure *measure)
{
	for (size_t i = 0; i < sheet->nr_measures; i++) {
		if (sheet->measures[i] == measure)
			return;
	}
	sheet->measures[sheet->nr_measures++] = measure;
}

static void want_list(struct sheet *sheet, const char *list)
{
	char *rest = memcpy(allocate(strlen(list) + 1), list, strlen(list)), *name;

	while ((name = strsep(&rest, ", \t\r\n"))) {
		const struct lse_measure *measure = lse_measure_by_name(name);

		if (measure)
			want(sheet, measure);
		else if (!strcasecmp(name, TOPDOWN))
			sheet->topdown = true;
		else if (*name)
			refuse(name);
	}
	if (!sheet->nr_measures && !sheet->topdown)
		fail("the list of measures is empty. Leave it out to get them all.");
	sheet->by_name = true;
}

static void open_machines(struct sheet *sheet, const struct request *request)
{
	do {
		struct subject *subject = open_subject(request->cpus[sheet->nr_subjects],
						       request->release, NULL);

		take_notes(subject, request->verbose);
		sheet->subjects[sheet->nr_subjects++] = subject;
		for_each_pmu(pmu, subject) {
			const char *title = pmu->core.pmu;

			if (request->nr_cpus > 1)
				title = lse_join(&pool, subject->title, " ",
						 subject->mapping.nr_pmus > 1 ? title : NULL);
			sheet->columns[sheet->nr_columns++] =
				(struct column) { .subject = subject, .pmu = pmu, .title = title };
		}
	} while (sheet->nr_subjects < request->nr_cpus);
}

struct sheet *sheet_of_events(const struct request *request)
{
	struct sheet *sheet = allocate(sizeof(*sheet));

	open_machines(sheet, request);
	select_events(sheet->subjects, sheet->nr_subjects, request->events);

	return sheet;
}

/* getopt takes a list only after "=", so one after a space is among the other arguments. */
struct sheet *sheet_of_measures(const struct request *request)
{
	struct sheet *sheet = allocate(sizeof(*sheet));

	sheet->measures = allocate(lse_nr_measures * sizeof(*sheet->measures));
	if (request->measures)
		want_list(sheet, request->measures);
	for (char **list = request->events; *list; list++)
		want_list(sheet, *list);
	for (int i = 0; !sheet->by_name && i < lse_nr_measures; i++)
		want(sheet, &lse_measures[i]);

	open_machines(sheet, request);
	for_each_column(column, sheet) {
		column->graded = allocate(sheet->nr_measures * sizeof(*column->graded));
		for (size_t m = 0; m < sheet->nr_measures; m++)
			column->graded[m] = find_event(column->subject, column->pmu,
						       sheet->measures[m]->name, true)->graded;
		if (sheet->topdown)
			find_needs(&column->topdown, column->subject, column->pmu);
	}

	return sheet;
}

/*
 * Take the measures out of @lists of events, and return their names with spaces between, or NULL.
 * A name that is also a generic event's stays. @all gets all the names if each is a measure's,
 * or else NULL.
 */
const char *take_measures(char **lists, const char **all)
{
	const char *taken = NULL, *named = NULL;
	char **kept = lists;
	bool others = false;

	for (; *lists; lists++) {
		const char *at = *lists, *before = taken;
		bool stays = false;

		for (size_t len; (len = lse_next_event(&at)); at += len) {
			char *name = lse_split_event(memcpy(allocate(len + 1), at, len), true).head;
			const struct lse_measure *measure = lse_measure_by_name(name);
			const char *known = measure ? measure->name :
					    strcasecmp(name, TOPDOWN) ? NULL : TOPDOWN;

			named = lse_join(&pool, named, ",", known);
			others |= !known;
			if (!known || lse_event_by_spelling(name) >= 0) {
				stays = true;
				continue;
			}
			taken = lse_join(&pool, taken, " ", known);
			memset(*lists + (at - *lists), ' ', len);
		}
		if (stays || taken == before)
			*kept++ = *lists;
	}
	*kept = NULL;
	*all = others ? NULL : named;

	return taken;
}

/* As lse_compare(), for two events of which either may be missing. */
enum lse_comparable compare_answers(const struct lse_answer *a, const struct lse_answer *b,
				    bool one_machine, const char **reason)
{
	if (a->encoding && b->encoding)
		return lse_compare(&pool, &a->said.meaning.counts, &b->said.meaning.counts,
				   one_machine, reason);
	if (reason)
		*reason = "Only one side has this event, so there is nothing to compare.";

	return LSE_DIFFERENT;
}

/* Start a table of the repeated columns, which have @titles, and those of @sheet. */
void start_grid(struct document *doc, const struct sheet *sheet, const char *const *titles,
		struct split split)
{
	add_break(doc);
	add_block(doc, BLOCK_TABLE, split.repeated + sheet->nr_columns);
	doc->block->split = split;
	add_cells(doc, titles, split.repeated);
	for_each_column(column, sheet)
		add_cell(doc, column->title);
}
