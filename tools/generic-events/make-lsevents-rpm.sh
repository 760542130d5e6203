#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make lsevents-rpm: the RPMs of lsevents and its library, and their source, in build/lsevents-rpm/.

. "$(dirname "$0")/lib/common.sh"

need_lsevents_libraries
need rpm:rpmbuild clang libbpf-dev:/usr/include/bpf/libbpf.h
top=$BUILD/lsevents-rpm spec=$TOP/tools/lsevents/lsevents.spec
lock "$top"
rm -rf "$top"
mkdir -p "$top/SOURCES"
name=lsevents-$(sed -n 's/^Version: *//p' "$spec")
tar -C "$TOP" -czf "$top/SOURCES/$name.tar.gz" --transform "s,^,$name/," LICENSE "${LSEVENTS_FILES[@]#"$TOP"/}"
build_rpm lsevents-rpm "$spec"
