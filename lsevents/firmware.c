// SPDX-License-Identifier: GPL-2.0
/* The answer on RISC-V, where the firmware maps the generic events and no table can know them. */

#include "answer.h"
#include "host.h"
#include "report.h"
#include "sysfs.h"

#define NOT_ASKED \
	"Only opening an event tells whether the firmware supports it, and that is not possible here."
#define ALL_OPEN \
	"This kernel opens every generic event without asking the firmware, so it cannot tell which of them count."

/* The SBI PMU has this term, for the events of the firmware itself. */
bool firmware_chooses(const char *pmu)
{
	return sysfs_has(pmu, "format/firmware");
}

static enum probe look_up(const struct answer *answer, int index)
{
	const char *dir = format("generic_events/%s", event_names[index]);
	enum probe result;

	if (answer->from_kernel)
		return sysfs_has(answer->pmus->name, dir) ? PROBE_OPENS : PROBE_REFUSED;

	/* Without Sscofpmf, our exclude bits are refused after the driver has taken the event. */
	result = host_probe(index, 0);

	return result == PROBE_INVALID ? PROBE_OPENS : result;
}

/**
 * ask_firmware() - find out which events the firmware supports
 * @answer: has one PMU, with no events yet
 */
void ask_firmware(struct answer *answer)
{
	struct event *events = answer->pmus->events;
	int present = 0, known = 0;

	for (int i = 0; i < NR_EVENTS; i++) {
		enum probe result = look_up(answer, i);

		if (result == PROBE_OPENS)
			events[i] = (struct event) { STATE_PRESENT, "", .by_firmware = true };
		else if (result == PROBE_REFUSED)
			events[i] = (struct event) { STATE_NOT_OFFERED, .by_firmware = true };
		present += result == PROBE_OPENS;
		known += result != PROBE_IMPOSSIBLE;
	}

	if (known < NR_EVENTS)
		note(NOT_ASKED);
	if (present < NR_EVENTS)
		return;

	note(ALL_OPEN);
	for (int i = 0; i < NR_EVENTS; i++)
		events[i] = (struct event) {};
}
