# SPDX-License-Identifier: GPL-2.0
# The stock kernel beside ours: it fails the selftests, and we keep all that it has.

selftests_fail() {
	survey "$1" stock
	[[ $(machine_arch "$1") != x86 ]] || x86=registers
	[[ $(machine_arch "$1") == @(riscv|s390) || $1 == pentium4 ]] || counters=counters
	[[ $(machine_arch "$1") == s390 ]] || routing=routing
	has_one_cpu "$1" || hotplug=hotplug
	for test in sysfs count ${routing:-} ${hotplug:-} ${counters:-} ${x86:-}; do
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
	[[ $(machine_arch "$1") != @(loongarch|mips) ]] || folders='\#^cpu/(caps|events|format|format/event) #d'
	sort snapshot | without_counters | comm -13 "$TMP/stock" - | sed -E "${folders:-}" |
		silent sed -E '\#^[^/]+/(generic_events[/ ]|events/[^/]+ 100444 )|^cpu[0-9]+/events 120777 #d'
	as_patched "$1" <decode | cut -d' ' -f1-3 | diff -u "$TMP/opens" -
}

# The faults that the series fixes in these two drivers, as cases.sh shows them gone.
miscounts_its_irq() {
	same "$(guest "$1" stock "irq-held $2 refused")" 1
	same "$(guest "$1" stock "irq-held $2 group" | head -n 1)" 0
}

opens_cache_events() {
	survey "$1" stock
	same "$(tail -n 42 decode | grep -c ' opens ')" "$2"
}

# So a program must look in sysfs before it uses them.
gives_away_type_6() {
	has "$(BASE=$STOCK_ONLY KERNEL_SRC='' guest "$1" stock 'grep -x "[67]" /sys/bus/event_source/devices/*/type')" /type:
}

shows_true_output() { python3 "$HARNESS/host/check_examples.py" make "$TOP/README.md"; }

prebuild "$(with_stock skylake power8 arm64 arm32 riscv64 loongarch64 mips s390x)" stock
names=$(few skylake alderlake zen4 zhaoxin)
on "$names" "keeps each stock file, and what opens" keeps_stock_files
for name in $names; do
	opts_out "$name" || on "$name" "the selftests fail on the stock kernel" selftests_fail
done
on skylake "the README shows what each kernel lists" shows_true_output
on loongarch64 "the stock driver leaks its IRQ, and frees it too soon" miscounts_its_irq Perf_PMU
on mips "the stock driver leaks its IRQ, and frees it too soon" miscounts_its_irq mips_perf_pmu
on loongarch64 "the stock driver opens 17 cache events that it has no code for" opens_cache_events 36
[[ ! $THOROUGH ]] || on skylake "on Linux $STOCK_ONLY, another PMU has type 6 or 7" gives_away_type_6
