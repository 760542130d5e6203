#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make lint, make test and make test-all: run the files in suites/ and count.

# shellcheck source=tools/generic-events/lib.sh
. "$(dirname "$0")/../../generic-events/lib.sh"
. "$HARNESS/build.sh"
. "$HARNESS/userland.sh"
. "$HARNESS/machine.sh"
. "$HARNESS/flavor.sh"
. "$HARNESS/check.sh"

QUICK='lint selftests stock cases harness cpuid patches perf'
SLOW='stress module perf-compat configs series packages bases'

ONLY=${MACHINE:-}
TEST_FLAVOR=${FLAVOR:-patched}
export TEST_FLAVOR THOROUGH=
case $1 in
lint) suites=lint ;;
test) suites=$QUICK ;;
test-all) suites="$QUICK $SLOW" THOROUGH=1 ;;
esac
[[ $1 != test || ! $ONLY ]] || suites='selftests cases'
[[ $TEST_FLAVOR == patched ]] || suites=selftests
suites=${TESTS:-$suites}

need git procps:pgrep
check_flavor "$TEST_FLAVOR"
read -ra names <<<"$ONLY"
for name in "${names[@]}"; do
	check_machine "$name"
done
read -ra suites <<<"$suites"
for name in "${suites[@]}"; do
	[[ " $QUICK $SLOW " == *" $name "* ]] || die "unknown suite '$name'; the suites are: $QUICK $SLOW"
done
[[ ! ${CPUID:-} ]] || die "to test a dump, use: make run CPUID=file CMD=/selftests/run.sh"
unset MACHINE FLAVOR CMD SHARE APPEND PERF TESTS

prepare_base
unlock
OUT=${TEST_OUT:-$WORK/test}
unset TEST_OUT
rm -rf "$OUT"
mkdir -p "$OUT"/{logs,tmp}
touch "$OUT"/{started,results}

# Tests run in the background, where a Ctrl-C does not reach them.
stop_tree() {
	local child children

	children=$(pgrep -P "$1") || true
	kill "$1" 2>/dev/null || true
	for child in $children; do
		stop_tree "$child"
	done
}

stop_tests() {
	local job

	for job in $(jobs -p); do
		stop_tree "$job"
	done
}
trap stop_tests EXIT

for name in "${suites[@]}"; do
	echo "# $name, at $SECONDS s"
	# shellcheck source=/dev/null # the suites are checked one by one
	. "$HARNESS/suites/$name.sh"
	wait
done

# A test that was killed has no result, and counts as failed.
skipped=$(grep -c '^ok .* # SKIP' "$OUT/results" || true)
passed=$(($(grep -c '^ok ' "$OUT/results" || true) - skipped))
failed=$(($(wc -l <"$OUT/started") - passed - skipped))
grep '^not ok' "$OUT/results" || true
echo "$passed passed, $failed failed, $skipped skipped"
((failed == 0 && passed > 0))
