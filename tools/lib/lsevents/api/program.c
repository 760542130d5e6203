// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* What only lsevents asks: the known kernels and the vendors' events. */

#include "api/api.h"

/* The kernel with this project's patches comes last, and is not listed. */
bool lse_known_kernel(size_t index, struct lse_known_kernel *known)
{
	const struct lse_kernel *one = &lse_kernels[index];

	*known = (struct lse_known_kernel) { one->version, one->release, one->title, one->booted };

	return one->line != LSE_SERIES;
}

/* Does a fact name this vendor's event? */
bool lse_is_known_event(const char *name)
{
	return lse_next_named(name, strlen(name), NULL);
}
