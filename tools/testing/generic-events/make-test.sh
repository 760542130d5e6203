#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make lint, make test and make test-all: run the files in suites/ and count.

. "$(dirname "$0")/lib/harness.sh"
. "$HARNESS/lib/check.sh"

QUICK='lint selftests stock cases module harness cpuid patches perf meanings recordings lsevents predictions'
SLOW='stress perf-compat configs series packages bases models catalogue'
# These need no kernel, and make do with the time that the builds leave idle.
IDLE='patches lsevents'

ONLY=${MACHINE:-} TEST_FLAVOR=${FLAVOR:-patched}
# Whoever names a suite gets all of it.
# shellcheck disable=SC2034 # for the suites
THOROUGH=${TESTS:-$([[ $1 != test-all ]] || echo 1)}
case $1 in
lint) suites=lint ;;
test) suites=$QUICK && [[ ! $ONLY ]] || suites='selftests cases' ;;
test-all) suites="$QUICK $SLOW" ;;
esac
[[ $TEST_FLAVOR == patched ]] || suites=selftests
read -ra suites <<<"${TESTS:-$suites}"
read -ra names <<<"$ONLY"

need git procps:pgrep python3
check_flavor "$TEST_FLAVOR"
for name in "${names[@]}"; do
	check_machine "$name"
done
for name in "${suites[@]}"; do
	[[ " $QUICK $SLOW " == *" $name "* ]] || die "unknown suite '$name'; the suites are: $QUICK $SLOW"
done
[[ ! ${CPUID:-} ]] || die "to test a dump, use: make run CPUID=file CMD=/selftests/run.sh"
unset MACHINE FLAVOR CMD SHARE APPEND PERF TESTS

start_tests
TALLY=$OUT/tally
mkdir "$TALLY"
touch "$TALLY"/{started,results}

# Tests run in the background, where a Ctrl-C does not reach them.
stop_below() {
	local child

	for child in $(pgrep -P "$1"); do
		kill -STOP "$child" 2>/dev/null || continue
		stop_below "$child"
		kill "$child" && kill -CONT "$child"
	done
}
trap 'stop_below $$ 2>/dev/null || true' EXIT

idle=()
for name in "${suites[@]}"; do
	[[ " $IDLE " != *" $name "* ]] || idle+=("$name")
done
(renice -n 19 $BASHPID >/dev/null && run_suites "${idle[@]}") &
for name in "${suites[@]}"; do
	[[ " $IDLE " == *" $name "* ]] || run_suites "$name"
done
wait

# A narrow run compiles only what its machines boot, so it can pass with a broken edit.
if [[ $ONLY ]]; then
	left=$(printf '%s\n' "${!UNAME[@]}" | sort | grep -vxF "$(for name in $(machines); do
		machine_arch "$name" | xargs; done)" | sed 's/.*/the kernel code for &,/' | xargs) || true
	[[ ${suites[*]} == *@(perf|meanings|recordings)* ]] || left+=' perf (TESTS=perf),'
	[[ "${suites[*]} $TEST_FLAVOR" == *module* ]] || left+=' the module (TESTS=module),'
	[[ ${suites[*]} == *@(lsevents|predictions|catalogue)* ]] || left+=' lsevents (TESTS=lsevents),'
	echo "# left out: ${left# } the other machines; make test-all compiles and tests all"
fi

# A test that was killed has no result, and counts as failed.
skipped=$(grep -c '^ok .* # SKIP' "$TALLY/results" || true)
passed=$(($(grep -c '^ok ' "$TALLY/results" || true) - skipped))
failed=$(($(wc -l <"$TALLY/started") - passed - skipped))
grep '^not ok' "$TALLY/results" || true
echo "$passed passed, $failed failed, $skipped skipped"
((failed == 0 && passed > 0))
