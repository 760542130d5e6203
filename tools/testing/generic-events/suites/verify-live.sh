# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold programs for jq and for the guest's shell
# lsevents --verify in guests. QEMU counts instructions truly on arm64 and POWER, and no cache event.

# verify MACHINE [EVENT...]: as an ordinary user. The report is in $TMP/report.
verify() {
	APPEND=$FINE_CLOCK guest "$1" patched \
		"hostname secret-name; su nobody -c 'lsevents --verify -J ${*:2}' || [ \$? = 1 ]" >"$TMP/report"
}

# with VERDICT: the names that have it, for each PMU.
with() { jq -r --arg is "$1" '.pmus[] | (.events, .measures)[] | select(.verified == $is) | .name' "$TMP/report" | xargs; }

# Outside the guest, its report gives the same verdicts.
confirms_instructions() {
	verify "$1" instructions
	same "$(with confirmed)" "$2"
	same "$(json .pmus --verify --cpu "$TMP/report")" "$(jq .pmus "$TMP/report")"
	same "$(jq '[.report.pmus[].layout.memory.size] | add' "$TMP/report")" 0
	report=$(<"$TMP/report")
	lacks "$report" secret-name
}

# The core's events open there, and count nothing.
finds_dead_events() {
	verify "$1"
	same "$(with confirmed)" 'instructions cycles cycles instructions'
	has " $(with dead) " ' branch-misses ' ' cache-misses ' ' L1-dcache-loads '
	silent with contradicted
}

# The simulator's counters follow the host's time.
confirms_nothing() {
	verify "$1"
	jq -e '.pmus[0].events | length > 10' "$TMP/report"
	silent with confirmed
}

says_why_not() {
	says "$1" 'lsevents --verify; echo status $?' 'nothing can be counted' hypervisor 'status 2'
}

stays_on_its_cpus() {
	says "$1" 'taskset 1 lsevents --verify instructions' 'instructions confirmed' 'no CPU of this type'
}

# The console is a terminal. It runs in the foreground, as a background job ignores SIGINT.
leaves_nothing() {
	CONSOLE_LOG=$TMP/console says "$1" 'cd /tmp; ls -A >/before
		(until grep -qs "SigCgt.*[2367]$" /proc/$(pidof lsevents)/status; do sleep 0.1; done; sleep 0.2
			killall -INT lsevents) &
		lsevents --verify 2>/dev/console; echo status $?
		ls -A | cmp - /before && ! pidof lsevents && echo clean' 'status 130 clean'
	grep -aP 'timing the caches.*\r\x1b\[K' "$TMP/console"
}

use_lsevents
prebuild 'arm64 power8 skylake' patched

on zen4 "verify: no count of the simulator is confirmed" confirms_nothing
on 'arm64 power8 power10' "verify: instructions is confirmed" confirms_instructions instructions
on vm-nopmu "verify: with no PMU it says why" says_why_not
on skylake "verify: Ctrl-C clears the progress line, and leaves nothing behind" leaves_nothing
[[ $THOROUGH ]] || exit 0

on alderlake "verify: nor is any on a hybrid CPU" confirms_nothing
on biglittle "verify: it keeps to the CPUs that it may use" stays_on_its_cpus
on neoverse-n1 "verify: events that QEMU does not count are dead" finds_dead_events
on biglittle "verify: instructions is confirmed on each type of core" confirms_instructions 'instructions instructions'
