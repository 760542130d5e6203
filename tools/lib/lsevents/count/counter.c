// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* lsevents.h: opening and closing a counter. */

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"
#include "catalog/arch/user-read.h"
#include "count/count.h"
#include "machine/host/host.h"

#define COUNTER_FLAGS	(LSEVENTS_COUNT_KERNEL | LSEVENTS_COUNT_PROCESS | \
			 LSEVENTS_COUNT_FROM_EXEC | LSEVENTS_COUNT_SHARING)

static int take_options(struct lsevents_counter_options *own,
			const struct lsevents_counter_options *given,
			struct lsevents_message *error)
{
	int err = lse_copy_options(own, sizeof(*own), given, given->size, "counter_options", error);

	if (err)
		return err;
	if (own->flags & ~(unsigned long)COUNTER_FLAGS)
		return lse_tell(error, -EINVAL, "the flags %#lx are not known", own->flags);
	if (own->pid < 0 || own->pid > INT_MAX)
		return lse_tell(error, -EINVAL, "%ld is not the number of a process", own->pid);
	if (own->flags & LSEVENTS_COUNT_FROM_EXEC &&
	    (!own->pid || own->flags & LSEVENTS_COUNT_SHARING))
		return lse_tell(error, -EINVAL,
				"LSEVENTS_COUNT_FROM_EXEC needs a pid, and does not go with LSEVENTS_COUNT_SHARING");

	return 0;
}

/* This asks before the first event is opened, as a seccomp filter may kill for that. */
static int check_permission(struct lsevents_counter *counter)
{
	struct lse_pool *pool = &counter->pool;
	struct lse_machine *machine = lse_alloc(pool, sizeof(*machine));
	const char *why;

	if (!machine)
		return pool->err;

	lse_host_find_denial(pool, machine);
	why = lse_why_denied(pool, machine);

	return why ? lse_fail(pool, -EACCES, "%s", why) : pool->err;
}

static int map_cpus(struct lsevents_counter *counter)
{
	const struct lse_mapping *mapping = &counter->machine->mapping;
	long nr = sysconf(_SC_NPROCESSORS_CONF);

	counter->hybrid = true;
	counter->nr_cpus = nr < LSE_MAX_CPUS ? nr : LSE_MAX_CPUS;
	counter->pmu_of = lse_alloc(&counter->pool, counter->nr_cpus);
	if (!counter->pmu_of)
		return counter->pool.err;

	memset(counter->pmu_of, LSE_ELSEWHERE, counter->nr_cpus);
	for (int pmu = 0; pmu < mapping->nr_pmus; pmu++) {
		const char *cpus = mapping->pmus[pmu].cpus;

		for (int cpu = lse_next_cpu(cpus, 0); cpu >= 0 && cpu < counter->nr_cpus;
		     cpu = lse_next_cpu(cpus, cpu + 1))
			counter->pmu_of[cpu] = pmu;
	}

	return 0;
}

static int attach_tasks(struct lsevents_counter *counter)
{
	bool whole = counter->flags & LSEVENTS_COUNT_PROCESS;

	if (counter->pid)
		return whole ? lse_attach_process(counter) : lse_attach(counter, counter->pid);
	if (lse_attach(counter, 0))
		return counter->pool.err;

	lse_map_pages(counter);
	lse_learn_costs(counter);

	return whole ? lse_attach_process(counter) : 0;
}

static int fill_counter(struct lsevents_counter *counter, struct lsevents_machine *machine,
			const char *events)
{
	if (!machine->is_host)
		return lse_fail(&counter->pool, -EINVAL,
				"Only the machine that this program runs on can be counted. Open it with no CPU, release or text.");
	if (lse_read_list(counter, machine, events) || !counter->slots || machine->mapping.no_pmu)
		return counter->pool.err;
	if (check_permission(counter) || (machine->mapping.hybrid && map_cpus(counter)) ||
	    lse_plan(counter) || !counter->groups)
		return counter->pool.err;

	return attach_tasks(counter);
}

static struct lsevents_counter *new_counter(const struct lsevents_machine *machine,
					    const struct lsevents_counter_options *options)
{
	struct lsevents_counter *counter = malloc(sizeof(*counter));

	if (counter)
		*counter = (struct lsevents_counter) {
			.user = &counter->no_user, .machine = machine, .flags = options->flags,
			.pid = options->pid, .opener = lse_this_thread(),
		};

	return counter;
}

/* Give @own to the caller, unless its pool has an error. */
static int deliver(struct lsevents_counter **counter, struct lsevents_counter *own,
		   struct lsevents_message *error)
{
	int err = own ? own->pool.err : -ENOMEM;

	*counter = err ? NULL : own;
	if (err) {
		lse_tell(error, err, "%s", own ? lse_say_error(&own->pool) : strerror(-err));
		lsevents_counter_close(own);
	}

	return err;
}

int lse_counter_open(struct lsevents_counter **counter, struct lsevents_machine *machine,
		     const char *events, int nr_needed,
		     const struct lsevents_counter_options *options, struct lsevents_message *error)
{
	struct lsevents_counter *own = new_counter(machine, options);

	if (own) {
		own->nr_needed = nr_needed;
		fill_counter(own, machine, events);
	}

	return deliver(counter, own, error);
}

int lsevents_counter_open(struct lsevents_counter **counter, struct lsevents_machine *machine,
			  const char *events, const struct lsevents_counter_options *options,
			  struct lsevents_message *error)
{
	struct lsevents_counter_options known = {};
	struct lsevents_machine *own_machine = NULL;
	int err = 0;

	if (counter)
		*counter = NULL;
	if (!counter || !events)
		return lse_tell(error, -EINVAL, "the place for the counter or the list is NULL");

	if (options)
		err = take_options(&known, options, error);
	if (!err && !machine)
		err = lsevents_open(&own_machine, NULL, error);
	if (err)
		return err;

	err = lse_counter_open(counter, machine ?: own_machine, events, LSE_MAX_COUNTED, &known,
			       error);
	if (err)
		lsevents_close(own_machine);
	else
		(*counter)->own_machine = own_machine;

	return err;
}

int lse_counter_for_part(struct lsevents_counter **counter, const struct lsevents_event *event,
			 int part, struct lsevents_message *error)
{
	const struct lsevents_counter_options options = { .flags = LSEVENTS_COUNT_SHARING };
	struct perf_event_attr attr = {};
	int err = lsevents_event_attr(event, part, &attr, error);
	struct lsevents_counter *own;

	if (err)
		return err;

	own = new_counter(event->machine, &options);
	if (own && lse_slot_for(own, event->pmu - event->machine->mapping.pmus, &attr) &&
	    !lse_plan(own)) {
		if (own->groups)
			lse_attach(own, 0);
		else
			lse_fail(&own->pool, -own->slots->refused, LSE_REFUSED_IT,
				 strerror(own->slots->refused));
	}

	return deliver(counter, own, error);
}

void lsevents_counter_close(struct lsevents_counter *counter)
{
	if (!counter)
		return;

	lse_unmap_pages(counter);
	lse_detach(&counter->tasks);
	lse_pool_free(&counter->pool);
	lsevents_close(counter->own_machine);
	free(counter);
}
