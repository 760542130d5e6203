#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make refresh: write the commits of "make tree" back to patches/ and our files.
# All is prepared aside, so that a refusal changes nothing.

# shellcheck source=tools/generic-events/lib.sh
. "$(dirname "$0")/lib.sh"
. "$TOOLS/base.sh"
. "$TOOLS/patches.sh"

in_tree() {
	as_user "$TOP" -C "$tree" "$@"
}

# changed COMMIT FILTER
changed() {
	in_tree diff-tree -r --no-commit-id --name-only --diff-filter="$2" "$1"
}

write_new_file() {
	local commit=$1 file=$2

	[[ $file =~ ^[[:alnum:]_.+/-]+$ ]] || die "a patch cannot add a file named '$file'"
	[[ ! -e $TOP/$file ]] || grep -qxF "$file" <<<"$old_files" ||
		die "$file is new to the kernel, but this project has its own"
	in_tree archive "$commit" -- "$file" | tar -C "$new" --touch --no-same-permissions -xf -
}

# The message and the diffs go to the file that has them now, else to the common one.
write_patch() {
	local commit=$1 name=$2 file adds=() target
	local common=patches/$2.patch own=patches/$SERIES/$2.patch

	[[ -e $TOP/$common || ! -e $TOP/$own ]] || common=$own
	[[ ! $(changed "$commit" DT) ]] || die "patch $name deletes a file, which a patch here cannot"

	for file in $(changed "$commit" A); do
		write_new_file "$commit" "$file"
		adds+=("$file")
	done

	{
		in_tree log -1 --format=%B "$commit" | sed '/^Patch: /d' | git stripspace
		((${#adds[@]} == 0)) || { echo && printf 'Adds: %s\n' "${adds[@]}"; }
		echo ---
	} >"$new/$common"

	for file in $(changed "$commit" M | sed '/^MAINTAINERS$/d'); do
		target=$common
		! grep -qsxF "+++ b/$file" "$TOP/$own" || target=$own
		in_tree diff-tree -p --no-commit-id "$commit" -- "$file" | sed '/^index /d' >>"$new/$target"
	done
}

# Line numbers differ between the bases and point releases, and are no change.
install_file() {
	if [[ $1 == *.patch && -e $TOP/$1 ]] &&
		cmp -s <(sed '/^@@ /d' "$TOP/$1") <(sed '/^@@ /d' "$new/$1"); then
		return
	fi
	cmp -s "$new/$1" "$TOP/$1" && return
	(cd "$new" && cp --parents "$1" "$TOP")
	echo "wrote $1"
}

# What this base's series uses. Another base may use some of it too.
series_files() {
	local name

	added_files
	for name in $(patch_names); do
		printf '%s\n' "patches/$name.patch" "patches/$SERIES/$name.patch"
	done
}

prepare_base
tree=$BUILD/git/${WORK##*/}
[[ -d $tree ]] || die "there is no $tree: run make tree first"
[[ ! $(in_tree status --porcelain -uno) ]] || die "$tree has changes that are not committed"
in_tree symbolic-ref -q HEAD >/dev/null || die "$tree is on no branch: finish the rebase"
[[ $(<"$tree/.git/series-digest") == "$(series_digest)" ]] ||
	die "the series was edited here after make tree, and refreshing would undo that"

new=$WORK/refresh
rm -rf "$new"
mkdir -p "$new/patches/$SERIES"
old_files=$(series_files)
for commit in $(in_tree rev-list --reverse --no-merges base..HEAD); do
	name=$(in_tree log -1 --format=%B "$commit" | sed -n 's/^Patch: //p' | sed -n 1p)
	name=${name:-$(in_tree log -1 --format=%f "$commit")}
	[[ $name =~ ^[[:alnum:]][[:alnum:]_.-]*$ ]] || die "'$name' is no name for a patch"
	! grep -qsxF "$name" "$new/patches/$SERIES/series" || die "two commits are patch $name"
	echo "$name" >>"$new/patches/$SERIES/series"
	write_patch "$commit" "$name"
done
[[ -e $new/patches/$SERIES/series ]] || die "$tree has no commit after the tag 'base'"
in_tree show HEAD:MAINTAINERS | sed -n "/^$(head -n 1 "$TOP/MAINTAINERS")\$/,/^\$/p" |
	git stripspace >"$new/MAINTAINERS"
[[ -s $new/MAINTAINERS ]] || die "our entry is gone from $tree/MAINTAINERS"

find "$new" -type f -printf '%P\n' | sort | while read -r file; do
	install_file "$file"
done

others=$(for dir in "$TOP"/patches/*/; do
	[[ $dir == */$SERIES/ ]] || SERIES=$(basename "$dir") series_files
done)
for file in $old_files; do
	if [[ -e $TOP/$file && ! -e $new/$file ]] && ! grep -qxF "$file" <<<"$others"; then
		rm "$TOP/$file"
		echo "removed $file"
	fi
done
series_digest >"$tree/.git/series-digest"
