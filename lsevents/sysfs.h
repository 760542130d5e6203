/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_SYSFS_H
#define LSEVENTS_SYSFS_H

#include <stdbool.h>

/**
 * struct sysfs_pmu - a core PMU with an online CPU
 * @name: its name
 * @cpus: the list of its CPUs, or NULL if it has them all
 */
struct sysfs_pmu {
	const char *name;
	const char *cpus;
};

const char *sysfs_line(const char *path);
int sysfs_core_pmus(struct sysfs_pmu *pmus, int max);
bool sysfs_has(const char *pmu, const char *path);
const char *sysfs_pmu_line(const char *pmu, const char *path);
const char *sysfs_encoding(const char *pmu, const char *path);
int sysfs_number(const char *pmu, const char *path);
const char *sysfs_driver(const char *pmu);
bool sysfs_names_hardware_events(const char *pmu);

#endif
