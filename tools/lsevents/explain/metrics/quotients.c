// SPDX-License-Identifier: GPL-2.0
/* The metrics that are one count over another, for each core type and for all together. */

#include <ctype.h>
#include <string.h>

#include "explain/metrics/metrics.h"
#include "explain/sum/sum.h"

enum role { NO_ROLE, CYCLES, INSTRUCTIONS, CLOCK, BRANCHES, MISSES, FRONT, BACK };

static bool is_named(const struct item *item, const char *name)
{
	return !strcmp(item->id->name, name);
}

static enum role role_of(const struct item *item)
{
	const struct lse_counts *counts = item->counts;

	if (item->mismatch || is_broken(item) ||
	    (has_trust(item, LSE_MISLEADING) && item->generic &&
	     !lsevents_event_is_wider(item->generic)))
		return NO_ROLE;
	if (is_named(item, "task-clock"))
		return CLOCK;
	if (is_named(item, "cycles"))
		return CYCLES;
	if (is_named(item, "instructions"))
		return INSTRUCTIONS;
	if (!counts || has_trust(item, LSE_UNKNOWN))
		return NO_ROLE;
	if (is_named(item, "branches"))
		return BRANCHES;
	if (counts->unit == LSE_CYCLE && counts->stall && !counts->partial)
		return counts->stall == LSE_FRONTEND ? FRONT : BACK;

	return counts->unit != LSE_CYCLE && counts->unit != LSE_SLOT &&
	       (counts->outcome == LSE_MISS || counts->outcome == LSE_FILL ||
		counts->structure == LSE_MEMORY) ? MISSES : NO_ROLE;
}

/* One core type can be a sliver, as it then has little weight in the total. */
static enum role role_of_all(const struct total *total)
{
	enum role role = total->nr_items ? role_of(total->items[0]) : NO_ROLE;
	bool any = false;

	for (int i = 0; i < total->nr_items; i++) {
		if (role_of(total->items[i]) != role)
			return NO_ROLE;
		any |= is_reliable(total->items[i]);
	}

	return any && !total->broken && total->comparable != LSE_DIFFERENT ? role : NO_ROLE;
}

static const char *name_from(const char *event, const char *end)
{
	char *name = (char *)strfmt("%s_%s", event, end);

	for (char *at = name; *at; at++)
		*at = *at == '-' ? '_' : tolower((unsigned char)*at);

	return name;
}

static void add(struct judged *judged, struct metric metric, struct figure figure)
{
	static const double factors[] = {
		[IPC] = 1, [STALLS] = 100, [RATE] = 100, [PER_THOUSAND] = 1000,
	};
	double factor = metric.kind == GHZ ? 1 / tick_of(metric.by) : factors[metric.kind];
	const struct lse_counts *counts = metric.item->counts;

	if (figure.why_not || !is_possible(metric.kind, figure.value * factor))
		return;
	/* A part cannot be larger than its whole. */
	if (figure.value > 1 && (metric.kind == RATE || metric.kind == STALLS ||
				 (metric.kind == PER_THOUSAND && counts->unit == LSE_INSTRUCTION)))
		return;

	figure.value *= factor;
	figure.low *= factor;
	figure.high *= factor;
	metric.figure = figure;
	add_metric(judged, metric.item, metric);
}

static void add_quotients(struct judged *judged, struct metric metric, const struct total *total,
			  const struct total *by)
{
	const struct item *type;
	struct figure figure;

	for (int i = 0; by && i < total->nr_items * by->nr_items; i++) {
		metric.item = total->items[i / by->nr_items];
		metric.by = by->items[i % by->nr_items];
		metric.pmu = type_of(judged, metric.item);
		if (is_reliable(metric.item) && is_reliable(metric.by) &&
		    role_of(metric.item) && role_of(metric.by) &&
		    (metric.kind == GHZ ||
		     !strcmp(metric.pmu ?: "", type_of(judged, metric.by) ?: "")))
			add(judged, metric, quotient(judged, metric.item, metric.by));
	}
	if (!by || total->nr_items < 2 || !role_of_all(total) || !role_of_all(by))
		return;

	metric.item = total->items[0];
	metric.by = by->items[0];
	metric.pmu = NULL;
	figure = total_quotient(judged, total, by, &type);
	if (!type)
		add(judged, metric, figure);
}

static __u64 key_of(const struct total *total, enum role role)
{
	const struct item *item = total->items[0];

	/* A clock goes with any modifiers. */
	return digest_number(role == CLOCK ? item->tally->scope.group : scope_key(item), role);
}

static enum role any_role(const struct total *total)
{
	enum role role = NO_ROLE;

	for (int i = 0; i < total->nr_items && !role; i++)
		role = role_of(total->items[i]);

	return role;
}

static const struct total *beside(const struct map *roles, const struct total *total,
				  enum role role)
{
	return (const struct total *)map_get(roles, key_of(total, role));
}

static void add_for(struct judged *judged, const struct map *roles, const struct total *total)
{
	enum role role = any_role(total);
	const char *name = total->id->name;

	if (role == INSTRUCTIONS && beside(roles, total, role) == total)
		add_quotients(judged, (struct metric) { .name = "ipc", .kind = IPC }, total,
			      beside(roles, total, CYCLES));
	/* The clock of whole CPUs goes on while they are idle, and the cycles stop. */
	if (role == CYCLES && beside(roles, total, role) == total &&
	    (judged->run->target != SYSTEM_WIDE || judged->run->by_thread))
		add_quotients(judged, (struct metric) { .name = "ghz", .kind = GHZ }, total,
			      beside(roles, total, CLOCK));
	if ((role == FRONT || role == BACK) && beside(roles, total, role) == total)
		add_quotients(judged, (struct metric) {
				.name = role == FRONT ? "frontend_stall_cycles" :
							"backend_stall_cycles",
				.kind = STALLS,
			      }, total, beside(roles, total, CYCLES));
	if (role != MISSES)
		return;

	if (!strcmp(name, "mispredicted_branches"))
		add_quotients(judged, (struct metric) {
				.name = "mispredicted_branches_rate", .kind = RATE,
			      }, total, beside(roles, total, BRANCHES));
	add_quotients(judged, (struct metric) {
			.name = name_from(name, "per_thousand_instructions"), .kind = PER_THOUSAND,
		      }, total, beside(roles, total, INSTRUCTIONS));
}

void find_quotients(struct judged *judged)
{
	struct map roles = {};

	for_each(total, judged->totals) {
		enum role role = any_role(total);

		if (role && !beside(&roles, total, role))
			map_add(&pool, &roles, key_of(total, role), (uintptr_t)total);
	}
	for_each(total, judged->totals)
		add_for(judged, &roles, total);
	map_free(&roles);

	for_each(ratio, judged->ratios) {
		const struct item *item = ratio->item;

		if (ratio->is_rate)
			add(judged, (struct metric) {
				.name = rate_name(item->id->event) ?:
					name_from(item->id->name, "rate"),
				.kind = RATE, .pmu = type_of(judged, item), .item = item,
				.by = ratio->by,
			}, quotient(judged, item, ratio->by));
	}
}
