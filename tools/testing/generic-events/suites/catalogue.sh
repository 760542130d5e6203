# SPDX-License-Identifier: GPL-2.0
# The history predicts a kernel that it lacks, and its booted part is what make catalogue writes.

. "$HARNESS/lib/catalogue.sh"
. "$HARNESS/lib/predictions.sh"

HELD_OUT=6.18
BLIND=$CATALOGUE/held-out

# Build lsevents from a copy of the project that has neither a reading nor a description of it.
build_blind() {
	local data=$BLIND/tools/lib/lsevents/data/history version=${HELD_OUT/./\\.}

	need rsync
	need_lsevents_libraries
	mkdir -p "$BLIND"
	(cd "$TOP" && rsync -rcR --delete --exclude=/tools/lib/lsevents/data/history \
		tools/lsevents tools/lib/lsevents "$BLIND")
	cp -r "$LIBRARY/data/history" "$OUT"
	sed -i "/^\[$version\]$/,/^$/d" "$OUT/history/kernels.ini"
	sed -Ei "/^kernel $version |^\s$version /d; s/,$version\b//; s/(\s)$version,/\1/" "$OUT/history/booted.txt"
	rsync -rc --delete "$OUT/history/" "$data"
	step "building lsevents without Linux $HELD_OUT" submake -C "$BLIND/tools/lsevents" NO_BPF=1 \
		PROGRAM=../../lsevents-static LDFLAGS='-static -s'
}

lacks_the_kernel() {
	out=$("$BLIND/lsevents-static" --json --cpu zen4 --kernel "$HELD_OUT" | jq -r .predicted_from)
	[[ $out == 6.* && $out != "$HELD_OUT" ]] || fail "it predicts from $out"
}

predicts_or_doubts() {
	PYTHONPATH=$LIBRARY/compile python3 -B "$HARNESS/host/held_out.py" "$BLIND/lsevents-static" \
		"$CATALOGUE/cpus" "$CATALOGUE/$HELD_OUT" "$(on_kernel $HELD_OUT kernel_version)" | tee "$OUT/held-out"
}

# A stable update that changes no mapping makes no difference.
is_current() {
	diff -ru -I '^kernel ' "$LIBRARY/data" "$CATALOGUE/new" >"$OUT/catalogue.diff" ||
		{ cat "$OUT/catalogue.diff" && fail "run make catalogue; the whole difference is in $OUT/catalogue.diff"; }
}

hold_out() (
	list_cpus
	build_blind
	WITH_LSEVENTS=$BLIND/lsevents-static read_kernel $HELD_OUT x86
	check "catalogue: the program under test lacks Linux $HELD_OUT" lacks_the_kernel
	check "catalogue: on Linux $HELD_OUT, no event is wrong unless it is marked ambiguous" predicts_or_doubts
	wait
	tail -n 2 "$OUT/held-out" | sed 's/^/# /'
)

use_lsevents
unset KERNEL_SRC
[[ $ONLY ]] || {
	hold_out
	(make_catalogue)
	check "catalogue: the committed readings are those of the real drivers" is_current
}

# From here on, each kernel boots each machine, whether or not it knows the CPU.
grep -v '^	since = ' "$MACHINES" >"$OUT/machines.conf"
export MACHINES_CONF=$OUT/machines.conf
MACHINES=$MACHINES_CONF
for SERIES in $(whole_kernels); do
	export BASE=$SERIES
	prebuild 'skylake power8 arm64' module
	mapfile -t names < <(machines | grep -vE '^(arm32|riscv64)')
	on "$(those is_catalogued "${names[@]}")" "lsevents predicts what the module reads on $BASE" predicts
done
