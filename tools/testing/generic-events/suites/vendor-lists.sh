# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold commands for the guest's shell, and for jq
# The named facts against perf's event lists, and the measures under the unpatched perf.

against_lists() { PYTHONPATH=$LIBRARY/compile python3 -B "$HARNESS/host/vendor_lists.py" "$LINUX" "$@"; }

# is_caught FILE EDIT MESSAGE: the check fails after that sed script.
is_caught() {
	sed "$2" "$LIBRARY/data/meanings/$1" >"$TMP/$1"
	! against_lists "$TMP/$1" >"$TMP/said" || fail "'$2' is not caught"
	has "$(<"$TMP/said")" "$3"
}

catches_wrong_facts() {
	is_caught intel.ini 's/0x9c,umask=0x01,cmask=5/0x9c,umask=0x01,cmask=4/' '[All five slots empty]'
	is_caught intel.ini 's/^gracemont = /&GenuineIntel-6-AF-* /' 'for GenuineIntel-6-AF-0/cpu has no'
	is_caught intel.ini 's/SKL057/SKL075/' 'no fact has erratum SKL057'
	is_caught amd.ini 's/0x43,umask=0x5c/0x43,umask=0x7c/' 'has no ls_dmnd_fills_from_sys with'
	is_caught arm.ini 's/^name = l1d_cache_rd/name = l1d_cache_wr/' 'has no l1d_cache_wr with'
	is_caught ibm.ini 's/^power9 = .*/power9 = 0x004f????/' 'none of its CPUs has a list'
}

# Filter the JSON of --measure into what trace-opens prints, by the formats of Intel and AMD.
as_opened() {
	local pmu terms event umask cmask offcore_rsp

	jq -r '.pmus[] | "\(.name) \(.measures[].encodings[])"' | while read -r pmu terms; do
		umask=0 cmask=0 offcore_rsp=0
		: $((terms))
		printf 'opens %s %#x' "$pmu" $((event & 0xff | event >> 8 << 32 | cmask << 24 |
			(umask & 0xff) << 8 | umask >> 8 << 40))
		((!offcore_rsp)) || printf '+%#x' "$offcore_rsp"
		echo
	done
}

# with_perf MACHINE stock|debian COMMAND: there, $unpatched runs the base's own perf, or this host's older one.
with_perf() {
	if [[ $2 == stock ]]; then
		PERF=perf-stock guest "$1" stock "unpatched=perf-stock; $3"
		return
	fi
	mkdir "$TMP/share"
	with_libraries "$TMP/share" /usr/bin/perf
	SHARE=$TMP/share PERF=0 guest "$1" stock \
		"unpatched='/share/ld-linux-x86-64.so.2 --library-path /share /share/perf'; $3"
}

opens_the_encodings() {
	with_perf "$@" 'cd /tmp; lsevents --json --measure >measures; lsevents --perf-events >list 2>warnings
		trace-opens $unpatched stat -x, -o counts -e "$(cat list)" true 3>opened &&
		tar -c measures list warnings counts opened' | tar -xmC "$TMP"
	cd "$TMP" || exit
	has "$(<list)" name=loads_past_llc
	same "$(sort opened)" "$(as_opened <measures | sort)"
	same "$(grep '^[0-9<]' counts | cut -d, -f3 | sort)" "$(grep -o 'name=[^/]*' list | cut -c6- | sort)"
	out=$(<counts)
	lacks "$out" 'not supported'
	has "$(<warnings)" 'These measures need'
}

# The kernel refuses a group that the counters cannot hold.
warns_just_when_a_group_fails() {
	out=$(with_perf "$@" 'list=cycles
		for next in instructions loads stores loads_past_l1 loads_past_l2 loads_past_llc branches \
			mispredicted_branches code_page_walks frontend_bound_slots data_page_walks; do
			list=$list,$next
			lsevents --perf-events=$list 2>/tmp/said >/tmp/list
			grep -q "measures need" /tmp/said && echo -n "warns " || echo -n "quiet "
			$unpatched stat -e "{$(cat /tmp/list)}" true >/tmp/counts 2>&1 &&
				! grep -q "not supported" /tmp/counts && echo fits || { echo fails; break; }
		done')
	same "$(uniq <<<"$out")" $'quiet fits\nwarns fails'
}

LINUX=$(newest_tree)
check "vendor-lists: each named event, and each erratum on a known one, is as in perf's list for each CPU" \
	against_lists "$LIBRARY"/data/meanings/*.ini
check "vendor-lists: a wrong name, encoding, joined mask, CPU or erratum is caught" catches_wrong_facts

need linux-perf:/usr/bin/perf
PERF=perf-stock prebuild skylake stock
on 'skylake alderlake zen4' "stock perf opens --perf-events as the measures' encodings" opens_the_encodings stock
is_native x86 || exit 0
on 'skylake icelake alderlake lunarlake zen4' "Debian's perf opens --perf-events as the measures' encodings" \
	opens_the_encodings debian
on 'skylake icelake zen4' "--perf-events warns just when the counters are too few" \
	warns_just_when_a_group_fails debian
