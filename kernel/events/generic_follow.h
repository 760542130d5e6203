/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _KERNEL_EVENTS_GENERIC_FOLLOW_H
#define _KERNEL_EVENTS_GENERIC_FOLLOW_H

#include <linux/jump_label.h>
#include <linux/perf_event.h>

#define PERF_MAX_CORE_TYPES	8

/**
 * struct perf_core_type - one of the core PMUs of a hybrid CPU
 * @pmu: the PMU
 * @is_common: as for perf_follow_add_pmu()
 */
struct perf_core_type {
	struct pmu	*pmu;
	bool		(*is_common)(struct pmu *pmu, u64 config);
};

extern struct perf_core_type perf_core_types[PERF_MAX_CORE_TYPES];
unsigned int perf_nr_core_types(void);

/**
 * struct perf_follow_place - what an event needs to count on one core type
 * @pmu_ctx: that PMU's part of the event's context
 * @hw: perf_event::hw as that PMU's event_init() left it; unused by a software event
 */
struct perf_follow_place {
	struct perf_event_pmu_context	*pmu_ctx;
	struct hw_perf_event		hw;
};

/**
 * struct perf_follow - how an event follows its task
 * @event: the event
 * @node: in perf_event_context::followers, under that context's lock
 * @home: the core type that the event was opened on
 * @stopped: the event stays at home for good; set under the context's mutex
 * @nr_places: the number of core types when the event's group began to follow
 * @places: in the order of perf_core_types[]
 *
 * Each place holds a reference to its pmu_ctx until the event is freed, as a
 * fork reads the original event's with no lock.
 */
struct perf_follow {
	struct perf_event		*event;
	struct hlist_node		node;
	unsigned int			home;
	bool				stopped;
	unsigned int			nr_places;
	struct perf_follow_place	places[];
};

/* From core.c */
struct perf_event_pmu_context *
find_get_pmu_context(struct pmu *pmu, struct perf_event_context *ctx, struct perf_event *event);
void put_pmu_ctx(struct perf_event_pmu_context *epc);
void perf_event_set_pmu_ctx(struct perf_event *event, struct perf_event_pmu_context *pmu_ctx);
void perf_event_call_unscheduled(struct perf_event *event, void (*func)(struct perf_event *));

struct perf_follow *perf_follow_alloc(struct perf_event *event, unsigned int home,
				      unsigned int nr_places);
int perf_follow_attach(struct perf_follow *follow, struct perf_event_context *ctx);
void perf_follow_set_hw(struct perf_follow *follow, unsigned int type,
			const struct hw_perf_event *hw);
void perf_follow_stop(struct perf_event *leader);

/* Only for the hooks below. */
void __perf_follow_add(struct perf_event *event);
void __perf_follow_free(struct perf_event *event);
void __perf_follow_sched_in(struct perf_event_context *ctx);
int __perf_follow_inherit(struct perf_event *child, struct perf_event_context *ctx,
			  struct perf_event *from);
int __perf_follow_init_member(struct perf_event *event);
void __perf_follow_open(struct perf_event *event, struct perf_event_context *ctx,
			const struct perf_event_attr *attr, bool move_group);

/* It is on, for good, once there are two core types. */
DECLARE_STATIC_KEY_FALSE(perf_follow_key);

static __always_inline bool perf_follow_possible(void)
{
	return static_branch_unlikely(&perf_follow_key);
}

/* Does @event follow its task, or did it once? */
static __always_inline bool perf_may_have_moved(struct perf_event *event)
{
	return perf_follow_possible() && READ_ONCE(event->follow);
}

static __always_inline bool perf_event_follows(struct perf_event *event)
{
	return perf_may_have_moved(event) && !event->follow->stopped;
}

static __always_inline bool perf_ctx_has_followers(struct perf_event_context *ctx)
{
	return perf_follow_possible() && !hlist_empty(&ctx->followers);
}

/* What event->pmu_ctx->pmu would be if @event never moved. */
static __always_inline struct pmu *perf_home_ctx_pmu(struct perf_event *event)
{
	if (perf_may_have_moved(event))
		return perf_core_types[event->follow->home].pmu;

	return event->pmu_ctx->pmu;
}

/* What event->pmu would be if @event never moved. */
static __always_inline struct pmu *perf_home_pmu(struct perf_event *event)
{
	if (perf_may_have_moved(event) && !is_software_event(event))
		return perf_core_types[event->follow->home].pmu;

	return event->pmu;
}

static __always_inline void perf_follow_add(struct perf_event *event)
{
	if (perf_event_follows(event))
		__perf_follow_add(event);
}

static __always_inline void perf_follow_free(struct perf_event *event)
{
	if (perf_may_have_moved(event))
		__perf_follow_free(event);
}

static __always_inline void perf_follow_sched_in(struct perf_event_context *ctx)
{
	if (perf_ctx_has_followers(ctx))
		__perf_follow_sched_in(ctx);
}

static __always_inline int perf_follow_inherit(struct perf_event *child,
					       struct perf_event_context *ctx,
					       struct perf_event *from)
{
	return perf_may_have_moved(from) ? __perf_follow_inherit(child, ctx, from) : 0;
}

/* A child's group needs no help: it stays at home until it is first scheduled in. */
static __always_inline bool perf_joins_followers(struct perf_event *event)
{
	return perf_event_follows(event->group_leader) && !event->parent;
}

static __always_inline void perf_follow_open(struct perf_event *event,
					     struct perf_event_context *ctx,
					     const struct perf_event_attr *attr, bool move_group)
{
	if (perf_follow_possible())
		__perf_follow_open(event, ctx, attr, move_group);
}

#endif /* _KERNEL_EVENTS_GENERIC_FOLLOW_H */
