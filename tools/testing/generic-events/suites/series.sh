# SPDX-License-Identifier: GPL-2.0
# The output of make series, as a maintainer would receive it.

MAILS=$OUT/mails
# A whole tree, to apply the mails to.
APPLIED=$WORK/applied

sent() { printf '%s\n' "$MAILS"/*.patch | grep -v /0000-; }

is_ordered() {
	has "$(<"$MAILS/0000-cover-letter.patch")" 'perf: Say what the generic events count'
	lacks "$(<"$MAILS/0000-cover-letter.patch")" '*** '
	same "$(sent | xargs grep -l '^Fixes: ')" "$(sent | head -n "$(part_mails fixes | wc -l)")"
	same "$(sent | xargs grep -l PERF_TYPE_HW_CACHE_PMU)" "$(sent | tail -n 3)"
	! sent | xargs grep -iE 'pmu_sim|testing/generic-events' || fail "test code is in the series"
}

applies() {
	stage "$TMP/staged"
	copy_touched "$TMP/am"
	git -C "$TMP/am" init -q
	git -C "$TMP/am" add -f .
	plain_git -C "$TMP/am" commit -qm base
	plain_git -C "$TMP/am" am --whitespace=error --empty=drop "$MAILS"/*.patch
	diff -r --exclude=.git "$TMP/staged" "$TMP/am"

	copy_touched "$TMP/patch"
	for mail in $(sent); do
		patch -d "$TMP/patch" -p1 -F0 -s <"$mail"
	done
	diff -r "$TMP/staged" "$TMP/patch"
}

# The base comes without the history in which to look up a Fixes: tag, and 6.12 wants an older form of Assisted-by.
checkpatch_is_silent() {
	cp "$MAILS"/{000[1-9],00[1-9]?}-* "$TMP"
	grep -q 'Assisted-by requires a value' "$PRISTINE/scripts/checkpatch.pl" || sed -i '/^Assisted-by: LLM$/d' "$TMP"/*.patch
	# New files of perf need no change to MAINTAINERS, which has_maintainers checks.
	mkdir "$TMP/perf"
	grep -lE '^ create mode [0-9]+ tools/(perf|lib)/' "$TMP"/*.patch | xargs mv -t "$TMP/perf"
	# The driver's macro takes a name such as topdown-retiring, which checkpatch reads as a difference.
	sed -Ei '/^\+EVENT_ATTR_STR/{s/(topdown)-/\1_/; s/(bad)-/\1_/}' "$TMP"/*.patch
	checkpatch --no-signoff --ignore UNKNOWN_COMMIT_ID "$TMP"/*.patch
	checkpatch --no-signoff --ignore FILE_PATH_CHANGES "$TMP"/perf/*.patch
}

has_maintainers() {
	cd "$WORK/patched" || exit
	for file in $(touched_files); do
		scripts/get_maintainer.pl --no-git --no-git-fallback --no-tree -f "$file" >"$TMP/who"
		[[ -s $TMP/who ]] || fail "nobody for $file"
		[[ $file == MAINTAINERS || ! -e $TOP/$file ]] ||
			grep -q linux-perf-users "$TMP/who" || fail "the perf list does not get $file"
	done
	sed -n 's/^F:\t//p' "$TOP/MAINTAINERS" | while read -r file; do
		compgen -G "$file" >/dev/null || fail "MAINTAINERS names $file, which does not exist"
	done
}

# Warnings in other pages are the base's.
docs_build() {
	out=$(kbuild "$WORK/patched" obj-docs x86 -s SPHINXDIRS=admin-guide/perf htmldocs 2>&1) ||
		fail "$out"
	! grep -E '(generic|hybrid)-events' <<<"$out" || fail "Sphinx warns"
	grep -q 'Counting on every core type' \
		"$WORK/patched/obj-docs/Documentation/output/admin-guide/perf/generic-events.html"
}

abi_parses() {
	cd "$WORK/patched" || exit
	if [[ -e scripts/get_abi.pl ]]; then
		out=$(scripts/get_abi.pl validate 2>&1 && scripts/get_abi.pl search generic_events 2>&1)
	else
		script=$(find scripts tools/docs -maxdepth 1 -name get_abi.py)
		out=$(python3 -B "$script" validate 2>&1 && python3 -B "$script" search generic_events 2>&1)
	fi
	has "$out" 'generic_events/<name>/encoding'
	! grep -iE 'warning.*(generic_events|generic_follow|_counters|devices-counters|cpuX/events)' <<<"$out" || fail "get_abi warns"
}

# The kernel's runner is a bash script in some bases, so the guest borrows ours.
kselftest_targets() {
	is_native x86 || skip "this host's bash is not for x86"
	mkdir "$TMP/obj"
	submake -C "$WORK/patched/tools/testing/selftests" O="$TMP/obj" TARGETS=perf_generic_events \
		USERLDFLAGS=-static install INSTALL_PATH="$TMP/share/tests"
	mkdir "$TMP/share/lib"
	with_libraries "$TMP/share/lib" /bin/bash
	out=$(ICOUNT=1 SHARE=$TMP/share PERF=0 guest alderlake patched 'ln -s /share/lib /lib64
		ln -s /share/lib/bash /bin/env /usr/bin; ln -s /share/lib/bash /bin
		LD_LIBRARY_PATH=/share/lib /share/tests/run_kselftest.sh 2>&1')
	echo "$out"
	same "$(grep -c '^ok [0-9]* selftests: perf_generic_events: [a-z_]*$' <<<"$out")" 11
}

# apply_mails COUNT: make $APPLIED the base with that many of the mails.
apply_mails() {
	copy_touched "$APPLIED.overlay"
	for mail in $(sent | head -n "$1"); do
		patch -d "$APPLIED.overlay" -p1 -s <"$mail"
	done
	update_tree "$APPLIED"
}

builds_as_a_sample() {
	mkdir -p "$APPLIED/obj-samples"
	printf '%s\n' CONFIG_{64BIT,HEADERS_INSTALL,SAMPLES,SAMPLE_PERF_GENERIC_EVENTS}=y >"$TMP/config"
	configure "$APPLIED" obj-samples x86 "$TMP/config"
	kbuild "$APPLIED" obj-samples x86 -s USERCFLAGS=-Werror headers samples/
	[[ -x $APPLIED/obj-samples/samples/perf_generic_events/count ]] || fail "kbuild leaves the sample out"
}

# build_touched MAIL
build_touched() {
	files=$(sed -n 's/^+++ b\///p' "$1")
	for arch in "${!UNAME[@]}"; do
		case $arch in
		x86) objects=$(grep -E '^(kernel|arch/x86)/.*\.c$' <<<"$files" || true) ;;
		powerpc | loongarch | mips | s390) objects=$(grep -E "^arch/$arch/.*\.c$" <<<"$files" || true) ;;
		arm64) objects=$(grep -E '^drivers/perf/(apple|arm_pmu).*\.c$' <<<"$files" || true) ;;
		arm) objects=$(grep -E '^drivers/perf/arm_(pmu|v7_pmu)\.c$' <<<"$files" || true) ;;
		riscv) objects=$(grep -E '^drivers/perf/riscv.*\.c$' <<<"$files" || true) ;;
		esac
		[[ $objects ]] || continue
		mkdir -p "$APPLIED/obj-$arch"
		cp "$WORK/patched/obj-$arch/.config" "$APPLIED/obj-$arch"
		# No machine has Apple's PMU, so this is all that its driver gets.
		[[ $arch != arm64 ]] || printf '%s\n' CONFIG_{ARCH_APPLE,APPLE_M1_CPU_PMU}=y >>"$APPLIED/obj-$arch/.config"
		kbuild "$APPLIED" "obj-$arch" "$arch" -s olddefconfig
		mapfile -t objects <<<"${objects//.c/.o}"
		kbuild "$APPLIED" "obj-$arch" "$arch" -s KCFLAGS=-Werror "${objects[@]}"
	done

	# Only the link shows that a patch needs no function of a later one.
	[[ $files != *tools/perf/*.c* ]] || perf_make "$APPLIED" x86 "$APPLIED.perf" "$APPLIED.perf/perf"
	[[ $(subject_of "$1") != "$(subject_of "$(part_mails perf | tail -n 1)")" ]] || cp "$APPLIED.perf/perf" "$OUT/plain/perf"
	[[ $files != *samples/* ]] || builds_as_a_sample
	[[ $files != *$SELFTESTS* ]] || submake -C "$APPLIED/$SELFTESTS" OUTPUT="$TMP"
}

each_patch_builds() {
	count=0
	for mail in $(sent); do
		echo "after $mail"
		apply_mails $((++count))
		build_touched "$mail"
	done
}

# The perf that each_patch_builds has put aside, which has no words.
plain_perf_works() {
	out=$(SHARE=$OUT/plain PERF=0 guest skylake patched 'cd /tmp; /share/perf list --details cache
		/share/perf record -N -B -o new.data -e LLC-load-misses true; /share/perf evlist -v -i new.data')
	has "$out" $'LLC-load-misses/' '        cpu/event=0xb7,umask=0x01,offcore_rsp=0x3ffc020001/' \
		'# LLC-load-misses is cpu/event=0xb7,umask=0x01,offcore_rsp=0x3ffc020001/'
	lacks "$out" Meaning
	said=$(cd "$HARNESS/recordings" && "$OUT/plain/perf" diff -f icelake-{6.12,7.3}.data 2>&1)
	has "$said" 'is not the same event in these files'
}

# In this base's own build directory, which the next command brings back.
works_without_routing() {
	lock "$WORK"
	rm "$WORK/patched.done" "$WORK/patched/obj-x86/image.done"
	apply_mails "$(part_mails fixes kernel perf words | wc -l)"
	add_test_code "$APPLIED.overlay"
	update_tree "$WORK/patched" "$APPLIED.overlay"
	quick_kbuild "$WORK/patched/obj-x86" x86 bzImage
	cp "$WORK/patched/obj-x86/${KERNEL_IMAGES[x86]}" "$TMP/kernel"
	unlock

	out=$(ICOUNT=1 KERNEL_IMAGE=$TMP/kernel guest alderlake patched '/selftests/run.sh; true')
	same "$(grep -E '^not ok|SKIP' <<<"$out" | cut -d' ' -f4 | xargs)" \
		"$(echo follow{_group,_task,,_user}_test routing_test)"
}

need python3-sphinx:/usr/bin/sphinx-build python3-yaml:/usr/lib/python3/dist-packages/yaml
need_perf_tools
ONLY='' prebuild 'skylake power8 arm64 arm32 riscv64 loongarch64 mips s390x' patched
mkdir -p "$OUT/plain"
mk series >/dev/null
cp -r "$BUILD/series" "$MAILS"

check "series: each patch builds" each_patch_builds
check "series: fixes first, routing last, no test code" is_ordered
check "series: applies with git am and with patch" applies
check "series: checkpatch --strict is silent" checkpatch_is_silent
check "series: get_maintainer knows every file" has_maintainers
PATH=/usr/bin:$PATH check "series: the documentation builds" docs_build
check "series: the ABI file parses" abi_parses
check "series: the kernel's kselftest targets install and run the tests" kselftest_targets
wait
check "series: perf's plain part lists, records and compares without the words" plain_perf_works
check "series: all but routing passes without that part" works_without_routing
