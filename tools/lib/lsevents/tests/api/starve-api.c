// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/*
 * starve-api SYSFS [CPU|TEXT]...: fail each allocation of the library in turn, on the machine of
 * SYSFS and on each of the others. Link it with --wrap for each function below. SYSFS stands in for
 * /sys unknown to the library, and every perf_event_open() is counted. It is refused, but a counter
 * gets /dev/zero.
 */

#include <dirent.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <lsevents.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef int filter_fn(const struct dirent *entry);
typedef int order_fn(const struct dirent **a, const struct dirent **b);

typeof(malloc) __real_malloc;
typeof(newlocale) __real_newlocale;
typeof(scandirat) __real_scandirat;
typeof(openat) __real_openat;

static const char *sysfs;
static long countdown, nr_opens;
static bool counting;

static bool fails(void)
{
	if (--countdown)
		return false;

	errno = ENOMEM;

	return true;
}

void *__wrap_malloc(size_t size)
{
	return fails() ? NULL : __real_malloc(size);
}

locale_t __wrap_newlocale(int mask, const char *name, locale_t base)
{
	return fails() ? NULL : __real_newlocale(mask, name, base);
}

int __wrap_scandirat(int fd, const char *path, void *list, filter_fn filter, order_fn order)
{
	return fails() ? -1 : __real_scandirat(fd, path, list, filter, order);
}

int __wrap_openat(int fd, const char *path, int flags)
{
	return __real_openat(fd, strcmp(path, "/sys") ? path : sysfs, flags);
}

/* Under a seccomp filter, a child would open the event. */
int __wrap_prctl(void)
{
	return 0;
}

long __wrap_syscall(long number)
{
	if (number == SYS_gettid)
		return getpid();

	nr_opens++;
	errno = EACCES;

	return counting ? open("/dev/zero", O_RDONLY) : -1;
}

int __wrap_ioctl(void)
{
	return 0;
}

/* A call may fail once, for want of memory, and must then work. */
static bool must_repeat(int result, const struct lsevents_message *said, int *failures)
{
	if (result < 0 && (result != -ENOMEM || !strstr(said->text, "memory") || ++*failures > 1))
		errx(1, "error %d: %s", result, said->text);

	return result < 0;
}

static int nr_descriptors(void)
{
	int nr = 0;

	for (int fd = 0; fd < 1024; fd++)
		nr += fcntl(fd, F_GETFD) >= 0;

	return nr;
}

static void count(struct lsevents_message *said, int *failures)
{
	struct lsevents_counter_options options = { sizeof(options), LSEVENTS_COUNT_PROCESS, 0 };
	const char *list = "cycles,r11,loads_past_llc,branches";
	struct lsevents_counter *counter;
	int before = nr_descriptors();

	while (must_repeat(lsevents_counter_open(&counter, NULL, list, &options, said), said,
			   failures))
		;
	if (lsevents_counter_start(counter) || lsevents_counter_stop(counter) ||
	    lsevents_counter_why(counter, 0, said) != LSEVENTS_COUNTED)
		errx(1, "%s", said->text);
	lsevents_counter_close(counter);

	if (nr_descriptors() != before)
		errx(1, "a descriptor was left open");
}

/* Return whether an allocation failed. */
static bool ask(const struct lsevents_options *options, char *answer, size_t size)
{
	const struct lsevents_event *event, *measure;
	struct lsevents_machine *machine;
	struct lsevents_message said;
	int failures = 0;

	while (must_repeat(lsevents_open(&machine, options, &said), &said, &failures))
		;
	while (must_repeat(lsevents_find_generic(machine, 0, "LLC-load-misses", &event, &said),
			   &said, &failures) ||
	       must_repeat(lsevents_find_measure(machine, 0, "loads_past_llc", &measure, &said),
			   &said, &failures) ||
	       must_repeat(lsevents_compare(event, measure, &said), &said, &failures))
		;
	if (counting)
		count(&said, &failures);

	snprintf(answer, size, "%s %d %s %s %s %s %s", lsevents_cpu(machine),
		 lsevents_nr_pmus(machine), lsevents_note(machine, 0) ?: "",
		 lsevents_event_meaning(event) ?: "", lsevents_event_advice(event) ?: "",
		 lsevents_event_meaning(measure) ?: "", said.text);
	lsevents_close(machine);

	return countdown <= 0;
}

static void starve(const struct lsevents_options *options)
{
	char wanted[4096], got[sizeof(wanted)];
	long turn = 0;

	countdown = 0;
	ask(options, wanted, sizeof(wanted));
	for (bool failed = true; failed;) {
		countdown = ++turn;
		failed = ask(options, got, sizeof(got));
		if (strcmp(got, wanted))
			errx(1, "with no allocation %ld: '%s', not '%s'", turn, got, wanted);
	}
	printf("%ld allocations, %s\n", turn - 1, nr_opens ? "events opened" : "no event opened");
}

int main(int argc, char **argv)
{
	struct lsevents_options options = { .size = sizeof(options) };

	sysfs = argv[1];
	starve(&options);
	for (int i = 2; i < argc; i++) {
		options.text = strchr(argv[i], '\n') ? argv[i] : NULL;
		options.cpu = options.text ? NULL : argv[i];
		starve(&options);
	}
	options.text = NULL;
	options.cpu = NULL;
	options.flags = LSEVENTS_TRY_EVENTS;
	starve(&options);
	options.flags = 0;
	counting = true;
	starve(&options);

	return 0;
}
