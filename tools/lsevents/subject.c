// SPDX-License-Identifier: GPL-2.0
/* From what the user typed after --cpu to a machine and its mappings. */

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/text.h"
#include "bpf/exact.h"
#include "report.h"
#include "subject.h"

#define MAX_LISTED 6

/* A file in the current directory must not take the place of a name from --list. */
bool is_file(const char *text)
{
	struct stat status;

	if (lse_is_known_cpu(text))
		return false;

	return !strcmp(text, "-") || strchr("./~", *text) ||
	       (!stat(text, &status) && (!S_ISDIR(status.st_mode) || strchr(text, '/')));
}

const char *read_file(const char *path)
{
	FILE *file = strcmp(path, "-") ? fopen(path, "r") : stdin;
	char *text = allocate(LSE_MAX_FILE + 2);
	size_t len = file ? fread(text, 1, LSE_MAX_FILE + 1, file) : 0;

	if (!file || ferror(file))
		fail("cannot read '%.200s': %s", path, strerror(errno));
	fclose(file);

	if (len > LSE_MAX_FILE)
		fail("'%.200s' is larger than the limit of %d KiB", path, LSE_MAX_FILE / 1024);
	if (strlen(text) < len)
		fail("'%.200s' has NUL bytes. Save it as UTF-8 text.", path);
	if (!text[strspn(text, " \t\r\n")])
		fail("'%.200s' is empty", path);

	return text;
}

static void warn_of(void *context, const char *text)
{
	warning(text);
}

/* For --dump, which must work even where the library does not know the CPU. */
const struct lse_machine *read_host(void)
{
	struct lse_machine *machine = allocate(sizeof(*machine));

	lse_read_host(&pool, machine, LSEVENTS_TRY_EVENTS, read_exactly);
	for (size_t i = 0; i < machine->warnings.nr; i++)
		warning(machine->warnings.at[i]);
	check();

	return machine;
}

/* With these, the encodings would be those of another machine. */
void need_real_machine(const char *option)
{
	if (lse_host_is_a_copy())
		fail("%s counts on this machine, so unset SYSFS_PATH and PERF_CPUID", option);
}

/* Unless a machine is @required, return NULL for a text that describes none. */
static struct subject *subject_of(const struct lsevents_options *options, const struct lse_run *run,
				  const char *origin, bool required, lse_complete_fn *complete)
{
	struct subject *subject = allocate(sizeof(*subject));
	struct lsevents_message error;
	int err = lse_open(&subject->handle, options, complete, run, &error);

	if (err == -ENODATA && !required)
		return NULL;
	if (err)
		fail("%s", error.text);

	subject->origin = origin;
	subject->title = lsevents_cpu(subject->handle);
	lse_copy_machine(subject->handle, &subject->machine, &subject->mapping);
	memset(subject->wanted, true, sizeof(subject->wanted));

	return subject;
}

/* Return the CPU or the file that @cpu starts with. A file can have @ or a slash in its name. */
static const char *name_in(const char *cpu)
{
	char *name = memcpy(allocate(strlen(cpu) + 1), cpu, strlen(cpu));
	char *at = lse_release_in(name);
	struct stat status;

	if (at && stat(name, &status))
		*at = '\0';

	at = lse_types_in(name);
	if (at && !is_file(name)) {
		*at = '\0';
		/* If the part before the slash is a directory, the user meant a path. */
		if (!stat(name, &status) && S_ISDIR(status.st_mode) && !lse_is_known_cpu(name))
			fail("cannot read '%.200s': %s", cpu, strerror(ENOENT));
	}

	return name;
}

/*
 * @cpu is CPU[/TYPE][@RELEASE], or NULL for this machine. @release is for one that has none.
 * @run has counts from the machine that are to be judged, or is NULL.
 */
struct subject *open_subject(const char *cpu, const char *release, const struct lse_run *run)
{
	struct lsevents_options options = {
		.size = sizeof(options), .cpu = cpu, .release = release,
		.flags = LSEVENTS_TRY_EVENTS, .warn = warn_of,
	};
	const char *name = name_in(cpu ?: "");
	struct subject *subject;

	if (*name && is_file(name)) {
		options.cpu = cpu + strlen(name);
		options.text = read_file(name);
		options.text_name = strfmt("'%.200s'", name);
	}
	/* Only the program has BPF, with which root reads more of this machine. */
	subject = subject_of(&options, run, name, true, read_exactly);
	if (cpu && *cpu)
		subject->title = strfmt("%.64s", cpu);

	return subject;
}

/* This machine without root's exact reading, which takes longer than all the rest. */
struct subject *open_host_quickly(void)
{
	struct lsevents_options options = {
		.size = sizeof(options), .flags = LSEVENTS_TRY_EVENTS, .warn = warn_of,
	};

	return subject_of(&options, NULL, "", true, NULL);
}

/* Return NULL if @text describes no machine. Messages call it @name. */
struct subject *subject_in_text(const char *text, const char *name, const char *release,
				const struct lse_run *run)
{
	struct lsevents_options options = {
		.size = sizeof(options), .release = release, .text = text, .text_name = name,
	};

	return subject_of(&options, run, text, false, NULL);
}

const struct lsevents_event *find_event(const struct subject *subject, const struct lse_pmu *pmu,
					const char *name, bool is_measure)
{
	int number = pmu - subject->mapping.pmus;
	const struct lsevents_event *found;
	struct lsevents_message error;

	if (is_measure ? lsevents_find_measure(subject->handle, number, name, &found, &error) :
			 lsevents_find_generic(subject->handle, number, name, &found, &error))
		fail("%s", error.text);

	return found;
}

const struct lsevents_event *find_generic(const struct subject *subject, const struct lse_pmu *pmu,
					  int event)
{
	return find_event(subject, pmu, lse_event_names[event], false);
}

/* find_generic() writes every sentence, which is too slow for a table of all events. */
struct lse_answer brief_answer(const struct subject *subject, const struct lse_pmu *pmu, int event)
{
	struct lse_answer answer;

	lse_answer(&pool, &answer, &subject->machine, pmu, event, LSE_BRIEFLY);
	check();

	return answer;
}

/* A name that is given twice is taken for one machine, as under two kernels. */
bool are_one_machine(const struct subject *a, const struct subject *b)
{
	return !strcasecmp(a->origin, b->origin);
}

bool is_wanted(const struct subject *subject, const struct lse_pmu *pmu, int event)
{
	return subject->wanted[pmu - subject->mapping.pmus][event];
}

/* Return the config for perf_event_attr, in hex. */
const char *generic_config(const struct lse_pmu *pmu, int event)
{
	unsigned long long config = (uint64_t)pmu->extended_type << 32 | lse_event_config(event);

	return strfmt("0x%llx", config);
}

const char *cpu_title(const struct subject *subject)
{
	const struct lse_mapping *mapping = &subject->mapping;

	/* A note names the CPUs of a family, or says how many they are. */
	if (subject->machine.cpuids.nr > MAX_LISTED && !subject->machine.mixed)
		return "one of many models";

	return mapping->cpu ? strfmt("%s (%s)", mapping->cpu, mapping->cpuid) : mapping->cpuid;
}

const char *pmu_title(const struct lse_pmu *pmu)
{
	return pmu->cpus ? strfmt("%s, CPUs %s", pmu->core.pmu, pmu->cpus) : pmu->core.pmu;
}

/* Add what is to be said of a machine as a whole to the notes. */
void take_notes(const struct subject *subject, bool details)
{
	const char *text;

	for (int i = 0; (text = lsevents_note(subject->handle, i)); i++) {
		if (!subject->counts_itself || !lse_same_text(text, subject->mapping.on_following))
			lse_add_text(&pool, &notes, text);
	}
	for (size_t i = 0; details && i < subject->mapping.details.nr; i++)
		lse_add_text(&pool, &notes, subject->mapping.details.at[i]);
}
