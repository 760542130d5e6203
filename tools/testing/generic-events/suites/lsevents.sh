# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold programs for jq
# lsevents on this machine, with no kernel of ours: under the sanitizers, and as users get it.

LSEVENTS=$OUT/lsevents
MISSES=event=0xb7,umask=0x01,offcore_rsp=0x3ffc020001

# json FILTER ARG...: a difference is no failure, but a sanitizer's report is.
json() { { "$LSEVENTS" --json "${@:2}" || (($? == 1)); } | jq -r "$1"; }
names() { json '[.pmus[] | .events[], .missing[]? | .name] | join(" ")' "$@"; }
text() { "$LSEVENTS" "$@" | tr -s ' \n' ' '; }

# status N ARG...: what it said stays in $out.
status() {
	got=0
	out=$("$LSEVENTS" "${@:2}" 2>&1) || got=$?
	same "$got" "$1" || fail "$out"
}

# rejects MESSAGE ARG...: as text and as JSON.
rejects() {
	status 2 "${@:2}"
	has "$out" "$1"
	has "$({ "$LSEVENTS" --json "${@:2}" || true; } | jq -r .error)" "$1"
}

answers_in_words() {
	has "$(text --cpu skylake-x --kernel 6.12 LLC-load-misses iTLB-load-misses)" 'a prediction for Linux 6.12' \
		'LLC-load-misses demand data reads that miss L3' "Encoding: $MISSES" 'Ratio to iTLB-loads (not a miss rate)'
	has "$(text --cpu zen2 LLC-loads)" 'This CPU has no mapping for it. Use l3_lookup_state'
	has "$(text --cpu skylake)" 'Caveat: It counts prefetches' '(no mapping) L1-dcache-'
	has "$(text --cpu nehalem-ep branch-misses)" 'depends on erratum AAJ80' event=0x89,umask=0x7f
	has "$(text --cpu GenuineIntel-6-55 cycles)" 'steppings 0 to 4'
}

arm_cores() {
	for cpu in neoverse-{n1,v1,v2} ampereone cortex-a76; do
		lacks "$(text --cpu "$cpu" cycles)" Note:
	done
	has "$(text --cpu cortex-a72 cache-misses)" 'where a device tree names the core' 'not the last-level cache'
	has "$(text --cpu neoverse-n1 --kernel 6.1 branches)" 'Use br_retired instead'
	has "$(text --cpu neoverse-n1 --kernel 6.12 branches)" 'retired branches'
}

every_table_is_whole() {
	for cpu in $(json '[.cpus[].name] | unique[]' --list); do
		"$LSEVENTS" --cpu "$cpu" >/dev/null
		for version in 6.1 6.12 7.3; do
			"$LSEVENTS" --json --cpu "$cpu" --kernel $version
		done
	done | jq -se 'length > 250 and all(.source == "catalogue" and (.pmus | length > 0)) and
		all(.[].pmus[]; (.events + .missing | length == 52) and (.events | length > 0)) and
		all(.[].pmus[].events[]; (.encoding | test("^event=0x")) and (.meaning | test("^unknown|^$") | not))'
}

spellings() {
	for pair in CPU-Cycles:cycles branch_instructions:branches idle-cycles-backend:stalled-cycles-backend \
		llc_load_misses:LLC-load-misses L2-miss:LLC-load-misses l1d:L1-dcache-loads branches-miss:branch-load-misses \
		Data-TLB-misses-write:dTLB-store-misses l1-i-speculative-read-refs:L1-icache-prefetches; do
		same "$(names --cpu skylake "${pair%:*}")" "${pair#*:}"
	done
	same "$(names --cpu skylake cycles:u,cpu/instructions/k)" 'cycles instructions'
	same "$(json '.pmus[] | select(.events != []).name' --cpu alderlake CPU_ATOM/cycles/)" cpu_atom

	# Every word that perf's lexer has. Later kernels keep them elsewhere.
	[[ $SERIES == "$DEFAULT_BASE" ]] || return 0
	words() { sed -n "s/^$1\s*(\(.*\))$/\1/p" "$PRISTINE/tools/perf/util/parse-events.l" | tr '|' ' '; }
	read -ra all < <(for cache in $(words lc_type); do
		for word in $(words lc_op_result); do printf '%s ' "$cache-$word"; done
	done && echo)
	same "$(names --cpu skylake "${all[@]}" | wc -w)" 29
}

identifiers() {
	for pair in GenuineIntel-6-55=skylake-x GenuineIntel-6-55-7=cascadelake GenuineIntel,6,85,7=cascadelake \
		genuineintel-06-8f=sapphirerapids GenuineIntel,6,151=alderlake AuthenticAMD-25-11-1=zen4 \
		AuthenticAMD,25,1,1=zen3 AuthenticAMD-21-60=bulldozer '  Shanghai  -7-3B-0=zhaoxin-zxe' \
		0x004e1202=power9 128,512=power10 0x00800100=power10-dd1 0x00000000410fd070=qemu-arm64 ZEN4=zen4 \
		0x413fd0c1=neoverse-n1 0x410fd083=cortex-a72; do
		same "$(json .cpu --cpu "${pair%=*}")" "${pair#*=}"
	done
}

unknowns() {
	rejects 'nearest are skylake' --cpu skylke
	rejects 'nearest are LLC-load-misses' --cpu zen4 LLC-laod-misses
	rejects 'the core PMUs are cpu_core, cpu_atom' --cpu alderlake cpu_big/cycles/
	for version in 5.4 9.0 six 6 6.12x ''; do
		rejects 'the catalogue has 6.1, 6.12, 7.3' --cpu zen4 --kernel "$version"
	done
	# Cannon Lake, a Nano, a Pentium 4, a Zen that no kernel knows and an A64FX, then damaged ones.
	for cpu in GenuineIntel-6-66 CentaurHauls-6-F-2 GenuineIntel-15-3 AuthenticAMD-25-F0 0x460f0010 \
		GenuineIntel-6 GenuineIntel-6-55-4-1 GenuineIntel-6-100000055 '*' 'GenuineIntel-6-5?' ''; do
		rejects 'lacks the CPU' --cpu "$cpu"
	done
	PERF_CPUID=GenuineIntel-6-66-3 rejects 'lacks this CPU, GenuineIntel-6-66-3'
	rejects 'needs two CPUs' --diff zen4
	rejects 'takes no CPU' --list cycles
	rejects "'?[2J?%n'" --cpu zen4 $'\e[2J\xff%n'
	rejects 'unknown generic event' --cpu zen4 "$(printf %0100000d 0)"
	status 2 --colour
	! "$LSEVENTS" --list >/dev/full || fail "a full disk went unnoticed"
}

between_kernels() {
	same "$(json '.predicted_from, (.pmus[].events[] | select(.name == "LLC-loads").other.kernel)' \
		--cpu icelake-x --kernel 6.15.2-generic | xargs)" '6.12 7.3'
	has "$(text --cpu icelake-x --kernel 6.15)" 'between 6.12 and 7.3, and 6.12 was used' 'differ in LLC-loads' 'In Linux 7.3:'
	has "$(text --cpu haswell --kernel 6.8)" 'the two agree'
	lacks "$(text --cpu icelake-x --kernel 6.12.3)" Note:
	has "$(text --cpu meteorlake --kernel 6.8 LLC-loads)" 'Linux 6.1 does not know this CPU' 'In Linux 6.12: demand'
	has "$(text --cpu icelake-x LLC-loads)" 'With --kernel 6.12, these differ: LLC-loads.'
}

differences() {
	status 0 --diff haswell@6.1 haswell@7.3
	status 0 --diff icelake-x@6.12 icelake-x@7.3 cycles
	status 1 --diff icelake-x@6.12 icelake-x@7.3
	has "$out" LLC-load-misses 0x3ffc020001
	lacks "$out" instructions
	same "$(json '.pmus[].events[] | .name, .change, .other.encoding' --diff skylake zen2 LLC-loads,cache-misses | xargs)" \
		'cache-misses meaning event=0x64,umask=0x09 LLC-loads presence'
	same "$(json '.pmus[].events[].other.pmu' --diff zen2 alderlake LLC-loads | xargs)" 'cpu_core cpu_atom'
	PERF_CPUID=GenuineIntel-6-6A-6 status 1 --diff @6.12 @7.3
}

fits_the_terminal() {
	for width in 60 80 132; do
		script -qec "stty cols $width rows 24; $LSEVENTS --cpu alderlake" /dev/null | tr -d '\r' >"$TMP/screen"
		longest=$(wc -L <"$TMP/screen")
		((longest <= width && longest > width - 5)) || fail "$longest columns of $width"
		same "$(tr -d ' \n' <"$TMP/screen")" "$("$LSEVENTS" --cpu alderlake | tr -d ' \n')"
		grep -q ' Encoding: ' "$TMP/screen"
	done
	script -qec "stty cols 10 rows 24; $LSEVENTS --cpu zen4" /dev/null >/dev/null
}

# put FILE TEXT: in the PMU of a mock Skylake, which is this machine from here on.
put() {
	export SYSFS_PATH=$TMP/sys PERF_CPUID=${PERF_CPUID:-GenuineIntel-6-55-4}
	PMU=$SYSFS_PATH/bus/event_source/devices/cpu
	rm -rf "${PMU:?}/$1"
	printf %b "$2" | install -Dm 644 /dev/stdin "$PMU/$1"
}

# warns MESSAGE: on standard error, and in JSON that still has the PMU.
warns() {
	status 0
	has "$out" "$1"
	has "$(json 'select(.pmus[0].name == "cpu").warnings[]')" "$1"
}

damaged_encodings() {
	file=generic_events/LLC-load-misses/encoding
	put generic_events/cycles/encoding 'event=0x3c\n'
	for saved in "$MISSES\n" "${MISSES^^}\r\n\r\n" "$MISSES\0\0"; do
		put $file "$saved"
		same "$(json '.source, .warnings[], .pmus[].events[].meaning[:17]' LLC-load-misses)" $'kernel\ndemand data reads'
	done
	put $file "${MISSES%1}\n"
	has "$(json '.pmus[].events[].meaning' LLC-load-misses)" unknown

	for pair in ':it is empty' '\n:no encoding' 'A title:no encoding' "$MISSES\n$MISSES:not one line" \
		'event=0x\xff:not one line' 'event=0x3c\e[2J:not one line' 'event=0x3c":no encoding' \
		"event=0x$(printf %0200d 0):no encoding" "$(printf %05000d 0):longer than 4096"; do
		put $file "${pair%:*}"
		warns "${pair#*:}"
		same "$(json '.pmus[].events[] | .encoding, .meaning[:7]' LLC-load-misses cycles | xargs)" 'event=0x3c core cl unknown'
	done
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
	for SYSFS_PATH in "$TMP/none" "$PMU/type" "$(printf /%05000d 0)"; do
		warns "${SYSFS_PATH::40}"
		has "$out" 'nothing here was checked' "$MISSES"
	done
}

damaged_counters() {
	put generic_events/cycles/encoding 'event=0x3c\n'
	same "$(json '.warnings[], .pmus[].counters')" null
	put caps/general_counters '4\r\n' && warns 'fixed_counters: No such file'
	put caps/fixed_counters '0\n'
	same "$(json '.pmus[].counters | .general, .fixed' | xargs)" '4 0'
	for saved in '\n' -1 '4 or 8' 99999999999; do
		put caps/general_counters "$saved" && warns 'no small number'
		lacks "$out" Counters:
	done
}

unknown_cpu_with_files() {
	PERF_CPUID=GenuineIntel-6-66-3
	put generic_events/cycles/encoding 'event=0x3c\n'
	has "$(text)" 'lacks this CPU' 'cycles unknown' event=0x3c
}

# To lsevents this kernel is a 2.6, which leaves it the driver's name to go by.
goes_by_the_driver() {
	PERF_CPUID=GenuineIntel-6-BD-1
	old() { setarch --uname-2.6 "$LSEVENTS" "$@" | tr -s ' \n' ' '; }
	put events/cpu-cycles 'event=0x3c\n'
	put caps/pmu_name 'generic_arch_v5+\n'
	has "$(old)" 'from the driver of Linux 6.1.' 'older than any kernel'
	put caps/pmu_name 'skylake\n'
	has "$(old LLC-loads cycles)" 'nothing is predicted' 'LLC-loads Whether it exists here is not known' 'core clock'
	put caps/pmu_name 'lunarlake_hybrid\n'
	put cpus '0-3\n'
	mv "$PMU" "${PMU}_core"
	has "$(old)" 'is like that of Linux 6.12' 'PMU cpu_core, CPUs 0-3' LLC-load-misses
	lacks "$(old)" cpu_atom
}

manual_is_whole() {
	page=$(MANWIDTH=200 man --warnings -l "$TOP/lsevents/lsevents.1" 2>"$TMP/warnings")
	same "$(<"$TMP/warnings")" ''
	mapfile -t words < <("$LSEVENTS" --help | grep -o -- '-., --[a-z]*' && sed -n 's/.*getenv("\([A-Z_]*\)").*/\1/p' "$TOP"/lsevents/*.c
		for args in '--cpu icelake-x --kernel 6.15' '--diff zen2 zen4'; do
			# shellcheck disable=SC2086 # several words
			json '[paths[] | strings] | unique[]' $args
		done)
	has "$page" "${words[@]}"
}

# The checkout as it is, committed or not, cloned to a path that kbuild would refuse.
from_a_clone() {
	rsync -a --exclude=/build --exclude=/.git "$TOP/" "$TMP/origin"
	plain_git init -q "$TMP/origin" && plain_git -C "$TMP/origin" add . && plain_git -C "$TMP/origin" commit -qm all
	PROJECT="$TMP/my clone"
	git clone -q "file://$TMP/origin" "$PROJECT"
	TIMEFORMAT='%0U %0S'
	{ time { mk lsevents && "$PROJECT/build/lsevents" --cpu skylake; } >"$TMP/out"; } 2>"$TMP/time"
	has "$(<"$TMP/out")" 'demand data reads that miss L3'
	(($(tr ' ' + <"$TMP/time") < 9)) || fail "it took $(<"$TMP/time") s of CPU time"
	same "$(ls "$PROJECT/build")" $'logs\nlsevents'

	root="$TMP/a \$(b) 'c'"
	mk install DESTDIR="$root" PREFIX=/opt
	HOME=$TMP mk install PREFIX=\~/local
	refuses 'not an absolute path' mk install PREFIX=local
	rm -r "$PROJECT"
	has "$("$root/opt/bin/lsevents" --cpu zen2 && "$TMP/local/bin/lsevents" --list)" LLC-loads zen2
	cmp "$root/opt/share/man/man1/lsevents.1" "$TOP/lsevents/lsevents.1"
}

reference_is_current() {
	python3 "$HARNESS/host/write_reference.py" "$LSEVENTS" | diff -u "$TOP/Documentation/generic-events/reference.md" - ||
		fail "run make reference"
}

need jq man-db:man bsdutils:script
need_lsevents_libraries
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
step "building lsevents with the sanitizers" submake -C "$TOP/lsevents" PROGRAM="$LSEVENTS" \
	CFLAGS='-g -Werror -fsanitize=address,undefined -fno-sanitize-recover=all'

check "lsevents: words, caveats, verdicts and substitutes" answers_in_words
check "lsevents: Arm's cores have their own remarks and substitutes" arm_cores
check "lsevents: each CPU has a whole table on each kernel" every_table_is_whole
check "lsevents: perf's spellings, in any case" spellings
check "lsevents: perf's identifiers" identifiers
check "lsevents: an unknown CPU, kernel or event gets status 2 and the nearest" unknowns
check "lsevents: a kernel between two" between_kernels
check "lsevents: --diff" differences
check "lsevents: the table fits the terminal" fits_the_terminal
check "lsevents: damaged encodings give a message and JSON" damaged_encodings
check "lsevents: so do damaged PMUs, and no sysfs" damaged_pmus
check "lsevents: and damaged numbers of counters" damaged_counters
check "lsevents: an unknown CPU gets the kernel's encodings, and no other's words" unknown_cpu_with_files
check "lsevents: the PMU driver chooses among the kernels" goes_by_the_driver
check "lsevents: the manual page has each option, variable and field" manual_is_whole
check "lsevents: a clone builds it in 10 s, and installs it" from_a_clone
check "lsevents: the reference page is up to date" reference_is_current
