# SPDX-License-Identifier: GPL-2.0
# What every command of the harness starts with.

# shellcheck source=tools/generic-events/lib/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../../generic-events/lib/common.sh"

HARNESS=$TOP/tools/testing/generic-events
. "$HARNESS/lib/machine.sh"
. "$HARNESS/lib/kernels.sh"
. "$HARNESS/lib/flavor.sh"
. "$HARNESS/lib/userland.sh"
. "$HARNESS/lib/static-library.sh"

# guest MACHINE FLAVOR COMMAND
guest() { MACHINE=$1 FLAVOR=$2 CMD=$3 "$HARNESS/make-run.sh" run; }

# Until this shell has fewer jobs in the background than there are cores.
wait_for_a_core() {
	while (($(jobs -pr | wc -l) >= $(nproc))); do
		wait -n || true
	done
}

# with_libraries DIR PROGRAM...: copy programs of this host, and all that they need to run.
with_libraries() { ldd "${@:2}" | grep -o '/[^ :]*' | cat - <(printf '%s\n' "${@:2}") | sort -u | xargs cp -L -t "$1"; }
