// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* lsevents.h: opening a machine, and its PMUs. */

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "api/api.h"
#include "base/text.h"

#define MAX_OPTIONS	4096

/* Fill in @message, which may be NULL, and return @result. */
int lse_tell(struct lsevents_message *message, int result, const char *fmt, ...)
{
	va_list args;
	size_t len;

	if (!message)
		return result;

	va_start(args, fmt);
	len = vsnprintf(message->text, sizeof(message->text), fmt, args);
	va_end(args);
	lse_make_printable(message->text, len >= sizeof(message->text));

	return result;
}

/*
 * A caller that was built with a later header may pass more, as long as it is all zeros. No options
 * have grown yet; once they do, the smaller sizes must be taken too.
 */
int lse_copy_options(void *own, size_t size, const void *given, size_t given_size,
		     const char *name, struct lsevents_message *error)
{
	if (given_size < size || given_size > MAX_OPTIONS)
		return lse_tell(error, -EINVAL,
				"the size of the options is %zu; set it to sizeof(struct lsevents_%s)",
				given_size, name);

	memcpy(own, given, size);
	for (size_t i = size; i < given_size; i++) {
		if (((const char *)given)[i])
			return lse_tell(error, -E2BIG, "the options need a later liblsevents");
	}

	return 0;
}

static int copy_options(struct lsevents_options *own, const struct lsevents_options *given,
			struct lsevents_message *error)
{
	int err = lse_copy_options(own, sizeof(*own), given, given->size, "options", error);

	if (err)
		return err;
	if (own->flags & ~(unsigned long)LSEVENTS_TRY_EVENTS)
		return lse_tell(error, -EINVAL, "the flags %#lx are not known", own->flags);

	return 0;
}

/* The caller's texts are copied, so that they need not outlive lsevents_open(). */
static char *copy_text(struct lse_pool *pool, const char *text)
{
	char *copy = text ? lse_alloc(pool, strlen(text) + 1) : NULL;

	return copy ? memcpy(copy, text, strlen(text)) : NULL;
}

static void read_text(struct lse_pool *pool, struct lse_machine *machine, const char *text,
		      const char *name)
{
	int err;

	if (strnlen(text, LSE_MAX_FILE + 1) > LSE_MAX_FILE) {
		lse_fail(pool, -EFBIG, "%.256s is larger than the limit of %d KiB", name,
			 LSE_MAX_FILE / 1024);
		return;
	}

	text = copy_text(pool, text) ?: "";
	err = lse_is_dump(text) ? lse_machine_from_dump(pool, machine, text) :
				  lse_machine_from_text(pool, machine, text);
	if (pool->err && pool->err != -ENOMEM) {
		pool->error = lse_format(pool, "%.256s: %s", name, lse_say_error(pool));
		pool->cause = NULL;
	} else if (err) {
		lse_fail(pool, -ENODATA,
			 "%.256s describes no CPU. Give the output of lsevents --dump or lscpu.",
			 name);
	}
}

/* End the text at @separator, and return what followed. */
static char *cut_at(char *separator)
{
	if (separator)
		*separator++ = '\0';

	return separator;
}

static int map_machine(struct lsevents_machine *own, const char *release, char *types)
{
	struct lse_machine *machine = &own->machine;
	struct lse_mapping *mapping = &own->mapping;

	if (release)
		lse_machine_with_kernel(machine, release);
	if (lse_map(&own->pool, mapping, machine))
		return own->pool.err;

	own->events = lse_alloc(&own->pool, (LSE_NR_EVENTS + lse_nr_measures) * LSE_MAX_PMUS *
					    sizeof(*own->events));
	mapping->hybrid = mapping->nr_pmus > 1 || machine->nr_pmus > 1 || machine->mixed ||
			  (mapping->nr_pmus && !strncmp(mapping->pmus->core.pmu, "cpu_", 4));
	for (struct lse_pmu *pmu = mapping->pmus; pmu < mapping->pmus + mapping->nr_pmus; pmu++)
		pmu->name_is_guessed = !machine->nr_pmus && lse_is_pmuv3(pmu->core.pmu);
	for (size_t i = 0; i < machine->notes.nr; i++)
		lse_add_text(&own->pool, &own->notes, machine->notes.at[i]);
	for (size_t i = 0; i < mapping->notes.nr; i++)
		lse_add_text(&own->pool, &own->notes, mapping->notes.at[i]);
	if (mapping->forbidden)
		lse_add_text(&own->pool, &own->notes, mapping->forbidden);

	return types ? lse_keep_core_types(&own->pool, mapping, types) : own->pool.err;
}

/* Take from the lines around a run only what is not known of the machine itself. */
static void add_run(struct lse_machine *machine, const struct lse_run *run)
{
	machine->run = run;
	if (!machine->named || (run->arch && run->arch != lse_arch_of(machine->cpuids.at[0])))
		return;

	machine->release = machine->release ?: run->release;
	if (!machine->pmu_names.nr)
		machine->pmu_names = run->pmu_names;
}

static int fill_machine(struct lsevents_machine *own, const struct lsevents_options *options,
			lse_complete_fn *complete, const struct lse_run *run)
{
	struct lse_machine *machine = &own->machine;
	struct lse_pool *pool = &own->pool;
	char *name = copy_text(pool, options->cpu ?: ""), *release, *types;

	if (!name)
		return pool->err;

	release = cut_at(lse_release_in(name)) ?: copy_text(pool, options->release);
	types = cut_at(lse_types_in(name));

	if (*name && options->text)
		lse_fail(pool, -EINVAL, "the options have both a CPU's name and a text; give one");
	else if (*name)
		lse_machine_from_name(pool, machine, name);
	else if (options->text)
		read_text(pool, machine, options->text, options->text_name ?: "the text");
	else
		lse_read_host(pool, machine, options->flags, complete);
	own->is_host = !*name && !options->text && !release;
	lse_say_machine(pool, machine);
	if (pool->err)
		return pool->err;
	if (run)
		add_run(machine, run);

	return map_machine(own, release, types);
}

/* lsevents_open(), for a program that can read more of this machine, or that has a @run on it. */
int lse_open(struct lsevents_machine **machine, const struct lsevents_options *options,
	     lse_complete_fn *complete, const struct lse_run *run, struct lsevents_message *error)
{
	struct lsevents_options known = {};
	struct lsevents_machine *own;
	locale_t callers;
	int err;

	if (!machine)
		return lse_tell(error, -EINVAL, "the place for the machine is NULL");

	*machine = NULL;
	err = options ? copy_options(&known, options, error) : 0;
	if (err)
		return err;

	own = malloc(sizeof(*own));
	if (own) {
		/* The mapping is large, and lse_map() fills what it needs of it. */
		memset(own, 0, offsetof(struct lsevents_machine, mapping));
		own->locale = newlocale(LC_ALL_MASK, "C", NULL);
	}
	if (!own || !own->locale) {
		free(own);
		return lse_tell(error, -ENOMEM, "there is not enough memory");
	}

	pthread_mutex_init(&own->lock, NULL);
	callers = uselocale(own->locale);
	err = fill_machine(own, &known, complete, run);
	uselocale(callers);

	for (size_t i = 0; known.warn && err != -ENOMEM && i < own->machine.warnings.nr; i++)
		known.warn(known.context, own->machine.warnings.at[i]);
	if (err) {
		const char *text = lse_say_error(&own->pool);

		lse_tell(error, err, "%s", *text ? text : strerror(-err));
		lsevents_close(own);
		return err;
	}
	*machine = own;

	return 0;
}

int lsevents_open(struct lsevents_machine **machine, const struct lsevents_options *options,
		  struct lsevents_message *error)
{
	return lse_open(machine, options, NULL, NULL, error);
}

void lsevents_close(struct lsevents_machine *machine)
{
	if (!machine)
		return;

	lse_pool_free(&machine->pool);
	pthread_mutex_destroy(&machine->lock);
	freelocale(machine->locale);
	free(machine);
}

/* Both end with a large array of PMUs, so only the part that is in use is copied. */
void lse_copy_machine(const struct lsevents_machine *handle, struct lse_machine *machine,
		      struct lse_mapping *mapping)
{
	const struct lse_machine *read = &handle->machine;
	const struct lse_mapping *mapped = &handle->mapping;

	memcpy(machine, read, offsetof(struct lse_machine, pmus[read->nr_pmus]));
	memcpy(mapping, mapped, offsetof(struct lse_mapping, pmus[mapped->nr_pmus]));
}

const char *lsevents_cpu(const struct lsevents_machine *machine)
{
	return machine ? machine->mapping.cpu ?: machine->mapping.cpuid : NULL;
}

const char *lsevents_release(const struct lsevents_machine *machine)
{
	return machine ? machine->mapping.release : NULL;
}

const char *lsevents_note(const struct lsevents_machine *machine, int index)
{
	return machine && (size_t)index < machine->notes.nr ? machine->notes.at[index] : NULL;
}

int lsevents_nr_pmus(const struct lsevents_machine *machine)
{
	return machine ? machine->mapping.nr_pmus : -EINVAL;
}

const struct lse_pmu *lse_pmu_at(const struct lsevents_machine *machine, int pmu)
{
	return pmu >= 0 && pmu < lsevents_nr_pmus(machine) ? &machine->mapping.pmus[pmu] : NULL;
}

const char *lsevents_pmu_name(const struct lsevents_machine *machine, int pmu)
{
	return lse_pmu_at(machine, pmu) ? lse_pmu_at(machine, pmu)->core.pmu : NULL;
}

const char *lsevents_pmu_cpus(const struct lsevents_machine *machine, int pmu)
{
	return lse_pmu_at(machine, pmu) ? lse_pmu_at(machine, pmu)->cpus : NULL;
}

int lsevents_pmu_has_cpu(const struct lsevents_machine *machine, int pmu, int cpu)
{
	const char *list = lsevents_pmu_cpus(machine, pmu);

	if (!lse_pmu_at(machine, pmu) || cpu < 0)
		return -EINVAL;
	if (!list)
		return machine->mapping.hybrid ? -ENODEV : 1;

	return lse_has_cpu(list, cpu);
}
