# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # single quotes hold commands for the guest's shell
# Top-down: the formulas against perf's metrics, and --perf-events=topdown under the unpatched perf.

agrees_with_perf() {
	PYTHONPATH=$LIBRARY/compile python3 -B "$HARNESS/host/check_topdown.py" "$LSEVENTS" "$LINUX"
}

# groups_count MACHINE [WATCHDOG]: with that, a pinned count of cycles stands in for the kernel's watchdog.
groups_count() {
	APPEND=$FINE_CLOCK PERF=perf-stock guest "$1" stock 'cd /tmp; lsevents -J --perf-events=topdown >needs 2>/dev/null
		'"${2:+perf-stock stat -a -e cycles:D -o /dev/null}"' perf-stock stat -x, -o counts \
			-e "$(lsevents --perf-events=topdown 2>/dev/null)" sh -c "for cpu in 0 \$((\$(nproc) - 1)); do
				timeout 1 taskset -c \$cpu sh -c \"while :; do :; done\"; done; true" 2>/dev/null
		lsevents -J --explain counts >answer; tar -c needs counts answer' | tar -xmC "$TMP"
	cd "$TMP" || exit
	out=$(<counts)
	lacks "$out" '<not '
	same "$(jq -r '.runs[].events[] | "\(.pmu // "cpu") \(.name)"' answer | sort)" \
		"$(jq -r '.pmus[] | "\(.name) \(.topdown.events[])"' needs | sort)"
}

LINUX=$(newest_tree)
use_lsevents
check "topdown: each core for which perf has level 1 gets the same shares, from the same encodings" agrees_with_perf

PERF=perf-stock prebuild 'skylake neoverse-n1' stock
on 'sandybridge skylake icelake sapphirerapids goldmont alderlake zen2 zen4 neoverse-n1 neoverse-v2' \
	"stock perf counts each event of topdown once" groups_count
on 'skylake goldmont alderlake zen4 neoverse-v2' "the groups of topdown fit beside the watchdog" groups_count watchdog
