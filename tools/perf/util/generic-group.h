/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_GENERIC_GROUP_H
#define __PERF_GENERIC_GROUP_H

#include <stdbool.h>
#include <stdio.h>

struct evsel;

bool evsel__explain_misfit(struct evsel *failed, FILE *fp);

#endif /* __PERF_GENERIC_GROUP_H */
