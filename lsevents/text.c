// SPDX-License-Identifier: GPL-2.0
/* Answers for people: tables of a name and the words about it. */

#include <libsmartcols.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "output.h"
#include "report.h"

/* Below this, a column of words is of no use, and the terminal may as well wrap the lines. */
#define MIN_WIDTH 20

#define MAX_ROWS 512

/* A row with no name goes on from the one above. */
static struct {
	const char *name, *words;
} rows[MAX_ROWS];
static int nr_rows;

static void add_row(const char *name, const char *words)
{
	if (words && nr_rows < MAX_ROWS) {
		rows[nr_rows].name = name ?: "";
		rows[nr_rows++].words = words;
	}
}

/* libsmartcols would break a line in the middle of a word. */
static size_t line_length(const char *words, size_t width)
{
	size_t len = width;

	if (strlen(words) <= width)
		return strlen(words);

	while (len && words[len] != ' ' && words[len - 1] != ',')
		len--;

	return len ?: width;
}

/* Return false if the terminal is too narrow for a table. */
static bool fit_to_terminal(const char *first, const char *second, size_t indent)
{
	struct libscols_table *table = scols_new_table();
	size_t width;
	int err = 0;

	if (!table || !scols_table_new_column(table, first ?: "", 0, 0) ||
	    !scols_table_new_column(table, second ?: "", 0, SCOLS_FL_WRAP))
		fail("out of memory");
	scols_table_enable_noheadings(table, !first);

	width = scols_table_get_termwidth(table);
	width = width > indent + MIN_WIDTH ? width - indent - 1 : 0;
	for (int i = 0; width && i < nr_rows; i++) {
		const char *name = rows[i].name;

		for (const char *words = rows[i].words; *words; words += *words == ' ') {
			struct libscols_line *line = scols_table_new_line(table, NULL);
			int len = line_length(words, width);

			err |= scols_line_set_data(line, 0, name);
			err |= scols_line_refer_data(line, 1, strndup(words, len));
			words += len;
			name = "";
		}
	}

	if (err || (width && scols_print_table(table)))
		fail("cannot print the table");
	scols_unref_table(table);

	return width;
}

/* Print the rows so far. In a pipe there is nothing to fit, and each stays one line. */
static void print_table(const char *first, const char *second)
{
	int indent = strlen(first ?: "");

	for (int i = 0; i < nr_rows; i++) {
		if ((int)strlen(rows[i].name) > indent)
			indent = strlen(rows[i].name);
	}

	if (!isatty(STDOUT_FILENO) || !fit_to_terminal(first, second, indent)) {
		if (first)
			printf("%-*s %s\n", indent, first, second);
		for (int i = 0; i < nr_rows; i++)
			printf("%-*s %s\n", indent, rows[i].name, rows[i].words);
	}
	nr_rows = 0;
}

static const char *cpu_title(const struct answer *answer)
{
	const char *name = model_name(answer);

	return name ? format("%s (%s)", name, answer->id) : answer->id;
}

static const char *source(const struct answer *answer)
{
	if (answer->from_kernel)
		return format("the kernel's own list (Linux %s)", answer->release);
	if (!answer->kernel)
		return format("what a stock kernel shows (Linux %s)", answer->release);

	return format("a prediction for Linux %s, from the driver of Linux %s", answer->release,
		      answer->kernel->release);
}

static void print_notes(void)
{
	for (int i = 0; notes[i]; i++)
		add_row("Note:", notes[i]);
	print_table(NULL, NULL);
}

static const char *pmu_title(const struct pmu *pmu)
{
	return pmu->cpus ? format("%s, CPUs %s", pmu->name, pmu->cpus) : pmu->name ?: "none";
}

static const char *in_short(const struct event *event)
{
	return event->encoding ? format("%s (%s)", event_meaning(event), event->encoding) :
				 "no mapping";
}

static void add_details(const struct event *event)
{
	const struct mapping *row = event->row;

	if (row && row->caveat)
		add_row(NULL, format("Caveat: %s", row->caveat));
	if (event->judged)
		add_row(NULL, format("Ratio to %s (%s): %s", row->divided_by,
				     strcmp(row->verdict, "no") ? row->verdict : "not a miss rate",
				     row->reason));

	if (row && !strcmp(row->match, "exact"))
		add_row(NULL, format("Encoding: %s (%s)", event->encoding, row->vendor_events));
	else if (*event->encoding)
		add_row(NULL, format("Encoding: %s", event->encoding));
}

static void add_event(const struct answer *answer, const struct event *event, const char *name)
{
	if (event->encoding && (event->state == STATE_PRESENT || answer->no_pmu)) {
		add_row(name, event_meaning(event));
		add_details(event);
	} else {
		add_row(name, event_absence(event));
		if (event->encoding)
			add_row(NULL, format("It would count %s.", in_short(event)));
	}

	if (event->other)
		add_row(NULL, format("In Linux %s: %s", answer->other->version,
				     in_short(event->other)));
}

/* Unless they were asked for by name, the missing events with nothing to add share a row. */
static void print_pmu(const struct answer *answer, const struct pmu *pmu)
{
	static const char *const titles[] = {
		[STATE_UNKNOWN]		= "(not known)",
		[STATE_NO_MAPPING]	= "(no mapping)",
		[STATE_NOT_OFFERED]	= "(not offered)",
	};
	const char *lists[ARRAY_SIZE(titles)] = {};
	bool by_name = false;

	for (int i = 0; i < NR_EVENTS; i++)
		by_name |= pmu->events[i].unwanted;

	for (int i = 0; i < NR_EVENTS; i++) {
		const struct event *event = &pmu->events[i];

		if (event->unwanted)
			continue;
		if (by_name || event->encoding || event->row || event->other)
			add_event(answer, event, event_names[i]);
		else
			lists[event->state] = join(lists[event->state], event_names[i]);
	}
	for (size_t i = 0; i < ARRAY_SIZE(titles); i++)
		add_row(titles[i], lists[i]);

	if (nr_rows) {
		printf("\nPMU %s\n", pmu_title(pmu));
		if (pmu->has_counters)
			printf("Counters: %d general, %d fixed\n", pmu->general, pmu->fixed);
		print_table("EVENT", "WHAT IT COUNTS");
	}
}

static void print_answer(const struct answer *answer)
{
	add_row("CPU:", cpu_title(answer));
	add_row("Source:", source(answer));
	print_notes();

	for (int p = 0; p < answer->nr_pmus; p++)
		print_pmu(answer, &answer->pmus[p]);
}

static void print_pair(const struct pair *pair)
{
	for (int i = 0; i < NR_EVENTS; i++) {
		const struct event *left = &pair->left->events[i], *right = &pair->right->events[i];
		enum change change = event_change(left, right);

		if (change == CHANGE_ENCODING) {
			add_row(event_names[i], format("= %s", event_meaning(left)));
			add_row(NULL, format("< %s", left->encoding));
			add_row(NULL, format("> %s", right->encoding));
		} else if (change) {
			add_row(event_names[i], format("< %s", in_short(left)));
			add_row(NULL, format("> %s", in_short(right)));
		}
	}

	if (nr_rows) {
		printf("\nPMU < %s, > %s\n", pmu_title(pair->left), pmu_title(pair->right));
		print_table("EVENT", "WHAT IT COUNTS");
	}
}

static void print_diff(const struct answer *left, const struct answer *right)
{
	struct pair pairs[2 * MAX_PMUS];
	int nr = pair_pmus(left, right, pairs);

	add_row("<", format("%s: %s", cpu_title(left), source(left)));
	add_row(">", format("%s: %s", cpu_title(right), source(right)));
	print_notes();

	for (int p = 0; p < nr; p++)
		print_pair(&pairs[p]);
	if (!changed_events(left, right))
		puts("\nNo event differs.");
}

static void print_list(void)
{
	for (const struct cpu *cpu = cpus; cpu < cpus + nr_cpus; cpu++) {
		const char *ids = NULL;

		if (!cpu->name || cpu_by_name(cpu->name) != cpu)
			continue;

		for (const struct cpu *model = cpus; model < cpus + nr_cpus; model++) {
			if (model->name && !strcmp(model->name, cpu->name))
				ids = join(ids, model->id);
		}
		add_row(cpu->name, ids);
	}
	print_table("CPU", "IDENTIFIERS");

	for (size_t i = 0; i < nr_kernels; i++)
		add_row(kernels[i].version, kernels[i].release);
	putchar('\n');
	print_table("KERNEL", "READ FROM");
}

const struct output text_output = {
	.answer	= print_answer,
	.diff	= print_diff,
	.list	= print_list,
};
