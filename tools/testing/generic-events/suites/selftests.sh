# SPDX-License-Identifier: GPL-2.0
# On every machine: the kselftests, KUnit, and the tests that need our helpers.

# passed MACHINE FILE: a KTAP program did, and skipped only where it had to.
passed() {
	survey "$1" "$TEST_FLAVOR"
	grep -E '^ *(#|not ok)' "$2" || true
	[[ $(tail -n 1 "$2") == 'exit 0' ]] || fail "$2 failed: see $PWD/$2"
	opts_out "$1" || skips_fairly "$1" <"$2"
}

is_the_machine() {
	survey "$1" "$TEST_FLAVOR"
	has "$(<console)" "$(machine_get "$1" banner)"
	[[ $(machine_arch "$1") != @(x86|loongarch|mips|s390) ]] || has "$(<console)" 'counts are synthetic'
	files=$(<snapshot)
	! opts_out "$1" || lacks "$files" generic_events
	! has_encodings "$1" || has "$(<decode)" 'cycles opens 0'
}

kunit() {
	survey "$1" "$TEST_FLAVOR"
	[[ $(machine_arch "$1") != arm64 ]] || arm=arm_pmu_generic_events
	kunit_passed console perf_generic_events ${arm:+"$arm"}
}

example_counts() {
	survey "$1" "$TEST_FLAVOR"
	grep -xE "[1-9][0-9]* instructions, PMUs: $(cut -d' ' -f1 decode | sort -u | wc -l)" example ||
		fail "$(<example)"
}

seen=
for name in ${ONLY:-$(machine_names)}; do
	! chosen "$name" || ! qemu_lacks "$name" || check "$name: the kselftests pass" skip "this QEMU no longer has its CPU"
done
for name in $(machines); do
	arch=$(machine_arch "$name")
	[[ $TEST_FLAVOR != debian || $arch == @(powerpc|arm64) ]] || continue
	[[ $TEST_FLAVOR != module* ]] || has_module "$name" || continue
	[[ $seen == *" $arch "* ]] || prebuild "$name" "$TEST_FLAVOR"
	seen+=" $arch "
	on "$name" "the kselftests pass" passed selftests
done
[[ $TEST_FLAVOR == patched || $TEST_FLAVOR == debug ]] || exit 0

for name in $(machines); do
	on "$name" "boots its driver" is_the_machine
	on "$name" "the KUnit tests pass" kunit
	! opts_out "$name" || continue
	on "$name" "drivers resolve both forms alike, in the kernel too" passed in-kernel
	on "$name" "the sample counts" example_counts
	[[ $(machine_arch "$name") == x86 || $(machine_get "$name" icount) == false ]] || has_soft_pmu "$name" ||
		on "$name" "a known loop gets its real counts" passed real-counts
done
