// SPDX-License-Identifier: GPL-2.0
/* Find the counts of 0 that the rest of the run rules out, by the library's rules. */

#include <string.h>
#include <sys/param.h>

#include "explain/judge/judged.h"
#include "internal/count.h"

/* Return the sentences that say why the platform may keep @item from counting, or NULL. */
const char *why_filtered(const struct item *item)
{
	if (item->raw)
		return item->raw->said.filtered;

	return item->answer ? item->answer->said.meaning.filtered : NULL;
}

static bool is_measure_for(const struct item *item, int event)
{
	if (item->raw)
		return item->raw->replaces >> event & 1;

	return item->id->measure && lse_measure_for(event) == item->id->measure;
}

static enum lse_zero rule_of(const struct judged *judged, const struct item *item)
{
	bool guest = judged->source->subject->machine.guest;
	enum lse_zero most = LSE_NEVER;

	if (why_filtered(item))
		return (item->raw ? item->raw->said.dead : is_broken(item)) ? LSE_AT_ONCE :
									      LSE_AFTER_SOME_WORK;

	for (int event = 0; event < LSE_NR_EVENTS; event++) {
		if (is_event(item, event))
			most = MAX(most, lse_zero_of_generic(event, guest));
		else if (lse_zero_of_stand_in(event) && is_measure_for(item, event))
			most = MAX(most, lse_zero_of_stand_in(event));
	}

	return most;
}

/* Let @item raise the lower bound on the cycles or instructions of its scope. */
static void add_work(const struct judged *judged, const struct item *item)
{
	const struct item *clock = item->scope->clock;
	double *most = &item->scope->work;

	if ((is_hardware(item) || item->counts) && !is_broken(item) &&
	    !(item->counts && item->counts->unit == LSE_SLOT))
		*most = MAX(*most, item->count);
	if (clock && !strcmp(clock->id->name, "task-clock") && !*clock->id->modifiers &&
	    !item->id->pmu && !*item->id->modifiers && judged->run->target != SYSTEM_WIDE)
		*most = MAX(*most, clock->count * (strcmp(clock->tally->unit, "msec") ? 1 : 1e6));
}

static bool is_false_zero(const struct judged *judged, const struct item *item)
{
	const char *modifiers = item->id->modifiers;
	enum lse_zero rule = rule_of(judged, item);
	/* A modifier can select code that never ran. Only a task is sure to have run user code. */
	bool ran = judged->run->target == SYSTEM_WIDE ? !strpbrk(modifiers, "ukhGI") :
		   !strpbrk(modifiers, "khGI");

	if (rule == LSE_WHEN_ALL_IS_SEEN && judged->run->format == JMH)
		return false;

	return lse_zero_is_false(rule, ran, item->scope->work, item->running / 100);
}

static bool is_zero(const struct item *item)
{
	return item && !item->outcome && !item->count && item->counts &&
	       (why_filtered(item) || (!is_broken(item) && !is_scaled(item)));
}

/* Remember an event that read 0 in spite of much work. It is no substitute, even if 0 is true. */
static void note_if_dead(const struct judged *judged, const struct item *item)
{
	const char *terms = item->answer ? item->answer->encoding : NULL;
	struct source *source = judged->source;

	if (item->raw)
		terms = item->raw->said.encoding;

	/* A hypervisor that filters one event of the last cache filters the others too. */
	source->outer_is_dead |= item->false_zero && lse_is_outer(item->counts);
	if (item->outcome || item->count || source->zeros.nr == LSE_NR_EVENTS ||
	    may_miss_all(judged, item))
		return;

	if (item->false_zero || (!item->software && item->scope->work >= LSE_MUCH_WORK))
		lse_add_text(&pool, &source->zeros, terms ?: item->id->name);
}

/* Where the accesses are filtered out, so are their misses. */
static bool has_dead_accesses(const struct judged *judged, const struct item *item)
{
	for (int event = 0; event < LSE_NR_EVENTS; event++) {
		int of = is_event(item, event) ? lse_event_accesses(event) : -1;
		const struct item *accesses;

		if (of < 0)
			continue;

		accesses = of < LSE_NR_HARDWARE ? item->scope->events[of] :
						  item_beside(judged, item, lse_event_names[of]);
		if (accesses && accesses->false_zero)
			return true;
	}

	return false;
}

/* Mark the false zeros of a run, and add its dead events to those of the file. */
void find_zeros(struct judged *judged)
{
	for_each(item, judged->items)
		add_work(judged, item);
	for_each(item, judged->items)
		item->false_zero = is_zero(item) && !may_miss_all(judged, item) &&
				   is_false_zero(judged, item);
	for_each(item, judged->items)
		item->false_zero |= is_zero(item) && has_dead_accesses(judged, item);
	for_each(item, judged->items)
		note_if_dead(judged, item);
}
