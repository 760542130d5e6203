# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154 # single quotes hold programs; says() sets out
# lsevents in the guests, against what their kernels really do.

. "$HARNESS/lib/predictions.sh"

as_nobody() { KERNEL=stock says "$1" "${SETUP:-:}; su nobody -c 'lsevents $2'" "${@:3}"; }

# ask MACHINE FLAVOR: an ordinary user's answer goes to ./answer, and that machine's dump gives it too.
ask() {
	guest "$1" "$2" "${SETUP:-:}"'; cd /tmp; su nobody -c "lsevents -J" >answer
		su nobody -c "lsevents --dump" >answer.txt; tar -c answer*' | tar -xmC "$TMP"
	cd "$TMP" || exit
	answers_outside answer
}

missing() { jq -r --arg cause "$1" '[.pmus[].missing[] | select(.cause == $cause).name] | join(" ")' answer; }

# variant MACHINE KEY=VALUE...: from here on, the machine "variant" is that one with these keys.
variant() {
	export MACHINES_CONF=$TMP/machines.conf
	printf '%s\n' '[variant]' "like = $1" "${@:2}" | cat "$MACHINES" - >"$MACHINES_CONF"
}

hides_some() {
	for flavor in stock patched; do
		ask "$1" $flavor
		same "$(missing hypervisor)" "$2"
	done
}

# Debian's kernels have level 3, and so has their source.
paranoid() {
	grep -q perf_paranoid_any "$PRISTINE/kernel/events/core.c" || skip "this kernel has no level 3"
	SETUP='echo 3 >/proc/sys/kernel/perf_event_paranoid' ask "$1" stock
	has "$(jq -r .forbidden answer)" 'perf_event_paranoid is 3' 'sysctl kernel.perf_event_paranoid=2'
	same "$(missing unknown)" "$2"
}

hidden_hypervisor() {
	variant "$1" 'hypervisor = false'
	ask variant stock
	same "$(missing not-offered)" ref-cycles
}

offline_cores() {
	SETUP='for cpu in $(echo '"$2"'); do echo 0 >/sys/devices/system/cpu/cpu$cpu/online; done' ask "$1" stock
	same "$(jq -r '.pmus[].name' answer)" "$3"
	has "$(jq -r '.notes[]' answer)" "PMU $4 is left out, as all its CPUs are offline"
	jq -e '.cpu and .warnings == []' answer
}

# Whenever it is asked, an event that exists is never called missing.
while_loading() {
	guest "$1" module 'rmmod perf_generic_events
		until [ -e /tmp/done ]; do insmod /job/*.ko; rmmod perf_generic_events; done &
		for round in $(seq 12); do su nobody -c "lsevents -J"; done; touch /tmp/done; wait' >"$TMP/answers"
	jq -se 'length == 12 and ([.[] | [.warnings, .pmus[].events[].encoding]] | unique | length == 1)' "$TMP/answers"
}

agrees_with_perf() {
	PERF=perf guest "$1" patched 'perf list -j hw cache; lsevents -J' >"$TMP/both"
	jq -se '.[0] | length > 10' "$TMP/both"
	same "$(jq -rs '.[1].pmus[] | .name as $pmu | .events[] | [$pmu, .meaning, .caveat, .trust, .ratio.verdict, .ratio.reason] | @tsv' "$TMP/both" | sort)" \
		"$(jq -rs '.[0][] | [.Unit, .Meaning, .Caveat, .Trust, .Verdict, .VerdictReason] | @tsv' "$TMP/both" | sort)"
}

# With the series, the module or neither, an ordinary user gets the same answer.
asks_the_firmware() {
	for flavor in patched module stock; do
		ask "$1" $flavor
		same "$(jq -c '.warnings, [.pmus[].events[].name], ([.pmus[].missing[].why] | unique)' answer)" '[]
["cycles","instructions","dTLB-load-misses","dTLB-store-misses","iTLB-load-misses"]
["The firmware does not support it."]'
		jq -e 'all(.pmus[].events[]; .encoding == "" and (.meaning | test("firmware")))' answer
	done
}

# Identifiers and encodings have 64 bits.
same_in_32_bits() {
	command='for cpu in GenuineIntel-6-55-4 zen4 0x00800200 0x00000000c00fac30; do lsevents -J --cpu $cpu; done
		! lsevents --cpu GenuineIntel-6-100000055 2>&1'
	out=$(guest "$1" patched "$command")
	has "$out" offcore_rsp=0x3f ampereone GenuineIntel-6-100000055
	same "$out" "$(guest skylake patched "$command")"
}

bare_board() {
	variant "$1" "cpu = $2,pmu=off" 'compatible ='
	as_nobody variant '' "CPU: $2" 'no core PMU, so nothing can be counted. Most likely the device tree'
}

use_lsevents
OFFCORE='LLC-loads LLC-load-misses LLC-stores LLC-store-misses node-loads node-load-misses'
prebuild "$(with_stock skylake power8 arm64)" module
on "$(with_stock skylake alderlake nehalem zen4 vm-masked vm-nofixed vm-nopmu power8 biglittle cortex-a72)" \
	"lsevents predicts what the module reads, and so does its dump" predicts
on vm-nopmu "lsevents says that the hypervisor hides all events" as_nobody LLC-load-misses \
	'The CPU has these events, but the hypervisor hides the PMU' '-cpu host' offcore_rsp=
on vm-masked "lsevents says which events the hypervisor hides" hides_some "cache-references cache-misses $OFFCORE"
on vm-masked "an event that may be hidden is unknown while perf_event_paranoid forbids" paranoid "$OFFCORE"
on vm-nofixed "ref-cycles is missing with no fixed counter, also if the hypervisor hides itself" hidden_hypervisor
on alderlake "lsevents names a PMU whose cores are offline" offline_cores '2 3' cpu_core cpu_atom
on skylake "lsevents gives whole answers while the module comes and goes" while_loading
on alderlake "lsevents has the kernel's numbers of counters" says 'lsevents cycles' \
	'cpu_atom, CPUs 2-3 Counters: 6 general, 3 fixed' 'cpu_core, CPUs 0-1 Counters: 8 general, 4 fixed'
KERNEL=stock on pentium4 "lsevents lends no table" says '! lsevents' 'the catalogue lacks this CPU, GenuineIntel-15-3'
on power10 "lsevents has words for a mapping that the series corrects" says 'lsevents LLC-loads' \
	"the kernel's own list" pm_data_from_l3 event=0x10340000001c040
PERF=perf prebuild skylake patched
on 'skylake zen2' "perf and lsevents give the same meaning, caveat, trust and verdict" agrees_with_perf
[[ $THOROUGH ]] || exit 0

APPEND=pmu_sim.pmceid1=0x78 on neoverse-v2 "lsevents predicts a core with fewer events than its list" predicts
APPEND=pmu_sim.pmceid1=0xc00000 on ampereone "lsevents predicts a core with more events than its list" predicts
on biglittle "lsevents knows the cores that are left when CPU 0 is offline" offline_cores '0 1' \
	armv8_cortex_a57 armv8_cortex_a53
on cortex-a72 "lsevents offers br_pred for branches" as_nobody branches br_pred 'on a wrong guess'
on arm64 "a board with no PMU is told of its device tree first" bare_board cortex-a57
on arm32 "a 32-bit board with no PMU is told of its device tree first" bare_board cortex-a15
on 'riscv64 riscv64-nosscofpmf' "lsevents says that the firmware chooses" asks_the_firmware
KERNEL=stock on 'loongarch64 mips s390x' "on the stock kernel, lsevents points to the series" says '! lsevents' \
	'With the patch series, the kernel would answer'
on arm32 "lsevents answers as a 64-bit one does" same_in_32_bits
on arm32 "lsevents predicts what the module reads on 32-bit Arm" predicts
