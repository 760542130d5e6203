# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Turn patches/ and our files into a patched tree, or into commits.
#
# patches/$SERIES/series names the patches in order. Patch NAME is
# patches/NAME.patch followed by patches/$SERIES/NAME.patch, either of which may
# be missing: a message, "Adds: PATH" lines, "---", and the diffs.

# The entry that ours goes in front of.
NEXT_ENTRY='PERFORMANCE EVENTS SUBSYSTEM'
NO_AUTHOR=(-c 'user.name=Unknown author' -c user.email=unknown@example.invalid)

patch_names() {
	tr -d '\r' <"$TOP/patches/$SERIES/series"
}

patch_text() {
	local file

	for file in "$TOP/patches/$1.patch" "$TOP/patches/$SERIES/$1.patch"; do
		[[ ! -e $file ]] || cat "$file"
	done
}

patch_message() {
	patch_text "$1" | sed '/^---$/,$d; /^Adds: /d' | git stripspace
}

patch_adds() {
	patch_text "$1" | sed -n '/^---$/,$d; s/^Adds: //p'
}

series_text() {
	local name

	for name in $(patch_names); do
		patch_text "$name"
	done
}

# The files that the series brings, and those that it changes or brings.
added_files() {
	echo MAINTAINERS
	series_text | sed -n 's/^Adds: //p'
}

touched_files() {
	{ echo MAINTAINERS && series_text | sed -n 's/^Adds: //p; s/^+++ b\///p'; } | sort -u
}

series_digest() {
	local files

	mapfile -t files < <(added_files)
	(cd "$TOP" && digest patches "${files[@]}" "$TOOLS/patches.sh")
}

misfit() {
	die "patch $1 does not fit ${KERNEL_SRC:-the base}" \
		"(Linux $(kernel_version "$PRISTINE"), series for $SERIES): $2"
}

# update_maintainers DIR: write our entry, with the F: lines of the files that DIR
# has so far. Each patch thus lists what it adds, as checkpatch asks.
update_maintainers() {
	local line

	while IFS= read -r line; do
		[[ $line == F:* && ! $(cd "$1" && compgen -G "${line#F:$'\t'}") ]] || echo "$line"
	done <"$TOP/MAINTAINERS" | awk -v before="$NEXT_ENTRY" '
		NR == FNR { title = title ? title : $0; entry = entry $0 "\n"; next }
		$0 == title, $0 == "" { next }
		$0 == before { print entry } 1' - "$1/MAINTAINERS" >"$1/MAINTAINERS.new"
	mv "$1/MAINTAINERS.new" "$1/MAINTAINERS"
}

# apply_patch DIR NAME
apply_patch() {
	local dir=$1 name=$2 file out adds

	[[ $(patch_message "$name") ]] || die "patches/ has no patch $name"
	adds=$(patch_adds "$name")
	for file in $adds; do
		[[ ! -e $dir/$file ]] || misfit "$name" "it already has $file"
		(cd "$TOP" && cp --parents "$file" "$dir")
	done
	if [[ $adds ]]; then
		grep -qsx "$NEXT_ENTRY" "$dir/MAINTAINERS" || misfit "$name" "no perf entry in MAINTAINERS"
		update_maintainers "$dir"
	fi

	[[ $(patch_text "$name") == *$'\ndiff --git '* ]] || return 0
	out=$(patch_text "$name" | sed '1,/^---$/d' |
		patch -d "$dir" -p1 -F1 --force --no-backup-if-mismatch -r - 2>&1) ||
		misfit "$name" "$(awk '/^patching file/ { file = $3 } /^\|\+\+\+ / { file = substr($2, 3) }
			/FAILED at|^No file to patch/ { print file " differs"; exit }' <<<"$out")"
}

# copy_touched DIR: start DIR with just those files of the base that we change.
copy_touched() {
	rm -rf "$1"
	mkdir -p "$1"
	touched_files | rsync -Lp --chmod=u+w --ignore-missing-args --files-from=- "$PRISTINE/" "$1"
}

# stage DIR: have in DIR every file that the series touches, patched.
stage() {
	local dir=$1 name

	copy_touched "$dir"
	for name in $(patch_names); do
		apply_patch "$dir" "$name"
	done
}

has_identity() {
	git -C "$1" config user.name >/dev/null && git -C "$1" config user.email >/dev/null
}

# as_user REPO GIT_ARG...: git, as whoever REPO knows the user to be, but
# with none of their settings for hooks, signing, line ends or diffs.
as_user() {
	local identity=("${NO_AUTHOR[@]}")

	if has_identity "$1"; then
		identity=(-c "user.name=$(git -C "$1" config user.name)"
			-c "user.email=$(git -C "$1" config user.email)")
	fi
	GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 git "${identity[@]}" -c gc.auto=0 "${@:2}"
}

# commit_series DIR [TRAILER]: make DIR a repository, with the tag "base" and a
# commit for each patch. TRAILER is a key under which a commit names its patch.
commit_series() {
	local dir=$1 name files

	as_user "$TOP" init -q -b generic-events "$dir"
	as_user "$TOP" -C "$dir" add -f .
	as_user "$TOP" -C "$dir" commit -qm "Linux $(kernel_version "$PRISTINE")"
	git -C "$dir" update-ref refs/tags/base HEAD
	for name in $(patch_names); do
		apply_patch "$dir" "$name"
		mapfile -t files < <(patch_text "$name" | sed -n 's/^Adds: //p; s/^+++ b\///p')
		as_user "$TOP" -C "$dir" add -f -- MAINTAINERS "${files[@]}"
		{
			patch_message "$name"
			[[ ! ${2:-} ]] || printf '\n%s: %s\n' "$2" "$name"
		} | as_user "$TOP" -C "$dir" commit -qF -
	done
}

# series_repo: set REPO to a repository of just the touched files, with the commits.
series_repo() {
	REPO=$WORK/series-repo
	copy_touched "$REPO"
	commit_series "$REPO"
}
