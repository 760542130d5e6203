# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154 # single quotes hold commands; says() sets out
# Where perf shows what the library says, and where it warns. The words are tested without a boot.

# table [MAKE_ARG...]: as a plain make in tools/perf writes it. Our builds name PYTHON.
# shellcheck disable=SC2120 # silent passes them
table() {
	env -u PYTHON make -sC "$WORK/patched/tools/perf" -f ../build/Makefile.build srctree="$WORK/patched" \
		dir=util obj=perf-util OUTPUT="$TMP/" BISON=bison FLEX=flex -B "$@" "$TMP/util/meanings-table.h" >&2
	cat "$TMP/util/meanings-table.h"
}

table_is_whole() {
	make -sC "$LIBRARY" OUTPUT="$TMP/" "$TMP/meanings-table.h"
	table | cmp - "$TMP/meanings-table.h"
}

builds_without_python() {
	silent table PYTHON=false
	gcc -D_GNU_SOURCE -Wall -Werror -fsyntax-only -I"$TMP/util" -iquote "$WORK/patched/tools/lib/lsevents" \
		"$WORK"/patched/tools/lib/lsevents/*/*.c
}

# knows MACHINE ENCODING TRUST: that of cycles, where the history has no table. Its config can be 0.
knows() {
	PERF=perf says "$1" 'cd /tmp; pmu=$(basename $(realpath /sys/devices/system/cpu/cpu0/events/..))
		perf list --details hw | grep -A 9 -m 1 cycles; lsevents cycles; lsevents -J cycles | grep trust
		perf stat record -o data -e $pmu/'"$2"',name=mine/ true; perf stat report -v -i data' \
		"/$2/ " "Trust: $3 " "\"trust\": \"$3\"" "cycles is cpu"
	for text in 'cannot be parsed' 'encoding is not known' 'Leaving out'; do
		lacks "$out" "$text"
	done
}

# agrees MACHINE [FLAVOR]
agrees() {
	PERF=perf guest "$1" "${2:-patched}" 'cd /tmp; perf list -j hw cache >perf && lsevents --json >lsevents &&
		tar -c perf lsevents' | tar -xmC "$TMP"
	python3 "$HARNESS/host/check_meanings.py" "$TMP"/{perf,lsevents}
}

ITLB='-e iTLB-loads,iTLB-load-misses'
# perf 7.3 divides only in a metric, which needs no -e.
DIVIDE=$([[ $SERIES == 6.* ]] && echo "$ITLB" || echo -M itlb_miss_rate)

# The table, with only the counts and the marks taken out, is the one of perf-stock.
marks_the_row() {
	out=$(APPEND=$FINE_CLOCK guest "$1" patched "for perf in perf perf-stock; do
		\$perf stat -a $DIVIDE sleep 0.05 2>&1 | cat; echo ===; done")
	same "$(grep -c 'iTLB-load.*#.*%.*\[not a miss rate\]' <<<"$out")" 1 || fail "$out"
	rows=$(sed -E 's/\[not a miss rate\]//; s/[0-9.,]+//g; s/ +/ /g; s/ $//' <<<"$out")
	same "$(sed '/^===/q' <<<"$rows")" "$(sed '1,/^===/d' <<<"$rows")"
}

notes_the_ratio() {
	note='iTLB-load-misses / iTLB-loads is not a miss rate on PMU cpu'
	CONSOLE_LOG=$TMP/console says "$1" "perf stat -v $ITLB,iTLB-load-misses:u true
		perf stat $ITLB true 2>/dev/console; sleep 0.2" " sys $note iTLB-load-misses: "
	same "$(grep -o "$note" <<<"$out")" "$note"
	has "$(<"$TMP/console")" "$note"
}

is_silent() {
	KERNEL=module says "$1" "stat='perf stat -v -a $DIVIDE -e L1-icache-loads -o /tmp/out --append'
		{ \$stat -x, true; \$stat -j true; perf stat -v -a -d -o /tmp/sound -e branches,branch-misses true
		export HOME=/tmp; perf config stat.event-notes=false; \$stat -e stalled-cycles-backend true; } 2>/dev/null
		cat /tmp/out; grep branch /tmp/sound" iTLB-load branch-misses
	for text in 'miss rate' broken 'does not exist'; do
		lacks "$out" "$text"
	done
}

# marks_broken MACHINE EVENT PMU: on the stock kernel with the module.
marks_broken() {
	out=$(APPEND=$FINE_CLOCK guest "$1" module "cd /tmp; try() { echo \"\$1: \$(eval \"\$2\" 2>&1 | tr -s ' \n' ' ')\"; }
		try list 'perf list cache'; try stat 'perf stat -a -e $2 true | cat'
		try merged 'perf stat -a --hybrid-merge -e $2 true | cat'
		try renamed 'perf stat -a -e $3/$(tr A-Z- a-z_ <<<"$2"),name=mine/ true | cat'
		try verbose 'perf stat -v -e $2 true'; try record 'perf record -N -B -o perf.data -e $2 true'
		try report 'perf report --stdio -i perf.data'
		try sound 'perf record -N -B -o sound.data -e cycles true; perf stat -e cycles true'
		perf stat record -o stat.data -a -e $2 true 2>/dev/null; try stored 'perf stat report -i stat.data | cat'")
	line() { grep "^$1: " <<<"$out"; }
	has "$(line list)" "$3/$2/ [Broken on PMU $3. "
	for name in stat merged renamed stored; do
		line $name | grep -E "($2/?|mine) # [^#]*\[broken count, do not use\]" || fail "$out"
	done
	for name in verbose record report; do
		has "$(line $name)" "$2 is broken on PMU $3" " as $3/event="
	done
	sound=$(line sound)
	lacks "$sound" broken
}

# offers MACHINE EVENT: for an event that the CPU lacks, an encoding that this perf takes.
# A guest's clock can move in steps of 10 ms, and a shorter run is then not counted.
offers() {
	says "$1" "perf stat -v -e cycles,$2 true 2>&1 | tee /tmp/said
		perf stat -a -x, -e \$(sed -n 's/.* instead, as \([^ ]*\)\. .*/\1/p' /tmp/said | tail -n 1) sleep 0.1" \
		"$2 does not exist on PMU"
	[[ $out =~ \ [0-9]+,,[a-z0-9_]+/event= ]] || fail "no count in: $out"
	[[ $(machine_arch "$1") != x86 ]] || lacks "$out" hypervisor
}

# The vendor's events that an event is, whole: a false match would be among them.
named() { says "$1" "perf stat -v -e $2 true" "/ ($3) Meaning"; }

# trusts MACHINE EVENT TRUST
trusts() { says "$1" "perf stat -v -e $2 true" "Trust: $3"; }

firmware_chooses() {
	says "$1" 'perf list --details hw cache; perf list -j cache; perf stat -v -e instructions,LLC-loads true' \
		'Meaning (none): The firmware' '"Meaning": "The firmware' 'instructions on PMU cpu: The firmware' \
		'LLC-loads does not exist on PMU cpu The firmware does not support it.'
	[[ $out =~ [1-9][0-9,]*\ instructions ]] || fail "no count in: $out"
	lacks "$out" cpu//
	lacks "$out" Encoding
}

hidden_event() {
	says "$1" 'perf stat -v -e cycles,cache-misses,LLC-load-misses true' 'or a hypervisor hides it'
	lacks "$out" offcore_rsp
}

PERF=1 prebuild skylake patched
[[ ! $THOROUGH ]] || PERF=perf prebuild 'power8 arm64 arm32 riscv64' patched
check "meanings: a plain build of perf has all of the library's facts" table_is_whole
check "meanings: without Python the table is empty, and the library compiles" builds_without_python
for name in $(few p6 skylake lunarlake zen4); do
	! has_encodings "$name" || ! is_catalogued "$name" || on "$name" "perf and lsevents say the same of each event" agrees
done
[[ $SERIES != 6.* ]] || on alderlake "so they do of the stock kernel's broken events" agrees module

on sandybridge "a cover says how it departs from the vendor's event" says \
	'perf stat -v -e stalled-cycles-backend true' 'uops_dispatched.thread, inverted at a count of 1 Meaning (cover)'
on zen4 "a cover states its unlisted bits" says 'perf stat -v -e iTLB-load-misses true' \
	'bp_l1_tlb_miss_l2_tlb_miss.all, and unlisted unit mask bits 0xf0 Meaning (cover)'
on skylake "the details have the errata" says 'perf list --details cache' 'Errata: '
on haswell "a missing stall event has a substitute that counts" offers stalled-cycles-backend
on zen2 "a missing LLC event has a substitute that counts" offers LLC-load-misses
on zen2 "the parser explains a name that events/ lacks" says 'perf stat -e llc_loads true; true' \
	'LLC-loads does not exist on PMU cpu'
on vm-masked "a hidden event is not blamed on the CPU, and gets no substitute that is hidden too" hidden_event
on 'skylake zen4' "a script gets the rows of stock perf, with a mark on the false miss rate" marks_the_row
on skylake "a terminal and -v get a note on the false miss rate, once" notes_the_ratio
on zen4 "an event that only counts more kinds is shown as wider" trusts dTLB-load-misses 'misleading (wider)'
on zen4 "there is no mark or note in -x or -j, on a rate, or when switched off" is_silent
if [[ $SERIES == 6.* ]]; then
	on zen4 "a broken event is marked in each command" marks_broken L1-icache-load-misses cpu
	KERNEL=module on icelake "an event that a later kernel only changed is not called broken" \
		trusts LLC-load-misses 'ok Rests on: counts from real hardware'
	on alderlake "so is one that is broken on one core type" marks_broken LLC-load-misses cpu_atom
fi
on pantherlake "the stock kernel's branch-loads is marked as broken" marks_broken branch-loads cpu_core
on goldmont "bus-cycles finds its entry" named bus-cycles cpu_clk_unhalted.ref
on goldmont "ref-cycles does not" named ref-cycles cpu_clk_unhalted.ref_tsc
on nehalem "iTLB-loads finds its entry" named iTLB-loads inst_retired.any_p
on arrowlake-h "no match by a lost bit" named cpu_core/branches/ br_inst_retired.all_branches
on pantherlake "no match by a lost bit" named cpu_core/branch-misses/ br_misp_retired.all_branches
on arrowlake-h "the third core type has a list" named cpu_lowpower/branches/ br_inst_retired.all_branches
on pentium4 "perf and lsevents give the encoding, and no meaning" knows escr=0x30000200,cccr=0x200 unknown
[[ $THOROUGH ]] || exit 0

on cortex-a72 "a missing branches has a substitute that counts" offers branches
on 'riscv64 riscv64-nosscofpmf' "perf says that the firmware chooses" firmware_chooses
on power10 "LLC-loads is an event that IBM lists for any counter" named LLC-loads pm_data_from_l3
[[ $SERIES == "$DEFAULT_BASE" ]] || exit 0
PERF=perf prebuild 'loongarch64 mips s390x' patched
on 'loongarch64 mips' "perf and lsevents give the encoding, and no meaning" knows event=0x00 unknown
on s390x "perf and lsevents give the encoding and its meaning" knows event=0x0000 ok
KERNEL=module on power10 "nothing settles what the stock kernel's LLC-loads counts" trusts LLC-loads unknown
on zen2 "perf record says why an event is missing" says 'perf record -e LLC-loads true; true' \
	'LLC-loads does not exist on PMU cpu'
