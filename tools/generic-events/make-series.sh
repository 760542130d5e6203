#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make series: write the mails, or those of PART, with their new files in them, to build/series/.

. "$(dirname "$0")/lib/common.sh"

prepare_base
find_user "$TOP"
case ${SIGNOFF:-0} in
0) signoff= ;;
1) signoff=--signoff ;;
*) die "SIGNOFF must be 1 or 0, not '$SIGNOFF'" ;;
esac
[[ $USER_NAME || ! $signoff ]] || die "SIGNOFF=1 needs your user.name and user.email in git's config"

part=${PART:-} part=${part,,} needs='' applied='' range=base
if [[ $part ]]; then
	grep -qxFe "${part//$'\n'/ }" <(part_names) || die "unknown PART '$PART'; the parts are: $(part_names | xargs)"
	needs=$(part_get "$part" needs)
	applied=$(part_mails "$needs" "$part")
	range=-$(part_mails "$part" | wc -l)
fi

repo=$WORK/series-repo
copy_touched "$repo"
series_repo "$repo" "$applied"
cover=$(sed "s/@VERSION@/$(kernel_version)/; s/\r$//" "$TOP/patches/cover-letter${part:+-$part}.txt")
[[ ! $needs ]] || cover+=$'\n\nThey go on top of:\n'
for name in $needs; do
	cover+=$'\n'"  $name: \"$(sed 's/\r$//; q' "$TOP/patches/cover-letter-$name.txt")\""
done
plain_git -C "$repo" -c "branch.generic-events.description=$cover" format-patch -q --no-signature \
	--cover-letter --cover-from-description=subject ${signoff:+"$signoff"} -o .git/mails "$range"

rm -rf "$BUILD/series"
mv "$repo/.git/mails" "$BUILD/series"
[[ $USER_NAME ]] || say "git does not know who you are, so the author is a placeholder"
cd "$TOP"
printf '%s\n' build/series/*
