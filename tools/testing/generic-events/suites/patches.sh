# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold scripts
# The commands that move patches: series, apply, tree and refresh, each in a sandbox.

as_tester() { git -C "$1" config user.name 'Test User' && git -C "$1" config user.email test@example.org; }
new_repo() { git init -q "$1" && as_tester "$1" && git -C "$1" add -f . && git -C "$1" commit -qm base; }
enter_tree() { cd "$(mk tree)" && as_tester .; }
history() { git -C "$1" log --format='%T %an%n%B' base..; }
is_patched() { stage "$TMP/staged" && diff -r --exclude={.git,Makefile,Kbuild} "$TMP/staged" "$1"; }

# state DIR: its paths, modes and contents, and for a repository HEAD and the index.
state() {
	(cd "$1" && find . \( -name .git -o -path ./build \) -prune -o -printf '%p %M %l\n' \
		-type f -exec sha1sum {} + | sort && [[ -e .git ]] && git log --format=%H && git ls-files -s) || true
}

# unchanged DIR COMMAND...
unchanged() {
	before=$(state "$1")
	"${@:2}"
	same "$(state "$1")" "$before"
}

series_identity() {
	sandbox
	refuses user.name mk series SIGNOFF=1
	unchanged "$LINUX" mk series
	all=$(cat "$PROJECT"/build/series/*)
	lacks "$all" Signed-off-by
	has "$all" "base-commit: v$(kernel_version)"
	same "$(grep -cx 'Assisted-by: LLM' <<<"$all")" $(($(mails | wc -l) + 1))
	new_repo "$PROJECT"
	sed -i 's/^From: .*/From: Other <other@example.org>/; s/$/\r/' "$PROJECT/patches/$SERIES"/0001-*
	mk series SIGNOFF=1
	cd "$PROJECT/build/series" || exit
	same "$(grep -lx 'Signed-off-by: Test User <test@example.org>' ./* | wc -l)" "$(mails | wc -l)"
	for mail in ./{000[1-9],00[1-9]?}-*; do
		mailinfo "$mail" "$TMP/body" /dev/null >/dev/null
		same "$(grep . "$TMP/body" | tail -n 1)" 'Signed-off-by: Test User <test@example.org>'
	done
	same "$(grep -h '^From: ' ./* | uniq | cut -d' ' -f2 | xargs)" 'Test Other Test'
}

# The mails that a part's cover letter names, in their order.
named_by() {
	while read -r subject; do
		for mail in "$TMP"/fixes/*; do
			[[ $(subject_of "$mail") != "$subject" ]] || echo "$mail"
		done
	done < <(sed -n 's/^  the fix "\(.*\)"$/\1/p' "$TMP/$1"/0000-*)
	for name in $(sed -n 's/^  \([a-z]*\): ".*/\1/p' "$TMP/$1"/0000-*) "$1"; do
		printf '%s\n' "$TMP/$name"/*
	done
}

# Each goes on the base and on what its cover letter names, and nothing is left over.
parts_apply() {
	sandbox
	unchanged "$LINUX" refuses 'the parts are: fixes kernel perf words routing' mk series PART='$(x) y'
	install -Dt "$LINUX/scripts" "$PRISTINE/scripts/get_maintainer.pl"
	new_repo "$LINUX"
	base=$(git -C "$LINUX" rev-parse HEAD)
	for part in $(part_names); do
		mk series PART="${part^}" >/dev/null
		mv "$PROJECT/build/series" "$TMP/$part"
	done
	for part in $(part_names); do
		has "$(<"$TMP/$part/0000-cover-letter.patch")" "$(head -n 1 "$TOP/patches/cover-letter-$part.txt" | cut -c-40)" \
			"base-commit: $base"
		for mail in "$TMP/$part"/*; do
			has "$(sed '/^$/q' "$mail")" $'\nTo: ' peterz@infradead.org $'\nCc: ' linux-perf-users@
		done
		named_by "$part" | xargs -d'\n' git -C "$LINUX" am -q --empty=drop
		git -C "$LINUX" reset -q --hard "$base"
	done
	same "$(grep -LE '^Fixes: [0-9a-f]{12} \(".*"\)$' "$TMP"/fixes/*)" "$TMP/fixes/0000-cover-letter.patch"
	has "$(<"$TMP/kernel/0000-cover-letter.patch")" linuxppc-dev@ linux-riscv@ loongarch@ linux-mips@ linux-s390@
	same "$(grep -c '^prerequisite-patch-id:' "$TMP/kernel/0000-cover-letter.patch")" 2
	lacks "$(<"$TMP/routing/0000-cover-letter.patch")" linuxppc-dev@
	for mail in "$TMP"/fixes/{000[1-9],00[1-9]?}-*; do
		git -C "$LINUX" apply --check "$mail"
	done
	for part in $(part_names); do
		git -C "$LINUX" am -q -C2 --empty=drop "$TMP/$part"/*
	done
	rm -r "$LINUX/scripts/get_maintainer.pl" && rmdir "$LINUX/scripts"
	is_patched "$LINUX"
	sed -i 's/first = tools lib/&s/' "$PROJECT/patches/parts.conf"
	refuses 'no mail starts the part words' mk series PART=perf
}

# A maintainer gets no library with perf's plain part, and with the words only what perf links.
perf_stands_alone() {
	stage "$TMP/staged"
	mapfile -t files < <(part_mails perf | shared_files)
	plain=$(cd "$TMP/staged" && cat "${files[@]}" && part_mails perf | xargs cat)
	for text in lsevents lse_ generic-meaning generic-mapping MAINTAINERS; do
		lacks "$plain" $text
	done
	has "$(<"$TMP/staged/tools/perf/util/generic-evsel.c")" 'perf_pmu__event(' 'perf_pmu__cache_event('
	silent find "$TMP/staged/tools/lib" -path '*history*'
}

# Notes for the reader of a mail stand below its "---", so that they stay out of the commit.
fixes_follow_the_process() {
	for mail in $(part_mails fixes); do
		mailinfo "$mail" "$TMP/body" "$TMP/rest" >/dev/null
		! grep -iE 'drop this' "$TMP/body" || fail "$mail has a note in its message"
		grep -qx 'Cc: stable@vger.kernel.org' "$TMP/body" || grep -qE '^Not .*for stable' "$TMP/rest" ||
			fail "$mail neither asks for stable nor says why not"
		! grep -q '^Link: .*lore' "$TMP/body" || grep -qE '^(Reported|Suggested)-by: ' "$TMP/body" ||
			fail "$mail credits nobody for the work that it links to"
	done
	for mail in "$TOP"/patches/*/*.patch; do
		subject_of "$mail"
	done >"$TMP/subjects"
	for name in $(part_names); do
		part_get "$name" fix
	done | silent awk 'NR == FNR { known[$0]; next } !($0 in known)' "$TMP/subjects" -
}

apply_plain() {
	sandbox
	mk apply
	is_patched "$LINUX"
	cmp "$PROJECT"/build/backup.*/init/Kconfig "$PRISTINE/init/Kconfig"
	has "$(unchanged "$LINUX" mk apply 2>&1)" 'already has the series'
	is_patched "$LINUX"
	refuses 'does not fit' mk series
}

apply_git() {
	sandbox
	new_repo "$LINUX"
	echo '# mine' | tee -a "$LINUX/Kbuild" >>"$LINUX/init/Kconfig"
	unchanged "$LINUX" refuses init/Kconfig mk apply
	git -C "$LINUX" checkout init/Kconfig
	git -C "$LINUX" add Kbuild
	mk apply
	is_patched "$LINUX"
	same "$(git -C "$LINUX" status --porcelain)" 'M  Kbuild'
	same "$(git -C "$LINUX" rev-list --count HEAD)" $(($(mails | wc -l) + 1))
	has "$(mk apply 2>&1)" 'already has the series'
}

apply_refuses() {
	sandbox
	refuses 'say which tree' mk apply KERNEL_SRC=
	mv "$LINUX/tools/perf" "$TMP/perf"
	ln -s ../../perf "$LINUX/tools/perf"
	unchanged "$LINUX" refuses 'replace tools/perf with a copy' mk apply
	unchanged "$TMP/perf" enter_tree
	is_patched .
	sed -i /PERF_HW_EVENT_MASK/d "$LINUX/include/uapi/linux/perf_event.h"
	cp -r --remove-destination "$TMP/perf" "$LINUX/tools/copy" && rm "$LINUX/tools/perf" && mv "$LINUX"/tools/{copy,perf}
	unchanged "$LINUX" refuses 'include/uapi/linux/perf_event.h: patch does not' mk apply
}

# interrupted TARGET PROGRAM PATTERN: when PROGRAM has done its writing, it fails or the command is ended.
interrupted() {
	sandbox
	dir=$LINUX
	[[ $2 != git ]] || new_repo "$LINUX"
	[[ $1 != refresh ]] || { dir=$PROJECT && enter_tree && git reset -q --hard HEAD~3; }
	# Under nohup the signal would never arrive.
	fake make 'exec env --default-signal=HUP $real "$@"'
	for end in 'exit 1' 'kill -'{TERM,HUP}' $script' 'kill -KILL $script'; do
		fake "$2" "script=\$(ps -o pid=,args= -p \$PPID,\$(ps -o ppid= -p \$PPID | xargs) | awk '/make-$1/ { print \$1 }')
			\$real \"\$@\" || exit; [[ \$* != *$3* ]] || $end"
		[[ $end == *KILL* ]] || unchanged "$dir" refuses 'is as it was' mk "$1"
	done
	[[ $2 != git ]] || return 0
	! mk "$1" || fail "not killed"
	rm "$TMP/bin/$2"
	has "$(mk "$1" 2>&1 && echo finished)" 'undoing what a killed command wrote' finished
}

round_trip() {
	sandbox
	unchanged "$PROJECT" enter_tree
	is_patched .
	unchanged "$PROJECT" silent mk refresh
	refuses 'may hold your work' mk tree

	echo '/* edited */' >>kernel/events/generic.h
	refuses 'not committed' mk refresh
	git commit -qa --fixup ':/perf/core: List the generic events'
	GIT_SEQUENCE_EDITOR=: git rebase -qi --autosquash base
	echo 'int one;' | tee kernel/events/{more,grows}.c >>kernel/events/Makefile
	git add kernel && git commit -qm 'Add more' --author 'Other <other@example.org>'
	echo 'int two;' >>kernel/events/grows.c && git commit -qam Grow
	same "$(mk refresh | sed 's/[0-9]*-//' | sort | xargs)" "$(printf 'wrote %s\n' kernel/events/{generic.h,more.c} \
		"patches/$SERIES/"{Add-more,Grow}.patch | xargs)"

	mv "$PWD" "$TMP/edited"
	enter_tree
	same "$(history . | sed 's/Unknown author/Test User/')" "$(history "$TMP/edited" | sed 's/Unknown author/Test User/')"
	for change in 'git rm -q Kbuild:deletes a file' 'echo >README.md:a file of its own' 'ln -s a b:a link' \
		'echo >"a b":file name' 'true:changes nothing' 'echo >new:come back'; do
		bash -c "${change%:*}" && git add -A && git commit -q --allow-empty -m Try -m 'diff --git a/x b/x'
		unchanged "$PROJECT" refuses "${change#*:}" mk refresh
		git reset -q --hard HEAD^
	done
	echo '/* newer */' >>"$PROJECT/kernel/events/generic.h"
	refuses 'would undo' mk refresh
}

# Change the series at one random commit. A change that git cannot make is undone.
mutate() {
	mapfile -t commits < <(git rev-list --reverse base..)
	at=$((RANDOM % ${#commits[@]})) pick=$RANDOM old=$(git rev-parse HEAD)
	this=${commits[at]} rest=("${commits[@]:at+1}") notes=($'v2: notes' $'a\n---\nb' '' $'--- a/x\nIndex: y')
	git reset -q --hard "$this^"
	case $1 in
	split) git checkout -q "$this" -- "$(git diff --name-only HEAD "$this" | shuf -n1 --random-source=<(yes "$pick"))" &&
		git commit -qm "Part $pick" && git checkout -q "$this" -- . && git commit -qC "$this" ;;
	join) git cherry-pick -n "$this" "${rest[0]:-none}" && git commit -qC "$this" && rest=("${rest[@]:1}") ;;
	reorder) git cherry-pick "${rest[0]:-none}" "$this" && rest=("${rest[@]:1}") ;;
	drop) ((at)) && dropped=$this ;;
	restore) git cherry-pick "$this" "$dropped" ;;
	reword) git cherry-pick "$this" &&
		git commit -q --amend -m "[é] $(git log -1 --format=%B)" -m "---"$'\n'"${notes[pick % 4]}" ;;
	esac && { ((${#rest[@]} == 0)) || git cherry-pick "${rest[@]}"; } && return
	git cherry-pick --quit
	git reset -q --hard "$old"
	return 1
}

any_history_comes_back() {
	sandbox
	new_repo "$PROJECT"
	enter_tree
	tree=$PWD RANDOM=$1
	for round in 'split reword' drop 'restore reorder' 'join reword split' 'reorder drop reword' 'join restore'; do
		for change in $round; do
			for _ in {1..200}; do ! mutate "$change" &>"$TMP/said" || continue 2; done
			fail "found no way to $change"
		done
		echo "after $round" && mk refresh && mk series >/dev/null
		git -C "$PROJECT" status --porcelain --no-renames | silent sed "\\# patches/$SERIES/#d"
		wanted=$(history .)
		git clone -q . "$TMP/am" && as_tester "$TMP/am" && git -C "$TMP/am" reset -q --hard base
		git -C "$TMP/am" am -q --keep-non-patch --empty=drop "$PROJECT"/build/series/*
		same "$(git -C "$TMP/am" log --format='%T %s' base..)" "$(git log --format='%T %s' base..)"
		same "$(history "$PROJECT"/build/user-*/series-repo | cut -c41-)" "$(cut -c41- <<<"$wanted")"
		rm -rf "$TMP/am" && mv "$tree" "$TMP/aside"
		same "$(history "$(mk tree)")" "$wanted"
		rm -rf "$tree" && mv "$TMP/aside" "$tree"
	done
}

# A file at a kernel path that no mail adds would be tested by nothing.
files_are_in_the_mails() {
	cd "$TOP" || exit
	# Of the library's code, the series has only what perf needs. Building perf tests that.
	same "$(mails | shared_files | grep -v '^tools/lib/lsevents/.*\.\([ch]\|py\)$' | sort)" \
		"$(find arch drivers include kernel samples tools/{perf,testing/selftests} \
		tools/lib/lsevents/data/meanings Documentation/{ABI,admin-guide} -type f | sort)"
	stage "$TMP/staged"
	same "$(sed -n "/^$(head -n 1 MAINTAINERS)/,/^$/p" "$TMP/staged/MAINTAINERS")" "$(<MAINTAINERS)"
}

# Mails on different bases are one patch if they have the subject, or the body, in common.
messages_agree() {
	for mail in "${PROJECT:-$TOP}"/patches/*/*.patch; do
		mailinfo "$mail" "$TMP/body" /dev/null | sed -n "s|^Subject: \(.*\)|${mail#*/patches/}\t\1\t|p" | tr -d '\n'
		sha1sum <"$TMP/body"
	done | awk -F'\t' '$2 in body && body[$2] != $3 || $3 in subject && subject[$3] != $2 { drift = 1
		print "error: the message of " $1 " differs from that on another base" }
		{ body[$2] = $3; subject[$3] = $2 } END { exit drift }'
}

new_base() {
	sandbox
	cp -r "$PROJECT/patches"/{"$SERIES",10.1}
	sed -i 's/^VERSION = .*/VERSION = 10/; s/^Subject: .*/& anew/' "$LINUX/Makefile" "$PROJECT"/patches/10.1/0001-*
	BASE='' mk series
	grep anew "$PROJECT"/build/series/0001-*
	has "$(mk help)" 10.1
	SERIES=10.1 base_knows diamondrapids
	refuses 'differs from that on another base' messages_agree
}

# Until 6.12.120 there was no perf_pmu_free(), and at first perf had no alternate_hw_config.
needs_no_stable_update() {
	sandbox
	sed -i '/^static void perf_pmu_free/,/^}/d' "$LINUX/kernel/events/core.c"
	sed -i s/alternate_hw_config/unknown/g "$LINUX"/tools/perf/util/*.[ch]
	mk apply
	grep -q perf_generic "$LINUX/kernel/events/core.c"
	! grep -r alternate_hw_config "$LINUX" || fail "our code uses it"
}

check "patches: any history comes back from the mails, seed ${SEED:-1}" any_history_comes_back "${SEED:-1}"
check "patches: each of our kernel files joins in one mail, and is in MAINTAINERS" files_are_in_the_mails
check "patches: a message is the same on every base" messages_agree
check "patches: a new folder is a new base, whose drift shows" new_base
check "patches: the author and the sign-off are the user's" series_identity
check "patches: each part applies and has its recipients, and each fix stands alone with its tag" parts_apply
check "patches: perf's plain part needs no library, and the words no history" perf_stands_alone
check "patches: each fix asks for stable or says why not, and credits whom it follows" fixes_follow_the_process
check "patches: make apply patches a plain tree, once" apply_plain
check "patches: make apply commits to a git tree, and keeps the user's changes" apply_git
check "patches: make apply refuses a link or a misfit" apply_refuses
check "patches: an interrupted make apply changes no plain tree" interrupted apply rsync 'apply/\ '
check "patches: an interrupted make apply changes no git tree" interrupted apply git ff-only
check "patches: an interrupted make refresh changes nothing" interrupted refresh rsync wrote
check "patches: an edit in make tree comes back by make refresh" round_trip
[[ $SERIES != 6.12 ]] || check "patches: nothing rests on a stable update" needs_no_stable_update
