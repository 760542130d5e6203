#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# record-all PERF EVENTS: make the four kinds of recording, and print a tar archive of them.

set -e
cd "$(mktemp -d)"
"$1" record -q -N -B -c 1000000 -e "$2" -o record.data wander
"$1" record -q -N -B -c 1000000 -e "$2" -o - wander >record.pipe
"$1" stat record -e "$2" -o stat.data true 2>/dev/null
"$1" stat record -e "$2" true 2>/dev/null | cat >stat.pipe
tar -cf - ./*
