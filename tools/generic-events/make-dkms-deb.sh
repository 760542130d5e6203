#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make dkms-deb: the DKMS package of the module, in build/dkms/.

. "$(dirname "$0")/lib/common.sh"

need dh-dkms:dh_dkms
lock "$BUILD/dkms"
rm -rf "$BUILD/dkms"
dkms_source "$BUILD/dkms/source"
cp -r "$TOP/tools/generic-events/module/debian" "$BUILD/dkms/source"
build_package dkms
