# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold commands for the guest's shell, and for jq
# lsevents --run, as an ordinary user. The cases in tests/runs/ have its stored format.

# as_user MACHINE FLAVOR SCRIPT: run it in an empty folder, and fetch that into $TMP, which is entered.
as_user() {
	install -Dm 644 /dev/stdin "$TMP/share/script" <<<"$3"
	SHARE=$TMP/share PERF=0 guest "$1" "$2" ': lsevents; mkdir -m 777 /tmp/work; cd /tmp/work
		su nobody -c "sh /share/script" </dev/null >&2; tar -c .' | tar -xmC "$TMP"
	cd "$TMP" || exit
}

# of FILE FILTER: of the first run in a JSON answer.
of() { jq -r ".runs[0] | $2" "$1"; }

MILLIONS='(.totals[], .events[] | select(.name == "instructions") | .count / 1e6)'

# Each plain-loop runs 100 million instructions.
true_totals() {
	ICOUNT=1 as_user "$1" "$2" 'lsevents -J --run instructions -- taskset 8 plain-loop 3 2>one
		lsevents -J --run instructions --repeat 2 --output kept -- sh -c "plain-loop 0 2; plain-loop 0" 2>both'
	same "$(of one "[$MILLIONS] | max | . > 99.5 and . < 100.5")" true || fail "$(<one)"
	same "$(of both "[$MILLIONS] | [.[0] / 2, max / 2, add / 4] | map(. > 99.5 and . < 100.5) | all")" true || fail "$(<both)"
	same "$(of both '"\(.repeats) \(.findings) \(.totals[0].noise < 0.5) \(.seconds.on | length)"')" '2 [] true 2'
	same "$(json '.runs[0] | del(.line)' --explain kept)" "$(of both 'del(.line)')"
}

# The simulator gives each event but instructions the same count.
default_events() {
	APPEND=$FINE_CLOCK as_user "$1" patched 'taskset 8 lsevents -J --run -- true 2>answer'
	same "$(of answer '[.events[] | select(.running != 100)]')" '[]'
	same "$(of answer '[.metrics[] | select(.name | test("bound|retiring|speculation")) | .value | round] | join(" ")')" \
		'20 20 40 20'
	has "$(of answer '[.events[].name] | join(" ")')" 'cycles frontend_bound_slots' instructions loads_past_llc
	has "$(jq -r '.notes[]' answer)" 'had no room for loads_past_l1' 'perf_event_paranoid=1'
}

takes_turns() {
	APPEND=$FINE_CLOCK as_user "$1" patched 'events=cycles,loads,stores,loads_past_l1,data_page_walks,l1i_fills
		lsevents -J --run $events -- timeout 0.5 sh -c "while :; do :; done" 2>once
		lsevents -J --run $events --repeat 4 -- true 2>four'
	same "$(of once '[.events[] | select(.running < 90 and .running > 10)] | length')" 6
	has "$(jq -r '.notes[]' once)" 'is an estimate'
	same "$(of four '[.events[] | select(.running == 100 and .count > 0 and has("noise"))] | length')" 7
	has "$(jq -r '.notes[]' four)" 'each run counted only some'
}

# QEMU's branches read 0.
withholds_false_zeros() {
	as_user "$1" "$2" 'lsevents -J --run instructions,branches -- plain-loop 0 2>answer'
	same "$(of answer '.events[] | select(.name == "branches") | .count')" null
	has "$(of answer '.findings[].text')" 'It read 0, which cannot be true'
}

# A kernel whose clock has only ticks gives most short commands a time of 0.
short_commands_count() {
	APPEND=notsc as_user "$1" patched 'for i in 1 2 3 4 5 6 7 8; do lsevents -J --run cycles -- true 2>&1; done >answers'
	same "$(jq -s 'map(.runs[0].events[0].count > 0) | [length, all] | join(" ")' answers)" '"8 true"'
}

passes_through() {
	as_user "$1" patched 'exec >said
		printf "a\nb\n" >input; echo "exit 1" >plain
		lsevents --run -- sh -c "cat; echo c >&2; exit 7" <input 2>both; echo $?
		lsevents --run --repeat 2 -- head -n 1 <input 2>repeated
		lsevents --run -- printf "%s|" "a b" "\$HOME" --help -- "" 2>/dev/null; echo
		for command in ./absent ./plain; do lsevents --run -- $command 2>&1; echo $?; done
		lsevents --run nonsense -- touch ran 2>/dev/null; echo $?; ls ran 2>/dev/null
		ls /proc/self/fd >bare; lsevents --run -- ls /proc/self/fd 2>/dev/null | cmp - bare
		trap "" HUP; grep "^Sig[BI]" /proc/self/status >bare
		lsevents --run -- grep "^Sig[BI]" /proc/self/status 2>/dev/null | cmp - bare'
	same "$(<said)" "$(printf '%s\n' a b 7 a a 'a b|$HOME|--help|--||' \
		"lsevents: cannot run './absent': No such file or directory" 127 \
		"lsevents: cannot run './plain': Permission denied" 126 125)"
	has "$(<both)" $'c\nMachine: ' 'Status:  7'
	has "$(<repeated)" 'lsevents: run 1 of 2 took' 'Spread:  2 runs took from'
}

signals_reach_the_command() {
	as_user "$1" patched 'exec >said
		started() { until [ -s $1 ]; do sleep 0.1; done; }
		lsevents --run -- sh -c "trap \"echo trapped; exit 3\" TERM; echo >one; while :; do sleep 0.1; done" 2>trapped &
		started one; kill $!; wait $!; echo $?
		lsevents --run --repeat 9 -- sh -c "[ ! -e two ] || { echo >three; exec sleep 99; }; echo >two" 2>ended &
		started three; kill $!; wait $!; echo $?
		lsevents --run -- sh -c "kill -SEGV \$\$" 2>crashed; echo $?'
	same "$(xargs <said)" 'trapped 3 143 139'
	has "$(<trapped)" instructions:u
	has "$(<ended)" instructions:u 'Run 2 of 9 was interrupted'
	has "$(<crashed)" 'Status:  139'
}

output_is_whole_or_absent() {
	as_user "$1" patched 'exec >said 2>errors; mkdir folder; echo old >folder/kept; chmod 640 folder/kept
		ln -s folder/kept link
		lsevents --run --output link -- ./absent; cat link
		(ulimit -f 1; lsevents --run --output link -- true 2>&1; echo $?) | sed -n "1p;\$p"; cat link
		for path in absent/file folder /dev/null; do lsevents --run --output $path -- touch ran; echo $?; done
		lsevents --run --output link -- true; echo $?; stat -c %a folder/kept; ls -A folder ran'
	same "$(xargs -d '\n' <said)" \
		"old lsevents: cannot write '/tmp/work/folder/kept': File too large 125 old 125 125 125 0 640 folder: kept"
	[[ -L link ]]
	has "$(text --explain link)" 'as the input describes it' 'instructions:u'
}

# The guests have no terminal to type on. This machine need not have counters.
ctrl_c_prints_the_answer() {
	((EUID)) || as_nobody=(setpriv --reuid=65534 --regid=65534 --clear-groups)
	"${as_nobody[@]}" /dev/fd/3 --run -- true 3<"$LSEVENTS" 2>"$TMP/said" || skip "$(<"$TMP/said")"
	python3 "$HARNESS/host/check_ctrl_c.py" "${as_nobody[@]}" /dev/fd/3 3<"$LSEVENTS"
}

use_lsevents
prebuild 'alderlake biglittle' patched
on 'alderlake biglittle' "--run gives a known loop's true total, and its file gives the same answer" true_totals patched
on alderlake "--run counts top-down first, and then what fits" default_events
on skylake "--run marks its estimates, and with --repeat has none" takes_turns
on skylake "--run counts a command that is shorter than the clock's tick" short_commands_count
on neoverse-n1 "--run gives no count for a false zero" withholds_false_zeros patched
on skylake "--run passes on the command's arguments, streams and status" passes_through
on skylake "--run passes on signals, and still answers" signals_reach_the_command
on skylake "--output writes a whole file, or leaves the old one" output_is_whole_or_absent
check "running: Ctrl-C reaches the command once, and the answer follows" ctrl_c_prints_the_answer
[[ $THOROUGH ]] || exit 0

prebuild 'alderlake biglittle' stock
on 'alderlake biglittle' "--run gives the true total on the stock kernel too" true_totals stock
wait
export BASE=$STOCK_ONLY KERNEL_SRC=''
prebuild neoverse-n1 stock
on neoverse-n1 "--run takes the measure for branches where the kernel has no mapping" withholds_false_zeros stock
