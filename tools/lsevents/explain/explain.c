// SPDX-License-Identifier: GPL-2.0
/* --explain: read the runs, choose their machine, and judge them. */

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>

#include "explain/print/print.h"
#include "request.h"

static void do_nothing(int signal)
{
}

/* perf prints its counts after Ctrl-C, which also reaches us. So ignore the first Ctrl-C. */
static void outlast_perf(FILE *file)
{
	struct sigaction once = { .sa_handler = do_nothing, .sa_flags = SA_RESTART | SA_RESETHAND };
	struct stat status;

	if (fstat(fileno(file), &status) || !S_ISFIFO(status.st_mode))
		return;
	if (signal(SIGINT, SIG_IGN) != SIG_IGN)
		sigaction(SIGINT, &once, NULL);
}

static void read_source(const struct request *request, struct source *source, size_t i)
{
	const char *path = request->logs[i];
	bool piped = !strcmp(path, "-");
	FILE *file = piped ? stdin : fopen(path, "r");

	source->path = piped ? "standard input" : strfmt("'%.200s'", path);
	if (!file)
		fail("cannot read %s: %s", source->path, strerror(errno));

	outlast_perf(file);
	if (read_input(&pool, &source->input, file) && pool.err)
		fail("%s: %s.", source->path, pool.error);
	fclose(file);

	if (!source->input.runs) {
		choose_machine(source, request->cpus[i < request->nr_cpus ? i : 0],
			       request->release);
		fail("%s: it holds no counts, as %s", source->path, explain_errors(source));
	}
}

static void note_errors(struct source *source, bool alone)
{
	const char *errors = explain_errors(source);

	if (errors)
		note("In %s, %s", alone ? "the input" : source->path, errors);
}

#define TAKES_NO_EVENTS \
	"--explain takes its events from the file, not '%.64s'. For a second file, repeat --explain."

static void check_request(const struct request *request)
{
	size_t piped = 0;

	if (*request->events)
		fail(TAKES_NO_EVENTS, *request->events);
	for (size_t i = 0; i < request->nr_logs; i++)
		piped += !strcmp(request->logs[i], "-");
	if (piped > 1)
		fail("only one of the files can come from standard input");
}

#define WHICH_MACHINE \
	"%zu machines are named for %zu run%s in %zu file%s. Give one --cpu for all, or one for each file or each run."

/* Return the machine that was named for a run in a file. All numbers are from 0. */
static const char *named_cpu(const struct request *request, size_t file, size_t run, size_t nr_runs)
{
	size_t nr = request->nr_cpus, nr_files = request->nr_logs;

	if (nr <= 1)
		return request->cpus[0];
	if (nr == nr_files || nr == nr_runs)
		return request->cpus[nr == nr_files ? file : run];
	if (!request->diff || (nr_files == 1 && strcmp(request->cpus[0], request->cpus[1])))
		fail(WHICH_MACHINE, nr, nr_runs, nr_runs == 1 ? "" : "s", nr_files,
		     nr_files == 1 ? "" : "s");

	return request->cpus[file > 0];
}

/* Judge the runs of a file, and link them at @end in their order. Return the new end. */
static struct judged **judge_file(const struct request *request, struct source **sources, size_t nr,
				  size_t *nr_sources, struct judged **end)
{
	struct judged **waiting = allocate(nr * sizeof(*waiting));
	size_t first = *nr_sources;

	note_errors(sources[0], request->nr_logs == 1);
	for (size_t i = 0; i < nr; i++)
		sources[i]->index = SIZE_MAX;

	for (size_t i = 0; i < nr; i++) {
		struct source *source = sources[i];

		if (source->index == SIZE_MAX) {
			source->index = (*nr_sources)++;
			source->subject->counts_itself = source->input.runs->own;
			take_notes(source->subject, request->verbose);
			waiting[source->index - first] = judge_runs(source);
		}
		*end = waiting[source->index - first];
		waiting[source->index - first] = (*end)->next;
		end = &(*end)->next;
	}

	return end;
}

#define ONE_RUN \
	"%s holds 1 run, and --diff needs at least two. Give another file with a second --explain."

struct result show_explanation(const struct request *request)
{
	struct source *files = allocate(request->nr_logs * sizeof(*files));
	struct explanation *found = allocate(sizeof(*found));
	size_t nr_runs = 0, nr_sources = 0, done = 0;
	struct judged **end = &found->runs;
	const char **cpus;
	bool differ = false;

	check_request(request);
	for (size_t i = 0; i < request->nr_logs; i++) {
		read_source(request, &files[i], i);
		nr_runs += files[i].input.nr_runs;
	}
	if (request->diff && nr_runs == 1)
		fail(ONE_RUN, files->path);

	cpus = allocate(nr_runs * sizeof(*cpus));
	for (size_t i = 0; i < request->nr_logs; i++) {
		size_t nr = files[i].input.nr_runs;

		for (size_t run = done; run < done + nr; run++)
			cpus[run] = named_cpu(request, i, run, nr_runs);
		end = judge_file(request, find_sources(&files[i], cpus + done, request->release),
				 nr, &nr_sources, end);
		done += nr;
	}

	if (nr_runs > 1) {
		found->comparison = compare_runs(found->runs);
		for_each(series, found->comparison->events)
			differ |= request->diff && series->comparable != LSE_SAME;
	}

	return (struct result) {
		found, explanation_json, add_explanation, differ ? EXIT_DIFFERENT : 0,
	};
}

/* For --run, whose @text has one run, of this machine as @subject has it. */
struct result explain_own_run(struct subject *subject, const char *text, bool verbose)
{
	struct explanation *found = allocate(sizeof(*found));
	struct source *source = allocate(sizeof(*source));
	FILE *file = fmemopen((char *)text, strlen(text), "r");

	fail_unless(file);
	*source = (struct source) {
		.path = "this run", .subject = subject, .origin = MACHINE_HERE,
		.arch = lse_arch_of(subject->mapping.cpuid),
	};
	read_input(&pool, &source->input, file);
	fclose(file);
	check();

	subject->counts_itself = true;
	take_notes(subject, verbose);
	found->runs = judge_runs(source);

	return (struct result) { found, explanation_json, add_explanation, 0 };
}
