// SPDX-License-Identifier: GPL-2.0
/* What the generic events of a recording counted, by its own CPU and not by the one that reads. */

#include <string.h>

#include "debug.h"
#include "env.h"
#include "generic-mapping.h"
#include "generic-meaning-record.h"
#include "pmu-events/pmu-events.h"

struct printer {
	FILE *fp;
	const char *prefix;
};

/* Return the encoding of the event that @misses is divided by, or NULL if that is not there. */
const char *generic_record__accesses(const struct generic_record *record,
				     const struct generic_entry *misses)
{
	const struct generic_event *accesses = generic_event__accesses(misses->event);

	for (const struct generic_entry *entry = record->entries; entry != record->end; entry++) {
		if (entry->event == accesses && !strcmp(entry->pmu, misses->pmu))
			return entry->encoding;
	}

	return NULL;
}

static void print_line(void *data, const char *line)
{
	const struct printer *printer = data;

	fprintf(printer->fp, "%s  %s\n", printer->prefix, line);
}

/* perf has the facts of all architectures, but the vendors' lists of its own only. */
static const struct pmu_events_table *vendor_list(const char *cpuid)
{
	const char *arch = perf_env__arch(NULL);
	int dashes = 0;

	/* On x86 the search complains of anything but vendor-family-model-stepping. */
	for (const char *c = cpuid; *c; c++)
		dashes += *c == '-';

	return !strcmp(arch, "x86") && dashes != 3 ? NULL : find_core_events_table(arch, cpuid);
}

/* The last one is kept, as its vendor's list is slow to read. */
static struct generic_cpu *cpu_of(const struct generic_entry *entry)
{
	static struct generic_cpu *cpu;

	if (!cpu || strcmp(cpu->core.pmu, entry->pmu) || strcmp(cpu->core.cpuid, entry->cpuid)) {
		generic_cpu__delete(cpu);
		cpu = generic_cpu__new(entry->cpuid, entry->pmu, vendor_list(entry->cpuid));
	}

	return cpu;
}

/* This takes the place of the weak one. */
void generic_record__explain(const struct generic_record *record, const struct generic_entry *entry,
			     const char *prefix, FILE *fp)
{
	struct printer printer = { .fp = fp, .prefix = prefix };
	struct generic_cpu *cpu = cpu_of(entry);
	struct generic_meaning meaning = {};

	if (!cpu || generic_cpu__explain(cpu, generic_event__index(entry->event), entry->encoding,
					 generic_record__accesses(record, entry), &meaning))
		pr_err("Not enough memory to explain %s\n", entry->event->name);
	else
		generic_event__print(entry->event, &meaning, /*names=*/true, print_line, &printer);
	generic_meaning__exit(&meaning);
}

/**
 * perf_env__warn_of_broken_events() - name each event of a recording whose count is wrong
 * @env: the recording's
 * @path: its file, where there are several, or NULL
 */
void perf_env__warn_of_broken_events(const struct perf_env *env, const char *path)
{
	struct generic_record record = { .silent = true };
	struct lse_pool pool = {};

	if (generic_record__read(&record, env))
		pr_err("Not enough memory for the stored encodings\n");

	for (const struct generic_entry *entry = record.entries; entry != record.end; entry++) {
		struct lse_core core = { .cpuid = entry->cpuid, .pmu = entry->pmu };

		if (quiet || !lse_core_is_broken(&core, generic_event__index(entry->event),
						 entry->encoding))
			continue;

		ui__warning("%s%s%s is broken on PMU %s\n  %s\n", path ?: "", path ? ": " : "",
			    generic_event__name(entry->event), entry->pmu,
			    generic_core__warning(&pool, &core, entry->event, entry->encoding));
	}
	lse_pool_free(&pool);
	generic_record__exit(&record);
}
