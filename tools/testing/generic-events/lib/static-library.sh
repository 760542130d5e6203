# SPDX-License-Identifier: GPL-2.0
# Programs for a guest that link the library, or Debian's PAPI.

# link_with_library ARCH PROGRAM CC_ARG...: with the static library that others get.
link_with_library() (
	local out=$BUILD/library-$1 cc

	cc=$(cross_prefix "$1")gcc
	need python3
	need_compiler "$1"
	lock "$out"
	step "building the library for $1" submake -C "$TOP/tools/lib/lsevents" OUTPUT="$out/" CC="$cc" \
		CFLAGS='-O2 -Werror' "$out/public/liblsevents.a"
	"$cc" -O2 -Wall -Werror -D_GNU_SOURCE -static -pthread -I"$TOP/tools/lib/lsevents/include" -o "${@:2}" \
		"$out/public/liblsevents.a"
)

# link_with_papi PROGRAM CC_ARG...: for arm64.
link_with_papi() {
	local libs=$BUILD/debian/papi-arm64

	debian_package "$libs" arm64 libpapi-dev libpfm4-dev
	"$(cross_prefix arm64)gcc" -O2 -D_GNU_SOURCE -static -I"$libs/usr/include" -o "$@" "$libs"/usr/lib/*/lib{papi,pfm}.a
}
