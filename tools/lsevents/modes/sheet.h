/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_SHEET_H
#define LSEVENTS_SHEET_H

#include "modes/show.h"
#include "topdown.h"

/*
 * A core type of a machine, with its title in a table. For a grid it has the @answers on each
 * generic event, and for measures it has each @graded in the order of &struct sheet, and
 * the events of @topdown if that is wanted.
 */
struct column {
	const struct subject *subject;
	const struct lse_pmu *pmu;
	const char *title;
	struct lse_answer *answers;
	struct lse_graded *graded;
	struct needs topdown;
};

/**
 * struct sheet - the machines of the command line side by side
 * @measures: the measures that are wanted, in the user's order
 * @nr_measures: how many
 * @by_name: the user named them
 * @topdown: the user named topdown
 * @subjects: the machines
 * @nr_subjects: how many
 * @columns: their core types
 * @nr_columns: how many
 * @perf_events: the result of --perf-events, or NULL
 */
struct sheet {
	const struct lse_measure **measures;
	size_t nr_measures;
	bool by_name, topdown;
	struct subject *subjects[MAX_SUBJECTS];
	size_t nr_subjects;
	struct column columns[MAX_SUBJECTS * LSE_MAX_PMUS];
	size_t nr_columns;
	const char *perf_events;
};

#define for_each_column(column, sheet)			\
	for (__auto_type column = &(sheet)->columns[0];	\
	     (column) < (sheet)->columns + (sheet)->nr_columns; (column)++)

/* sheet.c */
struct sheet *sheet_of_events(const struct request *request);
struct sheet *sheet_of_measures(const struct request *request);
const char *take_measures(char **lists, const char **all);
enum lse_comparable compare_answers(const struct lse_answer *a, const struct lse_answer *b,
				    bool one_machine, const char **reason);
void start_grid(struct document *doc, const struct sheet *sheet, const char *const *titles,
		struct split split);

/* measures.c */
json_t *measures_json(const void *sheet);

#endif
