#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make perf: our perf for this machine, as build/perf. It uses the optional libraries that it finds.

. "$(dirname "$0")/lib/common.sh"

need gcc make flex bison libelf-dev:/usr/include/gelf.h libtraceevent-dev:/usr/include/traceevent/event-parse.h
need_perf_tools
prepare_base
release_tree
obj=$WORK/perf-host
mkdir -p "$obj"
# Rust gives only a workload of perf test, and ar aborts on it if its LLVM plugin is older than rustc.
step "building perf" resumable "$obj" submake -C "$WORK/release/tools/perf" -f Makefile.perf O="$obj" \
	WERROR=0 PYTHON=python3 PYTHONDONTWRITEBYTECODE=1 SHELLCHECK= NO_SHELLCHECK=1 NO_RUST=1 "$obj/perf"
install "$obj/perf" "$BUILD/perf"
echo build/perf
