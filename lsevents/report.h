/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_REPORT_H
#define LSEVENTS_REPORT_H

#include <stddef.h>
#include <stdnoreturn.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define __printf(string, first) __attribute((format(printf, string, first)))

/* As for diff(1). */
#define EXIT_DIFFERENT	1
#define EXIT_TROUBLE	2

#define MAX_MESSAGES	256

/* Each list ends with NULL. */
extern const char *notes[MAX_MESSAGES + 1];
extern const char *warnings[MAX_MESSAGES + 1];

/* If set, fail() calls it before it exits. */
extern void (*on_failure)(const char *error);

__printf(1, 2) const char *format(const char *fmt, ...);
const char *join(const char *list, const char *item);

__printf(1, 2) void note(const char *fmt, ...);
__printf(1, 2) void warning(const char *fmt, ...);
__printf(1, 2) noreturn void fail(const char *fmt, ...);

const char *nearest(const char *word, const char *const *names, size_t nr);

#endif
