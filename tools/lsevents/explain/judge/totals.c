// SPDX-License-Identifier: GPL-2.0
/* The totals of a run's events over the core types. */

#include <string.h>

#include "explain/judge/judged.h"
#include "explain/sum/sum.h"

static void add_to_total(struct total *total, const struct item *item)
{
	for (int i = 0; i < total->nr_items; i++) {
		const struct lse_counts *other = total->items[i]->counts;
		enum lse_comparable comparable = LSE_CANNOT_TELL;

		if (other && item->counts)
			comparable = lse_compare(&pool, other, item->counts, true, NULL);
		if (comparable < total->comparable)
			total->comparable = comparable;
	}
	if (is_broken(item) || item->false_zero)
		total->broken = item;
	total->items[total->nr_items++] = item;
}

static long double whole_part(long double value)
{
	return value < INT64_MAX ? (int64_t)value : value;
}

static void round_total(struct total *total)
{
	total->count = whole_part(total->count + 0.5);
	if (total->whole.low < total->whole.high) {
		total->whole.low = whole_part(total->whole.low);
		total->whole.high = whole_part(total->whole.high) + 1;
	}
}

/* The reader has linked each tally to the first of its event on any core type. */
void find_totals(struct judged *judged)
{
	struct total **end = &judged->totals;
	struct map totals = {};

	for_each(item, judged->items) {
		const struct tally *first = item->tally->type ? item->tally->first : item->tally;
		__u64 key = digest_number(0, (uintptr_t)first);
		struct total *total = (struct total *)map_get(&totals, key);

		if (!total || total->nr_items == LSE_MAX_PMUS) {
			*end = allocate(sizeof(**end));
			**end = (struct total) {
				.id = item->id, .scope = &item->tally->scope,
				.comparable = LSE_SAME,
			};
			if (!total)
				map_add(&pool, &totals, key, (uintptr_t)*end);
			total = *end;
			end = &total->next;
		}
		if (item->outcome)
			total->lacks_type |= item->outcome == NOT_COUNTED &&
					     (item->partial || judged->run->own);
		else
			add_to_total(total, item);
	}
	map_free(&totals);

	for_each(total, judged->totals) {
		total->whole = whole_count(judged, total);
		total->count = total->whole.why_not ? 0 : total->whole.value;
		if (total->nr_items > 1 && !*total->items[0]->tally->unit)
			round_total(total);
	}
}
