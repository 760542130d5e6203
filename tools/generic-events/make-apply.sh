#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make apply: the one command that writes to KERNEL_SRC. All of the series or none.

. "$(dirname "$0")/lib/common.sh"

in_tree() { plain_git -C "$PRISTINE" "$@"; }

# Every patch must come off again, last first, and each of our files be there.
already_applied() {
	copy_touched "$staged"
	while read -r mail; do
		for file in $(shared_files <<<"$mail"); do
			cmp -s "$TOP/$file" "$staged/$file" || return
			: >"$staged/$file"
		done
		sed 's/\r$//' "$mail" | GIT_DIR=/nonexistent plain_git -C "$staged" apply -R -C"$(context "$mail")" 2>&- ||
			return
	done < <(mails | tac)
}

restore_head() {
	in_tree update-ref HEAD "$old"
	in_tree reset -q -- "${files[@]}"
}

# The commits are made on the side; one fast-forward then moves the user's tree.
apply_to_git_tree() {
	old=$(in_tree rev-parse -q --verify HEAD) || die "git finds no commit in $KERNEL_SRC"
	changed=$(in_tree --no-optional-locks status --porcelain --ignored -uall -- "${files[@]}" | cut -c4-)
	[[ ! $changed ]] || die "$KERNEL_SRC has changes in files that the series touches: ${changed//$'\n'/ }"

	find_user "$PRISTINE"
	head=$(commit_series "$PRISTINE")
	ON_UNDO=restore_head
	all_or_none "$(touched_files)" in_tree merge -q --ff-only --no-autostash "$head"
	rm -rf "$UNDO"
}

# With no history to tell a change by, keep a copy of what is replaced.
apply_to_plain_tree() {
	stage "$staged"
	all_or_none "$(touched_files)" rsync -rc "$staged/" "$PRISTINE"
	backup=$(mktemp -d "$BUILD/backup.XXXXXX")
	mv -T "$UNDO/old" "$backup"
	say "the files that were replaced are kept in $backup"
}

[[ ${KERNEL_SRC:-} ]] || die "say which tree to change: make apply KERNEL_SRC=directory"
[[ ! -f $KERNEL_SRC ]] || die "KERNEL_SRC '$KERNEL_SRC' is a file; unpack it first"
prepare_base
take_over "$PRISTINE"
staged=$WORK/apply
mapfile -t files < <(touched_files)

if already_applied; then
	say "$KERNEL_SRC already has the series: nothing to do"
	exit 0
elif [[ $(touched_links) ]]; then
	die "the series changes files behind a symbolic link in $KERNEL_SRC, which may be another" \
		"tree's: replace $(touched_links | xargs) with a copy"
elif [[ -e $PRISTINE/.git ]]; then
	apply_to_git_tree
else
	apply_to_plain_tree
fi
say "applied $(mails | wc -l) patches to $KERNEL_SRC"
