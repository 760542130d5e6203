// SPDX-License-Identifier: GPL-2.0
/* Say when a group failed because its PMU has too few counters. */

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../perf-sys.h"
#include "debug.h"
#include "env.h"
#include "evlist.h"
#include "evsel.h"
#include "generic-events.h"
#include "generic-evsel.h"
#include "generic-group.h"
#include "pmu.h"
#include "util.h"

static int open_with(const struct evsel *evsel, int group_fd, bool exclude)
{
	struct perf_event_attr attr = {
		.size		= sizeof(attr),
		.type		= evsel->core.attr.type,
		.config		= evsel->core.attr.config,
		.config1	= evsel->core.attr.config1,
		.config2	= evsel->core.attr.config2,
		.exclude_kernel	= exclude,
		.exclude_guest	= exclude,
		/* Arm finds no counter for a leader that is merely disabled. */
		.disabled	= group_fd < 0,
		.enable_on_exec	= group_fd < 0,
	};

	return sys_perf_event_open(&attr, /*pid=*/0, /*cpu=*/-1, group_fd, PERF_FLAG_FD_CLOEXEC);
}

/*
 * Open just the event, so that no modifier can be what the kernel refuses. Most users need the
 * exclude bits, and some PMUs take none: @exclude is cleared for those.
 */
static int open_alone(const struct evsel *evsel, bool *exclude)
{
	int fd = open_with(evsel, -1, *exclude);

	if (fd < 0 && *exclude && (errno == EINVAL || errno == EOPNOTSUPP)) {
		fd = open_with(evsel, -1, false);
		*exclude = fd < 0;
	}

	return fd;
}

/*
 * EINVAL has many causes. The counters are the cause if an event that opens alone is refused
 * beside others of its PMU. Return the first such, and in @nr how many were there before it.
 */
static struct evsel *find_misfit(struct evsel *leader, const struct perf_pmu *pmu, int *nr)
{
	int *fds = calloc(leader->core.nr_members, sizeof(*fds));
	struct evsel *member, *misfit = NULL;
	bool exclude = true;

	*nr = 0;
	for_each_group_evsel(member, leader) {
		int fd = fds && evsel__core_pmu(member) == pmu ? open_alone(member, &exclude) : -1;

		if (fd >= 0 && *nr) {
			close(fd);
			fd = open_with(member, fds[0], exclude);
			if (fd < 0 && errno == EINVAL) {
				misfit = member;
				break;
			}
		}
		if (fd >= 0)
			fds[(*nr)++] = fd;
	}

	for (int i = 0; i < *nr; i++)
		close(fds[i]);
	free(fds);

	return misfit;
}

/* POWER's watchdog uses a timer, not a counter. */
static bool watchdog_takes_a_counter(void)
{
	return sysctl__nmi_watchdog_enabled() && strcmp(perf_env__arch(NULL), "powerpc");
}

/**
 * evsel__explain_misfit() - if an event's group needs more counters than there are, say so
 * @failed: an event that did not open
 * @fp: where
 *
 * Return: true if its group does not fit its PMU.
 */
bool evsel__explain_misfit(struct evsel *failed, FILE *fp)
{
	struct perf_pmu *pmu = evsel__core_pmu(failed);
	struct evsel *leader = evsel__leader(failed), *misfit;
	int nr, general, fixed;

	if (quiet || leader->core.nr_members < 2 || !pmu || !perf_pmu__lists_generic_events(pmu))
		return false;

	misfit = find_misfit(leader, pmu, &nr);
	if (!misfit)
		return false;

	fprintf(fp, "The group of %s does not fit PMU %s: no counter is left for %s\n",
		evsel__name(leader), pmu->name, evsel__name(misfit));

	if (perf_pmu__scan_file(pmu, "caps/general_counters", "%d", &general) == 1 &&
	    perf_pmu__scan_file(pmu, "caps/fixed_counters", "%d", &fixed) == 1) {
		fprintf(fp, "  The PMU has %d general and %d fixed counters.\n", general, fixed);
		if (nr < general)
			fputs("  Some events run only on certain counters, or share a register.\n",
			      fp);
	}
	if (watchdog_takes_a_counter())
		fputs("  The NMI watchdog is on, and normally holds a counter too.\n", fp);
	fputs("  Split the group, or let perf do so with the modifier :W.\n", fp);

	return true;
}
