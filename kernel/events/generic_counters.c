// SPDX-License-Identifier: GPL-2.0
/* caps/general_counters and caps/fixed_counters, beside a PMU's generic events. */

#include <linux/device.h>
#include <linux/perf_event.h>
#include <linux/sysfs.h>

static int nr_counters(struct device *dev, bool fixed)
{
	struct pmu *pmu = dev_get_drvdata(dev);

	return pmu->nr_counters(pmu, fixed);
}

static ssize_t general_counters_show(struct device *dev, struct device_attribute *attr, char *page)
{
	return sysfs_emit(page, "%d\n", nr_counters(dev, false));
}
static DEVICE_ATTR_RO(general_counters);

static ssize_t fixed_counters_show(struct device *dev, struct device_attribute *attr, char *page)
{
	return sysfs_emit(page, "%d\n", nr_counters(dev, true));
}
static DEVICE_ATTR_RO(fixed_counters);

static struct attribute *counter_attrs[] = {
	&dev_attr_general_counters.attr,
	&dev_attr_fixed_counters.attr,
	NULL
};

static umode_t counter_is_visible(struct kobject *kobj, struct attribute *attr, int n)
{
	return nr_counters(kobj_to_dev(kobj), false) < 0 ? 0 : attr->mode;
}

static const struct attribute_group counter_group = {
	.name		= "caps",
	.attrs		= counter_attrs,
	.is_visible	= counter_is_visible,
};

/**
 * perf_pmu_update_counters() - show a PMU's numbers of counters, if it knows them
 * @pmu: a PMU with a device
 *
 * A driver that learns them after it has registered @pmu calls this again.
 *
 * Return: 0 or a negative errno.
 */
int perf_pmu_update_counters(struct pmu *pmu)
{
	if (!pmu->generic_encoding || !pmu->nr_counters)
		return 0;

	/* Most drivers have a caps/ of their own. */
	return sysfs_update_group(&pmu->dev->kobj, &counter_group);
}
