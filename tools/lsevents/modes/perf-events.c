// SPDX-License-Identifier: GPL-2.0
/* --perf-events: the measures as an argument for perf stat -e. */

#include "modes/sheet.h"

/* A raw code needs no PMU's name, but cannot be limited to one kind of core. */
static bool takes_raw_codes(const struct sheet *sheet)
{
	for_each_column(column, sheet) {
		if (column->pmu->name_is_guessed &&
		    (!column->subject->mapping.hybrid || strstr(column->pmu->core.pmu, "pmuv3")))
			return true;
	}

	return false;
}

/* perf leaves the PMU out of a row that has a name=, so on a hybrid CPU the name must have it. */
static const char *pmu_in_name(const struct column *column, bool raw)
{
	return column->subject->mapping.hybrid && !raw ? column->pmu->core.pmu : NULL;
}

static const char *event_of(const struct column *column, const char *terms, const char *name,
			    bool raw)
{
	struct lse_encoding enc;

	if (raw && lse_encoding_parse(&enc, terms))
		return strfmt("r%x/name=%s/", (unsigned int)enc.event, name);

	return strfmt("%s/%s,name=%s/", column->pmu->core.pmu, terms, name);
}

static bool is_in_topdown(const struct column *column, const struct lse_measure *measure)
{
	for_each_need(need, &column->topdown) {
		if (!strcmp(need->name, measure->name))
			return true;
	}

	return false;
}

/* Return the events of one measure on one PMU, or NULL. */
static const char *events_of(const struct sheet *sheet, const struct column *column, size_t m,
			     bool raw)
{
	const struct lse_graded *graded = &column->graded[m];
	const char *list = NULL;
	struct lse_row row = {
		.measure = sheet->measures[m], .nr_parts = graded->nr_parts,
		.pmu = pmu_in_name(column, raw),
	};

	if (is_in_topdown(column, row.measure))
		return NULL;
	if (!graded->nr_parts && (sheet->by_name || column->subject->mapping.hybrid))
		warning(strfmt("%s is left out on PMU %s. %s", row.measure->name,
			       column->pmu->core.pmu,
			       graded->caveat ?: "No event is known to count it there."));

	for (; row.part < row.nr_parts; row.part++)
		list = lse_join(&pool, list, ",", event_of(column, graded->parts[row.part].encoding,
							   lse_row_name(&pool, &row), raw));

	return list;
}

/* Return the groups of topdown on one PMU, or NULL. */
static const char *groups_of(const struct column *column, bool raw)
{
	const struct needs *needs = &column->topdown;
	const char *list = NULL, *group = NULL;
	/* A group that does not fit never counts, so make none where the room is not known. */
	int size = lse_room_for_group(column->pmu) ?: 1;

	if (needs->gives != GIVES_SHARES)
		warning(strfmt("On PMU %s: %s", column->pmu->core.pmu, needs->caveat));

	for (int i = 0; i < needs->nr; i++) {
		const struct need *need = &needs->at[i];
		const char *name = lse_join(&pool, need->name, ".", pmu_in_name(column, raw));

		group = lse_join(&pool, group, ",", event_of(column, need->encoding, name, raw));
		if ((i + 1) % size && i + 1 < needs->nr)
			continue;

		list = lse_join(&pool, list, ",", i % size ? strfmt("{%s}", group) : group);
		group = NULL;
	}

	return list;
}

/* Return the events of the measure @m, or of topdown if that is after the last. */
static const char *list_for(const struct sheet *sheet, const struct column *column, size_t m,
			    bool raw)
{
	return m < sheet->nr_measures ? events_of(sheet, column, m, raw) : groups_of(column, raw);
}

/* A raw code is opened on every kind of core, so all must have the same ones for @name. */
static const char *on_all_pmus(const struct sheet *sheet, size_t m, const char *name, bool raw)
{
	const char *list = list_for(sheet, sheet->columns, m, raw);

	for (size_t c = 1; (list || !raw) && c < sheet->nr_columns; c++) {
		const char *more = list_for(sheet, &sheet->columns[c], m, raw);

		if (!raw) {
			list = lse_join(&pool, list, ",", more);
		} else if (!lse_same_text(list, more)) {
			warning(strfmt("%s is left out, as no event counts it on all the cores.",
				       name));
			return NULL;
		}
	}

	return list;
}

#define IF_ONE_PMU \
	"The names of this machine's PMUs are not known, so these events are for one PMU that serves all its cores."
#define IF_DEVICE_TREE \
	"The PMUs have these names only if the machine's device tree names each kind of core."
#define TO_BE_SURE \
	"To be sure, run lsevents --perf-events on that machine."
#define IN_TURNS \
	"perf will count them in turns and estimate the totals. For exact counts, ask for fewer measures."
#define SEVERAL_GROUPS \
	"The events of topdown are in several groups on PMU %s. If those do not all get counters at once, as when the kernel's watchdog holds one, perf counts them in turns and estimates the totals."

static void check_counters(const struct sheet *sheet, const struct column *column)
{
	int *needed = allocate(lse_nr_measures * sizeof(*needed));
	const char *text;
	int others = 0, room = lse_room_for_group(column->pmu);

	for_each_need(need, &column->topdown) {
		const struct lse_measure *measure = lse_measure_by_name(need->name);

		if (measure)
			needed[measure - lse_measures] = 1;
		else
			others++;
	}
	for (size_t m = 0; m < sheet->nr_measures; m++)
		needed[sheet->measures[m] - lse_measures] = column->graded[m].nr_parts;
	text = lse_too_few_counters(&pool, column->pmu, needed, others);
	if (text && sheet->nr_measures)
		warning(lse_join(&pool, text, " ", IN_TURNS));
	else if (room && column->topdown.nr > room)
		warning(strfmt(SEVERAL_GROUPS, column->pmu->core.pmu));
}

static void add_argument(struct document *doc, const void *found)
{
	const struct sheet *sheet = found;

	add_text(doc, BLOCK_VERBATIM, lse_join(&pool, sheet->perf_events, "", "\n"));
}

struct result show_perf_events(const struct request *request)
{
	const char *list = NULL;
	struct sheet *sheet;
	bool raw;

	if (request->nr_cpus > 1)
		fail("--perf-events is for one machine. Give --cpu only once.");

	sheet = sheet_of_measures(request);
	if (sheet->subjects[0]->mapping.no_pmu)
		fail("this machine has no hardware counters. Run lsevents alone to see why.");

	raw = takes_raw_codes(sheet);
	if (sheet->topdown)
		list = on_all_pmus(sheet, sheet->nr_measures, TOPDOWN, raw);
	for (size_t m = 0; m < sheet->nr_measures; m++)
		list = lse_join(&pool, list, ",",
				on_all_pmus(sheet, m, sheet->measures[m]->name, raw));
	check();
	if (!list)
		fail("no event is known to count these measures on this CPU");
	if (sheet->columns->pmu->name_is_guessed && sheet->subjects[0]->mapping.hybrid)
		warning(raw ? IF_ONE_PMU " " TO_BE_SURE : IF_DEVICE_TREE " " TO_BE_SURE);
	for_each_column(column, sheet)
		check_counters(sheet, column);
	sheet->perf_events = list;

	return (struct result) { sheet, measures_json, add_argument, 0 };
}
