// SPDX-License-Identifier: GPL-2.0
/* What to say of an event, and how two answers differ. */

#include <string.h>

#include "answer.h"
#include "report.h"

/* Return the name of the model whose tables fit, or NULL. */
const char *model_name(const struct answer *answer)
{
	/* A variant has no name of its own. */
	return answer->cpu ? answer->cpu->name ?: cpu_by_id(answer->id)->name : NULL;
}

/* For an event that has an encoding. */
const char *event_meaning(const struct event *event)
{
	if (event->row)
		return event->row->meaning;
	if (event->by_firmware)
		return "the firmware chooses the event, and the kernel cannot know which";

	return *event->encoding ? "unknown: the catalogue lacks this encoding for this CPU" :
				  "unknown: its encoding is not known";
}

/* For an event that is not present: why, and what to use instead. */
const char *event_absence(const struct event *event)
{
	static const char *const reasons[] = {
		[STATE_UNKNOWN]		= "Whether it exists here is not known.",
		[STATE_NO_MAPPING]	= "This CPU has no mapping for it.",
		[STATE_HIDDEN]		= "The CPU has it, but the hypervisor hides it.",
		[STATE_NOT_OFFERED]	=
			"This kernel does not offer it: it has no mapping, or the CPU or a hypervisor withholds it.",
	};

	if (event->by_firmware)
		return "The firmware does not support it.";
	if (event->state == STATE_NO_MAPPING && event->row)
		return format("%s %s", reasons[event->state], event->row->caveat);

	return reasons[event->state];
}

enum change event_change(const struct event *left, const struct event *right)
{
	if (left->unwanted || right->unwanted)
		return CHANGE_NONE;
	if (!left->encoding || !right->encoding)
		return left->encoding || right->encoding ? CHANGE_PRESENCE : CHANGE_NONE;
	if (strcmp(event_meaning(left), event_meaning(right)))
		return CHANGE_MEANING;

	return strcmp(left->encoding, right->encoding) ? CHANGE_ENCODING : CHANGE_NONE;
}

/* By name, but a machine's only PMU goes with each of the other's. Return how many. */
int pair_pmus(const struct answer *left, const struct answer *right,
	      struct pair pairs[2 * MAX_PMUS])
{
	static const struct pmu nothing;
	bool any = left->nr_pmus == 1 || right->nr_pmus == 1, taken[MAX_PMUS] = {};
	int nr = 0;

	for (int l = 0; l < left->nr_pmus; l++) {
		int before = nr;

		for (int r = 0; r < right->nr_pmus; r++) {
			if (!any && strcmp(left->pmus[l].name, right->pmus[r].name))
				continue;

			pairs[nr++] = (struct pair) { &left->pmus[l], &right->pmus[r] };
			taken[r] = true;
		}
		if (nr == before)
			pairs[nr++] = (struct pair) { &left->pmus[l], &nothing };
	}
	for (int r = 0; r < right->nr_pmus; r++) {
		if (!taken[r])
			pairs[nr++] = (struct pair) { &nothing, &right->pmus[r] };
	}

	return nr;
}

/* Return a list of the events that differ on any PMU, or NULL. */
const char *changed_events(const struct answer *left, const struct answer *right)
{
	struct pair pairs[2 * MAX_PMUS];
	int nr = pair_pmus(left, right, pairs);
	const char *list = NULL;

	for (int i = 0; i < NR_EVENTS; i++) {
		bool differs = false;

		for (const struct pair *pair = pairs; pair < pairs + nr; pair++)
			differs |= event_change(&pair->left->events[i], &pair->right->events[i]);
		if (differs)
			list = join(list, event_names[i]);
	}

	return list;
}
