# SPDX-License-Identifier: GPL-2.0
# The stock kernel beside ours: it fails the selftests, and we keep all that it has.

selftests_fail() {
	survey "$1" stock
	[[ $(machine_arch "$1") != x86 ]] || x86=registers
	[[ $(machine_arch "$1") == riscv ]] || counters=counters
	has_one_cpu "$1" || hotplug=hotplug
	for test in sysfs count routing ${hotplug:-} ${counters:-} ${x86:-}; do
		grep -x "not ok [0-9]* ${test}_test" selftests || fail "${test}_test does not fail"
	done
	has "$(<example)" 'CONFIG_PERF_GENERIC_EVENTS or the perf_generic_events module' 'exit 1'
}

# Each file is there with the same mode and bytes, but for our fixes. That
# covers each PMU's type. What is new is ours, and is one node for each CPU.
keeps_stock_files() {
	survey "$1" stock
	as_patched "$1" <snapshot | sort >"$TMP/stock"
	as_patched "$1" <decode | cut -d' ' -f1-3 >"$TMP/opens"
	opts_out "$1" || grep -q ' opens$' "$TMP/opens"
	has "$(<"$TMP/stock")" 'software/type 100444 1\x0a'

	survey "$1"
	sort snapshot | silent comm -23 "$TMP/stock" -
	sort snapshot | without_counters | comm -13 "$TMP/stock" - |
		silent sed -E '\#^[^/]+/(generic_events[/ ]|events/[^/]+ 100444 )|^cpu[0-9]+/events 120777 #d'
	as_patched "$1" <decode | cut -d' ' -f1-3 | diff -u "$TMP/opens" -
}

prebuild "$(with_stock skylake power8 arm64 arm32 riscv64)" stock
names=$(few skylake alderlake zen4 zhaoxin)
on "$names" "keeps each stock file, and what opens" keeps_stock_files
for name in $names; do
	opts_out "$name" || on "$name" "the selftests fail on the stock kernel" selftests_fail
done
