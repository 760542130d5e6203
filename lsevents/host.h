/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_HOST_H
#define LSEVENTS_HOST_H

#include <stdbool.h>

enum probe { PROBE_IMPOSSIBLE, PROBE_OPENS, PROBE_REFUSED, PROBE_INVALID };

const char *host_cpu(void);
const char *host_release(void);
bool host_is_guest(void);
enum probe host_probe(int event, unsigned int pmu_type);
const char *host_forbids(void);

#endif
