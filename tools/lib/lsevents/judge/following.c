// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* Whether an event that names no PMU counts its task on every core type of a machine. */

#include "judge/mapped.h"

enum lse_following lse_machine_following(const struct lse_machine *machine)
{
	int online = 0;

	for (int p = 0; p < machine->nr_pmus; p++)
		online += !machine->pmus[p].offline;

	return lse_kernel_following(online > 1 ? machine->follow : NULL);
}

enum lse_following lse_following(const struct lse_machine *machine, int event)
{
	enum lse_following most = lse_machine_following(machine);
	uint64_t on_all = UINT64_MAX, on_some = 0;

	if (most != LSE_FOLLOWS)
		return most;

	for (int p = 0; p < machine->nr_pmus; p++) {
		uint64_t listed = 0;

		/* The kernel also asks a core type that is offline, whose events we cannot see. */
		if (!machine->pmus[p].lists || machine->pmus[p].offline)
			return LSE_MAY_FOLLOW;

		for (int i = 0; i < LSE_NR_EVENTS; i++)
			listed |= (uint64_t)machine->pmus[p].events[i].listed.exists << i;
		on_all &= listed;
		on_some |= listed;
	}

	return lse_event_following(machine->follow, event, on_all, on_some);
}
