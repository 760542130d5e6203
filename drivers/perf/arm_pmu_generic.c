// SPDX-License-Identifier: GPL-2.0
/* The encodings of the generic events on Arm. */

#include <linux/perf/arm_pmu.h>
#include <linux/sysfs.h>

/**
 * armpmu_generic_encoding() - the pmu::generic_encoding() method
 * @event: a scratch generic event
 * @page: receives its encoding
 *
 * Return: the length of the encoding, or the error that opening @event gives.
 */
ssize_t armpmu_generic_encoding(struct perf_event *event, char *page)
{
	/* This reserves nothing, so there is nothing to undo. */
	int err = event->pmu->event_init(event);

	if (err)
		return err;

	/* Not hw.config_base, where each driver mixes in filter bits of its own. */
	return sysfs_emit(page, "event=0x%04x\n", to_arm_pmu(event->pmu)->map_event(event));
}
