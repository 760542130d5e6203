// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* What a mapping rests on, in words. Its notes must fit on one screen with its events. */

#include <stdlib.h>

#include "words/answer.h"

#define AS_ROOT "Run lsevents as root to read the exact encodings from the kernel."
#define OUTSIDE \
	"%s %s %s than any such kernel in the catalogue, so its mappings may differ."
#define UNREAD \
	"The catalogue lacks this distribution's changes to Linux, which may include newer drivers."
#define NO_READING \
	"The catalogue does not say what %s does on this CPU."
#define UNKNOWN_CORE \
	"The catalogue lacks the core %s, so it knows only what Arm defines for every core."
#define UNKNOWN_CPU \
	"The catalogue lacks this CPU, so it cannot say what these encodings count."
#define SHARED_PMU \
	"One PMU serves several kinds of core here. The words are for the first of them."
#define UNKNOWN_DRIVER \
	"No kernel in the catalogue has this PMU driver (%s) for this CPU, so nothing is predicted."
#define FIRMWARE_NOT_ASKED \
	"Only opening an event tells whether the firmware supports it, and that was not possible."

#define CAN_FOLLOW \
	"An event that names no PMU can count its task on every core type here. Name an event to see whether it does."
#define CANNOT_FOLLOW \
	"An event that names no PMU counts its task on one core type only%s."

#define note(...)	lse_add_text(pool, &mapping->notes, lse_format(pool, __VA_ARGS__))
#define detail(...)	lse_add_text(pool, &mapping->details, lse_format(pool, __VA_ARGS__))

static int releases_apart(const struct lse_kernel *a, const struct lse_kernel *b)
{
	/* Distributions' kernels come last, as their versions say little of their drivers. */
	return a == b ? 0 : 1 + abs((a->major - b->major) * 100 + a->minor - b->minor) +
			    (a->line != LSE_UPSTREAM && a->line != b->line) * 1000;
}

static const struct lse_guess *nearest(const struct lse_guesses *guesses)
{
	const struct lse_kernel *wanted = guesses->fit.nearest;
	const struct lse_guess *best = guesses->first;

	for (const struct lse_guess *guess = best; guess; guess = guess->next) {
		if (!guess->unknown && (best->unknown || releases_apart(guess->kernel, wanted) <
							 releases_apart(best->kernel, wanted)))
			best = guess;
	}

	return best;
}

static bool has_state(const struct lse_mapping *mapping, enum lse_state state)
{
	for (int i = 0; i < mapping->nr_pmus * LSE_NR_EVENTS; i++) {
		if (mapping->pmus[i / LSE_NR_EVENTS].events[i % LSE_NR_EVENTS].state == state)
			return true;
	}

	return false;
}

static bool is_by_firmware(const struct lse_mapping *mapping)
{
	return mapping->nr_pmus && mapping->pmus->core.by_firmware;
}

static void note_kernel(struct lse_pool *pool, struct lse_mapping *mapping,
			const struct lse_guesses *guesses, const struct lse_guess *guess)
{
	const struct lse_fit *fit = &guesses->fit;
	const struct lse_guess *too_old = NULL;

	if (fit->older || fit->newer)
		note(OUTSIDE, mapping->kernel, fit->title ? "may be" : "is",
		     fit->newer ? "newer" : "older");
	else if (fit->unread)
		detail(UNREAD);

	if (!guess)
		return;
	if (guesses->backport)
		note("This kernel's PMU driver is like that of %s.", guess->kernel->title);
	if (guess->unknown)
		note(NO_READING, mapping->kernel);

	for (guess = guesses->first; guess; guess = guess->next) {
		if (guess->nr_pmus ? guess->pmus->fallback : !guess->unknown)
			too_old = guess;
	}
	if (too_old && too_old->nr_pmus)
		note("%s does not know this CPU, and maps no cache event. Later kernels do.",
		     too_old->kernel->title);
	else if (too_old)
		note("%s has no PMU driver for this CPU.", too_old->kernel->title);
}

static void note_cpus(struct lse_pool *pool, struct lse_mapping *mapping,
		      const struct lse_machine *machine)
{
	for (size_t i = 0; i < machine->cpuids.nr; i++) {
		const char *cpuid = machine->cpuids.at[i];
		const struct lse_arm_core *core = lse_arm_core_of(cpuid);
		const struct lse_model *model = core ? NULL : lse_model_by_id(cpuid);

		if (!core && !model && lse_arch_of(cpuid)->events_vary)
			note(UNKNOWN_CORE, cpuid);
		else if (!core && !model && !is_by_firmware(mapping))
			note(UNKNOWN_CPU);

		/* The remaining notes are about predictions, which a PMU that was seen replaces. */
		if (machine->nr_pmus)
			continue;
		if (core && core->basis)
			detail("%s", core->basis);
		if (core && core->doubt && has_state(mapping, LSE_MAY_EXIST))
			note("%s", core->doubt);
		if (core && core->remark)
			detail("%s", core->remark);
		if (model && model->remark && machine->cpuids.nr == 1)
			detail("%s", model->remark);
	}

	if (machine->nr_pmus && machine->cpuids.nr > (size_t)machine->nr_pmus)
		note(SHARED_PMU);
}

/* Where a type of instance is known to filter events, its own note has the remedy. */
static bool hides_events(const struct lse_mapping *mapping, const struct lse_machine *machine)
{
	if (mapping->nr_pmus && mapping->pmus->core.filter)
		return false;

	return has_state(mapping, LSE_HIDDEN) ||
	       (machine->guest && machine->pmus->files && has_state(mapping, LSE_NOT_OFFERED));
}

static void note_running(struct lse_pool *pool, struct lse_mapping *mapping,
			 const struct lse_machine *machine, const struct lse_guesses *guesses)
{
	const struct lse_machine_pmu *pmu = machine->pmus;
	enum lse_following how = lse_machine_following(machine);
	bool by_firmware = is_by_firmware(mapping);

	for (; pmu < machine->pmus + machine->nr_pmus; pmu++) {
		if (pmu->offline)
			note("PMU %s is left out, as all its CPUs are offline.", pmu->name);
		else if (!guesses->first && !pmu->lists && !by_firmware)
			note(UNKNOWN_DRIVER, pmu->driver ?: pmu->name);
	}

	if (how == LSE_FOLLOWS)
		mapping->on_following = CAN_FOLLOW;
	else if (how)
		mapping->on_following = lse_format(pool, CANNOT_FOLLOW, how == LSE_FOLLOW_IS_OFF ?
						   ", as kernel." LSE_FOLLOW " is 0" : "");
	if (how)
		lse_add_text(pool, &mapping->notes, mapping->on_following);

	if (machine->no_sysfs)
		note("Without sysfs, nothing here was checked against this machine.");
	if (mapping->no_pmu)
		note("%s", lse_why_no_pmu(pool, machine));
	else if (hides_events(mapping, machine))
		note("The hypervisor %s some of this CPU's events. %s",
		     lse_arch_of(machine->cpuids.at[0])->events_vary ? "may hide" : "hides",
		     lse_how_to_get_more(pool, machine));
	if (!mapping->no_pmu && lse_hypervisor_caveat(machine))
		detail("%s", lse_hypervisor_caveat(machine));

	mapping->forbidden = lse_why_denied(pool, machine);
	if (machine->denied && !mapping->forbidden)
		note("No event was opened to check it, as perf_event_open() failed: %s.",
		     machine->denied);

	if (by_firmware && !machine->pmus->lists && machine->pmus->events->opens == LSE_NOT_TRIED)
		note(FIRMWARE_NOT_ASKED);
	else if (!by_firmware && !mapping->from_kernel && machine->nr_pmus)
		note("%s", machine->inexact ?: AS_ROOT);
}

static void say_causes(struct lse_pool *pool, struct lse_mapping *mapping)
{
	for (struct lse_pmu *pmu = mapping->pmus; pmu < mapping->pmus + mapping->nr_pmus; pmu++) {
		for (struct lse_mapped *at = pmu->events; at < pmu->events + LSE_NR_EVENTS; at++) {
			at->why = at->cause ? lse_words_for(at->cause) : NULL;
			if (at->detail)
				at->why = lse_format(pool, at->why, at->detail);
		}
	}
	lse_say_each(pool, &mapping->notes, &mapping->noted);
	lse_say_each(pool, &mapping->details, &mapping->detailed);
}

/* Add all the words to a mapping whose PMUs are filled in. */
void lse_add_notes(struct lse_pool *pool, struct lse_mapping *mapping,
		   const struct lse_machine *machine, const struct lse_guesses *guesses)
{
	const struct lse_guess *guess = nearest(guesses);
	int nr_lists = 0;

	say_causes(pool, mapping);
	if (guesses->open) {
		mapping->release = "unknown";
		mapping->kernel = "an unknown kernel";
		mapping->kernels = lse_kernels_in_words(pool, guesses->first) ?: "none";
	} else {
		mapping->release = lse_format(pool, "%.64s",
					      machine->release ?: guesses->fit.nearest->version);
		mapping->kernel = lse_kernel_title(pool, mapping->release);
	}

	for (int p = 0; p < machine->nr_pmus; p++)
		nr_lists += machine->pmus[p].lists && !machine->pmus[p].offline;
	mapping->from_kernel = nr_lists && nr_lists == mapping->nr_pmus;

	if (mapping->from_kernel)
		mapping->source = "the kernel's own list";
	else if (!guess || guess->unknown || guesses->open)
		mapping->source = machine->named ? "the catalogue" : "what the kernel shows";
	else if (machine->named || !machine->nr_pmus)
		mapping->source = lse_format(pool, "a prediction for %s", mapping->kernel);
	else
		mapping->source = lse_format(pool, "a prediction for %s, checked against it",
					     mapping->kernel);
	if (!mapping->from_kernel && guess && !guess->unknown && !guesses->open)
		mapping->predicted_from = guess->kernel->version;

	note_cpus(pool, mapping, machine);
	if (!mapping->from_kernel && !is_by_firmware(mapping))
		note_kernel(pool, mapping, guesses, guess);
	if (!machine->named)
		note_running(pool, mapping, machine, guesses);
}
