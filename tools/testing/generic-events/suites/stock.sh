# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The stock kernel beside ours: it fails the selftests, and we keep all that it has.

selftests_fail() {
	local dir test

	dir=$(survey "$1" stock)
	for test in sysfs_test count_test hotplug_test routing_test; do
		grep -x "not ok [0-9]* $test" "$dir/selftests" || fail "$test does not fail"
	done
	[[ $(machine_arch "$1") != x86 ]] || grep -x 'not ok [0-9]* registers_test' "$dir/selftests"
}

# Each file is there with the same mode and bytes, less any NULs at its end. That
# covers each PMU's type. What is new is ours, and is one node for each CPU.
keeps_stock_files() {
	local stock ours

	stock=$(survey "$1" stock)
	ours=$(survey "$1" patched)
	sed 's/\(\\x00\)*$//' "$stock/snapshot" | sort >"$TMP/stock"
	sort "$ours/snapshot" >"$TMP/ours"
	has "$(<"$TMP/stock")" 'software/type 100444 1\x0a'

	same "$(comm -23 "$TMP/stock" "$TMP/ours")" ''
	same "$(comm -13 "$TMP/stock" "$TMP/ours" |
		grep -vE '^[^/]+/(generic_events[/ ]|events/[^/]+ 100444 )|^cpu[0-9]+/events 120777 ')" ''
	same "$(cut -d' ' -f1-3 "$ours/decode")" "$(cut -d' ' -f1-3 "$stock/decode")"
}

suite_stock() {
	local name

	for name in skylake ${THOROUGH:+power8 arm64}; do
		prebuild "$name" stock
	done

	for name in $(machines); do
		[[ $THOROUGH || $(machine_arch "$name") == x86 ]] || continue
		check "$name: keeps each stock file, and what opens" keeps_stock_files "$name"
	done
	for name in $(machines); do
		[[ $THOROUGH || $(machine_arch "$name") == x86 ]] || continue
		[[ $(machine_get "$name" opts-out) ]] ||
			check "$name: the selftests fail on the stock kernel" selftests_fail "$name"
	done
}

suite_stock
