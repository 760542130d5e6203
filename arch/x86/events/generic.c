// SPDX-License-Identifier: GPL-2.0
/* The encodings of the generic events on x86. */

#include <linux/perf_event.h>
#include <linux/sysfs.h>

#include "perf_event.h"

/**
 * x86_generic_encoding() - the pmu::generic_encoding() method
 * @event: a scratch generic event
 * @page: receives its encoding
 *
 * The tables alone do not tell: an entry is refused if its offcore MSR faults,
 * if its offcore value has reserved bits, or if no counter can take it.
 *
 * Return: the length of the encoding, or the error that opening @event gives.
 */
ssize_t x86_generic_encoding(struct perf_event *event, char *page)
{
	struct hw_perf_event_extra *extra = &event->hw.extra_reg;
	const char *term;
	ssize_t len;
	int err;

	err = x86_pmu_dry_run(event);
	if (err)
		return err;

	len = x86_pmu.events_sysfs_show(page, event->hw.config);
	if (extra->idx == EXTRA_REG_NONE)
		return len;

	term = extra_reg_term(extra->idx);
	if (WARN_ON_ONCE(!term))
		return -EOPNOTSUPP;

	/* Continue the line, over its newline. */
	len--;
	return len + sysfs_emit_at(page, len, ",%s=0x%llx\n", term, extra->config);
}
