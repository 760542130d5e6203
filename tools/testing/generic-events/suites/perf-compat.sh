# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold commands for the guest's shell
# Installed perf binaries do on our kernel what they do on the stock one, and ours builds for this machine.

# forms MACHINE FLAVOR PERF: with each generic event replaced by its raw one, and without those that
# a fix of the series takes away.
forms() {
	survey "$1"
	out=$(TIMEOUT=1200 guest "$1" "$2" "perf-forms $3")
	awk 'NR == FNR { raw[$1, $2] = $4; hybrid = $1 == "cpu_core" || hybrid; next }
		$1 != "opens" { gone = hybrid && /node-load/ } gone { next }
		$1 == "opens" && ($2, $3) in raw { $3 = raw[$2, $3] } 1' decode - <<<"$out"
}

behaves_the_same() {
	stock=$(forms "$1" stock "$2")
	has "$stock" $'\ninstructions 0\nopens '
	same "$(forms "$1" patched "$2")" "$stock"
}

debian_perf_behaves_the_same() {
	is_native x86 || skip "this host's perf is not for x86"
	/usr/bin/perf version
	with_libraries "$TMP" /usr/bin/perf
	SHARE=$TMP PERF=0 behaves_the_same "$1" "/share/ld-linux-x86-64.so.2 --library-path /share /share/perf"
}

# Without its number, which our suite shifts.
passing_self_tests() {
	TIMEOUT=900 guest "$1" "$2" "perf-test $3 'Parse event|PMU'" |
		sed -n 's/^[ 0-9.:]*\(.*[^ ]\) *: Ok$/\1/p' | sort
}

self_tests_still_pass() {
	stock=$(passing_self_tests "$1" stock perf-stock)
	ours=$(passing_self_tests "$1" patched perf)
	has "$stock" 'Parsing with PMU format directory'
	silent comm -23 <(echo "$stock") <(echo "$ours")
}

power_branch_loads() {
	out=$(guest power8 patched 'for perf in perf-stock perf; do
		trace-opens $perf stat -e branch-loads true 3>&1 2>/dev/null; echo "$perf $?"; done
		perf list cache')
	echo "$out"
	[[ $SERIES != 6.12 ]] || has "$out" $'perf-stock 129\n'
	has "$out" $'opens cpu 0x10068\nperf 0\n' 'l1_icache_stores OR cpu/l1_icache_stores/'
}

host_perf_explains() {
	is_native x86 || skip "the files that it is shown are a Skylake's"
	pmu=$TMP/bus/event_source/devices/cpu
	for file in type:4 format/event:config:0-7 generic_events/cycles/encoding:event=0x3c; do
		install -D /dev/stdin "$pmu/${file%%:*}" <<<"${file#*:}"
	done
	has "$(SYSFS_PATH=$TMP PERF_CPUID=GenuineIntel-6-55-4 "$TOP/$(mk perf)" list --details hw)" \
		"Meaning (exact): Cycles of the core's clock"
}

PERF=perf-stock prebuild 'skylake power8 biglittle' stock
PERF=1 prebuild power8 patched
need linux-perf:/usr/bin/perf
PERF=perf-stock on 'skylake alderlake zen4 power8 biglittle' "perf-stock takes every form as before" \
	behaves_the_same perf-stock
[[ $SERIES != "$DEFAULT_BASE" ]] || on 'skylake alderlake zen4' "Debian's perf takes every form as before" debian_perf_behaves_the_same
on 'skylake alderlake' "perf's parser and PMU tests still pass" self_tests_still_pass
on power8 "-e branch-loads fails before, and works after" power_branch_loads
wait
check "perf-compat: make perf builds our perf for this machine" host_perf_explains
