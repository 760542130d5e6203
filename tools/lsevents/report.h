/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_REPORT_H
#define LSEVENTS_REPORT_H

#include <stdnoreturn.h>

#include "base/pool.h"

/* As for diff(1). */
#define EXIT_DIFFERENT	1
#define EXIT_TROUBLE	2

/* All memory comes from this pool, which lasts as long as the program. */
extern struct lse_pool pool;
/* Notes are part of the result. Warnings go to standard error at once, and also into JSON. */
extern struct lse_texts notes, warnings;
/* The status with which fail() exits. */
extern int failure_status;
/* If set, fail() calls it before it exits. */
extern void (*on_failure)(const char *error);

#define strfmt(...)		lse_format(&pool, __VA_ARGS__)
#define join(list, item)	lse_join(&pool, list, ", ", item)
#define note(...)		lse_add_text(&pool, &notes, strfmt(__VA_ARGS__))
#define fail(...)		fail_with(strfmt(__VA_ARGS__))
#define for_each(node, list)	for (__auto_type node = (list); node; node = (node)->next)

void warning(const char *text);
noreturn void fail_with(const char *error);
void check(void);
void *allocate(size_t size);

#endif
