# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The kernels that FLAVOR chooses from.

FLAVORS='patched stock debug'

check_flavor() {
	[[ $1 != *' '* && " $FLAVORS " == *" $1 "* ]] ||
		die "unknown FLAVOR '$1'; the flavors are: $FLAVORS"
}

# flavor_kernel FLAVOR ARCH DIR: put the kernel at DIR/kernel, and any modules
# for the guest to load, in the order of their names, in DIR/root/job.
flavor_kernel() {
	case $1 in
	patched | stock) build_kernel "$1" "$2" ;;
	debug) build_kernel patched "$2" debug ;;
	esac
	cp "$IMAGE" "$3/kernel"
}
