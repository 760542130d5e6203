// SPDX-License-Identifier: GPL-2.0
/* A change in percent, and how much of it can be noise. */

#include "explain/compare/compare.h"

/* Chance leaves about 19 of 20 differences within this many standard errors. */
#define ERRORS 2

struct point *new_points(size_t nr)
{
	struct point *points = allocate(nr * sizeof(*points));

	for (size_t i = 0; i < nr; i++) {
		points[i] = (struct point) {
			.value = NAN, .error = NAN, .rate = NAN, .share = NAN, .change = NAN,
			.noise = NAN,
		};
	}

	return points;
}

/* The errors of core types are added in full, as they are not independent. */
static double error_of(const struct total *total)
{
	double errors = 0, counts = 0;

	for (int i = 0; i < total->nr_items; i++) {
		const struct item *item = total->items[i];

		/* For a row of one CPU or thread, perf prints a +- that is not about that row. */
		if (!item->tally->has_noise || item->tally->rows != 1)
			return NAN;
		/* Its core types trade work from run to run, and lsevents --run saw their sum. */
		if (item->id->is_sum)
			return item->tally->first->total_noise;

		errors += item->noise * item->running;
		counts += item->count * item->running;
	}

	return counts > 0 ? 100 * errors / counts : 0;
}

void take_count(struct point *point, const struct total *total)
{
	const struct figure *whole = &total->whole;

	point->total = total;
	point->value = total->count;
	point->error = error_of(total);
	point->range = whole->low < whole->high ? 100 * (whole->high / whole->low - 1) : 0;
}

void find_change(struct point *point, const struct point *first, bool of_share)
{
	double from = of_share ? first->share : first->value;
	double to = of_share ? point->share : point->value;

	/* Equal shares that come from different counts differ in their last bits. */
	if (fabs(to - from) <= from / 1e13)
		point->change = 0;
	else if (from > 0)
		point->change = 100 * (to - from) / from;

	if (!of_share && !isnan(point->change))
		point->noise = ERRORS * hypot(first->error, point->error * (from ? to / from : 1));
}
