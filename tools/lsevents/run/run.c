// SPDX-License-Identifier: GPL-2.0
/* --run: count a command, once or several times, and explain the counts. */

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "explain/print/print.h"
#include "request.h"
#include "run/run.h"

#define MAX_REPEATS	10000
/* The nanoseconds of the command's time from one line of progress to the next. */
#define PROGRESS_STEP	1000000000

/**
 * struct job - the runs of one command
 * @request: the command line
 * @subject: this machine
 * @wishes: what to count
 * @record: what was counted
 * @repeats: how many runs are wanted
 * @input_at: where the command's input began, if that is a file; or else -1
 * @quiet_for: the nanoseconds since the last line of progress
 * @status: as in struct child, of the last run
 */
struct job {
	const struct request *request;
	struct subject *subject;
	struct wishes wishes;
	struct record record;
	size_t repeats;
	off_t input_at;
	uint64_t quiet_for;
	int status;
};

static size_t repeats_of(const char *text)
{
	char *end;
	long nr = strtol(text, &end, 10);

	if (*end || nr < 1 || nr > MAX_REPEATS)
		fail("--repeat needs a number from 1 to %d, not '%.64s'", MAX_REPEATS, text);

	return nr;
}

#define USER_ONLY \
	"The kernel's work for the command was not counted, as this user may not. To count it too, run sudo sysctl kernel.perf_event_paranoid=1."

static void open_turn(struct job *job, struct turn *turn, const struct child *child)
{
	struct lsevents_counter_options options = {
		.flags = LSEVENTS_COUNT_PROCESS | LSEVENTS_COUNT_FROM_EXEC |
			 (job->wishes.user_only ? 0 : LSEVENTS_COUNT_KERNEL),
		.pid = child->pid,
	};
	struct lsevents_message error;
	int err = lse_counter_open(&turn->counter, job->subject->handle, list_of(turn),
				   turn->nr_needed, &options, &error);

	if (err == -EACCES && !job->wishes.user_only && !job->record.nr_repeats) {
		job->wishes.user_only = true;
		remark(&job->record, USER_ONLY);
		open_turn(job, turn, child);
	} else if (err) {
		fail("%s", error.text);
	}
}

static void show_progress(struct job *job, const struct child *child)
{
	size_t nr = job->record.nr_repeats;

	job->quiet_for += child->elapsed;
	if (job->repeats == 1 || job->request->wants_data ||
	    (nr > 1 && job->quiet_for < PROGRESS_STEP))
		return;

	warnx("run %zu of %zu took %.3f s", nr, job->repeats, child->elapsed / 1e9);
	job->quiet_for = 0;
}

#define TOOK_TURNS \
	"The events did not fit the counters together, so each run counted only some. A figure that is made of several may mix different runs."
#define ODD_RUN \
	"Run %zu of %zu was interrupted or ended with another status than the first. Only the runs before it are in the counts."

/* Run the command once. Return false if that must be the last time. */
static bool run_once(struct job *job)
{
	struct record *record = &job->record;
	char **command = job->request->command;
	struct child child;
	struct turn turn;
	bool is_odd;

	plan_turn(&turn, &job->wishes, record->nr_repeats + 1 == job->repeats);
	if (job->input_at >= 0)
		lseek(STDIN_FILENO, job->input_at, SEEK_SET);
	prepare_child(&child, command);
	open_turn(job, &turn, &child);
	/* A long command should not have to end before the user learns this. */
	if (job->subject->mapping.no_pmu && !job->request->wants_data)
		warning("No event can be counted here, so only the time is measured.");
	lsevents_counter_start(turn.counter);
	run_child(&child);
	lsevents_counter_stop(turn.counter);

	if (child.error && !record->nr_repeats) {
		failure_status = child.status;
		fail("cannot run '%.200s': %s", *command, strerror(child.error));
	}

	is_odd = record->nr_repeats && (child.status != job->status || interrupting_signal());
	job->status = child.status;
	if (is_odd) {
		remark(record, ODD_RUN, record->nr_repeats + 1, job->repeats);
	} else {
		add_repeat(record, job->subject, &child, &turn, job->wishes.user_only);
		show_progress(job, &child);
		if (end_turn(&turn))
			remark(record, TOOK_TURNS);
	}
	lsevents_counter_close(turn.counter);

	return !is_odd && child.status >= 0 && !interrupting_signal();
}

#define ONE_READER \
	"Standard input was a pipe, so a run could read only what the runs before it had left."

/* Each run reads a file from the same place. */
static void check_input(struct job *job)
{
	struct stat status;

	job->input_at = -1;
	if (job->repeats == 1 || fstat(STDIN_FILENO, &status))
		return;

	if (S_ISREG(status.st_mode))
		job->input_at = lseek(STDIN_FILENO, 0, SEEK_CUR);
	else if (S_ISFIFO(status.st_mode))
		remark(&job->record, ONE_READER);
}

struct result show_run(const struct request *request)
{
	const char *output = NULL, *dump = NULL, *text;
	struct job *job = allocate(sizeof(*job));
	struct result result;

	if (request->nr_cpus || request->release)
		fail("--run counts on this machine, and takes no CPU or kernel");

	job->request = request;
	job->repeats = request->repeat ? repeats_of(request->repeat) : 1;
	if (request->output) {
		output = check_output(request->output);
		dump = lse_dump(&pool, read_host());
	}
	/* The default events are raw encodings, or mean the same on every kernel. */
	job->subject = *request->events ? open_subject(NULL, NULL, NULL) : open_host_quickly();
	find_wishes(&job->wishes, &job->record, job->subject, request->events, job->repeats > 1);
	need_real_machine("--run");
	check_input(job);

	hold_signals();
	while (run_once(job) && job->record.nr_repeats < job->repeats)
		;
	remark_on_wishes(&job->record, &job->wishes);
	text = record_text(&job->record, request->command);
	if (output && !save(output, dump, text))
		job->status = job->status ?: EXIT_OWN_FAILURE;
	/* The command has not seen a signal that came between two of its runs. */
	if (job->record.nr_repeats < job->repeats)
		job->status = job->status ?: -interrupting_signal();
	release_signals();

	result = explain_own_run(job->subject, text, request->verbose);
	result.status = job->status;

	return result;
}
