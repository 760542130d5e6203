# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154 # single quotes hold programs; says() sets out
# lsevents in the guests, against what their kernels really do.

as_nobody() { KERNEL=stock says "$1" "${SETUP:-:}; su nobody -c 'lsevents $2'" "${@:3}"; }

hides_some() {
	as_nobody "$1" '' 'cache-misses The CPU has it, but the hypervisor hides it. It would count'
	for flavor in stock patched; do
		same "$(guest "$1" $flavor 'su nobody -c "lsevents -J"' |
			jq -r '.pmus[].missing[] | select(.cause == "hypervisor").name' | xargs)" "$2"
	done
}

# Debian's kernels have level 3, and so has their source.
paranoid() {
	grep -q perf_paranoid_any "$PRISTINE/kernel/events/core.c" || skip "this kernel has no level 3"
	SETUP='echo 3 >/proc/sys/kernel/perf_event_paranoid' as_nobody "$1" LLC-loads \
		'perf_event_paranoid is 3, which forbids' 'may also hide' 'LLC-loads demand data reads'
	as_nobody "$1" LLC-loads 'hypervisor hides it'
	lacks "$out" paranoid
}

# A cheap sign of a stale catalogue; the suite "catalogue" has the whole check.
agrees_with_perf() {
	PERF=perf guest "$1" patched 'perf list -j hw cache; lsevents -J' >"$TMP/both"
	same "$(jq -rs '.[1].pmus[] | .name as $pmu | .events[] | [$pmu, .meaning, .caveat, .ratio.reason] | @tsv' "$TMP/both" | sort)" \
		"$(jq -rs '.[0][] | [.Unit, .Meaning, .Caveat, .VerdictReason] | @tsv' "$TMP/both" | sort)" ||
		fail "run make catalogue"
}

# lsevents on a copy of sysfs, whose PMU has the name that ACPI gives it.
as_acpi() {
	KERNEL=stock says "$1" 'export SYSFS_PATH=/tmp/sys PERF_CPUID=0x413fd0c1
		mkdir -p /tmp/sys/bus/event_source/devices/armv8_pmuv3_0; cd /tmp/sys/bus/event_source/devices
		cp -r /sys/bus/event_source/devices/armv8*/events /sys/bus/event_source/devices/armv8*/cpus armv8_pmuv3_0
		lsevents LLC-loads; rm armv8_pmuv3_0/events/l[3l]*; lsevents LLC-loads,branches
		cp -r armv8_pmuv3_0 armv8_pmuv3_1; ! lsevents' \
		'CPU: neoverse-n1' 'PMU armv8_pmuv3_0' 'LLC-loads reads of the last-level cache' \
		'LLC-loads This kernel does not offer it' 'branches retired branches' 'but not with the PMUs'
}

# With the series, the module or neither, an ordinary user gets the same answer.
asks_the_firmware() {
	for flavor in patched module stock; do
		guest "$1" $flavor 'su nobody -c "lsevents -J"' >"$TMP/$flavor"
		same "$(jq -c '.warnings, [.pmus[].events[].name], ([.pmus[] | .events[].meaning, .missing[].why] | unique)' \
			"$TMP/$flavor")" '[]
["cycles","instructions","dTLB-load-misses","dTLB-store-misses","iTLB-load-misses"]
["The firmware does not support it.","the firmware chooses the event, and the kernel cannot know which"]'
	done
}

# Identifiers and encodings have 64 bits.
same_in_32_bits() {
	command='for cpu in GenuineIntel-6-55-4 zen4 0x00800200 0x00000000c00fac30; do lsevents -J --cpu $cpu; done
		! lsevents --cpu GenuineIntel-6-100000055 2>&1'
	out=$(guest "$1" patched "$command")
	has "$out" offcore_rsp=0x3f ampereone 'lacks the CPU'
	same "$out" "$(guest skylake patched "$command")"
}

need jq
prebuild "$(with_stock skylake power8 arm64)" module
on "$(with_stock skylake alderlake nehalem zen4 vm-masked vm-nofixed vm-nopmu power8 biglittle cortex-a72)" \
	"lsevents predicts what the module reads" predicts
on vm-nopmu "case 25, the hypervisor hides all" as_nobody '' \
	'The CPU has these events, but the hypervisor hides the PMU' 'LLC-load-misses demand data reads'
on vm-masked "case 25, or which" hides_some \
	'cache-references cache-misses LLC-loads LLC-load-misses LLC-stores LLC-store-misses node-loads node-load-misses'
on vm-masked "lsevents says when perf_event_paranoid forbids" paranoid
on alderlake "lsevents has the kernel's numbers of counters" says 'lsevents cycles' \
	'cpu_atom, CPUs 2-3 Counters: 6 general, 3 fixed' 'cpu_core, CPUs 0-1 Counters: 8 general, 4 fixed'
on pentium4 "lsevents lends no table" says '! lsevents' 'the catalogue lacks this CPU, GenuineIntel-15-3'
on power10 "lsevents has words for a mapping that the series corrects" says 'lsevents LLC-loads' \
	"the kernel's own list" 'event=0x10340000001c040 (pm_data_from_l3)'
PERF=perf prebuild skylake patched
on 'skylake zen2' "lsevents says what perf says" agrees_with_perf
[[ $THOROUGH ]] || exit 0

APPEND=pmu_sim.pmceid1=0x78 on neoverse-v2 "so it does where a hypervisor hides events" predicts
APPEND=pmu_sim.pmceid1=0xc00000 KERNEL=stock on ampereone "lsevents lends no table to a core with more events" \
	says '! lsevents' 'but not with the PMUs and the events'
on neoverse-n1 "lsevents knows the PMU under ACPI" as_acpi
on cortex-a72 "case 28, a substitute for branches" as_nobody branches 'Use br_pred instead. That is speculative'
on 'riscv64 riscv64-nosscofpmf' "lsevents says that the firmware chooses" asks_the_firmware
on arm32 "lsevents answers as a 64-bit one does" same_in_32_bits
on arm32 "lsevents shows the kernel's list, with no words" says lsevents 'event=0x0052' 'catalogue lacks this CPU'
