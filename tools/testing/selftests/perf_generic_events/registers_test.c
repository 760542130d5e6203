// SPDX-License-Identifier: GPL-2.0
/*
 * An encoding, opened as a raw event, sets the x86 PMU's registers as its
 * generic event does. Nothing else may start or stop events meanwhile.
 */

#include <cpuid.h>

#include "lib.h"

#define SELECT_ENABLE	0x400000
#define CCCR_ENABLE	0x1000
#define MAX_REGS	128

/* If they select events, the registers have the bit @enable. */
struct bank {
	__u32 base, count, stride, enable;
};

static const struct bank intel[] = {
	{ 0x186, 10, 1, SELECT_ENABLE },	/* event selects */
	{ 0x1901, 16, 4, SELECT_ENABLE },	/* the same, since version 6 */
	{ 0x38d, 1, 1 },			/* fixed counter control */
	{ 0x1a6, 2, 1 },			/* offcore response */
	{ 0x3e0, 4, 1 },			/* offmodule response */
	{}
};

static const struct bank netburst[] = {
	{ 0x360, 18, 1, CCCR_ENABLE },
	{ 0x3a0, 83, 1 },			/* ESCRs, and the choice of a PEBS metric */
	{}
};

static const struct bank knights_corner[] = {
	{ 0x28, 2, 1, SELECT_ENABLE },
	{}
};

static const struct bank amd[] = {
	{ 0xc0010000, 4, 1, SELECT_ENABLE },
	{ 0xc0010200, 6, 2, SELECT_ENABLE },
	{}
};

struct snapshot {
	__u32 msr[MAX_REGS];
	__u64 value[MAX_REGS];
};

static const struct bank *banks;

/* A register that this CPU lacks reads as 0, and so does a disabled select. */
static struct snapshot snapshot(int msr_fd)
{
	struct snapshot shot = {};
	int n = 0;

	for (const struct bank *bank = banks; bank->count; bank++) {
		for (__u32 i = 0; i < bank->count; i++, n++) {
			__u64 value;

			shot.msr[n] = bank->base + i * bank->stride;
			if (pread64(msr_fd, &value, sizeof(value), shot.msr[n]) == sizeof(value) &&
			    (value & bank->enable) == bank->enable)
				shot.value[n] = value;
		}
	}

	return shot;
}

static struct snapshot while_open(struct perf_event_attr attr, int cpu, int msr_fd,
				  const char *name)
{
	int fd = open_event(attr, -1, cpu, -1);
	struct snapshot during = snapshot(msr_fd), after;

	if (expect(fd >= 0, "%s: type %u does not open: %d", name, attr.type, fd))
		close(fd);

	after = snapshot(msr_fd);
	expect(memcmp(&during, &after, sizeof(after)), "%s: no register changed", name);

	return during;
}

static void test_pmu(const struct pmu *pmu, int msr_fd)
{
	int compared = 0;

	for (const struct event *event = events; event < events + NR_EVENTS; event++) {
		struct perf_event_attr attr = make_attr(event->type, event->config);
		struct snapshot generic, raw;
		__u64 config[NR_CONFIGS];

		if (try_open(attr, pmu->cpu) ||
		    !expect(decode_event(pmu, event, config), "%s: no encoding", event->name))
			continue;

		generic = while_open(attr, pmu->cpu, msr_fd, event->name);
		raw = while_open(raw_attr(pmu, config), pmu->cpu, msr_fd, event->name);
		for (int n = 0; n < MAX_REGS; n++)
			expect(generic.value[n] == raw.value[n],
			       "%s: MSR %#x is %#llx, but %#llx for the encoding", event->name,
			       raw.msr[n], generic.value[n],
			       raw.value[n]);
		compared++;
	}

	expect(compared, "nothing to compare");
	report("%s: %d encodings program what their events do", pmu->name, compared);
}

static int open_msr(int cpu)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "/dev/cpu/%d/msr", cpu);

	return open(path, O_RDONLY);
}

static const struct bank *find_banks(void)
{
	unsigned int eax, ebx, ecx, edx, family;

	__cpuid(0, eax, ebx, ecx, edx);
	if (ebx == signature_AMD_ebx || !memcmp(&ebx, "Hygo", 4))
		return amd;

	__cpuid(1, eax, ebx, ecx, edx);
	family = (eax >> 8 & 0xf) + (eax >> 20 & 0xff);

	return family == 0xf ? netburst : family == 0xb ? knights_corner : intel;
}

int main(void)
{
	banks = find_banks();

	start_tests();
	if (!exists("/dev/cpu/%d/msr", nr_cpus - 1))
		ksft_exit_skip("needs /dev/cpu/N/msr: run modprobe msr\n");
	plan_tests(nr_describing);

	for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus; pmu++) {
		if (pmu->describes) {
			int msr_fd = open_msr(pmu->cpu);

			expect(msr_fd >= 0, "cannot open the MSRs of CPU %d", pmu->cpu);
			test_pmu(pmu, msr_fd);
			close(msr_fd);
		}
	}

	finish_tests();
}
