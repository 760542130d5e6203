// SPDX-License-Identifier: GPL-2.0
/* Which events --run counts, and in which run of the command. */

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "run/run.h"
#include "topdown.h"

/* Without a list, these fill the counters that top-down leaves, in this order. */
static const char *const telling[] = {
	"mispredicted_branches", "loads_past_llc", "branches", "loads_past_l1", "data_page_walks",
	"l1i_fills",
};

static void add_wish(struct wishes *wishes, struct wish wish)
{
	for_each_wish(old, wishes) {
		if (!strcasecmp(old->listed, wish.listed) &&
		    (!old->pmu || lse_same_text(old->pmu, wish.pmu))) {
			old->is_needed |= wish.is_needed;
			return;
		}
	}
	if (wishes->nr == LSE_MAX_COUNTED)
		fail("there are more events than the limit of %d", LSE_MAX_COUNTED);

	wishes->at[wishes->nr++] = wish;
}

static void add_plain(struct wishes *wishes, const char *name, bool is_needed)
{
	add_wish(wishes, (struct wish) { .name = name, .listed = name, .is_needed = is_needed });
}

static void add_needs(struct wishes *wishes, const struct needs *needs, const char *pmu,
		      bool extras, bool is_needed)
{
	for_each_need(need, needs) {
		/* The total of these is wanted anyway. */
		bool on_all = lse_event_by_name(need->name) >= 0 && lse_measure_by_name(need->name);

		if (need->is_extra == extras)
			add_wish(wishes, (struct wish) {
				.name = need->name, .listed = need->listed,
				.pmu = on_all ? NULL : pmu, .is_needed = is_needed,
			});
	}
}

/* With @after, that event comes before those that the four shares can do without. */
static void add_topdown(struct wishes *wishes, struct record *record, const struct subject *subject,
			const char *after, bool all_needed)
{
	const struct lse_mapping *mapping = &subject->mapping;
	struct needs *all = allocate(mapping->nr_pmus * sizeof(*all));
	int nr = mapping->no_pmu ? 0 : mapping->nr_pmus;

	for (int i = 0; i < nr; i++) {
		const char *pmu = mapping->hybrid ? mapping->pmus[i].core.pmu : NULL;

		find_needs(&all[i], subject, &mapping->pmus[i]);
		add_needs(wishes, &all[i], pmu, false, true);
		if (all[i].gives != GIVES_SHARES)
			remark(record, "%s%s", pmu ? strfmt("On PMU %s: ", pmu) : "",
			       all[i].caveat);
	}
	add_plain(wishes, "cycles", true);
	if (after)
		add_plain(wishes, after, all_needed);
	for (int i = 0; i < nr; i++)
		add_needs(wishes, &all[i], mapping->hybrid ? mapping->pmus[i].core.pmu : NULL, true,
			  all_needed);
}

static bool is_everywhere(const struct subject *subject, const char *measure)
{
	for_each_pmu(pmu, subject) {
		if (find_event(subject, pmu, measure, true)->state != LSEVENTS_PRESENT)
			return false;
	}

	return subject->mapping.nr_pmus;
}

#define ONE_MODE \
	"'%.64s': --run takes no modifier but u, and that on all events or on none."

/* Return whether the event has the modifier u. */
static bool add_named(struct wishes *wishes, struct record *record, const struct subject *subject,
		      const char *text, size_t len)
{
	struct lse_event_parts parts = lse_split_event(memcpy(allocate(len + 1), text, len), false);
	const char *name = parts.terms ?: parts.head;

	if (*parts.modifiers && strcmp(parts.modifiers, "u"))
		fail(ONE_MODE, strfmt("%.*s", (int)len, text));

	if (!parts.terms && !strcasecmp(name, TOPDOWN))
		add_topdown(wishes, record, subject, NULL, true);
	else
		add_wish(wishes, (struct wish) {
			.name = name, .listed = name, .pmu = parts.terms ? parts.head : NULL,
			.is_needed = true,
		});

	return *parts.modifiers;
}

/* @lists are the user's, and then NULL. With @repeats, a further turn costs no precision. */
void find_wishes(struct wishes *wishes, struct record *record, const struct subject *subject,
		 char **lists, bool repeats)
{
	for (; *lists; lists++) {
		const char *at = *lists;

		/* lse_next_event() would pass over the modifiers of a group. */
		if (strstr(at, "}:"))
			fail(ONE_MODE, at);

		for (size_t len; (len = lse_next_event(&at)); at += len) {
			bool is_first = !wishes->nr;
			bool user_only = add_named(wishes, record, subject, at, len);

			if (!is_first && user_only != wishes->user_only)
				fail(ONE_MODE, strfmt("%.*s", (int)len, at));
			wishes->user_only = user_only;
		}
	}
	if (wishes->nr)
		return;

	add_topdown(wishes, record, subject, "instructions", repeats);
	for (size_t i = 0; i < LSE_SIZE(telling); i++) {
		if (is_everywhere(subject, telling[i]))
			add_plain(wishes, telling[i], false);
	}
}

static void add_waiting(struct turn *turn, struct wishes *wishes, bool needed)
{
	for_each_wish(wish, wishes) {
		if (!wish->is_done && wish->is_needed == needed)
			turn->at[turn->nr++] = wish;
	}
}

/* The needed events take turns, and share the counters only if no further run is to come. */
void plan_turn(struct turn *turn, struct wishes *wishes, bool is_last)
{
	*turn = (struct turn) {};
	add_waiting(turn, wishes, true);
	if (!turn->nr) {
		for_each_wish(wish, wishes)
			wish->is_done = false;
		add_waiting(turn, wishes, true);
	}

	turn->nr_needed = is_last && !turn->at[0]->was_counted ? turn->nr : 1;
	add_waiting(turn, wishes, false);
}

const char *list_of(const struct turn *turn)
{
	const char *list = NULL;

	for (int i = 0; i < turn->nr; i++) {
		const struct wish *wish = turn->at[i];

		list = lse_join(&pool, list, ",", !wish->pmu ? wish->listed :
				strfmt("%s/%s/", wish->pmu, wish->listed));
	}
	check();

	return list;
}

/* Return whether a needed event has to wait for a later run. */
bool end_turn(const struct turn *turn)
{
	bool waits = false;

	for (int i = 0; i < turn->nr; i++) {
		struct wish *wish = turn->at[i];

		wish->is_done = lse_counter_has_room(turn->counter, i);
		wish->was_counted |= wish->is_done;
		waits |= wish->is_needed && !wish->is_done;
	}

	return waits;
}

#define NO_ROOM \
	"The counters had no room for %s. To count such an event, name it before the --."

void remark_on_wishes(struct record *record, const struct wishes *wishes)
{
	const char *left = NULL;

	for_each_wish(wish, wishes) {
		/* The library knows a vendor's event only by its code. */
		if (!wish->was_counted)
			left = join(left, strcmp(wish->name, wish->listed) ?
				    strfmt("%s (%s)", wish->name, wish->listed) : wish->name);
	}
	if (left)
		remark(record, NO_ROOM, left);
}
