# SPDX-License-Identifier: GPL-2.0
# Build what runs in a guest. The programs are the same for every flavor.

SAMPLE=$TOP/samples/perf_generic_events/count.c

# pack DIR: as an initramfs, to standard output.
pack() { (cd "$1" && find . -print0 | cpio --quiet -0 -o -H newc -R 0:0); }

make_userland() {
	local arch=$1 root=$2 busybox=$3

	rm -rf "$root"
	mkdir -p "$root"/{bin,dev,proc,sys,tmp,usr/bin}
	install "$busybox" "$root/bin/busybox"
	install "$HARNESS/guest/setup.sh" "$root/setup"
	pack "$root" >"$root-bare.cpio"
	build_selftests "$WORK/patched" "$arch" "$root/selftests"

	step "building the guest programs for $arch" submake -C "$HARNESS/guest" ROOT="$root" \
		CC="$(cross_prefix "$arch")gcc" SELFTESTS="$WORK/patched/$SELFTESTS" SAMPLE="$SAMPLE"
	pack "$root" >"$root.cpio"
	env -C "$root" cpio --quiet -o -H newc -R 0:0 <<<init >>"$root-bare.cpio"
}

# build_userland ARCH: write $WORK/guest-ARCH.cpio, and guest-ARCH-bare.cpio with BusyBox alone.
build_userland() {
	local dir=$BUILD/debian/busybox-$1 busybox=${BUSYBOX:-}

	need cpio
	need_compiler "$1"
	if [[ ! $busybox ]]; then
		HINT="; or set BUSYBOX to a static BusyBox for $1" \
			debian_package "$dir" "${DEBIAN_ARCH[$1]}" busybox-static
		busybox=$(find "$dir" -type f -path '*/bin/busybox')
	fi
	[[ -f $busybox ]] || die "BUSYBOX '$busybox' is not a file"

	source_tree patched
	once "$WORK/guest-$1.done" "$(digest "$busybox" "$HARNESS/guest" "$HARNESS/lib/userland.sh" \
		"$SAMPLE" "$TOOLS/run-selftests.sh" "$WORK/patched.overlay/$SELFTESTS")" \
		make_userland "$1" "$WORK/guest-$1" "$busybox"
}

# perf_make TREE ARCH OBJ TARGET...: with no optional library, so that a static
# perf runs on BusyBox alone. On RISC-V, -pthread brings the libatomic that GCC 12 needs.
perf_make() {
	mkdir -p "$3"
	CCACHE_BASEDIR=$WORK CCACHE_NOHASHDIR=1 submake -C "$1/tools/perf" -f Makefile.perf \
		O="$3" ARCH="$2" CROSS_COMPILE="$(cross_prefix "$2")" CC="ccache $(cross_prefix "$2")gcc" \
		LDFLAGS='-static -pthread' WERROR=0 EXTRA_CFLAGS='-O1 -g0' PYTHON=python3 \
		PYTHONDONTWRITEBYTECODE=1 SHELLCHECK= NO_SHELLCHECK=1 \
		NO_{LIBELF,LIBTRACEEVENT,LIBPYTHON,LIBPERL,LIBUNWIND,LIBBPF,LIBCRYPTO,LIBNUMA}=1 \
		NO_{LIBAUDIT,LIBCAP,LIBZSTD,LZMA,ZLIB,SLANG,JVMTI,SDT,LIBLLVM,CAPSTONE,LIBPFM4}=1 \
		NO_{LIBBABELTRACE,BABELTRACE2,DEMANGLE,LIBDEBUGINFOD,AUXTRACE,RUST}=1 \
		BUILD_BPF_SKEL= "${@:4}"
}

make_perf() {
	local arch=$2 name=$3 out=$WORK/$3-$2

	mkdir -p "$out/obj" "$out/root/usr/bin"
	step "building $name for $arch" resumable "$out/obj" \
		perf_make "$WORK/$1" "$arch" "$out/obj" "$out/obj/perf"
	# WERROR=0 is for the base's sake.
	! grep 'generic-[a-z-]*\.[ch]:.*warning:' "$BUILD/logs/building-$name-for-$arch.log" >&2 ||
		die "the compiler warns of our files in perf"
	"$(cross_prefix "$arch")strip" -o "$out/root/usr/bin/$name" "$out/obj/perf"
	pack "$out/root" >"$out.cpio"
}

# build_perf ARCH perf|perf-stock: write $WORK/perf[-stock]-ARCH.cpio.
build_perf() {
	local tree=stock key=stock

	need_perf_tools
	need_compiler "$1"
	[[ $2 == perf-stock ]] || tree=patched
	source_tree $tree
	[[ $tree == stock ]] || key=$(digest "$WORK/$tree.overlay/tools" ! -path '*/tools/testing/*')
	once "$WORK/$2-$1.done" "$key" make_perf $tree "$1" "$2"
}

make_lsevents() {
	local libs=$BUILD/debian/static-libraries-$1 root=$WORK/lsevents-$1 bpf=() link='-static -s'

	# On the others, a stock kernel has no encodings for BPF to read.
	[[ $1 != @(x86|powerpc|arm64|arm) ]] || bpf=(lib{bpf,elf,zstd}-dev zlib1g-dev)
	# Its Jansson comes from Debian 13, and calls a function by a name that Debian 12's libc lacks.
	[[ $1 != riscv ]] || link+=' -Wl,--defsym=__isoc23_strtoll=strtoll'
	debian_package "$libs" "${DEBIAN_ARCH[$1]}" libjansson-dev "${bpf[@]}"
	mkdir -p "$root/usr/bin"
	PKG_CONFIG_SYSROOT_DIR=$libs PKG_CONFIG_LIBDIR=$(echo "$libs"/usr/lib/*/pkgconfig) \
		step "building lsevents for $1" submake -C "$TOP/tools/lsevents" PROGRAM="$root/usr/bin/lsevents" \
		OUTPUT="$root.obj/" CC="$(cross_prefix "$1")gcc" CFLAGS='-O2 -Werror' LDFLAGS="$link"
	pack "$root" >"$root.cpio"
}

# build_lsevents ARCH: write $WORK/lsevents-ARCH.cpio.
build_lsevents() {
	need pkgconf:pkg-config python3 clang
	once "$WORK/lsevents-$1.done" "$(digest "${LSEVENTS_FILES[@]}")" make_lsevents "$1"
}
