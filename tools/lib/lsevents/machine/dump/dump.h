/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
#ifndef __LSEVENTS_DUMP_H
#define __LSEVENTS_DUMP_H

#include "machine/machine.h"

#define LSE_DUMP_VERSION	3
#define LSE_DUMP_START		"lsevents-dump"
#define LSE_DUMP_MORE		"+"
#define LSE_DUMP_END		"end-of-dump"

/* The causes from LSE_DUMP_UNKNOWN_KEY on say what is wrong with the line of LSE_DUMP_BAD_LINE. */
enum lse_dump_cause {
	LSE_DUMP_OK,
	LSE_DUMP_NO_START = LSE_FROM_DUMP, LSE_DUMP_TOO_NEW, LSE_DUMP_CUT_SHORT, LSE_DUMP_LACKS_KEY,
	LSE_DUMP_WRONG_COUNT, LSE_DUMP_WRONG_CHECKSUM, LSE_DUMP_SECOND_DUMP, LSE_DUMP_BAD_LINE,
	LSE_DUMP_UNKNOWN_KEY, LSE_DUMP_BEFORE_PMU, LSE_DUMP_KEY_AGAIN, LSE_DUMP_EVENT_AGAIN,
	LSE_DUMP_NO_VALUE, LSE_DUMP_TOO_LONG, LSE_DUMP_NOT_PLAIN, LSE_DUMP_NOT_A_NUMBER,
	LSE_DUMP_NOT_A_FLAG, LSE_DUMP_NOT_AN_EVENT, LSE_DUMP_NOT_TERMS, LSE_DUMP_TOO_MANY_LINES,
	LSE_DUMP_TOO_MANY_CPUS, LSE_DUMP_TOO_MANY_PMUS,
};

enum lse_key_kind {
	LSE_KEY_FLAG,		/* a bool, left out if false */
	LSE_KEY_NUMBER,		/* an int, left out if 0 */
	LSE_KEY_COUNT,		/* an int, left out if -1 */
	LSE_KEY_ID,		/* a CPU's identifier */
	LSE_KEY_NAME,		/* the name of a platform or of an errno */
	LSE_KEY_WORDS,		/* a text in lower case */
	LSE_KEY_TEXT,		/* any text */
	LSE_KEY_CPUS,		/* a PMU's list of CPUs, empty if they are all offline */
	LSE_KEY_IDS,		/* struct lse_texts, with a line for each identifier */
	LSE_KEY_LIST,		/* the same for words in lower case */
	LSE_KEY_SENTENCES,	/* the same for sentences, which may quote a path in UTF-8 */
};

/**
 * struct lse_dump_key - how a dump holds one member of a machine
 * @name: the first word of the line
 * @kind: the member's type, and how its value is spelled
 * @of_pmu: the member is in struct lse_machine_pmu, and not in struct lse_machine
 * @offset: the member's offset in that struct
 */
struct lse_dump_key {
	const char *name;
	enum lse_key_kind kind;
	bool of_pmu;
	size_t offset;
};

/* The last key has no name. */
extern const struct lse_dump_key lse_dump_keys[];

/* What the last line of a dump records of the lines before it. */
struct lse_dump_check {
	int nr_lines;
	uint32_t checksum;
};

void lse_dump_check_line(struct lse_dump_check *check, const char *line);

#endif
