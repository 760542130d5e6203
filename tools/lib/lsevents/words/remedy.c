// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/* Why a machine refuses its events, and what helps. platforms.c has each platform's settings. */

#include "words/answer.h"

/* "SystemCallFilter=" in systemd.exec(5) */
#define FILTERED \
	"a seccomp filter forbids perf_event_open(). Allow it in the sandbox; for a systemd service, add @debug to SystemCallFilter=."
#define NO_CALL \
	"there is no perf_event_open() here. Run outside any emulator, on a kernel with CONFIG_PERF_EVENTS."
#define POLICY \
	"a security policy, such as SELinux's, forbids perf_event_open(). The audit log names the rule to change."
#define NO_PMU \
	"The kernel has no core PMU, so nothing can be counted."
#define OR_A_GUEST \
	"In a virtual machine, the host may hide the PMU."
#define SOME_HYPERVISOR \
	"Most often a hypervisor hides the PMU. Run lsevents on that machine for the cause and the remedy, or name its type of cloud instance with --cpu."
#define PROMISED \
	"The type %s should have counters, so its kernel may lack their driver. Run sudo dmesg | grep -iE 'perf|pmu' for the cause."
#define FROM_ELSEWHERE \
	"This machine has them, so the run may be from another. Run lsevents there for the cause and the remedy, or name it with --cpu."
/* See reprogram_counter() in arch/x86/kvm/pmu.c, and KVM_SET_PMU_EVENT_FILTER in KVM's api.rst. */
#define ANY_CAVEAT \
	"In a virtual machine an event can open and still read 0. KVM, for one, passes an event's code to the host unchanged and may filter it."
#define KVM_CAVEAT \
	"KVM passes an event's code to the host unchanged and may filter it. So it counts what the host's CPU makes of that code, and a filtered event opens but reads 0."

/* The options are in Linux's drivers/perf/Kconfig and arch/powerpc/platforms/Kconfig.cputype. */
static const char *const likely_causes[][2] = {
	{ "x86", "The kernel's log gives the cause: run dmesg | grep 'Performance Events'." },
	{ "POWER",
	  "Most likely the kernel lacks CONFIG_PPC_PERF_CTRS, or is older than the CPU." },
	{ "Arm",
	  "Most likely the device tree has no pmu node, or the kernel lacks CONFIG_ARM_PMU: add the one that is missing."
	},
	{ "MIPS",
	  "Most likely the core has no counters, or the kernel lacks CONFIG_HW_PERF_EVENTS." },
	{ "s390",
	  "Most likely this partition or guest is not authorized to use the counter facility." },
	{ "RISC-V",
	  "Most likely the firmware lacks the SBI PMU extension, or the kernel lacks CONFIG_RISCV_PMU_SBI: update the one or rebuild the other."
	},
};

static const char *likely_cause(const struct lse_arch *arch)
{
	for (size_t i = 0; i < LSE_SIZE(likely_causes); i++) {
		if (lse_same_text(arch->title, likely_causes[i][0]))
			return likely_causes[i][1];
	}

	return "The kernel may lack a driver for this CPU, or CONFIG_PERF_EVENTS.";
}

static const struct lse_arch *machine_arch(const struct lse_machine *machine)
{
	return lse_arch_of(machine->cpuids.at[0]);
}

/* A release of WSL shows a guest even where the machine was only named. */
static bool is_guest(const struct lse_machine *machine)
{
	return machine->guest || lse_is_wsl(machine->release);
}

/* Should this type of instance have a PMU? One that is no guest is bare metal, and so it should. */
static bool is_promised_a_pmu(struct lse_pool *pool, const struct lse_machine *machine)
{
	const struct lse_limits *limits = lse_find_limits(pool, machine);

	if (lse_is_wsl(machine->release) || !machine->instance)
		return false;

	return !machine->guest ||
	       (limits && limits->reach != LSE_NO_PMU && !limits->by_size &&
		!lse_host_of(machine)->on_request);
}

/* The remedy for the type of instance outranks the one for its cloud. */
static const char *how_to_get_pmu(struct lse_pool *pool, const struct lse_machine *machine,
				  const struct lse_arch *arch)
{
	const struct lse_platform *host = lse_host_of(machine);
	const char *own = lse_same_text(arch->title, "Arm") ? host->on_arm : NULL;
	const char *general = own ?: host->all;
	const struct lse_limits *limits = lse_find_limits(pool, machine);

	if (lse_is_wsl(machine->release) || !limits)
		return general;

	return lse_join(pool, limits->says, " ", limits->remedy ?: general);
}

const char *lse_why_no_pmu(struct lse_pool *pool, const struct lse_machine *machine)
{
	if (is_promised_a_pmu(pool, machine))
		return lse_format(pool, NO_PMU " " PROMISED, machine->instance);
	if (!is_guest(machine))
		return lse_format(pool, NO_PMU " %s " OR_A_GUEST,
				  likely_cause(machine_arch(machine)));

	return lse_format(pool,
			  "The CPU has these events, but the hypervisor hides the PMU, so none can be counted. %s",
			  how_to_get_pmu(pool, machine, machine_arch(machine)));
}

/*
 * Return the likely cause if a run shows no PMU on a machine that was not seen running. If its CPU
 * is not known, @arch stands in for that.
 */
static const char *why_likely_no_pmu(struct lse_pool *pool, const struct lse_machine *machine,
				     const struct lse_arch *arch)
{
	if (is_promised_a_pmu(pool, machine))
		return lse_format(pool, PROMISED, machine->instance);
	if (is_guest(machine))
		return lse_format(pool, "Most likely the hypervisor hides the PMU. %s",
				  how_to_get_pmu(pool, machine, arch));
	if (arch->mostly_guests)
		return SOME_HYPERVISOR;
	if (!machine->cpuids.nr)
		return lse_join(pool, likely_cause(arch), " ", OR_A_GUEST);
	if (lse_starts_with(machine->cpuids.at[0], arch->guests ?: "") ||
	    lse_starts_with(lse_model_name(machine->cpuids.at[0]) ?: "", arch->guests ?: ""))
		return SOME_HYPERVISOR;

	return likely_cause(arch);
}

/*
 * Return the likely cause of a run or an error that shows a kernel with no PMU. @arch is that of
 * the run. With @assumed, nothing says that the run is from @machine.
 */
const char *lse_why_no_counters(struct lse_pool *pool, const struct lse_machine *machine,
				const struct lse_mapping *mapping, const struct lse_arch *arch,
				bool assumed)
{
	struct lse_machine likely = *machine;
	const char *why;

	if (mapping->no_pmu)
		return lse_why_no_pmu(pool, machine);
	if (!machine->named && machine->nr_pmus)
		return FROM_ELSEWHERE;

	likely.release = machine->release ?: mapping->release;
	why = why_likely_no_pmu(pool, &likely, arch);
	if (!assumed || lse_is_wsl(likely.release) || strstr(why, "--cpu"))
		return why;

	return lse_format(pool, "%s If the run is from another machine, name that with --cpu.",
			  why);
}

/* Return the remedy for a guest that has a PMU, but not all of its events. */
const char *lse_how_to_get_more(struct lse_pool *pool, const struct lse_machine *machine)
{
	bool varies = machine_arch(machine)->events_vary;
	const char *more = !varies || machine->cloud ? lse_host_of(machine)->more : NULL;
	const struct lse_limits *limits = lse_find_limits(pool, machine);

	/* A size that has all that its cloud gives is not told to grow. */
	if (limits)
		more = limits->remedy ?: limits->reach == LSE_WHOLE_PMU ? NULL : more;

	return more ?: "Count those on a machine that is not virtual.";
}

/* Levels above 2 are distributions'. Documentation/admin-guide/sysctl/kernel.rst has the others. */
static const char *why_paranoid(struct lse_pool *pool, const struct lse_machine *machine)
{
	const char *remedy = "Run sudo sysctl kernel.perf_event_paranoid=2";

	if (lse_same_text(machine->container, "Android"))
		remedy = "Run adb shell setprop security.perf_harden 0";
	else if (machine->container)
		remedy = lse_format(pool, "%s on the host", remedy);

	return lse_format(pool,
			  "kernel.perf_event_paranoid is %d, which forbids you to open any event. %s to count your own programs.",
			  machine->paranoid, remedy);
}

/* Return NULL unless the machine forbids this user to open events. */
const char *lse_why_denied(struct lse_pool *pool, const struct lse_machine *machine)
{
	const struct lse_platform *container = lse_platform_named(machine->container);
	bool no_access = lse_same_text(machine->denied, "EACCES");
	const char *why;

	/* Any other error, such as a lack of descriptors, says nothing of the next attempt. */
	if (!machine->denied || !lse_known_name(machine->denied))
		return NULL;
	if (no_access && machine->paranoid > 2)
		return why_paranoid(pool, machine);

	if (container && container->all &&
	    (!no_access || lse_same_text(machine->container, "Android")))
		why = lse_format(pool, "%s forbids perf_event_open(). %s", machine->container,
				 container->all);
	else if (machine->seccomp && !no_access)
		why = FILTERED;
	else if (lse_same_text(machine->denied, "ENOSYS"))
		why = NO_CALL;
	else
		why = POLICY;

	return lse_join(pool, "You can open no event", ": ", why);
}

const char *lse_hypervisor_caveat(const struct lse_machine *machine)
{
	const struct lse_platform *hypervisor = lse_platform_named(machine->hypervisor);

	if (!machine->guest)
		return NULL;

	return hypervisor && hypervisor->is_kvm ? KVM_CAVEAT : ANY_CAVEAT;
}
