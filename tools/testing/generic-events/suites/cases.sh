# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold commands for the guest's shell
# What users have tripped over, as exact values.

# is MACHINE [PMU/]EVENT=VALUE...: VALUE is the decoded file in events/ of an event
# that opens, or "absent" for one that does not.
is() {
	survey "$1"
	for pin in "${@:2}"; do
		[[ $pin == */* ]] || pin=cpu/$pin
		IFS=/= read -r pmu event value <<<"$pin"
		same "$(grep "^$pmu $event " decode)" \
			"$pmu $event $([[ $value == absent ]] && echo refused || echo opens) $value"
	done
}

# cache_events PMU: those in its events/.
cache_events() { grep "^$1 " decode | tail -n 42 | grep -v ' absent$' | cut -d' ' -f2; }

no_llc() {
	is "$@"
	listed=$(cache_events cpu)
	has "$listed" L1-dcache-loads
	lacks "$listed" LLC-
	[[ $1 != zen2 ]] || same "$(cache_events cpu | wc -l)" 11
}

listed_if_opens() {
	survey "$1"
	same "$(wc -l <decode)" 52
	silent sed -E '/ (opens 0x.*|refused absent)$/d' decode
}

core_types_differ() {
	is "$1" cpu_atom/L1-dcache-load-misses=absent cpu_core/L1-icache-loads=absent
	same "$(cache_events cpu_atom | wc -l)" 15
}

# counts MACHINE COMMAND WANTED: count-on's answers, as "N WORD" runs.
counts() { same "$(guest "$1" patched "$2" | uniq -c | xargs)" "$3"; }

own_pair_counts() {
	counts "$1" 'for n in 0 1 2 3; do cd /sys/devices/system/cpu/cpu$n/events/instructions
		count-on task $(cat type config) | sed -n $((n + 1))p; done' '4 counts'
	counts "$1" 'count-on task 0 1' '4 counts'
}

links_follow_cpus() {
	survey "$1"
	same "$(sed -n 's,^\(cpu[0-9]*\)/events .*/\(cpu_[a-z]*\)/generic_events$,\1:\2,p' snapshot | xargs)" \
		'cpu0:cpu_core cpu1:cpu_atom cpu2:cpu_atom cpu3:cpu_core'
}

no_pmu() {
	survey "$1"
	! grep -E '^cpu/|generic_events|^cpu[0-9]+/events' snapshot || fail "files or links"
	! grep -v kunit_fake console | grep -i 'perf:.*generic' || fail "a warning"
}

# shows MACHINE TEXT OTHER_TEXT: the survey has the one, and sysfs lacks the other.
shows() {
	survey "$1"
	files=$(<snapshot)
	has "$(<decode)$files" "$2"
	lacks "$files" "$3"
}

one_node_per_cpu() {
	survey "$1"
	same "$(grep -c '^cpu[0-9]*/events 120777 ' snapshot)" 24
}

late_core_type() {
	survey "$1"
	APPEND=maxcpus=2 guest "$1" patched 'set -e; cd /sys/devices/system/cpu
		test ! -e cpu2/events -a ! -e ../../cpu_atom/generic_events -a ! -e ../../cpu_atom/caps/fixed_counters
		echo 1 >cpu2/online; echo 1 >cpu3/online
		/selftests/run.sh sysfs_test registers_test counters_test >&2; snapshot' >"$TMP/late"
	files='^cpu(_atom|[23])/(format|events|generic_events|caps)'
	same "$(grep -E "$files" "$TMP/late")" "$(grep -E "$files" snapshot)"
	has "$(<"$TMP/late")" cpu_atom/format/offcore_rsp
}

# counters MACHINE PMU=GENERAL+FIXED...
counters() {
	survey "$1"
	same "$(sed -n 's,/caps/\(general\|fixed\)_counters 100444 \([0-9]*\)\\x0a$, \2,p' snapshot |
		awk '$1 in fixed { print $1 "=" $2 "+" fixed[$1] } { fixed[$1] = $2 }' | xargs)" "${*:2}"
}

changes_are_announced() {
	same "$(APPEND=maxcpus=2 uevents "$1" patched 'logged sh -c "echo 1 >/sys/devices/system/cpu/cpu2/online"')" \
		'change cpu_atom generic_events'
}

# The kernel fails the next teardown of that state, as Hyper-V's driver does.
refused_offline() {
	out=$(PERF=0 guest "$1" patched 'cd /sys/devices/system/cpu
		grep perf:online hotplug/states | cut -d: -f1 | xargs >cpu1/hotplug/fail; /selftests/run.sh hotplug_test')
	has "$out" 'SKIP cpu: CPU 1 refuses to go offline'
}

# With 12 copies of the sample around it, each PMU multiplexes the innermost's event.
scales_once() {
	APPEND=$FINE_CLOCK guest "$1" patched "example wander; $(printf 'example %.0s' {1..12}) wander" | head -n 6 | tee "$TMP/out"
	awk '/ ns$/ { count += $2; running += $4; enabled = $6 > enabled ? $6 : enabled; if (!$2) exit 1; next }
		{ rate[++n] = $1 / enabled; share = running / enabled; error = $1 - count / share
			if (error * error > 1) exit 1; count = running = enabled = 0 }
		END { exit !(n == 2 && share < 0.9 && rate[2] > 0.9 * rate[1] && rate[2] < 1.1 * rate[1]) }' "$TMP/out"
}

sample_warns() {
	says "$1" 'e="example -e L1-dcache-load-misses"; taskset 1 $e true; ! taskset 4 $e true && ! example -e x true' \
		'cpu_atom has no L1-dcache-load-misses' 'not scaled' 'L1-dcache-load-misses, PMUs: 1' \
		'L1-dcache-load-misses was never counted' 'no core type has x'
}

l1d_refill_kunit() {
	survey "$1"
	same "$(grep -cE '] +ok . (cache_misses_are_l1d_refills|only_a_map_replaces_pmceid)\b' console)" 2
}

# firmware_events MACHINE: those in QEMU's device tree.
firmware_events() {
	survey "$1"
	same "$(sed -n 's,^cpu/generic_events/\([^/]*\)/config .*,\1,p' snapshot | sort | xargs)" \
		'cycles dTLB-load-misses dTLB-store-misses iTLB-load-misses instructions'
	! grep -E '^cpu/(events|generic_events/.*/encoding)' snapshot || fail "an invented encoding"
}

# The loop that it runs has 4,000,000 instructions.
sample_counts_a_loop() {
	out=$(guest "$1" patched 'example real-counts nothing; example real-counts loop' | grep -o '^[0-9]* instructions')
	awk 'NR == 1 { idle = $1 } END { exit !(NR == 2 && $1 - idle > 3600000 && $1 - idle < 4400000) }' <<<"$out" ||
		fail "$out"
}

# The simulator itself, on each layout of the registers.
counts_truly() {
	out=$(ICOUNT=1 guest "$1" patched sim-counts) || fail "$out"
	echo "$out"
}

holds_irq_while_open() { same "$(guest "$1" patched "irq-held $2 refused && irq-held $2 group" | xargs)" '0 1 0'; }

no_cache_event_is_cycles() {
	is "$1" cycles=0 iTLB-loads=absent iTLB-load-misses=0x3b L1-dcache-prefetches=0xaa
	same "$(cache_events cpu | wc -l)" 19
	same "$(grep -c ' opens 0$' decode)" 1
}

needs_the_basic_set() {
	same "$(APPEND=pmu_sim.sets=4 guest "$1" patched 'ls -A /sys/devices/system/cpu/cpu0/events/; decode | grep -c opens
		true')" 0
}

on 'p6 core2 skylake alderlake lunarlake arrowlake-h k8 zen2 zen4' \
	"with ICOUNT=1, a known loop gets its true count and its samples" counts_truly
on skylake "cache-misses is another event than LLC-load-misses" is cache-misses=0x412e \
	LLC-load-misses=0x1b7+0x3ffc020001 LLC-loads=0x1b7+0x3fc0010001
on haswell "LLC-load-misses shows its offcore value" is LLC-load-misses=0x1b7+0x3fb8400001
on sandybridge "an event that is in the table but refused is not listed" is LLC-load-misses=absent
on skylake "iTLB-loads are STLB hits" is iTLB-loads=0x2085
on icelake "iTLB-loads is not listed" is iTLB-loads=absent
on skylake "L1D misses are replacements" is L1-dcache-load-misses=0x151
on sapphirerapids "L1D misses are L2 requests" is L1-dcache-load-misses=0xe124
on zen2 "no LLC event is listed" no_llc cache-misses=0x964
on zen4 "an event is in events/ if and only if it opens" listed_if_opens
on zen2 "ref-cycles is not listed" is ref-cycles=absent
on zen4 "an event code keeps all of its 12 bits" is ref-cycles=0x100000120
on 'alderlake biglittle' "each CPU's pair counts, and so does a plain event" own_pair_counts
on meteorlake "each core type lists its own events" core_types_differ
on meteorlake "links follow the cpus files" links_follow_cpus
on arm64 "cache misses are L1D refills" l1d_refill_kunit
on neoverse-n1 "cache-misses and L1-dcache-load-misses are one event" is armv8_pmuv3/{cache-misses,L1-dcache-load-misses}=0x3
on arm64 "neither is listed without PMCEID's bit" is armv8_pmuv3/{cache-misses,L1-dcache-load-misses}=absent
on cortex-a72 "branches is not listed, and branch-loads is" is armv8_cortex_a72/{branches=absent,branch-loads=0x12,L1-dcache-stores=0x41}
on 'riscv64 riscv64-nosscofpmf' "what the firmware supports is listed" firmware_events
on 'arm32 arm32-pmuv3 riscv64 riscv64-nosscofpmf' "the sample counts a known loop" sample_counts_a_loop
on arm32 "the events are those of the Cortex-A15's table" is armv7_cortex_a15/{cycles=0xff,branches=0x76,LLC-load-misses=0x52}
on arm32 "caps/ shows its counters" counters armv7_cortex_a15=6+1
on vm-masked "events that the hypervisor masks are not listed" no_llc cache-misses=absent
on vm-nopmu "with no PMU there are no files, links or warnings" no_pmu
on vm-nofixed "no counter takes ref-cycles, yet the driver's own file stays" \
	shows 'cpu ref-cycles refused 0x300' generic_events/ref-cycles
on skylake "offcore_rsp survives decoding" is node-load-misses=0x1b7+0x1ff8000001
on alderlake "no file has a NUL byte" shows 'cpu_atom/events/mem-loads 100444 event=0xd0' '\x00'
on alderlake-24 "each CPU costs one sysfs node" one_node_per_cpu
on silvermont "an encoding keeps its edge bit" is iTLB-load-misses=0x40205
on alderlake "a core type that comes online late gets all of its files" late_core_type
on alderlake "a late core type sends a uevent" changes_are_announced
on zen2 "caps/ shows six general counters" counters cpu=6+0
on power9 "caps/ shows four of the six PMCs as general" counters cpu=4+2
on neoverse-n1 "caps/ shows the cycle counter as fixed" counters armv8_pmuv3=6+1
on lunarlake "each core type has its own counters" counters cpu_atom=8+6 cpu_core=10+4
on 'alderlake biglittle' "the sample counts a migrating task once" scales_once
on alderlake "the sample warns of a core type that lacks the event" sample_warns
on skylake "a CPU that refuses to go offline is skipped" refused_offline
on core2 "the selftests pass on a VIA Isaiah, which has only cycles" passes_on patched \
	'test ! -e /sys/devices/cpu/generic_events/instructions' \
	cpu=vendor=CentaurHauls,family=6,model=0xf,stepping=14 'leaf=* a 0 6280202 0 0 503'
on skylake "the selftests pass in a guest with perfmon version 1" passes_on patched 'test ! -e /sys/devices/cpu/format/any' \
	hypervisor=true fault=offcore 'leaf=* a 0 7300401 0 0 0'
on icelake "the offcore events have Ice Lake's values, not Skylake's" is LLC-loads=0x1b7+0x10001 \
	LLC-{load-misses=0x1b7+0x3fbfc00001,stores=0x1b7+0x3f3ffc0002,store-misses=0x1b7+0x3f3fc00002} \
	node-{loads=0x1b7+0x104000001,store-misses=0x1b7+0x730000002}
on sapphirerapids "the node events select local and remote DRAM" is \
	node-load{s=0x12a+0x104000001,-misses=0x12a+0x730000001}
on alderlake "each core type has its own L3 miss, and none has node events" is \
	cpu_{atom/LLC-load-misses=0x1b7+0x3f84400001,core/LLC-stores=0x12a+0x10002,core/node-loads=absent}
on lunarlake "each core type has its own L3 miss" is \
	cpu_{atom/LLC-load-misses=0x1b7+0x13fbfc00001,core/LLC-store-misses=0x12a+0x9e7fa000002}
on 'zen2 hygon' "L1-icache-load-misses is the event that AMD names for it" is L1-icache-load-misses=0x1060
on power8 "the driver's branch-loads gets no twin" shows cpu/generic_events/branch-loads/encoding events/branch_loads
on arm64 "the driver's cpu_cycles gets no twin" shows generic_events/cycles/encoding events/cpu-cycles
on 'power10 power10-dd1' "LLC-loads has all of its digits" is LLC-loads=0x10340000001c040
on pantherlake "branch-loads is every branch" is cpu_{core,atom}/branch-load{s=0xc4,-misses=0xc5}
on 'lunarlake arrowlake-h' "the P-core's table is as it was" is cpu_core/branch-load{s=0x4c4,-misses=0x4c5}
on alderlake-24 "type 7 counts on one core type and refuses the other" counts 'count-on cpu 7 0x400000000
	echo and; count-on cpu 7 $(($(cat /sys/bus/event_source/devices/cpu_atom/type) << 32))' \
	'16 counts 8 ENOENT 1 and 16 ENOENT 8 counts'
on icelake-client "the offcore events have the values of Intel's list" is LLC-{loads=0x1b7+0x10001,store-misses=0x1b7+0x3fffc00002} \
	node-load{s=0x1b7+0x184000001,-misses=0x1b7+0x1ff8000001}
on diamondrapids "branch-loads is every branch" is branch-load{s=0xc4,-misses=0xc5}
on alderlake-n "topdown-bad-spec is all of Gracemont's" shows 'cpu/events/topdown-bad-spec 100444 event=0x73,umask=0x0' 0x73,umask=0x6
on meteorlake "topdown-retiring is Crestmont's" shows 'cpu_atom/events/topdown-retiring 100444 event=0x72,' event=0xc2
on arrowlake-h "topdown-retiring is Crestmont's" shows 'cpu_lowpower/events/topdown-retiring 100444 event=0x72,' '0xc2,umask=0x0\x'
on bulldozer "with no branch sampling in the kernel, its own constraints hold" is node-loads=absent
on pentium4 "an encoding has the driver's two terms, and caps/ no number" shows \
	'instructions/encoding 100444 escr=0x4c000a00,cccr=0x0' general_counters
on knights-corner "the event with the code 0 is listed" is L1-dcache-loads=0 instructions=0x16
on loongarch64 "a cache event with no code does not count cycles" no_cache_event_is_cycles
on loongarch64 "the IRQ is held just while an event is open" holds_irq_while_open Perf_PMU
on mips "the IRQ is held just while an event is open" holds_irq_while_open mips_perf_pmu
on 'loongarch64 mips' "caps/ shows four general counters" counters cpu=4+0
on mips "bit 8 selects the odd counters" is branches=0x27 branch-misses=0x127
on mips-24k "bit 7 selects the odd counters" is branches=0x2 branch-misses=0x82
on s390x "the driver's INSTRUCTIONS gets no twin" shows 'instructions/encoding 100444 event=0x0001' /events/instructions
on s390x "nothing is listed where the basic counter set is not authorized" needs_the_basic_set
on arm64-smt "a cycle counter that the driver avoids is not counted" counters \
	armv8_pmuv3=6+"$([[ $SERIES == 6.* ]] && echo 1 || echo 0)"
