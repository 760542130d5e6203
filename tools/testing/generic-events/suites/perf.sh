# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold commands for the guest's shell
# What our perf shows. Commands name the build that they use, perf or perf-stock.

own_suite() {
	out=$(PERF=perf guest "$1" patched 'perf-test perf "Generic event"')
	echo "$out"
	same "$(grep -c '[0-9]\.[0-9].*: Ok$' <<<"$out")" 5
}

json_list() {
	survey alderlake
	guest alderlake patched 'perf list -j hw cache' >"$TMP/json"
	python3 -c 'import json, sys
for e in json.load(open(sys.argv[1])):
    print(e["Unit"], e["EventName"], e["Encoding"], e["BriefDescription"])' "$TMP/json" >"$TMP/list"
	same "$(cut -d' ' -f1 "$TMP/list" | sort | uniq -c | xargs)" \
		"$(awk '$3 == "opens" { print $1 }' decode | uniq -c | xargs)"
	grep '^cpu_core instructions cpu_core/event=0xc0/ .*inst_retired.any: .*; inst_retired.any_p: ' \
		"$TMP/list"
}

# Level 3, which forbids all events, is Debian's. There stock perf finds none.
lists_without_probing() {
	grep -q perf_paranoid_any "$PRISTINE/kernel/events/core.c" || skip "this kernel has no level 3"
	out=$(guest skylake patched 'perf list hw cache >/tmp/root
		echo 3 >/proc/sys/kernel/perf_event_paranoid
		grep -q LLC-loads /tmp/root && su nobody -c "perf list hw cache" | cmp - /tmp/root &&
		su nobody -c "perf-stock list cache" && echo listed' 2>"$TMP/err")
	lacks "$out" LLC-loads
	same "$(grep -c 'perf_event_paranoid lets you open none' "$TMP/err")" 1
}

each_cache_event_once() {
	out=$(guest nehalem patched 'perf list --no-desc')
	same "$(grep -ciE '^ *llc.load.misses( |$)' <<<"$out")" 1
	has "$out" LLC-load-misses
	out=$(guest p6 patched 'perf list --no-desc; perf list --no-desc l1_dcache_loads')
	same "$(grep -c '^ *l1_dcache_loads' <<<"$out")" 1
}

same_list_as_before() {
	guest skylake stock 'set -e
		for args in "hw cache" "--details hw cache" "-j hw cache" --no-desc; do
		perf list $args >/tmp/ours; perf-stock list $args | cmp - /tmp/ours; done'
}

# The events' rows, less counts, times, and whether multiplexing reached them.
stat_rows() {
	guest alderlake "$1" "for events in '' '-e cycles,LLC-loads,L1-dcache-load-misses' -d; do
		$2 stat -x, -a \$events true 2>&1; done" | cut -d, -f1-3 |
		sed -E 's/^([0-9.]+|<not counted>),/N,/; /^,/d'
}

csv_rows_stay() {
	before=$(stat_rows stock perf-stock)
	has "$before" cpu_atom/LLC-loads/
	same "$(stat_rows patched perf)" "$before"
	same "$(stat_rows patched perf-stock)" "$before"
}

two_events_on_24_cpus() {
	out=$(APPEND=$FINE_CLOCK guest alderlake-24 patched 'perf stat -a -A -x, -e L1-dcache-loads true 2>&1')
	same "$(awk -F, '$2 + 0 > 0 { print $4, substr($1, 4) }' <<<"$out" | sort -k2n)" \
		"$(printf 'cpu_core/L1-dcache-loads/ %d\n' {0..15}
			printf 'cpu_atom/L1-dcache-loads/ %d\n' {16..23})"
}

offcore_names() {
	out=$(guest skylake patched 'for perf in perf perf-stock; do for event in llc_loads node_stores; do
		$perf stat -vv -e $event true 2>&1 | sed -n "s/^ *config  .*(\(.*\))/\1/p" | head -n 1
		done; done')
	same "$(head -n 2 <<<"$out" | xargs)" 'llc_loads node_stores'
	same "$(tail -n 2 <<<"$out" | uniq | wc -l)" 1
}

# A mock of POWER's mixed-case files, where perf finds it once it has read events/.
cache_name_in_sysfs() {
	out=$(guest skylake patched 'mkdir /tmp/events; cp /sys/devices/cpu/events/instructions /tmp/events
		echo event=0xc4 >/tmp/events/branch-loads; mount -o bind /tmp/events /sys/devices/cpu/events
		perf stat -vv -e branch-loads true 2>&1
		perf-stock stat -e branch-loads true 2>&-; echo "stock: $?"')
	grep -E '^ *config +0xc4' <<<"$out"
	lacks "$out" 'stock: 0'
}

# -v says nothing of an event that only has a generic event's name, or of an unwanted PMU.
only_what_was_asked() {
	says alderlake 'perf stat -v --cputype core -e l1_dcache_load_misses true
		perf stat -v -e cpu_core/l1_dcache_load_misses/,cs/name=l1_icache_stores/ true
		perf stat -v -e cpu_core/llc_loads,name=bar/ true' 'LLC-loads is cpu_core/'
	lacks "$out" 'does not exist'
	lacks "$out" 'is cpu_atom'
}

hardware_names_once() {
	out=$(guest alderlake patched 'perf list --raw-dump --details hw' | xargs -n1)
	has "$out" instructions
	sort <<<"$out" | silent uniq -d
}

# in_mock MACHINE EDIT COMMAND: run perf on a copy of the core PMUs, after EDIT in its devices/.
in_mock() {
	guest "$1" patched "export SYSFS_PATH=/tmp/sys; devices=bus/event_source/devices
		mkdir -p /tmp/sys/\$devices; cd /sys/\$devices
		for pmu in cpu*; do mkdir /tmp/sys/\$devices/\$pmu
			cp -r \$pmu/[cefgt]* /tmp/sys/\$devices/\$pmu; done
		cd /tmp/sys/\$devices; $2; $3"
}

# Each encoding is damaged in a way of its own, and one of the driver's files too.
# perf 6.18 counts nothing by default without the software PMU.
survives_damage() {
	in_mock skylake 'printf "event=0x2e,\001\377umask=0x41\n" >cpu/events/cache-misses
		mkdir software; echo 1 >software/type; cd cpu/generic_events; set -- */encoding
		for text in "" "event=0x2e\000,umask=0x41" "event=0x2e\n,umask=0x41" "event=\033[2J" \
			event=0x2e,event=0x3c event=0x12e,umask=0x41 event=0x2e,umask= "\377\376" \
			"event=0x$(printf %0200d 0)3c" event=0x3c,offcore_rsp=0x10001 event=0x3c,ldlat=3; do
			printf "$text\n" >"$1"; shift; done; rm "$1"; shift
		for file; do sed -i "s/$/\r/" "$file"; done' \
		'set -e; perf list --details >/dev/null; perf stat -v -ddd true 2>/dev/null
		perf list -j hw cache; printf "\\0"; perf list -j cache-misses' |
		python3 -c 'import json, sys
events, aliases = map(json.loads, sys.stdin.buffer.read().split(b"\0"))
unknown = [e for e in events if e["Match"] == "none"]
assert len(unknown) == 12 < len(events), unknown
assert all(e["Trust"] == "unknown" and "Caveat" not in e and e.get("Verdict") != "rate" for e in unknown), unknown'
}

probes_a_silent_pmu() {
	has "$(in_mock alderlake 'rm -r cpu_atom/generic_events' 'perf list --details cache')" \
		'L1-icache-loads OR cpu_atom/' 'LLC-loads OR cpu_core/'
}

# The driver's own file in events/ need not be what opens.
reads_the_encoding_file() {
	has "$(in_mock skylake 'echo event=0xc4 >cpu/events/instructions' 'perf list -j hw')" \
		'"Encoding": "cpu/event=0xc0/"'
}

loads_no_list() {
	says skylake 'perf stat -vv -e task-clock true; perf list --debug --debug hw cache; echo then
		perf stat -vv -e cycles true' "reading the vendor's events"
	before=${out%% then *}
	lacks "$before" "reading the vendor's events"
}

GROUP=branches,branch-misses,cache-misses,cache-references,L1-dcache-loads

group_too_large() {
	says skylake "perf stat -v -e '{$GROUP}' true; perf record -o /tmp/data -e '{$GROUP}' true; true"
	same "$(grep -o 'The group of [^ ]* does not fit PMU cpu: no counter is left for L1-dcache-loads The PMU has 4 general and 3 fixed counters. Split' <<<"$out" | wc -l)" 2
	says skylake "mkdir /tmp/k; cp /proc/sys/kernel/perf* /tmp/k; echo 1 >/tmp/k/nmi_watchdog; mount -o bind /tmp/k /proc/sys/kernel
		perf stat -v -e '{LLC-loads,LLC-load-misses,LLC-stores}' true" 'share a register' 'The NMI watchdog is on'
	KERNEL=module says skylake "perf stat -v -e '{$GROUP}' true" 'no counter is left for L1-dcache-loads Split'
}

seventh_event_does_not_fit() {
	says "$1" "perf record -o /tmp/data -e '{$GROUP,instructions}:GH' true; true" 'Captured and wrote'
	says "$1" "perf record -o /tmp/data -e '{$GROUP,instructions,L1-dcache-stores}:GH' true; true" \
		'does not fit PMU armv7_cortex_a8: no counter is left for L1-dcache-stores The PMU has 6 general'
}

# Each fails for another reason, fits, is split by perf, or is for a program to read.
group_is_not_blamed() {
	says skylake "for events in '{cycles,L1-icache-loads}' '{cycles,branches:D}' '{${GROUP#*,},cycles}' '{$GROUP}:W'; do
		perf stat -v -e \$events true; done; perf stat -v -x, -e '{$GROUP}' true" 'not supported'
	lacks "$out" 'does not fit'
}

NONE='(no vendor event has this encoding)'

guest skylake patched 'perf version' >/dev/null || true
on 'skylake arm32' "perf's own tests pass, on mock trees" own_suite
check "perf: list names the vendor's event behind iTLB-loads" says skylake 'perf list --details cache' \
	'iTLB-loads OR cpu/iTLB-loads/ [itlb_misses.stlb_hit: ' cpu/event=0x85,umask=0x20/
check "perf: stat -v names the vendor's events, for either spelling" says skylake \
	'perf stat -v -e L1-dcache-load-misses,cpu/itlb_loads/u true' \
	'L1-dcache-load-misses is cpu/event=0x51,umask=0x01/ (l1d.replacement)' '(itlb_misses.stlb_hit)'
check "perf: an unlisted unit mask gets no vendor's name" says sapphirerapids \
	'perf stat -v -e L1-dcache-load-misses,branch-loads true' \
	'L1-dcache-load-misses is cpu/event=0x24,umask=0xe1/ (l2_rqsts.all_demand_data_rd)' \
	"branch-loads is cpu/event=0xc4$([[ $SERIES != 6.* ]] || echo ",umask=0x04/ $NONE")"
check "perf: stat -v names the PMU that lacks an event" says alderlake \
	'perf stat -v -e L1-dcache-load-misses,l1_icache_loads true' \
	'L1-dcache-load-misses does not exist on PMU cpu_atom' 'L1-dcache-load-misses is cpu_core/' \
	'L1-icache-loads does not exist on PMU cpu_core'
check "perf: no guess on zen4" says zen4 'perf stat -v -e L1-icache-loads,dTLB-loads true' \
	"L1-icache-loads is cpu/event=0x80/ $NONE" \
	'dTLB-loads is cpu/event=0x45,umask=0xff/ (ls_l1_d_tlb_miss.all'
check "perf: no vendor list is said plainly" says p6 'perf list --details hw' \
	'perf has no vendor event list for this CPU'
check "perf: list -j has each PMU's events, and all matches" json_list
check "perf: list needs no permission to open events" lists_without_probing
check "perf: list shows each cache event once" each_cache_event_once
check "perf: list is as before on a stock kernel" same_list_as_before
check "perf: the rows of stat -x, are those of stock perf" csv_rows_stay
check "perf: L1-dcache-loads counts on both core types of 24 CPUs" two_events_on_24_cpus
check "perf: -vv tells offcore events apart" offcore_names
check "perf: -vv prefers the vendor's name" says skylake \
	'perf stat -vv -e cpu/event=0x85,umask=0x20/ true' '0x2085 (itlb_misses.stlb_hit)'
check "perf: stat -v explains only what was asked for" only_what_was_asked
check "perf: list --raw-dump has each hardware event once" hardware_names_once
check "perf: list explains a name in events/" says skylake 'perf list --details itlb_loads' \
	'Vendor events: itlb_misses.stlb_hit Meaning (exact): '
check "perf: list explains one event by its usual name" says skylake 'perf list --details LLC-load-misses' \
	'0x3ffc020001/ Meaning (offcore): '
check "perf: damaged files give valid JSON, and no meaning" survives_damage
check "perf: a PMU that lists nothing is probed" probes_a_silent_pmu
check "perf: the encoding is that of generic_events/" reads_the_encoding_file
check "perf: no explanation, no vendor list" loads_no_list
check "perf: a group that does not fit is told so" group_too_large
on arm32-a8 "a group is told so on a PMU that takes no exclude bits" seventh_event_does_not_fit
check "perf: the counters get no other blame" group_is_not_blamed
if [[ $SERIES == 6.* ]]; then
	check "perf: the underscore names get their ratio" says skylake \
		'perf stat -a -e l1_dcache_loads,l1_dcache_load_misses sleep 0.1' 'of all L1-dcache accesses'
	KERNEL=module check "perf: no guess on E-cores" says alderlake \
		'perf stat -v -e LLC-load-misses,iTLB-load-misses true' \
		"LLC-load-misses is cpu_atom/event=0xb7,umask=0x01,offcore_rsp=0x3f04000001/ $NONE" \
		"iTLB-load-misses is cpu_atom/event=0x81,umask=0x04/ $NONE"
fi
[[ $SERIES != 6.12 ]] || check "perf: a cache name that a PMU also has is parsed" cache_name_in_sysfs
