# SPDX-License-Identifier: GPL-2.0
# The series' fix of the offcore values, on each Intel model that it touches and on some beside them.

# shellcheck disable=SC2016 # for jq
# has_values_of_7_3 LIKE MODEL: a model of family 6, with the leaves of another machine.
has_values_of_7_3() {
	printf '%s\n' '[variant]' "like = $1" "cpu = vendor=GenuineIntel,family=6,model=0x$2" |
		cat "$MACHINES" - >"$TMP/machines.conf"
	got=$(MACHINES_CONF=$TMP/machines.conf guest variant patched \
		'cd /sys/bus/event_source/devices; grep -Hs . */generic_events/[Ln][Lo]*/encoding; true' | sort)
	has "$got" LLC-load-misses
	same "$got" "$(json '.pmus[] | .name as $pmu | .events[] | select(.name | test("^(LLC|node)")) |
		"\($pmu)/generic_events/\(.name)/encoding:\(.encoding)"' --cpu "GenuineIntel-6-$2-0" --kernel 7.3 | sort)"
}

use_lsevents
ONLY='' prebuild skylake patched
while read -r like models; do
	base_knows "$like" || continue
	for model in $models; do
		check "models: Intel's model 0x$model has the LLC and node events of Linux 7.3" has_values_of_7_3 "$like" "$model"
	done
done <<-EOF
	icelake 6A 6C 8C 8D
	sapphirerapids 8F CF AD AE
	goldmont 86 BE AF B6
	alderlake 97 9A B7 BA BF
	meteorlake AA AC B5
	lunarlake BD C6
	arrowlake-h C5
	pantherlake CC D5
EOF
! base_knows pantherlake ||
	check "models: Intel's model 0xDD has the LLC and node events of Linux 7.3" has_values_of_7_3 goldmont DD
