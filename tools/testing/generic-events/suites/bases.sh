# SPDX-License-Identifier: GPL-2.0
# Every other base. Its results join ours, each under its version.

on_base() {
	export BASE=$1 KERNEL_SRC=
	LABEL="$1, " ONLY='' THOROUGH=1
	start_tests
	run_suites selftests follow stock cases patches perf meanings recordings series
	ONLY="skylake alderlake zen4 biglittle $(git config -f "$MACHINES" --get-regexp '\.since$' | cut -d. -f1 | xargs)"
	run_suites perf-compat module
	[[ $1 == 7.* ]] || ONLY='' run_suites models
}

for base in $(bases | grep -vxF "$SERIES"); do
	(on_base "$base")
done
