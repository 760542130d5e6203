#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make reference: write the page from the catalogue.

. "$(dirname "$0")/lib/harness.sh"

PAGE=Documentation/generic-events/reference.md

need python3
"$TOOLS/make-lsevents.sh" lsevents >/dev/null
python3 "$HARNESS/host/write_reference.py" "$BUILD/lsevents" >"$BUILD/reference.md"
mv "$BUILD/reference.md" "$TOP/$PAGE"
echo "$PAGE"
