# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What every command shares: paths, messages, packages and build steps.

set -euo pipefail
shopt -s inherit_errexit nullglob
umask 022
export LC_ALL=C
# Our make's flags are not for kbuild, nor a calling git's repository for ours.
unset MAKEFLAGS MFLAGS MAKELEVEL CDPATH GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE

TOP=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export TOOLS=$TOP/tools/generic-events
export HARNESS=$TOP/tools/testing/generic-events
BUILD=$TOP/build
export CCACHE_DIR=${CCACHE_DIR:-$BUILD/ccache}

say() {
	printf '%s\n' "$*" >&2
}

die() {
	say "error: $*"
	exit 1
}

[[ $TOP != *[[:space:]:\$#%,\'\"\\\;\&\(\)\*\?\|\<\>\`=]* ]] ||
	die "kbuild cannot work in a path with a space or a shell character: move '$TOP'"
mkdir -p "$BUILD/logs"

# need PACKAGE[:FILE]...: install the packages whose FILE is missing. FILE is a
# command, by default of the package's name, or an absolute path.
need() {
	local spec file missing=() sudo=()

	for spec; do
		file=${spec#*:}
		[[ $file == /* && -e $file ]] || command -v "$file" >/dev/null ||
			missing+=("${spec%%:*}")
	done
	((${#missing[@]})) || return 0

	grep -qx ID=debian /etc/os-release ||
		die "install your system's equivalent of these Debian packages: ${missing[*]}"
	if ((EUID)); then
		command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
		sudo=(sudo)
	fi
	say "installing ${missing[*]}"
	{
		"${sudo[@]}" apt-get -qq update &&
			"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install \
				--no-install-recommends -o DPkg::Lock::Timeout=600 "${missing[@]}"
	} </dev/null >&2 || die "could not install: ${missing[*]}"
}

# Commands may run side by side, but only one builds in a directory at a time.
lock() {
	exec 9>>"$1.lock"
	flock -w 30 9 && return
	say "waiting for another command that is building in $1"
	flock 9
}

unlock() {
	exec 9>&-
}

# digest PATH...: one hash of the names and contents of the files below PATHs.
digest() {
	find "$@" -type f -print0 | sort -z | xargs -0r sha1sum | sha1sum | cut -c-40
}

# once STAMP KEY COMMAND...: run COMMAND unless it last succeeded with this KEY.
# The stamp goes first, so that an interrupted command runs again.
once() {
	local stamp=$1 key=$2

	[[ -e $stamp && $(<"$stamp") == "$key" ]] && return
	mkdir -p "${stamp%/*}"
	rm -f "$stamp"
	"${@:3}"
	printf '%s\n' "$key" >"$stamp"
}

# step TITLE COMMAND...: run a long command into a log, with signs of life.
step() {
	local title=$1 log=$BUILD/logs/${1//[^[:alnum:].]/-}.log status=0 ticker

	say "$title"
	(
		start=$SECONDS parent=$$ ticks=0
		while sleep 1 2>&- && kill -0 "$parent" 2>/dev/null; do
			((++ticks % 20)) ||
				say "  $((SECONDS - start)) s, $(wc -l <"$log") lines of log"
		done
	) >&- 9>&- &
	ticker=$!
	"${@:2}" </dev/null >"$log" 2>&1 || status=$?
	kill "$ticker" 2>/dev/null || true
	((status)) || return 0
	tail -n 25 "$log" >&2
	die "$title failed: see $log"
}

# resumable DIR COMMAND...: a killed compiler can leave a cut file that looks up
# to date, so drop what a build that never returned has written below DIR.
resumable() {
	local dir=$1 status=0

	if [[ -e $dir/.started ]]; then
		find "$dir" -type f -newer "$dir/.started" -delete
	fi
	touch "$dir/.started"
	"${@:2}" || status=$?
	((status >= 128)) || rm "$dir/.started"
	return "$status"
}

# submake ARG...: make, without the variables that only mean something to us.
submake() {
	env -u CMD -u CONFIG -u BASE -u MACHINE -u APPEND -u SHARE -u PERF -u TESTS \
		make -j"$(nproc)" "$@"
}

# cross_prefix ARCH: of the compiler, for a kbuild architecture.
cross_prefix() {
	case $1 in
	arm64) echo aarch64-linux-gnu- ;;
	powerpc) echo powerpc64le-linux-gnu- ;;
	esac
}

# need_compiler ARCH: and all else that kbuild calls.
need_compiler() {
	need gcc libc6-dev:/usr/include/stdio.h libelf-dev:/usr/include/gelf.h make ccache \
		flex bison bc perl
	case $1 in
	arm64)
		need gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc \
			libc6-dev-arm64-cross:/usr/aarch64-linux-gnu/include/stdio.h
		;;
	powerpc)
		need gcc-powerpc64le-linux-gnu:powerpc64le-linux-gnu-gcc \
			libc6-dev-ppc64el-cross:/usr/powerpc64le-linux-gnu/include/stdio.h
		;;
	esac
}

# kbuild TREE OBJ ARCH ARG...: OBJ is a name directly below TREE, which makes
# kbuild use relative paths, and so lets all trees share the compiler cache.
kbuild() {
	local cross

	cross=$(cross_prefix "$3")
	# Sharing costs a second run of the preprocessor, and pays only on x86,
	# which has most of the flavors.
	[[ $3 == x86 ]] || local -x CCACHE_DEPEND=1
	submake -C "$1" O="$2" ARCH="$3" CROSS_COMPILE="$cross" CC="ccache ${cross}gcc" \
		HOSTCC="ccache gcc" KBUILD_BUILD_USER=generic-events KBUILD_BUILD_HOST=qemu "${@:4}"
}
