// SPDX-License-Identifier: GPL-2.0
/* lsevents: what the generic perf events count, on this machine or on another. */

#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"
#include "output.h"
#include "report.h"

static const char usage[] =
	"Usage:\n"
	" lsevents [options] [EVENT...]\n"
	" lsevents [options] --diff CPU[@X.Y] CPU[@X.Y] [EVENT...]\n"
	" lsevents [options] --list\n"
	"\n"
	"Say what perf's generic events, such as LLC-load-misses, count on a CPU,\n"
	"where their names mislead, and why one is missing.\n"
	"\n"
	"Options:\n"
	" -c, --cpu CPU     a name from --list, or an identifier: GenuineIntel-6-55\n"
	" -k, --kernel X.Y  predict for this version of Linux\n"
	" -d, --diff        show the events that differ between two CPUs or kernels\n"
	" -l, --list        list the CPUs and the kernels in the catalogue\n"
	" -J, --json        print JSON\n"
	" -h, --help        print this text\n"
	"\n"
	"The status is 2 after an error, 1 if --diff finds a difference, and else 0.\n"
	"For more, see lsevents(1).\n";

static const struct option options[] = {
	{ "cpu",	required_argument,	NULL, 'c' },
	{ "kernel",	required_argument,	NULL, 'k' },
	{ "diff",	no_argument,		NULL, 'd' },
	{ "list",	no_argument,		NULL, 'l' },
	{ "json",	no_argument,		NULL, 'J' },
	{ "help",	no_argument,		NULL, 'h' },
	{}
};

static const struct output *output = &text_output;
static struct answer answers[2];

/* Want one event, written as for perf -e: NAME, NAME:MODIFIERS or PMU/NAME/MODIFIERS. */
static void want_event(char *text)
{
	const char *pmu_name = strchr(text, '/') ? strsep(&text, "/") : NULL, *names = NULL;
	const char *name = strsep(&text, "/:");
	bool any_pmu = !pmu_name || !strcasecmp(pmu_name, "cpu"), found = false;
	int event = event_by_spelling(name);

	if (event < 0)
		fail("unknown generic event '%.64s'; the nearest are %s", name,
		     nearest(name, event_names, NR_EVENTS));

	for (struct answer *answer = answers; answer < answers + ARRAY_SIZE(answers); answer++) {
		for (struct pmu *pmu = answer->pmus; pmu < answer->pmus + answer->nr_pmus; pmu++) {
			names = join(names, pmu->name);
			if (!any_pmu && strcasecmp(pmu_name, pmu->name))
				continue;

			pmu->events[event].unwanted = false;
			found = true;
		}
	}
	if (!any_pmu && !found)
		fail("unknown PMU '%.64s'; the core PMUs are %s", pmu_name, names ?: "none");
}

static void want_events(char **args)
{
	for (int i = 0; *args && i < MAX_PMUS * NR_EVENTS; i++) {
		answers[0].pmus[i / NR_EVENTS].events[i % NR_EVENTS].unwanted = true;
		answers[1].pmus[i / NR_EVENTS].events[i % NR_EVENTS].unwanted = true;
	}

	for (; *args; args++) {
		for (char *rest = *args; rest;)
			want_event(strsep(&rest, ","));
	}
}

static int show_diff(char **args, const char *release)
{
	for (size_t i = 0; i < ARRAY_SIZE(answers); i++) {
		char *version = *args++;
		const char *cpu = strsep(&version, "@");

		if (!cpu)
			fail("--diff needs two CPUs, each with an optional @X.Y");
		answer_for(&answers[i], *cpu ? cpu : host_cpu(), version ?: release);
	}
	want_events(args);
	output->diff(&answers[0], &answers[1]);

	return changed_events(&answers[0], &answers[1]) ? EXIT_DIFFERENT : EXIT_SUCCESS;
}

static void show_answer(char **args, const char *cpu, const char *release)
{
	if (cpu || release)
		answer_for(answers, cpu ?: host_cpu(), release);
	else
		answer_for_this_machine(answers);

	want_events(args);
	if (cpu && !release)
		note_older_kernels(answers);
	output->answer(answers);
}

int main(int argc, char **argv)
{
	bool diff = false, list = false, help = false;
	const char *cpu = NULL, *release = NULL;
	int option, status = EXIT_SUCCESS;

	while ((option = getopt_long(argc, argv, "c:k:dlJh", options, NULL)) != -1) {
		switch (option) {
		case 'c':
			cpu = optarg;
			break;
		case 'k':
			release = optarg;
			break;
		case 'd':
			diff = true;
			break;
		case 'l':
			list = true;
			break;
		case 'J':
			output = &json_output;
			break;
		case 'h':
			help = true;
			break;
		default:
			fail("try --help");
		}
	}
	on_failure = output->failure;

	if (help)
		fputs(usage, stdout);
	else if (list && (diff || cpu || release || optind < argc))
		fail("--list takes no CPU, kernel or event");
	else if (diff && cpu)
		fail("--diff takes its two CPUs as arguments, not with --cpu");
	else if (list)
		output->list();
	else if (diff)
		status = show_diff(argv + optind, release);
	else
		show_answer(argv + optind, cpu, release);

	if (fflush(stdout) || ferror(stdout))
		err(EXIT_TROUBLE, "cannot write");

	return status;
}
