#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# perf-test PERF PATTERN: run that perf's suites whose title matches. By number,
# because perf matches a name against each test, not against its suite.

for suite in $("$1" test list 2>&1 | grep -E "^ *[0-9]+: .*($2)" | cut -d: -f1); do
	"$1" test "$suite" 2>&1
done
true
