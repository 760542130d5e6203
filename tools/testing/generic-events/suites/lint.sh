# SPDX-License-Identifier: GPL-2.0
# Style and static checks of all our code. A check that passed is not repeated
# until one of the files that it reads changes.

our_files() { find "$TOP" \( -path "$BUILD" -o -name .git \) -prune -o -type f \( "$@" \) -print | sort; }

# lint TITLE COMMAND FILE...
lint() {
	check "lint: $1" once "$WORK/lint/${1//[^[:alnum:]]/-}.done" \
		"$(digest "${@:3}" "$TOP"/{include,patches,.shellcheckrc} "${BASH_SOURCE[0]}")" "${@:2}"
}

style() { checkpatch --file "$@"; }
# An iterator such as for_each_pmu() must name its variable more than once.
program_style() { style --ignore MACRO_ARG_REUSE "$@"; }
# On x86, linux/nmi.h does not include asm/nmi.h.
nmi_style() { style --ignore INCLUDE_LINUX "$@"; }
kernel_doc() { "$PRISTINE/scripts/kernel-doc" -none -Werror "$@"; }

# Only the commands set all the variables that the libraries and the suites use.
shell() {
	cd "$TOP" || exit
	shellcheck --check-sourced .ci/run tools/{,testing/}generic-events/*.sh "$HARNESS"/guest/*.sh
	shellcheck --shell=bash --exclude=SC2034,SC2153 "$HARNESS"/suites/*.sh
}

python_style() {
	flake8 --max-line-length=100 "$@"
	mypy --strict --cache-dir="$TMP" "$LIBRARY"/{compile/*.py,python/place.py,python/lsevents} "$HARNESS"/host/{write_*,check_layers,real_counts,check_readings,driver_models,edit_recording,brand_coverage,held_out,vendor_lists,stat_*,check_known,check_property}.py
}

coccinelle() {
	cp --parents "$@" "$TMP"
	touch "$TMP/Kbuild"
	found=$(kbuild "$WORK/patched" obj-x86 x86 coccicheck MODE=report M="$TMP" DEBUG_FILE="$TMP/debug") ||
		fail "$(tail -n 1 "$TMP/debug")"
	[[ $(grep -c -- --cocci-file "$TMP/debug") -gt 50 ]] || fail "the scripts did not run"
	! grep -E '\.[ch]:[0-9]+' <<<"$found" || fail "Coccinelle has findings"
}

# The files are compiled as one external module, which leaves the kernel's own
# objects as they are. Findings in the kernel's headers are not ours to mend.
type_check() {
	arch=$ARCH
	[[ $SERIES == "$DEFAULT_BASE" ]] || skip "Debian 12's sparse cannot parse $SERIES"
	cp "$@" "$TMP"
	mapfile -t objects < <(printf '%s\n' "${@##*/}" | sed -n 's/\.c$/.o/p')
	{
		echo "obj-y := ${objects[*]}"
		echo "ccflags-y := -I $WORK/patched/arch/x86/events -I $WORK/patched/arch/powerpc/perf"
		# So that CI needs no kernel for RISC-V.
		echo 'CFLAGS_riscv_pmu_generic.o := -DCONFIG_RISCV_PMU=1'
		# Debian 12's sparse refuses the names of RISC-V's extensions.
		echo 'ccflags-remove-y := -march=rv%'
		printf 'CFLAGS_%s.o := -include %s\n' main "$TMP/compat.h" probe "$TMP/compat.h"
		sed -n '/^ifeq/,/^endif/p' "$HARNESS/kernel/Makefile"
	} >"$TMP/Kbuild"

	found=$(kbuild "$WORK/patched" "obj-$arch" "$arch" M="$TMP" W=1 C=2 "${objects[@]}" 2>&1) || fail "$found"
	same "$(grep -c '^  CHECK ' <<<"$found")" ${#objects[@]}
	! grep -E "^$TMP/[^ ]*: (warning|error)" <<<"$found" || fail "sparse or W=1 has findings"
}

library_is_quiet() {
	use_lsevents
	called=$(nm -u "$LIBLSEVENTS")
	has "$called" malloc
	! grep -wE 'std(out|err)|(f|v|vf)?printf|f?puts|putchar|perror|(err|warn)x?|_?exit|abort' <<<"$called" ||
		fail "the library prints or exits"
	system='(open|fopen|openat|read|access|faccessat|opendir|scandir(at)?|stat)(64)?|syscall|uname|getenv'
	callers=$(grep -E "^tools/lib/lsevents/[^ ]* ($system) U$" "$SYMBOLS")
	! grep -vE '^tools/lib/lsevents/(machine/host|count)/' <<<"$callers" ||
		fail "a file outside machine/host/ and count/ touches the system"
}

# shellcheck disable=SC2016 # for grep
no_blind_checks() { ! grep -n 'lacks "\$([^<]' "$@" || fail "lacks cannot tell that such a command has failed"; }

no_stray_files() {
	[[ -e $TOP/.git ]] || skip "not a git checkout"
	git -C "$TOP" ls-files | grep -E '(^|/)\.' | silent sed -E '\#^\.(ci/|shellcheckrc$)|\.gitignore$#d'
}

# spatch loads libpython3.X.so, on which its package does not depend.
need shellcheck flake8 mypy sparse coccinelle:spatch ocaml-nox:ocamlopt python3-dev:/usr/bin/python3-config
ONLY='' prebuild 'skylake power8 arm64' patched
mapfile -t sources < <(our_files -name '*.[ch]' -o -name '*.dts' -o -name Kconfig)
mapfile -t scripts < <(our_files -name '*.sh' -o -path "$TOP/.ci/run")
mapfile -t programs < <(our_files -name '*.py')
common=("$TOP"/{kernel/events,tools/generic-events/module}/*.[ch] "$HARNESS"/kernel/{kernel_counter,mock_pmu,read_local}.c)

lint coccicheck coccinelle "$TOP"/{kernel/events,tools/generic-events/module,arch/*/*,drivers/perf,"$TEST_CODE"}/*.c
mapfile -t program < <(our_files -path "$TOP/tools/lsevents/*.[ch]")
mapfile -t others < <(printf '%s\n' "${sources[@]}" | grep -vF -e "$TOP/tools/lsevents/" -e pmu_sim_irq.c)
lint 'checkpatch --strict' style "${others[@]}"
lint 'checkpatch --strict for lsevents' program_style "${program[@]}"
lint 'checkpatch --strict for the NMI handlers' nmi_style "$HARNESS/kernel/pmu_sim_irq.c"
lint shellcheck shell "${scripts[@]}"
lint 'flake8 and mypy' python_style "${programs[@]}"
lint kernel-doc kernel_doc "${sources[@]}"
ARCH=x86 lint 'sparse and W=1 for x86' type_check "${common[@]}" "$TOP"/arch/x86/*/*.c "$HARNESS"/kernel/pmu_sim*
ARCH=powerpc lint 'sparse and W=1 for powerpc' type_check "${common[@]}" "$TOP"/arch/powerpc/*/*.c
ARCH=arm64 lint 'sparse and W=1 for arm64' type_check "${common[@]}" "$TOP"/drivers/perf/*.c
if [[ $THOROUGH ]]; then
	ONLY='' prebuild 'arm32 riscv64 loongarch64 mips' patched
	ARCH=arm lint 'sparse and W=1 for arm' type_check "${common[@]}" "$TOP"/drivers/perf/arm_pmu_generic.c
	ARCH=riscv lint 'sparse and W=1 for riscv' type_check "${common[@]}" "$TOP"/drivers/perf/riscv*.c
	for name in loongarch mips; do
		ARCH=$name lint "sparse and W=1 for $name" type_check "$TOP"/{kernel/events,arch/$name/*}/*.[ch] "$HARNESS"/kernel/soft_pmu.[ch]
	done
fi
check "lint: the library neither prints nor exits, and only machine/host/ and count/ touch the system" library_is_quiet
check "lint: no test looks for what is missing in output that it has not checked" no_blind_checks "$HARNESS"/{suites,lib}/*.sh
check "lint: no tool's cache is committed" no_stray_files
