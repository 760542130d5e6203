# SPDX-License-Identifier: GPL-2.0
# Read a machine's description, and turn it into arguments for QEMU and the kernel.

MACHINES=${MACHINES_CONF:-$HARNESS/machines.conf}

machine_names() { sed -n 's/^\[\(.*\)\]$/\1/p' "$MACHINES"; }

# machine_get NAME KEY [DEFAULT]: its values, one to a line; failing that, those of
# the machine that it is like.
machine_get() {
	local like

	git config -f "$MACHINES" --get-all "$1.$2" && return
	like=$(git config -f "$MACHINES" "$1.like") || { printf %s "${3:-}" && return; }
	machine_get "$like" "${@:2}"
}

machine_arch() { machine_get "$1" arch x86; }

# Does the base know this machine's CPU?
base_knows() { printf '%s\n' "$(machine_get "$1" since 0)" "$SERIES" | sort -VC; }

check_machine() {
	[[ $'\n'$(machine_names)$'\n' == *$'\n'"$1"$'\n'* ]] ||
		die "unknown machine '$1'; the machines are: $(machine_names | xargs)"
}

# import_cpuid FILE DIR: describe the dump's CPU in DIR, as the machine "dump".
import_cpuid() {
	local tool=$BUILD/host/cpuid-import

	need gcc libc6-dev:/usr/include/stdio.h
	lock "$BUILD/host"
	once "$tool.done" "$(digest "$HARNESS"/host/cpuid-*)" gcc -O2 -Wall -Wextra -o "$tool" "$HARNESS"/host/cpuid-*.c
	unlock
	MACHINES=$2/machine.conf
	"$tool" "$1" >"$MACHINES"
}

# ARCH_args NAME DIR: set QEMU, CMDLINE and PORTS, the guest's terminals for the
# chardevs out, err and status. DIR takes temporary files.
x86_args() {
	local cores key value

	need qemu-system-x86:qemu-system-x86_64
	cores=$(machine_get "$1" cores 00)
	# The levels make QEMU answer 0, not another leaf, where the simulator has no say.
	QEMU=(qemu-system-x86_64 -M 'microvm,acpi=off,isa-serial=off,rtc=on' -bios qboot.rom -smp "${#cores}"
		-cpu "qemu64,$(machine_get "$1" cpu),level=0x23,xlevel=0x80000022,hypervisor=$(
			machine_get "$1" hypervisor false)")
	for key in console out err status; do
		QEMU+=(-device "isa-serial,chardev=$key")
	done
	export PORTS='ttyS1 ttyS2 ttyS3'
	CMDLINE="console=ttyS0 reboot=t tsc=reliable no_timer_check pmu_sim.cores=$cores"
	[[ ${ICOUNT:-0} == 0 ]] || CMDLINE+=' pmu_sim.icount'
	for key in leaf caps fault; do
		while read -r value; do
			CMDLINE+=" pmu_sim.$key=${value// /,}"
		done < <(machine_get "$1" $key)
	done
}

powerpc_args() {
	need qemu-system-ppc:qemu-system-ppc64
	# Any -prom-env makes QEMU format the NVRAM, which the kernel otherwise warns of.
	QEMU=(qemu-system-ppc64 -smp 2 -cpu "$(machine_get "$1" cpu)" -prom-env 'auto-boot?=true'
		-M 'pseries,x-vof=on,cap-cfpc=broken,cap-sbbc=broken,cap-ibs=broken,cap-ccf-assist=off'
		-serial chardev:console -serial chardev:out -serial chardev:err -serial chardev:status)
	export PORTS='hvc1 hvc2 hvc3' CMDLINE=console=hvc0
}

# virtio_ports DEVICE: the three terminals, on that kind of virtio-serial.
virtio_ports() {
	QEMU+=(-device "$1" -device 'virtconsole,chardev=out' -device 'virtconsole,chardev=err'
		-device 'virtconsole,chardev=status')
	export PORTS='hvc0 hvc1 hvc2'
}

# board NAME CONSOLE COMMAND...: with the machine's CPUs, and the console on its first serial port.
board() {
	BOARD=("${@:3}" -smp "$(machine_get "$1" cpus 2)" -cpu "$(machine_get "$1" cpu)")
	QEMU=("${BOARD[@]}" -serial chardev:console) CMDLINE=console=$2
}

# virt_board NAME CONSOLE COMMAND...: QEMU's board "virt".
virt_board() {
	board "$@"
	virtio_ports virtio-serial-device,bus=virtio-mmio-bus.0
	# Only then are instructions counted.
	[[ ${ICOUNT:-} == 0 || $(machine_get "$1" icount) == false ]] || QEMU+=(-icount 0)
}

# arm_device_tree NAME DIR: the machine's own, or QEMU's with another PMU.
arm_device_tree() {
	local said

	[[ $(machine_get "$1" dts)$(machine_get "$1" compatible) ]] || return 0
	need device-tree-compiler:dtc
	if [[ $(machine_get "$1" dts) ]]; then
		dtc -q -o "$2/machine.dtb" "$HARNESS/$(machine_get "$1" dts)"
	else
		said=$(env -C "$2" "${BOARD[@]}" -M dumpdtb=machine.dtb -nodefaults -display none 2>&1) ||
			die "QEMU failed: $said"
		fdtput -ts "$2/machine.dtb" /pmu compatible "$(machine_get "$1" compatible)"
		# QEMU wires PPI 7 for an Armv7 CPU too, but does not describe it.
		fdtput -tx "$2/machine.dtb" /pmu interrupts 1 7 4
	fi
	QEMU+=(-dtb "$2/machine.dtb")
}

arm64_args() {
	local key value

	need qemu-system-arm:qemu-system-aarch64
	virt_board "$1" ttyAMA0 qemu-system-aarch64 -M virt,gic-version=3
	for key in pmceid0 pmceid1 counters; do
		value=$(machine_get "$1" $key)
		CMDLINE+=${value:+ pmu_sim.$key=$value}
	done
	arm_device_tree "$@"
}

arm_args() {
	need qemu-system-arm
	virt_board "$1" ttyAMA0 qemu-system-arm -M virt,highmem=off
	arm_device_tree "$@"
}

riscv_args() {
	need qemu-system-riscv64
	virt_board "$1" ttyS0 qemu-system-riscv64 -M virt
}

# QEMU 7.2 prints nothing for a LoongArch kernel, so Debian 12 gets a later one below build/.
loongarch_args() {
	local dir=$BUILD/debian/qemu-loongarch qemu=(qemu-system-loongarch64)

	need qemu-system-misc:qemu-system-loongarch64
	if [[ $("${qemu[0]}" --version) == *' version 7.'* ]]; then
		(lock "$BUILD/debian-tools" && once "$dir.done" fetched suite_packages "$dir" "$(dpkg --print-architecture)" \
			bookworm-backports qemu-system-{misc,common,data})
		qemu=(env QEMU_MODULE_DIR="$(echo "$dir"/usr/lib/*/qemu)" "$dir/usr/bin/${qemu[0]}" -L "$dir/usr/share/qemu")
	fi
	board "$1" ttyS0 "${qemu[@]}" -M virt
	QEMU+=(-serial chardev:out -serial chardev:err -serial chardev:status)
	export PORTS='ttyS1 ttyS2 ttyS3'
}

mips_args() {
	need qemu-system-mips:qemu-system-mipsel
	board "$1" ttyS0 qemu-system-mipsel -M malta
	virtio_ports virtio-serial-pci
	# The P5600 has only the newer encoding of NaN, and Debian's programs the older.
	CMDLINE+=' ieee754=relaxed'
}

s390_args() {
	# Debian 13 has it in a package of its own, on which this one depends.
	need qemu-system-misc:qemu-system-s390x
	board "$1" ttysclp0 qemu-system-s390x -M s390-ccw-virtio
	virtio_ports virtio-serial-ccw
}

# qemu_lacks NAME: only a machine that is marked as retired may be missing.
qemu_lacks() {
	[[ $(machine_get "$1" retired) ]] || return
	"$(machine_arch "$1")_args" "$1" "$BUILD"
	[[ $("${QEMU[0]}" -cpu help) != *" $(machine_get "$1" cpu) "* ]]
}
