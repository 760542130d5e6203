// SPDX-License-Identifier: GPL-2.0
/* The generic events that RISC-V's firmware supports. */

#include <linux/async.h>
#include <linux/perf/generic_events.h>
#include <linux/perf/riscv_pmu.h>

/* SBI takes the generic event as it is, so there is no encoding to print. */
static ssize_t riscv_pmu_generic_encoding(struct perf_event *event, char *page)
{
	/* This reserves nothing, so there is nothing to undo. */
	return event->pmu->event_init(event);
}

static void riscv_pmu_add_generic(void *pmu, async_cookie_t cookie)
{
	perf_generic_add_pmu(pmu);
}

/**
 * riscv_pmu_list_generic_events() - list the events that the firmware supports
 * @pmu: a registered PMU, whose event_init() now waits for the firmware's answers
 *
 * At registration, the driver still takes every event for supported. Asking the
 * firmware is slow, so the list is made beside the rest of boot, and before init.
 */
void riscv_pmu_list_generic_events(struct pmu *pmu)
{
	pmu->generic_encoding = riscv_pmu_generic_encoding;

	/* A PMU that gets its device later is listed then. */
	if (pmu->dev)
		async_schedule(riscv_pmu_add_generic, pmu);
}
