// SPDX-License-Identifier: GPL-2.0
/* What changed between runs, for people: the machines and runs, the time, and its parts. */

#include <string.h>
#include <sys/param.h>

#include "explain/print/print.h"

/* Without --verbose, at most this many runs are set beside the first. */
#define MAX_SHOWN 5

const char *part_title(enum part part)
{
	static const char *const titles[FIRST_SHARE] = {
		"elapsed time", "CPU time", "cycles", "instructions", "cycles per instruction",
		"clock", "CPUs busy", "cycles per elapsed ns",
	};

	return part < FIRST_SHARE ? titles[part] : share_names[part - FIRST_SHARE];
}

/* Give @digits digits of a small figure, and never an exponent. */
const char *in_decimals(double value, int digits)
{
	int decimals = value > 0 ? digits - 1 - floor(log10(value)) : 0;

	return isnan(value) ? "-" : strfmt("%.*f", MIN(MAX(decimals, 0), 9), value);
}

const char *part_text(enum part part, const struct point *point)
{
	static const char *const units[FIRST_SHARE] = {
		[ELAPSED] = " s", [CPU_TIME] = " s", [CLOCK] = " GHz",
	};

	if (isnan(point->value))
		return "-";
	if (part >= FIRST_SHARE)
		return strfmt("%.1f%%", point->value);
	if (part == CYCLES || part == INSTRUCTIONS)
		return in_digits(point->total->count, "");

	return strfmt("%s%s", in_decimals(point->value, part <= CPU_TIME ? 4 : 3),
		      units[part] ?: "");
}

const char *change_text(const struct point *point)
{
	if (isnan(point->change))
		return "-";

	if (fabs(point->change) < 0.05)
		return "0.0%";

	/* Only a count of 0 fell by 100%. */
	return strfmt("%+.1f%%", point->change > -100 ? MAX(point->change, -99.9) : -100);
}

const char *noise_text(const struct point *point)
{
	return isnan(point->noise) ? NULL : strfmt("%.1f%%", point->noise);
}

/* Return the time, or what is most like it; or NR_PARTS. */
static enum part main_part(const struct comparison *all)
{
	for (enum part part = 0; part <= INSTRUCTIONS; part++) {
		if (all->parts[part])
			return part;
	}

	return NR_PARTS;
}

static double size_of_change(const struct point *points, size_t run)
{
	return points && !isnan(points[run].change) ? fabs(points[run].change) : 0;
}

/* Return a flag for each run. Those that are shown are the first and the ones that changed most. */
static bool *choose_runs(const struct comparison *all, bool verbose)
{
	const struct point *points = main_part(all) < NR_PARTS ? all->parts[main_part(all)] : NULL;
	bool *shown = allocate(all->nr_runs * sizeof(*shown));

	memset(shown, true, verbose ? all->nr_runs : 1);
	for (int left = MAX_SHOWN; left; left--) {
		size_t best = 0;

		for (size_t run = 1; run < all->nr_runs; run++) {
			if (!shown[run] &&
			    (!best || size_of_change(points, run) > size_of_change(points, best)))
				best = run;
		}
		shown[best] = true;
	}

	return shown;
}

static const char *machine_text(const struct source *source)
{
	const struct subject *subject = source->subject;
	const char *origin = "as the input describes it", *cpu = cpu_title(subject);

	if (source->origin == MACHINE_NAMED)
		origin = strfmt("named as %s", subject->title);
	else if (source->origin == MACHINE_HERE)
		origin = subject->machine.named ? "which is this machine's CPU" :
						  "which is this machine";
	else if (source->origin == MACHINE_UNKNOWN)
		cpu = strfmt("an unknown %s CPU", subject->title);

	return strfmt("%s with %s, %s", cpu, subject->mapping.kernel, origin);
}

static void add_runs(struct document *doc, const struct comparison *all, const bool *shown)
{
	const char *first = machine_text(all->runs[0]->source);
	bool alike = true;

	for (size_t run = 1; run < all->nr_runs && alike; run++) {
		const struct source *source = all->runs[run]->source;

		alike = source == all->runs[run - 1]->source ||
			!strcmp(machine_text(source), first);
	}
	if (alike)
		add_field(doc, "Machine:", first);

	for (size_t i = 0; i < all->nr_runs; i++) {
		const struct source *source = all->runs[i]->source;
		const struct run *run = all->runs[i]->run;
		const char *text;

		if (!shown[i])
			continue;

		text = join(run->title, run->source ? strfmt("printed by %s", run->source) : NULL);
		text = join(text, strfmt("line %zu of %s", run->line, source->path));
		add_field(doc, strfmt("Run %zu:", i + 1),
			  alike ? text : strfmt("%s, on %s", text, machine_text(source)));
	}
}

/* With the elapsed time, the CPU time shows in the CPUs that were busy. */
static bool is_in_table(const struct comparison *all, enum part part)
{
	return all->parts[part] && (part != CPU_TIME || !all->parts[ELAPSED]);
}

static const char *part_clause(const struct comparison *all, enum part part, size_t run)
{
	const struct point *point = all->parts[part] ? &all->parts[part][run] : NULL;
	const char *title = part == ELAPSED ? "time" : part_title(part);

	if (!point || isnan(point->change) ||
	    (part == INSTRUCTIONS && has_other_instructions(all, run)))
		return NULL;
	if (fabs(point->change) < 0.05)
		return strfmt("%s did not change", title);
	if (is_within_noise(point))
		return strfmt("%s stayed within the noise", title);
	if (fabs(point->change) <= point->range + all->parts[part]->range)
		return strfmt("%s may not have changed", title);

	return strfmt("%s %s %s", title, point->change < 0 ? "fell" : "rose",
		      change_text(point) + 1);
}

static const char *headline(const struct comparison *all, const bool *shown)
{
	const char *text = NULL, *last = NULL;
	size_t run = 0;

	for (size_t i = 1; i < all->nr_runs; i++) {
		const struct point *points = all->parts[main_part(all)];

		if (shown[i] && (!run || size_of_change(points, i) > size_of_change(points, run)))
			run = i;
	}
	for (enum part part = 0; part <= INSTRUCTIONS; part++) {
		const char *clause = is_in_table(all, part) ? part_clause(all, part, run) : NULL;

		text = clause ? join(text, last) : text;
		last = clause ?: last;
	}
	text = lse_join(&pool, text, " and ", last);
	if (!text)
		return NULL;

	return all->nr_runs == 2 ? strfmt("In run 2, %s.", text) :
	       strfmt("Of the %zu runs, run %zu differs most from the first: %s.", all->nr_runs,
		      run + 1, text);
}

static void add_parts_of_two(struct document *doc, const struct comparison *all)
{
	bool noisy = false;

	for (enum part part = 0; part < FIRST_SHARE; part++)
		noisy |= is_in_table(all, part) && !isnan(all->parts[part][1].noise);

	start_changes(doc, all, noisy);
	for (enum part part = 0; part < FIRST_SHARE; part++) {
		const struct point *points = all->parts[part];

		if (is_in_table(all, part))
			add_change(doc, all, part_title(part), 1, part_text(part, points),
				   part_text(part, points + 1), points + 1);
	}
}

/* A row for each run, with the changes in percent. */
static void add_parts_of_many(struct document *doc, const struct comparison *all, const bool *shown)
{
	static const char *const titles[FIRST_SHARE] = {
		"ELAPSED", "CPU TIME", "CYCLES", "INSTRUCTIONS", "CPI", "CLOCK", "BUSY",
		"CYCLES/NS",
	};
	enum part first = main_part(all);
	const struct point *points = all->parts[first];
	size_t nr_columns = 2;
	bool noisy = false;

	for (size_t run = 1; run < all->nr_runs; run++)
		noisy |= !isnan(points[run].noise);
	for (enum part part = first; part < FIRST_SHARE; part++)
		nr_columns += is_in_table(all, part);

	add_block(doc, BLOCK_TABLE, nr_columns + noisy);
	ROW(doc, "RUN", titles[first], "CHANGE");
	if (noisy)
		add_cell(doc, "NOISE");
	for (enum part part = first + 1; part < FIRST_SHARE; part++) {
		if (is_in_table(all, part))
			add_cell(doc, titles[part]);
	}

	for (size_t run = 0; run < all->nr_runs; run++) {
		if (!shown[run])
			continue;

		add_cell(doc, strfmt("%zu", run + 1));
		add_number(doc, part_text(first, &points[run]));
		for (enum part part = first; part < FIRST_SHARE; part++) {
			if (is_in_table(all, part))
				add_number(doc, run ? change_text(&all->parts[part][run]) : NULL);
			if (part == first && noisy)
				add_number(doc, noise_text(&points[run]));
		}
	}
}

static bool has_noise(const struct comparison *all)
{
	const struct point *time = all->parts[ELAPSED];

	for_each(series, all->events) {
		if (series->points && !isnan(series->points->error))
			return true;
	}

	return time && !isnan(time->error);
}

/* Add the machines and any comparison. Return whether the tables of each run are to follow. */
bool add_opening(struct document *doc, const struct explanation *found)
{
	const struct comparison *all = found->comparison;
	bool any = false, *shown;

	/* Other programs read this line, so it is never wrapped. */
	if (!all) {
		add_text(doc, BLOCK_VERBATIM,
			 lse_join(&pool, strfmt("Machine: %s", machine_text(found->runs->source)),
				  "", "\n"));
		return true;
	}

	shown = choose_runs(all, doc->verbose);
	add_runs(doc, all, shown);
	if (main_part(all) < NR_PARTS) {
		add_break(doc);
		add_text(doc, BLOCK_PARAGRAPH, headline(all, shown));
		if (all->nr_runs == 2)
			add_parts_of_two(doc, all);
		else
			add_parts_of_many(doc, all, shown);
	}
	add_largest(doc, all);
	add_caveats(doc, all);

	/* Runs that have nothing in common are only explained. */
	for_each(series, all->events)
		any |= !!series->points;
	for (enum part part = FIRST_SHARE; part < NR_PARTS; part++)
		any |= !!all->parts[part];
	if (!doc->verbose && any)
		note("%s-v shows all events and each run.", has_noise(all) ? "" :
		     all->runs[0]->run->own ? "--repeat 5 would show the noise. " :
					      "perf stat -r 5 would show the noise. ");

	return doc->verbose || !any;
}
