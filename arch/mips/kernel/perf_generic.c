// SPDX-License-Identifier: GPL-2.0
/* The format of a raw event on MIPS, and the encodings of the generic events. */

#include <linux/init.h>
#include <linux/sysfs.h>

#include "perf_generic.h"

/* The event number and, on many cores, the bit above it that selects the odd counters. */
PMU_FORMAT_ATTR(event, "config:0-9");

static struct attribute *format_attrs[] = {
	&format_attr_event.attr,
	NULL
};

static const struct attribute_group format_group = {
	.name	= "format",
	.attrs	= format_attrs,
};
__ATTRIBUTE_GROUPS(format);

static ssize_t mips_generic_encoding(struct perf_event *event, char *page)
{
	int config = mipspmu_raw_config(event);

	return config < 0 ? config : sysfs_emit(page, "event=0x%02x\n", config);
}

/**
 * mipspmu_describe() - give a PMU its format, its generic events and its counters in sysfs
 * @pmu: the core PMU, before it is registered
 */
void __init mipspmu_describe(struct pmu *pmu)
{
	pmu->attr_groups = format_groups;
	pmu->generic_encoding = mips_generic_encoding;
	pmu->nr_counters = mipspmu_nr_counters;
}
