#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# perf-forms PERF...: give each generic name to that perf in four forms. Prints
# "FORM STATUS", and after it the lines of trace-opens.

pmu=$(decode | cut -d' ' -f1 | tail -n 1)
for name in $(decode | cut -d' ' -f2 | head -n 52) cpu-cycles branch-instructions; do
	for form in "$name" "{instructions,$name}" "$pmu/$name/" "$pmu/instructions/,$name"; do
		trace-opens "$@" stat -e "$form" true 3>/tmp/opened >/dev/null 2>&1
		echo "$form $?"
		cat /tmp/opened
	done
done
