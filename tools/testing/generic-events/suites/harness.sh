# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # that nothing expands these is the test
# make run, make test and make bench themselves: text passes through, and none passes by accident.

CRASH=/sys/kernel/debug/provoke-crash/DIRECT

default_run() {
	mk run >"$TMP/out"
	grep -E '^cpu/format/offcore_rsp +config1:0-63$' "$TMP/out"
	grep -E '^cpu/events/llc_load_misses +event=0xb7,umask=0x01,offcore_rsp=0x[0-9a-f]+$' "$TMP/out"
}

text_stays_text() {
	mk run CMD='x=1; printf "%s|" "$x" '\''$(shell touch '"$TMP"'/ran) `a` \n #'\'' $$x
		printf "\0\r\377"; echo noise >&2; sleep 100 &' >"$TMP/out" 2>"$TMP/err"
	sed 's/|[0-9]*x|/|PIDx|/' "$TMP/out" | cmp - <(printf '1|$(shell touch %s/ran) `a` \\n #|PIDx|\0\r\377' "$TMP")
	has "$(<"$TMP/err")" noise
	[[ ! -e $TMP/ran ]] || fail "make expanded CMD"
}

long_output_is_whole() { mk run MACHINE="$1" CMD='seq 20000' | cmp - <(seq 20000); }

share_and_append() {
	printf '#!/bin/sh\necho shared\n' | install -D /dev/stdin "$TMP/my files/sub/a b"
	same "$(HOME=$TMP mk run SHARE=\~/'my files' APPEND='one=1 two=2' CMD='"/share/sub/a b"; id -u
		grep -o "one=1 two=2" /proc/cmdline; ls /sys/class/net 2>&-; :' | xargs)" 'shared 0 one=1 two=2'
}

# Typed only at the prompt: a serial port drops what comes before it is opened.
shell_answers() {
	{
		until grep -qs '# ' "$TMP/screen" || [[ -e $TMP/ended ]]; do sleep 0.2; done
		printf 'echo $((6 * 7))answer; exit\n'
	} | (timeout 300 make -s -C "$TOP" shell PERF=0 | tee "$TMP/screen" || true; touch "$TMP/ended")
	has "$(<"$TMP/screen")" 42answer
}

# crashes MESSAGE COMMAND [VARIABLE=VALUE...]: and the message names the console log.
crashes() {
	refuses "$1" mk run CMD="$2" "${@:3}"
	grep -q 'Linux version' "$(sed -n 's/.*console log: //p' "$TMP/said")"
}

bad_variables() {
	refuses skylake mk run MACHINE=skylak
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

bad_paths() {
	sandbox
	HOME=$TMP refuses "'$TMP/none' does not exist" mk run KERNEL_SRC=\~/none
	refuses 'not a Linux source tree' mk run KERNEL_SRC="$TOOLS"
	refuses 'not a whole tar archive' mk run KERNEL_SRC="$TOP/README.md"
	tar -C "$TOP" -czf "$TMP/other.tgz" patches
	refuses 'does not hold a Linux' mk run KERNEL_SRC="$TMP/other.tgz"
	sed -i 's/^out:/away:/' "$LINUX/kernel/events/core.c"
	refuses 'all-of-its.patch does not fit' mk run

	chmod a-w "$PROJECT/build"
	((EUID)) || as_user=(setpriv --bounding-set -dac_override)
	refuses "cannot write to $PROJECT/build" "${as_user[@]}" make -s -C "$PROJECT" run
	chmod u+w "$PROJECT/build"
	mv "$PROJECT" "$TMP/my project"
	PROJECT="$TMP/my project" refuses 'a path with a space' mk run
}

# What a kill leaves: some of the files, and no stamp.
unpack_is_repaired() {
	sandbox
	tar -C "$TMP" -czf "$TMP/linux.tgz" 'my linux'
	mk series KERNEL_SRC="$TMP/linux.tgz"
	rm "$PROJECT"/build/user-*/{base.done,base/kernel/events/core.c}
	mk series KERNEL_SRC="$TMP/linux.tgz"
}

# What a kill leaves: a cut object that is newer than its source.
build_is_repaired() {
	cd "$WORK/patched/obj-x86" || exit
	(lock "$WORK" && rm image.done && touch .started && sleep 0.1 && truncate -s 100 kernel/events/generic_pmu.o)
	same "$(mk run CMD='cat /sys/devices/system/cpu/cpu0/events/cycles/type')" 0
}

# The compressed kernel joins its boot code in this way.
included_binary_is_fresh() {
	mkdir "$TMP/obj"
	touch "$TMP/obj/.config"
	echo '.incbin "blob"' >"$TMP/piggy.S"
	echo 'piggy: ; $(CC) -Wp,-MMD,piggy.d $(AFLAGS_KERNEL) -c piggy.S' >"$TMP/Makefile"
	for text in former latter; do
		echo $text >"$TMP/blob"
		CCACHE_DIR=$TMP/ccache quick_kbuild "$TMP/obj" x86 piggy
		grep $text "$TMP/piggy.o"
	done
}

other_hosts() {
	fake uname 'echo aarch64'
	same "$(for arch in x86 arm64 powerpc; do cross_prefix $arch; done | xargs)" \
		'x86_64-linux-gnu- powerpc64le-linux-gnu-'
	sandbox
	sed -i 's,/etc/os-release,/dev/null,; s,SOURCE=/usr/src,SOURCE=/none,' "$PROJECT"/tools/*/lib/*.sh
	refuses KERNEL_SRC= mk series KERNEL_SRC=
}

apt_is_quiet() {
	fake grep '[[ $* == *os-release ]] || exec $real "$@"'
	fake sudo 'exec "$@"'
	fake apt-get 'echo "Unpacking $*"'
	same "$(BUILD=$TMP && mkdir "$TMP/logs" && need no-such-package 2>&1)" 'installing no-such-package'
	grep 'Unpacking .* no-such-package' "$TMP"/logs/*
}

# As the real one does, this apt-get fails where another is at work.
apt_takes_turns() {
	fake apt-get "mkdir $TMP/busy && sleep 1 && rmdir $TMP/busy"
	mkdir "$TMP/logs"
	BUILD=$TMP private_apt amd64 &
	other=$!
	BUILD=$TMP private_apt amd64
	wait "$other"
}

pahole_only_with_vmlinux() {
	# shellcheck disable=SC2317 # build_module calls it
	need() { die "needs $*"; }
	echo CONFIG_DEBUG_INFO_BTF_MODULES=y >"$TMP/.config"
	echo modules: >"$TMP/Makefile"
	build_module "$TMP" "$TMP/module"
	touch "$TMP/vmlinux"
	refuses pahole build_module "$TMP" "$TMP/module"
}

# The guests are played by a script, which fails or falls silent for one figure.
bench_invents_nothing() {
	sandbox
	for fault in 'exit 1' 'exit 0' 'echo 0; echo 80; exit'; do
		printf '#!/bin/bash\n! grep -qs 80 build/bench.conf || { %s; }\n%s\n' "$fault" \
			'sed "1d; s/.*/$(date +%s%6N)/" <<<"$CMD"' >"$PROJECT/${HARNESS#"$TOP"}/make-run.sh"
		rm -f "$PROJECT/build/bench.conf"
		refuses cpus mk bench
		has "$(<"$TMP/said")" 'alderlake: `perf stat true`'
		lacks "$(<"$TMP/said")" 'with 80 CPUs'
	done
}

narrow_test_says_so() {
	sandbox
	echo 'check one true' | tee "$PROJECT/${HARNESS#"$TOP"}"/suites/{selftests,follow,cases}.sh
	has "$(mk test MACHINE=skylake)" 'left out: the kernel code for' 'arm64,' 'perf (' 'the module (' '3 passed'
	echo 'false; check two true' >"$PROJECT/${HARNESS#"$TOP"}/suites/cases.sh"
	has "$(mk test MACHINE=skylake || echo and fails)" $'2 passed, 1 failed, 0 skipped\nand fails'
}

# The second run starts and ends while the first is in its check.
runs_keep_apart() {
	sandbox
	echo "slow() { echo mine >\$TMP/file; touch $TMP/began; until [[ -e $TMP/ended ]]; do sleep 0.1; done
		grep mine \$TMP/file; }; check slow slow" >"$PROJECT/${HARNESS#"$TOP"}/suites/facts.sh"
	echo 'check quick true' >"$PROJECT/${HARNESS#"$TOP"}/suites/names.sh"
	mk test TESTS=facts >"$TMP/first" &
	timeout 60 sh -c 'until [ -e "$0" ]; do sleep 0.1; done' "$TMP/began"
	mk test TESTS=names >"$TMP/second" || true
	touch "$TMP/ended"
	wait $!
	same "$(tail -qn 1 "$TMP"/{first,second} | uniq)" '1 passed, 0 failed, 0 skipped'
}

# Each suite notes that it ran, and the last one fails for as long as a file is missing.
test_all_goes_on() {
	sandbox
	for name in $HOST $QUICK $MORE $SLOW; do
		echo "echo $name >>$TMP/ran; check $name test $name != ${SLOW##* } -o -e $TMP/mended" \
			>"$PROJECT/${HARNESS#"$TOP"}/suites/$name.sh"
	done
	all=$(wc -w <<<"$HOST $QUICK $MORE $SLOW")
	total() { : >"$TMP/ran" && { mk test-all || true; } | tail -n 1 && wc -l <"$TMP/ran"; }

	same "$(total | xargs)" "$((all - 1)) passed, 1 failed, 0 skipped $all"
	same "$(total | xargs)" "$((all - 1)) passed, 1 failed, 0 skipped 1"
	echo >>"$PROJECT/README.md"
	same "$(total | xargs)" "$((all - 1)) passed, 1 failed, 0 skipped $all"
	touch "$TMP/mended"
	same "$(total | xargs)" "$all passed, 0 failed, 0 skipped 1"
	same "$(total | xargs)" "$all passed, 0 failed, 0 skipped $all"
}

# must_fail COMMAND...: in a process of its own, since bash ignores errors all through a condition.
must_fail() {
	"$@" >/dev/null &
	! wait $! || fail "this passed: $*"
}

helpers_can_fail() {
	must_fail same a b
	must_fail same '' ''
	must_fail has text missing
	must_fail has text ''
	must_fail lacks text ex
	must_fail lacks '' anything
	must_fail silent false
	must_fail silent echo noise
	must_fail refuses cause true
	must_fail refuses cause die 'another reason'
}

help_is_complete() {
	mk help >"$TMP/help"
	for word in $(machine_names) $(bases) $FLAVORS $HOST $QUICK $MORE $SLOW \
		$(make -C "$TOP" -pn help | sed -n 's/^\(\.PHONY:\|TEXT :=\)//p'); do
		grep -qw -- "$word" "$TMP/help" || fail "make help lacks $word"
	done
}

check "harness: make run prints format/ and events/" default_run
check "harness: CMD and its output pass unchanged" text_stays_text
on 'skylake power8 arm64' "long output is whole" long_output_is_whole
check "harness: SHARE, with a ~, and APPEND" share_and_append
check "harness: make shell gives a prompt" shell_answers
check "harness: a failing command fails" crashes 'status 3' 'exit 3'
check "harness: a warning fails" crashes WARNING "echo WARNING >$CRASH"
check "harness: a warning that the kernel survives fails" crashes WARNING "echo WARNING >$CRASH" APPEND=panic_on_warn=0
check "harness: a panic fails" crashes 'Kernel panic' "echo PANIC >$CRASH"
check "harness: a hang fails" crashes hung "echo HARDLOCKUP >$CRASH" TIMEOUT=10
check "harness: a guest that reboots early fails" crashes 'stopped before' 'reboot -f'
check "harness: bad variables are refused" bad_variables
check "harness: a bad KERNEL_SRC, build/ or project path is refused" bad_paths
check "harness: an interrupted unpack is repaired" unpack_is_repaired
check "harness: the compiler's cache gives no stale copy of an included binary" included_binary_is_fresh
check "harness: an arm64 host, and another distribution" other_hosts
check "harness: apt's output goes to a log" apt_is_quiet
check "harness: two commands may read Debian's lists at once" apt_takes_turns
check "harness: the module needs pahole only with a vmlinux" pahole_only_with_vmlinux
check "harness: make bench fails rather than invent a figure" bench_invents_nothing
check "harness: a narrow test says what it left out, and a broken suite fails" narrow_test_says_so
check "harness: two runs of make test do not disturb each other" runs_keep_apart
check "harness: make test-all goes on where it stopped, unless the tree has changed" test_all_goes_on
check "harness: each helper fails when it should" helpers_can_fail
check "harness: make help is complete" help_is_complete
wait
check "harness: an interrupted build is repaired" build_is_repaired
