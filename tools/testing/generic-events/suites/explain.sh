# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154 # single quotes hold programs for jq; status() sets out
# --explain: the checks that loop or make their input. Plain cases are in lsevents/tests/explain/.

STAT=$HARNESS/stat
COUNTS='.runs[] | [.events[] | "\(.event)=\(.count)" + if .count and .running < 100 then "@\(.running)" else "" end] | join(" ")'

# One process reads them all, as each begins with a line that ends a run.
all_fixtures() { for file in "$STAT"/*; do echo '# started on Monday' && cat "$file"; done; }

as_people_save_it() {
	clean=$(all_fixtures | json "$COUNTS" --cpu skylake --explain -)
	has "$clean" cycles=72000
	for change in '1s/^/\xef\xbb\xbf/; s/$/\r/; G' 's/^/> /; s/ \+/ /g' 's/  /\xc2\xa0 /g; s/# \(.*%\) /# \x1b[31m\1\x1b[m /'; do
		same "$(all_fixtures | sed "$change" | json "$COUNTS" --cpu skylake --explain -)" "$clean"
	done
}

damaged_row() {
	for separator in ',' '|' $'\t'; do
		for row in 500,,branches 5.00,msec,task-clock; do
			printf '%s\n' 7,,cycles,9,100.00,, "$row,9,1O0.00,," | tr , "$separator" >"$TMP/run"
			status 0 --cpu zen4 --explain "$TMP/run"
			has "$out" 'Line 2 seems to hold a count'
		done
	done
}

# For each CPU, the rows that --perf-events would give, and one row for each measure with none.
grades_agree() {
	rows='.pmus as $all | .pmus[] | .name as $pmu | .measures[] | (.encodings | length) as $parts |
		select($parts > 0 or (.name | IN("cycles", "instructions", "branches") | not)) |
		.name + (if $parts > 1 then ".\(range($parts) + 1)of\($parts)" else "" end) +
		if $all[1] then ".\($pmu)" else "" end | "<not counted>,,\(.),0,0.00,,"'
	cpus=$(json '.cpus[] | .name' --list)
	# Without a kernel, --measure takes the newest, and --explain all that fit.
	kernel=$(json .kernel --cpu zen4)
	for cpu in $cpus e2 n1-standard-8 n2-standard-8 n2d t2d t3.micro m5 m6i.large m7a c7g.medium m8g.large Xeon EPYC; do
		"$LSEVENTS" --json --cpu "$cpu@$kernel" --measure | tee -a "$TMP/measured" | jq -r "$rows" >"$TMP/rows"
		if [[ -s $TMP/rows ]]; then "$LSEVENTS" --json --cpu "$cpu@$kernel" --explain "$TMP/rows"; else echo '{}'; fi
	done >"$TMP/explained"

	# A row named as a generic event has no grade, as it may be that event.
	same "$(jq -rn --slurpfile measured "$TMP/measured" '[inputs] | to_entries[] | $measured[.key] as $cpu |
		.value.runs[]?.events[] | select(.grade or (.name | IN("cycles", "instructions", "branches") | not)) |
		. as $row | $cpu.pmus[] | select(.name == ($row.pmu // .name)) | .measures[] | select(.name == $row.name) |
		if [.grade, .difference] == [$row.grade, $row.difference] then .grade
		else "\($cpu.cpu) \(.name): \($row.grade), not \(.grade)" end' "$TMP/explained" | sort -u)" \
		$'exact\nnear\nnone'
}

text_stays_text() {
	printf " Performance counter stats for '\e]0;x\a\xff\"%%n':\n 5 a_\e]\x9b\"\\\\%%s\n 6 cpu_\a\xc3/cycles/\n" >"$TMP/odd"
	"$LSEVENTS" --cpu zen4 --explain "$TMP/odd" >"$TMP/said"
	same "$(LC_ALL=C tr -d ' -~\n' <"$TMP/said" | wc -c)" 0
	same "$(json '.runs[] | .title, .events[].event' --cpu zen4 --explain "$TMP/odd")" \
		$'\'?]0;x??"%n\'\na_?]?"\\%s\ncpu_??/cycles/'
}

# refused MESSAGE: standard input is, though it may have no end.
refused() {
	status 2 --cpu zen4 --explain -
	has "$out" "$1"
}

limits() {
	refused 'limit of 65536 bytes' </dev/zero
	refused 'limit of 4096 distinct events' < <(seq -f '1,,e%.0f,9,100.00,,' inf)
	refused 'limit of 32768 events' < <(yes '1,,cycles,9,100.00,,')
	refused 'limit of 131072 rows' < <(seq -f 'CPU%.0f,1,,cs,9,100.00,,' inf)
}

interrupted() {
	python3 - "$LSEVENTS" <<-'EOF'
		import signal, subprocess, sys
		signal.signal(signal.SIGINT, signal.SIG_DFL)
		reader = subprocess.Popen([sys.argv[1], "--cpu", "zen4", "--explain", "-"],
		                          stdin=subprocess.PIPE, stdout=subprocess.PIPE)
		# More than a pipe holds, so it has begun to read.
		reader.stdin.write(b"working\n" * 20000)
		reader.stdin.flush()
		reader.send_signal(signal.SIGINT)
		assert b"4,321" in reader.communicate(b"4321,,cycles,9,100.00,,\n")[0]
	EOF
}

fuzz() {
	objects=("$BUILD"/host/lsevents.obj/{output/*,bpf/exact,report,subject,modes/{data,full}}.o)
	# By their sources, as the object of a deleted file stays in build/.
	for source in "$TOP"/tools/lsevents/explain/{*,*/*}/*.c; do
		source=${source#"$TOP"/tools/lsevents/}
		objects+=("$BUILD/host/lsevents.obj/${source%.c}.o")
	done
	with_library "$TMP/fuzz" -iquote "$TOP/tools/lsevents" "$HARNESS/host/fuzz-explain.c" "${objects[@]}" -Wl,--no-as-needed -ljansson -lm
	"$TMP/fuzz" "$1" 1500 "$STAT"/* >/dev/null
	"$TMP/fuzz" "$1" 500 "$TOP"/tools/lsevents/tests/others/{*.txt,jmh-forms.in} >/dev/null
	"$TMP/fuzz" "$1" 500 "$TOP"/tools/lsevents/tests/metrics/*.in >/dev/null
	"$TMP/fuzz" "$1" 500 "$HARNESS"/runs/* "$TOP"/tools/lsevents/tests/runs/{files,turns,partial}*.in >/dev/null
}

use_lsevents
check "explain: a BOM, CRLF, quoting, colours and other blanks change no count" as_people_save_it
check "explain: random runs are read back in each format and locale, seed ${SEED:-1}" \
	python3 "$HARNESS/host/check_explain.py" "$LSEVENTS" "${SEED:-1}" 300
check "explain: a damaged row of -x gets a finding, with any separator and unit" damaged_row
check "explain: each measure has the grade that --measure gives, on every CPU" grades_agree
check "explain: no control character gets through, and the JSON stays valid" text_stays_text
check "explain: input past a limit is refused with the cause" limits
check "explain: the Ctrl-C that makes perf print does not end the reader of its pipe" interrupted
check "explain: damaged input upsets no sanitizer, seed ${SEED:-1}" fuzz "${SEED:-1}"
