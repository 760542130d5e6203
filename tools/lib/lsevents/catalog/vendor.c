// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* The names that the vendors' lists have for the encodings of the generic events. */

#include "catalog/history.h"
#include "catalog/meaning.h"

/* @cpus and @names are offsets into vendor_texts[]. */
struct listed {
	struct lse_encoding enc;
	uint16_t cpus, names;
	bool cover;
};

#include "vendor-table.h"

/* Return @core with the identifier that the table's patterns match, which may be written to @id. */
static struct lse_core plain_core(const struct lse_core *core, char *id)
{
	const struct lse_model *model = lse_model_by_id(core->cpuid);
	struct lse_core plain = *core;

	if (model)
		plain.cpuid = model->example;
	else if (lse_canonical_id(id, core->cpuid))
		plain.cpuid = id;

	return plain;
}

/*
 * Return the names of the vendor's events that have @terms, with ", " between, or NULL. Only terms
 * that some kernel maps on @core are known. @cover is set if the events only make up the unit mask.
 */
const char *lse_vendor_events(const struct lse_core *core, const char *terms, bool *cover)
{
	char id[LSE_ID_SIZE];
	struct lse_core plain = plain_core(core, id);
	struct lse_encoding enc;

	*cover = false;
	if (!lse_encoding_parse(&enc, terms))
		return NULL;

	for (size_t i = 0; i < LSE_SIZE(listed); i++) {
		if (lse_encoding_equal(&listed[i].enc, &enc) &&
		    lse_core_is_among(&plain, vendor_texts + listed[i].cpus)) {
			*cover = listed[i].cover;
			return vendor_texts + listed[i].names;
		}
	}

	return NULL;
}

/* The reverse: find the encoding that the event @name has on @core. */
bool lse_vendor_encoding(struct lse_encoding *enc, const struct lse_core *core, const char *name)
{
	size_t len = strlen(name);
	char id[LSE_ID_SIZE];

	/* Most names are in no entry, and one search shows that. */
	if (!len || !memmem(vendor_texts, sizeof(vendor_texts), name, len))
		return false;

	for (size_t i = 0; i < LSE_SIZE(listed); i++) {
		const char *names = vendor_texts + listed[i].names, *at = names;

		for (; !listed[i].cover && (at = strstr(at, name)); at++) {
			struct lse_core plain;

			if ((at > names && at[-1] != ' ') || (at[len] && at[len] != ','))
				continue;

			plain = plain_core(core, id);
			*enc = listed[i].enc;
			if (lse_core_is_among(&plain, vendor_texts + listed[i].cpus))
				return true;
		}
	}

	return false;
}
