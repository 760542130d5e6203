# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154 # single quotes hold programs; status() sets out
# How lsevents reads a machine and weighs what it shows: from dumps, and from mocks of sysfs.
# What one dump must give is in tools/lsevents/tests/dumps/.

# shellcheck source=../lib/mocks.sh
. "$HARNESS/lib/mocks.sh"

MISSES=event=0xb7,umask=0x01,offcore_rsp=0x3ffc020001
OFFCORE='LLC-loads LLC-load-misses LLC-stores LLC-store-misses node-loads node-load-misses'

# tells FILTER [ARG...]: of $M or else of the mock, in one line. An event is its name, then
# "present" or its cause, its certainty, and its encoding or its candidates' with | between.
tells() {
	json 'def all: .pmus[] | .events[], .missing[];
		def names(f): [all | select(f).name] | join(" ");
		def events: all | "\(.name) \(.cause // "present") \(.certainty) \([.candidates[]? // . | .encoding] | join("|"))";
		['"$1"'] | map(tostring | rtrimstr(" ")) | join("; ")' ${M:+--cpu "$M"} "${@:2}"
}

# warns MESSAGE: on standard error, and in JSON that still has the PMU.
warns() {
	"$LSEVENTS" --json cycles >"$TMP/json" 2>"$TMP/said"
	has "$(<"$TMP/said")" "$1"
	has "$(<"$TMP/json")" "$1" '"name": "cpu"'
}

written_as_read() {
	put caps/pmu_name '\xff' && put events/cpu-cycles '' && put ../cpu_atom/cpus '\n' && put ../cpü/cpus '\n'
	mv "$SYSFS_PATH" "$TMP/données" && SYSFS_PATH=$TMP/données
	"$LSEVENTS" --dump | "$LSEVENTS" --cpu - cycles
	rm -r "$SYSFS_PATH/bus/event_source/devices/cpü"
	"$LSEVENTS" --dump >"$TMP/dump"
	same "$("$LSEVENTS" -J --cpu "$TMP/dump")" "$("$LSEVENTS" -J)"
	lacks "$(<"$TMP/dump")" "$(uname -n)"
}

as_people_save_it() {
	like vm-masked 's/^release.*/release 5.14.0-503.el9/'
	wanted=$("$LSEVENTS" -v --cpu "$M")
	for script in '1s/^/\xef\xbb\xbf/; s/$/\r/' 's/.*/\U&\n/' 's/.*/\L&/' 's/^/> > /; 1s/^/On Monday, she wrote:\n/' \
		's/ /\xc2\xa0/; s/^/\t/; 1s/^/# lsevents-dump of ours\n```\n/; $s/$/\n```\nThanks/'; do
		same "$(sed "$script" "$M" | "$LSEVENTS" -v --cpu -)" "$wanted"
	done
}

damaged_dumps() {
	while IFS='|' read -r script message; do
		sed "$script" "$DUMPS/zen4.txt" >"$TMP/dump"
		got=0 && "$LSEVENTS" -J --cpu "$TMP/dump" >>"$TMP/json" 2>"$TMP/said" || got=$?
		has "$got $(<"$TMP/said")" '2 lsevents: ' "$message"
	done <<-'END'
		d|is empty
		1d|lacks its first line
		1s/1/4/|line 1: the dump has version 4, which needs a newer lsevents
		9,$d|cut short: it stops at line 8
		9d|was written with
		3s/^/x/|line 3 of the dump, 'xrelease
		2s/$/\xff/|line 2 of the dump, 'cpuid AuthenticAMD-25-11-1?': it is not plain text
		3p|line 4 of the dump, 'release
		/^pmu/d|it comes before any PMU
		s/^type 4/type 4x/|no small number
		s/^file cycles/file cycle/|it names no generic event
		s/event=0x76/event 76/|it holds no encoding
		s/^has-files yes/has-files ye/|not yes or no
		/^cpuid/d; $s/ .*//|lacks its 'cpuid' line
		s/^release .*/release six/|'six' is no version of Linux
		s/^pmu.*/&\n&\n&\n&\n&\n&\n&\n&\n&/|too many PMUs
		$s/$/\nlsevents-dump 1/|a second dump starts
	END
	jq -se 'length == 17 and all(.error and .pmus == [])' "$TMP/json"
	{ cat "$DUMPS/zen4.txt" && head -c 4M /dev/zero | tr '\0' '\n'; } >"$TMP/dump"
	rejects 'larger than the limit' --cpu "$TMP/dump"
}

# The round trip of each key is part of fuzzed_dumps().
second_version() {
	for dump in aws-m6i-large named-p-cores; do
		same "$(sed 's/.*/\U&/' "$DUMPS/$dump.txt" | "$LSEVENTS" -J --cpu - | jq -c 'del(.kernel, .notes)')" \
			"$("$LSEVENTS" -J --cpu "$DUMPS/$dump.txt" | jq -c 'del(.kernel, .notes)')"
	done
	put events/cpu-cycles 'event=0x3c\n'
	same "$("$LSEVENTS" --dump | sed -n 1p)" 'lsevents-dump 3'
}

fuzzed_dumps() {
	with_library "$TMP/fuzz" "$HARNESS/host/fuzz-dump.c"
	"$TMP/fuzz" "${SEED:-1}" "${ROUNDS:-40}" "$DUMPS"/*.txt
}

# opened ANSWER [filter]: $M, once its events have been tried.
opened() { "$TMP/fake" "$@" <"$M" | sed '/^container/d; s/^\(end-of-dump\).*/\1/' >"$TMP/opened"; }

opens_sparingly() {
	with_library "$TMP/fake" -Wl,--wrap={syscall,prctl} "$HARNESS/host/fake-opens.c"
	like vm-nopmu && opened -1
	has "$(<"$TMP/opened")" $'\n0 calls'
	like zen4 && opened 0
	has "$(<"$TMP/opened")" $'\n1 calls'
	like vm-masked '/^opens/d' && opened 0
	same "$(awk '$1 == "opens" { print $2 }' "$TMP/opened" | xargs)" "$OFFCORE"

	opened -1 filter
	has "$(text --cpu "$TMP/opened")" 'a seccomp filter forbids perf_event_open()'
	opened 24
	has "$(M=$TMP/opened tells '.forbidden, .notes[]')" 'null;' 'failed: Too many open files'
}

bare_board() {
	export SYSFS_PATH=$TMP/sys PERF_CPUID=0x412fc0f1
	mkdir -p "$SYSFS_PATH/bus/event_source/devices/software"
	has "$(text)" cortex-a15 'nothing can be counted. Most likely the device tree has no pmu node'
	PERF_CPUID=RISC-V rejects 'Most likely the firmware lacks'
}

# arm_pmu NAME CPUS MIDR FILE...: in a mock of sysfs.
arm_pmu() {
	export SYSFS_PATH=$TMP/sys
	PMU=$SYSFS_PATH/bus/event_source/devices/$1
	put_in "$PMU/cpus" "$2\n"
	put_in "$SYSFS_PATH/devices/system/cpu/cpu${2#*-}/regs/identification/midr_el1" "0x00000000$3\n"
	mkdir "$PMU/events" && (cd "$PMU/events" && touch "${@:4}")
}

own_midrs() {
	arm_pmu armv8_cortex_a53 0-1 410fd034 cpu_cycles l1d_cache
	arm_pmu armv8_cortex_a72 2-3 410fd083 cpu_cycles inst_retired
	put_in "$SYSFS_PATH/devices/system/cpu/online" '1-3\n'
	as_dump 6.12.122
	same "$(tells '.cpu, .warnings[], events' instructions)" \
		'cortex-a53 + cortex-a72; instructions not-offered predicted; instructions present predicted event=0x0008'
	same "$(sed -n 's/^core //p' "$M" | xargs)" '0x410fd034 0x410fd083'
	put_in "$SYSFS_PATH/devices/system/cpu/online" '2-3\n'
	as_dump 6.12.122
	has "$(tells '.cpu, .notes[]')" 'cortex-a72; PMU armv8_cortex_a53 is left out, as all its CPUs are offline'
}

firmware() {
	PERF_CPUID=RISC-V put format/firmware 'config:62-63\n'
	export PERF_CPUID=RISC-V
	has "$(tells '.notes[], events' cycles)" 'Only opening an event tells' 'cycles unknown'
	put generic_events/cycles/type '0\n'
	has "$(tells '.warnings, events, (all | .why // .meaning)' cycles branches)" \
		'[]; cycles present exact; branches not-offered exact;' 'The firmware does not support it.'
}

half_a_list() {
	put events/instructions 'event=0xc0\n' && put generic_events/cycles/encoding 'event=0x3c\n'
	put_in "$SYSFS_PATH/module/perf_generic_events/initstate" 'coming\n'
	has "$(tells '.source, .notes[], events' instructions)" 'catalogue;' 'is being loaded' 'instructions present'
	put_in "$SYSFS_PATH/module/perf_generic_events/initstate" 'live\n'
	same "$(tells '.source, events' instructions)" 'kernel; instructions not-offered exact'
}

damaged_encodings() {
	file=generic_events/LLC-load-misses/encoding
	put generic_events/cycles/encoding 'event=0x3c\n'
	for saved in "${MISSES^^}\r\n\r\n" "$MISSES\0\0"; do
		put $file "$saved"
		same "$(tells '.warnings[], events' LLC-load-misses)" "LLC-load-misses present exact $MISSES"
	done
	for pair in ':it is empty' '\n:no encoding' 'A title:no encoding' "$MISSES\n$MISSES:not one line" \
		'event=0x\xff:not one line' 'event=0x3c\e[2J:not one line' 'event=0x3c":no encoding' \
		"event=0x$(printf %0200d 0):no encoding" "$(printf %05000d 0):longer than 4096"; do
		put $file "${pair%:*}" && warns "${pair#*:}"
	done
	same "$(tells 'all | .encoding, .trust' LLC-load-misses cycles)" 'event=0x3c; ok; ; unknown'
	rm "$PMU/$file" && warns 'No such file'
	mkfifo "$PMU/$file" && warns 'it is empty'
	rm "$PMU/$file" && mkdir "$PMU/$file" && warns 'Is a directory'
	rm -r "$PMU"/generic_events/* && warns 'lists no event'
}

damaged_pmus() {
	put type '4\n' && warns 'has no events/'
	put events/cpu-cycles '' && warns 'cpu-cycles: it is empty'
	put caps/pmu_name '\xff' && warns 'pmu_name: it is not one line'
	put cpus '' && warns 'cpus: it is empty'
	for name in $'d\e\xff' {e..m}; do
		put "../$name/cpus" '1\n'
	done
	warns 'the limit is 8'
	for SYSFS_PATH in "$TMP/none" "$TMP" "$PMU/type" "$(printf /%05000d 0)"; do
		warns "${SYSFS_PATH::40}"
		has "$(<"$TMP/json")" 'nothing here was checked' event=0x3c
	done
}

damaged_counters() {
	put generic_events/cycles/encoding 'event=0x3c\n'
	put caps/general_counters '4\r\n' && warns 'fixed_counters: No such file'
	put caps/fixed_counters '0\n'
	same "$(tells '.warnings[], .pmus[].counters[]')" '4; 0'
	for saved in '\n' -1 '4 or 8' 99999999999; do
		put caps/general_counters "$saved" && warns 'no small number'
		lacks "$(<"$TMP/json")" '"counters"'
	done
}

use_lsevents
check "machines: a dump holds all that was read, and no host name" written_as_read
check "machines: a dump survives editors, mail and web pages" as_people_save_it
check "machines: a damaged dump gets status 2, its cause and valid JSON" damaged_dumps
check "machines: version 2 of the dump keeps the type of instance, in any letter case" second_version
check "machines: a dump with random damage is refused, or is a sound machine" fuzzed_dumps
check "machines: only doubtful events are opened, all are closed, and a filter kills nobody" opens_sparingly
check "machines: a board with no PMU is told its likely cause first" bare_board
check "machines: each Arm PMU has its own MIDR, also with CPU 0 offline" own_midrs
check "machines: on RISC-V the firmware chooses" firmware
check "machines: the list of a module that is being loaded is not trusted" half_a_list
check "machines: a damaged encoding gives a warning and an answer" damaged_encodings
check "machines: so does a damaged PMU, and a missing sysfs" damaged_pmus
check "machines: so does a damaged number of counters" damaged_counters
