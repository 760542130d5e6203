// SPDX-License-Identifier: GPL-2.0
/*
 * count-on cpu|task TYPE CONFIG: for each CPU, spin there with that event open
 * on the CPU or on the task, and print "counts", "zero" or the error's name.
 */

#include "lib.h"

int main(int argc, char **argv)
{
	struct perf_event_attr attr;

	if (argc != 4)
		return 2;

	attr = make_attr(strtoul(argv[2], NULL, 0), strtoull(argv[3], NULL, 0));
	discover();
	for (int cpu = 0; cpu < nr_cpus; cpu++) {
		int fd;

		pin(cpu);
		if (!strcmp(argv[1], "cpu"))
			fd = open_event(attr, -1, cpu, -1);
		else
			fd = open_event(attr, 0, -1, -1);
		spin();
		puts(fd < 0 ? strerrorname_np(-fd) : read_count(fd) ? "counts" : "zero");
		close(fd);
	}

	return 0;
}
