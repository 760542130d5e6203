// SPDX-License-Identifier: GPL-2.0
/* The encodings of the generic events on POWER. */

#include <linux/perf_event.h>
#include <linux/sysfs.h>

#include "internal.h"

/**
 * power_generic_encoding() - the pmu::generic_encoding() method
 * @event: a scratch generic event
 * @page: receives its encoding
 *
 * event_init() knows the tables of this chip revision, its blacklist and its
 * constraints, and touches no register.
 *
 * Return: the length of the encoding, or the error that opening @event gives.
 */
ssize_t power_generic_encoding(struct perf_event *event, char *page)
{
	int err = event->pmu->event_init(event);

	if (err)
		return err;

	event->destroy(event);

	return sysfs_emit(page, "event=0x%02llx\n", event->hw.config);
}
