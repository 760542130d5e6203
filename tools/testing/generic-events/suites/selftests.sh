# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# On every machine: the kselftests, KUnit, and the tests that need our helpers.

opts_out() {
	[[ $(machine_get "$1" opts-out) ]]
}

# passed MACHINE FILE: a KTAP program did, and skipped only where it had to.
passed() {
	local dir

	dir=$(survey "$1" "$TEST_FLAVOR")
	grep -E '^ *(#|not ok)' "$dir/$2" || true
	[[ $(tail -n 1 "$dir/$2") == 'exit 0' ]] || fail "$2 failed: see $dir/$2"
	opts_out "$1" || ! grep SKIP "$dir/$2" | grep -v 'need the series' || fail "a test was skipped"
}

is_the_machine() {
	local dir

	dir=$(survey "$1" "$TEST_FLAVOR")
	has "$(<"$dir/console")" "$(machine_get "$1" banner)"
	[[ $(machine_arch "$1") != x86 ]] || has "$(<"$dir/console")" 'counts are synthetic'

	if opts_out "$1"; then
		lacks "$(<"$dir/snapshot")" generic_events
	else
		has "$(<"$dir/decode")" 'cycles opens 0x'
	fi
}

kunit_passed() {
	local dir suites='perf_generic_events'

	dir=$(survey "$1" "$TEST_FLAVOR")
	cat "$dir/kunit"
	[[ $(machine_arch "$1") != arm64 ]] || suites="arm_pmu_generic_events $suites"
	same "$(sed -n 's/^ok [0-9]* //p' "$dir/kunit" | xargs)" "$suites"
	lacks "$(<"$dir/kunit")" SKIP
	# A suite that never ran is "ok" too.
	same "$(grep -c '^    ok ' "$dir/kunit")" \
		"$(awk -F. '/^    1\.\./ { planned += $3 } END { print planned }' "$dir/kunit")"
}

example_counts() {
	local dir pmus

	dir=$(survey "$1" "$TEST_FLAVOR")
	pmus=$(cut -d' ' -f1 "$dir/decode" | sort -u | wc -l)
	grep -xE "[1-9][0-9]* instructions, PMUs: $pmus" "$dir/example" || fail "$(<"$dir/example")"
}

suite_selftests() {
	local name arch seen=

	for name in $(machines); do
		arch=$(machine_arch "$name")
		[[ $TEST_FLAVOR != debian || $arch != x86 ]] || continue
		if [[ ! $ONLY && $seen != *$arch* ]]; then
			prebuild "$name" "$TEST_FLAVOR"
			seen+=$arch
		fi
		check "$name: kselftests" passed "$name" selftests
	done
	[[ $TEST_FLAVOR == patched || $TEST_FLAVOR == debug ]] || return 0
	wait

	for name in $(machines); do
		check "$name: boots its driver" is_the_machine "$name"
		check "$name: KUnit" kunit_passed "$name"
		! opts_out "$name" || continue
		check "$name: drivers resolve both forms alike, in the kernel too" passed "$name" in-kernel
		check "$name: the admin guide's example counts" example_counts "$name"
		[[ $(machine_arch "$name") == x86 ]] ||
			check "$name: real counts" passed "$name" real-counts
	done
}

suite_selftests
