# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold commands for the guest's shell
# The module on the stock kernel: a second route to the tree of the series.

same_tree() {
	module=$(guest "$1" module 'snapshot; echo; rmmod perf_generic_events 2>&-; snapshot')
	opts_out "$1" || has "$module" /generic_events/
	survey "$1"
	same "$(sed '/^$/,$d' <<<"$module" | as_patched "$1")" "$(without_counters <snapshot)"
	survey "$1" stock
	same "$(sed '1,/^$/d' <<<"$module")" "$(<snapshot)"
}

# passes MACHINE FLAVOR
passes() {
	out=$(guest "$1" "$2" /selftests/run.sh) || fail "$out"
	has "$out" 'files from the module'
	skips_fairly "$1" <<<"$out"
}

# With no warning from the compiler, which some kernels make an error.
keeps_the_rules() {
	passes "$1" module
	(UNPATCHED=1 prepare_base && build_kernel stock "$(machine_arch "$1")" && unlock &&
		build_module "$OBJ" "$TMP/module" ARCH="$(machine_arch "$1")" KCFLAGS=-Werror \
		CROSS_COMPILE="$(cross_prefix "$(machine_arch "$1")")")
}

# The stock kernel gives such a PMU no format/offcore_rsp, so the module must, while it is loaded.
late_core_type() {
	out=$(APPEND=maxcpus=2 guest "$1" module 'set -e; format=/sys/devices/cpu_atom/format/offcore_rsp
		echo 1 >/sys/devices/system/cpu/cpu2/online; decode | grep ^cpu_atom; /selftests/run.sh registers_test >&2
		rmmod perf_generic_events; test ! -e $format; insmod /job/*.ko; cat $format')
	has "$out" 'cpu_atom LLC-loads opens 0x1b7+0x10001' config1:0-63
	! grep -E 'opens (absent|invalid)' <<<"$out" || fail "an event opens, and is not listed"
}

# The module is built for the kernel at hand, as DKMS would build it.
declines_the_series() {
	(lock "$WORK"; build_kernel patched x86; own_module x86; cp "$OBJ.module"/*.ko "$TMP")
	has "$(SHARE=$TMP guest alderlake patched 'snapshot >/tmp/before; ! insmod /share/*.ko 2>&1 &&
		snapshot | cmp - /tmp/before && dmesg')" 'lists its generic events already; nothing changed' 'No such device'
}

# declines_no_pmu FLAVOR: its symbols resolve, or it could not say so.
declines_no_pmu() {
	has "$(guest vm-nopmu "$1" 'dmesg -c >/dev/null; snapshot >/tmp/before; ! insmod /job/*.ko 2>&1 &&
		snapshot | cmp - /tmp/before && ! grep generic_events /proc/modules /tmp/before && dmesg')" \
		'No such device' 'no core PMU with generic events to describe; nothing changed'
}

# Linux 6.1 opens events that the firmware lacks, so nothing may be claimed for it.
declines_an_unasked_firmware() {
	BASE=6.1 KERNEL_SRC='' KERNEL=module says "$1" 'dmesg; lsevents --json; snapshot' \
		'perf_generic_events: this kernel opens every event without asking the firmware' 'nothing changed'
	lacks "$out" generic_events/
	lacks "$out" '"certainty": "exact"'
	lacks "$out" '"forbidden"'
}

aliases_off() {
	survey "$1"
	ours=$(grep -v '^[^/]*/events/' snapshot | without_counters)
	survey "$1" stock
	for flavor in patched module; do
		out=$(APPEND=$NO_ALIASES guest "$1" $flavor '/selftests/run.sh sysfs_test count_test >&2 && snapshot')
		same "$(grep '^[^/]*/events/' <<<"$out")" "$(grep '^[^/]*/events/' snapshot)"
		same "$(grep -v '^[^/]*/events/' <<<"$out" | without_counters)" "$ours"
	done
}

is_announced() {
	same "$(uevents "$1" module 'logged rmmod perf_generic_events; logged insmod /job/*.ko')" \
		$'change cpu\nchange cpu generic_events'
}

# On Arm, where only the cycle counter is left.
needs_a_counter() {
	for flavor in module patched; do
		same "$(APPEND=pmu_sim.counters=0 guest "$1" $flavor 'ls /sys/devices/system/cpu/cpu0/events/
			/selftests/run.sh >&2')" cycles
	done
}

prebuild "$(with_stock skylake power8 arm64 arm32 riscv64)" module
mapfile -t names < <(few alderlake zen4 | xargs -n 1 | grep -vx arm32-smp)
on "$(those has_module "${names[@]}")" "the module gives the series' tree, and takes it away" same_tree
on alderlake "with the module, a late core type lists each event that opens" late_core_type
on "$(with_stock skylake power8 biglittle)" "with aliases=0, events/ is the stock kernel's" aliases_off
on skylake "the module sends a uevent as it comes and goes" is_announced
on zen2 "the module's loader need not be allowed to count" guest module bare-loader
[[ $THOROUGH ]] || exit 0

on arm64 "an event that no counter takes is not listed" needs_a_counter
on 'skylake zen4 power8 biglittle arm32-a8 riscv64-nosscofpmf' "the selftests pass with the module" passes module
on 'skylake arm64' "loading disturbs no measurement" guest module undisturbed
check "module: declines a kernel with the series" declines_the_series
check "module: declines a machine with no PMU" declines_no_pmu module
[[ $SERIES == "$DEFAULT_BASE" ]] || exit 0
check "module: declines Debian's own x86 kernel, which has no PMU here" declines_no_pmu debian
for version in $OLDEST $STOCK_ONLY; do
	BASE=$version KERNEL_SRC='' prebuild 'skylake power8 arm64' module
	BASE=$version KERNEL_SRC='' on 'pentium4 skylake zen2 power8 arm64' "the module keeps both rules on Linux $version" keeps_the_rules
done
on riscv64 "the module and lsevents claim nothing on Linux 6.1" declines_an_unasked_firmware
on 'power8 power10 arm64 biglittle' "the selftests pass on Debian's own kernel with the module" passes debian
