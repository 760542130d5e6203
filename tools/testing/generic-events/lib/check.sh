# SPDX-License-Identifier: GPL-2.0
# What a suite is written with. Each suite and each check is a process of its own, free
# to set variables and change directory. Logs go to $OUT, and results to $TALLY.

SKIP_STATUS=77 LABEL=''
# For the guests' kernels. An x86 one that fails to calibrate the TSC has a clock of 10 ms.
# shellcheck disable=SC2034 # for the suites
NO_ALIASES=perf_generic_events.aliases=0 FINE_CLOCK=tsc_early_khz=2000000 ONE_CPU_PER_TYPE='pmu_sim.cores=01 nr_cpus=2'

fail() { echo "FAIL: $*" && exit 1; }
skip() { echo "$*" && exit $SKIP_STATUS; }

# new_out: give this run an OUT of its own, and remove those of the runs that have ended.
new_out() {
	local old

	mkdir -p "$BUILD/test"
	lock "$BUILD/test"
	for old in "$BUILD"/test/run.*; do
		flock -n "$old" rm -rf "$old" || true
	done
	OUT=$(mktemp -d "$BUILD/test/run.XXXXXX")
	exec 6<"$OUT"
	flock 6
	unlock
	mkdir "$OUT"/{logs,tmp}
}

# For the suites that need a kernel's source. What they keep in OUT is that base's.
start_tests() {
	prepare_base
	unlock
	OUT=$OUT/$SERIES
	mkdir -p "$OUT"/{logs,tmp}
}

# tally DIR...: print how many of the tests there passed, failed and were skipped.
# A test that was killed has no result, and counts as failed.
tally() {
	find "$@" \( -name started -o -name results \) -exec cat {} + | awk '/^started$/ { n++ }
		/^ok .* # SKIP/ { skipped++; next } /^ok / { passed++ }
		END { print passed + 0, n - passed - skipped, skipped + 0 }'
}

# In the background, because bash ignores errors all through a condition.
run_suite() {
	local TALLY=$TALLY/${LABEL//[^[:alnum:].]/}$1

	if [[ -e $TALLY/passed ]]; then
		echo "# $LABEL$1 has passed on this tree before"
		return
	fi
	echo "# $LABEL$1, at $SECONDS s"
	mkdir -p "$TALLY"
	rm -f "$TALLY"/{started,results}
	# shellcheck source=/dev/null # the suites are checked one by one
	(trap wait EXIT && . "$HARNESS/suites/$1.sh") &
	wait $! || { check "$1: the suite runs to its end" fail "status $?" && wait $!; }
	[[ $(tally "$TALLY") != *' 0 '* ]] || touch "$TALLY/passed"
}

run_suites() {
	for suite; do
		run_suite "$suite"
	done
}

run_check() {
	local status=0 log

	log=$(mktemp "$OUT/logs/${1//[^[:alnum:]]/-}.XXXX")
	TMP=$(mktemp -d "$OUT/tmp/XXXXXX")
	export TMP
	"${@:2}" >"$log" 2>&1 </dev/null &
	wait $! || status=$?
	case $status in
	0) echo "ok - $1" && rm -rf "$TMP" ;;
	"$SKIP_STATUS") echo "ok - $1 # SKIP $(tail -n 1 "$log")" ;;
	*) echo "not ok - $1" && { tail -n 20 "$log" | cut -c-200 && echo "in $log"; } | sed 's/^/#   /' ;;
	esac >"$log.result"
	tee -a "$TALLY/results" <"$log.result"
}

# check NAME COMMAND...: one test, with a scratch directory in TMP. It fails if
# any command in it does, and is run beside others until the next "wait".
check() {
	wait_for_a_core
	echo started >>"$TALLY/started"
	run_check "$LABEL$1" "${@:2}" &
}

# The machines that this base and this QEMU know, of those that the user chose.
machines() {
	for name in ${ONLY:-$(machine_names)}; do
		! chosen "$name" || ! base_knows "$name" || qemu_lacks "$name" || echo "$name"
	done
}

# with_stock MACHINE...: those whose stock kernel may be built. CI has time only for x86's.
with_stock() {
	for name; do
		[[ ! $THOROUGH && $(machine_arch "$name") != x86 ]] || echo "$name"
	done
}

# Nor has it time for kernels but those of x86, POWER and arm64, unless the user names such a machine.
chosen() {
	[[ " $ONLY " == *" $1 "* ]] || [[ ! $ONLY && ($THOROUGH || $(machine_arch "$1") == @(x86|powerpc|arm64)) ]]
}

# few MACHINE...: those in CI, and otherwise all.
few() { [[ $THOROUGH ]] && machines || echo "$@"; }

opts_out() { [[ $(machine_get "$1" opts-out) ]]; }
is_hybrid() { [[ $(machine_get "$1" cores) == *[1-9]* || $(machine_get "$1" dts) ]]; }
has_one_cpu() { [[ $(machine_get "$1" cpus) == 1 ]]; }
# QEMU has no counters for these, so ours count the time.
has_soft_pmu() { [[ $(machine_arch "$1") == @(loongarch|mips|s390) ]]; }
has_module() { ! has_soft_pmu "$1"; }
# Has the history their mappings, and have the facts their meanings?
is_catalogued() { [[ $1 != @(pentium4|knights-corner) ]] && ! has_soft_pmu "$1"; }
has_encodings() { ! opts_out "$1" && [[ $(machine_arch "$1") != riscv ]]; }

# those TEST MACHINE...: the machines of which TEST holds.
those() {
	for name in "${@:2}"; do
		! "$1" "$name" || echo "$name"
	done
}

# on MACHINES NAME COMMAND [ARG...]: on each that was chosen, check COMMAND MACHINE ARG...
on() {
	for name in $1; do
		if ! chosen "$name" || ! base_knows "$name"; then
			continue
		elif qemu_lacks "$name"; then
			check "$name: $2" skip "this QEMU no longer has its CPU"
		else
			check "$name: $2" "$3" "$name" "${@:4}"
		fi
	done
}

# prebuild MACHINES FLAVOR...: outside any test, where its progress shows.
prebuild() {
	for name in $1; do
		for flavor in "${@:2}"; do
			! chosen "$name" || guest "$name" "$flavor" true || true
		done
	done
}

# The newest base has lists for the most CPUs.
newest_tree() { BASE=$(bases | sort -V | tail -n 1) KERNEL_SRC='' prepare_base && echo "$PRISTINE"; }

# mk ARG...: one of our commands, as a user runs it.
mk() { make -s -C "${PROJECT:-$TOP}" "$@"; }

# same GOT WANTED, has TEXT PART..., and lacks TEXT PART. A command that fails within an argument
# goes unnoticed, so lacks takes only a variable, and none accepts an empty text. For that, use silent.
same() {
	[[ $2 ]] || fail "there is no text to compare with: $1"
	diff -u --label wanted --label got <(printf '%s\n' "$2") <(printf '%s\n' "$1")
}
lacks() {
	[[ $1 ]] || fail "there is no text to look for '$2' in"
	[[ $1 != *"$2"* ]] || fail "'$2' is in: $1"
}
has() {
	local part

	for part in "${@:2}"; do
		[[ $part && $1 == *"$part"* ]] || fail "no '$part' in: $1"
	done
}

# silent COMMAND...: it succeeds, and prints nothing.
silent() {
	"$@" >"$TMP/said" 2>&1 || fail "status $?: $(<"$TMP/said")"
	[[ ! $(<"$TMP/said") ]] || fail "$1 printed: $(<"$TMP/said")"
}

# refuses MESSAGE COMMAND...: it fails with one error, which says MESSAGE.
refuses() {
	"${@:2}" >"$TMP/said" 2>&1 &
	! wait $! || fail "accepted: ${*:2}"
	same "$(grep -c '^error: ' "$TMP/said")" 1 || fail "not one error: $(<"$TMP/said")"
	has "$(grep '^error: ' "$TMP/said")" "$1"
}

# fake PROGRAM SCRIPT: put a bash script in its place. There, $real is the program.
fake() {
	printf '#!/bin/bash\nreal=%s\n%s\n' "$(PATH=${PATH#"$TMP/bin:"} command -v "$1")" "$2" |
		install -D /dev/stdin "$TMP/bin/$1"
	PATH=$TMP/bin:${PATH#"$TMP/bin:"}
}

# survey MACHINE [FLAVOR]: enter the directory with the results of guest/survey.sh.
# One boot serves all the tests that look at that machine.
survey() {
	mkdir -p "$OUT/survey/$1-${2:-patched}"
	cd "$_" || exit
	(
		flock 7
		[[ ! -e finished ]] || exit 0
		APPEND=kunit.enable=1 CONSOLE_LOG=$PWD/console guest "$1" "${2:-patched}" survey | tar -xmzf -
		touch finished
	) 7>lock
}

# says MACHINE COMMAND TEXT...: its output, on either stream, has each TEXT, give
# or take line breaks. The output stays in $out.
says() {
	out=$(guest "$1" "${KERNEL:-patched}" "{ $2; } 2>&1" | tr -s ' \n\t' ' ')
	has "$out" "${@:3}"
}

# uevents MACHINE FLAVOR COMMAND: there, "logged COMMAND" prints the last uevent of a PMU that
# COMMAND caused, and whether that PMU's events were listed.
# shellcheck disable=SC2016 # for the guest's shell
uevents() {
	guest "$1" "$2" 'printf "%s\n" "#!/bin/sh" "[ \$SUBSYSTEM != event_source ] ||
		echo \$ACTION \${DEVPATH##*/} \$(ls /sys\$DEVPATH | grep generic) >>/tmp/log" >/tmp/helper
		chmod +x /tmp/helper; echo /tmp/helper >/sys/kernel/uevent_helper; touch /tmp/log
		logged() { "$@"; for try in $(seq 50); do [ -s /tmp/log ] || sleep 0.1; done; sleep 0.5
			tail -n 1 /tmp/log; : >/tmp/log; }
		'"$3"
}

# skips_fairly MACHINE: the machine gives a reason for each skip in the KTAP report on standard input.
skips_fairly() {
	local fair='need the series'

	! has_one_cpu "$1" || fair+='|no CPU can go offline'
	is_hybrid "$1" || fair+='|only one core type'
	# The suite "follow" boots x86 with ICOUNT=1, and allows no skip.
	[[ $(machine_arch "$1") != x86 ]] || fair+='|does not get its true count'
	silent sed -E "/SKIP/!d; /$fair/d"
}

# passes_on NAME FLAVOR TEST KEY=VALUE...: the selftests and TEST, on a variant of a machine.
passes_on() {
	printf '%s\n' '[variant]' "like = $1" "${@:4}" | cat "$MACHINES" - >"$TMP/machines.conf"
	out=$(MACHINES_CONF=$TMP/machines.conf guest variant "$2" "$3 && /selftests/run.sh") || fail "$out"
	out=$(grep -vE 'no PMU has instructions|only one core type' <<<"$out")
	lacks "$out" SKIP
}

# as_patched MACHINE: filter a stock kernel's snapshot through the fixes of the series.
as_patched() { sed -e 's/\(\\x00\)*$//' -e "$(machine_get "$1" corrected)"; }

# Filter out of a snapshot what only the series adds. Armv7 has no caps/ of its own.
without_counters() { grep -vE '^([^/]+/caps/(general|fixed)_counters|armv7[^/]+/caps) '; }

# kunit_passed CONSOLE SUITE...: just those suites ran, and all their tests passed.
kunit_passed() {
	report=$(tr -d '\r' <"$1" | python3 -B "$PRISTINE/tools/testing/kunit/kunit.py" parse) || fail "$report"
	same "$(sed -n 's/.*= \[PASSED\] \(.*\) =.*/\1/p' <<<"$report" | xargs)" "${*:2}"
	grep -E 'Ran ([1-9][0-9]*) tests: passed: \1$' <<<"$report" || fail "$report"
}

# checkpatch asks a repository about licences, and leaves a cache where it runs.
checkpatch() {
	GIT_DIR=/nonexistent env -C "$TMP" "$PRISTINE/scripts/checkpatch.pl" --root="$PRISTINE" --strict \
		--quiet --terse --no-summary --show-types "$@"
}

# Have mk work in a copy of the project, on a tree of just the files that the series touches.
sandbox() {
	PROJECT=$TMP/project LINUX="$TMP/my linux"
	export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=$TMP
	rsync -a --exclude=/build --exclude=/.git "$TOP/" "$PROJECT"
	copy_touched "$LINUX"
	cp "$PRISTINE"/{Makefile,Kbuild} "$LINUX"
	export KERNEL_SRC=$LINUX
}
