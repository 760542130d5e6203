# SPDX-License-Identifier: GPL-2.0
# The unpatched perf of any version, for a guest's SHARE.

# stock_perf VERSION ARCH: put it into $OUT/perf-VERSION-ARCH/, with a script "run" that starts it.
# Every version runs on this base's kernel.
stock_perf() (
	share=$OUT/perf-$1-$2
	[[ ! -e $share ]] || exit 0
	mkdir "$share"

	if is_native "$2" && [[ $2 == x86 && $(/usr/bin/perf version) == "perf version $1."* ]]; then
		with_libraries "$share" /usr/bin/perf
		echo 'exec /share/ld-linux-x86-64.so.2 --library-path /share /share/perf "$@"' >"$share/run"
		exit
	fi
	[[ $1 == "$SERIES" ]] || KERNEL_SRC=
	BASE=$1 UNPATCHED=1 prepare_base
	build_perf "$2" perf-stock
	cp "$WORK/perf-stock-$2/root/usr/bin/perf-stock" "$share/perf"
	echo 'exec /share/perf "$@"' >"$share/run"
)
