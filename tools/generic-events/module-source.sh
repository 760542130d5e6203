# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The module's source: its own files, and the core's for names, files and links.

MODULE_FILES=("$TOOLS"/module/{Kbuild,*.[ch]} "$TOP"/kernel/events/generic{.h,_attrs.c,_sysfs.c})

# module_source DIR: fill it afresh.
module_source() {
	rm -rf "$1"
	mkdir -p "$1"
	cp "${MODULE_FILES[@]}" "$1"
}

# build_module KDIR DIR [MAKE_ARG...]: make DIR/perf_generic_events.ko.
build_module() {
	! grep -qsx CONFIG_DEBUG_INFO_BTF_MODULES=y "$1/.config" || need pahole
	module_source "$2"
	step "building the module" submake -C "$1" M="$2" "${@:3}" modules
}
