#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Run the selftests beside this script, or those named, and print a KTAP report
# that says which machine it is from.

cd "$(dirname "$0")" || exit
if [ "$(id -u)" != 0 ]; then
	echo "error: the tests open per-CPU events and read MSRs: run this as root" >&2
	exit 1
fi
[ $# -gt 0 ] || set -- *_test
[ -e /dev/cpu/0/msr ] || modprobe msr 2>/dev/null

echo "KTAP version 1"
echo "# kernel: $(uname -srm)"
grep -E '^(vendor_id|cpu family|model|[Mm]odel [Nn]ame|stepping|cpu|cpu model|revision|CPU (implementer|part)|isa|m(vendor|arch)id)[[:space:]]*:' \
	/proc/cpuinfo | awk '!seen[$0]++ { gsub(/[ \t]+:/, ":"); print "# " $0 }'
echo "# online CPUs: $(cat /sys/devices/system/cpu/online)"
! grep -qw hypervisor /proc/cpuinfo || echo "# under a hypervisor"
! grep -q pmu_sim /proc/cmdline || echo "# simulated PMU, not real hardware"
[ ! -d /sys/module/perf_generic_events ] ||
	echo "# files from the module, which cannot remove the NUL bytes on hybrid x86"
echo "1..$#"

number=0 failed=0
for test; do
	number=$((number + 1))
	case $test in
	routing_test) what='types 6 and 7' ;;
	follow*) what='events that follow their task' ;;
	counters_test) what='the numbers of counters' ;;
	*) what= ;;
	esac
	if [ "$what" ] && [ -d /sys/module/perf_generic_events ]; then
		echo "ok $number $test # SKIP $what need the series, not the module"
		continue
	fi

	output=$("./$test" 2>&1)
	status=$?
	printf '%s\n' "$output" | sed 's/^/  /'
	case $status in
	0) echo "ok $number $test" ;;
	4) echo "ok $number $test # SKIP ${output##*# SKIP }" ;;
	*) echo "not ok $number $test" && failed=1 ;;
	esac
done
exit $failed
