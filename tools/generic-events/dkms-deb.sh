#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make dkms-deb: the DKMS package of the module, in build/dkms/.

# shellcheck source=tools/generic-events/lib.sh
. "$(dirname "$0")/lib.sh"
. "$TOOLS/module-source.sh"

need debhelper:dh dh-dkms:dh_dkms dpkg-dev:dpkg-buildpackage build-essential:g++

lock "$BUILD/dkms"
rm -rf "$BUILD/dkms"
module_source "$BUILD/dkms/source"
cp -r "$TOOLS/module/debian" "$BUILD/dkms/source"
cd "$BUILD/dkms/source"
step "building the DKMS package" dpkg-buildpackage --build=all --no-sign
cd "$TOP"
printf '%s\n' build/dkms/*.deb
