// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* From the user's list of names to the kernel's events on each PMU. */

#include <stdlib.h>

#include "base/text.h"
#include "count/count.h"

#define MAX_LISTED_NAME 256

/* Return NULL if there is no memory. */
struct lse_slot *lse_slot_for(struct lsevents_counter *counter, int pmu,
			      const struct perf_event_attr *attr)
{
	struct lse_slot **at, *slot;

	for (at = &counter->slots; (slot = *at); at = &slot->next) {
		if (slot->pmu == pmu && slot->type == attr->type && slot->config == attr->config &&
		    slot->config1 == attr->config1)
			return slot;
	}

	*at = lse_alloc(&counter->pool, sizeof(**at));
	if (*at)
		**at = (struct lse_slot) {
			.pmu = pmu, .type = attr->type, .config = attr->config,
			.config1 = attr->config1,
			.is_spare = counter->nr_counted > counter->nr_needed,
		};

	return *at;
}

static enum lse_zero zero_rule_of(const struct lsevents_event *event)
{
	const struct lse_measure *measure = event->generic < 0 ? lse_measure_by_name(event->name) :
								 NULL;
	enum lse_zero rule = LSE_NEVER;

	if (event->generic >= 0)
		rule = lse_zero_of_generic(event->generic, event->machine->machine.guest);
	for (int i = 0; measure && i < LSE_NR_EVENTS; i++) {
		if (measure->generic >> i & 1 && lse_zero_of_stand_in(i) > rule)
			rule = lse_zero_of_stand_in(i);
	}

	return event->answer.said.meaning.filtered && rule < LSE_AFTER_SOME_WORK ?
	       LSE_AFTER_SOME_WORK : rule;
}

static void share_event(struct lsevents_counter *counter, struct lse_share *share, int pmu)
{
	const struct lsevents_event *event = share->event;
	const struct lse_explanation *said = &event->answer.said;
	struct lse_pool *pool = &counter->pool;
	struct perf_event_attr attr = {};
	struct lsevents_message error;

	if (event->state == LSEVENTS_MISSING) {
		share->err = -ENOENT;
		share->why = lse_join(pool, event->why, " ", said->advice);
	} else if (said->trust == LSE_BROKEN) {
		share->err = -ENODATA;
		share->why = lse_join(pool, said->text, " ", said->advice);
	}

	share->zero = zero_rule_of(event);
	while (!share->err && share->nr < event->graded.nr_parts) {
		share->err = lsevents_event_attr(event, share->nr, &attr, &error);
		if (share->err)
			share->why = lse_format(pool, "%s", error.text);
		else
			share->slots[share->nr++] = lse_slot_for(counter, pmu, &attr);
	}
}

/* Return false if @text is no raw encoding. One that a generic event has is judged as that is. */
static bool share_raw(struct lsevents_counter *counter, struct lse_share *share, int index,
		      const char *text)
{
	const struct lse_pmu *pmu = lse_pmu_at(counter->machine, index);
	struct perf_event_attr attr = {}, other = {};
	struct lse_encoding enc = {};

	if (!lse_is_raw_code(text) && !lse_encoding_parse(&enc, text))
		return false;

	lse_set_raw(&attr, pmu, &enc);
	errno = 0;
	if (lse_is_raw_code(text))
		attr.config = strtoull(text + 1, NULL, 16);
	if (errno)
		return false;

	for (int i = 0; i < LSE_NR_EVENTS; i++) {
		enum lse_zero rule = lse_zero_of_generic(i, counter->machine->machine.guest);

		if (rule <= share->zero || !lse_encoding_parse(&enc, pmu->events[i].encoding ?: ""))
			continue;

		lse_set_raw(&other, pmu, &enc);
		if (other.config == attr.config && other.config1 == attr.config1)
			share->zero = rule;
	}
	share->slots[share->nr++] = lse_slot_for(counter, index, &attr);

	return true;
}

/* Many kernels for Arm do not map "branches", but the measure of that name counts the same. */
static bool needs_measure(struct lsevents_machine *machine, int pmu,
			  const struct lsevents_event *generic)
{
	const struct lsevents_event *measure;

	return generic->pmu->events[generic->generic].state == LSE_NO_MAPPING &&
	       !lsevents_find_measure(machine, pmu, generic->name, &measure, NULL) &&
	       measure->state == LSEVENTS_PRESENT;
}

static void fill_share(struct lsevents_counter *counter, struct lsevents_machine *machine,
		       struct lse_share *share, int pmu, const char *name)
{
	struct lsevents_message error;
	int err = lsevents_find_generic(machine, pmu, name, &share->event, &error);

	if (err == -ENOENT || (!err && needs_measure(machine, pmu, share->event)))
		err = lsevents_find_measure(machine, pmu, err ? name : share->event->name,
					    &share->event, &error);

	if (!err)
		share_event(counter, share, pmu);
	else if (err != -ENOENT)
		lse_fail(&counter->pool, err, "%s", error.text);
	else if (!share_raw(counter, share, pmu, name))
		lse_fail(&counter->pool, err,
			 "'%s' is no generic event, measure or raw encoding. The commands lsevents and lsevents --measure list the names.",
			 name);
}

static void add_counted(struct lsevents_counter *counter, struct lsevents_machine *machine,
			const char *name)
{
	struct lse_counted *counted = &counter->counted[counter->nr_counted++];
	struct lse_pool *pool = &counter->pool;
	struct lse_event_parts parts;
	char text[MAX_LISTED_NAME];
	int nr_meant = 0;

	memcpy(text, name, strlen(name) + 1);
	parts = lse_split_event(text, false);
	counted->name = name;
	counted->one_type = parts.terms;
	counted->on = lse_alloc(pool, machine->mapping.nr_pmus * sizeof(*counted->on));
	if (*parts.modifiers)
		lse_fail(pool, -EINVAL,
			 "'%s' has a modifier. A counter takes user mode, or with LSEVENTS_COUNT_KERNEL both modes.",
			 name);

	for (int pmu = 0; !pool->err && pmu < machine->mapping.nr_pmus; pmu++) {
		struct lse_share *share = &counted->on[pmu];

		share->ignored = parts.terms &&
				 !lse_is_pmu_named(lse_pmu_at(machine, pmu), parts.head);
		nr_meant += !share->ignored;
		if (!share->ignored)
			fill_share(counter, machine, share, pmu, parts.terms ?: parts.head);
	}
	if (parts.terms && !nr_meant)
		lse_fail(pool, -ENOENT, "'%s' names no core PMU of this machine.", name);
}

int lse_read_list(struct lsevents_counter *counter, struct lsevents_machine *machine,
		  const char *list)
{
	struct lse_pool *pool = &counter->pool;

	for (size_t len; !pool->err && (len = lse_next_event(&list)); list += len) {
		if (len >= MAX_LISTED_NAME)
			return lse_fail(pool, -E2BIG,
					"an event's name is longer than the limit of %d bytes",
					MAX_LISTED_NAME - 1);
		if (counter->nr_counted == LSE_MAX_COUNTED)
			return lse_fail(pool, -E2BIG,
					"the list has more than the limit of %d events",
					LSE_MAX_COUNTED);

		add_counted(counter, machine, lse_format(pool, "%.*s", (int)len, list));
	}

	return counter->nr_counted ? pool->err : lse_fail(pool, -EINVAL, "the list has no event");
}
