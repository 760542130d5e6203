# SPDX-License-Identifier: GPL-2.0
# Build the kernels that the machines boot. Call prepare_base first.

TEST_CODE=tools/testing/generic-events/kernel
declare -A KERNEL_IMAGES=([x86]=arch/x86/boot/bzImage [arm64]=arch/arm64/boot/Image [powerpc]=vmlinux
	[arm]=arch/arm/boot/zImage [riscv]=arch/riscv/boot/Image [loongarch]=vmlinux [mips]=vmlinux
	[s390]=arch/s390/boot/bzImage)

# The simulator and the helpers join a tree here, and so never join the series.
add_test_code() {
	local entry=arch/x86/include/asm/entry-common.h

	(cd "$TOP" && cp -r --parents "$TEST_CODE" "$1")
	cat "$PRISTINE/Kconfig" - >"$1/Kconfig" <<<"source \"$TEST_CODE/Kconfig\""
	cat "$PRISTINE/Kbuild" - >"$1/Kbuild" <<<"obj-y += $TEST_CODE/"
	cat "$PRISTINE/$entry" - <<<"#include \"../../../../$TEST_CODE/pmu_sim_entry.h\"" | install -Dm 644 /dev/stdin "$1/$entry"
	# Before Linux 6.1, that file lists no directories.
	grep -q '^obj-y' "$PRISTINE/Kbuild" ||
		cat "$PRISTINE/init/Makefile" - <<<"obj-y += ../$TEST_CODE/" | install -Dm 644 /dev/stdin "$1/init/Makefile"
}

make_tree() {
	rm -rf "$WORK/$1.overlay"
	mkdir "$WORK/$1.overlay"
	[[ $1 == stock ]] || stage "$WORK/$1.overlay"
	add_test_code "$WORK/$1.overlay"
	update_tree "$WORK/$1"
}

# source_tree stock|patched: bring $WORK/stock or $WORK/patched up to date.
source_tree() {
	once "$WORK/$1.done" "$SERIES$(digest "$TOP" \( -path "$BUILD" -o -name .git \) -prune -o)" \
		make_tree "$1"
}

# configure TREE OBJ ARCH FRAGMENT...: all options off but those of the fragments.
configure() {
	local obj=$1/$2 lost

	mkdir -p "$obj"
	env -C "$obj" KCONFIG_CONFIG=wanted.config "$1/scripts/kconfig/merge_config.sh" -m "${@:4}" >/dev/null
	step "configuring $2" kbuild "$1" "$2" "$3" KCONFIG_ALLCONFIG="$obj/wanted.config" allnoconfig
	# Not left to quick_kbuild, whose compiler gives some of Kconfig's probes another answer.
	kbuild "$1" "$2" "$3" -s syncconfig >&2
	# Linux 5.10 has no option for DWARF 5. Where that is needed, losing it loses CONFIG_DEBUG_INFO too.
	lost=$(grep ^CONFIG_ "$obj/wanted.config" |
		grep -vxF -e CONFIG_DEBUG_INFO_DWARF5=y -f "$obj/.config" -f "$HARNESS/configs/optional.config") || true
	[[ ! $lost ]] || die "this kernel does not take the options ${lost//$'\n'/ }"
}

# driver_hooks TREE ARCH: kbuild's variables that compile a header of ours ahead of the PMU's driver.
driver_hooks() {
	local drivers=(arm_pmuv3) hook=arm

	case $2 in
	arm) hook=arm32 ;;
	arm64) [[ -e $1/drivers/perf/arm_pmuv3.c ]] || drivers=(perf_event) ;;
	loongarch) hook=$2 drivers=(perf_event) ;;
	mips) hook=$2 drivers=(perf_event_mipsxx) ;;
	s390) hook=$2 drivers=(perf_cpum_cf{,_events}) ;;
	esac
	printf "CFLAGS_%s.o=-include ../$TEST_CODE/${hook}_pmu_sim.h\n" "${drivers[@]}"
}

# quick_kbuild OBJ ARCH TARGET: preprocessing is a third of a small kernel's build, so ccache does
# none of its own, and the compiler keeps no record of macros, which only diagnostics use.
quick_kbuild() {
	local hooks

	mapfile -t hooks < <(driver_hooks "${1%/*}" "$2")
	# There, the system calls hide a warning with a pragma in a macro, which needs that record.
	[[ $SERIES-$2 != 5.10-powerpc ]] || local -x KCPPFLAGS=-Wno-attribute-alias
	# No stock file tests our options, so ccache may take both trees as having them.
	grep -h ^CONFIG_ "$1/.config" "$HARNESS/configs/patched.config" | sort -u >"$1/ccache.config"
	# In depend mode ccache overlooks .incbin, so -Wp,-w keeps assembly out of its direct lookup.
	CCACHE_IGNOREHEADERS=include/generated/autoconf.h CCACHE_EXTRAFILES=$1/ccache.config CCACHE_DEPEND=1 \
		resumable "$1" kbuild "${1%/*}" "${1##*/}" "$2" KCFLAGS=-ftrack-macro-expansion=0 AFLAGS_KERNEL=-Wp,-w \
		"${hooks[@]}" "$3"
}

# make_kernel stock|patched ARCH FRAGMENT...
make_kernel() {
	# Or mending an interrupted build would drop a new config with the rest.
	[[ ! -d $OBJ ]] || resumable "$OBJ" true
	once "$OBJ/config.done" "$(digest "${@:3}")$(digest "$WORK/$1.overlay" -name 'Kconfig*')" \
		configure "$WORK/$1" "${OBJ##*/}" "${@:2}"
	step "building the $1 kernel for ${OBJ##*/obj-}" quick_kbuild "$OBJ" "$2" "${IMAGE##*/}"
}

# build_kernel stock|patched ARCH [debug|btf|bench]: set OBJ, its directory, and IMAGE.
build_kernel() {
	local name fragments=()

	need_compiler "$2"
	source_tree "$1"
	for name in common optional "${@:2}" "$2-${3-}" "$1"; do
		[[ ! -e $HARNESS/configs/$name.config ]] || fragments+=("$HARNESS/configs/$name.config")
	done

	OBJ=$WORK/$1/obj-$2${3:+-$3}
	IMAGE=$OBJ/${KERNEL_IMAGES[$2]}
	[[ -e $IMAGE ]] || rm -f "$OBJ/image.done"
	once "$OBJ/image.done" "$(digest "${fragments[@]}" "$WORK/$1.overlay" \
		! -path '*/tools/perf/*' ! -path '*/tools/lib/*' ! -path '*/selftests/*' ! -path '*/Documentation/*')" \
		make_kernel "$1" "$2" "${fragments[@]}"
}
