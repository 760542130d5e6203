# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# CPUID=file, on dumps that are made here.

# one_cpu NUMBER CORE_TYPE: an Alder Lake CPU as cpuid -r prints it, padded to
# the 80 lines of a real one.
one_cpu() {
	local line='   0x%08x 0x%02x: eax=0x%08x ebx=0x%08x ecx=0x%08x edx=0x%08x\n'

	echo "CPU $1:"
	# shellcheck disable=SC2059,SC2086 # one format, for rows of six words
	printf "$line" 0 0 0x20 0x756e6547 0x6c65746e 0x49656e69 1 0 0x90672 0 0 0 $PADDING \
		7 0 0 0 0 0x8000 0xa 0 0x07300605 0 7 0x8603 0x1a 0 "$2" 0 0 0 \
		0x80000000 0 0x80000008 0 0 0 0x80000008 0 0x302e 0 0 0
}

# dump P_CORES E_CORES
dump() {
	local cpu PADDING

	PADDING=$(printf '0xd %d 0 0 0 0 ' {0..72})
	for ((cpu = 0; cpu < $1 + $2; cpu++)); do
		one_cpu $cpu $((cpu < $1 ? 0x40000001 : 0x20000001))
	done
}

imported() {
	import_cpuid "$1" "$TMP"
	cat "$MACHINES"
}

big_dump_boots() {
	dump 512 512 >"$TMP/my \$dump"
	same "$(mk run CPUID="$TMP/my \$dump" CMD='/selftests/run.sh >&2 && cat /sys/devices/cpu_*/cpus' |
		xargs)" '2-3 0-1'
}

own_cpu_boots() {
	[[ $(uname -m) == x86_64 ]] || skip "cpuid runs on x86 only"
	cpuid -r -1 >"$TMP/dump"
	same "$(mk run CPUID="$TMP/dump" CMD='grep -Em3 "^(vendor_id|cpu family|model)" /proc/cpuinfo')" \
		"$(grep -Em3 '^(vendor_id|cpu family|model)' /proc/cpuinfo)"
}

saved_otherwise() {
	local clean edit

	dump 2 2 >"$TMP/clean"
	clean=$(imported "$TMP/clean")
	has "$clean" 'cores = 0011'
	# shellcheck disable=SC2016 # a shell prompt
	for edit in 's/$/\r/' 's/.*/\U&/' G '1i$ cpuid -r' '1iCPU: my laptop\n' '1s/^/\xef\xbb\xbf/' \
		's/^ */\t/; s/$/  /' '/^CPU/d'; do
		sed "$edit" "$TMP/clean" >"$TMP/edited"
		same "$(imported "$TMP/edited")" "$clean"
	done
	same "$(imported <(head -c -1 "$TMP/clean"))" "$clean"
}

bad_dumps() {
	local size

	dump 1 1 >"$TMP/whole"
	refuses 'cannot be read' mk run CPUID="$TMP/none"
	refuses 'cannot be read' mk run CPUID="$TMP"
	refuses 'is empty' mk run CPUID=/dev/null
	refuses 'limit of 32 MiB' mk run CPUID=/dev/zero
	refuses "not the output of 'cpuid -r'" mk run CPUID=/proc/cpuinfo
	refuses 'not both' mk run CPUID="$TMP/whole" MACHINE=zen2
	iconv -t UTF-16 "$TMP/whole" >"$TMP/dump"
	refuses UTF-16 mk run CPUID="$TMP/dump"
	sed 's/0x756e6547/0x222c2428/' "$TMP/whole" >"$TMP/dump"
	refuses 'no vendor name' mk run CPUID="$TMP/dump"

	for size in -c-3 -c-40 -n-1 -n-30 -n3 -n82; do
		head "$size" "$TMP/whole" >"$TMP/dump"
		refuses 'cut short' mk run CPUID="$TMP/dump"
	done
}

[[ $(uname -m) != x86_64 ]] || need cpuid
check "cpuid: a dump of 1024 hybrid CPUs boots and passes" big_dump_boots
check "cpuid: this machine's own dump boots" own_cpu_boots
check "cpuid: a dump as people save it reads the same" saved_otherwise
check "cpuid: bad dumps are refused" bad_dumps
