# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# make run itself: it passes text through, and cannot pass by accident.

CRASH=/sys/kernel/debug/provoke-crash/DIRECT

default_run() {
	local out

	out=$(mk run)
	grep -E '^cpu/format/offcore_rsp +config1:0-63$' <<<"$out"
	grep -E '^cpu/events/llc_load_misses +event=0xb7,umask=0x01,offcore_rsp=0x[0-9a-f]+$' <<<"$out"
}

# shellcheck disable=SC2016 # that nothing expands these is the test
text_stays_text() {
	mk run CMD='x=1; printf "%s|" "$x" '\''$(shell touch '"$TMP"'/ran) `a` \n #'\'' $$x
		printf "\0\r\377"; echo noise >&2; sleep 100 &' >"$TMP/out" 2>"$TMP/err"
	same "$(sed 's/|[0-9]*x|/|PIDx|/' "$TMP/out" | od -An -c | xargs -d'\n')" \
		"$(printf '1|$(shell touch %s/ran) `a` \\n #|PIDx|\0\r\377' "$TMP" | od -An -c | xargs -d'\n')"
	has "$(<"$TMP/err")" noise
	[[ ! -e $TMP/ran ]] || fail "make expanded CMD"
}

long_output_is_whole() {
	same "$(mk run MACHINE="$1" CMD='seq 20000' | sha1sum)" "$(seq 20000 | sha1sum)"
}

share_and_append() {
	mkdir -p "$TMP/my files/sub"
	printf '#!/bin/sh\necho shared\n' >"$TMP/my files/sub/a b"
	chmod +x "$TMP/my files/sub/a b"
	same "$(mk run SHARE="$TMP/my files" APPEND='one=1 two=2' \
		CMD='"/share/sub/a b"; id -u; grep -o "one=1 two=2" /proc/cmdline; ls /sys/class/net 2>&-; :' |
		xargs)" 'shared 0 one=1 two=2'
}

# Typed only at the prompt: a serial port drops what comes before it is opened.
type_at_prompt() {
	until grep -qs '# ' "$TMP/screen" || [[ -e $TMP/ended ]]; do
		sleep 0.2
	done
	# shellcheck disable=SC2016 # for the guest's shell
	printf 'echo $((6 * 7))answer; exit\n'
}

shell_answers() {
	type_at_prompt | {
		timeout 300 make -s -C "$TOP" shell PERF=0 >"$TMP/screen" || true
		touch "$TMP/ended"
	}
	has "$(<"$TMP/screen")" 42answer
}

# crashes MESSAGE COMMAND [VARIABLE=VALUE...]
crashes() {
	local log

	refuses "$1" mk run CMD="$2" "${@:3}" CONSOLE_LOG="$TMP/console"
	log=$(<"$TMP/console")
	has "$log" 'Linux version'
}

names_the_log() {
	local said

	said=$(mk run CMD='exit 3' 2>&1) && fail "passed"
	has "$said" 'status 3'
	grep -q 'Linux version' "$(sed -n 's/.*console log: //p' <<<"$said")"
}

bad_variables() {
	refuses 'skylake' mk run MACHINE=skylak
	refuses 'unknown machine' mk run MACHINE='skylake zen2'
	refuses 'unknown machine' mk test MACHINE=nosuch
	refuses 'unknown suite' mk test TESTS=nosuch
	refuses 'unknown FLAVOR' mk run FLAVOR=mint
	refuses 'unknown BASE' mk run BASE=5.4
	refuses 'not a directory' mk run SHARE="$TMP/none"
	refuses 'not a number' mk run TIMEOUT=soon
	refuses 'longer than' mk run APPEND="$(printf %03000d 0)"
	truncate -s 300M "$TMP/big"
	refuses 'limit of 256 MiB' mk run SHARE="$TMP"
}

bad_kernel_src() {
	PROJECT=$TMP/project
	copy_project "$PROJECT"
	refuses 'does not exist' mk run KERNEL_SRC="$TMP/none"
	refuses 'not a Linux source tree' mk run KERNEL_SRC="$TOOLS"
	refuses 'not a whole tar archive' mk run KERNEL_SRC="$TOP/README.md"
	tar -C "$TOP" -czf "$TMP/other.tgz" patches
	refuses 'does not hold a Linux' mk run KERNEL_SRC="$TMP/other.tgz"

	small_tree "$TMP/linux"
	sed -i s/pmu_bus_running/bus_is_up/ "$TMP/linux/kernel/events/core.c"
	refuses 'patch core does not fit' mk run KERNEL_SRC="$TMP/linux"
}

space_in_path() {
	PROJECT="$TMP/my project"
	copy_project "$PROJECT"
	refuses 'a path with a space' mk run
}

unpack_is_repaired() {
	local dir

	PROJECT=$TMP/project
	copy_project "$PROJECT"
	small_tree "$TMP/linux"
	tar -C "$TMP" -czf "$TMP/linux.tgz" linux
	mk series KERNEL_SRC="$TMP/linux.tgz"

	# What a kill leaves: some of the files, and no stamp.
	dir=$(echo "$PROJECT"/build/user-*/)
	rm "$dir/base.done" "$dir/base/kernel/events/core.c"
	mk series KERNEL_SRC="$TMP/linux.tgz"
}

build_is_repaired() {
	local obj=$WORK/patched/obj-x86

	# What a kill leaves: a cut object that is newer than its source.
	lock "$WORK"
	rm "$obj/image.done"
	touch "$obj/.started"
	sleep 0.1
	truncate -s 100 "$obj/kernel/events/generic_pmu.o"
	unlock
	same "$(mk run CMD='cat /sys/devices/system/cpu/cpu0/events/cycles/type')" 0
}

help_is_complete() {
	local help word

	help=$(mk help)
	for word in $(machine_names) $FLAVORS $QUICK $SLOW \
		$(make -C "$TOP" -pn help | sed -n 's/^\(\.PHONY:\|TEXT :=\)//p'); do
		grep -qw -- "$word" <<<"$help" || fail "make help lacks $word"
	done
}

check "harness: make run prints format/ and events/" default_run
check "harness: CMD and its output pass unchanged" text_stays_text
for name in skylake power8 arm64; do
	check "harness: long output is whole on $name" long_output_is_whole $name
done
check "harness: SHARE and APPEND" share_and_append
check "harness: make shell gives a prompt" shell_answers
check "harness: a failing command fails, and names the log" names_the_log
check "harness: a warning fails" crashes WARNING "echo WARNING >$CRASH"
check "harness: so does one that the kernel survives" \
	crashes WARNING "echo WARNING >$CRASH; true" APPEND=panic_on_warn=0
check "harness: a panic fails" crashes 'Kernel panic' "echo PANIC >$CRASH"
check "harness: a hang fails" crashes hung "echo HARDLOCKUP >$CRASH" TIMEOUT=10
check "harness: a guest that reboots early fails" crashes 'stopped before' 'reboot -f'
check "harness: bad variables are refused" bad_variables
check "harness: a bad KERNEL_SRC is refused" bad_kernel_src
check "harness: a path with a space is refused" space_in_path
check "harness: an interrupted unpack is repaired" unpack_is_repaired
check "harness: make help is complete" help_is_complete
wait
check "harness: an interrupted build is repaired" build_is_repaired
