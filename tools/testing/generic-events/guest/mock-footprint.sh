#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Print the KiB of slab that the mock PMU takes, and the nodes that it adds to the CPUs.

set -e
mock=/sys/kernel/debug/perf_mock_pmu

# With builtins only: another process would take slab of its own.
slab() {
	# Give back the pages that only held what is freed again.
	for cache in /sys/kernel/slab/*; do
		echo 1 >"$cache/shrink"
	done
	echo 1 >/proc/sys/vm/stat_refresh
	while read -r key kib _; do
		[ "$key" != Slab: ] || return 0
	done </proc/meminfo
}

nodes() {
	find /sys/devices/system/cpu | wc -l
}

slab
before=$kib
echo 1 >$mock
slab
[ "$kib" -gt "$before" ]
echo $((kib - before))

with=$(nodes)
echo 0 >$mock
echo $((with - $(nodes)))
