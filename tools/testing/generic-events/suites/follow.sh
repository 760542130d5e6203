# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154 # single quotes hold commands for the guest; says() sets out
# A plain event on a hybrid CPU, with true counts of instructions.

export ICOUNT=1
SYSCTL=/proc/sys/kernel/perf_generic_follow
RUN_ALL='cd /selftests; ./run.sh follow*'

pass() {
	out=$(TIMEOUT=900 guest "$1" patched "read-local && { $RUN_ALL; }") || fail "$out"
	lacks "$out" SKIP
}

# fail_on MACHINE FLAVOR [SETUP]: only the tests of what stays on one core type pass.
fail_on() {
	out=$(TIMEOUT=900 guest "$1" "$2" "${3:-:}; $RUN_ALL; true")
	same "$(grep -c '^not ok' <<<"$out")" 4 || fail "$out"
	sed -n 's/^  ok [0-9]* //p' <<<"$out" |
		silent sed -E '/^(a plain member stays|a full group|an event (for one CPU|that samples)|of the raw events)/d'
}

# The last CPU has no PMU, so the times must show what was missed there.
uncovered_cpu() {
	sed 's/<&cpu2 &cpu3>/<\&cpu2>/' "$HARNESS/biglittle.dts" >"$TMP/three.dts"
	printf '%s\n' '[variant]' "like = $1" "dts = $(realpath --relative-to="$HARNESS" "$TMP")/three.dts" |
		cat "$MACHINES" - >"$TMP/machines.conf"
	out=$(MACHINES_CONF=$TMP/machines.conf guest variant patched 'plain-loop 0 2; plain-loop 0 1 2 3')
	same "$(xargs <<<"$out")" '100 100% 75 75%'
}

late_core_type() {
	same "$(APPEND=maxcpus=2 guest "$1" patched 'plain-loop -p 0 2 | cut -d" " -f1')" 100
}

# inherits_while_offline MACHINE FLAVOR VERDICT: each of the three tests has that verdict.
inherits_while_offline() {
	out=$(APPEND=$ONE_CPU_PER_TYPE guest "$1" "$2" 'inherit-named hotplug; true')
	same "$(grep -c "^$3 " <<<"$out")" 3 || fail "$out"
}

# What lsevents says of each event is what opening it shows, and its dump says the same.
lsevents_says() {
	PERF=0 guest "$1" patched "cd /tmp; for value in 1 0; do echo \$value >$SYSCTL; plain-loop -l >\$value.seen
		su nobody -c 'lsevents -J' >\$value; su nobody -c 'lsevents --dump' >\$value.txt; done; tar -c [01]*" |
		tar -xmC "$TMP"
	cd "$TMP" || exit
	has "$(<1.seen)" $'instructions true\n'
	lacks "$(<0.seen)" true
	for value in 1 0; do
		same "$(jq -r '.pmus[].events[] | "\(.name) \(.follows)"' $value | sort -u)" "$(sort $value.seen)"
		same "$("$LSEVENTS" -J --cpu $value.txt)" "$(<$value)"
	done
}

hybrids=$(for name in $(machines); do ! is_hybrid "$name" || echo "$name"; done | grep -vx alderlake-24 || true)
[[ $THOROUGH ]] || hybrids='alderlake biglittle'
use_lsevents
prebuild 'alderlake biglittle' patched
on "$hybrids" "a plain event reads a known loop's true total, through the whole interface" pass
on 'alderlake biglittle arrowlake-h' "with the sysctl off, those tests fail" fail_on patched "echo 0 >$SYSCTL"
on 'alderlake biglittle arrowlake-h' "lsevents says which events follow" lsevents_says
on biglittle "the times show the work on a CPU that has no PMU" uncovered_cpu
on alderlake "an event follows to a core type that had never been online" late_core_type
on alderlake "a child inherits the events of a core type that is offline" inherits_while_offline patched ok
on skylake "the sysctl is there with one core type too" says "cat $SYSCTL" 1
[[ $THOROUGH ]] || exit 0

prebuild 'alderlake biglittle' stock
on 'alderlake biglittle arrowlake-h' "on the stock kernel, those tests fail" fail_on stock
on alderlake "on the stock kernel, it does not inherit them rightly" inherits_while_offline stock 'not ok'
