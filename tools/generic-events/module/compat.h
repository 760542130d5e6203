/* SPDX-License-Identifier: GPL-2.0 */
/* All that the module has to know about kernel versions. */
#ifndef GENERIC_EVENTS_COMPAT_H
#define GENERIC_EVENTS_COMPAT_H

/* Kbuild puts this file first, so no other could set it in time. */
#define pr_fmt(fmt) KBUILD_MODNAME ": " fmt

#include <linux/kobject.h>
#include <linux/perf_event.h>
#include <linux/sysfs.h>

/* Older kernels only read the type, but do not declare it const. */
#define kobject_init(kobj, type)	kobject_init(kobj, (void *)(type))

/* Linux has hybrid PMUs from 5.13 on. */
#ifndef PERF_PMU_TYPE_SHIFT
#define PERF_PMU_TYPE_SHIFT		32
#define PERF_PMU_CAP_EXTENDED_HW_TYPE	0
#endif

/* Before Linux 6.9, a group that hides its files still makes its directory. */
#ifndef SYSFS_GROUP_INVISIBLE
#define SYSFS_GROUP_INVISIBLE	0

static inline int create_group_if_visible(struct kobject *kobj, const struct attribute_group *group)
{
	return group->is_visible(kobj, group->attrs[0], 0) ? sysfs_create_group(kobj, group) : 0;
}

#define sysfs_create_group	create_group_if_visible
#endif

#ifdef CONFIG_X86
#include <asm/msr-index.h>

/* Kernels that do not know Diamond Rapids never use these, but must compile. */
#ifndef MSR_OMR_0
#define MSR_OMR_0	0x3e0
#define MSR_OMR_3	0x3e3
#endif
#endif

#endif
