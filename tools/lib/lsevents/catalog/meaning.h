/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
#ifndef __LSEVENTS_MEANING_H
#define __LSEVENTS_MEANING_H

#include "include/internal/meaning.h"

/* The array ends with a fact that has no title. */
extern const struct lse_fact lse_facts[];

const struct lse_fact *lse_next_named(const char *name, size_t len, const struct lse_fact *last);
const struct lse_encoding *lse_keys_of(const struct lse_fact *fact);
bool lse_is_among(const char *terms, const char *list);
const char *lse_event_title(struct lse_pool *pool, const struct lse_core *core,
			    const struct lse_fact *named);
bool lse_core_has(const struct lse_core *core, const struct lse_fact *named);
void lse_find_meaning(struct lse_meaning *meaning, const struct lse_core *core, int event,
		      const char *terms);
bool lse_vendor_encoding(struct lse_encoding *enc, const struct lse_core *core, const char *name);

#endif
