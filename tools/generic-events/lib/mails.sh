# SPDX-License-Identifier: GPL-2.0
# Turn the mails in patches/$SERIES/ into commits. A file that a mail creates
# empty is a shared file: it gets the contents that it has in this project.

# The author of the mails that are ours. Whoever runs a command takes their place.
NOBODY='Unknown author' NO_ADDRESS=unknown@example.invalid

# git, with none of the user's settings for hooks, signing, line ends or diffs.
plain_git() {
	GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 git -c gc.auto=0 -c core.hooksPath=/dev/null \
		-c "user.name=${USER_NAME:-$NOBODY}" -c "user.email=${USER_EMAIL:-$NO_ADDRESS}" "$@"
}

# find_user REPO: from here on, commit as whoever REPO knows the user to be.
find_user() {
	{ USER_NAME=$(git -C "$1" config user.name) && USER_EMAIL=$(git -C "$1" config user.email); } ||
		USER_NAME='' USER_EMAIL=''
}

mails() { find "$TOP/patches/$SERIES" -maxdepth 1 -name '*.patch' | sort; }

# mailinfo MAIL BODY PATCH: git's, on a file as an editor may have saved it.
mailinfo() {
	sed '1s/^\xef\xbb\xbf//; s/\r$//; /./,$!d' "$1" | plain_git -C / mailinfo -b "$2" "$3"
}

# What the mails named on standard input do to each file.
summarize() {
	xargs -rd'\n' sed 's/\r$//' | plain_git -C / apply --allow-empty --numstat --summary ||
		die "a mail in patches/ has a damaged or encoded diff: save it as git format-patch writes it"
}

shared_files() {
	summarize | awk '$1 $2 == "00" { empty[$3] } $1 == "create" && $4 in empty { print $4 }'
}

all_shared_files() { printf '%s\n' "$TOP"/patches/*/*.patch | shared_files | sort -u; }
touched_files() { mails | summarize | cut -sf3 | sort -u; }

series_digest() {
	local files

	mapfile -t files < <(all_shared_files)
	(cd "$TOP" && digest "patches/$SERIES" "${files[@]}" 2>/dev/null) || true
}

misfit() {
	die "patch ${1##*/} does not fit ${KERNEL_SRC:-the base}" \
		"(Linux $(kernel_version), series for $SERIES): $2"
}

# context MAIL: how many lines must match on each side of a hunk. Stable updates rewrote
# perf stat right beside ours.
context() { grep -q '^diff --git a/tools/perf/builtin-stat\.c' "$1" && echo 1 || echo 2; }

# commit_mail REPO PARENT MAIL [PROJECT]: print the new commit. No file or ref of REPO changes.
# shellcheck disable=SC2030,SC2031 # its variables are meant to end with it
commit_mail() (
	git=(plain_git --git-dir="$1/.git") project=${4:-$TOP} tmp=$(mktemp -d "$BUILD/mail.XXXXXX")
	trap 'rm -rf "$tmp"' EXIT
	export GIT_INDEX_FILE=$tmp/index
	declare -A header
	while read -r key value; do
		header[$key.]=$value
	done < <(mailinfo "$3" "$tmp/body" "$tmp/patch")
	[[ ${header[Subject:.]:-} ]] || die "$3 is no mail: it must start with headers, a Subject among them"
	[[ ${header[Email:.]:-$NO_ADDRESS} == "$NO_ADDRESS" ]] || export GIT_AUTHOR_NAME=${header[Author:.]} \
		GIT_AUTHOR_EMAIL=${header[Email:.]} GIT_AUTHOR_DATE=${header[Date:.]:-}

	"${git[@]}" read-tree "$2"
	said=$("${git[@]}" apply --cached -C"$(context "$3")" --whitespace=nowarn "$tmp/patch" 2>&1) ||
		misfit "$3" "${said##*error: }"
	for file in $(shared_files <<<"$3"); do
		[[ -f $project/$file ]] || die "${3##*/} adds $file, which this project lacks"
		"${git[@]}" -C "$project" --work-tree=. update-index -- "$file"
	done
	# git ends the body at the first "---", but only the last one starts the diffstat.
	sed '/^diff --git /,$d' "$tmp/patch" | tac | sed '0,/^---$/d' | tac >>"$tmp/body"
	printf '%s\n\n' "${header[Subject:.]}" | cat - "$tmp/body" | git stripspace |
		"${git[@]}" commit-tree -p "$2" "$("${git[@]}" write-tree)"
)

# commit_series REPO [MAILS]: print the last of the commits, which go on top of HEAD.
commit_series() {
	local head=HEAD mail

	while read -r mail; do
		head=$(commit_mail "$1" "$head" "$mail")
	done < <(printf '%s\n' "${2:-$(mails)}" | grep .)
	[[ $head != HEAD ]] || die "patches/$SERIES has no mail"
	echo "$head"
}

# series_repo DIR [MAILS]: make the base's files in DIR a repository, with the tag "base"
# and a commit for each mail, or for each line of MAILS.
series_repo() {
	local head

	plain_git init -q -b generic-events "$1"
	plain_git -C "$1" add -f .
	plain_git -C "$1" commit -q --allow-empty -m "Linux $(kernel_version)"
	plain_git -C "$1" tag base
	head=$(commit_series "$@")
	plain_git -C "$1" reset -q --hard "$head"
}

# copy_touched DIR: start DIR with just those files of the base that we change.
copy_touched() {
	rm -rf "$1"
	mkdir -p "$1"
	touched_files | rsync -Lp --chmod=u+w --ignore-missing-args --files-from=- "$PRISTINE/" "$1"
}

# stage DIR: have in DIR every file that the series touches, patched.
stage() {
	copy_touched "$1"
	series_repo "$1"
	rm -rf "$1/.git"
}
