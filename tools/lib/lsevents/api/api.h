/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/* What is behind the handles of lsevents.h. It is no part of the ABI. */
#ifndef __LSEVENTS_API_H
#define __LSEVENTS_API_H

#include <errno.h>
#include <locale.h>
#include <pthread.h>

#include "include/internal/api.h"
#include "words/answer.h"

/**
 * struct lsevents_machine - an open machine
 * @lock: for @pool, @events and @each_cpu. The rest does not change once it is open
 * @locale: the C locale, as the caller's may have other rules for letter case
 * @pool: owns all that it points to
 * @notes: what the user must know
 * @each_cpu: if it may be one of several CPUs, the mapping of each, once a measure has needed it
 * @events: for each generic event and then each measure, its handle on each PMU, or NULL
 * @is_host: it is the machine that this program runs on
 * @machine: what is known of it
 * @mapping: its PMUs and their events
 */
struct lsevents_machine {
	pthread_mutex_t lock;
	locale_t locale;
	struct lse_pool pool;
	struct lse_texts notes;
	struct lse_mapping *each_cpu;
	const struct lsevents_event **events;
	bool is_host;
	struct lse_machine machine;
	struct lse_mapping mapping;
};

/* machine.c */
LSE_PRINTF(3, 4)
int lse_tell(struct lsevents_message *message, int result, const char *fmt, ...);
const struct lse_pmu *lse_pmu_at(const struct lsevents_machine *machine, int pmu);
int lse_copy_options(void *own, size_t size, const void *given, size_t given_size,
		     const char *name, struct lsevents_message *error);

/* event.c */
void lse_set_raw(struct perf_event_attr *attr, const struct lse_pmu *pmu,
		 const struct lse_encoding *enc);

/* map.c */
int lse_map(struct lse_pool *pool, struct lse_mapping *mapping, const struct lse_machine *machine);
void lse_settle_doubts(struct lse_pool *pool, struct lse_machine *machine);

/* cpu-spec.c */
int lse_keep_core_types(struct lse_pool *pool, struct lse_mapping *mapping, char *types);

#endif
