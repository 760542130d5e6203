// SPDX-License-Identifier: GPL-2.0
/*
 * Decide, in perf_event_open(), which events follow their task to every core
 * type, and ask each core PMU how it would program them.
 *
 * See Documentation/admin-guide/perf/hybrid-events.rst.
 */

#include <linux/cleanup.h>
#include <linux/slab.h>

#include "generic.h"
#include "generic_follow.h"

#define CACHE_RESULT_SHIFT	16

int sysctl_perf_generic_follow __read_mostly = 1;

static void init_stand_in(struct perf_event *copy, struct perf_event *event,
			  struct perf_event *leader, struct pmu *pmu)
{
	copy->attr = event->attr;
	copy->pmu = is_software_event(event) ? event->pmu : pmu;
	copy->cpu = -1;
	copy->attach_state = PERF_ATTACH_TASK;
	copy->hw.target = event->hw.target;
	copy->event_caps = event->event_caps | PERF_EV_CAP_STAND_IN;
	copy->group_caps = event->group_caps;
	copy->group_leader = leader;

	INIT_LIST_HEAD(&copy->sibling_list);
	if (copy != leader) {
		list_add_tail(&copy->sibling_list, &leader->sibling_list);
		leader->nr_siblings++;
	}
}

static struct perf_event *group_next(struct perf_event *event)
{
	struct perf_event *next = list_next_entry(event, sibling_list);

	return next == event->group_leader ? NULL : next;
}

/*
 * A driver checks a new member against its group, which may be on any PMU and
 * may move at any time. So the driver sees stand-ins: the group as it would be
 * on one core type. They are an array, in the order of group_next().
 */
static struct perf_event *make_stand_ins(struct perf_event *leader, unsigned int type)
{
	size_t size = array_size(list_count_nodes(&leader->sibling_list) + 1, sizeof(*leader));
	struct perf_event *group = kvzalloc(size, GFP_KERNEL), *copy = group;

	lockdep_assert_held(&leader->ctx->mutex);

	if (!group)
		return NULL;

	for (struct perf_event *event = leader; event; event = group_next(event), copy++) {
		init_stand_in(copy, event, group, perf_core_types[type].pmu);
		copy->ctx = leader->ctx;
		if (is_software_event(event))
			continue;

		copy->hw = event->follow->places[type].hw;
		/*
		 * Drivers skip disabled members, which at home is the user's risk.
		 * Elsewhere all must fit, or a pinned group would fail where it
		 * used to wait.
		 */
		if (type == event->follow->home)
			copy->state = READ_ONCE(event->state);
	}

	return group;
}

/* event_init() for any hardware event whose group follows its task. */
int __perf_follow_init_member(struct perf_event *event)
{
	struct perf_event *leader = event->group_leader, *group, *copy;
	unsigned int home = leader->follow->home;
	int err;

	/* The system call refuses a member for a leader too, but only later. */
	if (leader->group_leader != leader)
		return -EINVAL;

	group = make_stand_ins(leader, home);
	if (!group)
		return -ENOMEM;

	event->group_leader = group;
	err = event->pmu->event_init(event);
	event->group_leader = leader;

	/* A driver may mark the group for a member such as a sampling one. */
	if (!err) {
		copy = group;
		raw_spin_lock_irq(&leader->ctx->lock);
		for (struct perf_event *old = leader; old; old = group_next(old), copy++)
			old->follow->places[home].hw = copy->hw;
		raw_spin_unlock_irq(&leader->ctx->lock);
	}

	kvfree(group);
	return err;
}

/*
 * What opening @event with @config would give on one core type, in the
 * stand-ins @group or alone. With @follow, keep how it would be programmed.
 */
static int probe(struct perf_event *event, u64 config, unsigned int type,
		 struct perf_event *group, struct perf_follow *follow)
{
	struct perf_event *copy __free(kfree) = kzalloc(sizeof(*event), GFP_KERNEL);
	struct pmu *pmu = perf_core_types[type].pmu;
	int err;

	if (!copy)
		return -ENOMEM;
	if ((pmu->capabilities & PERF_PMU_CAP_NO_EXCLUDE) && event_has_any_exclude_flag(event))
		return -EINVAL;

	init_stand_in(copy, event, copy, pmu);
	copy->attr.config = config;
	copy->ctx = event->pmu_ctx->ctx;
	if (group)
		copy->group_leader = group;

	err = pmu->event_init(copy);
	if (err)
		return err;

	if (follow)
		perf_follow_set_hw(follow, type, &copy->hw);
	if (copy->destroy)
		copy->destroy(copy);

	return 0;
}

static int find_place(struct perf_follow *follow, unsigned int type)
{
	struct perf_event *event = follow->event, *group __free(kvfree) = NULL;

	if (type == follow->home) {
		perf_follow_set_hw(follow, type, &event->hw);
		return 0;
	}

	if (event->group_leader != event) {
		group = make_stand_ins(event->group_leader, type);
		if (!group)
			return -ENOMEM;
	}

	return probe(event, event->attr.config, type, group, follow);
}

/* The other half of a miss ratio, or the event itself. */
static u64 partner_of(const struct perf_event_attr *attr)
{
	if (attr->type == PERF_TYPE_HW_CACHE)
		return attr->config ^ (PERF_COUNT_HW_CACHE_RESULT_MISS << CACHE_RESULT_SHIFT);

	switch (attr->config) {
	case PERF_COUNT_HW_CACHE_REFERENCES:
		return PERF_COUNT_HW_CACHE_MISSES;
	case PERF_COUNT_HW_CACHE_MISSES:
		return PERF_COUNT_HW_CACHE_REFERENCES;
	case PERF_COUNT_HW_BRANCH_INSTRUCTIONS:
		return PERF_COUNT_HW_BRANCH_MISSES;
	case PERF_COUNT_HW_BRANCH_MISSES:
		return PERF_COUNT_HW_BRANCH_INSTRUCTIONS;
	default:
		return attr->config;
	}
}

/* A ratio is false if one half counts on every core type, and the other only on some. */
static bool keeps_ratio(struct perf_event *event, unsigned int nr_types)
{
	u64 partner = partner_of(&event->attr);
	unsigned int found = 0;

	if (partner == event->attr.config)
		return true;

	for (unsigned int type = 0; type < nr_types; type++) {
		int err = probe(event, partner, type, NULL, NULL);

		if (err && !perf_generic_refused(err))
			return false;
		found += !err;
	}

	return !found || found == nr_types;
}

static bool is_common_raw(u64 config, unsigned int nr_types)
{
	for (unsigned int type = 0; type < nr_types; type++) {
		struct perf_core_type *core = &perf_core_types[type];

		if (!core->is_common || !core->is_common(core->pmu, config))
			return false;
	}

	return true;
}

/* @attr is the user's: perf_init_event() has taken the PMU's type out of the event's config. */
static bool is_plain(struct perf_event *event, const struct perf_event_attr *attr,
		     unsigned int nr_types)
{
	/* These ask for features of one PMU. */
	if (attr->precise_ip || attr->config2 || attr->config3 || has_branch_stack(event) ||
	    attr->aux_output || attr->aux_sample_size || attr->aux_action)
		return false;

	switch (attr->type) {
	case PERF_TYPE_HARDWARE:
	case PERF_TYPE_HW_CACHE:
		return !(attr->config >> PERF_PMU_TYPE_SHIFT) && keeps_ratio(event, nr_types);
	case PERF_TYPE_RAW:
		return is_common_raw(attr->config, nr_types);
	default:
		return false;
	}
}

/* @attr is needed only for a hardware event. */
static bool try_to_follow(struct perf_event *event, const struct perf_event_attr *attr,
			  struct perf_event_context *ctx, unsigned int home, unsigned int nr_types)
{
	bool hardware = !is_software_event(event);
	struct perf_follow *follow;

	if (is_sampling_event(event) || (hardware && !is_plain(event, attr, nr_types)))
		return false;

	follow = perf_follow_alloc(event, home, nr_types);
	if (!follow)
		return false;

	for (unsigned int type = 0; hardware && type < nr_types; type++) {
		if (find_place(follow, type)) {
			kfree(follow);
			return false;
		}
	}

	return !perf_follow_attach(follow, ctx);
}

/* @event is the first hardware event of its group, which has software events or none. */
static void start_group(struct perf_event *event, const struct perf_event_attr *attr,
			struct perf_event_context *ctx)
{
	struct perf_event *leader = event->group_leader, *old;
	unsigned int nr_types = perf_nr_core_types(), home = 0;

	while (home < nr_types && perf_core_types[home].pmu != event->pmu)
		home++;

	if (home == nr_types || !try_to_follow(event, attr, ctx, home, nr_types) || leader == event)
		return;

	for (old = leader; old; old = group_next(old)) {
		if (!try_to_follow(old, NULL, ctx, home, nr_types))
			break;
	}
	if (!old)
		return;

	/* None of them is among the context's followers yet. */
	event->follow->stopped = true;
	for (struct perf_event *done = leader; done != old; done = group_next(done))
		done->follow->stopped = true;
}

/*
 * @event is about to join @ctx. An open that succeeds without this must still
 * succeed, so whatever goes wrong here leaves the whole group on its home PMU.
 */
void __perf_follow_open(struct perf_event *event, struct perf_event_context *ctx,
			const struct perf_event_attr *attr, bool move_group)
{
	struct perf_event *leader = event->group_leader;

	if (!ctx->task || event->cpu != -1)
		return;

	if (perf_event_follows(leader)) {
		if (!try_to_follow(event, attr, ctx, leader->follow->home,
				   leader->follow->nr_places))
			perf_follow_stop(leader);
	} else if ((leader == event || move_group) && READ_ONCE(sysctl_perf_generic_follow)) {
		start_group(event, attr, ctx);
	}
}
