// SPDX-License-Identifier: GPL-2.0
/* Read the core PMUs in sysfs, or in SYSFS_PATH, which can hold anything. */

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "report.h"
#include "sysfs.h"

#define DEVICES		"bus/event_source/devices"
#define MAX_LINE	4096
#define MAX_ENCODING	127
#define MAX_DIGITS	4

/* The result lasts until the next call. */
static const char *full_path(const char *path)
{
	static char full[PATH_MAX];

	snprintf(full, sizeof(full), "%s/%s", getenv("SYSFS_PATH") ?: "/sys", path);

	return full;
}

static const char *pmu_path(const char *pmu, const char *path)
{
	return format(DEVICES "/%s/%s", pmu, path);
}

static const char *damaged(const char *path, const char *how)
{
	warning("%s: %s", full_path(path), how);

	return NULL;
}

/* Return a file's one line. If it has none, warn and return NULL. */
const char *sysfs_line(const char *path)
{
	int fd = open(full_path(path), O_RDONLY | O_NONBLOCK), err;
	char text[MAX_LINE + 1];
	ssize_t len;

	len = fd < 0 ? -1 : read(fd, text, sizeof(text));
	err = errno;
	close(fd);
	if (len < 0)
		return damaged(path, strerror(err));
	if (!len || len > MAX_LINE)
		return damaged(path, len ? "it is longer than 4096 bytes" : "it is empty");

	/* Some kernels pad the files of a hybrid PMU with NULs. */
	while (len && (isspace((unsigned char)text[len - 1]) || !text[len - 1]))
		len--;
	for (ssize_t i = 0; i < len; i++) {
		if (text[i] < ' ' || text[i] > '~')
			return damaged(path, "it is not one line of text");
	}

	return format("%.*s", (int)len, text);
}

bool sysfs_has(const char *pmu, const char *path)
{
	return !access(full_path(pmu_path(pmu, path)), F_OK);
}

const char *sysfs_pmu_line(const char *pmu, const char *path)
{
	return sysfs_line(pmu_path(pmu, path));
}

/* Return a file's terms. If it has none, warn and return "". */
const char *sysfs_encoding(const char *pmu, const char *path)
{
	const char *line = sysfs_pmu_line(pmu, path);
	char terms[MAX_ENCODING + 1] = "";

	if (!line)
		return "";

	for (size_t i = 0; i < MAX_ENCODING && line[i]; i++)
		terms[i] = tolower(line[i]);
	if (strncmp(terms, "event=0x", strlen("event=0x")) ||
	    line[strspn(terms, "abcdefghijklmnopqrstuvwxyz0123456789_=,")])
		return damaged(pmu_path(pmu, path), "it holds no encoding") ?: "";

	return format("%s", terms);
}

/* Return a file's small number. If it has none, warn and return -1. */
int sysfs_number(const char *pmu, const char *path)
{
	const char *line = sysfs_pmu_line(pmu, path);

	if (!line)
		return -1;
	if (*line && strlen(line) <= MAX_DIGITS && !line[strspn(line, "0123456789")])
		return atoi(line);

	damaged(pmu_path(pmu, path), "it holds no small number");
	return -1;
}

static int is_visible(const struct dirent *entry)
{
	return entry->d_name[0] != '.';
}

/* Call @visit for each name in a directory, in order. Return false if it cannot be read. */
static bool list(const char *path, void (*visit)(const char *name, void *data), void *data)
{
	struct dirent **entries;
	int nr = scandir(full_path(path), &entries, is_visible, alphasort);

	if (nr < 0)
		return damaged(path, strerror(errno));

	for (int i = 0; i < nr; i++) {
		visit(format("%s", entries[i]->d_name), data);
		free(entries[i]);
	}
	free(entries);

	return true;
}

struct pmu_list {
	struct sysfs_pmu *pmus;
	int nr, max;
};

/* perf tells a core PMU in the same way. */
static void add_if_core(const char *name, void *data)
{
	struct sysfs_pmu pmu = { .name = name };
	struct pmu_list *found = data;

	if (sysfs_has(name, "cpus"))
		pmu.cpus = sysfs_pmu_line(name, "cpus");
	else if (strcmp(name, "cpu") && !sysfs_has(name, "generic_events"))
		return;

	if (pmu.cpus && !*pmu.cpus)
		return;
	if (found->nr < found->max)
		found->pmus[found->nr++] = pmu;
	else
		warning("left out PMU %s: the limit is %d core PMUs", name, found->max);
}

/* Return how many there are, or -1 after a warning. */
int sysfs_core_pmus(struct sysfs_pmu *pmus, int max)
{
	struct pmu_list found = { .pmus = pmus, .max = max };

	return list(DEVICES, add_if_core, &found) ? found.nr : -1;
}

/* A stock kernel has the generic hardware events in events/ on x86 and POWER, not on Arm. */
bool sysfs_names_hardware_events(const char *pmu)
{
	return !strncmp(pmu, "cpu", strlen("cpu"));
}

static void add_name(const char *name, void *names)
{
	*(const char **)names = format("%s %s", *(const char **)names, name);
}

/*
 * Return what decides a PMU's table besides the CPU's model, or NULL: the driver's name, and on
 * Arm the common events that the core implements.
 */
const char *sysfs_driver(const char *pmu)
{
	const char *file = "caps/pmu_name", *names = "";

	if (sysfs_names_hardware_events(pmu))
		return sysfs_has(pmu, file) ? sysfs_pmu_line(pmu, file) : NULL;

	list(pmu_path(pmu, "events"), add_name, &names);

	return names;
}
