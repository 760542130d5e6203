/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_GENERIC_MEANING_LIST_H
#define __PERF_GENERIC_MEANING_LIST_H

#include <stdio.h>

void generic_events__print_meaning(FILE *fp, const char *pmu_name, const char *name);
void generic_events__print_warning(FILE *fp, const char *pmu_name, const char *name);
void generic_events__print_fields(const char *pmu_name, const char *name,
				  void (*print)(void *data, const char *key, const char *value),
				  void *data);

#endif /* __PERF_GENERIC_MEANING_LIST_H */
