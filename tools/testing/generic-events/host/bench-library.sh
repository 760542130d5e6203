# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# For make-bench.sh: the library beside Debian's libpfm4 and PAPI.

# bench_library: a table, by heading(), figures() and row().
bench_library() {
	local dir=$BUILD/bench-library run='/share/ld-linux-x86-64.so.2 --library-path /share /share/' name both

	need libpfm4-dev:/usr/include/perfmon/pfmlib.h
	rm -rf "$dir"
	mkdir -p "$dir/guest"
	PREFIX=$dir DESTDIR='' LIBDIR='' "$TOOLS/make-lsevents.sh" install >/dev/null
	strip "$dir/lib/liblsevents.so.1"
	gcc -O2 -o "$dir/theirs" -DLIBPFM "$HARNESS/host/first-attr.c" -lpfm
	gcc -O2 -o "$dir/ours" -I"$dir/include" "$HARNESS/host/first-attr.c" -L"$dir/lib" -llsevents
	LD_LIBRARY_PATH=$dir/lib with_libraries "$dir/guest" "$dir"/{theirs,ours}

	heading 'The library, beside libpfm4' Cost libpfm4 liblsevents
	for name in skylake icelake alderlake; do
		SHARE=$dir/guest PERF=0 figures both $name stock "measure exec $run"{theirs,ours}
		row "$name: guest instructions, from start to the attr of \`LLC-load-misses\`" "${both[@]}" 0.5
	done
	row 'bytes, stripped' "$(wc -c <"$dir/guest/libpfm.so.4")" "$(wc -c <"$dir/guest/liblsevents.so.1")" 0.2
}

# bench_counting: the same for a start and a stop. Debian has PAPI for arm64, where QEMU's counters are true.
bench_counting() {
	local dir=$BUILD/bench-counting one two
	local ours=(/share/ours 'echo 1 >/proc/sys/kernel/perf_user_access; /share/ours')

	mkdir -p "$dir"
	link_with_papi "$dir/theirs" -DPAPI "$HARNESS/host/counting/start-stop.c"
	link_with_library arm64 "$dir/ours" "$HARNESS/host/counting/start-stop.c"
	SHARE=$dir PERF=0 figures one arm64 stock /share/theirs "${ours[@]}"
	SHARE=$dir PERF=0 figures two biglittle stock "${ours[@]}"

	heading 'A start and a stop of two events' 'Way, in guest instructions' Baseline liblsevents
	row 'arm64: by system call (baseline: PAPI)' "${one[0]}" "${one[1]}" 0.45
	row 'arm64: with user reads (baseline: PAPI)' "${one[0]}" "${one[2]}" 0.02
	row 'biglittle: by system call (baseline: ours on one PMU)' "${one[1]}" "${two[0]}" 1.25
	row 'biglittle: with user reads (baseline: ours on one PMU)' "${one[2]}" "${two[1]}" 1.25
}
