/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_PMUV3_H
#define LSEVENTS_PMUV3_H

#include "catalogue.h"

const char *pmuv3_name(const char *pmu);
bool pmuv3_fits(const struct cpu_pmu *known, const char *files);
bool pmuv3_withholds(const struct cpu_pmu *known, const char *files, const struct mapping *row);

#endif
