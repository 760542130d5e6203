#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make lsevents-deb: the Debian package of lsevents, in build/lsevents-deb/.

. "$(dirname "$0")/lib/common.sh"

need_lsevents_libraries
lock "$BUILD/lsevents-deb"
rm -rf "$BUILD/lsevents-deb"
mkdir "$BUILD/lsevents-deb"
cp -r "$TOP/lsevents" "$BUILD/lsevents-deb/source"
build_package lsevents-deb
