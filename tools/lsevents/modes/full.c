// SPDX-License-Identifier: GPL-2.0
/* All that is known of each event, in sentences. */

#include "modes/show.h"

/* Add @name to the group that has @text, or to a new one; but to none if @text is NULL. */
void add_to_group(struct group **groups, const char *text, const char *name)
{
	if (!text)
		return;

	while (*groups && strcmp((*groups)->text, text))
		groups = &(*groups)->next;
	*groups = *groups ?: allocate(sizeof(**groups));
	(*groups)->text = text;
	(*groups)->names = join((*groups)->names, name);
	(*groups)->nr++;
}

/* A running machine that has no PMU is shown as its CPU would be, and a note has the cause. */
bool lacks_its_pmu(const struct subject *subject)
{
	return subject->mapping.no_pmu && !subject->machine.named;
}

const char *trust_word(const struct lse_explanation *said)
{
	return said->wider ? "wider" : lse_trust_names[said->trust];
}

/* Return the trust of an event that exists, and what it counts. */
const char *verdict_on(const struct lse_explanation *said)
{
	return strfmt("[%s] %s", trust_word(said), said->text);
}

/* Return the same and the @encoding, which is NULL if the event is missing. */
const char *verdict_with(const struct lse_explanation *said, const char *encoding)
{
	return encoding ? strfmt("%s (%s)", verdict_on(said), encoding) : "It does not exist.";
}

/* Return a phrase such as "broken before Linux 6.9", or NULL. */
const char *on_older_kernels(const struct lse_answer *answer)
{
	const char *list = NULL;

	for_each(older, answer->older)
		list = join(list, strfmt("%s before %s%s", lse_trust_names[older->trust],
					 list ? "" : "Linux ", older->version));

	return list;
}

/* Where the event has an encoding, the advice is part of its caveat. */
const char *why_missing(const struct lse_mapped *mapped, const struct lse_answer *answer)
{
	return lse_join(&pool, mapped->why, " ", answer->encoding ? NULL : answer->said.advice);
}

void add_candidates(struct document *doc, const struct lse_answer *answer)
{
	for (size_t i = 0; i < answer->nr_candidates; i++) {
		const struct lse_possibility *one = &answer->candidates[i];

		add_detail(doc, strfmt("Candidate, for %s", one->candidate.where),
			   verdict_with(&one->said, one->candidate.encoding));
	}
}

static const char *encoding_and_name(const struct lse_pmu *pmu, const char *encoding)
{
	bool cover;
	const char *names = lse_vendor_events(&pmu->core, encoding, &cover);

	return names && !cover ? strfmt("%s (%s)", encoding, names) : encoding;
}

static void add_details(struct document *doc, const struct lsevents_event *event)
{
	const struct lse_answer *answer = &event->answer;
	const struct lse_explanation *said = &answer->said;
	struct lsevents_message basis;

	add_detail(doc, "Caveat", said->caveat);
	if (said->divided_by >= 0)
		add_detail(doc, "Ratio", said->reason);
	add_detail(doc, "Errata", said->errata);
	add_candidates(doc, answer);
	lsevents_event_rests_on(event, &basis);
	if (said->meaning.basis || !answer->nr_candidates)
		add_detail(doc, NULL, strfmt("%s", basis.text));
	if (!lse_is_unknown_terms(answer->encoding))
		add_detail(doc, "Encoding", encoding_and_name(event->pmu, answer->encoding));
	add_detail(doc, "Open with", strfmt("type %u, config %s", lse_event_type(event->generic),
					    generic_config(event->pmu, event->generic)));
}

static void add_event(struct document *doc, const struct subject *subject,
		      const struct lsevents_event *event)
{
	const struct lse_answer *answer = &event->answer;

	add_cell(doc, event->name);
	if (answer->encoding && (event->state == LSEVENTS_PRESENT || lacks_its_pmu(subject))) {
		add_cell(doc, verdict_on(&answer->said))->verdict = trust_word(&answer->said);
	} else {
		add_cell(doc, event->why);
		if (answer->encoding)
			add_detail(doc, "If it could be opened", verdict_on(&answer->said));
	}
	if (answer->encoding)
		add_details(doc, event);
	if (event->state == LSEVENTS_PRESENT)
		add_detail(doc, "With no PMU named",
			   lse_say_following(lse_following(&subject->machine, event->generic)));
	if (answer->older)
		add_detail(doc, "Older kernels",
			   strfmt("Its trust is %s, unless an update brought the change.",
				  on_older_kernels(answer)));

	for (int i = 0; i < answer->said.nr_instead; i++) {
		const struct lse_substitute *one = &answer->said.instead[i];

		add_detail(doc, i ? "Or use" : "Use instead",
			   strfmt("%s (%s/%s/). %s", one->name, one->pmu, one->encoding,
				  one->meaning));
	}
}

/* Unless they were asked for by name, missing events with the same cause share a row. */
static void add_pmu(struct document *doc, const struct subject *subject, const struct lse_pmu *pmu)
{
	struct group *missing = NULL;

	add_text(doc, BLOCK_HEADING, strfmt("PMU %s", pmu_title(pmu)));
	label_tables(doc, "PMU", pmu_title(pmu));
	if (pmu->general >= 0)
		add_text(doc, BLOCK_PARAGRAPH,
			 strfmt("Counters: %d general%s", pmu->general,
				pmu->fixed < 0 ? "" : strfmt(", %d fixed", pmu->fixed)));

	TABLE(doc, "EVENT", "WHAT IT COUNTS");
	for (int event = 0; event < LSE_NR_EVENTS; event++) {
		const struct lsevents_event *one;

		if (!is_wanted(subject, pmu, event))
			continue;

		one = find_generic(subject, pmu, event);
		if (subject->by_name || one->answer.encoding || one->answer.said.nr_instead ||
		    one->answer.older)
			add_event(doc, subject, one);
		else
			add_to_group(&missing, one->why, one->name);
	}
	for_each(group, missing) {
		ROW(doc, "(others)", group->names);
		add_detail(doc, "For each", group->text);
	}
}

void add_fully(struct document *doc, const struct subject *subject)
{
	for_each_pmu(pmu, subject) {
		if (memchr(subject->wanted[pmu - subject->mapping.pmus], true, LSE_NR_EVENTS))
			add_pmu(doc, subject, pmu);
	}
}
