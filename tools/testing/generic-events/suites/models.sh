# SPDX-License-Identifier: GPL-2.0
# The notes as a whole, against every x86 model that the drivers of each base know.

SAID=$OUT/models

model_is_explained() { explains_all "$1" patched "$SAID/$SERIES-$1"; }

# The fix for Panther Lake and Nova Lake is the only change of a mapping on x86.
fix_is_narrow() {
	same "$(grep -l 'Only branches that were not taken' "$SAID"/*genuineintel*.log)" ''
	for model in 6-8f 6-97 6-aa 6-bd 6-c5 19-1; do
		grep -q 'Branches by an older unit mask' "$SAID/7.3-genuineintel-$model-4.log"
	done
}

arm_is_explained() {
	python3 "$HARNESS/host/mock_arm.py" "$PRISTINE" "$TMP/sys"
	SHARE=$TMP/sys PERF=perf guest arm64 patched 'SYSFS_PATH=/share perf list --debug --debug -j hw cache' \
		>"$SAID/arm.json" 2>"$SAID/arm.log"
	python3 "$HARNESS/host/check_meanings.py" "$SAID/arm.json"
}

# Each Armv7 table, on the one Armv7 CPU of QEMU's board.
armv7_is_explained() {
	printf '%s\n' '[variant]' 'like = arm32' "compatible = arm,cortex-$1-pmu" |
		cat "$HARNESS/machines.conf" - >"$TMP/machines.conf"
	MACHINES_CONF=$TMP/machines.conf explains_all variant patched "$SAID/$1"
}

# The kernel warns at boot of a Zen that it does not know, and gives it K8's hardware events.
unknown_zen_is_explained() {
	guest k8 patched 'PERF_CPUID=AuthenticAMD-23-84-0 perf list --debug --debug -j hw' \
		>"$SAID/zen.json" 2>"$SAID/zen.log"
	python3 "$HARNESS/host/check_meanings.py" "$SAID/zen.json"
	same "$(grep -c 'This mapping is wrong' "$SAID/zen.json")" 4
}

every_note_is_used() {
	same "$(cd "$TOP/tools/perf/util/generic-notes" && grep '^\[' -- *.ini | grep -vE '\[(cpus|sources)\]' |
		sed 's/:/: /' | grep -vxFf <(sed -n 's/^using the note //p' "$SAID"/*.log))" ''
}

on_base() {
	export BASE=$1 KERNEL_SRC=
	prepare_base
	unlock
	# What driver_models.py leaves out: other vendors, an erratum, and the stock mappings.
	for name in $(machines); do
		[[ $(machine_arch "$name") != powerpc && $name != @(nehalem|hygon|zhaoxin) &&
			! $(machine_get "$name" pmceid0) ]] ||
			on "$name" "$SERIES explains it" model_is_explained
		[[ ! $(machine_get "$name" corrected) || $name == power* && $1 != "$DEFAULT_BASE" ]] ||
			on "$name" "so it does with the module" explains_all module "$SAID/$SERIES-$name-module"
	done
	export MACHINES_CONF=$SAID/$SERIES.conf
	python3 "$HARNESS/host/driver_models.py" "$PRISTINE" >"$MACHINES_CONF"
	MACHINES=$MACHINES_CONF
	on "$(machines)" "$SERIES explains it" model_is_explained
	wait
}

need libpfm4-dev:/usr/include/perfmon/pfmlib.h
mkdir "$SAID"
ONLY=''
for base in $(bases); do
	(on_base "$base")
done
BASE=6.1 prebuild 'zen4 neoverse-n1' module
for name in zen4 neoverse-n1; do
	BASE=6.1 check "models: 6.1's $name is explained" explains_all $name module "$SAID/6.1-$name"
done
check "models: each event of the Arm driver's tables is explained" arm_is_explained
for core in a5 a7 a8 a9 a12 a15 a17; do
	check "models: the table of the Cortex-${core^} is explained" armv7_is_explained $core
done
check "models: a Zen that the kernel takes for a K8 is explained" unknown_zen_is_explained
wait
check "models: the branch fix changes two cores and no other" fix_is_narrow
check "models: libpfm4 agrees with our words for the offcore events" \
	python3 "$HARNESS/host/compare_libpfm.py" "$SAID"/*.json
check "models: each note matches a mapping" every_note_is_used
