# SPDX-License-Identifier: GPL-2.0
# The library's counts of known loops, as an ordinary user. host/counting/check-counter.c has the cases.

export ICOUNT=1
ALLOW_USER_READS='[ ! -e /proc/sys/kernel/perf_user_access ] || echo 1 >/proc/sys/kernel/perf_user_access'

# cases MACHINE FLAVOR CASE...
cases() {
	# With ICOUNT, Linux 6.1 hangs on x86 if it starts its other CPUs at boot.
	if [[ ${BASE:-}-$(machine_arch "$1") == 6.1-x86 ]]; then
		export APPEND=maxcpus=1
		SETUP="for cpu in 1 2 3; do echo 1 >/sys/devices/system/cpu/cpu\$cpu/online; done; ${SETUP:-:}"
	fi
	SHARE=$OUT/counter-$(machine_arch "$1") PERF=0 guest "$1" "$2" "${SETUP:-:}; /share/check-counter ${*:3}"
}

# on_kernel FLAVOR NAME
on_kernel() {
	on 'alderlake biglittle' "$2, a loop has its true total on each core type, in threads and in children" \
		cases "$1" types sharing pieces process thread_alone command one_read refusals
	on 'alderlake biglittle' "$2, held or too few counters give a marked estimate or no count" \
		cases "$1" too_many held_counter held_from_child
	SETUP=$ALLOW_USER_READS on 'alderlake biglittle' "$2, user reads are whole, also after a move" \
		cases "$1" user_reads types pieces
	on alderlake "$2, an event that one core type lacks has no total" cases "$1" one_type_lacks
}

ONLY='' prebuild 'alderlake biglittle' patched
for arch in x86 arm64; do
	install -dm 755 "$OUT/counter-$arch"
	link_with_library $arch "$OUT/counter-$arch/check-counter" -Wl,--wrap=read -I"$WORK/patched/$SELFTESTS" \
		"$HARNESS/host/counting/check-counter.c" "$WORK/patched/$SELFTESTS/lib.c"
done

on_kernel patched 'with the series'
on neoverse-n1 "a zero that cannot be true is no count" cases patched false_zero
on zen4 "a broken event has no count, and fails no other" cases patched broken
[[ $THOROUGH ]] || exit 0

prebuild 'alderlake biglittle' stock
on_kernel stock 'on the stock kernel'
wait
export BASE=$STOCK_ONLY KERNEL_SRC=''
ICOUNT='' prebuild 'alderlake biglittle' stock
on_kernel stock "on Linux $STOCK_ONLY"
