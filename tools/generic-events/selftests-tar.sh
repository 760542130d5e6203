#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make selftests-tar: static selftests and their runner, for each architecture.

# shellcheck source=tools/generic-events/lib.sh
. "$(dirname "$0")/lib.sh"
. "$HARNESS/build.sh"
. "$HARNESS/userland.sh"

name=generic-events-selftests

prepare_base
source_tree patched
dir=$WORK/$name
rm -rf "$dir"
for pair in x86:x86_64 arm64:aarch64 powerpc:ppc64le; do
	need_compiler "${pair%:*}"
	build_selftests "${pair%:*}" "$dir/${pair#*:}"
done

# shellcheck disable=SC2016 # for the machine under test to expand
printf '#!/bin/sh\nexec "$(dirname "$0")/$(uname -m)/run.sh" "$@"\n' >"$dir/run.sh"
chmod +x "$dir/run.sh"
tar -C "$WORK" --owner=0 --group=0 -czf "$dir.tar.gz" $name
mv "$dir.tar.gz" "$BUILD"
echo "build/$name.tar.gz"
