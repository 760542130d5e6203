// SPDX-License-Identifier: GPL-2.0
/* The encodings of the generic events on x86. */

#include <linux/perf_event.h>
#include <linux/sysfs.h>
#include <asm/perf_event_p4.h>

#include "perf_event.h"

/* Pentium 4 and Knights Corner have no events of their own in sysfs, and so no method for this. */
static ssize_t print_config(char *page, u64 config)
{
	if (x86_pmu.events_sysfs_show)
		return x86_pmu.events_sysfs_show(page, config);
	if (boot_cpu_data.x86 != 0xf)
		return x86_event_sysfs_show(page, config, config & ARCH_PERFMON_EVENTSEL_EVENT);

	/* The driver sets the other bits, for a raw event too. */
	config &= P4_CONFIG_MASK;
	config &= ~P4_CCCR_THREAD_ANY;

	return sysfs_emit(page, "escr=0x%llx,cccr=0x%llx\n", p4_config_unpack_escr(config),
			  p4_config_unpack_cccr(config));
}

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

	len = print_config(page, event->hw.config);
	if (extra->idx == EXTRA_REG_NONE)
		return len;

	term = extra_reg_term(extra->idx);
	if (WARN_ON_ONCE(!term))
		return -EOPNOTSUPP;

	/* Continue the line, over its newline. */
	len--;
	return len + sysfs_emit_at(page, len, ",%s=0x%llx\n", term, extra->config);
}
