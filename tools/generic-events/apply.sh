#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make apply: the one command that writes to KERNEL_SRC. All of the series or none.

# shellcheck source=tools/generic-events/lib.sh
. "$(dirname "$0")/lib.sh"
. "$TOOLS/base.sh"
. "$TOOLS/patches.sh"

is_git_tree() {
	[[ -e $PRISTINE/.git ]]
}

# Every patch must come off again, last first, and each of our files be there.
already_applied() {
	local dir=$WORK/undo name file

	copy_touched "$dir"
	for name in $(patch_names | tac); do
		if [[ $(patch_text "$name") == *$'\ndiff --git '* ]]; then
			patch_text "$name" | sed '1,/^---$/d' |
				patch -d "$dir" -R -p1 -F1 --force -s -r - >/dev/null 2>&1 || return
		fi
		for file in $(patch_adds "$name"); do
			cmp -s "$TOP/$file" "$dir/$file" || return
		done
	done
}

# The commits are made on the side; one fast-forward then moves the user's tree.
commit_to_git_tree() {
	local -x GIT_INDEX_FILE=$WORK/apply.index
	local head commit

	head=$(git -C "$PRISTINE" rev-parse HEAD)
	rm -f "$GIT_INDEX_FILE" "$GIT_INDEX_FILE.lock"
	git -C "$PRISTINE" read-tree "$head"
	for commit in $(git -C "$REPO" rev-list --reverse base..HEAD); do
		as_user "$TOP" -C "$REPO" diff-tree -p --no-commit-id "$commit" |
			git -C "$PRISTINE" apply --cached --whitespace=nowarn
		head=$(as_user "$TOP" -C "$REPO" log -1 --format=%B "$commit" | git stripspace |
			as_user "$PRISTINE" -C "$PRISTINE" commit-tree \
				-p "$head" "$(git -C "$PRISTINE" write-tree)")
	done
	echo "$head"
}

apply_to_git_tree() {
	local files changed head

	git -C "$PRISTINE" rev-parse -q --verify HEAD >/dev/null ||
		die "git finds no commit in $KERNEL_SRC"
	mapfile -t files < <(touched_files)
	changed=$(git -C "$PRISTINE" --no-optional-locks status --porcelain --ignored -uall -- \
		"${files[@]}" | cut -c4-)
	[[ ! $changed ]] ||
		die "$KERNEL_SRC has changes in files that the series touches: ${changed//$'\n'/ }"

	series_repo
	check_writable
	head=$(commit_to_git_tree)
	as_user "$PRISTINE" -C "$PRISTINE" merge -q --ff-only "$head" ||
		die "git could not move $KERNEL_SRC to the new commit $head"
}

check_writable() {
	local dir

	for dir in $(touched_files | xargs dirname | sort -u); do
		until [[ -e $PRISTINE/$dir ]]; do
			dir=$(dirname "$dir")
		done
		[[ -d $PRISTINE/$dir && -w $PRISTINE/$dir ]] || die "cannot write to $PRISTINE/$dir"
	done
}

roll_back() {
	local file

	trap '' INT TERM HUP
	for file in $(touched_files); do
		[[ -e $backup/$file ]] || rm -f "$PRISTINE/$file"
	done
	rsync -rltc --omit-dir-times "$backup/" "$PRISTINE"
	die "could not write all of the series, so $KERNEL_SRC is as it was"
}

# With no history to tell a change by, keep a copy of what is replaced.
apply_to_plain_tree() {
	series_repo
	check_writable
	backup=$(mktemp -d "$BUILD/backup.XXXXXX")
	touched_files | rsync -a --ignore-missing-args --files-from=- "$PRISTINE/" "$backup"

	trap roll_back EXIT
	rsync -rc --delay-updates --exclude=/.git "$REPO/" "$PRISTINE"
	trap - EXIT
	say "the files that were replaced are kept in $backup"
}

[[ ${KERNEL_SRC:-} ]] || die "say which tree to change: make apply KERNEL_SRC=directory"
[[ ! -f $KERNEL_SRC ]] || die "KERNEL_SRC '$KERNEL_SRC' is a file; unpack it first"
prepare_base

if already_applied; then
	say "$KERNEL_SRC already has the series: nothing to do"
	exit 0
elif is_git_tree; then
	apply_to_git_tree
else
	apply_to_plain_tree
fi
say "applied $(patch_names | wc -l) patches to $KERNEL_SRC"
