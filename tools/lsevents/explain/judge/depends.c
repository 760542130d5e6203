// SPDX-License-Identifier: GPL-2.0
/* The rows that get no verdict: it depends on an unknown kernel or CPU, or nothing is known. */

#include <string.h>

#include "explain/judge/judged.h"
#include "modes/show.h"

#define NAME_THE_KERNEL \
	"Give the kernel with --kernel, or put the output of uname -a into the file."
#define NAME_THE_CPU \
	"Put the output of lscpu and uname -a into the file, in place of --cpu."
#define DUMP_IT \
	"Run lsevents --dump as root on that machine, and give the result to --cpu."

static const char *outcome_of(const struct lse_explanation *explanation)
{
	if (explanation->trust == LSE_BROKEN)
		return "it is broken";
	if (explanation->trust == LSE_UNKNOWN)
		return "its meaning is not known";

	return strfmt("it counts \"%s\" (%s)", explanation->label, trust_word(explanation));
}

/* Candidates with one outcome share a sentence. */
static const char *outcomes(const struct lse_answer *answer)
{
	const struct lse_possibility *end = answer->candidates + answer->nr_candidates, *one;
	struct lse_texts distinct = {};
	const char *text = NULL;

	for (one = answer->candidates; one < end; one++) {
		if (one->candidate.encoding)
			lse_add_text(&pool, &distinct, outcome_of(&one->said));
	}

	for (size_t i = 0; i < distinct.nr; i++) {
		const char *where = NULL;

		for (one = answer->candidates; one < end; one++) {
			if (one->candidate.encoding &&
			    !strcmp(outcome_of(&one->said), distinct.at[i]))
				where = lse_join(&pool, where, "; ", one->candidate.where);
		}
		text = lse_join(&pool, text, " ", strfmt("On %s, %s.", where, distinct.at[i]));
	}

	return text;
}

const char *why_depends(const struct judged *judged, const struct item *item)
{
	const struct subject *subject = judged->source->subject;
	bool several_cpus = subject->machine.cpuids.nr > 1 && !subject->machine.mixed;
	const struct lse_answer *answer = item->answer;
	const char *remedy = subject->mapping.kernels ? NAME_THE_KERNEL : DUMP_IT;

	if (item->outcome || !answer || !item->counts)
		return NULL;
	if (several_cpus)
		remedy = NAME_THE_CPU;

	if (answer->disagree)
		return strfmt("What it counts depends on %s. %s %s",
			      several_cpus ? "the CPU and the kernel" : "the kernel",
			      outcomes(answer), remedy);
	if (answer->rate_depends &&
	    item_beside(judged, item, lse_event_names[answer->said.divided_by]))
		return strfmt("%s %s", answer->said.reason, remedy);

	return NULL;
}

#define UNKNOWN \
	"lsevents does not know for sure what such an event counts on this machine, so it could not check the count."
#define UNKNOWN_ZERO \
	" A count of 0 may be true, but a code that the CPU lacks or that a hypervisor filters reads 0 too."
#define LOOK_IT_UP \
	" See perf list -v or the CPU's manual, or count an event that lsevents --measure lists."
#define OTHER_MACHINE \
	" If the run is from another machine, name that with --cpu."

/* Is it a count of some hardware, whose meaning is not known and that has no finding on that? */
bool is_unchecked(const struct item *item)
{
	if (item->software || item->outcome || item->mismatch || item->false_zero ||
	    item->fits_shares || is_broken(item) ||
	    (item->answer && item->counts && item->answer->disagree))
		return false;

	return !item->counts || !item->counts->structure || has_trust(item, LSE_UNKNOWN);
}

const char *why_unchecked(const struct judged *judged, bool has_zero)
{
	return strfmt(UNKNOWN "%s" LOOK_IT_UP "%s", has_zero ? UNKNOWN_ZERO : "",
		      judged->source->origin == MACHINE_HERE && !judged->run->own ?
		      OTHER_MACHINE : "");
}
