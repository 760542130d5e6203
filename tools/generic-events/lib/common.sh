# SPDX-License-Identifier: GPL-2.0
# What every command starts with: paths, messages, build steps and the other libraries.

set -euo pipefail
shopt -s inherit_errexit nullglob
umask 022
export LC_ALL=C
# Our make's flags are not for kbuild, nor a calling git's repository for ours.
unset MAKEFLAGS MFLAGS MAKELEVEL CDPATH GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE

TOP=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../../..")
TOOLS=$TOP/tools/generic-events
BUILD=$TOP/build
export CCACHE_DIR=${CCACHE_DIR:-$BUILD/ccache}

say() { printf '%s\n' "$*" >&2; }
die() { say "error: $*" && exit 1; }

mkdir -p "$BUILD/logs" 2>/dev/null || true
[[ -w $BUILD && -w $BUILD/logs ]] || die "cannot write to $BUILD: make it yours, or remove it"

# Not every shell expands the ~ in "make NAME=~/path".
for name in KERNEL_SRC CPUID SHARE BUSYBOX CONFIG KDIR PREFIX DESTDIR; do
	[[ ${!name:-}/ != \~/* ]] || export "$name=$HOME${!name:1}"
done

# lock PATH: commands may run side by side, but only one works on PATH at a time.
lock() {
	exec 9>>"$1.lock"
	flock -w 30 9 && return
	say "waiting for another command that is working in $1"
	flock 9
}

unlock() { exec 9>&-; }

# digest PATH...: one hash of the names and contents of the files below PATHs.
digest() { find "$@" -type f -print0 | sort -z | xargs -0r sha1sum | sha1sum | cut -c-40; }

project_digest() { digest "$TOP" \( -path "$BUILD" -o -name .git \) -prune -o; }

# once STAMP KEY COMMAND...: run COMMAND unless it last succeeded with this KEY.
# The stamp goes first, so that an interrupted command runs again.
once() {
	[[ -e $1 && $(<"$1") == "$2" ]] && return
	mkdir -p "${1%/*}"
	rm -f "$1"
	"${@:3}"
	printf '%s\n' "$2" >"$1"
}

# step TITLE COMMAND...: run a long command into a log, with a sign of life each minute.
step() {
	local name=${1//[^[:alnum:].]/-} log status=0 ticks=0 ticker

	log=$BUILD/logs/${name::80}.log
	say "$1"
	while sleep 1 2>&- && kill -0 $$ 2>/dev/null; do
		((++ticks % 60)) || say "  still at it after $((ticks / 60)) min"
	done >&- 8>&- 9>&- &
	ticker=$!
	disown "$ticker"
	"${@:2}" </dev/null >"$log" 2>&1 || status=$?
	# A shell that has only just started can lose a SIGTERM.
	kill -KILL "$ticker" 2>/dev/null || true
	((status)) || return 0
	tail -n 25 "$log" >&2
	die "$1 failed: see $log${HINT:-}"
}

. "$TOOLS/lib/debian.sh"
. "$TOOLS/lib/compile.sh"
. "$TOOLS/lib/base.sh"
. "$TOOLS/lib/mails.sh"
. "$TOOLS/lib/parts.sh"
. "$TOOLS/lib/undo.sh"
