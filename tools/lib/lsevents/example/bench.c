// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* Count a function, on whichever types of core it runs. */
#include <err.h>
#include <lsevents.h>
#include <stdio.h>

static const char events[] = "instructions,cycles,LLC-load-misses";
static int rounds;

static void work(void)
{
	for (int i = 0; i < 1000000; i++)
		__atomic_store_n(&rounds, i, __ATOMIC_RELAXED);
}

int main(void)
{
	struct lsevents_counter *counter;
	struct lsevents_message text;

	if (lsevents_counter_open(&counter, NULL, events, NULL, &text))
		errx(1, "%s", text.text);

	lsevents_counter_start(counter);
	work();
	lsevents_counter_stop(counter);

	for (int i = 0; lsevents_counter_name(counter, i); i++) {
		if (lsevents_counter_value(counter, i) >= 0)
			printf("%-16s %12lld\n", lsevents_counter_name(counter, i),
			       lsevents_counter_value(counter, i));
		if (lsevents_counter_why(counter, i, &text) != LSEVENTS_COUNTED)
			puts(text.text);
	}
	lsevents_counter_close(counter);

	return 0;
}
