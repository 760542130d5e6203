#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make bench: the stock kernel beside ours, in guest instructions, as a table.

. "$(dirname "$0")/lib/harness.sh"
. "$HARNESS/host/bench-explain.sh"
. "$HARNESS/host/bench-library.sh"

# figures NAME MACHINE FLAVOR COMMAND...: fill the array NAME with a figure from each COMMAND.
figures() {
	local out

	out=$(guest "$2" "$3" "$(printf '%s\n' 'set -e' "${@:4}")") || die "measuring on $2 failed"
	mapfile -t "$1" <<<"$out"
	[[ $(wc -l <<<"$out") == $(($# - 3)) && $(grep -cx '[1-9][0-9]*' <<<"$out") == $(($# - 3)) ]] ||
		die "$2 did not give $(($# - 3)) figures, but '${out//$'\n'/ }'"
}

# row WHAT BEFORE AFTER MOST: AFTER may be MOST times BEFORE.
row() {
	(($2 > 0 && $3 > 0)) || die "the readings for '$1' make no sense"
	awk -v what="$1" -v a="$2" -v b="$3" -v most="$4" 'BEGIN { printf "| %s | %.0f | %.0f | %.3f | %s | %s |\n",
		what, a, b, b / a, most, b <= most * a ? "met" : "MISSED" }'
}

# figure WHAT BEFORE AFTER: a row with no target.
figure() { printf '| %s | %d | %d | %.3f | | |\n' "$@" "$(bc -l <<<"$3 / $2")"; }

# heading SECTION WHAT BEFORE AFTER: start a table, with the words of costs.md.
heading() { printf '\n## %s\n\n| %s | %s | %s | Ratio | Target | Result |\n|---|--:|--:|--:|--:|---|\n' "$@"; }

unset CPUID SHARE APPEND PERF
export ICOUNT=1
declare -a stock ours cost mock
heading 'Instructions that the kernel and perf execute' Operation 'Baseline, in instructions' 'With the series'
for name in skylake power8 arm64; do
	FOR_BENCH=1 figures stock $name stock 'measure '{open,count,'switch plain'}
	FOR_BENCH=1 figures ours $name patched 'measure '{open,count,list,lookup,'switch plain'}
	row "$name: open and close an event" "${stock[0]}" "${ours[0]}" 1.001
	row "$name: enable, read and disable it" "${stock[1]}" "${ours[1]}" 1
	row "$name: switch to another task and back, with an event" "${stock[2]}" "${ours[4]}" 1.001
	row "$name: list \`cpu0/events\` (baseline: only open and close it)" "${ours[3]}" "${ours[2]}" 2.5
done
record='stat record -o /tmp/data true'
for name in skylake alderlake; do
	figures stock $name stock 'measure exec perf-stock '{'list hw cache','stat true',list,"$record"}
	figures ours $name patched 'measure exec perf '{'list hw cache','stat true','list --details hw cache',"$record"}
	row "$name: \`perf list hw cache\`" "${stock[0]}" "${ours[0]}" 1
	row "$name: \`perf stat true\`" "${stock[1]}" "${ours[1]}" 1.02
	row "$name: \`perf stat record true\`" "${stock[3]}" "${ours[3]}" 1.02
	row "$name: \`perf list --details hw cache\` (baseline: plain \`perf list\`)" "${stock[2]}" "${ours[2]}" 0.5
done

heading 'An event that follows its task' 'Operation, in instructions' 'One named event for each PMU, on the stock kernel' \
	'One plain event'
for name in alderlake biglittle; do
	FOR_BENCH=1 figures stock $name stock 'measure '{open-task,read-task,switch,migrate}' named'
	FOR_BENCH=1 figures ours $name patched 'measure '{open-task,read-task,switch,migrate}' plain'
	row "$name: open and close" "${stock[0]}" "${ours[0]}" 1
	row "$name: read" "${stock[1]}" "${ours[1]}" 1
	row "$name: switch to another task and back" "${stock[2]}" "${ours[2]}" 1.02
	row "$name: move to the other core type and back" "${stock[3]}" "${ours[3]}" 1.02
done

# A mock PMU with all 52 events, on machines with no other, so that it gets the links.
for cpus in 8 44 80; do
	printf '[cpus]\narch = arm64\ncpu = cortex-a57,pmu=off\ncpus = %d\n' $cpus >"$BUILD/bench.conf"
	MACHINES_CONF=$BUILD/bench.conf figures mock cpus patched 'measure register' 'mock-footprint nodes'
	cost[cpus]=${mock[0]}
done
heading 'Registering a PMU' Cost Baseline Measured
row 'instructions with 80 CPUs (baseline: with 8)' "${cost[8]}" "${cost[80]}" 10
row 'instructions that CPUs 45 to 80 add (baseline: CPUs 9 to 44)' $((cost[44] - cost[8])) $((cost[80] - cost[44])) 1.25
row 'sysfs nodes added to 80 CPUs (baseline: one for each)' 80 "${mock[1]}" 1
# kmemleak would add a record of its own to each allocation. With ICOUNT, this kernel hangs at boot.
ICOUNT='' APPEND=kmemleak=off figures mock vm-nopmu debug 'mock-footprint bytes'
row 'bytes of slab with 2 CPUs (baseline: a budget)' 65536 "${mock[0]}" 1

# Both as Debian would ship them, with their shared libraries.
is_native x86 || die "the next table needs this host's lscpu, which is not for x86"
heading 'Instructions that lsevents executes, beside lscpu' 'Answer, on the stock kernel' 'lscpu, in instructions' lsevents
"$TOOLS/make-lsevents.sh" lsevents >/dev/null
share=$BUILD/bench-share
rm -rf "$share"
mkdir "$share"
with_libraries "$share" "$BUILD/lsevents" /usr/bin/lscpu
run='/share/ld-linux-x86-64.so.2 --library-path /share /share/'
for name in skylake alderlake vm-masked vm-nopmu; do
	SHARE=$share PERF=0 figures ours $name stock "stty -F /dev/console cols 80; measure tty $run"{lscpu,lsevents} \
		"measure exec $run"{lscpu,lsevents,'lsevents LLC-load-misses'}
	row "$name: the whole table" "${ours[2]}" "${ours[3]}" 1
	row "$name: the same on a terminal" "${ours[0]}" "${ours[1]}" 1
	row "$name: one event" "${ours[2]}" "${ours[4]}" 1
done
# The stock kernels above have no BTF, so there lsevents predicted.
SHARE=$share PERF=0 figures ours icelake module-btf "rmmod perf_generic_events; measure exec $run"lscpu 'measure exec lsevents'
figure "icelake: root's exact reading, linked statically" "${ours[@]}"

heading 'Instructions of lsevents --run, beside perf stat' "Counting \`true\`, on the stock kernel" 'perf stat, in instructions' \
	'lsevents --run'
need linux-perf:/usr/bin/perf
with_libraries "$share" /usr/bin/perf
for name in skylake icelake alderlake zen4; do
	SHARE=$share PERF=0 figures ours $name stock "measure exec $run"{'perf stat true','lsevents --run -- true'}
	row "$name: Debian's perf" "${ours[@]}" 0.5
done
for name in skylake alderlake biglittle; do
	figures ours $name stock 'measure exec '{'perf-stock stat true','lsevents --run -- true'}
	figure "$name: both static, and perf with no optional library" "${ours[@]}"
done

bench_explain "$BUILD/lsevents"
bench_library
bench_counting

# A build that has all its tools, from nothing.
rm -rf "$BUILD"/lsevents{,.obj}
start=$(date +%s%3N)
"$TOOLS/make-lsevents.sh" lsevents >/dev/null
heading 'The time to build lsevents' Command 'Budget, in ms' Measured
row "\`make lsevents\`, on $(nproc) cores" 10000 $(($(date +%s%3N) - start)) 1
