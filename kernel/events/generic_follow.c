// SPDX-License-Identifier: GPL-2.0
/*
 * Move an event from one core PMU to another, as its task changes core type.
 *
 * It stays one event, with one count and one pair of times. Only its pmu,
 * pmu_ctx and hw change, under the context's lock and while it is not active.
 * So reads, ioctls and the user page need not know about it.
 *
 * While a context is active, its followers are on the PMU of that CPU. If they
 * have no place there, they wait as any event does, and their times show it.
 */

#define pr_fmt(fmt) "perf: " fmt

#include <linux/cleanup.h>
#include <linux/mutex.h>
#include <linux/overflow.h>
#include <linux/sched.h>
#include <linux/slab.h>

#include "generic_follow.h"

DEFINE_STATIC_KEY_FALSE(perf_follow_key);

struct perf_core_type perf_core_types[PERF_MAX_CORE_TYPES];
static unsigned int nr_core_types;

/**
 * perf_follow_add_pmu() - let events follow their task to a core PMU and from it
 * @pmu: a registered PMU with a filter() method, which is never unregistered
 * @is_common: NULL, or says whether @pmu has a PERF_TYPE_RAW event that the
 *	architecture defines, and which so counts the same on every core type
 *
 * All such PMUs must share the methods that can run while an event moves:
 * event_idx(), event_mapped() and event_unmapped(), and perf_event::destroy.
 * Their event_init() must keep no pointer to the event.
 */
void perf_follow_add_pmu(struct pmu *pmu, bool (*is_common)(struct pmu *pmu, u64 config))
{
	static DEFINE_MUTEX(types_lock);

	guard(mutex)(&types_lock);

	if (nr_core_types == PERF_MAX_CORE_TYPES) {
		pr_warn("too many core PMUs: no event will follow its task to %s\n", pmu->name);
		return;
	}

	perf_core_types[nr_core_types] = (struct perf_core_type) { pmu, is_common };
	/* Pairs with perf_nr_core_types(). */
	smp_store_release(&nr_core_types, nr_core_types + 1);

	if (nr_core_types == 2)
		static_branch_enable(&perf_follow_key);
}

/* The number of entries in perf_core_types[], which never change once they are there. */
unsigned int perf_nr_core_types(void)
{
	/* Pairs with perf_follow_add_pmu(). */
	return smp_load_acquire(&nr_core_types);
}

/* PERF_MAX_CORE_TYPES if no PMU serves @cpu. */
static unsigned int core_type_of(int cpu)
{
	unsigned int nr = perf_nr_core_types();

	for (unsigned int type = 0; type < nr; type++) {
		struct pmu *pmu = perf_core_types[type].pmu;

		if (!pmu->filter(pmu, cpu))
			return type;
	}

	return PERF_MAX_CORE_TYPES;
}

static void put_in_place(struct perf_follow *follow, unsigned int type)
{
	struct perf_follow_place *place = &follow->places[type];
	struct perf_event *event = follow->event;
	s64 left = local64_read(&event->hw.period_left);

	/* It has been closed, or its task has left it behind. */
	if (!(event->attach_state & PERF_ATTACH_CONTEXT))
		return;

	WARN_ON_ONCE(event->state == PERF_EVENT_STATE_ACTIVE);

	perf_event_set_pmu_ctx(event, place->pmu_ctx);
	if (is_software_event(event))
		return;

	WRITE_ONCE(event->pmu, place->pmu_ctx->pmu);
	event->hw = place->hw;

	/* The register goes on from its last value: PAPI subtracts two readings of rdpmc. */
	local64_set(&event->hw.period_left, left);
}

static void move(struct perf_follow *follow, unsigned int type)
{
	if (type < follow->nr_places && follow->event->pmu_ctx != follow->places[type].pmu_ctx)
		put_in_place(follow, type);
}

void __perf_follow_sched_in(struct perf_event_context *ctx)
{
	unsigned int type = core_type_of(smp_processor_id());
	struct perf_follow *follow;

	hlist_for_each_entry(follow, &ctx->followers, node)
		move(follow, type);
}

void __perf_follow_add(struct perf_event *event)
{
	struct perf_event_context *ctx = event->ctx;
	struct perf_follow *follow = event->follow;

	/* Some kernels take a software group out of its context when hardware joins it. */
	if (hlist_unhashed(&follow->node))
		hlist_add_head(&follow->node, &ctx->followers);

	/* If the task is not running, its CPU is a guess that the next switch corrects. */
	if (!event->parent)
		move(follow, core_type_of(task_cpu(ctx->task)));
}

static void free_places(struct perf_follow *follow)
{
	for (unsigned int type = 0; type < follow->nr_places; type++) {
		if (follow->places[type].pmu_ctx)
			put_pmu_ctx(follow->places[type].pmu_ctx);
	}

	kfree(follow);
}

void __perf_follow_free(struct perf_event *event)
{
	struct perf_follow *follow = event->follow;

	if (!hlist_unhashed(&follow->node)) {
		raw_spin_lock_irq(&event->ctx->lock);
		hlist_del(&follow->node);
		raw_spin_unlock_irq(&event->ctx->lock);
	}

	/* The rest of freeing it undoes what was done for its home PMU. */
	event->pmu = perf_home_pmu(event);
	free_places(follow);
}

static void stop_event(struct perf_event *event)
{
	struct perf_follow *follow = event->follow;

	hlist_del_init(&follow->node);
	put_in_place(follow, follow->home);
	follow->stopped = true;
}

static void stop_group(struct perf_event *leader)
{
	struct perf_event *sibling;

	stop_event(leader);
	for_each_sibling_event(sibling, leader)
		stop_event(sibling);
}

/**
 * perf_follow_stop() - keep a group on its home PMU from now on
 * @leader: its leader, whose context's mutex is held
 *
 * What the group has counted stays, and its times show what it misses later.
 */
void perf_follow_stop(struct perf_event *leader)
{
	perf_event_call_unscheduled(leader, stop_group);
}

/**
 * perf_follow_alloc() - make the places of an event, all empty
 * @event: the event
 * @home: the core type that its group was opened on
 * @nr_places: the number of core types
 *
 * Return: what to fill in with perf_follow_set_hw() and to pass to
 * perf_follow_attach() or kfree(), or NULL.
 */
struct perf_follow *perf_follow_alloc(struct perf_event *event, unsigned int home,
				      unsigned int nr_places)
{
	size_t size = struct_size_t(struct perf_follow, places, nr_places);
	struct perf_follow *follow = kzalloc(size, GFP_KERNEL);

	if (follow) {
		follow->event = event;
		follow->home = home;
		follow->nr_places = nr_places;
	}

	return follow;
}

/**
 * perf_follow_set_hw() - say how an event is programmed on one core type
 * @follow: the event's places
 * @type: the core type
 * @hw: from that PMU's event_init()
 */
void perf_follow_set_hw(struct perf_follow *follow, unsigned int type,
			const struct hw_perf_event *hw)
{
	struct hw_perf_event *own = &follow->event->hw, *copy = &follow->places[type].hw;

	*copy = *hw;

	/* These are read with no lock, so a move must not change them. */
	copy->target = own->target;
	copy->flags &= ~PERF_EVENT_FLAG_USER_READ_CNT;
	copy->flags |= own->flags & PERF_EVENT_FLAG_USER_READ_CNT;
}

/**
 * perf_follow_attach() - have an event follow its task once it is added to its context
 * @follow: the event's places, which are freed on failure
 * @ctx: that context
 *
 * Return: 0 or -ENOMEM.
 */
int perf_follow_attach(struct perf_follow *follow, struct perf_event_context *ctx)
{
	for (unsigned int type = 0; type < follow->nr_places; type++) {
		struct perf_event_pmu_context *pmu_ctx;

		pmu_ctx = find_get_pmu_context(perf_core_types[type].pmu, ctx, follow->event);
		if (IS_ERR(pmu_ctx)) {
			free_places(follow);
			return PTR_ERR(pmu_ctx);
		}
		follow->places[type].pmu_ctx = pmu_ctx;
	}

	/* A fork elsewhere may look at the home of a software event that is older than this. */
	smp_store_release(&follow->event->follow, follow);
	return 0;
}

/*
 * @from is in the forking context, and is not always the original event. The
 * child gets its places even if it has stopped: swapping two contexts relies on
 * their having the same pmu_ctx_list.
 */
int __perf_follow_inherit(struct perf_event *child, struct perf_event_context *ctx,
			  struct perf_event *from)
{
	struct perf_follow *old = from->follow, *follow;
	struct pmu *home = perf_core_types[old->home].pmu;

	/* The child has the pmu_ctx of wherever the original event was just now. */
	if (child->pmu_ctx->pmu != home) {
		struct perf_event_pmu_context *pmu_ctx = find_get_pmu_context(home, ctx, child);

		if (IS_ERR(pmu_ctx))
			return PTR_ERR(pmu_ctx);

		put_pmu_ctx(child->pmu_ctx);
		child->pmu_ctx = pmu_ctx;
	}

	follow = perf_follow_alloc(child, old->home, old->nr_places);
	if (!follow)
		return -ENOMEM;

	follow->stopped = old->stopped;
	for (unsigned int type = 0; type < old->nr_places; type++)
		perf_follow_set_hw(follow, type, &old->places[type].hw);

	return perf_follow_attach(follow, ctx);
}
