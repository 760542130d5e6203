# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# For make-bench.sh: lsevents --explain on long logs, on this machine.

LOG_FORMATS=(table -x -j simpleperf)
# What is around the rows: nothing, a prefix, or nine lines in ten of the program's own output.
LOG_SETTINGS=(plain journal ranks uuids long-lines messages)

# long_log FORMAT SETTING MEGABYTES: 64 CPUs and 8 events in each interval of perf stat -I -A.
# simpleperf has one run, with a row for each thread.
long_log() {
	awk -v format="$1" -v setting="$2" -v size="$3" '
	function hex(digits) { return sprintf("%0" digits "x", rand() * 16 ^ digits) }
	function put(line) {
		if (setting == "journal")
			line = sprintf("Mar 04 10:%02d:%02d box perf[4120]: ", row / 60000 % 60, row / 1000 % 60) line
		if (setting == "ranks")
			line = "[1," rank "]<stderr>:" line
		print line
		bytes += length(line) + 1
	}
	function own_line(line) {
		if (setting == "uuids")
			return sprintf("%s%s-%s-4%s-%s-%s%s,%d,%.2f,,ok", hex(4), hex(4), hex(4), hex(3), hex(4),
				       hex(6), hex(6), rand() * 1e6, rand() * 100)
		if (setting == "messages")
			return sprintf("2026/03/04 10:11:%02d INFO  [worker-%d] GET /items/%d?page=%d took %.1f ms, %d bytes",
				       rand() * 60, rand() * 16, rand() * 1e6, rand() * 9, rand() * 50, rand() * 1e4)
		while (length(line) < 2000)
			line = line sprintf("%.5f, x%d ", rand(), rand() * 1000)
		return line
	}
	function row_line(time, cpu, name, count) {
		if (format == "table")
			return sprintf("%16s CPU%-3d %18s      %-32s # %8.3f M/sec%23s(%.2f%%)", time, cpu, count,
				       name, row % 997, "", 50 + row % 7)
		if (format == "simpleperf")
			return sprintf("  app  4120  %-6d %18s  %-32s # %.3f M/sec", 4120 + cpu, count, name, row % 997)
		gsub(",", "", count)
		if (format == "-x")
			return sprintf("%16s,CPU%d,%s,,%s,500000000,50.00,%.3f,M/sec", time, cpu, count, name, row % 997)
		return sprintf("{\"interval\" : %s, \"cpu\" : \"%d\", \"counter-value\" : \"%s.000000\", " \
			       "\"unit\" : \"\", \"event\" : \"%s\", \"event-runtime\" : 500000000, " \
			       "\"pcnt-running\" : 50.00, \"metric-value\" : \"%.6f\", \"metric-unit\" : \"M/sec\"}",
			       time, cpu, count, name, row % 997)
	}
	BEGIN {
		srand(1)
		split("cycles instructions branches branch-misses cache-references cache-misses " \
		      "LLC-loads LLC-load-misses", names)
		ranks = setting == "ranks" ? 4 : 1
		for (rank = 0; format == "simpleperf" && rank < ranks; rank++)
			put("Performance counter statistics:")
		for (row = 0; bytes < size * 1e6; row++) {
			for (rank = 0; rank < ranks; rank++)
				put(row_line(int(1 + row / 512) ".000123456", row % 64, names[1 + int(row / 64) % 8],
					     sprintf("%d,%03d,%03d", 1 + row % 997, row % 991, row % 983)))
			for (i = 0; i < 9 && setting ~ /uuids|long-lines|messages/; i++)
				put(own_line())
		}
	}'
}

# cpu_time COMMAND...: the least of three runs, in milliseconds.
cpu_time() {
	local TIMEFORMAT='%3U %3S' times

	times=$(for _ in 1 2 3; do { time "$@" >/dev/null 2>&1; } 2>&1 || exit; done) ||
		die "$* failed: $("$@" 2>&1 >/dev/null)"
	awk '{ print 1000 * ($1 + $2) }' <<<"$times" | sort -n | head -n 1
}

# awk_time FORMAT LOG: what a user would write to sum the counts. The format decides it, not the other lines.
# shellcheck disable=SC2016 # for awk
awk_time() {
	case $1 in
	-x) cpu_time awk -F, '{ sum += $3 } END { print sum }' "$2" ;;
	-j) cpu_time awk -F'"' '{ sum += $10 } END { print sum }' "$2" ;;
	table) cpu_time awk '{ sum += $3 } END { print sum }' "$2" ;;
	simpleperf) cpu_time awk '{ sum += $4 } END { print sum }' "$2" ;;
	esac
}

# wide_log WHAT NUMBER: that many runs of 8 events; or 8 runs of that many events, or of events with a finding.
wide_log() {
	awk -v what="$1" -v number="$2" 'BEGIN {
		split("cycles instructions branches branch-misses cache-references cache-misses " \
		      "LLC-loads LLC-load-misses", names)
		for (run = 0; run < (what == "runs" ? number : 8); run++) {
			print " Performance counter stats for \047./app " run "\047:"
			for (i = 1; i <= (what == "runs" ? 8 : number); i++) {
				name = what == "runs" ? names[i] : sprintf("cpu/event=%#x,umask=%#x/", i % 256, int(i / 256))
				if (what == "findings")
					name = sprintf("%-24s group%d", names[1 + i % 8], i)
				count = what == "findings" && i % 2 ? "<not counted>" : int(1e9 / i) + run
				printf "%18s      %-32s (%.2f%%)\n", count, name, what == "findings" ? 1 + i % 800 / 100 : 50
			}
			print "       1.000000000 seconds time elapsed"
		}
	}'
}

# bench_growth LOG COMMAND...: ten times as much of each thing may take about ten times as long.
bench_growth() {
	local log=$1 what option short

	shift
	for what in runs events findings; do
		wide_log "$what" 400 >"$log.short"
		wide_log "$what" 4000 >"$log"
		for option in --format=text --json; do
			short=$(cpu_time "$@" "$log.short" "$option")
			row "\`$option\`: ms for 4,000 $what (baseline: for 400)" "$short" "$(cpu_time "$@" "$log" "$option")" 12
		done
	done
}

# bench_explain LSEVENTS: a table, by heading() and row().
bench_explain() {
	local explain=("$1" --cpu skylake-x --explain) log=$BUILD/bench.log format setting short long

	need time:/usr/bin/time
	heading 'The time and memory of --explain' 'Format and cost' Baseline "\`--explain\`"
	for format in "${LOG_FORMATS[@]}"; do
		for setting in "${LOG_SETTINGS[@]}"; do
			long_log "$format" "$setting" 100 >"$log"
			long=$(cpu_time "${explain[@]}" "$log")

			row "$format, $setting: ms of CPU time for 100 MB (baseline: \`awk\` that sums a column)" \
				"$(awk_time "$format" "$log")" "$long" 2
			row "$format, $setting: KiB of memory (baseline: a budget)" 16384 \
				"$(/usr/bin/time -f %M "${explain[@]}" "$log" 2>&1 >/dev/null | tail -n 1)" 1
			[[ $setting == plain ]] || continue

			head -n $(($(wc -l <"$log") / 10)) "$log" >"$log.short"
			short=$(cpu_time "${explain[@]}" "$log.short")
			row "$format: ms for 100 MB (baseline: for 10 MB)" "$short" "$long" 11
		done
	done
	bench_growth "$log" "${explain[@]}"
	rm "$log" "$log.short"
}
