#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make series: write the mails to build/series/.

# shellcheck source=tools/generic-events/lib.sh
. "$(dirname "$0")/lib.sh"
. "$TOOLS/base.sh"
. "$TOOLS/patches.sh"

options=()
case ${SIGNOFF:-0} in
0) ;;
1)
	has_identity "$TOP" || die "SIGNOFF=1 needs your user.name and user.email in git's config"
	options=(--signoff)
	;;
*) die "SIGNOFF must be 1 or 0, not '$SIGNOFF'" ;;
esac

prepare_base
series_repo
git -C "$REPO" config branch.generic-events.description \
	"$(sed "s/@VERSION@/$(kernel_version "$PRISTINE")/" "$TOP/patches/cover-letter.txt")"
as_user "$TOP" -C "$REPO" format-patch -q --no-signature --cover-letter \
	--cover-from-description=subject "${options[@]}" -o "$REPO/.git/mails" base

rm -rf "$BUILD/series"
mv "$REPO/.git/mails" "$BUILD/series"
has_identity "$TOP" || say "git does not know who you are, so the author is a placeholder"
cd "$TOP"
printf '%s\n' build/series/*
