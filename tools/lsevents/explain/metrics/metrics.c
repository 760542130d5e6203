// SPDX-License-Identifier: GPL-2.0
/* The list of a run's metrics, and what all kinds of them share. */

#include <string.h>

#include "explain/metrics/metrics.h"
#include "explain/sum/sum.h"

/* No core comes near these. */
#define MOST_IPC	16
#define MOST_GHZ	10

const char *const share_names[NR_SHARES] = {
	"frontend_bound", "backend_bound", "bad_speculation", "retiring", "smt_contention",
};

bool is_reliable(const struct item *item)
{
	return item && !item->outcome && !item->mismatch && !is_broken(item) && !is_scaled(item) &&
	       !item->false_zero;
}

bool is_possible(enum metric_kind kind, double value)
{
	return (kind != IPC && kind != GHZ) ||
	       (value > 0 && value < (kind == IPC ? MOST_IPC : MOST_GHZ));
}

/* Return the core type of @item if the machine or the run has several, or else NULL. */
const char *type_of(const struct judged *judged, const struct item *item)
{
	return is_one_type(judged, item->tally) ? item->id->pmu : NULL;
}

/* Return a digest of the cgroup and the modifiers of @item. */
__u64 scope_key(const struct item *item)
{
	return digest_text(item->tally->scope.group, span_from(item->id->modifiers));
}

/* Did a task stay on the core type whose row has this percentage? */
bool is_all_the_time(const struct judged *judged, double running)
{
	if (judged->run->own)
		return judged->run->own->stayed;

	return judged->run->target == ONE_TASK && running >= 100;
}

/* Add @metric, with the modifiers and the cgroup of @item if there is one. */
void add_metric(struct judged *judged, const struct item *item, struct metric metric)
{
	if (item) {
		metric.modifiers = item->id->modifiers;
		metric.cgroup = item->tally->scope.cgroup;
		metric.is_whole = !metric.pmu || is_all_the_time(judged, item->running);
	}
	metric.next = judged->metrics;
	judged->metrics = memcpy(allocate(sizeof(metric)), &metric, sizeof(metric));
}

void add_doubt(struct judged *judged, enum kind kind, const char *text)
{
	struct finding *doubt = allocate(sizeof(*doubt));

	*doubt = (struct finding) { .next = judged->doubts, .kind = kind, .text = text };
	judged->doubts = doubt;
}

static int rank_of(const struct metric *metric, const char *pmu)
{
	if (pmu ? !metric->pmu || strcmp(metric->pmu, pmu) : !metric->is_whole)
		return 0;

	return 1 + (!pmu && !metric->pmu) + 2 * (!*metric->modifiers && !metric->cgroup);
}

const struct metric *find_metric(const struct judged *judged, const char *name, const char *pmu)
{
	const struct metric *found = NULL;
	int best = 0;

	for_each(metric, judged->metrics) {
		int rank = strcmp(metric->name, name) ? 0 : rank_of(metric, pmu);

		if (rank && rank >= best)
			found = rank > best ? metric : NULL;
		best = rank > best ? rank : best;
	}

	return found && !found->figure.why_not ? found : NULL;
}

/* The list was built from its end. Put it in the order of the kinds, and else of the rows. */
static void sort_metrics(struct judged *judged)
{
	struct metric *left = judged->metrics;

	judged->metrics = NULL;
	for (int kind = PER_THOUSAND; kind >= 0; kind--) {
		for (struct metric **link = &left, *metric; (metric = *link);) {
			if ((int)metric->kind != kind) {
				link = &metric->next;
				continue;
			}
			*link = metric->next;
			metric->next = judged->metrics;
			judged->metrics = metric;
		}
	}
}

void find_metrics(struct judged *judged)
{
	find_ratios(judged);
	find_quotients(judged);
	find_topdown(judged);
	sort_metrics(judged);
}
