# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2154 # says() sets out
# What perf says that the generic events mean, and where it warns.

NOTES=$TOP/tools/perf/util/generic-notes

compile() { python3 -B "$NOTES/compile.py" "$@"; }

# bad_note EDIT MESSAGE: the notes on Zhaoxin are refused after that sed script.
bad_note() {
	sed "$1" "$NOTES/zhaoxin.ini" >"$TMP/bad.ini"
	refuses "$2" compile "$TMP/bad.ini"
	has "$(<"$TMP/said")" "$TMP/bad.ini"
}

malformed_notes() {
	bad_note 's/^meaning/maening/' "[Cycles]: 'maening' has no place"
	bad_note 's/^source = .*/source = hearsay/' "'hearsay' is not in [sources]"
	bad_note '/^source =/d' "'source' is missing"
	bad_note 's/^cpus = zhaoxin/cpus = zhoaxin/' "'zhoaxin' is neither"
	bad_note 's/event=0x82/evnet=0x82/' "'evnet' in"
	bad_note 's/event=0x82/event=0x8z/' 'needs a number'
	bad_note 's/umask=0x05/umask=0x10000/' 'too large'
	bad_note 's/0x28,0x29}/0x28,0x29/' 'a brace too many'
	bad_note 's/^events = iTLB-loads/events = iTLB-reads/' 'no generic event'
	bad_note 's/^verdict = no/verdict = maybe/' 'rate, rough or no'
	bad_note 's, / , ,' 'MISSES / ACCESSES'
	bad_note 's/^.Bus cycles./[Cycles]/' 'already exists'
	bad_note 's/^meaning = /&\x1b/' 'not plain ASCII'
	bad_note 's/^meaning = /&\xff/' "can't decode"
	bad_note '1i A title' 'no section headers'
}

notes_as_saved() {
	sed '1s/^/\xef\xbb\xbf/; s/^meaning/Meaning/; s/0xc0/0XC0/; s/$/\r\n\r/' "$NOTES/zhaoxin.ini" >"$TMP/zhaoxin.ini"
	same "$(compile "$TMP/zhaoxin.ini")" "$(compile "$NOTES/zhaoxin.ini")"
}

# Our builds name PYTHON, and a plain "make" in tools/perf does not.
notes_in_a_plain_build() {
	env -u PYTHON make -C "$WORK/patched/tools/perf" -f ../build/Makefile.build srctree="$WORK/patched" \
		dir=util obj=perf-util OUTPUT="$TMP/" "$TMP/util/generic-notes-table.h"
	same "$(<"$TMP/util/generic-notes-table.h")" "$(compile "$NOTES"/*.ini)"
}

explains() { explains_all "$1" patched "$TMP/out"; }

ITLB='-e iTLB-loads,iTLB-load-misses,iTLB-load-misses:u true'

warns_of_itlb_ratio() {
	says "$1" "perf stat $ITLB" ' sys iTLB-load-misses / iTLB-loads is not a miss rate on PMU cpu' \
		'iTLB-load-misses: instruction fetches that miss the second-level TLB' \
		'iTLB-loads: instruction fetches that miss the first-level TLB and hit the second-level TLB'
	same "$(grep -o 'not a miss rate' <<<"$out")" 'not a miss rate'
}

is_silent() {
	says "$1" "perf stat -x, $ITLB; perf stat -j $ITLB; perf stat --quiet $ITLB
		perf stat -e iTLB-load-misses,LLC-loads,LLC-load-misses true; perf stat true
		export HOME=/tmp; perf config stat.event-notes=false; perf stat $ITLB
		perf stat -e cycles,stalled-cycles-backend true" iTLB-loads
	lacks "$out" 'miss rate'
	lacks "$out" 'does not exist'
}

# The vendor's events that an event is, whole: a false match would be among them.
named() { says "$1" "perf stat -v -e $2 true" "/ ($3) Meaning"; }

firmware_chooses() {
	says "$1" 'perf list --details hw cache; perf list -j cache; perf stat -v -e instructions,LLC-loads true' \
		'Meaning (none): the firmware chooses the event' '"Meaning": "the firmware chooses the event' \
		'instructions on PMU cpu: the firmware chooses the event' \
		'LLC-loads does not exist on PMU cpu The firmware does not support it.'
	[[ $out =~ [1-9][0-9,]*\ instructions ]] || fail "no count in: $out"
	lacks "$out" cpu//
	lacks "$out" Encoding
}

PERF=1 prebuild skylake patched
[[ ! $THOROUGH ]] || PERF=perf prebuild 'power8 arm64 arm32 riscv64' patched
check "meanings: a malformed note is refused, with its place" malformed_notes
check "meanings: notes with CRLF, blank lines and capitals" notes_as_saved
check "meanings: a plain build of perf has the notes" notes_in_a_plain_build
for name in $(few p6 nehalem skylake lunarlake k8 zen4 zhaoxin); do
	! has_encodings "$name" || on "$name" "each event has a meaning, and each pair a verdict" explains
done

on skylake "case 19, LLC events in words" says 'perf list --details cache' \
	'0x3ffc020001/ Meaning (offcore): demand data reads that miss L3' \
	'0x3fc0010001/ Meaning (offcore): demand data reads with any response' \
	'0x1fc4000001/ Meaning (offcore): demand data reads served by local DRAM'
on sandybridge "case 20, back-end stalls" says 'perf stat -v -e stalled-cycles-backend true' \
	'(cover): cycles in which no uop was dispatched (uops_dispatched.thread, inverted at a count of 1)'
on skylake "case 21, cache-misses has a caveat" says 'perf list -j hw' \
	'"Caveat": "It counts prefetches, stores and code too'
on haswell "case 24, a substitute" says 'perf stat -e stalled-cycles-backend true; true' \
	'stalled-cycles-backend does not exist on PMU cpu This CPU has no mapping for it.' \
	'Use cycle_activity.cycles_no_execute instead. That counts'
for form in 'cycles,LLC-loads' llc_loads; do
	on zen2 "case 24, a substitute on another PMU, for $form" says "perf stat -e $form true; true" \
		'has no mapping for it. Use l3_lookup_state.all_l3_req_typs, on PMU amd_l3, instead. That counts'
done
on vm-masked "a hidden event is not blamed on the CPU alone" says \
	'perf stat -e cycles,cache-misses true' 'or a hypervisor hides it'
on 'skylake zen4' "case 3, the iTLB quotient is no miss rate" warns_of_itlb_ratio
on skylake "no note in -x, -j or --quiet, on a rate, or when switched off" is_silent
on zen4 "a cover states its bits" says 'perf stat -v -e iTLB-load-misses,L1-dcache-load-misses true' \
	'(bp_l1_tlb_miss_l2_tlb_miss.all, and unlisted unit mask bits 0xf0)' \
	'of l2_request_g1.change_to_x, l2_request_g1.rd_blk_l, l2_request_g1.rd_blk_x) Caveat: It omits shared'
on goldmont "bus-cycles finds its entry" named bus-cycles cpu_clk_unhalted.ref
on goldmont "ref-cycles does not" named ref-cycles cpu_clk_unhalted.ref_tsc
on nehalem "iTLB-loads finds its entry" named iTLB-loads inst_retired.any_p
on arrowlake-h "no match by a lost bit" named cpu_core/branches/ br_inst_retired.all_branches
on pantherlake "no match by a lost bit" named cpu_core/branch-misses/ br_misp_retired.all_branches
on arrowlake-h "the third core type has a list" named cpu_lowpower/branches/ br_inst_retired.all_branches
KERNEL=module on pantherlake "the stock kernel's branch-loads is called wrong" says \
	'perf stat -v -e branch-loads true' 'were not taken Caveat: This mapping is wrong'
[[ $SERIES != 6.12 ]] || on 'icelake alderlake sapphirerapids' "a value that 7.3 changed has a warning" \
	says 'perf list --details cache' 'Linux 7.3 changed it, so do not rely on the count. Use ocr.'
[[ $THOROUGH ]] || exit 0

on cortex-a72 "case 28, perf offers br_pred" says 'perf stat -e cycles,branches true; true' \
	'Use br_pred instead. That is speculative'
on arm32 "its branches are speculative" says 'perf stat -v -e branches true' \
	'armv7_cortex_a15/event=0x0076/' 'also counts branches that never retire'
on 'riscv64 riscv64-nosscofpmf' "perf says that the firmware chooses" firmware_chooses
on power10 "LLC-loads is an event that IBM lists for any counter" named LLC-loads pm_data_from_l3
on power9 "LLC misses for each hit" says 'perf stat -e LLC-loads,LLC-load-misses true' 'divides misses by hits'
[[ $SERIES == "$DEFAULT_BASE" ]] || exit 0
KERNEL=module on power10 "the stock kernel's LLC-loads is called wrong" says \
	'perf stat -v -e LLC-loads true' 'This mapping is wrong' 'Use pm_data_from_l3 instead'
on zen2 "perf record names a substitute" says 'perf record -e LLC-loads true; true' amd_l3
