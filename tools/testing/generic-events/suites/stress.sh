# SPDX-License-Identifier: GPL-2.0
# Under KASAN, lockdep and kmemleak. Any report from the kernel fails a run.

# One CPU of each type, so that every hotplug cycle takes a PMU's last CPU. More
# would only spin, waiting for each other on the host's few cores.
TWO_CPUS="$ONE_CPU_PER_TYPE rcupdate.rcu_expedited=1"

# quietly MACHINE FLAVOR COMMAND: it passes, and leaks nothing.
quietly() {
	leaks=/sys/kernel/debug/kmemleak
	# kmemleak reports only objects that are five seconds old and seen twice.
	out=$(APPEND="$TWO_CPUS ${APPEND:-}" TIMEOUT=2400 guest "$1" "$2" "{ $3; } >&2 &&
		grep -q 'debug_locks: *1' /proc/lockdep_stats &&
		sleep 6 && echo scan >$leaks && echo scan >$leaks && cat $leaks")
	[[ ! $out ]] || fail "kmemleak found: $out"
}

# Not on the debug kernel, whose tracepoints make other pairs open.
fuzz_changes_only_routing() {
	for flavor in stock patched; do
		APPEND=$TWO_CPUS guest "$1" $flavor 'set -o pipefail; fuzz | gzip' | zcat >"$TMP/$flavor"
		same "$(wc -l <"$TMP/$flavor")" 100000
	done
	# On 6.12 a fix takes node-loads and node-load-misses away.
	others() { grep other "$TMP/$1" | grep -vE '^3 (([0-9a-f]*0000000)?6|([0-9a-f]*000)?10006) '; }
	diff <(others stock) <(others patched) | head
	same "$(grep -c 'routed 0$' "$TMP/stock")" 0
	grep -c 'routed 0$' "$TMP/patched"
	grep -c 'other 0$' "$TMP/patched"
}

late_cores_and_kunit() {
	APPEND='kunit.enable=1 maxcpus=1' CONSOLE_LOG=$TMP/console quietly alderlake debug \
		'echo 1 >/sys/devices/system/cpu/cpu1/online && /selftests/run.sh && stress mock 5'
	kunit_passed "$TMP/console" perf_generic_events
}

# follows_quietly MACHINE PREEMPT: with no -icount, so that the CPUs really run at once.
follows_quietly() {
	[[ $1 != biglittle ]] || TWO_CPUS='rcupdate.rcu_expedited=1'
	CONSOLE_LOG=$TMP/console APPEND=preempt=$2 ICOUNT=0 quietly "$1" debug "follow-stress ${SEED:-1} ${ROUNDS:-5000}"
	has "$(<"$TMP/console")" "Dynamic Preempt: $2"
}

ONLY='' prebuild skylake debug module-debug stock
check "stress: 1000 hotplug cycles against readers and openers" quietly alderlake debug 'stress hotplug 1000'
check "stress: 1000 module loads against readers and hotplug" \
	quietly alderlake module-debug 'stress module 1000'
check "stress: a PMU comes and goes 1000 times with files open" quietly vm-nopmu debug 'stress mock 1000'
check "stress: 100,000 random pairs open as on the stock kernel" fuzz_changes_only_routing alderlake
check "stress: and upset no checker" quietly alderlake debug 'fuzz >/dev/null'
check "stress: each allocation fails in turn" quietly vm-nopmu debug 'stress faults'
check "stress: a failed allocation moves no child's event to another PMU" quietly alderlake debug 'inherit-named faults'
check "stress: a failed allocation fails the module's load" quietly alderlake module-debug \
	'stress module-faults 11 && dmesg | grep -q "cannot probe.*error -12"'
check "stress: late cores, KUnit and the selftests on the debug kernel" late_cores_and_kunit
prebuild biglittle debug
# Later kernels have no "none" on these architectures.
for preempt in $([[ $SERIES == 6.* ]] && echo none || echo lazy) full; do
	on 'alderlake biglittle' "events that follow, at random with seed ${SEED:-1} and preempt=$preempt" \
		follows_quietly "$preempt"
done
on zen2 "the selftests pass on a Zen 3 with BRS" passes_on debug 'test -e /sys/devices/cpu/events/branch-brs' \
	cpu=vendor=AuthenticAMD,family=0x19,model=1 'leaf=* 80000001 0 0 0 800000 0' 'leaf=* 80000008 0 0 80000000 0 0'

# What is left to test without the aliases is their absence, so a tenth of the rounds will do.
TWO_CPUS+=" $NO_ALIASES"
check "stress: no aliases, 100 hotplug cycles" quietly alderlake debug 'stress hotplug 100'
check "stress: no aliases, 100 module loads" quietly alderlake module-debug 'stress module 100'
check "stress: no aliases, a PMU comes and goes, and each allocation fails" quietly vm-nopmu debug \
	'stress mock 100 && stress faults'
check "stress: no aliases, late cores, KUnit and the selftests" late_cores_and_kunit
