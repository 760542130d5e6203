// SPDX-License-Identifier: GPL-2.0
/*
 * plain-loop [-p] CPU...: share 100 million instructions among those CPUs, and print the millions
 * that a plain event counts and the share of the time that it ran. With -p, bring each CPU online
 * first, once the event is open.
 *
 * plain-loop -l: for each generic event that opens, print whether it ran on every core type.
 */

#include "guest.h"

#define LOOP 100000000UL

static int open_plain(const struct event *event)
{
	struct perf_event_attr attr = make_attr(event->type, event->config);

	attr.exclude_kernel = 1;
	attr.read_format = BOTH_TIMES;

	return open_event(attr, 0, -1, -1);
}

static struct reading finish(int fd)
{
	struct reading reading = read_event(fd);

	if (has_failed())
		exit(1);
	close(fd);

	return reading;
}

static void list(void)
{
	discover();
	for (const struct event *event = events; event < events + NR_EVENTS; event++) {
		int fd = open_plain(event);
		struct reading reading;

		if (fd < 0)
			continue;

		for (int i = 0; i < nr_pmus; i++) {
			pin(pmus[i].cpu);
			spin();
		}
		reading = finish(fd);
		printf("%s %s\n", event->name,
		       reading.running == reading.enabled ? "true" : "false");
	}
}

int main(int argc, char **argv)
{
	const struct event instructions = { .config = PERF_COUNT_HW_INSTRUCTIONS };
	bool plug = argc > 1 && !strcmp(argv[1], "-p");
	struct reading reading;
	int fd;

	if (argc > 1 && !strcmp(argv[1], "-l")) {
		list();
		return 0;
	}

	fd = open_plain(&instructions);
	for (int i = 1 + plug; i < argc; i++) {
		if (plug)
			write_file("1", CPUS "/cpu%s/online", argv[i]);
		pin(atoi(argv[i]));
		execute(LOOP / (argc - 1 - plug));
	}
	reading = finish(fd);
	printf("%.0f %.0f%%\n", reading.count / 1e6, 100.0 * reading.running / reading.enabled);

	return has_failed();
}
