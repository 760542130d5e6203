# SPDX-License-Identifier: GPL-2.0
# --explain reads what unpatched perfs really print, in each format.

. "$HARNESS/lib/stock-perf.sh"

# by_columns FILE: "NAME COUNT" for each event, by the plain means that the C locale allows. A
# row that comes again for the same time and place is another count of the same, or a summary.
by_columns() {
	sed -E 's/<not [a-z]+>/null/; s/ \[[a-z_0-9]+\]//; s/ *#.*//; s/ +\(.*//; /seconds|Performance|files/d
		s/"(unit|interval|cpu|core|socket|thread)" : "?([^",]*)"?/\2/g
		s/"(counter-value|event)" : "([^"]*)"/\2/g; s/"(aggregate-number|counters)" : //; s/, "[a-z-]+" :.*//
		s/[{,;]/ /g' "$1" |
		awk -v timed="$([[ $1 == *.@(summary|per-cpu) ]] && echo 1)" '
			timed && $1 !~ /^[0-9]+\.[0-9]{9}$/ && (!index($1, ".") || length($1) - index($1, ".") != 9) { next }
			{
				for (n = 2; n <= NF && $n !~ /^(cpu[_\/]|arm|[A-Za-z][A-Za-z0-9]*[-_][a-zA-Z]|cycles|instr|branches)/; n++)
					;
				count = $(n - 1 - ($(n - 1) ~ /^(msec|ns)$/))
				if (n > NF || count !~ /^(null|[0-9.]+)$/)
					next
				key = $n
				for (i = 1; $i != count; i++)
					key = key " " $i
				if (count != "null" && !seen[key]++)
					sum[$n] += count
				names[$n]
			}
			END { for (name in names) printf name in sum ? "%s %.6f\n" : "%s null\n", name, sum[name] }' | sort
}

reads_all_formats() {
	APPEND=$FINE_CLOCK SHARE=$OUT/perf-$2-$(machine_arch "$1") PERF=0 TIMEOUT=900 guest "$1" stock 'stat-formats sh /share/run' |
		tar -xmC "$TMP"
	cd "$TMP" || exit
	files=(*.*)
	same ${#files[@]} 28

	for file in "${files[@]}"; do
		echo "$file:" && cat "$file"
		"$LSEVENTS" --json --cpu "$1@$SERIES" --explain "$file" >answer
		wanted=$(by_columns "$file")
		grep -qE 'cycles[^ ]* [1-9]' <<<"$wanted" || [[ $file == *thread ]] || fail "$file has no cycles"
		same "$file: $(jq -r '.runs[].events[] | "\(.printed | sub(" .*"; "")) \(.count)"' answer |
			awk '{ printf $2 == "null" ? "%s null\n" : "%s %.6f\n", $1, $2 }' | sort)" "$file: $wanted"
		jq -e '(.runs | length) == 1 and .warnings == [] and all(.runs[].findings[]; .kind != "mismatch")' answer
	done
}

finds_known_counts() {
	SHARE=$OUT/perf-6.12-arm64 PERF=0 guest "$1" stock 'stat-known sh /share/run' | tar -xmC "$TMP"
	files=("$TMP"/*.*)
	same ${#files[@]} 33

	python3 "$HARNESS/host/check_known.py" model "${files[@]}"
	python3 "$HARNESS/host/check_known.py" totals "$LSEVENTS" "$HARNESS/dumps/biglittle.txt" "${files[@]}"
}

use_lsevents
need linux-perf:/usr/bin/perf
for names in 'skylake alderlake zen4' neoverse-n1; do
	PERF=0 prebuild "$names" stock
	for version in $STOCK_ONLY $(bases); do
		for name in $names; do
			! chosen "$name" || stock_perf "$version" "$(machine_arch "$name")"
		done
		on "$names" "--explain reads each format of the unpatched perf $version" reads_all_formats "$version"
	done
done

# The model is of this version's output.
PERF=0 prebuild biglittle stock
! chosen biglittle || stock_perf 6.12 arm64
on biglittle "--explain finds a loop's known count, and the suite property prints rows as perf 6.12 does" finds_known_counts
