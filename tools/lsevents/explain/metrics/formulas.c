// SPDX-License-Identifier: GPL-2.0
/*
 * The formulas of top-down level 1. Their sources are:
 *
 * - perf's metrics, in pmu-events/arch/ of Linux 7.3, and util/stat-shadow.c of Linux 6.1;
 * - for general counters since Ice Lake, TMA_Metrics-full.csv 5.2 of github.com/intel/perfmon;
 * - for Goldmont and Tremont, Atom_TMA.csv 1.2 there;
 * - for AmpereOne's width, the metrics that Ampere first posted for perf, which had it as a number.
 */

#include "explain/metrics/formulas.h"

/* From Sandy Bridge to Broadwell */
#define HASWELL		"GenuineIntel-6-2[AD]-*/* GenuineIntel-6-3[AC-F]-*/* " \
			"GenuineIntel-6-4[567F]-*/* GenuineIntel-6-56-*/* "
#define SKYLAKE		"GenuineIntel-6-[4589]E-*/* GenuineIntel-6-A[56]-*/* " \
			"GenuineIntel-6-55-*/* "
#define ICELAKE		"GenuineIntel-6-8[CD]-*/* GenuineIntel-6-7[DE]-*/* " \
			"GenuineIntel-6-A7-*/* GenuineIntel-6-6[AC]-*/* "
#define GOLDEN_COVE	"GenuineIntel-6-[8C]F-*/* GenuineIntel-6-A[DE]-*/* " \
			"GenuineIntel-6-9[7A]-*/cpu_core GenuineIntel-6-A[AC]-*/cpu_core " \
			"GenuineIntel-6-B[57AF]-*/cpu_core "
#define LION_COVE	"GenuineIntel-6-BD-*/cpu_core GenuineIntel-6-C[56C]-*/cpu_core " \
			"GenuineIntel-6-[DE]5-*/cpu_core "
#define GOLDMONT	"GenuineIntel-6-5[CF]-*/* GenuineIntel-6-7A-*/* "
#define TREMONT		"GenuineIntel-6-86-*/* GenuineIntel-6-9[6C]-*/* "
#define GRACEMONT	"GenuineIntel-6-9[7A]-*/cpu_atom GenuineIntel-6-B[7AF]-*/cpu_atom " \
			"GenuineIntel-6-BE-*/* "
#define CRESTMONT	"GenuineIntel-6-A[AC]-*/cpu_atom GenuineIntel-6-B5-*/cpu_atom " \
			"GenuineIntel-6-AF-*/* GenuineIntel-6-B6-*/* " \
			"GenuineIntel-6-C5-*/cpu_lowpower "
#define SKYMONT		"GenuineIntel-6-BD-*/cpu_atom GenuineIntel-6-C[56]-*/cpu_atom "
#define ZEN4		"AuthenticAMD-25-[16-9A-F]?-*/* AuthenticAMD-25-[16-9A-F]?/* "
#define SINCE_ZEN5	"AuthenticAMD-26-*/* "
#define V1		"*41?fd40?/* "
#define V2		"*41?fd4f?/* "
#define V3		"*41?fd8[34]?/* "
#define N2		"*41?fd49?/* *6d?fd49?/* "
#define N3		"*41?fd8e?/* "
/* These count one slot too many in each cycle. Microsoft's is an r0p0: see Linux's fb091ff39479. */
#define EARLY_N2	"*410fd49[0-2]/* *6d0fd490/* "
#define LATER_N2	"*410fd49[3-9a-f]/* "
#define AMPERE_ONE	"*c0?fac3?/* "
#define TAISHAN		"*48?fd01?/* "
#define OLYMPUS		"*4e?f010?/* "

const struct input_event input_events[] = {
	{ "slots", "slots topdown.slots", 0x400 },
	{ "slots_p", "slots topdown.slots topdown.slots_p", 0x1a4 },
	{ "td_fe", "topdown-fe-bound perf_metrics.frontend_bound", 0x8200 },
	{ "td_be", "topdown-be-bound perf_metrics.backend_bound", 0x8300 },
	{ "td_bad", "topdown-bad-spec perf_metrics.bad_speculation", 0x8100 },
	{ "td_ret", "topdown-retiring perf_metrics.retiring", 0x8000 },
	{ "icl_dropped", "int_misc.uop_dropping", 0x100d },
	{ "icl_clears", "int_misc.clears_count", 0x104010d },
	{ "glc_dropped", "int_misc.uop_dropping", 0x10ad },

	{ "total_slots", "topdown-total-slots", 0 },
	{ "fetch_bubbles", "topdown-fetch-bubbles", 0 },
	{ "slots_issued", "topdown-slots-issued", 0 },
	{ "slots_retired", "topdown-slots-retired", 0 },
	{ "recovery_bubbles", "topdown-recovery-bubbles", 0 },

	{ "clocks", "cycles cpu_clk_unhalted.thread cpu_clk_unhalted.thread_p", 0x3c },
	{ "alone", "cpu_clk_unhalted.one_thread_active", 0x23c },
	{ "xclk", "cpu_clk_unhalted.ref_xclk", 0x13c },
	{ "undelivered", "frontend_bound_slots idq_uops_not_delivered.core idq_bubbles.core",
	  0x19c },
	{ "backend_slots", "backend_bound_slots topdown.backend_bound_slots", 0x2a4 },
	{ "issued", "uops_issued.any", 0x10e },
	{ "retired", "retiring_slots uops_retired.slots uops_retired.retire_slots", 0x2c2 },
	{ "hsw_recovery", "int_misc.recovery_cycles", 0x100030d },
	{ "hsw_any", "int_misc.recovery_cycles_any", 0x120030d },
	{ "skl_recovery", "int_misc.recovery_cycles", 0x10d },
	{ "skl_any", "int_misc.recovery_cycles_any", 0x20010d },

	{ "e_clocks", "cycles cpu_clk_unhalted.core cpu_clk_unhalted.core_p", 0x3c },
	{ "glm_fe", "frontend_bound_slots uops_not_delivered.any", 0x9c },
	{ "glm_be", "backend_bound_slots issue_slots_not_consumed.resource_full", 0x1ca },
	{ "glm_issued", "uops_issued.any", 0x0e },
	{ "glm_ret", "retiring_slots uops_retired.any", 0xc2 },
	{ "glm_recovery", "issue_slots_not_consumed.recovery", 0x2ca },
	{ "tnt_bad", "bad_speculation_slots topdown-bad-spec topdown_bad_speculation.all", 0x673 },
	{ "e_fe",
	  "frontend_bound_slots topdown-fe-bound topdown_fe_bound.all topdown_fe_bound.all_p",
	  0x71 },
	{ "e_be",
	  "backend_bound_slots topdown-be-bound topdown_be_bound.all topdown_be_bound.all_p",
	  0x74 },
	{ "e_bad",
	  "bad_speculation_slots topdown_bad_speculation.all topdown_bad_speculation.all_p", 0x73 },
	{ "grt_ret", "retiring_slots topdown-retiring topdown_retiring.all", 0xc2 },
	/* Here the kernel's topdown-retiring is still 0xc2, which is another event. */
	{ "cmt_ret", "retiring_slots topdown_retiring.all topdown_retiring.all_p", 0x72 },
	{ "skt_fe", "frontend_bound_slots topdown_fe_bound.all topdown_fe_bound.all_p", 0x19c },
	{ "skt_be", "backend_bound_slots topdown_be_bound.all topdown_be_bound.all_p", 0x2a4 },
	{ "skt_ret", "retiring_slots topdown_retiring.all topdown_retiring.all_p", 0x2c2 },

	{ "zen_clocks", "cycles ls_not_halted_cyc", 0x76 },
	{ "zen_fe", "frontend_bound_slots de_no_dispatch_per_slot.no_ops_from_frontend",
	  0x1000001a0 },
	{ "zen_be", "backend_bound_slots de_no_dispatch_per_slot.backend_stalls", 0x100001ea0 },
	{ "zen_smt", "de_no_dispatch_per_slot.smt_contention", 0x1000060a0 },
	{ "zen_ops", "de_src_op_disp.all", 0x7aa },
	{ "zen_ret", "retiring_slots ex_ret_ops", 0xc1 },

	{ "cycles", "cycles cpu_cycles", 0x11 },
	{ "stall_fe", "frontend_bound_slots stall_slot_frontend", 0x3e },
	{ "stall_be", "backend_bound_slots stall_slot_backend", 0x3d },
	{ "stall", "stall_slot", 0x3f },
	{ "op_retired", "op_retired", 0x3a },
	{ "op_spec", "op_spec", 0x3b },
	{ "br_mis_pred", "br_mis_pred", 0x10 },
	{ "flush", "stall_frontend_flush", 0x8162 },
	{ "cpu_slot", "cpu_slot", 0x1e1 },
	{ "plain_fe", "stall_slot_frontend_without_mispred", 0x1e2 },
	{ "bubbles", "fetch_bubble", 0x2014 },
	{ "inst_spec", "inst_spec", 0x1b },
	{ "inst_retired", "instructions inst_retired", 0x08 },
	{}
};

/* The first three are fields of 8 bits. */
const char *const rare_events =
	"td_fe td_be td_bad icl_dropped icl_clears glc_dropped alone zen_smt";

#define NO_CORRECTION \
	"On some CPUs, perf corrects these shares by a few points, with events that the run lacks."
#define WITH_SMT \
	"These are shares of the whole core. If its other thread was busy, backend_bound includes the slots of that thread."
#define OF_THE_CORE \
	"These are shares of the whole core, so they are smaller if its other thread was busy. The vendor's small corrections are left out."
#define WITH_MISPREDICTS \
	"These include the slots that mispredicted branches cost, which Arm's formula counts as bad speculation."

#define TD(word) word " / (td_fe + td_be + td_bad + td_ret)"

/* With two threads, Intel estimates one thread's part of the core's slots. */
#define SMT_SLOTS "(2 * (1 + alone / xclk))"
#define TWO_THREADS(cpus, any)								\
	{ cpus, "clocks",								\
	  { "undelivered / " SMT_SLOTS, "rest",						\
	    "(issued - retired + 2 * " any ") / " SMT_SLOTS, "retired / " SMT_SLOTS },	\
	  NULL, NULL }
#define ONE_THREAD(cpus, recovery)							\
	{ cpus, "clocks",								\
	  { "undelivered / 4", "rest", "(issued - retired + 4 * " recovery ") / 4",	\
	    "retired / 4" }, WITH_SMT, cpus }

#define ZEN(cpus, width)								\
	{ cpus, "zen_clocks",								\
	  { "zen_fe / " #width, "zen_be / " #width, "(zen_ops - zen_ret) / " #width,	\
	    "zen_ret / " #width, "zen_smt / " #width }, NULL, cpus }

/* @front and @back are the parts of those stalls that count as bad speculation. */
#define NEOVERSE(cpus, counted_on, width, extra, front, back)				\
	{ cpus, "cycles",								\
	  { "(stall_fe - " #extra ") / " #width " - " front,				\
	    "stall_be / " #width " - " back,						\
	    "(1 - op_retired / op_spec) * (1 - (stall - " #extra ") / " #width ") + "	\
	    front " + " back,								\
	    "op_retired / op_spec * (1 - (stall - " #extra ") / " #width ")" },		\
	  NULL, counted_on }

#define TWO_SHARES(cpus, base, front, back, caveat) { cpus, base, { front, back }, caveat, NULL }

const struct formula formulas[] = {
	/* From Intel's metrics register, which guests lack. */
	{ ICELAKE, "slots",
	  { TD("td_fe") " - icl_dropped", TD("td_be") " + 5 * icl_clears", "rest", TD("td_ret") },
	  NULL, NULL },
	{ GOLDEN_COVE, "slots",
	  { TD("td_fe") " - glc_dropped", TD("td_be"), "rest", TD("td_ret") }, NULL, NULL },
	{ LION_COVE, "slots",
	  { TD("td_fe"), TD("td_be"), TD("td_bad"), TD("td_ret") }, NULL, NULL },
	{ NULL, "slots", { "td_fe", "td_be", "td_bad", "td_ret" }, NO_CORRECTION, NULL },

	{ NULL, "total_slots",
	  { "fetch_bubbles", "rest", "slots_issued - slots_retired + recovery_bubbles",
	    "slots_retired" }, NULL, NULL },
	TWO_THREADS(HASWELL, "hsw_any"),
	TWO_THREADS(SKYLAKE, "skl_any"),
	ONE_THREAD(HASWELL, "hsw_recovery"),
	ONE_THREAD(SKYLAKE, "skl_recovery"),
	{ ICELAKE, "slots_p",
	  { "undelivered - icl_dropped", "backend_slots + 5 * icl_clears", "rest", "retired" },
	  NULL, ICELAKE },
	{ GOLDEN_COVE, "slots_p",
	  { "undelivered - glc_dropped", "backend_slots", "rest", "retired" }, NULL, GOLDEN_COVE },
	{ LION_COVE, "slots_p",
	  { "undelivered", "backend_slots", "rest", "retired" }, NULL, LION_COVE },

	{ GOLDMONT, "e_clocks",
	  { "glm_fe / 3", "glm_be / 3", "(glm_issued - glm_ret + glm_recovery) / 3",
	    "glm_ret / 3" }, NULL, GOLDMONT },
	{ TREMONT, "e_clocks",
	  { "e_fe / 4", "e_be / 4", "tnt_bad / 4", "grt_ret / 4" }, NULL, TREMONT },
	{ GRACEMONT, "e_clocks",
	  { "e_fe / 5", "e_be / 5", "rest", "grt_ret / 5" }, NULL, GRACEMONT },
	{ CRESTMONT, "e_clocks",
	  { "e_fe / 6", "e_be / 6", "e_bad / 6", "cmt_ret / 6" }, NULL, CRESTMONT },
	{ SKYMONT, "e_clocks",
	  { "skt_fe / 8", "skt_be / 8", "e_bad / 8", "skt_ret / 8" }, NULL, SKYMONT },

	ZEN(ZEN4, 6),
	ZEN(SINCE_ZEN5, 8),

	NEOVERSE(V1, V1, 8, 0, "4 * br_mis_pred", "0"),
	NEOVERSE(V2, V2, 8, 0, "br_mis_pred", "3 * br_mis_pred"),
	/* All revisions need the same events, and a name such as neoverse-n2 has none. */
	NEOVERSE(EARLY_N2, N2, 5, 1, "br_mis_pred", "3 * br_mis_pred"),
	NEOVERSE(LATER_N2, NULL, 5, 0, "br_mis_pred", "3 * br_mis_pred"),
	NEOVERSE(N3, N3, 5, 0, "flush", "0"),
	NEOVERSE(V3, V3, 10, 0, "flush", "0"),
	{ AMPERE_ONE, "cycles",
	  { "rest", "stall_be / 4", "(op_spec - op_retired) / 4", "op_retired / 4" },
	  NULL, AMPERE_ONE },
	{ TAISHAN, "cycles",
	  { "bubbles / 4", "rest", "(inst_spec - inst_retired) / 4", "inst_retired / 4" },
	  NULL, TAISHAN },
	{ OLYMPUS, "cpu_slot",
	  { "plain_fe", "stall_be", "rest", "op_retired / op_spec * (1 - stall)" }, NULL, OLYMPUS },

	/* The two measures of lost slots, over the width of the core. */
	TWO_SHARES(ICELAKE, "clocks", "undelivered / 5", "backend_slots / 5", OF_THE_CORE),
	TWO_SHARES(GOLDEN_COVE, "clocks", "undelivered / 6", "backend_slots / 6", OF_THE_CORE),
	TWO_SHARES(LION_COVE, "clocks", "undelivered / 8", "backend_slots / 8", NULL),
	TWO_SHARES(V1 V2, "cycles", "stall_fe / 8", "stall_be / 8", WITH_MISPREDICTS),
	TWO_SHARES(EARLY_N2, "cycles", "(stall_fe - 1) / 5", "stall_be / 5", WITH_MISPREDICTS),
	TWO_SHARES(LATER_N2 N3, "cycles", "stall_fe / 5", "stall_be / 5", WITH_MISPREDICTS),
	TWO_SHARES(N2, "cycles", NULL, "stall_be / 5", WITH_MISPREDICTS),
	TWO_SHARES(V3, "cycles", "stall_fe / 10", "stall_be / 10", WITH_MISPREDICTS),
	{}
};
