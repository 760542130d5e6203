#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make bench: the stock kernel beside ours, in guest instructions, as a table.

# shellcheck source=tools/generic-events/lib.sh
. "$(dirname "$0")/../../generic-events/lib.sh"

# on MACHINE FLAVOR COMMAND
on() {
	ICOUNT=1 MACHINE=$1 FLAVOR=$2 CMD=$3 "$HARNESS/run.sh" | xargs
}

# row WHAT BEFORE AFTER MOST: AFTER may be MOST times BEFORE.
row() {
	awk -v what="$1" -v before="$2" -v after="$3" -v most="$4" 'BEGIN {
		met = after > 0 && after <= most * before
		printf "| %s | %d | %d | %.3f | %s | %s |\n", what, before, after, after / before, most,
			met ? "met" : "MISSED"
	}'
}

heading() {
	printf '\n| %s | %s | %s | Ratio | At most | |\n|---|--:|--:|--:|--:|---|\n' "$@"
}

kernel_rows() {
	local stock ours

	read -ra stock < <(on "$1" stock 'measure open; measure count; measure probe')
	read -ra ours < <(on "$1" patched 'measure open; measure count; measure list; measure lookup')
	row "$1: open and close an event" "${stock[0]}" "${ours[0]}" 1.01
	row "$1: enable, read and disable it" "${stock[1]}" "${ours[1]}" 1.001
	row "$1: probe the 52 events, or list \`cpu0/events\`" "${stock[2]}" "${ours[2]}" 0.05
	printf '| %s: of that, opening and closing the directory | | %d | | | |\n' "$1" "${ours[3]}"
}

perf_rows() {
	local stock ours

	read -ra stock < <(on "$1" stock 'measure exec perf-stock list hw cache
		measure exec perf-stock stat true')
	read -ra ours < <(on "$1" patched 'measure exec perf list hw cache
		measure exec perf stat true')
	row "$1: \`perf list hw cache\`" "${stock[0]}" "${ours[0]}" 1
	row "$1: \`perf stat true\`" "${stock[1]}" "${ours[1]}" 1.02
}

# A mock PMU with all 52 events, on machines with no other, so that it gets the links.
scaling_rows() {
	local cpus cost=() nodes=() slab=()

	export MACHINES_CONF=$BUILD/bench.conf
	for cpus in 8 44 80; do
		printf '[cpus]\narch = arm64\ncpu = cortex-a57,pmu=off\ncpus = %d\n' $cpus >"$MACHINES_CONF"
		read -r "slab[cpus]" "nodes[cpus]" "cost[cpus]" < <(APPEND=slab_max_order=0 on cpus patched \
			'mock-footprint && measure register')
	done

	heading 'Set-up of a PMU with 52 events' 'Against' Measured
	row 'instructions at 8 CPUs, and at 80' "${cost[8]}" "${cost[80]}" 10
	row 'instructions for CPUs 9 to 44, and for 45 to 80' $((cost[44] - cost[8])) \
		$((cost[80] - cost[44])) 1.25
	row 'nodes added to 80 CPUs' 80 "${nodes[80]}" 1
	row 'KiB of slab at 8 CPUs' 64 "${slab[8]}" 1
}

unset CPUID SHARE APPEND PERF
heading 'Guest instructions' Stock Patched
kernel_rows skylake
kernel_rows power8
kernel_rows arm64
perf_rows skylake
perf_rows alderlake
scaling_rows
