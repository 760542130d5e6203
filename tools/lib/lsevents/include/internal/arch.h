/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/* For lsevents: the CPUs, and their architectures. Each of those has a file in catalog/arch/. */
#ifndef __LSEVENTS_INTERNAL_ARCH_H
#define __LSEVENTS_INTERNAL_ARCH_H

#include "../../base/encoding.h"
#include "../../base/pool.h"

struct lse_machine;

/* Where a driver leaves a generic event's encoding in the kernel's struct hw_perf_event. */
enum lse_kept { LSE_NOT_KEPT, LSE_AS_EVENT_SELECT, LSE_AS_CONFIG, LSE_IN_CONFIG_BASE };

/* A name from uname -m, its other spellings, and how values in its /proc/cpuinfo start. */
struct lse_arch_name {
	const char *uname, *aliases, *in_cpuinfo;
};

/**
 * struct lse_arch - an architecture. It must have @names, @pmus and @owns
 * @title: such as "POWER", by which words/ finds its sentences; NULL for those not covered
 * @names: what texts call it; the first that fits wins
 * @id_starts: how its identifiers start, if the letter case of that must be mended
 * @pmus: the names of its core PMUs, as patterns
 * @hybrid: how those start on a hybrid chip, where they differ between kernels
 * @p_cores: on such a chip, the PMU of the P-cores
 * @e_cores: that of the E-cores
 * @servers: how the names of those cores start that are never mixed with others
 * @guests: how the names or identifiers of those CPUs start that mostly run guests
 * @cache_files: a bit for each generic cache event for which a driver has a file in events/
 * @kept: where its drivers leave an encoding
 * @mixes_cores: one machine can have cores with different identifiers
 * @events_vary: each PMU reports its events, as a chip's designer may leave some out. The
 *	guesses for such a PMU are those of mapping/arm.c
 * @mostly_guests: on any of its CPUs, a kernel with no PMU is most likely a guest
 * @shows_guest: @ask_cpu tells whether the machine is a guest
 * @slow_additions: one addition can take two cycles
 * @needs_series: neither the history nor the module has its encodings
 * @host_id: on a host of this architecture, the one identifier that all its CPUs share; or NULL
 * @owns: is this identifier, from lse_plain_id(), one of its CPUs'?
 * @read_id: write the identifier that a model or a revision in /proc/cpuinfo shows, if any
 * @core_in_pmu: return the name of the core that a PMU is named after, or NULL
 * @ask_cpu: return this CPU's identifier, and set what else it shows; NULL on other hosts
 * @can_mask: can this CPU hide the first seven hardware events from its driver?
 * @by_option: does an option of the kernel decide whether these terms open on this CPU?
 * @common_code: return the number that the architecture gives to this event of a PMU, or 0
 * @config: return the config of a raw event; NULL if that is just the event's number
 *
 * A text that holds several words has spaces between them, and a list ends with an empty entry.
 */
struct lse_arch {
	const char *title;
	const struct lse_arch_name *names;
	const char *const *id_starts;
	const char *const *pmus;
	const char *hybrid, *p_cores, *e_cores, *servers, *guests;
	uint64_t cache_files;
	enum lse_kept kept;
	bool mixes_cores, events_vary, mostly_guests, shows_guest, slow_additions, needs_series;
	const char *host_id;
	bool (*owns)(const char *cpuid);
	bool (*read_id)(char *id, const char *value);
	const char *(*core_in_pmu)(const char *pmu);
	const char *(*ask_cpu)(struct lse_pool *pool, struct lse_machine *machine);
	bool (*can_mask)(const char *cpuid);
	bool (*by_option)(const char *cpuid, const char *terms);
	uint64_t (*common_code)(const char *pmu, const char *name);
	uint64_t (*config)(const struct lse_encoding *enc);
};

/*
 * A CPU of the catalogue. Several can have one @name. @ids are the patterns of its identifiers,
 * with spaces between. @next is for lse_next_listed().
 */
struct lse_listed {
	const char *name, *ids;
	size_t next;
};

/* This never returns NULL. */
const struct lse_arch *lse_arch_of(const char *cpuid);
bool lse_is_core_pmu(const char *name);
bool lse_next_listed(struct lse_listed *cpu);
bool lse_is_known_cpu(const char *name);

#endif
