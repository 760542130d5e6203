// SPDX-License-Identifier: GPL-2.0
/* The events of one machine. */

#include "modes/show.h"

static json_t *pmu_json(const struct subject *subject, const struct lse_pmu *pmu)
{
	static const char *const causes[] = {
		[LSE_MAY_EXIST]		= "unknown",
		[LSE_NO_MAPPING]	= "no-mapping",
		[LSE_HIDDEN]		= "hypervisor",
		[LSE_NOT_OFFERED]	= "not-offered",
	};
	json_t *present = json_array(), *missing = json_array(), *counters = NULL;

	for (int event = 0; event < LSE_NR_EVENTS; event++) {
		const struct lse_mapped *mapped = &pmu->events[event];
		enum lse_following how = lse_following(&subject->machine, event);
		struct lse_answer answer;
		json_t *object;

		if (!is_wanted(subject, pmu, event))
			continue;

		answer = find_generic(subject, pmu, event)->answer;
		object = event_json(pmu, event, &answer);
		if (mapped->state != LSE_PRESENT) {
			set_text(object, "cause", causes[mapped->state]);
			set_text(object, "why", why_missing(mapped, &answer));
		} else if (how) {
			set(object, "follows", json_boolean(how == LSE_FOLLOWS));
		}
		append(mapped->state == LSE_PRESENT ? present : missing, object);
	}

	if (pmu->general >= 0)
		counters = json_pack("{s:i,s:o*}", "general", pmu->general,
				     "fixed", pmu->fixed < 0 ? NULL : json_integer(pmu->fixed));

	return json_pack("{s:s,s:s*,s:o*,s:o,s:o}", "name", pmu->core.pmu, "cpus", pmu->cpus,
			 "counters", counters, "events", present, "missing", missing);
}

json_t *subject_json(const struct subject *subject)
{
	json_t *top = heading_json(subject), *pmus = set_array(top, "pmus");

	for_each_pmu(pmu, subject)
		append(pmus, pmu_json(subject, pmu));

	return top;
}

/* The data always has the notes that the document leaves to --verbose. */
static json_t *events_json(const void *subject)
{
	take_notes(subject, true);

	return subject_json(subject);
}

static void add_events(struct document *doc, const void *found)
{
	const struct subject *subject = found;

	add_field(doc, "CPU:", cpu_title(subject));
	add_field(doc, "Source:", subject->mapping.source);
	add_notes(doc);
	if (doc->verbose || subject->by_name)
		add_fully(doc, subject);
	else if (subject->mapping.nr_pmus)
		add_briefly(doc, subject);
}

struct result show_events(const struct request *request)
{
	struct subject *subject = open_subject(request->cpus[0], request->release, NULL);

	take_notes(subject, request->verbose || *request->events);
	select_events(&subject, 1, request->events);

	return (struct result) { subject, events_json, add_events, 0 };
}
