# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold commands for the guest's shell
# Other people's programs, unmodified, on a hybrid CPU: with plain events following, and without.

. "$HARNESS/lib/stock-perf.sh"

export ICOUNT=1
SYSCTL=/proc/sys/kernel/perf_generic_follow

# millions: round each count on standard input, and so forgive 0.5 % of 100 million.
millions() { awk '{ printf "%.0f\n", $1 / 1e6 }' | xargs; }

papi_counts() {
	link_with_papi "$TMP/papi-loop" -I"$WORK/patched/$SELFTESTS" "$HARNESS/host/counting/papi-loop.c" "$WORK/patched/$SELFTESTS/lib.c"
	loops='for cpus in 0 2 "0 2"; do /share/papi-loop $cpus; done'
	same "$(SHARE=$TMP PERF=0 guest "$1" patched "$loops" | millions)" '100 100 100'
	SHARE=$TMP PERF=0 guest "$1" stock "$loops" | millions | grep -xE '(0 100|100 0) 50'
}

# totals MACHINE VERSION VALUE EVENTS: the sum of perf's unscaled rows with that value of the sysctl,
# for 100 million instructions on one core type, on the other, and on both.
totals() {
	SHARE=$OUT/perf-$2-$(machine_arch "$1") PERF=0 guest "$1" patched "echo $3 >$SYSCTL; events='$4'"'
		for cpus in 0 2 "0 2"; do
			sh /share/run stat -x, --no-scale -o /tmp/rows -e "$events" plain-loop $cpus >/dev/null || exit
			awk -F, "/instructions/ { sum += \$1 } END { print sum + 0 }" /tmp/rows
		done' | millions
}

perf_totals() {
	for events in instructions:u '{instructions:u,cycles:u}'; do
		off=$(totals "$1" "$2" 0 "$events") on=$(totals "$1" "$2" 1 "$events")
		echo "$events: $off with the sysctl off, and $on with it on"
		[[ $off =~ ^((0|50|100)\ ?){3}$ ]] || fail "that is no part of the total"
		# On x86, perf 6.1 itself fails to split such a group between the PMUs.
		[[ $2-$1-$events == 6.1-alderlake-\{* ]] && wanted=$off || wanted='100 100 100'
		same "$on" "$wanted"
	done
}

# passing MACHINE FLAVOR COMMAND SCRIPT: the names of the tests that pass, by the sed SCRIPT.
passing() { TIMEOUT=2400 guest "$1" "$2" "$3" | tee /dev/stderr | sed -nE "$4" | sort; }

# no_worse MACHINE COMMAND SCRIPT TEST: all that passes on the stock kernel, TEST included, passes on ours.
no_worse() {
	stock=$(passing "$1" stock "${@:2:2}")
	ours=$(passing "$1" patched "${@:2:2}")
	has "$stock" "$4"
	echo "$(wc -l <<<"$stock") pass on the stock kernel, and $(wc -l <<<"$ours") on ours"
	silent comm -23 <(echo "$stock") <(echo "$ours")
}

perf_test() {
	PERF=perf-stock no_worse "$1" 'perf-test perf-stock .' 's/^[ 0-9.:]*(.*[^ ]) *: Ok$/\1/p' 'Use a dummy software event'
}

kernel_selftests() {
	for test in "$PRISTINE"/tools/testing/selftests/perf_events/*.c; do
		# On QEMU's arm64 these two time out, on the stock kernel too.
		[[ $(machine_arch "$1") != arm64 || $test != */@(sigtrap_threads|remove_on_exec).c ]] || continue
		"$(cross_prefix "$(machine_arch "$1")")gcc" -O2 -static -pthread -o "$TMP/$(basename "$test" .c).test" \
			-I"$PRISTINE/tools/testing/selftests" "$test"
	done
	# Some wait for a sample of a plain event, which comes only on the core type that it opens on.
	# With -icount, a signal for each 1000 instructions leaves the guest no time for anything else.
	ICOUNT=0 SHARE=$TMP PERF=0 no_worse "$1" 'for test in /share/*.test; do taskset 3 $test; done 2>&1; true' \
		's/^ok [0-9]+ ([^#]*)$/\1/p' watermark
}

need linux-perf:/usr/bin/perf
PERF=perf-stock prebuild 'alderlake biglittle' stock patched
on biglittle "Debian's PAPI reads the true total, and on the stock kernel a part" papi_counts
for version in $STOCK_ONLY $(bases); do
	for name in alderlake biglittle; do
		! chosen $name || stock_perf "$version" "$(machine_arch $name)"
	done
	on 'alderlake biglittle' "the unpatched perf $version gives the true total, and counts nothing twice" \
		perf_totals "$version"
done
on 'alderlake biglittle' "perf test passes all that it passes on the stock kernel" perf_test
on 'alderlake biglittle' "so do the kernel's selftests for perf events" kernel_selftests
