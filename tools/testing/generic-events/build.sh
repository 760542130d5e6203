# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Build the kernels that the machines boot. Call prepare_base first.

# shellcheck source=tools/generic-events/base.sh
. "$TOOLS/base.sh"
# shellcheck source=tools/generic-events/patches.sh
. "$TOOLS/patches.sh"

TEST_CODE=tools/testing/generic-events/kernel

# The simulator and the helpers join a tree here, and so never join the series.
add_test_code() {
	mkdir -p "$1/${TEST_CODE%/*}"
	cp -r "$TOP/$TEST_CODE" "$1/$TEST_CODE"
	cat "$PRISTINE/Kconfig" - >"$1/Kconfig" <<<"source \"$TEST_CODE/Kconfig\""
	cat "$PRISTINE/Kbuild" - >"$1/Kbuild" <<<"obj-y += $TEST_CODE/"
}

make_tree() {
	local overlay=$WORK/$1.overlay

	case $1 in
	stock) rm -rf "$overlay" ;;
	patched) stage "$overlay" ;;
	esac
	add_test_code "$overlay"
	update_tree "$WORK/$1" "$overlay"
}

# source_tree stock|patched: bring $WORK/stock or $WORK/patched up to date.
source_tree() {
	local key

	key=$(digest "$TOP/$TEST_CODE")
	[[ $1 == stock ]] || key+=$SERIES$(series_digest)
	once "$WORK/$1.done" "$key" make_tree "$1"
}

# configure TREE OBJ ARCH FRAGMENT...: all options off but those of the fragments.
configure() {
	local obj=$1/$2 lost

	mkdir -p "$obj"
	# A later fragment overrides an earlier one.
	cat "${@:4}" | tac | awk 'match($0, /CONFIG_[A-Za-z0-9_]+/) &&
		!seen[substr($0, RSTART, RLENGTH)]++' >"$obj/wanted.config"
	step "configuring $2" kbuild "$1" "$2" "$3" KCONFIG_ALLCONFIG="$obj/wanted.config" \
		allnoconfig
	lost=$(grep ^CONFIG_ "$obj/wanted.config" | grep -vxFf "$obj/.config" || true)
	[[ ! $lost ]] || die "this kernel does not take the options ${lost//$'\n'/ }"
}

kernel_image() {
	case $1 in
	x86) echo arch/x86/boot/bzImage ;;
	arm64) echo arch/arm64/boot/Image ;;
	powerpc) echo vmlinux ;;
	esac
}

make_kernel() {
	local tree=$WORK/$1 obj=$2 arch=$3 image key

	image=$(kernel_image "$arch")
	key=$(digest "${@:4}")$(digest "$tree.overlay" -name 'Kconfig*')
	once "$tree/$obj/config.done" "$key" configure "$tree" "$obj" "$arch" "${@:4}"
	step "building the $1 kernel for ${obj#obj-}" resumable "$tree/$obj" \
		kbuild "$tree" "$obj" "$arch" "${image##*/}"
}

# build_kernel stock|patched ARCH [debug]: set OBJ, its directory, and IMAGE.
build_kernel() {
	local obj=obj-$2${3:+-$3} name fragments=() key

	need_compiler "$2"
	source_tree "$1"
	for name in common "$SERIES" "$2" "${@:3}" "$1"; do
		[[ ! -e $HARNESS/configs/$name.config ]] || fragments+=("$HARNESS/configs/$name.config")
	done

	OBJ=$WORK/$1/$obj
	IMAGE=$OBJ/$(kernel_image "$2")
	key=$(digest "${fragments[@]}" "$WORK/$1.overlay" \
		! -path '*/tools/perf/*' ! -path '*/selftests/*' ! -path '*/Documentation/*')
	[[ -e $IMAGE ]] || rm -f "$OBJ/image.done"
	once "$OBJ/image.done" "$key" make_kernel "$1" "$obj" "$2" "${fragments[@]}"
}
