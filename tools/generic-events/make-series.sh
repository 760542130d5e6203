#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make series: write the mails, or those of PART, with their new files in them, to build/series/.

. "$(dirname "$0")/lib/common.sh"

prepare_base
find_user "$TOP"
case ${SIGNOFF:-0} in
0) signoff= ;;
1) signoff="Signed-off-by: $USER_NAME <$USER_EMAIL>" ;;
*) die "SIGNOFF must be 1 or 0, not '$SIGNOFF'" ;;
esac
[[ $USER_NAME || ! $signoff ]] || die "SIGNOFF=1 needs your user.name and user.email in git's config"

part=${PART:-} part=${part,,} needs=() fixes=() applied='' range=base
if [[ $part ]]; then
	grep -qxFe "${part//$'\n'/ }" <(part_names) || die "unknown PART '$PART'; the parts are: $(part_names | xargs)"
	MAILS_BY_PART=$(mails_by_part)
	mapfile -t needs < <(part_get "$part" needs)
	mapfile -t fixes < <(used_fixes "${needs[@]}" "$part")
	applied=$(printf '%s\n' "${fixes[@]}" && part_mails "${needs[@]}" "$part")
	range=-$(part_mails "$part" | wc -l)
fi

repo=$WORK/series-repo
copy_touched "$repo"
series_repo "$repo" "$applied"
cover=$(sed "s/@VERSION@/$(kernel_version)/; s/\r$//" "$TOP/patches/cover-letter${part:+-$part}.txt")
((${#fixes[@]} + ${#needs[@]} == 0)) || cover+=$'\n\nThey go on top of:\n'
for mail in "${fixes[@]}"; do
	cover+=$'\n'"  the fix \"$(subject_of "$mail")\""
done
for name in "${needs[@]}"; do
	cover+=$'\n'"  $name: \"$(sed 's/\r$//; q' "$TOP/patches/cover-letter-$name.txt")\""
done
cover+=$'\n\nAssisted-by: LLM'

# write_mails OPTION...
write_mails() {
	plain_git -C "$repo" -c "branch.generic-events.description=$cover" format-patch -q --no-signature \
		--cover-letter --cover-from-description=subject -o .git/mails --base=base \
		"$@" "$range"
}

write_mails
if [[ $part ]]; then
	need perl
	found=$(recipients "$repo" "$repo"/.git/mails/{000[1-9],00[1-9]?}-*) ||
		die "scripts/get_maintainer.pl of ${KERNEL_SRC:-the base} failed, so the part has no recipients"
	mapfile -t options <<<"$found"
	write_mails "${options[@]}"
fi
# git format-patch would put it below a message's notes, where git am drops it.
[[ ! $signoff ]] || plain_git interpret-trailers --in-place --if-exists addIfDifferent --trailer "$signoff" \
	"$repo"/.git/mails/{000[1-9],00[1-9]?}-*
# Our repository has only the files that the series touches, so its own hash would be of no use.
sed -i "s/^base-commit: .*/base-commit: $(base_commit)/" "$repo"/.git/mails/0000-*

rm -rf "$BUILD/series"
mv "$repo/.git/mails" "$BUILD/series"
[[ $USER_NAME ]] || say "git does not know who you are, so the author is a placeholder"
cd "$TOP"
printf '%s\n' build/series/*
