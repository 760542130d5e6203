# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The second base. Its results join ours, each under its version.

# on_7_3 NAME SUITES [MACHINES]
on_7_3() {
	local out=$OUT/7.3-$1 status=0

	KERNEL_SRC='' BASE=7.3 TESTS=$2 MACHINE=${3:-} TEST_OUT=$out "$HARNESS/test.sh" test |
		sed -u '$d; s/ok - /&7.3, /' || status=$?
	cat "$out/started" >>"$OUT/started" || true
	sed 's/ok - /&7.3, /' "$out/results" >>"$OUT/results" || true
	check "7.3: the suites $2 ran to their end" same $status 0
	wait
}

on_7_3 all 'selftests stock cases patches perf series'
on_7_3 x86 'perf-compat module' 'skylake alderlake zen4 diamondrapids arrowlake-h'
