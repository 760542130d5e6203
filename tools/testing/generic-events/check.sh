# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What a suite is written with. Results and logs go to $OUT.

SKIP_STATUS=77

fail() {
	echo "FAIL: $*"
	exit 1
}

skip() {
	echo "$*"
	exit $SKIP_STATUS
}

run_check() {
	local name=$1 status log

	log=$(mktemp "$OUT/logs/${1//[^[:alnum:]]/-}.XXXX")
	# Not in a condition, where bash would ignore errors all through the test.
	set +e
	(
		set -e
		TMP=$(mktemp -d "$OUT/tmp/XXXXXX")
		export TMP
		"${@:2}"
		rm -rf "$TMP"
	) >"$log" 2>&1 </dev/null
	status=$?
	set -e

	case $status in
	0) echo "ok - $name" ;;
	"$SKIP_STATUS") echo "ok - $name # SKIP $(tail -n 1 "$log")" ;;
	*)
		echo "not ok - $name"
		{ tail -n 20 "$log" | cut -c-200 && echo "in $log"; } | sed 's/^/#   /'
		;;
	esac >"$log.result"
	tee -a "$OUT/results" <"$log.result"
}

# check NAME COMMAND...: one test, with a scratch directory in TMP. It fails if
# any command in it does, and is run beside others until the next "wait".
check() {
	while (($(jobs -pr | wc -l) >= $(nproc))); do
		wait -n || true
	done
	echo "$1" >>"$OUT/started"
	run_check "$@" &
}

# guest MACHINE FLAVOR COMMAND
guest() {
	MACHINE=$1 FLAVOR=$2 CMD=$3 "$HARNESS/run.sh"
}

# prebuild MACHINE FLAVOR...: outside any test, where its progress shows.
prebuild() {
	local flavor

	for flavor in "${@:2}"; do
		guest "$1" "$flavor" true || true
	done
}

# mk ARG...: one of our commands, as a user runs it.
mk() {
	make -s -C "${PROJECT:-$TOP}" "$@"
}

# same GOT WANTED
same() {
	diff -u --label wanted --label got <(printf '%s\n' "$2") <(printf '%s\n' "$1")
}

# has TEXT PART, and lacks TEXT PART
has() {
	[[ $1 == *"$2"* ]] || fail "no '$2' in: $1"
}

lacks() {
	[[ $1 != *"$2"* ]] || fail "'$2' is in: $1"
}

# refuses MESSAGE COMMAND...: it fails with one error, which says MESSAGE.
refuses() {
	local said

	if said=$("${@:2}" 2>&1); then
		fail "accepted: ${*:2}"
	fi
	same "$(grep -c '^error: ' <<<"$said")" 1 || fail "not one error: $said"
	has "$(grep '^error: ' <<<"$said")" "$1"
}

# The machines that this base knows, or the one that the user chose.
machines() {
	local name since

	for name in ${ONLY:-$(machine_names)}; do
		since=$(machine_get "$name" since)
		[[ $since && $since != "$SERIES" ]] || echo "$name"
	done
}

# chosen MACHINE: should a test that needs it run?
chosen() {
	[[ ! $ONLY || " $ONLY " == *" $1 "* ]]
}

# survey MACHINE FLAVOR: print a directory with the results of guest/survey.sh.
# One boot serves all the tests that look at that machine.
survey() {
	local dir=$OUT/survey/$1-$2

	mkdir -p "$dir"
	(
		flock 8
		[[ ! -e $dir/done ]] || exit 0
		APPEND=kunit.enable=1 CONSOLE_LOG=$dir/console guest "$1" "$2" survey >"$dir/tar"
		tar -C "$dir" -xzf "$dir/tar"
		touch "$dir/done"
	) 8>"$dir.lock"
	echo "$dir"
}

# Within a repository, checkpatch takes that for the kernel's and asks it about licences.
checkpatch() {
	GIT_DIR=/nonexistent "$PRISTINE/scripts/checkpatch.pl" --root="$PRISTINE" --strict --quiet \
		--terse --no-summary --show-types "$@"
}

# copy_project DIR: our files, to be changed, with Debian's tree as their base.
copy_project() {
	mkdir "$1"
	rsync -a --exclude=/build --exclude=/.git "$TOP/" "$1"
}

# small_tree DIR: just enough of the base for the series to fit.
small_tree() {
	copy_touched "$1"
	cp "$PRISTINE"/{Makefile,Kbuild} "$1"
}
