# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # for the guest's shell, and for jq
# For the suites that hold lsevents against a running kernel. They call use_lsevents first.

# answers_outside NAME: the dump in NAME.txt gives here what the guest printed in NAME.
answers_outside() { "$LSEVENTS" --json --cpu "./$1.txt" | diff -u "$1" -; }

# predicts MACHINE: on the stock kernel, lsevents tells an ordinary user what the module reads.
# With the module loaded, it says the same in the same words, and so does a dump of either.
predicts() {
	guest "$1" module 'cd /sys/bus/event_source/devices
		ask() { su nobody -c "lsevents -J" >/tmp/$1; su nobody -c "lsevents --dump" >/tmp/$1.txt; }
		grep -Hs . */generic_events/*/encoding >/tmp/module
		ask kernel; rmmod perf_generic_events 2>&-; ask catalogue
		cd /tmp; tar -c module kernel* catalogue*' | tar -xmC "$TMP"
	cd "$TMP" || exit
	opts_out "$1" || [[ -s module ]] || fail "the module lists nothing"
	jq -r '.pmus[] | .name as $pmu | .events[] | "\($pmu)/generic_events/\(.name)/encoding:\(.encoding)"' \
		catalogue | sort | diff -u <(sort module) -
	jq -e '.source == "catalogue" and .warnings == [] and all(.pmus[].events[]; .match) and
		all(.pmus[].missing[]; .cause != "unknown")' catalogue
	answers_outside catalogue
	opts_out "$1" && return
	jq -e '.source == "kernel" and .warnings == [] and all(.pmus[].events[]; .certainty == "exact")' kernel
	same "$(jq '.pmus[].events[] | del(.certainty)' kernel)" "$(jq '.pmus[].events[] | del(.certainty)' catalogue)"
	answers_outside kernel
}
