# SPDX-License-Identifier: GPL-2.0
# The program: its layout on a screen, its manual, and how it is built. The suite replay has its answers.

MANUAL=$TOP/tools/lsevents/lsevents.1

one_screen() {
	for cpu in zen2@6.1 alderlake@6.12 arrowlake-h nehalem; do
		"$LSEVENTS" --cpu $cpu >"$TMP/$cpu"
		(($(wc -l <"$TMP/$cpu") <= 50)) || fail "$(<"$TMP/$cpu")"
		events=$(json '[.pmus[].events[].name] | unique[]' --cpu $cpu)
		has "$events" instructions
		for event in $events; do
			grep -qE "^$event .* (broken|misleading|wider|unknown|ok) " "$TMP/$cpu" || fail "$cpu has no line for $event"
		done
	done
}

letters() { tr -d ' \r\n' | fold -w 1 | sort | uniq -c; }

fits_the_screen() {
	for args in '--cpu alderlake' '-v --cpu alderlake@6.12' '--diff zen2 icelake-x@6.12' --list \
		'--cpu zen4 --cpu alderlake --cpu power9 --cpu neoverse-n1'; do
		# shellcheck disable=SC2086 # several words
		{ "$LSEVENTS" $args || (($? == 1)); } >"$TMP/piped"
		[[ -s $TMP/piped ]] || fail "$args: no output"
		(($(wc -L <"$TMP/piped") <= 100)) || fail "$args: $(wc -L <"$TMP/piped") columns in a pipe"
		for width in 40 80 132; do
			{ NO_COLOR=1 script -qec "stty cols $width rows 24; $LSEVENTS $args" /dev/null || (($? == 1)); } | tr -d '\r' >"$TMP/screen"
			[[ -s $TMP/screen ]] || fail "$args: no output in $width columns"
			(($(wc -L <"$TMP/screen") <= width)) || fail "$args: $(wc -L <"$TMP/screen") columns of $width"
			[[ $args == *zen4* || $width != 40 ]] || same "$(letters <"$TMP/screen")" "$(letters <"$TMP/piped")"
		done
	done
	script -qec "stty cols 3 rows 24; $LSEVENTS --cpu zen4" /dev/null >/dev/null
}

version() {
	[[ $("$LSEVENTS" --version) =~ ^lsevents\ ([0-9.]+)$ ]]
	same "$(json .version --version)" "${BASH_REMATCH[1]}"
	grep "^## ${BASH_REMATCH[1]}$" "$TOP/CHANGELOG.md"
}

# in_bold SECTION [PATTERN]: the words that a section of the manual has in bold, on lines after PATTERN.
in_bold() {
	sed -n "/^\.SH $1\$/,/^\.SH/p" "$MANUAL" | grep -A 1 -- "${2:-}" | sed 's/\\-/-/g; s/"[^"]*"/""/g' | awk '
		$1 == ".B" { print $2 }
		$1 ~ /^\.(B[RI]|[RI]B)$/ { for (i = $1 ~ /^\.B/ ? 2 : 3; i <= NF; i += 2) print $i }' | sort -u
}

# documented WORDS SECTION [PATTERN]: each of the lines in WORDS is in bold there.
documented() {
	[[ $1 ]] || fail "there is nothing to look for in $2"
	in_bold "${@:2}" >"$TMP/bold"
	silent comm -23 <(sort -u <<<"$1") "$TMP/bold"
}

# A key such as "name" is also a word of the prose, so only bold words in its own section count.
manual_is_whole() {
	man --warnings -l "$MANUAL" 2>"$TMP/warnings" >/dev/null
	silent cat "$TMP/warnings"

	words=$("$LSEVENTS" --help | sed -n 's/^ \(\(-.\),\|   \) \(--[a-z-]*\).*/\2 \3/p' | tr ' ' '\n' | grep .)
	documented "$words" OPTIONS '^\.TP'
	words=$(grep -rhoP --include='*.c' --exclude-dir=tests 'getenv\("\K\w+' "$LIBRARY" "$TOP/tools/lsevents")
	documented "$words" ENVIRONMENT '^\.TP'
	for args in '--cpu icelake-x --kernel 7.1.99' '--cpu meteorlake --kernel 6.5' '--diff zen2 zen4' '--cpu zen4' \
		'--cpu zen2 --cpu zen4 cycles' --list --version '--cpu alderlake --perf-events' '--cpu zen2 topdown'; do
		# shellcheck disable=SC2086 # several words
		words=$(json 'paths[] | strings' $args)
		documented "$words" JSON
	done
}

pages_show_true_output() {
	python3 "$HARNESS/host/check_examples.py" "$LSEVENTS" "$TOP"/{README.md,tools/lsevents/lsevents.1,Documentation/generic-events/*.md}
}

# The checkout as it is, committed or not, cloned to a path that kbuild would refuse.
from_a_clone() {
	rsync -a --exclude=/build --exclude=/.git "$TOP/" "$TMP/origin"
	plain_git init -q "$TMP/origin" && plain_git -C "$TMP/origin" add . && plain_git -C "$TMP/origin" commit -qm all
	PROJECT="$TMP/my clone"
	git clone -q "file://$TMP/origin" "$PROJECT"
	mk lsevents
	has "$("$PROJECT/build/lsevents" --cpu sapphirerapids)" 'L3 load misses'
	same "$(cd "$PROJECT/build" && echo *)" 'logs lsevents lsevents.obj lsevents.obj.lock'

	root="$TMP/a \$(b) 'c'"
	mk install DESTDIR="$root" PREFIX=/opt
	HOME=$TMP mk install PREFIX=\~/local
	refuses 'not an absolute path' mk install PREFIX=local
	cp "$PROJECT/build/lsevents" "$OUT/optimized"
	rm -r "$PROJECT"
	has "$("$root/opt/bin/lsevents" --cpu zen2 && "$TMP/local/bin/lsevents" --list)" LLC-loads zen2
	cmp "$root/opt/share/man/man1/lsevents.1" "$TOP/tools/lsevents/lsevents.1"
}

# It takes hundreds of answers, so it uses the clone's program.
reference_is_current() {
	python3 "$HARNESS/host/write_reference.py" "$OUT/optimized" | diff -u "$TOP/Documentation/generic-events/reference.md" - ||
		fail "run make reference"
}

need man-db:man bsdutils:script rsync
use_lsevents

check "lsevents: a clone builds it with no kernel source, and installs it" from_a_clone
check "lsevents: a machine fits one screen, with a line for each event" one_screen
check "lsevents: no line is wider than the terminal, or than 100 columns in a pipe" fits_the_screen
check "lsevents: --version is the changelog's" version
check "lsevents: the manual page has each option, variable and key" manual_is_whole
check "lsevents: the README and the manual show today's output" pages_show_true_output
wait
check "lsevents: the reference page is up to date" reference_is_current
