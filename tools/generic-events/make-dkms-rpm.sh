#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make dkms-rpm: the DKMS package of the module as an RPM, and its source, in build/dkms-rpm/.

. "$(dirname "$0")/lib/common.sh"

need rpm:rpmbuild
top=$BUILD/dkms-rpm name=perf-generic-events-$(module_version)
lock "$top"
rm -rf "$top"
mkdir -p "$top/SOURCES"
dkms_source "$top/$name"
tar -C "$top" -czf "$top/SOURCES/$name.tar.gz" "$name"
sed "s/@VERSION@/$(module_version)/" "$TOOLS"/module/*.spec >"$top/perf-generic-events-dkms.spec"
build_rpm dkms-rpm "$top"/*.spec
