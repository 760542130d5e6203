# SPDX-License-Identifier: GPL-2.0
# The committed catalogue is what make catalogue writes, and is right on each machine and kernel.

. "$HARNESS/lib/catalogue.sh"

# A stable update that changes no mapping makes no difference.
is_current() {
	diff -ru -x kernels.inc "$TOP/lsevents/catalogue" "$CATALOGUE/new" >"$OUT/catalogue.diff" ||
		{ cat "$OUT/catalogue.diff" && fail "run make catalogue; the whole difference is in $OUT/catalogue.diff"; }
	same "$(cut -sd, -f1 "$TOP/lsevents/catalogue/kernels.inc")" "$(cut -sd, -f1 "$CATALOGUE/new/kernels.inc")"
}

need jq
[[ $ONLY ]] || {
	(make_catalogue)
	check "catalogue: it is up to date" is_current
}

use_any_machine "$OUT/machines.conf"
unset KERNEL_SRC
for version in $(catalogue_kernels); do
	export BASE=$version
	prebuild 'skylake power8 arm64' module
	on "$(machines | grep -vE '^(pentium4|arm32|riscv64)')" "lsevents predicts what the module reads on $version" predicts
done
