#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make lint, test, test-more and test-all: run the files in suites/ and count.

. "$(dirname "$0")/lib/harness.sh"
. "$HARNESS/lib/check.sh"
. "$HARNESS/lib/lsevents.sh"

# These need no kernel, not even its source, and come first.
HOST='facts layers rules replay offcore evidence lsevents formats history arm machines remedies names clouds texts measures explain property library verify'
# These need only the patched kernels.
QUICK='selftests follow counting running cases cpuid verify-live'
MORE='lint stock module harness patches perf meanings recordings predictions'
SLOW='stress perf-compat programs configs series packages shipping bases models vendor-lists topdown exact explain-live catalogue'
# This needs no QEMU, and makes do with the time that the builds leave idle.
IDLE=patches

ONLY=${MACHINE:-} TEST_FLAVOR=${FLAVOR:-patched} TESTS_NAMED=${TESTS:-}
# Whoever names a suite gets all of it.
# shellcheck disable=SC2034 # for the suites
THOROUGH=${TESTS:-$([[ $1 != test-all ]] || echo 1)}
case $1 in
lint) suites='layers lint' ;;
test) suites="$HOST $QUICK" && [[ ! $ONLY ]] || suites='selftests follow cases' ;;
test-more) suites=$MORE ;;
test-all) suites="$HOST $QUICK $MORE $SLOW" ;;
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
	[[ " $HOST $QUICK $MORE $SLOW " == *" $name "* ]] ||
		die "unknown suite '$name'; the suites are: $HOST $QUICK $MORE $SLOW"
done
[[ ! ${CPUID:-} ]] || die "to test a dump, use: make run CPUID=file CMD=/selftests/run.sh"
unset MACHINE FLAVOR CMD SHARE APPEND PERF TESTS

new_out
TALLY=$OUT/tally
# make test-all keeps its results for as long as the tree and the variables stay the same.
if [[ $1 == test-all ]]; then
	TALLY=$BUILD/test/all.$({ project_digest && echo "$ONLY $TEST_FLAVOR ${BASE:-} ${KERNEL_SRC:-}"; } |
		sha1sum | cut -c-12)
	mkdir -p "$TALLY"
	exec 5<"$TALLY"
	flock -n 5 || die "another make test-all is at work on this tree"
fi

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

host=() idle=() others=()
for name in "${suites[@]}"; do
	if [[ " $HOST " == *" $name "* ]]; then
		host+=("$name")
	elif [[ " $IDLE " == *" $name "* ]]; then
		idle+=("$name")
	else
		others+=("$name")
	fi
done

# The first builds lsevents. The others each leave a core idle at times, so two run at once.
half=$((${#host[@]} / 2))
run_suites "${host[@]:0:1}"
run_suites "${host[@]:1:half ? half - 1 : 0}" &
run_suites "${host[@]:half ? half : 1}"
wait
if ((${#idle[@]} + ${#others[@]})); then
	start_tests
	(renice -n 19 $BASHPID >/dev/null && run_suites "${idle[@]}") &
	run_suites "${others[@]}"
	wait
fi

# A narrow run compiles only what its machines boot, so it can pass with a broken edit.
if [[ $ONLY && ${SERIES:-} ]]; then
	left=$(printf '%s\n' "${!UNAME[@]}" | sort | grep -vxF "$(for name in $(machines); do
		machine_arch "$name" | xargs; done)" | sed 's/.*/the kernel code for &,/' | xargs) || true
	[[ ${suites[*]} == *@(perf|meanings|recordings)* ]] || left+=' perf (TESTS=perf),'
	[[ "${suites[*]} $TEST_FLAVOR" == *module* ]] || left+=' the module (TESTS=module),'
	[[ ${suites[*]} == *@(lsevents|predictions|catalogue)* ]] || left+=' lsevents (TESTS=lsevents),'
	echo "# left out: ${left# } the other machines; make test-all compiles and tests all"
fi

tallies=("${suites[@]/#/$TALLY/}")
read -r passed failed skipped < <(tally "${tallies[@]}")
find "${tallies[@]}" -name results -exec grep -h '^not ok' {} + || true
echo "$passed passed, $failed failed, $skipped skipped"
((failed == 0 && passed > 0)) || exit
# A whole run has ended, so the next one starts afresh.
[[ $TESTS_NAMED ]] || rm -r "$TALLY"
