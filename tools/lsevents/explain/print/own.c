// SPDX-License-Identifier: GPL-2.0
/* What only a run of lsevents --run shows: its times, its status and its spread. */

#include "explain/print/print.h"

bool was_repeated(const struct run *run)
{
	return run->own && run->own->repeats > 1;
}

/* An event that took turns may have been counted only once. */
const char *spread_text(const struct tally *tally, double noise)
{
	return tally->has_noise ? strfmt("%.1f%%", noise) : NULL;
}

static const char *seconds_text(double seconds)
{
	return seconds < 1 ? strfmt("%.2f ms", 1000 * seconds) : strfmt("%.3f s", seconds);
}

static const char *places_text(const struct own_run *own)
{
	const char *text = NULL;
	double all = 0;

	for (int i = 0; i < own->nr_places; i++)
		all += own->places[i].time;
	for (int i = 0; all > 0 && i < own->nr_places; i++)
		text = join(text, strfmt("%.1f%% on %s", 100 * own->places[i].time / all,
					 own->places[i].name));

	return text;
}

#define SPREAD "%zu runs took from %s to %s, and their mean has a noise of %.1f%%"

void add_times(struct document *doc, const struct run *run)
{
	const struct footer *footer = &run->footer;
	const struct own_run *own = run->own;
	const char *places = places_text(own);

	add_field(doc, "Time:", strfmt("%s elapsed, with %s in the program and %s in the kernel",
				       seconds_text(footer->elapsed), seconds_text(footer->user),
				       seconds_text(footer->system)));
	if (was_repeated(run))
		add_field(doc, "Spread:",
			  strfmt(SPREAD, own->repeats, seconds_text(own->shortest),
				 seconds_text(own->longest), footer->noise));
	if (run->nr_types && places)
		add_field(doc, "Cores:", places);
	if (own->status)
		add_field(doc, "Status:", strfmt("%d", own->status));
	add_break(doc);
}

void set_times(json_t *object, const struct run *run)
{
	const struct footer *footer = &run->footer;
	const struct own_run *own = run->own;
	json_t *places = json_object();

	for (int i = 0; i < own->nr_places; i++)
		set(places, own->places[i].name, number_json(own->places[i].time));

	set(object, "repeats", json_integer(own->repeats));
	set(object, "status", json_integer(own->status));
	set(object, "seconds",
	    json_pack("{s:o,s:o,s:o,s:o*,s:o,s:o,s:o}", "elapsed", number_json(footer->elapsed),
		      "shortest", number_json(own->shortest), "longest", number_json(own->longest),
		      "noise", was_repeated(run) ? number_json(footer->noise) : NULL,
		      "user", number_json(footer->user), "system", number_json(footer->system),
		      "on", places));
}
