// SPDX-License-Identifier: GPL-2.0
/*
 * irq-held NAME refused|group: after an event that is refused, print how many handlers of that name
 * /proc/interrupts shows. For a group that is too large, print that before and after it is closed.
 */

#include "guest.h"

static void print_handlers(const char *name)
{
	char text[LINE_SIZE];

	read_file(text, "/proc/interrupts");
	printf("%d\n", !!strstr(text, name));
}

int main(int argc, char **argv)
{
	struct perf_event_attr attr = make_attr(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	int leader, last, fd;

	if (argc != 3)
		return 2;

	if (!strcmp(argv[2], "refused")) {
		fd = try_open(make_attr(PERF_TYPE_HARDWARE, PERF_COUNT_HW_BUS_CYCLES), 0);
		print_handlers(argv[1]);
		return !fd;
	}

	leader = open_event(attr, -1, 0, -1);
	for (last = leader; (fd = open_event(attr, -1, 0, leader)) >= 0; last = fd)
		;

	/* An event that was released twice costs the last open one its IRQ. */
	while (last > leader)
		close(last--);
	print_handlers(argv[1]);
	close(leader);
	print_handlers(argv[1]);

	return fd != -EINVAL;
}
