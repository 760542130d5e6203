# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The commands that move patches: series, apply, tree and refresh. They run in a
# copy of the project, on a tree of just the files that the series touches.

set_up() {
	PROJECT=$TMP/project
	LINUX="$TMP/my linux"
	export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=$TMP
	export KERNEL_SRC=$LINUX
	copy_project "$PROJECT"
	small_tree "$LINUX"
}

new_repo() {
	git init -q "$1"
	git -C "$1" config user.name 'Test User'
	git -C "$1" config user.email test@example.org
	git -C "$1" add -f .
	git -C "$1" commit -qm base
}

contents() {
	(cd "$1" && digest . ! -path './.git/*' ! -path './build/*')
}

is_patched() {
	stage "$TMP/staged"
	diff -r --exclude={.git,Makefile,Kbuild} "$TMP/staged" "$1"
}

series_identity() {
	local before

	set_up
	before=$(contents "$LINUX")
	refuses 'user.name' mk series SIGNOFF=1
	mk series
	lacks "$(cat "$PROJECT"/build/series/*)" Signed-off-by

	new_repo "$PROJECT"
	mk series SIGNOFF=1
	same "$(grep -lx 'Signed-off-by: Test User <test@example.org>' "$PROJECT"/build/series/* |
		wc -l)" \
		"$(patch_names | wc -l)"
	same "$(grep -h '^From: ' "$PROJECT"/build/series/* | sort -u)" \
		'From: Test User <test@example.org>'
	same "$(contents "$LINUX")" "$before"
}

apply_plain() {
	set_up
	mk apply
	is_patched "$LINUX"
	has "$(mk apply 2>&1)" 'already has the series'
	is_patched "$LINUX"
	refuses 'does not fit' mk series
}

apply_git() {
	local before

	set_up
	new_repo "$LINUX"
	echo '# mine' | tee -a "$LINUX/Kbuild" >>"$LINUX/init/Kconfig"
	before=$(contents "$LINUX")
	refuses init/Kconfig mk apply
	same "$(contents "$LINUX")" "$before"

	git -C "$LINUX" checkout init/Kconfig
	git -C "$LINUX" add Kbuild
	mk apply
	is_patched "$LINUX"
	same "$(git -C "$LINUX" status --porcelain)" 'M  Kbuild'
	same "$(git -C "$LINUX" rev-list --count HEAD)" $(($(patch_names | wc -l) + 1))
	has "$(mk apply 2>&1)" 'already has the series'
}

apply_all_or_nothing() {
	local before

	set_up
	refuses 'say which tree' mk apply KERNEL_SRC=
	cp "$LINUX/include/uapi/linux/perf_event.h" "$TMP/header"
	sed -i /PERF_HW_EVENT_MASK/d "$LINUX/include/uapi/linux/perf_event.h"
	before=$(contents "$LINUX")
	refuses 'patch routing does not fit' mk apply
	same "$(contents "$LINUX")" "$before"

	# An rsync that writes everything and then reports a failure, once.
	cp "$TMP/header" "$LINUX/include/uapi/linux/perf_event.h"
	before=$(contents "$LINUX")
	mkdir "$TMP/bin"
	printf '#!/bin/bash\n%s "$@" && [[ $* != *delay-updates* ]]\n' "$(command -v rsync)" \
		>"$TMP/bin/rsync"
	chmod +x "$TMP/bin/rsync"
	PATH=$TMP/bin:$PATH refuses 'is as it was' mk apply
	same "$(contents "$LINUX")" "$before"
}

round_trip() {
	local tree before

	set_up
	before=$(contents "$PROJECT")
	tree=$(mk tree)
	is_patched "$tree"
	same "$(mk refresh)" ''
	same "$(contents "$PROJECT")" "$before"
	refuses 'may hold your work' mk tree

	git -C "$tree" config user.name 'Test User'
	git -C "$tree" config user.email test@example.org
	echo '/* edited */' >>"$tree/kernel/events/generic.h"
	refuses 'not committed' mk refresh
	git -C "$tree" commit -qa --fixup ':/List the generic events'
	echo 'int more;' >"$tree/kernel/events/more.c"
	echo 'obj-y += more.o' >>"$tree/kernel/events/Makefile"
	git -C "$tree" add kernel
	git -C "$tree" commit -qm 'perf: Add more'
	GIT_SEQUENCE_EDITOR=: git -C "$tree" rebase -qi --autosquash base
	same "$(mk refresh | xargs)" "$(printf 'wrote %s\n' kernel/events/{generic.h,more.c} \
		"patches/$SERIES/series" patches/perf-Add-more.patch | xargs)"

	mv "$tree" "$TMP/edited"
	diff -r --exclude=.git "$TMP/edited" "$(mk tree)"
	echo '/* newer */' >>"$PROJECT/kernel/events/generic.h"
	refuses 'would undo' mk refresh
}

# A file at a kernel path that no patch adds would be tested by nothing.
every_file_is_in_a_patch() {
	cd "$TOP" || exit
	same "$(added_files | sort)" "$(find MAINTAINERS arch drivers include kernel tools/perf \
		tools/testing/selftests Documentation/{ABI,admin-guide} -type f | sort)"
}

check "patches: each of our kernel files joins in one patch" every_file_is_in_a_patch
check "patches: the author and the sign-off are the user's" series_identity
check "patches: make apply on a plain tree" apply_plain
check "patches: make apply on a git tree" apply_git
check "patches: make apply does all or nothing" apply_all_or_nothing
check "patches: make tree and make refresh" round_trip
