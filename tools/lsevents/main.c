// SPDX-License-Identifier: GPL-2.0
/* lsevents: what the generic perf events count, on this machine or on another. */

#include <err.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

#include "modes/sheet.h"
#include "output/formats.h"
#include "run/child.h"

static const char usage[] =
	"Usage:\n"
	" lsevents [options] [EVENT...]\n"
	" lsevents [options] --diff CPU[@RELEASE] CPU[@RELEASE] [EVENT...]\n"
	" lsevents [options] --run [EVENT...] -- COMMAND [ARGUMENT...]\n"
	"\n"
	"Say what perf's generic events, such as LLC-load-misses, count on a CPU, whether\n"
	"to trust them, and what to use instead. Write events as for perf stat -e.\n"
	"\n"
	"Options:\n"
	" -c, --cpu CPU           a core, product or cloud instance, like zen4 or m6i,\n"
	"                         or a file from --dump or lscpu; several give a grid\n"
	" -k, --kernel RELEASE    predict for this kernel, as uname -r prints it, or for\n"
	"                         a distribution, such as 'Ubuntu 22.04'\n"
	" -d, --diff              show which events differ between two CPUs or kernels\n"
	"     --run               count a command, and say where its time went\n"
	"     --repeat N          run it N times, for the spread and for more events\n"
	"     --output FILE       keep that run with its machine, for --explain\n"
	"     --explain FILE      explain what perf stat printed; - is standard input.\n"
	"                         Several runs or files are compared with the first\n"
	"     --measure[=LIST]    grade the measures, which mean the same on every CPU\n"
	"     --perf-events[=LIST]\n"
	"                         print measures, or topdown, for perf stat -e\n"
	"     --verify            measure what the events really count on this machine\n"
	" -l, --list              list the CPUs and the kernels that are known\n"
	"     --dump              print what is read of this machine, for --cpu FILE\n"
	" -v, --verbose           show all about each event\n"
	"     --format FORMAT     print text, json, csv (for a spreadsheet) or markdown\n"
	" -J, --json              the same as --format json\n"
	" -V, --version           print the version\n"
	" -h, --help              print this text\n"
	"\n"
	"The status is 2 after an error, 1 if --diff finds a difference or --verify a\n"
	"false counter, and else 0. With --run it is the command's, or 125 after an\n"
	"error. For more, see lsevents(1).\n";

enum {
	OPTION_DUMP = 256, OPTION_EXPLAIN, OPTION_FORMAT, OPTION_MEASURE, OPTION_PERF_EVENTS,
	OPTION_VERIFY, OPTION_RUN, OPTION_REPEAT, OPTION_OUTPUT,
};

static const struct option options[] = {
	{ "cpu",	required_argument,	NULL, 'c' },
	{ "kernel",	required_argument,	NULL, 'k' },
	{ "diff",	no_argument,		NULL, 'd' },
	{ "list",	no_argument,		NULL, 'l' },
	{ "dump",	no_argument,		NULL, OPTION_DUMP },
	{ "explain",	required_argument,	NULL, OPTION_EXPLAIN },
	{ "measure",	optional_argument,	NULL, OPTION_MEASURE },
	{ "perf-events", optional_argument,	NULL, OPTION_PERF_EVENTS },
	{ "verify",	no_argument,		NULL, OPTION_VERIFY },
	{ "run",	no_argument,		NULL, OPTION_RUN },
	{ "repeat",	required_argument,	NULL, OPTION_REPEAT },
	{ "output",	required_argument,	NULL, OPTION_OUTPUT },
	{ "verbose",	no_argument,		NULL, 'v' },
	{ "format",	required_argument,	NULL, OPTION_FORMAT },
	{ "json",	no_argument,		NULL, 'J' },
	{ "version",	no_argument,		NULL, 'V' },
	{ "help",	no_argument,		NULL, 'h' },
	{}
};

typedef struct result mode_fn(const struct request *request);

enum format { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV, FORMAT_MARKDOWN };

static const char *const format_names[] = { "text", "json", "csv", "markdown" };

static mode_fn *mode;
static enum format format;
/* The first error in the options is reported once we know whether --json follows. */
static const char *first_error;

static void add_verbatim(struct document *doc, const void *text)
{
	add_text(doc, BLOCK_VERBATIM, text);
}

static struct result show_help(const struct request *request)
{
	return (struct result) { usage, NULL, add_verbatim, 0 };
}

static json_t *version_json(const void *text)
{
	return json_pack("{s:s}", "version", VERSION);
}

static struct result show_version(const struct request *request)
{
	return (struct result) { "lsevents " VERSION "\n", version_json, add_verbatim, 0 };
}

static json_t *dump_json(const void *text)
{
	return json_pack("{s:s}", "dump", text);
}

static struct result show_dump(const struct request *request)
{
	if (request->nr_cpus || request->release || *request->events)
		fail("--dump describes this machine, and takes no CPU, kernel or event");

	return (struct result) { lse_dump(&pool, read_host()), dump_json, add_verbatim, 0 };
}

static void keep_error(const char *text)
{
	first_error = first_error ?: text;
}

static void choose(mode_fn *chosen)
{
	if (mode == show_help)
		return;
	if (mode && mode != chosen && chosen != show_help)
		keep_error("these options do not go together. Give one of them at a time.");
	mode = chosen;
}

static void choose_format(const char *name)
{
	for (size_t i = 0; i < LSE_SIZE(format_names); i++) {
		if (!strcasecmp(name, format_names[i])) {
			format = i;
			return;
		}
	}
	keep_error(strfmt("unknown format '%.64s'. Use text, json, csv or markdown.", name));
}

static void add_cpu(struct request *request, const char *cpu)
{
	if (request->nr_cpus < MAX_SUBJECTS)
		request->cpus[request->nr_cpus++] = cpu;
	else
		keep_error(strfmt("there are more CPUs than the limit of %d", MAX_SUBJECTS));
}

/* @word is the last argument that getopt has passed, for messages. */
static void take_option(struct request *request, int option, const char *word)
{
	switch (option) {
	case 'c':
		if (!*optarg)
			keep_error("--cpu needs the name of a CPU, or a file");
		add_cpu(request, optarg);
		break;
	case 'k':
		request->release = optarg;
		break;
	case 'd':
		request->diff = true;
		break;
	case 'l':
		choose(show_list);
		break;
	case OPTION_EXPLAIN:
		choose(show_explanation);
		request->logs[request->nr_logs++] = optarg;
		break;
	case OPTION_DUMP:
		choose(show_dump);
		break;
	case OPTION_MEASURE:
	case OPTION_PERF_EVENTS:
		choose(option == OPTION_MEASURE ? show_measures : show_perf_events);
		request->measures = lse_join(&pool, request->measures, ",", optarg);
		break;
	case OPTION_VERIFY:
		choose(show_verification);
		break;
	case OPTION_RUN:
		choose(show_run);
		failure_status = EXIT_OWN_FAILURE;
		break;
	case OPTION_REPEAT:
		request->repeat = optarg;
		break;
	case OPTION_OUTPUT:
		request->output = optarg;
		break;
	case 'v':
		request->verbose = true;
		break;
	case OPTION_FORMAT:
		choose_format(optarg);
		break;
	case 'J':
		format = FORMAT_JSON;
		break;
	case 'V':
		choose(show_version);
		break;
	case 'h':
		choose(show_help);
		break;
	case ':':
		keep_error(strfmt("the option '%.64s' needs a value. Try --help.", word));
		break;
	default:
		if (optopt && strncmp(word, "--", 2))
			word = strfmt("-%c", optopt);
		keep_error(strfmt("unknown option '%.64s'. Try --help.", word));
	}
}

#define NO_DIFF_OF_MEASURES \
	"--diff does not go with measures. Give --measure a --cpu for each machine."

static void take_sides(struct request *request)
{
	if (mode == show_list || mode == show_dump || mode == show_verification || mode == show_run)
		fail("--diff does not go with --list, --dump, --verify or --run");
	if (mode == show_measures || mode == show_perf_events)
		fail(NO_DIFF_OF_MEASURES);
	if (request->nr_cpus)
		fail("--diff takes its two CPUs as arguments, not with --cpu");

	while (request->nr_cpus < 2) {
		if (!*request->events)
			fail("--diff needs two CPUs, each with an optional @RELEASE");
		add_cpu(request, *request->events++);
	}
}

/* With no option for a mode, the arguments choose it. */
static mode_fn *default_mode(struct request *request)
{
	const char *all, *measures = take_measures(request->events, &all);

	if (measures && all) {
		if (request->diff)
			fail(NO_DIFF_OF_MEASURES);
		request->measures = all;
		*request->events = NULL;
		return show_measures;
	}
	if (measures)
		note("Measures are not shown among events. Run lsevents --measure %s.", measures);

	return request->diff ? show_diff : request->nr_cpus > 1 ? show_grid : show_events;
}

static void check_format(void)
{
	const char *option = mode == show_dump ? "--dump" : mode == show_version ? "--version" :
			     mode == show_perf_events ? "--perf-events" : NULL;

	if (option && (format == FORMAT_CSV || format == FORMAT_MARKDOWN))
		fail("%s prints no table, so it cannot print %s. Use --format text or json.",
		     option, format_names[format]);
}

/* This is the one place that chooses the output format. */
static void print_result(const struct result *result, bool verbose)
{
	struct document doc = { .verbose = verbose };

	if (format == FORMAT_JSON && result->data) {
		print_json(result->data(result->found));
		return;
	}

	result->document(&doc, result->found);
	if (format == FORMAT_CSV && mode != show_help)
		print_csv(&doc);
	else if (format == FORMAT_MARKDOWN && mode != show_help)
		print_markdown(&doc);
	else
		print_text(&doc);
}

static void read_arguments(struct request *request, int argc, char **argv)
{
	const char *dashes = NULL;
	bool has_run = false;
	int option, nr;

	for (int i = 1; i < argc && !dashes; i++) {
		dashes = strcmp(argv[i], "--") ? NULL : argv[i];
		request->command = dashes ? argv + i + 1 : NULL;
	}
	while ((option = getopt_long(argc, argv, ":c:k:dlvJVh", options, NULL)) != -1) {
		if (dashes && optarg == dashes)
			keep_error("the option before -- needs a value. Try --help.");
		take_option(request, option, argv[optind - 1]);
		has_run |= option == OPTION_RUN;
	}
	request->events = argv + optind;
	/* Any other error may be about an option that was meant for the command. */
	if (has_run && mode != show_help && (!dashes || !*request->command))
		first_error = "--run needs -- and then a command, as in lsevents --run -- ./app";
	if (mode != show_run && mode != show_help && (request->repeat || request->output))
		keep_error("--repeat and --output go only with --run");
	if (mode != show_run || first_error)
		return;

	/* getopt has moved the other arguments up to the command. */
	nr = request->command - request->events;
	request->events = memcpy(allocate((nr + 1) * sizeof(*argv)), request->events,
				 nr * sizeof(*argv));
}

int main(int argc, char **argv)
{
	struct request request = { .logs = allocate(argc * sizeof(*request.logs)) };
	struct result result;

	/* On a terminal, a write for each line would cost more than all the rest. */
	setvbuf(stdout, NULL, _IOFBF, 0);
	read_arguments(&request, argc, argv);
	request.wants_data = format == FORMAT_JSON || format == FORMAT_CSV;
	if (mode == show_run)
		make_way_for_command();

	on_failure = format == FORMAT_JSON ? print_json_error : NULL;
	if (first_error)
		fail_with(first_error);
	check_format();
	if (request.diff && mode != show_help && mode != show_version)
		take_sides(&request);

	result = (mode ?: default_mode(&request))(&request);
	check();
	print_result(&result, request.verbose);
	on_failure = NULL;
	check();
	if (fflush(stdout) || ferror(stdout))
		err(failure_status, "cannot write");
	if (result.status < 0)
		end_by_signal(-result.status);

	return result.status;
}
