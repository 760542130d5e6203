# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What users have tripped over. The numbers name the cases in test output.

# is MACHINE PMU EVENT VALUE [EVENT VALUE...]: VALUE is the decoded file in events/
# of an event that opens, or "absent" for one that does not.
is() {
	local dir pmu=$2

	dir=$(survey "$1" patched)
	shift 2
	while (($#)); do
		same "$(grep "^$pmu $1 " "$dir/decode")" \
			"$pmu $1 $([[ $2 == absent ]] && echo refused || echo opens) $2"
		shift 2
	done
}

# cache_events MACHINE PMU: those in its events/.
cache_events() {
	local dir

	dir=$(survey "$1" patched)
	grep "^$2 " "$dir/decode" | tail -n 42 | grep -v ' absent$' | cut -d' ' -f2
}

no_llc() {
	local events

	events=$(cache_events "$1" cpu)
	has "$events" L1-dcache-loads
	lacks "$events" LLC-
}

zen2_has_no_llc() {
	no_llc zen2
	same "$(cache_events zen2 cpu | wc -l)" 11
	is zen2 cpu cache-misses 0x964
}

listed_if_opens() {
	local dir

	dir=$(survey "$1" patched)
	same "$(wc -l <"$dir/decode")" 52
	same "$(grep -vE ' (opens 0x.*|refused absent)$' "$dir/decode")" ''
}

core_types_differ() {
	same "$(cache_events meteorlake cpu_atom | wc -l)" 15
	is meteorlake cpu_atom L1-dcache-load-misses absent
	is meteorlake cpu_core L1-icache-loads absent
}

# counts MACHINE FLAVOR COMMAND WANTED: count-on's answers, as "N WORD" runs.
counts() {
	local got

	got=$(guest "$1" "$2" "$3")
	same "$(uniq -c <<<"$got" | xargs)" "$4"
}

# shellcheck disable=SC2016 # for the guest's shell
own_pair_counts() {
	counts "$1" patched 'for n in 0 1 2 3; do cd /sys/devices/system/cpu/cpu$n/events/instructions
		count-on task $(cat type config) | sed -n $((n + 1))p; done' '4 counts'
	counts "$1" patched 'count-on task 0 1 | sort' '2 counts 2 zero'
}

# shellcheck disable=SC2016
routes_24_cpus() {
	counts alderlake-24 patched 'count-on cpu 7 0x400000000; echo and
		count-on cpu 7 $(($(cat /sys/bus/event_source/devices/cpu_atom/type) << 32))' \
		'16 counts 8 ENOENT 1 and 16 ENOENT 8 counts'
}

links_follow_cpus() {
	local dir

	dir=$(survey meteorlake patched)
	same "$(sed -n 's,^\(cpu[0-9]*\)/events .*/\(cpu_[a-z]*\)/generic_events$,\1:\2,p' \
		"$dir/snapshot" | xargs)" 'cpu0:cpu_core cpu1:cpu_atom cpu2:cpu_atom cpu3:cpu_core'
}

masked_guest() {
	no_llc vm-masked
	is vm-masked cpu cache-misses absent
}

no_pmu() {
	local dir

	dir=$(survey vm-nopmu patched)
	! grep -E '^cpu/|generic_events|^cpu[0-9]+/events' "$dir/snapshot" || fail "files or links"
	! grep -i 'perf:.*generic' "$dir/console" || fail "a warning"
}

# The driver's own file stays, and generic_events/ tells the truth.
no_fixed_counters() {
	local dir

	dir=$(survey vm-nofixed patched)
	has "$(<"$dir/decode")" 'cpu ref-cycles refused 0x300'
	lacks "$(<"$dir/snapshot")" generic_events/ref-cycles
}

no_nul_bytes() {
	local dir

	dir=$(survey alderlake patched)
	has "$(<"$dir/snapshot")" 'cpu_atom/events/mem-loads 100444 event=0xd0'
	lacks "$(<"$dir/snapshot")" '\x00'
}

one_node_per_cpu() {
	local dir

	dir=$(survey alderlake-24 patched)
	same "$(grep -c '^cpu[0-9]*/events 120777 ' "$dir/snapshot")" 24
}

late_core_type() {
	local dir

	dir=$(survey alderlake patched)
	APPEND=maxcpus=2 guest alderlake patched 'set -e; cd /sys/devices/system/cpu
		test ! -e cpu2/events -a ! -e ../../cpu_atom/generic_events
		echo 1 >cpu2/online; echo 1 >cpu3/online
		/selftests/run.sh sysfs_test registers_test >&2; snapshot' >"$TMP/late"
	same "$(grep -E '^cpu(_atom|[23])/(format|events|generic_events)' "$TMP/late")" \
		"$(grep -E '^cpu(_atom|[23])/(format|events|generic_events)' "$dir/snapshot")"
	has "$(<"$TMP/late")" cpu_atom/format/offcore_rsp
}

l1d_refill_kunit() {
	local dir

	dir=$(survey arm64 patched)
	grep 'ok . cache_misses_are_l1d_refills$' "$dir/kunit" | grep -v 'not ok'
	grep 'ok . only_a_map_replaces_pmceid$' "$dir/kunit" | grep -v 'not ok'
}

# on MACHINE NAME COMMAND...
on() {
	! chosen "$1" || check "$1: $2" "${@:3}"
}

# pins MACHINE NAME EVENT VALUE...: later bases corrected some offcore values.
pins() {
	if [[ $SERIES == 6.12 || $* != *+* ]]; then
		on "$1" "$2" is "$1" cpu "${@:3}"
	fi
}

pins skylake "case 1, cache-misses is no LLC event" cache-misses 0x412e \
	LLC-load-misses 0x1b7+0x3ffc020001 LLC-loads 0x1b7+0x3fc0010001
pins haswell "case 2, the LLC encoding" LLC-load-misses 0x1b7+0x3fb8400001
pins sandybridge "case 2, in the table but refused" LLC-load-misses absent
pins skylake "case 3, iTLB-loads are STLB hits" iTLB-loads 0x2085
pins icelake "case 3, no iTLB-loads" iTLB-loads absent
pins skylake "case 4, L1D misses are replacements" L1-dcache-load-misses 0x151
pins sapphirerapids "case 4, L1D misses are L2 requests" L1-dcache-load-misses 0xe124
on zen2 "case 5, no LLC events" zen2_has_no_llc
on zen4 "case 6, in events/ if and only if it opens" listed_if_opens zen4
pins zen2 "case 7, no ref-cycles" ref-cycles absent
pins zen4 "case 7, a 12-bit event" ref-cycles 0x100000120
on alderlake "case 8, each CPU's pair counts, a plain event does not" own_pair_counts alderlake
on biglittle "case 8, each CPU's pair counts, a plain event does not" own_pair_counts biglittle
on meteorlake "case 9, core types differ" core_types_differ
on meteorlake "case 10, links follow the cpus files" links_follow_cpus
on arm64 "case 12, cache misses are L1D refills" l1d_refill_kunit
on vm-masked "case 13, masked events" masked_guest
on vm-nopmu "case 13, no files, links or warning" no_pmu
on vm-nofixed "no counter takes ref-cycles" no_fixed_counters
pins skylake "case 14, offcore_rsp survives decoding" node-load-misses 0x1b7+0x1ff8000001
on alderlake "case 15, no NUL bytes" no_nul_bytes
on alderlake-24 "case 16, one node for each CPU" one_node_per_cpu
pins silvermont "case 17, an encoding with edge" iTLB-load-misses 0x40205
on alderlake "case 18, a core type that comes online late" late_core_type
on alderlake-24 "type 7 counts on one core type and refuses the other" routes_24_cpus
