/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LSEVENTS_OUTPUT_H
#define LSEVENTS_OUTPUT_H

#include "answer.h"

/**
 * struct output - a way of printing
 * @answer: print an answer
 * @diff: print the events that differ
 * @list: print the catalogue's kernels and CPUs
 * @failure: for on_failure
 */
struct output {
	void (*answer)(const struct answer *answer);
	void (*diff)(const struct answer *left, const struct answer *right);
	void (*list)(void);
	void (*failure)(const char *error);
};

extern const struct output text_output, json_output;

#endif
