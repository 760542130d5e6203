/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_GENERIC_MEANING_RECORD_H
#define __PERF_GENERIC_MEANING_RECORD_H

#include "generic-record.h"

const char *generic_record__accesses(const struct generic_record *record,
				     const struct generic_entry *misses);
void perf_env__warn_of_broken_events(const struct perf_env *env, const char *path);

#endif /* __PERF_GENERIC_MEANING_RECORD_H */
