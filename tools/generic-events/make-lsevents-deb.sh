#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make lsevents-deb: the Debian packages of lsevents and its library, in build/lsevents-deb/.

. "$(dirname "$0")/lib/common.sh"

need_lsevents_libraries
need clang libbpf-dev:/usr/include/bpf/libbpf.h
lock "$BUILD/lsevents-deb"
rm -rf "$BUILD/lsevents-deb"
mkdir -p "$BUILD/lsevents-deb/source"
(cd "$TOP" && cp -r --parents "${LSEVENTS_FILES[@]#"$TOP"/}" "$BUILD/lsevents-deb/source")
cp -r "$TOP/tools/lsevents/debian" "$BUILD/lsevents-deb/source"
packages=$(build_package lsevents-deb)

# Standard output has the program's package alone, which needs none of the others.
grep -E '/(lib|python3-)lsevents' <<<"$packages" >&2
grep -vE '/(lib|python3-)lsevents' <<<"$packages"
