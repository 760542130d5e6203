// SPDX-License-Identifier: GPL-2.0
/* The lifetime of a PMU's generic event files, and of the CPUs' links to them. */

#include <linux/cpu.h>
#include <linux/percpu.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/string_helpers.h>
#include <linux/sysfs.h>

#include "generic.h"

#define ALIAS_GROUP	"events"
#define CPU_LINK	"events"

static DEFINE_PER_CPU(struct perf_generic_dir *, link_target);

static void release_dir(struct kobject *kobj)
{
	struct perf_generic_dir *dir = to_generic_dir(kobj);
	int i;

	for (i = 0; i < PERF_GENERIC_MAX; i++)
		kfree(dir->mappings[i]);
	kfree(dir);
}

static const struct kobj_type dir_ktype = {
	.release	= release_dir,
	.sysfs_ops	= &kobj_sysfs_ops,
};

static ssize_t alias_show(struct device *dev, struct device_attribute *attr, char *page)
{
	struct perf_generic_mapping *mapping = container_of(attr, typeof(*mapping), alias);

	return sysfs_emit(page, "%s\n", mapping->encoding);
}

static struct perf_generic_mapping *new_mapping(const char *alias, const char *line)
{
	size_t len = strcspn(line, "\n");
	struct perf_generic_mapping *mapping;

	mapping = kzalloc(struct_size(mapping, encoding, len + 1), GFP_KERNEL);
	if (!mapping)
		return NULL;

	sysfs_attr_init(&mapping->alias.attr);
	mapping->alias.attr.name = alias;
	mapping->alias.attr.mode = 0444;
	mapping->alias.show = alias_show;
	memcpy(mapping->encoding, line, len);

	return mapping;
}

static int read_mappings(struct perf_generic_dir *dir, unsigned int cpu,
			 perf_generic_encode_fn *encode)
{
	/* kmalloc() aligns this size to a page, which sysfs_emit() demands. */
	char *page = kmalloc(PAGE_SIZE, GFP_KERNEL);
	int i, err = 0;

	if (!page)
		return -ENOMEM;

	for (i = 0; i < PERF_GENERIC_MAX && !err; i++) {
		ssize_t len = encode(dir->pmu, cpu, &perf_generic_events[i], page);

		if (len >= 0) {
			page[len] = '\0';
			dir->mappings[i] = new_mapping(perf_generic_events[i].alias, page);
			if (!dir->mappings[i])
				err = -ENOMEM;
		} else if (!perf_generic_refused(len)) {
			err = len;
		}
	}

	kfree(page);
	return err;
}

/* Some readers take "-" and "_" for the same character, and keep one of two such files. */
static bool same_name(const char *a, const char *b)
{
	for (; *a && *b; a++, b++) {
		if (*a != *b && !(strchr("-_", *a) && strchr("-_", *b)))
			return false;
	}

	return *a == *b;
}

/* Visible or not: updating the driver's group would remove a file of that name. */
static bool declares_event(const struct attribute_group *const *groups, const char *name)
{
	struct attribute *const *attr;

	for (; groups && *groups; groups++) {
		if (!(*groups)->name || strcmp((*groups)->name, ALIAS_GROUP))
			continue;

		for (attr = (*groups)->attrs; attr && *attr; attr++) {
			if (same_name((*attr)->name, name))
				return true;
		}
	}

	return false;
}

/* s390 has its names in capitals, where perf looks for a name too. */
static bool driver_has_name(const struct pmu *pmu, const char *name)
{
	char upper[32];

	strscpy(upper, name, sizeof(upper));
	string_upper(upper, upper);

	return declares_event(pmu->attr_groups, name) || declares_event(pmu->attr_update, name) ||
	       declares_event(pmu->attr_groups, upper) || declares_event(pmu->attr_update, upper);
}

/* A static group would not do: an update removes even the names that it hides. */
static int add_aliases(struct perf_generic_dir *dir)
{
	struct pmu *pmu = dir->pmu;
	int i, nr = 0;

	for (i = 0; i < PERF_GENERIC_MAX; i++) {
		if (dir->mappings[i] && dir->mappings[i]->encoding[0] &&
		    !driver_has_name(pmu, perf_generic_events[i].alias))
			dir->alias_attrs[nr++] = &dir->mappings[i]->alias.attr;
	}

	return nr ? sysfs_update_group(&pmu->dev->kobj, &dir->aliases) : 0;
}

/**
 * perf_generic_publish() - create a PMU's generic event files
 * @pmu: a PMU that has a device and is not published
 * @cpu: an online CPU of @pmu, for @encode
 * @encode: the source of the encodings
 * @aliases: also name the events in events/
 *
 * A short list would claim that the PMU lacks events, so this creates all of
 * the files or none.
 *
 * Return: the directory, for perf_generic_withdraw(), or an ERR_PTR.
 */
struct perf_generic_dir *perf_generic_publish(struct pmu *pmu, unsigned int cpu,
					      perf_generic_encode_fn *encode, bool aliases)
{
	struct perf_generic_dir *dir = kzalloc(sizeof(*dir), GFP_KERNEL);
	int i, err;

	if (!dir)
		return ERR_PTR(-ENOMEM);

	kobject_init(&dir->kobj, &dir_ktype);
	dir->pmu = pmu;
	dir->aliases.name = ALIAS_GROUP;
	dir->aliases.attrs = dir->alias_attrs;

	err = read_mappings(dir, cpu, encode) ?:
	      kobject_add(&dir->kobj, &pmu->dev->kobj, PERF_GENERIC_DIR);
	for (i = 0; i < PERF_GENERIC_MAX && !err; i++)
		err = sysfs_create_group(&dir->kobj, &perf_generic_events[i].group);
	if (!err && aliases)
		err = add_aliases(dir);
	if (err) {
		kobject_put(&dir->kobj);
		return ERR_PTR(err);
	}

	/* This is suppressed while the device has yet to send its KOBJ_ADD. */
	kobject_uevent(&pmu->dev->kobj, KOBJ_CHANGE);

	return dir;
}

/**
 * perf_generic_withdraw() - remove a PMU's files and the links to them
 * @dir: from perf_generic_publish()
 */
void perf_generic_withdraw(struct perf_generic_dir *dir)
{
	unsigned int cpu;

	for_each_possible_cpu(cpu) {
		if (per_cpu(link_target, cpu) == dir)
			perf_generic_unlink(cpu);
	}

	sysfs_unmerge_group(dir->kobj.parent, &dir->aliases);
	/* Now, not at the last put: readers must be gone before the PMU is. */
	kobject_del(&dir->kobj);
	kobject_put(&dir->kobj);
}

/**
 * perf_generic_link() - point cpuN/events at a PMU's events, unless it has a target
 * @dir: from perf_generic_publish()
 * @cpu: an online CPU of that PMU
 *
 * Return: 0 or a negative errno.
 */
int perf_generic_link(struct perf_generic_dir *dir, unsigned int cpu)
{
	struct device *dev = get_cpu_device(cpu);
	int err;

	/* A CPU that the firmware does not describe can be online with no device. */
	if (!dev || per_cpu(link_target, cpu))
		return 0;

	err = sysfs_create_link(&dev->kobj, &dir->kobj, CPU_LINK);
	if (!err)
		per_cpu(link_target, cpu) = dir;

	return err;
}

/**
 * perf_generic_unlink() - remove cpuN/events, if we made it
 * @cpu: the CPU
 */
void perf_generic_unlink(unsigned int cpu)
{
	if (!per_cpu(link_target, cpu))
		return;

	sysfs_remove_link(&get_cpu_device(cpu)->kobj, CPU_LINK);
	per_cpu(link_target, cpu) = NULL;
}
