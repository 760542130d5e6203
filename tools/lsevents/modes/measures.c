// SPDX-License-Identifier: GPL-2.0
/* --measure: quantities that mean the same on every CPU. */

#include "modes/sheet.h"

static const char example[] =
	"perf stat -e \"$(lsevents --perf-events=instructions,loads_past_llc)\" PROGRAM";

static json_t *measure_json(const struct lse_measure *measure, const struct lse_graded *graded)
{
	json_t *encodings = json_array(), *events = json_array();

	for (int i = 0; i < graded->nr_parts; i++) {
		append(encodings, json_string(graded->parts[i].encoding));
		append(events, json_string(graded->parts[i].name));
	}

	return json_pack("{s:s,s:s,s:s,s:s*,s:s*,s:o,s:o,s:o*}", "name", measure->name,
			 "definition", measure->says, "grade", lse_grade_names[graded->grade],
			 "difference", graded->difference, "caveat", graded->caveat,
			 "encodings", encodings, "events", events,
			 "counts", graded->nr_parts ? counts_json(&graded->counts) : NULL);
}

static json_t *topdown_json(const struct needs *needs)
{
	json_t *encodings = json_array(), *events = json_array();

	for_each_need(need, needs) {
		append(encodings, json_string(need->encoding));
		append(events, json_string(need->name));
	}

	return json_pack("{s:s,s:s*,s:o,s:o}", "gives", gives_names[needs->gives],
			 "caveat", needs->caveat, "encodings", encodings, "events", events);
}

static json_t *machine_json(const struct sheet *sheet, const struct subject *subject)
{
	json_t *top = heading_json(subject), *pmus = set_array(top, "pmus");

	for_each_column(column, sheet) {
		json_t *measures;

		if (column->subject != subject)
			continue;

		measures = json_array();
		for (size_t m = 0; m < sheet->nr_measures; m++)
			append(measures, measure_json(sheet->measures[m], &column->graded[m]));
		append(pmus, json_pack("{s:s,s:s*,s:o,s:o*}", "name", column->pmu->core.pmu,
				       "cpus", column->pmu->cpus, "measures", measures, TOPDOWN,
				       sheet->topdown ? topdown_json(&column->topdown) : NULL));
	}
	set_text(top, "perf_events", sheet->perf_events);

	return top;
}

json_t *measures_json(const void *found)
{
	const struct sheet *sheet = found;
	json_t *machines;

	if (sheet->nr_subjects == 1)
		return machine_json(sheet, sheet->subjects[0]);

	machines = json_array();
	for (size_t i = 0; i < sheet->nr_subjects; i++)
		append(machines, machine_json(sheet, sheet->subjects[i]));

	return json_pack("{s:o}", "machines", machines);
}

/* Return the measure's events. With @fully, add the encodings, as perf may not know a name. */
static const char *events(const struct column *column, size_t m, bool fully)
{
	const struct lse_graded *graded = &column->graded[m];
	const char *text = NULL;

	for (const struct lse_part *part = graded->parts; part < graded->parts + graded->nr_parts;
	     part++)
		text = lse_join(&pool, text, " + ", !fully ? part->name :
				strfmt("%s (%s/%s/)", part->name, column->pmu->core.pmu,
				       part->encoding));

	return text;
}

static void add_column(struct document *doc, const struct sheet *sheet)
{
	add_break(doc);
	TABLE(doc, "MEASURE", "GRADE", "EVENTS, AND HOW THEY DIFFER FROM THE MEASURE");
	for (size_t m = 0; m < sheet->nr_measures; m++) {
		const struct lse_graded *graded = &sheet->columns->graded[m];

		add_cell(doc, sheet->measures[m]->name);
		add_verdict(doc, lse_grade_names[graded->grade]);
		add_cell(doc, events(sheet->columns, m, false) ?: graded->caveat);
		add_detail(doc, NULL, graded->difference);
	}
}

/* Say each difference once, with all the columns that have it. */
static void add_differences(struct document *doc, const struct sheet *sheet, size_t m)
{
	struct group *groups = NULL;

	for_each_column(column, sheet) {
		const struct lse_graded *graded = &column->graded[m];

		add_to_group(&groups, graded->nr_parts ? graded->difference : graded->caveat,
			     column->title);
	}
	if (!groups)
		return;

	ROW(doc, sheet->measures[m]->name, strfmt("%s: %s", groups->names, groups->text));
	for_each(group, groups->next)
		add_detail(doc, group->names, group->text);
}

static void add_grades(struct document *doc, const struct sheet *sheet)
{
	const struct split split = { .repeated = 1, .repeated_width = 21, .column_width = 12 };

	start_grid(doc, sheet, (const char *[]) { "MEASURE" }, split);
	for (size_t m = 0; m < sheet->nr_measures; m++) {
		add_cell(doc, sheet->measures[m]->name);
		for_each_column(column, sheet)
			add_verdict(doc, lse_grade_names[column->graded[m].grade]);
	}

	add_break(doc);
	TABLE(doc, "MEASURE", "DIFFERENCES");
	doc->block->hide_titles = true;
	for (size_t m = 0; m < sheet->nr_measures; m++)
		add_differences(doc, sheet, m);
}

static void add_measure(struct document *doc, const struct sheet *sheet, size_t m)
{
	const struct lse_measure *measure = sheet->measures[m];

	add_text(doc, BLOCK_HEADING, strfmt("%s: %s", measure->name, measure->says));
	label_tables(doc, "MEASURE", measure->name);
	label_tables(doc, "DEFINITION", measure->says);
	TABLE(doc, "CORE TYPE", "GRADE", "EVENTS");
	doc->block->hide_titles = true;
	doc->block->indent = true;
	for_each_column(column, sheet) {
		const struct lse_graded *graded = &column->graded[m];
		const char *text = lse_join(&pool, graded->difference, " ", graded->caveat);

		add_cell(doc, column->title);
		add_verdict(doc, lse_grade_names[graded->grade]);
		add_cell(doc, events(column, m, true) ?: text);
		add_detail(doc, NULL, graded->nr_parts ? text : NULL);
	}
}

#define ABOUT_TOPDOWN \
	"Where the time went, as shares of the core's slots: lost in the front end, lost in the back end, lost to wrong guesses, or used."

static void add_topdown(struct document *doc, const struct sheet *sheet)
{
	add_text(doc, BLOCK_HEADING, TOPDOWN ": " ABOUT_TOPDOWN);
	label_tables(doc, "MEASURE", TOPDOWN);
	label_tables(doc, "DEFINITION", ABOUT_TOPDOWN);
	TABLE(doc, "CORE TYPE", "GIVES", "EVENTS");
	doc->block->hide_titles = true;
	doc->block->indent = true;
	for_each_column(column, sheet) {
		const struct needs *needs = &column->topdown;
		const char *list = NULL;

		for_each_need(need, needs)
			list = join(list, strfmt("%s (%s/%s/)", need->name, column->pmu->core.pmu,
						 need->encoding));
		ROW(doc, column->title, gives_names[needs->gives], list ?: needs->caveat);
		add_detail(doc, NULL, list ? needs->caveat : NULL);
	}
}

static void add_measures(struct document *doc, const void *found)
{
	const struct sheet *sheet = found;
	struct subject *const *subjects = sheet->subjects;

	for (size_t i = 0; i < sheet->nr_subjects; i++)
		add_field(doc, sheet->nr_subjects > 1 ? strfmt("%s:", subjects[i]->title) : "CPU:",
			  cpu_title(subjects[i]));
	add_notes(doc);

	if (!sheet->nr_columns)
		return;
	if (doc->verbose || sheet->by_name) {
		for (size_t m = 0; m < sheet->nr_measures; m++)
			add_measure(doc, sheet, m);
		if (sheet->topdown)
			add_topdown(doc, sheet);
		return;
	}

	if (sheet->nr_columns == 1)
		add_column(doc, sheet);
	else
		add_grades(doc, sheet);
	add_break(doc);
	add_text(doc, BLOCK_PARAGRAPH,
		 "Add -v for each definition and encoding. To count some measures, run:");
	add_text(doc, BLOCK_PARAGRAPH, example);
}

struct result show_measures(const struct request *request)
{
	return (struct result) { sheet_of_measures(request), measures_json, add_measures, 0 };
}
