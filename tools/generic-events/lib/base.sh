# SPDX-License-Identifier: GPL-2.0
# The kernel that the series goes on: Debian's, or KERNEL_SRC, which is only read.

DEFAULT_BASE=6.12
# A kernel with no series, which boots as it is or with the module.
STOCK_ONLY=6.1
# The oldest that the module is for.
OLDEST=5.10
# Debian has these only as source, in these suites. Those with no series are for the history of the mappings.
declare -A SOURCE_ONLY=([5.10]=bullseye-security [6.16]=trixie-backports [6.17]=trixie-backports
	[6.18]=trixie-backports [6.19]=trixie-backports [7.0]=trixie-backports [7.1]=trixie-backports
	[7.2]=trixie-backports)

# A base is a folder in patches/, named for its version.
bases() { find "$TOP/patches" -mindepth 1 -maxdepth 1 -type d -printf '%f\n' | sort -V; }

stock_kernels() { printf '%s\n' "$STOCK_ONLY" "${!SOURCE_ONLY[@]}"; }

is_kernel_tree() { [[ -f $1/Makefile && -f $1/Kbuild && -d $1/kernel/events ]]; }

kernel_version() {
	awk '/^(VERSION|PATCHLEVEL|SUBLEVEL) = / { print $3 }' "$PRISTINE/Makefile" | paste -sd.
}

nearest_base() {
	{ kernel_version && bases; } | awk -F. '{ v = $1 * 100 + $2 } NR == 1 { tree = v; next }
		{ print (v - tree) ^ 2, $0 }' | sort -n | sed -n '1s/.* //p'
}

reset_work() { rm -rf "$WORK" && mkdir -p "$WORK"; }

unpack_base() {
	local top

	reset_work
	mkdir "$WORK/unpack"
	say "unpacking $1"
	XZ_DEFAULTS=-T0 tar -C "$WORK/unpack" --no-same-owner --no-same-permissions -xf "$1" \
		2>"$BUILD/logs/unpack.log" || die "$1 is not a whole tar archive: see $BUILD/logs/unpack.log"
	for top in "$WORK/unpack" "$WORK"/unpack/*; do
		! is_kernel_tree "$top" || { mv "$top" "$WORK/base" && return; }
	done
	die "$1 does not hold a Linux source tree"
}

find_source() {
	local package=linux-source-$SERIES HINT="; or give a Linux $SERIES tree or tarball as KERNEL_SRC="

	SOURCE=/usr/src/$package.tar.xz WORK=$BUILD/$SERIES
	if [[ ${KERNEL_SRC:-} ]]; then
		[[ -e $KERNEL_SRC ]] || die "KERNEL_SRC '$KERNEL_SRC' does not exist"
		SOURCE=$(realpath -- "$KERNEL_SRC")
		WORK=$BUILD/user-$(sha1sum <<<"$SOURCE" | cut -c-8)
	elif [[ $SERIES == "$DEFAULT_BASE" ]]; then
		need "$package:$SOURCE"
	elif [[ ${SOURCE_ONLY[$SERIES]:-} ]]; then
		lock "$BUILD/debian"
		SOURCE=$BUILD/debian/linux-$SERIES.tar.xz
		once "$SOURCE.done" fetched fetch_upstream "$SOURCE" "$SERIES" "${SOURCE_ONLY[$SERIES]}"
	else
		lock "$BUILD/debian"
		debian_package "$BUILD/debian/$package" amd64 "$package"
		SOURCE=$BUILD/debian/$package$SOURCE
	fi
}

# Set PRISTINE, the base's tree; WORK, for all that is made from it; and SERIES, the folder
# of its patches, which with UNPATCHED need not exist. Returns holding the lock on WORK.
prepare_base() {
	local links

	need_plain_path
	SERIES=${BASE:-$DEFAULT_BASE}
	[[ $'\n'$(bases && [[ ${UNPATCHED:-} ]] && stock_kernels)$'\n' == *$'\n'"$SERIES"$'\n'* ]] ||
		die "unknown BASE '$SERIES'; the bases are: $(bases | xargs)"
	find_source
	need xz-utils:xz rsync git
	lock "$WORK"

	if [[ -d $SOURCE ]]; then
		is_kernel_tree "$SOURCE" || die "KERNEL_SRC '$KERNEL_SRC' is not a Linux source tree"
		[[ $TOP != "$SOURCE"/* ]] || die "KERNEL_SRC holds this project: move one of them"
		PRISTINE=$SOURCE
	else
		PRISTINE=$WORK/base
		once "$WORK/base.done" "$(stat -c '%s %Y' "$SOURCE")" unpack_base "$SOURCE"
	fi
	[[ ${BASE:-} || ! ${KERNEL_SRC:-} ]] || SERIES=$(nearest_base)
	[[ -d $SOURCE ]] || return 0
	mapfile -t links < <(touched_links)
	once "$WORK/base.done" "$(cd "$SOURCE" && find -H . "${links[@]}" -name .git -prune -o \
		! -type d -printf '%p %s %T@\n' | sha1sum)" reset_work
}

# The symbolic links on the way to the files that the series touches, outermost first.
touched_links() {
	touched_files | with_parents | while read -r path; do
		[[ ! -L $PRISTINE/$path ]] || echo "$path"
	done
}

# copy_base DIR: a clean copy of the base, through which no write can reach it.
copy_base() {
	local link

	rm -rf "$1"
	step "copying the kernel tree" rsync -a --no-o --no-g --chmod=u+w --exclude=/.git "$PRISTINE/" "$1"
	for link in $(touched_links); do
		rm "$1/$link"
		cp -RH "$PRISTINE/$link" "$1/$link"
		chmod -R u+w "$1/$link"
	done
	if [[ -e $1/.config || -e $1/include/config ]]; then
		step "cleaning the copy" submake -C "$1" mrproper
		rm -rf "$1"/arch/*/include/generated
	fi
}

# link_base DIR: the same, but cheap. Files in it must be replaced, never edited.
link_base() {
	[[ $PRISTINE == "$WORK/base" ]] || once "$WORK/copy.done" copied copy_base "$WORK/base"
	rm -rf "$1"
	cp -al "$WORK/base" "$1"
}

# update_tree TREE [OVERLAY]: make TREE the base under OVERLAY, or TREE.overlay. Only
# files whose contents change are written, so that kbuild redoes no more than it must.
update_tree() {
	local tree=$1 overlay=${2:-$1.overlay} file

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

# Bring $WORK/release up to date: the base and the series, with no test code.
release_tree() {
	stage "$WORK/release.overlay"
	update_tree "$WORK/release"
}
