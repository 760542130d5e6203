# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold programs for jq and zsh
# The public library, its drop-in and the completions, with no kernel. suites/shipping.sh has the packages.

PUBLIC=$OUT/public MOCK=$OUT/hybrid API_TESTS=$LIBRARY/tests/api RELEASED=$HARNESS/released-api
export SYSFS_PATH=$MOCK PERF_CPUID=GenuineIntel-6-97-2

# plain_make ARG...: make the program and the library with no sanitizer, as they are shipped.
plain_make() {
	submake -C "$TOP/tools/lsevents" PROGRAM=../../build/host/plain CFLAGS=-Werror NO_BPF=1 DESTDIR= LIBDIR= "$@"
}

# Give this run a copy of the libraries and the drop-in, and two installations.
build_public() {
	lock "$BUILD/host/plain"
	step "building the public library" plain_make install PREFIX="$OUT/my prefix"
	step "staging the public library" plain_make install PREFIX=/usr DESTDIR="$OUT/staged"
	step "writing the drop-in" plain_make drop-in
	cp -r "$BUILD/host/plain.obj/lib/public" "$PUBLIC"
	unlock
	ln -s liblsevents.so.1 "$PUBLIC/liblsevents.so"
}

# mock_pmu NAME TYPE CPUS
mock_pmu() {
	local dir=$MOCK/bus/event_source/devices/$1

	mkdir -p "$dir"/generic_events/{cycles,LLC-load-misses}
	echo "$2" >"$dir/type"
	echo "$3" >"$dir/cpus"
	echo event=0x3c >"$dir/generic_events/cycles/encoding"
	echo event=0x2e,umask=0x41 >"$dir/generic_events/LLC-load-misses/encoding"
}

agrees_with_program() {
	for cpu in alderlake@6.12 m5 zen4@6.1 neoverse-n1@5.4 power10; do
		same "$("$OUT/check-api" print $cpu | grep ^event)" "$(json '.pmus[] | .name as $pmu | .events[] |
			"event \($pmu) \(.name) \(.encoding) \(.trust) \(.certainty) \(.label) \(.meaning)"' --cpu $cpu)"
	done
}

# The fields are those of format/ in arch/x86/events/{intel,amd}/core.c. Each must occur.
raw_configs_follow_format() {
	for cpu in sapphirerapids sandybridge silvermont zen4; do
		"$OUT/check-api" print $cpu
	done | python3 -c 'import sys
places = {"event": [(0, 8), (32, 4)], "umask": [(8, 8), (40, 8)], "edge": [(18, 1)], "any": [(21, 1)],
          "inv": [(23, 1)], "cmask": [(24, 8)], "offcore_rsp": [(64, 64)]}
seen = set()
for _, terms, config, config1 in (line.split() for line in sys.stdin if line.startswith("raw")):
    wanted = 0
    for name, _, text in (term.partition("=") for term in terms.split(",")):
        value = int(text or "1", 0)
        for start, bits in places[name]:
            wanted |= value % 2**bits << start
            seen |= {start} if value else set()
            value >>= bits
    assert wanted == int(config) | int(config1) << 64, terms
assert seen >= {0, 8, 18, 24, 32, 64}, seen'
}

# With no spare room in the pool's blocks, each of its allocations is a malloc().
# The leak sanitizer ignores an allocation whose caller it has not recorded.
survives_starving() {
	sed 's/^#define BLOCK_SIZE.*/#define BLOCK_SIZE 0/' "$LIBRARY/base/pool.c" >"$TMP/pool.c"
	with_library "$TMP/starve" -I"$PUBLIC" "$API_TESTS/starve-api.c" "$TMP/pool.c" \
		-Wl,--wrap={malloc,newlocale,scandirat,openat,prctl,syscall,ioctl}
	out=$(env -u SYSFS_PATH -u PERF_CPUID ASAN_OPTIONS="$ASAN_OPTIONS:malloc_context_size=2:quarantine_size_mb=1" \
		"$TMP/starve" "$MOCK" m5@5.15.1 'Alder Lake/atom@6.12' rk3588@6.6.1 \
		"$(<"$HARNESS/cpu-texts/lscpu-guest.txt")" "$("$LSEVENTS" --dump)")
	echo "$out"
	same "$(grep -cE '^[0-9]{2,} allocations' <<<"$out")" 8
	same "$(cut -d, -f2 <<<"$out" | uniq -c | xargs)" '6 no event opened 2 events opened'
}

# The sanitizer of GCC 12 cannot cope with the address randomization of later kernels.
threads_do_not_race() {
	gcc -fsanitize=thread -I"$PUBLIC" -o "$TMP/threads" "$API_TESTS/check-api.c" "$PUBLIC/lsevents.c"
	setarch -R "$TMP/threads" threads
}

functions_of() { gcc -E -P "$1" | grep -oE '\blsevents_\w+\(' | tr -d '(' | sort; }

# Print the C on standard input with a line for each declaration.
declarations() { tr -s ' \t\n' ' ' | sed 's/^ //; s/( /(/g; s/; */;\n/g'; }

exports_only_the_header() {
	declared=$(functions_of "$PUBLIC/lsevents.h")
	same "$(nm -gj --defined-only "$PUBLIC/liblsevents.a" | sort)" "$declared"
	same "$(nm -Dj --defined-only "$PUBLIC/liblsevents.so" | sed -n 's/@@LIBLSEVENTS_[0-9.]*$//p' | sort)" "$declared"
	same "$(objdump -p "$PUBLIC/liblsevents.so" | awk '$1 == "NEEDED" { print $2 }')" libc.so.6
	same "$(size -A "$PUBLIC/lsevents.o" | awk '$1 ~ /^\.t?(data|bss)(\.rel(\.local)?)?$/ { n += $2 } END { print n }')" 0
}

# A program may have a function of the same name as one inside the static library.
static_library_keeps_to_itself() {
	echo 'void lse_alloc(void) { __builtin_trap(); }' >"$TMP/own.c"
	gcc -I"$PUBLIC" -o "$TMP/check-api" "$API_TESTS/check-api.c" "$TMP/own.c" "$PUBLIC/liblsevents.a"
	"$TMP/check-api" pairs
}

drop_in_exports_only_the_header() {
	gcc -Wall -Wextra -Werror -fPIC -shared -o "$TMP/vendored.so" "$PUBLIC/lsevents.c" ||
		fail "the drop-in is one file, so no two files of the library may have a static name in common"
	same "$(nm -Dj --defined-only "$TMP/vendored.so" | sort)" "$(functions_of "$PUBLIC/lsevents.h")"
}

# manual_section NAME: as a reader sees it.
manual_section() { groff -man -Tascii -P-cbou "$LIBRARY/liblsevents.3" | sed -n "/^$1/,/^[A-Z]/{/^[A-Z]/!p}"; }

manual_matches_header() {
	silent groff -man -ww -z "$LIBRARY/liblsevents.3"
	same "$(manual_section SYNOPSIS | grep -v '#include' | declarations)" \
		"$(gcc -E -P "$PUBLIC/lsevents.h" | declarations | grep 'lsevents_[a-z_]*(')"
	same "$(manual_section NAME | grep -oE '\blsevents_\w+' | sort)" "$(functions_of "$PUBLIC/lsevents.h")"
	described=$(manual_section DESCRIPTION)
	for name in $(functions_of "$PUBLIC/lsevents.h") $(grep -oE '\bLSEVENTS_[A-Z_]{2,}' "$PUBLIC/lsevents.h"); do
		grep -qw "$name" <<<"$described" || fail "the manual page does not describe $name"
	done
}

each_function_has_a_page() {
	for name in $(functions_of "$PUBLIC/lsevents.h"); do
		cmp "$(man -M "$OUT/staged/usr/share/man" -w "$name")" "$LIBRARY/liblsevents.3"
	done
}

# The path has a space. Without -r, read takes a backslash for an escape, as pkg-config means it.
manual_program_starts() {
	manual_section EXAMPLES | sed -n '/#include/,/^ *}$/p' >"$TMP/program.c"
	# shellcheck disable=SC2162
	read -a flags <<<"$(PKG_CONFIG_PATH="$OUT/my prefix/lib/pkgconfig" pkg-config --cflags --libs liblsevents)"
	gcc -Wall -Wextra -Werror -o "$TMP/program" "$TMP/program.c" "${flags[@]}"
	has "$(env -u LD_LIBRARY_PATH "$TMP/program")" ': type 3, config 0xa00010002'
	lacks "$(<"$OUT/staged/usr/lib/pkgconfig/liblsevents.pc")" rpath
}

uninstall_leaves_no_file() {
	cp -a "$OUT/staged" "$TMP"
	plain_make uninstall PREFIX=/usr DESTDIR="$TMP/staged"
	silent find "$TMP/staged" ! -type d
}

# The program is linked with an empty library that has the release's soname and versions.
released_program_runs() {
	cd "$TMP" || exit
	functions_of "$RELEASED/lsevents.h" | sed 's/.*/void &(void) {}/' >empty.c
	echo 'LIBLSEVENTS_1 { global: lsevents_*; };' >map
	gcc -shared -fPIC -Wl,-soname,liblsevents.so.1,--version-script,map -o empty.so empty.c
	gcc -Wall -Wextra -Werror -o client "$RELEASED/client.c" empty.so
	same "$(nm -Duj client | sed -n 's/@LIBLSEVENTS_1$//p' | sort)" "$(functions_of "$RELEASED/lsevents.h")"
	same "$(LD_LIBRARY_PATH=$PUBLIC ./client)" 'all is as released'
}

# The soname, the symbols' versions, and the header with a declaration on each line.
abi_is_as_recorded() {
	{
		objdump -p "$PUBLIC/liblsevents.so" | awk '$1 == "SONAME" { print $2 }'
		nm -Dj --defined-only "$PUBLIC/liblsevents.so"
		grep '^#define LSEVENTS_.* ' "$PUBLIC/lsevents.h"
		grep -v '^#include' "$PUBLIC/lsevents.h" | gcc -E -P - | declarations
	} | diff -u "$HARNESS/library-abi.txt" - ||
		fail "record an addition in library-abi.txt, under a new version; any other change needs a new soname"
}

# This machine may have no counters, so the example gets one that is said to have none.
example_is_clean() {
	(($(wc -l <"$LIBRARY/example/bench.c") < 40))
	for compiler in gcc clang 'g++ -x c++'; do
		$compiler -Wall -Wextra -Werror -I"$PUBLIC" -o "$TMP/bench" "$LIBRARY/example/bench.c" -L"$PUBLIC" -llsevents
		mkdir -p "$TMP"/bus/{cpu,event_source/devices}
		has "$(SYSFS_PATH=$TMP LD_LIBRARY_PATH=$PUBLIC "$TMP/bench")" 'cycles has no count' 'LLC-load-misses has no count'
	done
	clang -Wall -Wextra -Werror -fsyntax-only "$PUBLIC/lsevents.c"
}

# with_module ARG...: Python, with the module that make install has put in a private place.
with_module() { PYTHONPATH=$(echo "$OUT/my prefix"/lib/python3*/site-packages) env -u LD_LIBRARY_PATH python3 -B "$@"; }

# The counts are for a machine that is said to have no counters, as this one may.
python_text_runs() {
	page=$TOP/Documentation/generic-events/library.md
	sed -n '/^```python$/,/^```$/p' "$page" | grep -v '^```' >"$TMP/text.py"
	mkdir -p "$TMP"/bus/{cpu,event_source/devices}
	out=$(SYSFS_PATH=$TMP with_module "$TMP/text.py")
	has "$out" 'instructions has no count' "$(json '.pmus[0].events[0].label' --cpu m7a cache-misses)"
	has "$(<"$page")" "\`$(tail -n 1 <<<"$out")\`"
	MYPYPATH=$LIBRARY/python mypy --strict --cache-dir="$TMP" "$TMP/text.py"
}

# Its PMU has the type of the kernel's software events, so that r2 counts page faults.
python_counts() {
	MOCK=$TMP mock_pmu cpu 1 0
	rm "$TMP"/bus/event_source/devices/cpu/cpus
	SYSFS_PATH=$TMP PERF_CPUID=GenuineIntel-6-55-4 with_module "$API_TESTS/check_module.py"
}

# bash_offers WORD...: what bash offers for the last.
bash_offers() {
	COMP_WORDS=("$LSEVENTS" "$@") COMP_CWORD=$#
	set +e
	_lsevents "$LSEVENTS"
	echo "${COMPREPLY[*]}"
}

bash_completes() {
	cd "$TMP" && touch run.txt
	# shellcheck source=/dev/null # lint checks it alone
	. "$TOP/tools/lsevents/completion/bash"
	set +o pipefail
	same "$(bash_offers --ver)" '--verbose --verify --version'
	same "$(bash_offers --cpu = neoverse-n1)" neoverse-n1
	same "$(bash_offers --diff -v zen4 @ 6.1 sapph)" sapphirerapids
	same "$(bash_offers --diff zen4@5.15)" zen4@5.15
	same "$(bash_offers --diff zen4 zen3 cycles,LLC-load-)" cycles,LLC-load-misses
	same "$(bash_offers --measure = loads_past_ll)" loads_past_llc
	same "$(bash_offers --explain r)" run.txt
	same "$(bash_offers --run --output r) $(bash_offers --run top) $(bash_offers --run -- cat r)" 'run.txt topdown run.txt'
	same "$(bash_offers --format = m)" markdown
	same "$(bash_offers --diff --format csv zen4 sapph)" sapphirerapids
}

# A real zsh on a terminal of its own. Each line is completed, and then echoed.
zsh_completes() {
	install -D "$TOP/tools/lsevents/completion/zsh" "$TMP/functions/_lsevents"
	out=$(PATH=$OUT:$PATH timeout 120 zsh -fc 'zmodload zsh/zpty; zpty z zsh -f
		zpty -w z "fpath+=($1); autoload -U compinit; compinit -uD"
		for line in $@[2,-1]; do zpty -w z "lsevents $line"$'\''\t\C-a'\''"echo got-\$?"; done
		zpty -w z exit; zpty -r z' zsh "$TMP/functions" '--perf-e' '-c sapph' '-d zen4 icelake-x@5.15' \
		'-d zen4 zen3 cycles,LLC-load-m' '--measure=loads_past_ll' '--format=mark')
	has "$out" got-0lsevents\ {--perf-events,'-c sapphirerapids','-d zen4 zen3 cycles,LLC-load-misses'} \
		got-0lsevents\ {--measure=loads_past_llc,--format=markdown}
	for option in $("$LSEVENTS" --help | grep -oE -- '--[a-z-]+'); do
		grep -q -- "$option" "$TOP/tools/lsevents/completion/zsh" || fail "zsh does not know $option"
	done
}

need clang build-essential:g++ zsh groff-base:groff man-db:man mypy
use_lsevents
build_public
mock_pmu cpu_core 4 0-1
mock_pmu cpu_atom 10 2-3,6
with_library "$OUT/check-api" -I"$PUBLIC" "$API_TESTS/check-api.c"

check "library: a failed allocation gives ENOMEM and no leak, and no event is opened unasked" survives_starving
check "library: eight threads share a machine, and open their own, without a race" threads_do_not_race
check "library: a null or wrong argument gets an error" "$OUT/check-api" arguments
check "library: an attr names its type of core, or is refused" "$OUT/check-api" attrs
check "library: it says what a verdict rests on, and which events are only wider" "$OUT/check-api" evidence
check "library: it says whether two counts may be divided or compared" "$OUT/check-api" pairs
check "library: it says of each event what the program says" agrees_with_program
check "library: a raw config has each term where format/ has it" raw_configs_follow_format
check "library: it exports only what its header has, needs only libc, and has no state" exports_only_the_header
check "library: the static library's own names cannot clash with a program's" static_library_keeps_to_itself
check "library: the drop-in compiles, and exports only what the header has" drop_in_exports_only_the_header
check "library: a program built against the released header runs with it" released_program_runs
check "library: the manual has each prototype of the header, and describes each name" manual_matches_header
check "library: man finds each function after make install" each_function_has_a_page
check "library: the manual's program starts after make install in a private place" manual_program_starts
check "library: make uninstall leaves no file" uninstall_leaves_no_file
check "library: the ABI is as recorded" abi_is_as_recorded
check "library: the example is short, and clean with gcc, clang and g++" example_is_clean
check "library: the page's Python is well typed, and prints what the page says" python_text_runs
check "library: the Python module counts, and raises the library's errors" python_counts
check "library: bash completes options, CPUs, kernels, events and measures" bash_completes
check "library: zsh completes options, CPUs, kernels, events and measures" zsh_completes
