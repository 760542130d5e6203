# SPDX-License-Identifier: GPL-2.0
# The parts of the series, which go to different maintainers. patches/parts.conf has them.

part_names() { sed -n 's/^\[\(.*\)\]\r\?$/\1/p' "$TOP/patches/parts.conf"; }
part_get() { plain_git config -f "$TOP/patches/parts.conf" --get-all "$1.$2" || true; }
subject_of() { mailinfo "$1" /dev/null /dev/null | sed -n 's/^Subject: //p'; }

# A line for each mail: its part, a tab and its path.
mails_by_part() {
	local names mail at=0 first

	mapfile -t names < <(part_names)
	while read -r mail; do
		first=$(part_get "${names[at + 1]:-none}" first)
		[[ ! $first || $(subject_of "$mail") != "$first"* ]] || at=$((at + 1))
		printf '%s\t%s\n' "${names[at]}" "$mail"
	done < <(mails)
	[[ ! ${names[at + 1]:-} ]] ||
		die "no mail starts the part ${names[at + 1]}: mend its subject in patches/parts.conf"
}

# part_mails PART...: by MAILS_BY_PART, if the caller has kept that.
part_mails() { echo "${MAILS_BY_PART:-$(mails_by_part)}" | awk -F'\t' -v parts=" $* " 'index(parts, " " $1 " ") { print $2 }'; }

# used_fixes PART...: the mails of the fixes that they name. A base that has a fix has no mail for it.
used_fixes() {
	local name mail subjects

	subjects=$(for name; do part_get "$name" fix; done)
	for mail in $(part_mails fixes); do
		! grep -qxFe "$(subject_of "$mail")" <<<"$subjects" || echo "$mail"
	done
}

# The commit that the base is. A tarball has no hash, so there the release's tag names it.
base_commit() {
	if [[ -e $PRISTINE/.git ]]; then
		git -C "$PRISTINE" rev-parse --verify HEAD
	else
		kernel_version | sed 's/^/v/; s/\.0$//'
	fi
}

# recipients TREE MAIL...: git format-patch's options for whom to send them to, by TREE's MAINTAINERS.
recipients() {
	local find=(env -C "$1" "$PRISTINE/scripts/get_maintainer.pl" --no-tree --no-git --no-git-fallback
		--no-fixes --no-rolestats)

	"${find[@]}" --no-r --no-l "${@:2}" | sed 's/^/--to=/' && "${find[@]}" --no-m "${@:2}" | sed 's/^/--cc=/'
}
