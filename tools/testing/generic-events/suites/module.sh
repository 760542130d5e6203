# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The module on the stock kernel: a second route to the tree of the series.

same_tree() {
	local ours module stock

	ours=$(survey "$1" patched)
	module=$(guest "$1" module 'snapshot; echo; rmmod perf_generic_events 2>&-; snapshot')
	stock=$(survey "$1" stock)
	same "$(sed '/^$/,$d; s/\(\\x00\)*$//' <<<"$module")" "$(<"$ours/snapshot")"
	same "$(sed '1,/^$/d' <<<"$module")" "$(<"$stock/snapshot")"
}

# passes MACHINE FLAVOR [TEST...]
passes() {
	local out

	out=$(guest "$1" "$2" "/selftests/run.sh ${*:3}") || fail "$out"
	has "$out" 'files from the module'
	same "$(grep SKIP <<<"$out" | grep -v 'need the series')" ''
}

# format/offcore_rsp cannot appear late without the series.
late_core_type() {
	local out

	out=$(APPEND=maxcpus=2 guest alderlake module 'echo 1 >/sys/devices/system/cpu/cpu2/online
		ls /sys/devices/cpu_atom/format /sys/devices/system/cpu/cpu2/events/
		cat /sys/devices/cpu_atom/generic_events/*/encoding; decode | grep ^cpu_atom')
	has "$out" 'cpu_atom L1-dcache-loads opens 0x'
	has "$out" 'cpu_atom LLC-loads opens absent'
	lacks "$out" offcore_rsp
	lacks "$out" invalid
}

# The module is built for the kernel at hand, as DKMS would build it.
declines_the_series() {
	local out

	lock "$WORK"
	build_kernel patched x86
	own_module x86
	unlock
	cp "$OBJ.module"/*.ko "$TMP"
	out=$(SHARE=$TMP guest alderlake patched 'snapshot >/tmp/before; ! insmod /share/*.ko &&
		snapshot | cmp - /tmp/before && dmesg')
	has "$out" 'lists its generic events already; nothing changed'
}

declines_no_pmu() {
	has "$(guest vm-nopmu module '! grep perf_generic /proc/modules && dmesg')" 'no core PMU'
}

suite_module() {
	local name

	for name in skylake power8 arm64; do
		! chosen $name || prebuild $name module
	done
	for name in $(machines); do
		check "$name: the module gives the series' tree, and takes it away" same_tree "$name"
	done
	for name in skylake zen4 power8 biglittle; do
		! chosen $name || check "$name: kselftests with the module" passes $name module
	done
	for name in skylake arm64; do
		! chosen $name || check "$name: loading disturbs no measurement" guest $name module undisturbed
	done
	check "module: a late core type lists no term that format/ lacks" late_core_type
	check "module: declines a kernel with the series" declines_the_series
	check "module: declines a machine with no PMU" declines_no_pmu

	[[ $SERIES == 6.12 ]] || return 0
	for name in power8 power10 arm64 biglittle; do
		check "$name: Debian's own kernel with the module" passes $name debian
	done
}

suite_module
