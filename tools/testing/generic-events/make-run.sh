#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make run, and with "shell" make shell: build what is missing and boot a machine.

. "$(dirname "$0")/lib/harness.sh"

SHARE_LIMIT_MIB=256
KERNEL_REPORT='WARNING:|BUG:|Oops|Kernel panic|Call [Tt]race:|unchecked MSR|'
KERNEL_REPORT+='rcu: INFO:|Initramfs unpacking failed|Malformed early option'

mode=$1 machine=${MACHINE:-skylake} flavor=${FLAVOR:-patched} timeout=${TIMEOUT:-300} qemu_pid=

clean_up() {
	[[ ! $qemu_pid ]] || kill "$qemu_pid" 2>/dev/null || true
	rm -rf "$RUN"
}

check_input() {
	need git
	check_flavor "$flavor"
	[[ $timeout =~ ^[1-9][0-9]*$ ]] || die "TIMEOUT '$timeout' is not a number of seconds"

	if [[ ${CPUID:-} ]]; then
		[[ ! ${MACHINE:-} ]] || die "give MACHINE or CPUID, not both"
		import_cpuid "$CPUID" "$RUN"
		machine=dump
	else
		check_machine "$machine"
	fi

	if [[ ${SHARE:-} ]]; then
		[[ -d $SHARE ]] || die "SHARE '$SHARE' is not a directory"
		SHARE=$(realpath -- "$SHARE")
		(($(du -sm --apparent-size "$SHARE" | cut -f1) <= SHARE_LIMIT_MIB)) ||
			die "SHARE '$SHARE' holds more than the limit of $SHARE_LIMIT_MIB MiB"
	fi
}

may_use() {
	[[ $mode == shell ]] || grep -qw "$1" <<<"${CMD:-}" || { [[ ${SHARE:-} ]] && grep -rqIw "$1" "$SHARE"; }
}

# Building perf twice takes minutes, so it is left to the runs that may use it.
perf_builds() {
	if [[ ${PERF:-} == perf?(-stock) ]]; then
		echo "$PERF"
	elif [[ ${PERF:-} == 0 ]]; then
		return
	elif [[ ${PERF:-} ]] || may_use perf; then
		echo perf perf-stock
	fi
}

make_initramfs() {
	local name parts=("$WORK/guest-$arch${BARE:+-bare}.cpio")

	build_userland "$arch"
	for name in $(perf_builds); do
		build_perf "$arch" "$name"
		parts+=("$WORK/$name-$arch.cpio")
	done
	# It needs Debian's Jansson, which a prompt with the user's BusyBox must not need.
	if may_use lsevents && [[ $mode != shell || ! ${BUSYBOX:-} ]]; then
		build_lsevents "$arch"
		parts+=("$WORK/lsevents-$arch.cpio")
	fi

	echo "$PORTS" >"$RUN/root/job/ports"
	[[ $mode == shell ]] || printf %s "${CMD:-show-pmus}" >"$RUN/root/job/command"
	if [[ ${SHARE:-} ]]; then
		tar -C "$SHARE" --owner=0 --group=0 -cf "$RUN/root/job/share.tar" . ||
			die "cannot read all of SHARE '$SHARE'"
	fi
	pack "$RUN/root" | cat "${parts[@]}" - >"$RUN/initramfs"
}

boot() {
	local out=file,path=$RUN/out status=0

	[[ $mode != shell ]] || out=stdio,signal=off
	QEMU+=(-nodefaults -display none -nic none -no-reboot -accel tcg -m 1G
		-kernel "$RUN/kernel" -initrd "$RUN/initramfs" -append "$CMDLINE"
		-chardev "file,id=console,path=$log" -chardev "$out,id=out"
		-chardev "file,id=err,path=$RUN/err" -chardev "file,id=status,path=$RUN/status")
	touch "$RUN"/{out,err,status}

	if [[ $mode == shell ]]; then
		"${QEMU[@]}" 2>"$RUN/qemu" || status=$?
	else
		timeout -k 5 "$timeout" "${QEMU[@]}" </dev/null >"$RUN/qemu" 2>&1 &
		qemu_pid=$!
		tail -c +1 -f -s 0.05 --pid=$qemu_pid "$RUN/err" >&2 &
		tail -c +1 -f -s 0.05 --pid=$qemu_pid "$RUN/out" &
		wait $qemu_pid || status=$?
		qemu_pid=
		wait
	fi
	judge $status
}

# Only the token passes a run, and only with a quiet kernel.
judge() {
	local report

	report=$(grep -aE "$KERNEL_REPORT" "$log" | grep -av 'command line' | sed -n '1s/\r//p') ||
		true
	[[ ! $report ]] || die "the guest kernel reported '$report'; console log: $log"
	(($1 != 124 && $1 != 137)) || die "the guest hung: no end after $timeout s; console log: $log"
	(($1 == 0)) || die "QEMU failed: $(tail -n 1 "$RUN/qemu"); console log: $log"
	[[ $(<"$RUN/status") =~ ^finished\ ([0-9]+)$ ]] ||
		die "the guest stopped before it finished; console log: $log"
	((BASH_REMATCH[1] == 0)) ||
		die "the command exited with status ${BASH_REMATCH[1]}; console log: $log"
}

RUN=$(mktemp -d "$BUILD/run.XXXXXX")
trap clean_up EXIT
mkdir -p "$RUN/root/job"

check_input
arch=$(machine_arch "$machine")
"${arch}_args" "$machine" "$RUN"
! qemu_lacks "$machine" || die "this QEMU no longer has the CPU of machine $machine"
[[ ${ICOUNT:-0} == 0 || " ${QEMU[*]} " == *' -icount '* ]] || QEMU+=(-icount 0)
CMDLINE+=" panic=-1 panic_on_warn=1 oops=panic ${APPEND:-}"
# One less than the kernel's COMMAND_LINE_SIZE.
[[ $arch == @(arm|riscv) ]] && limit=1023 || limit=2047
((${#CMDLINE} <= limit)) ||
	die "APPEND makes the kernel command line longer than $limit bytes"

UNPATCHED=$(grep -xE 'stock|module|module-btf' <<<"$flavor" || true) prepare_base
base_knows "$machine" || die "machine $machine needs BASE=$(machine_get "$machine" since) or later"
flavor_kernel "$flavor" "$arch" "$RUN"
# The guest's programs come from a series.
[[ -d $TOP/patches/$SERIES ]] || BASE=$DEFAULT_BASE KERNEL_SRC='' prepare_base
make_initramfs
unlock

log=${CONSOLE_LOG:-$BUILD/logs/console-$machine-$flavor-${RUN##*.}.log}
boot
[[ ${CONSOLE_LOG:-} ]] || mv "$log" "$BUILD/logs/console-$machine-$flavor.log"
