// SPDX-License-Identifier: GPL-2.0
/* Answers for programs. The manual page has the fields. */

#include <jansson.h>
#include <stdio.h>

#include "output.h"
#include "report.h"

static json_t *must(json_t *value)
{
	if (!value) {
		on_failure = NULL;
		fail("out of memory");
	}

	return value;
}

static void set(json_t *object, const char *key, json_t *value)
{
	must(json_object_set_new(object, key, value) ? NULL : object);
}

static void append(json_t *array, json_t *value)
{
	must(json_array_append_new(array, value) ? NULL : array);
}

static json_t *strings(const char *const *list)
{
	json_t *array = json_array();

	while (*list)
		append(array, json_string(*list++));

	return array;
}

static void print(json_t *top, json_t *pmus)
{
	set(top, "notes", strings(notes));
	set(top, "warnings", strings(warnings));
	set(top, "pmus", pmus);
	json_dumpf(top, stdout, JSON_INDENT(2));
	putchar('\n');
	json_decref(top);
}

static json_t *heading(const struct answer *answer)
{
	bool predicted = answer->kernel && !answer->from_kernel;

	return json_pack("{s:s,s:s*,s:s,s:s,s:s*,s:s*}",
			 "source", answer->from_kernel ? "kernel" : "catalogue",
			 "cpu", model_name(answer), "cpuid", answer->id,
			 "kernel", answer->release,
			 "predicted_from", predicted ? answer->kernel->version : NULL,
			 "forbidden", answer->forbidden);
}

/* An event that a CPU lacks has an empty encoding and meaning. */
static json_t *counts(const struct event *event, const char *key, const char *value)
{
	const struct mapping *row = event->encoding ? event->row : NULL;
	json_t *object = json_pack("{s:s*,s:s,s:s,s:s*,s:s*,s:s*}", key, value,
				   "encoding", event->encoding ?: "",
				   "meaning", event->encoding ? event_meaning(event) : "",
				   "match", row ? row->match : NULL,
				   "vendor_events", row ? row->vendor_events : NULL,
				   "caveat", row ? row->caveat : NULL);

	if (event->judged)
		set(object, "ratio", json_pack("{s:s,s:s,s:s}", "divided_by", row->divided_by,
					       "verdict", row->verdict, "reason", row->reason));

	return object;
}

static json_t *pmu_object(const struct answer *answer, const struct pmu *pmu)
{
	static const char *const causes[] = {
		[STATE_UNKNOWN]		= "unknown",
		[STATE_NO_MAPPING]	= "no-mapping",
		[STATE_HIDDEN]		= "hypervisor",
		[STATE_NOT_OFFERED]	= "not-offered",
	};
	json_t *present = json_array(), *missing = json_array(), *counters = NULL;

	for (int i = 0; i < NR_EVENTS; i++) {
		const struct event *event = &pmu->events[i];
		json_t *object;

		if (event->unwanted)
			continue;

		object = counts(event, "name", event_names[i]);
		if (event->other)
			set(object, "other",
			    counts(event->other, "kernel", answer->other->version));
		if (event->state != STATE_PRESENT) {
			set(object, "cause", json_string(causes[event->state]));
			set(object, "why", json_string(event_absence(event)));
		}
		append(event->state == STATE_PRESENT ? present : missing, object);
	}

	if (pmu->has_counters)
		counters = json_pack("{s:i,s:i}", "general", pmu->general, "fixed", pmu->fixed);

	return json_pack("{s:s,s:s*,s:o*,s:o,s:o}", "name", pmu->name, "cpus", pmu->cpus,
			 "counters", counters, "events", present, "missing", missing);
}

static void print_answer(const struct answer *answer)
{
	json_t *pmus = json_array();

	for (int p = 0; p < answer->nr_pmus; p++)
		append(pmus, pmu_object(answer, &answer->pmus[p]));
	print(heading(answer), pmus);
}

static json_t *pair_object(const struct pair *pair)
{
	static const char *const changes[] = {
		[CHANGE_PRESENCE]	= "presence",
		[CHANGE_MEANING]	= "meaning",
		[CHANGE_ENCODING]	= "encoding",
	};
	json_t *events = json_array();

	for (int i = 0; i < NR_EVENTS; i++) {
		const struct event *left = &pair->left->events[i], *right = &pair->right->events[i];
		enum change change = event_change(left, right);
		json_t *object;

		if (!change)
			continue;

		object = counts(left, "name", event_names[i]);
		set(object, "change", json_string(changes[change]));
		set(object, "other", counts(right, "pmu", pair->right->name));
		append(events, object);
	}

	return json_pack("{s:s,s:o}", "name", pair->left->name ?: pair->right->name,
			 "events", events);
}

static void print_diff(const struct answer *left, const struct answer *right)
{
	json_t *top = heading(left), *pmus = json_array();
	struct pair pairs[2 * MAX_PMUS];
	int nr = pair_pmus(left, right, pairs);

	for (int p = 0; p < nr; p++)
		append(pmus, pair_object(&pairs[p]));
	set(top, "other", heading(right));
	print(top, pmus);
}

static void print_list(void)
{
	json_t *versions = json_array(), *models = json_array();

	for (size_t i = 0; i < nr_kernels; i++)
		append(versions, json_pack("{s:s,s:s}", "version", kernels[i].version,
					   "release", kernels[i].release));
	for (const struct cpu *cpu = cpus; cpu < cpus + nr_cpus; cpu++) {
		if (cpu->name)
			append(models, json_pack("{s:s,s:s}", "name", cpu->name, "cpuid", cpu->id));
	}
	print(json_pack("{s:s,s:o,s:o}", "source", "catalogue", "kernels", versions,
			"cpus", models), json_array());
}

static void print_failure(const char *error)
{
	print(json_pack("{s:s,s:s}", "source", "catalogue", "error", error), json_array());
}

const struct output json_output = {
	.answer		= print_answer,
	.diff		= print_diff,
	.list		= print_list,
	.failure	= print_failure,
};
