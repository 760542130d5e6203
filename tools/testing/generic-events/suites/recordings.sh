# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154 # single quotes hold commands; says() sets out
# The encodings in perf.data. Most of the reading is done here, with the guests' static perf.

FIXTURES=$HARNESS/recordings
OURS=$WORK/perf-x86/root/usr/bin/perf
# The last is opened as a raw event.
EVENTS=cycles,LLC-load-misses,dtlb_load_misses

# made MACHINE FLAVOR [EVENTS]: enter a directory with a recording of each kind from there.
made() {
	mkdir -p "$OUT/recordings/$1-$2"
	cd "$_" || exit
	(flock 7; [[ -e stat.pipe ]] ||
		APPEND=$FINE_CLOCK PERF=perf guest "$1" "$2" "record-all perf ${3:-$EVENTS}" | tar -xm) 7>.lock
}

# reads PERF FILE ARG...: on both streams, from a real pipe if FILE was one.
reads() {
	if [[ $2 == *.pipe ]]; then
		"$1" "${@:3}" -i - < <(cat "$2")
	else
		"$1" "${@:3}" -i "$2"
	fi 2>&1
}

# shown FILE: what each command that can read it says of its encodings, which must be the same.
shown() {
	filter() { sed 's/^# //' | grep -E '^[^ ]* is [^ ]*/$|^  [A-Z].*: |^Ignoring|^This recording'; }
	said=$(reads "$OURS" "$1" evlist -v | filter)
	[[ $1 == *stat.pipe ]] || same "$(reads "$OURS" "$1" report --header-only | filter)" "$said" >&2
	[[ $1 != *stat.* ]] || same "$(reads "$OURS" "$1" stat report -v | filter)" "$said" >&2
	echo "$said"
}

edited() { python3 "$HARNESS/host/edit_recording.py" "${@:2}" <"$1" >"$TMP/${1##*/}" && echo "$TMP/${1##*/}"; }

# stores_all MACHINE FLAVOR: the encodings are those in sysfs, in the words of perf on that machine.
stores_all() {
	made "$1" "$2"
	wanted=$(PERF=perf guest "$1" "$2" "perf stat -v -e $EVENTS true 2>&1" |
		sed -nE 's/^([^ ]* is [^ ]*\/) .*/\1/p; /^  (Meaning|Trust|Rests on|Caveat|Errata)/p' | sort)
	has "$wanted" 'LLC-load-misses is' 'dTLB-load-misses is' Meaning
	for file in ./*; do
		same "$(shown "$file" | grep -v '^  Vendor' | sort)" "$wanted"
	done
}

# samples FILE: how many each event has.
samples() { reads "$OURS" "$1" script -F event | sort | uniq -c | awk '$2 ~ /^cpu/ { print $2, $1 }'; }

samples_are_true() {
	ICOUNT=1 PERF=perf guest "$1" patched 'taskset 1 perf record -q -N -B -e instructions:u -c 9000000 -o /tmp/data \
		plain-loop 0 2 >/dev/null; cat /tmp/data' >"$TMP/record.data"
	same "$(samples "$TMP/record.data" | sed 's,/.*:,,')" $'cpu_atom 5\ncpu_core 5'
	has "$(shown "$TMP/record.data")" 'is cpu_atom/event=0xc0/' 'is cpu_core/event=0xc0/'
}

read_on_another_cpu() {
	made alderlake patched
	SHARE=$PWD PERF=perf says "$1" 'perf report --header-only -i /share/record.data' \
		'LLC-load-misses is cpu_core/event=0x2a,' 'LLC-load-misses is cpu_atom/event=0xb7,' \
		Trust: 'cycles is cpu_atom/event=0x3c/ # Vendor events: cpu_clk_unhalted'
	lacks "$out" 'event=0x76'
}

stock_kernel_stores_nothing() {
	made "$1" stock cycles,LLC-load-misses
	for file in ./*; do
		! grep generic_events "$file" || fail "$file has encodings"
		same "$(shown "$file")" 'This recording holds no encodings of its generic events.'
	done
	out=$(PERF=perf guest "$1" patched 'perf record -q -e cs -o /tmp/data true; perf evlist -v -i /tmp/data')
	lacks "$out" encodings
}

# Into a pipe, perf inject writes this machine's topology for the file's CPUs, which 7.3 then refuses.
inject_keeps() {
	made alderlake patched
	with_cpus 0-3
	for file in record.*; do
		reads "$OURS" "$file" inject -o "$TMP/out.data"
		reads "$OURS" "$file" inject -o - >"$TMP/out.pipe"
		wanted=$(shown "$file")
		has "$wanted" 'LLC-load-misses is cpu_atom/'
		same "$(shown "$TMP/out.data")" "$wanted"
		same "$(shown "$TMP/out.pipe")" "$wanted"
		wanted=$(samples "$file")
		has "$wanted" cpu_atom/LLC-load-misses cpu_core/LLC-load-misses
		same "$(samples "$TMP/out.data")" "$wanted"
		same "$(samples "$TMP/out.pipe")" "$wanted"
	done
}

# As root, perf would enter the mount namespace of whatever has a guest's process id here.
perf_diff() {
	((EUID)) || confined=(setpriv --bounding-set=-sys_admin)
	"${confined[@]}" "$OURS" diff "$@"
}

compared() { perf_diff "$@" 2>&1 >/dev/null | tr -s ' \n' ' '; }

diff_warns() {
	said=$(cd "$FIXTURES" && compared icelake-6.12.data icelake-7.3.data)
	has "$said" 'LLC-load-misses is not the same event' 'icelake-6.12.data: LLC-load-misses is cpu/' \
		'icelake-7.3.data: LLC-load-misses is cpu/' 'Meaning ('
	lacks "$said" 'cycles is'
	lacks "$said" 'is broken'
	has "$(compared "$FIXTURES"/{icelake-6.12,alderlake-record}.data)" 'is cpu/' 'is cpu_core/' 'is cpu_atom/'
	has "$(compared "$FIXTURES"/{icelake-6.12,no-encodings}.data)" 'no-encodings.data holds no encodings'
	said=$(compared "$FIXTURES"/alderlake-record.data{,})
	has "$said" 'is broken on PMU cpu_atom'
	lacks "$said" 'not the same'

	# On either base, the series has the values of Linux 7.3.
	made icelake patched
	silent compared record.data "$FIXTURES/icelake-7.3.data"
	for file in record.data record.pipe; do
		said=$(compared "$FIXTURES/icelake-6.12.data" "$file")
		has "$said" "$file: LLC-load-misses is cpu/"
		lacks "$said" 'no encodings'
		has "$(perf_diff "$file" record.data)" wander
	done
}

# 7.3 refuses the whole file. No cut may pass for a recording that never had encodings.
cut_is_told() {
	whole=$FIXTURES/icelake-6.12.data
	for bytes in 1 200 2000; do
		head -c -$bytes "$whole" >"$TMP/cut.data"
		said=$(reads "$OURS" "$TMP/cut.data" evlist -v; compared "$whole" "$TMP/cut.data") || true
		lacks "$said" 'holds no encodings'
		[[ $said == *'past EOF'* ]] || has "$said" 'This recording is cut short' 'cut.data is cut short'
	done
}

# The search of x86's lists complains of an identifier in another form.
foreign_cpu_is_no_error() {
	for command in 'evlist -v' 'report --header-only'; do
		# shellcheck disable=SC2086 # several words
		said=$(reads "$OURS" "$FIXTURES/biglittle-record.data" $command)
		has "$said" 'Meaning (note): '
		lacks "$said" 'Invalid CPUID'
	done
}

# with_cpus LIST: from here on, perf takes these for this machine's CPUs.
with_cpus() {
	mkdir -p "$TMP/sys/devices/system/cpu"
	tee "$_"/{online,possible,present} <<<"$1" >/dev/null
	export SYSFS_PATH=$TMP/sys
}

fixtures_open() {
	cd "$FIXTURES" || exit
	with_cpus 0
	has "$(reads "$OURS" alderlake-stat.data stat -x, report)" 550774,,cpu_core/LLC-load-misses/
	has "$(reads "$OURS" alderlake-stat.pipe stat -x, report)" 524345,,LLC-load-misses
	same "$(for file in *.data *.pipe; do shown "$file" | sed -n "s/^[^ ]/$file: &/p"; done)" "$(<encodings.txt)"
	has "$(shown biglittle-stat.data)" 'Meaning (note): ' 'Trust: ok'
}

survives_damage() {
	for file in "$FIXTURES"/alderlake-{stat.data,record.pipe}; do
		while read -r pattern replacement message; do
			said=$(shown "$(edited "$file" "$pattern" "$replacement")")
			has "$said" "$message" 'cycles is cpu_core/event=0x3c/'
			lacks "$said" 'LLC-load-misses is cpu_atom'
			said=$(reads "$OURS" "$TMP/${file##*/}" script --header)
			has "$said" '# event : name = cpu_core/cycles/'
			silent tr -d '\t\n -~' <<<"$said"
		done <<-EOF
			(0xb7.*).../$ \1 1 of the stored encodings of PMU cpu_atom: cut short
			0xb7 0x$(printf %05000d 0)b7 1 of the stored encodings of PMU cpu_atom
			0xb7 $(printf '\033[2J"\377') 1 of the stored encodings of PMU cpu_atom
			cpu_atom $(printf '\033[2J') the name of their PMU is damaged
			^(?!4/)\d+/.* 8/Genuine of PMU cpu_atom: they are damaged
		EOF
	done
	has "$(shown "$(edited "$file" '^1$' 2)")" 'they have version 2, and this perf reads version 1'
	has "$(shown "$(edited "$file" 0xb7 0xb7,ldlat=3)")" 'Meaning (none): ' 'Trust: unknown'
}

# Our files are compiled again with the sanitizers. perf's libraries supply the few others that they call.
fuzz() {
	cd "$WORK/patched/tools/perf" || exit
	obj=$WORK/perf-x86/obj
	gcc -g -D_GNU_SOURCE -fsanitize=address,undefined -fno-sanitize-recover=all -no-pie -o "$TMP/fuzz" \
		-I{util/include,arch/x86/include,../include,../include/uapi,../arch/x86/include{,/uapi},util,.} \
		-I"$obj"/{util,lib{api,perf,subcmd,symbol}/include} -Wl,--unresolved-symbols=ignore-all,-z,muldefs \
		"$HARNESS/host/fuzz-record.c" util/generic-{record-format,cpu,meaning}.c -iquote ../lib/lsevents ../lib/lsevents/*/*.c \
		"$obj"/{libperf-util.a,lib*/lib*.a}
	"$TMP/fuzz" "$1" 100000
}

# Counts and times aside, the option adds one field and changes nothing else.
stat_shows_encodings() {
	cd "$TMP" || exit
	PERF=perf guest "$1" patched 'cd /tmp; stat="perf stat -e LLC-load-misses,cs,cpu_atom/dtlb_load_misses/"
		$stat -x, -o plain.csv true; $stat -j -o plain.json true; ! $stat --show-encoding true 2>refused
		stat="$stat --show-encoding"; $stat -x, -o more.csv true; $stat -j -o more.json true
		$stat -j --hybrid-merge -o merged.json true; tar -c *.* refused' | tar -xm
	has "$(<refused)" 'needs -x or -j'
	python3 - <<-'EOF'
		import csv, json
		def lines(name): return [line for line in open(name) if line.strip() and line[0] != "#"]
		plain, more = (list(csv.reader(lines(name))) for name in ("plain.csv", "more.csv"))
		assert [(row[2], len(row) + 1) for row in plain] == [(row[2], len(row)) for row in more]
		plain, rows, merged = (list(map(json.loads, lines(f"{name}.json"))) for name in ("plain", "more", "merged"))
		assert [row["encoding"] for row in rows] == [row[3] for row in more]
		assert not any("encoding" in row for row in plain)
		assert sorted(row[3][:19] for row in more) == ["", "cpu_atom/event=0x08", "cpu_atom/event=0xb7", "cpu_core/event=0x2a"]
		assert "cpu_core/" in merged[0]["encoding"] and "cpu_atom/" in merged[0]["encoding"]
	EOF
	for file in "$FIXTURES"/alderlake-stat.*; do
		has "$(reads "$OURS" "$file" stat -j --show-encoding report)" '"encoding" : "cpu_atom/event=0x08,umask=0x0e/"'
	done
}

# outcome PERF FILE: the events and counts that it reads there, or how it fails.
outcome() {
	for command in evlist "$([[ $2 == *stat.* ]] && echo 'stat -x, report' || echo 'report --stats')" script; do
		# shellcheck disable=SC2086 # several words
		reads "$1" "$2" $command && echo "$command: ok" || echo "$command: $?"
	done | sed 's/0x[0-9a-f]* \[0x[0-9a-f]*\]//'
}

# others_read MACHINE EVENTS PERF...
others_read() {
	made "$1" patched "$2"
	mkdir "$TMP/old"
	# An unpatched 7.3 reads counts only on a machine that has the recorded CPUs.
	with_cpus 0-7
	for perf in "${@:3}"; do
		for file in ./*; do
			# Whoever wrote it, perf refuses a file from a version with a longer perf_event_attr,
			# and an unpatched 7.3 refuses each file of perf stat record.
			case $([[ $file == *.pipe ]] || reads "$perf" "$file" report -v) in
			*'unsupported ABI'*) lacks "$perf" "$WORK/" && mend=--old-attrs ;;
			*'comp_mmap_len (0)'*) mend=--mmap-len ;;
			*) mend= ;;
			esac
			[[ ! $mend ]] || { mv "$(edited "$file" "$mend")" "$TMP/old/" && file=$TMP/old/$file; }
			same "$(outcome "$perf" "$file")" "$(outcome "$perf" "$(edited "$file")")"
			said=$(outcome "$perf" "$file")
			has "$said" 'evlist: ok'
			[[ $perf != "$WORK"/* ]] || grep -E '(report|--stats): ok$' <<<"$said"
			[[ $file != *stat.* ]] || outcome "$perf" "$file" | grep -E '^[1-9][0-9]*,'
		done
	done
}

every_event_fits() {
	survey "$1"
	others_read "$1" "$(awk '$3 == "opens" { print $1 "/" $2 "/" }' decode | paste -sd,)" "${@:2}"
	for file in ./*; do
		same "$(shown "$file" | grep -c '^[^ ]* is ')" "$(grep -c ' opens ' "$OUT/survey/$1-patched/decode")"
	done
}

read_on_arm() {
	SHARE=$FIXTURES PERF=perf says "$1" 'perf evlist -v -i /share/alderlake-record.data' \
		'LLC-load-misses is cpu_atom/event=0xb7,' 'Trust: broken'
}

stock_perf() {
	BASE=$1 KERNEL_SRC='' prepare_base
	build_perf x86 perf-stock
	echo "$WORK/perf-stock-x86/root/usr/bin/perf-stock"
}

is_native x86 || { check "recordings" skip "the guests' perf does not run on this host" && exit; }
PERF=1 ONLY='' prebuild skylake patched module
readers=("$WORK/perf-stock-x86/root/usr/bin/perf-stock")
if [[ $THOROUGH ]]; then
	need linux-perf:/usr/bin/perf
	readers+=(/usr/bin/perf)
	for base in $(bases | grep -vxF "$SERIES"); do
		readers+=("$(stock_perf "$base")")
	done
fi

on alderlake "files and pipes keep each PMU's encodings" stores_all patched
on skylake "files and pipes keep the encodings that the module gives" stores_all module
on alderlake "a recording has a sample for each period, on each core type" samples_are_true
on zen4 "a hybrid recording is explained from the file" read_on_another_cpu
on skylake "on a stock kernel nothing is stored" stock_kernel_stores_nothing
on alderlake "stat --show-encoding adds one field" stat_shows_encodings
on alderlake "unpatched perf reads the same with and without them" others_read "$EVENTS" "${readers[@]}"
on arrowlake-h "all events of three core types stay within its limits" every_event_fits "${readers[@]}"
check "recordings: perf inject keeps the encodings and the samples" inject_keeps
check "recordings: perf diff warns of a broken event and of a name with two encodings, in pipes too" diff_warns
check "recordings: a file that is cut short is not said to hold no encodings" cut_is_told
check "recordings: another architecture's file draws no complaint" foreign_cpu_is_no_error
check "recordings: those of the first format still open" fixtures_open
check "recordings: a damaged entry gets a message, and the rest is read" survives_damage
check "recordings: the parser under the sanitizers, seed ${SEED:-1}" fuzz "${SEED:-1}"
[[ ! $THOROUGH ]] || on 'arm64 arm32' "an x86 recording is explained" read_on_arm
