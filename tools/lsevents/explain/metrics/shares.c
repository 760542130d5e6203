// SPDX-License-Identifier: GPL-2.0
/* Choose between our top-down shares and perf's, and give only those that can be true. */

#include <math.h>
#include <sys/param.h>

#include "explain/metrics/metrics.h"

/* perf prints one decimal. */
#define ROUNDING	0.05
/* Shares that are at most this many points apart have a value. */
#define CLOSE		1.0

#define COUNT_AGAIN \
	"Count them again with no other events and for longer, and check that --cpu names the machine of the run."
#define RUN_AGAIN \
	"Let the command run for longer. If that gives the same, lsevents --verify shows whether the counters work."
#define SLIVER_OF_RUN \
	"perf worked them out from less than 10% of the run. Count fewer events at once, or bind the program to one core type with taskset."
#define TWO_COLUMNS \
	"Several columns have the same title, and perf does not say which core type each is for. Run perf stat without --metric-only and --topdown, with -M TopdownL1."
#define NO_COUNTS \
	"perf printed only its own figures, which cannot be checked without the counts. To get both, run perf stat without --metric-only and --topdown."
#define NO_WEIGHTS \
	"perf printed it for each interval or CPU, but not how much work each did. For one figure, leave out -I, -A and --per-core."

/* Return the end of a sentence on why the shares cannot be true, or NULL. */
static const char *why_false(const struct judged *judged, const double *percent)
{
	bool all = true;
	double sum = 0;

	for (int i = 0; i < NR_SHARES; i++) {
		if (percent[i] < -ROUNDING || percent[i] > 100 + ROUNDING)
			return strfmt("%s would be %.1f%%", share_names[i], percent[i]);

		all &= i == OTHER_THREAD || !isnan(percent[i]);
		sum += isnan(percent[i]) ? 0 : percent[i];
	}

	if (all && isnan(percent[OTHER_THREAD]) && has_fifth_share(judged))
		all = false;

	return sum > 100 + SLACK || (all && sum < 100 - SLACK) ?
	       strfmt("they would add up to %.1f%%", sum) : NULL;
}

static const char *left_out(const char *pmu)
{
	return strfmt("The top-down shares%s%s are left out", pmu ? " of " : "", pmu ?: "");
}

static bool can_be_true(struct judged *judged, const char *pmu, const double *percent)
{
	const char *why = why_false(judged, percent);

	if (why)
		add_doubt(judged, FALSE_FIGURE,
			  strfmt("%s, as %s. %s", left_out(pmu), why,
				 judged->run->own ? RUN_AGAIN : COUNT_AGAIN));

	return !why;
}

static void add_computed(struct judged *judged, const struct topdown *topdown)
{
	if (!topdown->nr || !can_be_true(judged, topdown->pmu, topdown->percent))
		return;

	/* Only a whole set of shares can show that its counts fit together. */
	for (struct item *const *used = topdown->used; *used; used++) {
		(*used)->fits_shares = topdown->nr >= OTHER_THREAD;
		if (!(*used)->counts || !(*used)->counts->structure)
			(*used)->label = "for the top-down shares";
	}

	for (int i = 0; i < NR_SHARES; i++) {
		double percent = MAX(0, topdown->percent[i]);

		if (!isnan(topdown->percent[i]))
			add_metric(judged, topdown->item, (struct metric) {
				.name = share_names[i], .kind = SHARE, .pmu = topdown->pmu,
				.figure = { .value = percent, .low = percent, .high = percent },
				.caveat = topdown->caveat, .item = topdown->counts[i],
				.by = topdown->item,
			});
	}
}

static double mean_of(const struct spread *spread)
{
	return spread->nr ? spread->sum / spread->nr : NAN;
}

static size_t nr_lines(const struct printed *printed)
{
	size_t most = 0;

	for (int i = 0; i < NR_FIGURES; i++)
		most = MAX(most, printed->figures[i].nr);

	return most;
}

/* The figure of the whole run is a mean of those of its parts, with weights that are not known. */
static void add_printed(struct judged *judged, const struct printed *printed, const char *pmu,
			int which)
{
	const struct spread *spread = &printed->figures[which];
	struct figure figure = {
		.value = MAX(0, mean_of(spread)), .low = MAX(0, spread->least),
		.high = spread->most,
	};
	bool is_share = which < NR_SHARES;

	if (!spread->nr ||
	    (!is_share && !is_possible(which == PRINTED_IPC ? IPC : GHZ, spread->most)))
		return;

	/* With -x and -j, a negative share is empty. */
	if (is_share && spread->nr < nr_lines(printed))
		figure.low = 0;
	figure.high = is_share ? MAX(0, MIN(figure.high, 100)) : figure.high;
	if (figure.high - figure.low > MAX(figure.low * WIDEST_RANGE, is_share ? CLOSE : 0))
		figure.why_not = NO_WEIGHTS;

	add_metric(judged, NULL, (struct metric) {
		.name = is_share ? share_names[which] : which == PRINTED_IPC ? "ipc" : "ghz",
		.kind = is_share ? SHARE : which == PRINTED_IPC ? IPC : GHZ,
		.pmu = pmu, .figure = figure, .printed = true,
		.modifiers = printed->row ? printed->row->id.modifiers : "",
		.cgroup = printed->row ? printed->row->scope.cgroup : NULL,
		.is_whole = !pmu || is_all_the_time(judged, printed->running),
	});
}

static void add_all_printed(struct judged *judged, const struct printed *printed, const char *pmu)
{
	double percent[NR_SHARES];
	bool any = false;

	if (printed->twice) {
		add_doubt(judged, AMBIGUOUS, TWO_COLUMNS);
		return;
	}

	add_printed(judged, printed, pmu, PRINTED_IPC);
	if (judged->run->target != SYSTEM_WIDE)
		add_printed(judged, printed, pmu, PRINTED_GHZ);

	for (int i = 0; i < NR_SHARES; i++) {
		percent[i] = mean_of(&printed->figures[i]);
		any |= printed->figures[i].nr;
	}
	if (any && printed->running < SLIVER) {
		add_doubt(judged, SCALED, strfmt("%s. %s", left_out(pmu), SLIVER_OF_RUN));
	} else if (can_be_true(judged, pmu, percent)) {
		for (int i = 0; i < NR_SHARES; i++)
			add_printed(judged, printed, pmu, i);
	}
}

static bool is_about(const struct topdown *topdown, const struct printed *printed, const char *pmu)
{
	const struct tally *row = printed->row, *base = topdown->item->tally;

	return !strcmp(topdown->pmu ?: "", pmu ?: "") &&
	       (row ? row->scope.group == base->scope.group &&
		      !strcmp(row->id.modifiers, base->id.modifiers) : !base->scope.group);
}

/* Are perf's shares the better ones? It has the vendor's whole formula, but only for each line. */
static bool is_better(const struct printed *printed, const struct topdown *topdown)
{
	int nr = 0;

	for (int i = 0; i < NR_SHARES; i++)
		nr += !!printed->figures[i].nr;

	/* Shares that perf printed beside such counts are made of them. */
	if (topdown->spoilt && printed->row)
		return false;

	return nr > topdown->nr || (nr == topdown->nr && topdown->caveat && nr_lines(printed) == 1);
}

void find_topdown(struct judged *judged)
{
	struct topdown *computed = compute_shares(judged);

	for_each(printed, judged->run->printed) {
		const char *pmu = printed->pmu;
		struct topdown *ours = computed;

		if (pmu && printed->row && !is_one_type(judged, printed->row))
			pmu = NULL;
		while (ours && !is_about(ours, printed, pmu))
			ours = ours->next;
		if (ours && !is_better(printed, ours))
			continue;

		if (ours)
			ours->nr = 0;
		add_all_printed(judged, printed, pmu);
	}
	for_each(topdown, computed)
		add_computed(judged, topdown);

	if (!judged->run->tallies)
		add_doubt(judged, UNCHECKED, NO_COUNTS);
}
