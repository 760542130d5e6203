# SPDX-License-Identifier: GPL-2.0
# Compile with the kernel's makefiles, for any of our architectures.

# What Debian, uname and gcc call each of kbuild's architectures.
declare -A DEBIAN_ARCH=([x86]=amd64 [arm64]=arm64 [powerpc]=ppc64el [arm]=armhf [riscv]=riscv64
	[loongarch]=loong64 [mips]=mipsel [s390]=s390x)
declare -A UNAME=([x86]=x86_64 [arm64]=aarch64 [powerpc]=ppc64le [arm]=armv7l [riscv]=riscv64
	[loongarch]=loongarch64 [mips]=mips [s390]=s390x)
declare -A TRIPLET=([x86]=x86_64-linux-gnu [arm64]=aarch64-linux-gnu [powerpc]=powerpc64le-linux-gnu
	[arm]=arm-linux-gnueabihf [riscv]=riscv64-linux-gnu [loongarch]=loongarch64-linux-gnu
	[mips]=mipsel-linux-gnu [s390]=s390x-linux-gnu)

# Debian 12 has no compiler for LoongArch, so Debian 13's is unpacked here.
LOONGARCH_GCC=$BUILD/debian/gcc-loongarch
PATH=$PATH:$LOONGARCH_GCC/usr/bin

SELFTESTS=tools/testing/selftests/perf_generic_events
# shellcheck disable=SC2034 # for the packages and the guests
LSEVENTS_FILES=("$TOP"/tools/{lsevents,lib/lsevents})
MODULE_FILES=("$TOP"/tools/generic-events/module/{Kbuild,*.[ch]} "$TOP"/kernel/events/generic{.h,_attrs.c,_sysfs.c})

is_native() { [[ $(uname -m) == "${UNAME[$1]}" ]]; }
cross_prefix() { is_native "$1" || echo "${TRIPLET[$1]}-"; }

need_plain_path() {
	[[ $TOP != *[[:space:]:\$#%,\'\"\\\;\&\(\)\*\?\|\<\>\`=]* ]] ||
		die "kbuild cannot work in a path with a space or a shell character: move '$TOP'"
}

# Its programs get the loader and the libraries of their own Debian, which are unpacked with them.
fetch_loongarch_gcc() {
	local dir=$LOONGARCH_GCC cross=${TRIPLET[loongarch]} libs program

	need patchelf
	suite_packages "$dir" "$(dpkg --print-architecture)" trixie {gcc-14,cpp-14,binutils}-"$cross" \
		{libgcc-14-dev,libc6,libc6-dev,linux-libc-dev}-loong64-cross \
		lib{c6,sframe1,zstd1,jansson4,isl23,mpc3,mpfr6,gmp10,stdc++6,gcc-s1} zlib1g
	libs=$dir/usr/lib/$(gcc -dumpmachine)
	while read -r program; do
		! patchelf --print-interpreter "$program" &>/dev/null ||
			patchelf --set-interpreter "$(echo "$libs"/ld-linux*)" --force-rpath --set-rpath "$libs" "$program"
	done < <(find "$dir"/usr/{bin,libexec} -type f)
	ln -s "$cross-gcc-14" "$dir/usr/bin/$cross-gcc"
}

# need_compiler ARCH: and all else that kbuild calls.
need_compiler() {
	local cross

	cross=$(cross_prefix "$1")
	cross=${cross%-}
	if [[ $cross == loongarch* ]]; then
		(lock "$BUILD/debian-tools" && once "$LOONGARCH_GCC.done" fetched fetch_loongarch_gcc)
		cross=
	fi
	need gcc libc6-dev:/usr/include/stdio.h libelf-dev:/usr/include/gelf.h make ccache \
		flex bison bc perl ${cross:+"gcc-${cross/_/-}:$cross-gcc"} \
		${cross:+"libc6-dev-${DEBIAN_ARCH[$1]}-cross:/usr/$cross/include/stdio.h"}
}

# submake ARG...: make, without the variables that only mean something to us.
submake() {
	env -u CMD -u CONFIG -u BASE -u MACHINE -u APPEND -u SHARE -u PERF -u TESTS -u PREFIX -u DESTDIR \
		make -j"$(nproc)" "$@"
}

# kbuild TREE OBJ ARCH ARG...: OBJ is a name directly below TREE, which makes
# kbuild use relative paths, and so lets all trees share the compiler cache.
kbuild() {
	submake -C "$1" O="$2" ARCH="$3" CROSS_COMPILE="$(cross_prefix "$3")" \
		CC="ccache $(cross_prefix "$3")gcc" HOSTCC="ccache gcc" \
		KBUILD_BUILD_USER=generic-events KBUILD_BUILD_HOST=qemu "${@:4}"
}

# resumable DIR COMMAND...: a killed compiler can leave a cut file that looks up
# to date, so drop what a build that never returned has written below DIR.
resumable() {
	local status=0

	[[ ! -e $1/.started ]] || find "$1" -type f -newer "$1/.started" -delete
	touch "$1/.started"
	"${@:2}" || status=$?
	((status >= 128)) || rm "$1/.started"
	return "$status"
}

# build_selftests TREE ARCH DIR: static, with their runner.
build_selftests() {
	install -D "$TOOLS/run-selftests.sh" "$3/run.sh"
	step "building the selftests for $2" submake -C "$1/$SELFTESTS" OUTPUT="$3" ARCH="$2" \
		CC="$(cross_prefix "$2")gcc" USERCFLAGS=-Werror USERLDFLAGS='-static -s'
}

# module_source DIR: fill it afresh.
module_source() { rm -rf "$1" && install -Dm 644 -t "$1" "${MODULE_FILES[@]}"; }

module_version() { sed -n '1s/.*(\(.*\)).*/\1/p' "$TOOLS/module/debian/changelog"; }

# dkms_source DIR: the same, with its dkms.conf.
dkms_source() {
	module_source "$1"
	sed "s/@VERSION@/$(module_version)/; s/@OLDEST@/$OLDEST/; s/@NEWEST_BASE@/$(bases | tail -n 1)/" \
		"$TOOLS/module/dkms.conf" >"$1/dkms.conf"
}

# build_module KDIR DIR [MAKE_ARG...]: make DIR/perf_generic_events.ko.
build_module() {
	need_plain_path
	# Without a vmlinux, kbuild skips the module's BTF.
	[[ ! -e $1/vmlinux ]] || ! grep -qsx CONFIG_DEBUG_INFO_BTF_MODULES=y "$1/.config" || need pahole
	module_source "$2"
	step "building the module" submake -C "$1" M="$2" "${@:3}" modules
}

# perf's Makefile stops without python3-config, even if it is not to link Python.
need_perf_tools() { need python3 python3-dev:/usr/bin/python3-config pkgconf:pkg-config; }

need_lsevents_libraries() {
	HINT='; or, with the libraries elsewhere, run make in tools/lsevents/' need gcc libc6-dev:/usr/include/stdio.h \
		pkgconf:pkg-config python3 libjansson-dev:/usr/include/jansson.h
}
