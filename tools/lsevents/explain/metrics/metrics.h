/* SPDX-License-Identifier: GPL-2.0 */
#ifndef EXPLAIN_METRICS_H
#define EXPLAIN_METRICS_H

/* What can rightly be worked out from a run's counts, or taken from perf's own figures. */

#include "explain/judge/judged.h"
#include "explain/metrics/formulas.h"

/* Top-down shares can miss 100 by this many points, as their counts are often estimates. */
#define SLACK 5.0

/* "frontend_bound", "backend_bound", "bad_speculation", "retiring" and "smt_contention". */
extern const char *const share_names[NR_SHARES];

enum metric_kind { IPC, GHZ, SHARE, STALLS, RATE, PER_THOUSAND };

/**
 * struct metric - a figure of a run that does not depend on the run's length
 * @next: in the run
 * @name: "ipc", "ghz", one of share_names, or a name that is made from an event's
 * @kind: a SHARE, STALLS and a RATE are in percent
 * @pmu: the core type that it is for, or NULL if it is for all that the run was counted on
 * @modifiers: of its counts, or ""
 * @cgroup: or NULL
 * @figure: its value and bounds. Only a printed one can lack a value
 * @is_whole: it is for all core types, or for the only one on which a task ran
 * @caveat: sentences on how a share can differ from the vendor's, or NULL
 * @printed: it is perf's own figure, and not worked out from counts
 * @item: the dividend, or its first core type; or NULL
 * @by: the divisor, in the same way
 */
struct metric {
	struct metric *next;
	const char *name;
	enum metric_kind kind;
	const char *pmu, *modifiers, *cgroup;
	struct figure figure;
	bool is_whole;
	const char *caveat;
	bool printed;
	const struct item *item, *by;
};

/**
 * struct topdown - the shares that the counts of one scope give
 * @next: in the run
 * @pmu: as in struct metric
 * @item: their divisor
 * @nr: how many there are
 * @percent: each, or NAN
 * @counts: the count that each is chiefly made of, or NULL
 * @used: all counts that they are made of, and then NULL
 * @caveat: as in struct metric
 * @spoilt: a count of some formula is there, but cannot be used
 */
struct topdown {
	struct topdown *next;
	const char *pmu;
	const struct item *item;
	int nr;
	double percent[NR_SHARES];
	const struct item *counts[NR_SHARES];
	struct item *used[MAX_USED + 1];
	const char *caveat;
	bool spoilt;
};

/* metrics.c */

/* Is @item, which can be NULL, a count that is neither broken, impossible nor a sliver's? */
bool is_reliable(const struct item *item);

/*
 * Return the metric @name for the core type @pmu, or with NULL for the whole run. Of several, it
 * is the one without modifiers and cgroup. Return NULL if there is no such one with a value.
 */
const struct metric *find_metric(const struct judged *judged, const char *name, const char *pmu);

/* Call it after find_totals(). */
void find_metrics(struct judged *judged);

bool is_possible(enum metric_kind kind, double value);
const char *type_of(const struct judged *judged, const struct item *item);
__u64 scope_key(const struct item *item);
bool is_all_the_time(const struct judged *judged, double running);
void add_metric(struct judged *judged, const struct item *item, struct metric metric);
void add_doubt(struct judged *judged, enum kind kind, const char *text);

/* quotients.c */
void find_quotients(struct judged *judged);

/* topdown.c */
bool has_fifth_share(const struct judged *judged);
struct topdown *compute_shares(const struct judged *judged);

/* shares.c */
void find_topdown(struct judged *judged);

/* check.c */
const char *why_false_figure(const struct judged *judged, const struct item *row);

/* rates.c */
void find_ratios(struct judged *judged);
const char *why_not_a_rate(const struct judged *judged, const struct item *item);

#endif
