# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Style and static checks of all our code. A check that passed is not repeated
# until one of the files that it reads changes.

our_files() {
	(cd "$TOP" && find . \( -path ./build -o -path ./.git \) -prune -o \
		-type f \( "$@" \) -printf '%P\n' | sort)
}

# lint_once NAME FILE...: run lint_NAME on the files, unless it has passed on them.
lint_once() {
	cd "$TOP" || exit
	once "$WORK/lint/$1.done" "$(digest "${@:2}" "$HARNESS/suites/lint.sh")" "lint_$1" "${@:2}"
}

lint_checkpatch() {
	checkpatch --file "$@"
}

lint_shellcheck() {
	shellcheck --external-sources --source-path=tools/{,testing/}generic-events "$@"
}

lint_coccinelle() {
	local found

	cp "$@" "$TMP"
	touch "$TMP/Kbuild"
	found=$(kbuild "$WORK/patched" obj-x86 x86 coccicheck MODE=report M="$TMP" \
		DEBUG_FILE="$TMP/debug")
	[[ $(grep -c -- --cocci-file "$TMP/debug") -gt 50 ]] || fail "the scripts did not run"
	! grep -E '\.[ch]:[0-9]+' <<<"$found" || fail "Coccinelle has findings"
}

# The files are compiled as one external module, which leaves the kernel's own
# objects as they are. Findings in the kernel's headers are not ours to mend.
lint_sparse() {
	local arch=$1 file objects=() found

	for file in "${@:2}"; do
		cp "$file" "$TMP"
		[[ $file != *.c ]] || objects+=("$(basename "${file%.c}").o")
	done
	{
		echo "obj-y := ${objects[*]}"
		echo "ccflags-y := -I $WORK/patched/arch/x86/events -I $WORK/patched/arch/powerpc/perf"
		grep -A2 '^ifeq' "$HARNESS/kernel/Makefile"
	} >"$TMP/Kbuild"

	found=$(kbuild "$WORK/patched" "obj-$arch" "$arch" M="$TMP" W=1 C=2 "${objects[@]}" 2>&1) ||
		fail "$found"
	same "$(grep -c '^  CHECK ' <<<"$found")" ${#objects[@]}
	! grep -E "^$TMP/[^ ]*: (warning|error)" <<<"$found" || fail "sparse or W=1 has findings"
}

type_check() {
	local files

	cd "$TOP" || exit
	files=(kernel/events/*.[ch] tools/generic-events/module/*.[ch]
		"$TEST_CODE"/{kernel_counter,mock_pmu}.c)
	case $1 in
	x86) files+=(arch/x86/events/*.c "$TEST_CODE"/pmu_sim*) ;;
	powerpc) files+=(arch/powerpc/perf/*.c) ;;
	arm64) files+=(drivers/perf/*.c) ;;
	esac
	once "$WORK/lint/sparse-$1.done" \
		"$(digest "${files[@]}" include patches "$HARNESS/suites/lint.sh")" \
		lint_sparse "$1" "${files[@]}"
}

kernel_doc() {
	cd "$TOP" || exit
	"$PRISTINE/scripts/kernel-doc" -none -Werror "$@"
}

suite_lint() {
	local sources scripts kernel name

	need shellcheck sparse coccinelle:spatch ocaml-nox:ocamlopt
	for name in skylake power8 arm64; do
		prebuild $name patched
	done

	mapfile -t sources < <(our_files -name '*.[ch]' -o -name '*.dts' -o -name Kconfig)
	mapfile -t scripts < <(our_files -name '*.sh' -o -path ./.ci/run)
	mapfile -t kernel < <(our_files -name '*.c' \( ! -path './tools/*' -o -path "./$TEST_CODE/*" \
		-o -path '*/module/*' \))

	check "lint: checkpatch --strict" lint_once checkpatch "${sources[@]}"
	check "lint: shellcheck" lint_once shellcheck "${scripts[@]}"
	check "lint: kernel-doc" kernel_doc "${sources[@]}"
	check "lint: coccicheck" lint_once coccinelle "${kernel[@]}"
	for name in x86 powerpc arm64; do
		if [[ $SERIES == 6.12 ]]; then
			check "lint: sparse and W=1 for $name" type_check $name
		else
			check "lint: sparse and W=1 for $name" skip "Debian 12's sparse cannot parse $SERIES"
		fi
	done
}

suite_lint
