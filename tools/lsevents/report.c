// SPDX-License-Identifier: GPL-2.0
/* Messages: notes on the answer, warnings of damaged files, and errors. */

#include <err.h>

#include "internal/machine.h"
#include "report.h"

struct lse_pool pool;
struct lse_texts notes, warnings;
int failure_status = EXIT_TROUBLE;
void (*on_failure)(const char *error);

void warning(const char *text)
{
	size_t before = warnings.nr;

	lse_add_text(&pool, &warnings, text);
	if (warnings.nr > before)
		warnx("%s", text);
}

void fail_with(const char *error)
{
	if (on_failure)
		on_failure(error);
	errx(failure_status, "%s", error);
}

/* Fail if the pool has an error from the library. */
void check(void)
{
	if (pool.err)
		fail_with(lse_say_error(&pool));
}

void *allocate(size_t size)
{
	void *memory = lse_alloc(&pool, size);

	check();

	return memory;
}
