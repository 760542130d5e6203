/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
#ifndef __LSEVENTS_HOST_H
#define __LSEVENTS_HOST_H

#include "machine/machine.h"

#define LSE_SYSCTLS "/proc/sys/kernel/"

enum lse_host_cause {
	LSE_HOST_NO_MEMORY = LSE_FROM_HOST, LSE_HOST_FILE_ERROR, LSE_HOST_FILE_EMPTY,
	LSE_HOST_FILE_TOO_LONG, LSE_HOST_NOT_A_LINE, LSE_HOST_NOT_TERMS, LSE_HOST_NOT_A_NUMBER,
	LSE_HOST_NO_DIRECTORY, LSE_HOST_EMPTY_LIST, LSE_HOST_NO_EVENTS, LSE_HOST_TOO_MANY_PMUS,
	LSE_HOST_MODULE_BUSY,
};

/**
 * struct lse_dir - a directory of sysfs, or of a copy in SYSFS_PATH whose files may be damaged
 * @pool: for what is read
 * @warned: the list that gets a cause for each damaged file, or NULL to ignore damage
 * @path: the directory's path, which those causes quote
 * @fd: its descriptor, or -1 if it could not be opened
 */
struct lse_dir {
	struct lse_pool *pool;
	struct lse_cause **warned;
	const char *path;
	int fd;
};

/* A missing file gets a warning only if it is required. */
enum lse_need { LSE_OPTIONAL, LSE_REQUIRED };

/* sysfs.c */
struct lse_dir lse_dir_open(const struct lse_dir *parent, const char *name, enum lse_need need);
void lse_dir_close(const struct lse_dir *dir);
bool lse_dir_has(const struct lse_dir *dir, const char *name);
struct lse_texts lse_dir_names(const struct lse_dir *dir);
char *lse_dir_line(const struct lse_dir *dir, const char *name, enum lse_need need);
struct lse_entry lse_dir_terms(const struct lse_dir *dir, const char *name, enum lse_need need);
int lse_dir_number(const struct lse_dir *dir, const char *name, enum lse_need need);

/* arm.c */
void lse_read_midrs(const struct lse_dir *sysfs, struct lse_machine *machine);

/* open.c */
int lse_host_open_event(struct perf_event_attr *attr, int pid, int cpu, int leader);
void lse_host_find_denial(struct lse_pool *pool, struct lse_machine *machine);

/* platform.c */
void lse_host_platform(const struct lse_dir *sysfs, struct lse_machine *machine);

#endif
