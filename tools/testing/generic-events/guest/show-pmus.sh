#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Print the format/ and events/ of every core PMU.

cd /sys/bus/event_source/devices || exit
found=
for pmu in *; do
	[ -e "$pmu/cpus" ] || [ "$(cat "$pmu/type")" = 4 ] || [ "$pmu" = cpum_cf ] || continue
	found=yes
	for file in "$pmu"/format/* "$pmu"/events/*; do
		[ ! -f "$file" ] || printf '%-42s %s\n' "$file" "$(tr -d '\0' <"$file")"
	done
done
[ "$found" ] || echo "This machine has no core PMU."
