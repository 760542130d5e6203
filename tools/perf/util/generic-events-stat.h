/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_GENERIC_EVENTS_STAT_H
#define __PERF_GENERIC_EVENTS_STAT_H

struct evlist;

void evlist__explain_generic_events(struct evlist *evlist);

#endif /* __PERF_GENERIC_EVENTS_STAT_H */
