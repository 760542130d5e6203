/* SPDX-License-Identifier: GPL-2.0 */
/* The lines in which --run keeps a run. Documentation/generic-events/running.md has them. */
#ifndef EXPLAIN_OWN_H
#define EXPLAIN_OWN_H

#define OWN_START	"lsevents-run"
#define OWN_END		"end-of-run"
#define OWN_VERSION	1
/* A longer line is not the first of a run, even in a quoted mail. */
#define MAX_OWN_START	32
/* In place of a PMU's name, for the CPUs that have none. */
#define ELSEWHERE	"elsewhere"

#endif
