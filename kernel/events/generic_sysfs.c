// SPDX-License-Identifier: GPL-2.0
/*
 * The lifetime of a PMU's generic event files, and of the CPUs' links to them.
 *
 * Encodings are asked for once and kept. Reading a file therefore never calls
 * the driver, cannot race with CPU hotplug and waits for no sleeping lock.
 */

#include <linux/cpu.h>
#include <linux/percpu.h>
#include <linux/slab.h>
#include <linux/spinlock.h>
#include <linux/string.h>
#include <linux/sysfs.h>

#include "generic.h"

#define ALIAS_GROUP	"events"
#define CPU_LINK	"events"

/**
 * struct generic_tree - what we have added to one PMU's device
 * @entry: in the list of trees
 * @dev: the PMU's device
 * @dir: generic_events/
 * @owns_group: the driver had no events/
 * @owns_alias: the files in events/ that are ours, not the driver's
 * @encoding: by event, less its newline; NULL if the PMU refuses it
 */
struct generic_tree {
	struct list_head	entry;
	struct device		*dev;
	struct kobject		*dir;
	bool			owns_group;
	DECLARE_BITMAP(owns_alias, PERF_GENERIC_MAX);
	char			*encoding[PERF_GENERIC_MAX];
};

static LIST_HEAD(trees);
static DEFINE_SPINLOCK(trees_lock);
static DEFINE_PER_CPU(struct generic_tree *, linked_tree);

static struct attribute *no_attrs[] = { NULL };

static const struct attribute_group empty_alias_group = {
	.name	= ALIAS_GROUP,
	.attrs	= no_attrs,
};

static struct generic_tree *find_tree(struct device *dev)
{
	struct generic_tree *tree, *found = NULL;

	spin_lock(&trees_lock);
	list_for_each_entry(tree, &trees, entry) {
		if (tree->dev == dev)
			found = tree;
	}
	spin_unlock(&trees_lock);

	return found;
}

/**
 * perf_generic_show() - print the encoding of a published event
 * @dev: the PMU's device
 * @event: the event
 * @page: the sysfs buffer
 *
 * Context: a show() method. The tree outlives it, as removing a file waits for
 * its readers.
 * Return: the length printed.
 */
ssize_t perf_generic_show(struct device *dev, const struct perf_generic_event *event,
			  char *page)
{
	return sysfs_emit(page, "%s\n", find_tree(dev)->encoding[event - perf_generic_events]);
}

/**
 * perf_generic_has_file() - look for a file in a PMU's sysfs directory
 * @pmu: the PMU
 * @group: a subdirectory
 * @name: a file in @group, or NULL to look for @group itself
 *
 * Return: true if it exists.
 */
bool perf_generic_has_file(struct pmu *pmu, const char *group, const char *name)
{
	struct kernfs_node *dir, *file = NULL;
	bool found;

	dir = sysfs_get_dirent(pmu->dev->kobj.sd, group);
	if (dir && name)
		file = sysfs_get_dirent(dir, name);

	found = name ? file : dir;
	sysfs_put(file);
	sysfs_put(dir);

	return found;
}

static int read_encodings(struct generic_tree *tree, struct pmu *pmu, unsigned int cpu,
			  perf_generic_encode_fn *encode)
{
	/* kmalloc() aligns this size to a page, which sysfs_emit() demands. */
	char *page = kmalloc(PAGE_SIZE, GFP_KERNEL);
	int i, err = 0;

	if (!page)
		return -ENOMEM;

	for (i = 0; i < PERF_GENERIC_MAX && !err; i++) {
		ssize_t len = encode(pmu, cpu, &perf_generic_events[i], page);

		if (len >= 0) {
			tree->encoding[i] = kmemdup_nul(page, strcspn(page, "\n"), GFP_KERNEL);
			if (!tree->encoding[i])
				err = -ENOMEM;
		} else if (!perf_generic_refused(len)) {
			err = len;
		}
	}

	kfree(page);
	return err;
}

static int add_event(struct generic_tree *tree, struct pmu *pmu, int i)
{
	struct perf_generic_event *event = &perf_generic_events[i];
	struct attribute *attrs[] = {
		&event->type_attr.attr,
		&event->config_attr.attr,
		&event->encoding_attr.attr,
		NULL
	};
	const struct attribute_group group = { .name = event->name, .attrs = attrs };
	int err;

	err = sysfs_create_group(tree->dir, &group);
	if (err)
		return err;

	/* One by one: the group functions would replace a driver's file, or warn. */
	if (perf_generic_has_file(pmu, ALIAS_GROUP, event->alias.attr.name))
		return 0;

	err = sysfs_add_file_to_group(&tree->dev->kobj, &event->alias.attr, ALIAS_GROUP);
	if (!err)
		__set_bit(i, tree->owns_alias);

	return err;
}

static int add_files(struct generic_tree *tree, struct pmu *pmu)
{
	int i, err = 0;

	tree->dir = kobject_create_and_add(PERF_GENERIC_DIR, &tree->dev->kobj);
	if (!tree->dir)
		return -ENOMEM;

	if (!perf_generic_has_file(pmu, ALIAS_GROUP, NULL)) {
		err = sysfs_create_group(&tree->dev->kobj, &empty_alias_group);
		tree->owns_group = !err;
	}

	for (i = 0; i < PERF_GENERIC_MAX && !err; i++) {
		if (tree->encoding[i])
			err = add_event(tree, pmu, i);
	}

	return err;
}

static void destroy_tree(struct generic_tree *tree)
{
	struct kobject *kobj = &tree->dev->kobj;
	int i;

	for_each_set_bit(i, tree->owns_alias, PERF_GENERIC_MAX)
		sysfs_remove_file_from_group(kobj, &perf_generic_events[i].alias.attr, ALIAS_GROUP);
	if (tree->owns_group)
		sysfs_remove_group(kobj, &empty_alias_group);

	/* Now, not at the last put: readers must be gone before the tree is. */
	kobject_del(tree->dir);
	kobject_put(tree->dir);

	spin_lock(&trees_lock);
	list_del(&tree->entry);
	spin_unlock(&trees_lock);

	for (i = 0; i < PERF_GENERIC_MAX; i++)
		kfree(tree->encoding[i]);
	kfree(tree);
}

/**
 * perf_generic_publish() - create a PMU's generic event files
 * @pmu: a PMU that has a device and is not published
 * @cpu: an online CPU of @pmu, for @encode
 * @encode: the source of the encodings
 *
 * A short list would claim that the PMU lacks events, so this creates all of
 * the files or none.
 *
 * Return: 0 or a negative errno.
 */
int perf_generic_publish(struct pmu *pmu, unsigned int cpu, perf_generic_encode_fn *encode)
{
	struct generic_tree *tree = kzalloc(sizeof(*tree), GFP_KERNEL);
	int err;

	if (!tree)
		return -ENOMEM;

	tree->dev = pmu->dev;
	spin_lock(&trees_lock);
	list_add(&tree->entry, &trees);
	spin_unlock(&trees_lock);

	err = read_encodings(tree, pmu, cpu, encode) ?: add_files(tree, pmu);
	if (err)
		destroy_tree(tree);

	return err;
}

/**
 * perf_generic_published() - has perf_generic_publish() succeeded for a PMU?
 * @pmu: the PMU
 *
 * Return: true until the PMU is withdrawn.
 */
bool perf_generic_published(struct pmu *pmu)
{
	return find_tree(pmu->dev);
}

/**
 * perf_generic_withdraw() - remove a PMU's files and the links to them, if any
 * @pmu: the PMU
 */
void perf_generic_withdraw(struct pmu *pmu)
{
	struct generic_tree *tree = find_tree(pmu->dev);
	unsigned int cpu;

	if (!tree)
		return;

	for_each_possible_cpu(cpu) {
		if (per_cpu(linked_tree, cpu) == tree)
			perf_generic_unlink(cpu);
	}

	destroy_tree(tree);
}

/**
 * perf_generic_link() - point cpuN/events at a PMU, unless it has a target
 * @pmu: a published PMU
 * @cpu: an online CPU of @pmu
 *
 * Return: 0 or a negative errno.
 */
int perf_generic_link(struct pmu *pmu, unsigned int cpu)
{
	struct generic_tree *tree = find_tree(pmu->dev);
	struct device *dev = get_cpu_device(cpu);
	int err;

	/* A CPU that the firmware does not describe can be online with no device. */
	if (!dev || per_cpu(linked_tree, cpu))
		return 0;

	err = sysfs_create_link(&dev->kobj, tree->dir, CPU_LINK);
	if (!err)
		per_cpu(linked_tree, cpu) = tree;

	return err;
}

/**
 * perf_generic_unlink() - remove cpuN/events, if we made it
 * @cpu: the CPU
 */
void perf_generic_unlink(unsigned int cpu)
{
	if (!per_cpu(linked_tree, cpu))
		return;

	sysfs_remove_link(&get_cpu_device(cpu)->kobj, CPU_LINK);
	per_cpu(linked_tree, cpu) = NULL;
}
