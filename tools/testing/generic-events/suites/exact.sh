# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold programs for jq and for the guest's shell
# With root, lsevents reads a stock kernel through BPF. That runs only in guests.

# The harness's own kernel has the simulator, and Debian's has lockdown.
flavor_for() { [[ $(machine_arch "$1") == x86 ]] && echo module-btf || echo debian; }

# collect MACHINE COMMAND: run it in the guest's /tmp, and enter a directory with its files.
collect() {
	# There, -icount can starve a CPU until RCU reports a stall. arm64 needs it to list instructions.
	[[ $1 != biglittle ]] || export ICOUNT=0
	guest "$1" "$(flavor_for "$1")" "set -e; cd /tmp; $2; tar -c ." | tar -xmC "$TMP"
	cd "$TMP" || exit
}

encodings() { jq -r '.pmus[] | .name as $pmu | .events[] | "\($pmu)/generic_events/\(.name)/encoding:\(.encoding)"' "$1" | sort; }

# predicted FILE TEXT: that answer is a prediction, and has TEXT in a note.
predicted() {
	jq -e '.source == "catalogue" and (.pmus[0].events | length > 0)' "$1"
	has "$(jq -r '.notes[]' "$1")" "$2"
}

# equals_module MACHINE [COMMAND]: COMMAND runs once the module has gone.
equals_module() {
	collect "$1" '(cd /sys/bus/event_source/devices; grep -H . */generic_events/*/encoding) >module
		lsevents -J >listed; rmmod perf_generic_events; '"${2:-:}"'
		lsevents -J >root; su nobody -c "lsevents -J" >user || true'
	same "$(encodings root)" "$(sort module)"
	same "$(jq '{ source, pmus, warnings }' root)" "$(jq '{ source: "kernel", pmus, warnings: [] }' listed)"
	! is_catalogued "$1" || predicted user 'as root'
}

# The kernel refuses our unsigned module from then on.
under_lockdown() {
	equals_module "$1" 'mount -t securityfs none /sys/kernel/security
		echo integrity >/sys/kernel/security/lockdown
		insmod /job/perf_generic_events.ko && exit 1
		cat /sys/kernel/security/lockdown >lockdown'
	grep -F '[integrity]' lockdown
}

# Of the CPUs of each kind, the first is offline.
with_offline_cpus() {
	equals_module "$1" "for cpu in $2; do echo 0 >/sys/devices/system/cpu/cpu\$cpu/online; done"
}

# Each BPF program takes the next id, so a new one shows whether others came between.
leaves_nothing() {
	collect "$1" 'rmmod perf_generic_events; bpf-objects >start
		su nobody -c lsevents >/dev/null; lsevents --cpu zen4 >/dev/null
		SYSFS_PATH=/sys lsevents >/dev/null; PERF_CPUID=GenuineIntel-6-7E-5 lsevents >/dev/null
		insmod /job/perf_generic_events.ko; lsevents >/dev/null; rmmod perf_generic_events
		bpf-objects >idle; lsevents -J >root; sleep 1; bpf-objects >after'
	jq -e '.source == "kernel"' root
	same "$(head -qn 1 start idle after | uniq | wc -l)" 1
	same "$(($(tail -n 1 idle) - $(tail -n 1 start)))" 1
	(($(tail -n 1 after) - $(tail -n 1 idle) > 1))
}

obstacles() {
	collect "$1" 'rmmod perf_generic_events
		unshare -p -f lsevents -J >namespace
		mount -t securityfs none /sys/kernel/security
		mount -t tmpfs none /sys/kernel/btf; lsevents -J >hidden; su nobody -c "lsevents -J" >user
		umount /sys/kernel/btf
		echo 3 >/proc/sys/kernel/perf_event_paranoid; unshare -r lsevents -J >denied
		echo 2 >/proc/sys/kernel/perf_event_paranoid; unshare -r lsevents -J >container
		echo confidentiality >/sys/kernel/security/lockdown; lsevents -J >locked'
	jq -e '.source == "kernel"' namespace
	predicted hidden 'has no BTF'
	predicted user 'has no BTF'
	predicted denied 'only where it may open events'
	predicted container 'outside any container'
	predicted locked 'module would make the answer exact'
}

# An event that could not be opened must not pass for one that does not exist.
out_of_files() {
	collect "$1" 'rmmod perf_generic_events; (ulimit -n 16; lsevents -J) >root'
	predicted root 'Too many open files'
}

# The object files do not matter, so they are not optimized.
builds_without() {
	for lack in CLANG=/nonexistent PKG_CONFIG_PATH="$TMP"; do
		printf 'Name: libbpf\nDescription: old\nVersion: 0.5.0\n' >"$TMP/libbpf.pc"
		rm -f "$TMP"/lsevents.obj/bpf/*
		out=$(env "$lack" make -sC "$TOP/tools/lsevents" PROGRAM="$TMP/lsevents" CFLAGS=-Werror 2>&1)
		has "$out" 'Without clang and libbpf'
		has "$("$TMP/lsevents" --cpu zen4 cycles)" event=0x76
		grep -q 'build lsevents with clang and libbpf' "$TMP/lsevents"
	done
}

need jq
need_lsevents_libraries
prebuild icelake module-btf
prebuild 'power9 arm64' debian

# Between them: offcore values, AMD's upper event bits, the edge bit, hybrids and hidden events.
on 'icelake knights-corner sandybridge silvermont zen4 alderlake vm-masked power10 biglittle' \
	"root reads what the module lists" equals_module
on 'power9 arm64' "root reads what the module lists, under lockdown=integrity" under_lockdown
for version in $OLDEST $(bases | tail -n 1); do
	BASE=$version KERNEL_SRC='' prebuild icelake module-btf
	BASE=$version KERNEL_SRC='' on 'icelake zen2' "root reads what the module lists on Linux $version" equals_module
done
on biglittle "root reads a PMU whose first CPU is offline" with_offline_cpus 2
on icelake "only root's reading of a stock kernel loads BPF, and it leaves nothing loaded" leaves_nothing
on arm64 "where root cannot read the kernel, it predicts and says why" obstacles
on icelake "root predicts rather than list only the events that it could open" out_of_files
check "exact: lsevents builds without clang or libbpf, and says so" builds_without
