# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The kernel that the series goes on: Debian's, or KERNEL_SRC, which is only read.

# shellcheck source=tools/generic-events/debian.sh
. "$TOOLS/debian.sh"

is_kernel_tree() {
	[[ -f $1/Makefile && -f $1/Kbuild && -d $1/kernel/events ]]
}

# kernel_version TREE
kernel_version() {
	awk '/^(VERSION|PATCHLEVEL|SUBLEVEL) = / { v = v sep $3; sep = "." } END { print v }' \
		"$1/Makefile"
}

reset_work() {
	rm -rf "$WORK"
	mkdir -p "$WORK"
}

unpack_base() {
	local top

	reset_work
	mkdir "$WORK/unpack"
	say "unpacking $1"
	XZ_DEFAULTS=-T0 tar -C "$WORK/unpack" --no-same-owner --no-same-permissions -xf "$1" \
		2>"$BUILD/logs/unpack.log" ||
		die "$1 is not a whole tar archive: see $BUILD/logs/unpack.log"
	for top in "$WORK/unpack" "$WORK"/unpack/*; do
		if is_kernel_tree "$top"; then
			mv "$top" "$WORK/base"
			return
		fi
	done
	die "$1 does not hold a Linux source tree"
}

find_source() {
	case ${BASE:-6.12} in
	6.12 | 7.3) ;;
	*) die "unknown BASE '$BASE'; the bases are 6.12 and 7.3" ;;
	esac

	if [[ ${KERNEL_SRC:-} ]]; then
		[[ -e $KERNEL_SRC ]] || die "KERNEL_SRC '$KERNEL_SRC' does not exist"
		SOURCE=$(realpath -- "$KERNEL_SRC")
		WORK=$BUILD/user-$(sha1sum <<<"$SOURCE" | cut -c-8)
	elif [[ ${BASE:-} == 7.3 ]]; then
		need apt:apt-get
		lock "$BUILD/debian"
		debian_package "$BUILD/debian/linux-source-7.3" amd64 trixie-backports \
			linux-source-7.3
		SOURCE=$BUILD/debian/linux-source-7.3/usr/src/linux-source-7.3.tar.xz
		WORK=$BUILD/7.3
	else
		SOURCE=/usr/src/linux-source-6.12.tar.xz
		need "linux-source-6.12:$SOURCE"
		WORK=$BUILD/6.12
	fi
}

# Set PRISTINE, the base's tree; WORK, for all that is made from it; and SERIES,
# the variant of the patches. Returns holding the lock on WORK.
prepare_base() {
	need xz-utils:xz patch rsync git
	find_source
	lock "$WORK"

	if [[ -d $SOURCE ]]; then
		is_kernel_tree "$SOURCE" || die "KERNEL_SRC '$KERNEL_SRC' is not a Linux source tree"
		[[ $TOP != "$SOURCE"/* ]] || die "KERNEL_SRC holds this project: move one of them"
		PRISTINE=$SOURCE
		once "$WORK/base.done" "$(find "$SOURCE" -mindepth 1 -name .git -prune -o \
			! -type d -printf '%P %s %T@\n' | sha1sum)" reset_work
	else
		PRISTINE=$WORK/base
		once "$WORK/base.done" "$(stat -c '%s %Y' "$SOURCE")" unpack_base "$SOURCE"
	fi

	SERIES=${BASE:-6.12}
	[[ ${BASE:-} || $(kernel_version "$PRISTINE") == [0-6].* ]] || SERIES=7.3
	export SERIES
}

# copy_base DIR: a clean copy of the base that shares no file with it.
copy_base() {
	rm -rf "$1"
	step "copying the kernel tree" rsync -a --no-owner --no-group --chmod=u+w \
		--exclude=/.git "$PRISTINE/" "$1"
	if [[ -e $1/.config || -e $1/include/config ]]; then
		step "cleaning the copy" submake -C "$1" mrproper
		rm -rf "$1"/arch/*/include/generated
	fi
}

# link_base DIR: the same, but cheap. Files in it must be replaced, never edited.
link_base() {
	if [[ $PRISTINE != "$WORK/base" ]]; then
		once "$WORK/copy.done" copied copy_base "$WORK/base"
	fi
	rm -rf "$1"
	cp -al "$WORK/base" "$1"
}

# update_tree TREE OVERLAY: lay OVERLAY over the base. Only files whose contents
# change are written, so that kbuild redoes no more than it must.
update_tree() {
	local tree=$1 overlay=$2 file

	once "$tree.linked" linked link_base "$tree"
	touch "$tree.files"
	find "$overlay" -type f -printf '%P\n' | sort >"$tree.files.new"
	sort -u -o "$tree.files" "$tree.files" "$tree.files.new"

	comm -23 "$tree.files" "$tree.files.new" | while read -r file; do
		rm -f "$tree/$file"
		[[ ! -e $WORK/base/$file ]] || cp "$WORK/base/$file" "$tree/$file"
	done
	rsync -rcE "$overlay/" "$tree"
	mv "$tree.files.new" "$tree.files"
}
