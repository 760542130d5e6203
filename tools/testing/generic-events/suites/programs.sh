# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold commands for the guest's shell
# Other people's programs, unmodified, on a hybrid CPU: with plain events following, and without.

. "$HARNESS/lib/stock-perf.sh"

export ICOUNT=1
SYSCTL=/proc/sys/kernel/perf_generic_follow

# millions: round each count on standard input, and fail if that moves it by 0.5 % of ten million.
millions() { awk '{ n = int($1 / 1e6 + 0.5); if (($1 - n * 1e6) ^ 2 > 50000 ^ 2) n = $1; print n }' | xargs; }

papi_counts() {
	libs=$BUILD/debian/papi-arm64
	debian_package "$libs" arm64 libpapi-dev libpfm4-dev
	"$(cross_prefix arm64)gcc" -O2 -D_GNU_SOURCE -static -o "$TMP/papi-loop" -I"$WORK/patched/$SELFTESTS" \
		-I"$libs/usr/include" "$HARNESS/host/papi-loop.c" "$WORK/patched/$SELFTESTS/lib.c" \
		"$libs"/usr/lib/*/lib{papi,pfm}.a
	loops='for cpus in 0 2 "0 2"; do /share/papi-loop $cpus; done'
	same "$(SHARE=$TMP PERF=0 guest "$1" patched "$loops" | millions)" '10 10 10'
	SHARE=$TMP PERF=0 guest "$1" stock "$loops" | millions | grep -xE '(0 10|10 0) 5'
}

# perf_totals MACHINE VERSION: the sum of perf's unscaled rows, for 10 million instructions on each
# core type and on both. It may be short only with the sysctl off, and never too high.
perf_totals() {
	SHARE=$OUT/perf-$2-$(machine_arch "$1") PERF=0 guest "$1" patched 'for value in 0 1; do
		echo $value >'$SYSCTL'
		for events in instructions:u "{instructions:u,cycles:u}"; do for cpus in 0 2 "0 2"; do
			sh /share/run stat -x, --no-scale -o /tmp/rows -e "$events" plain-loop $cpus >/dev/null || exit
			awk -F, "/instructions/ { sum += \$1 } END { print sum }" /tmp/rows
		done; done; done' | tee "$TMP/totals"
	off=$(head -n 6 "$TMP/totals" | millions)
	same "$(tail -n 6 "$TMP/totals" | millions)" '10 10 10 10 10 10'
	[[ $off =~ ^((0|5|10)\ ?){6}$ ]] || fail "with the sysctl off: $off"
}

# passing MACHINE FLAVOR COMMAND SCRIPT: the names of the tests that pass, by the sed SCRIPT.
passing() { SHARE=${SHARE:-} TIMEOUT=2400 guest "$1" "$2" "$3" | tee "$TMP/$2.log" | sed -nE "$4" | sort; }

# no_worse MACHINE COMMAND SCRIPT TEST: all that passes on the stock kernel, TEST included, passes on ours.
no_worse() {
	stock=$(passing "$1" stock "${@:2:2}")
	ours=$(passing "$1" patched "${@:2:2}")
	has "$stock" "$4"
	echo "$(wc -l <<<"$stock") pass on the stock kernel, and $(wc -l <<<"$ours") on ours"
	silent comm -23 <(echo "$stock") <(echo "$ours")
}

perf_test() {
	PERF=perf-stock no_worse "$1" 'perf-test perf-stock .' 's/^[ 0-9.:]*(.*[^ ]) *: Ok$/\1/p' 'Read samples using the mmap'
}

kernel_selftests() {
	for test in sigtrap_threads remove_on_exec watermark_signal; do
		"$(cross_prefix "$(machine_arch "$1")")gcc" -O2 -D_GNU_SOURCE -static -pthread -o "$TMP/$test" \
			-I"$PRISTINE/tools/testing/selftests" -I"$PRISTINE/tools/include/uapi" -D__EXPORTED_HEADERS__ \
			"$PRISTINE/tools/testing/selftests/perf_events/$test.c"
	done
	SHARE=$TMP PERF=0 no_worse "$1" 'for test in /share/*[sc] /share/*signal; do $test; done 2>&1; true' \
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
