// SPDX-License-Identifier: GPL-2.0
/* Tests through kernel/kernel_counter.c: what drivers resolve, and in-kernel events. */

#include "guest.h"

struct counter {
	int err;
	char resolved[256];
	__u64 count;
};

static struct counter kernel_counter(int cpu, __u32 type, __u64 config, __u64 config1)
{
	int fd = open("/sys/kernel/debug/perf_kernel_counter", O_RDWR);
	struct counter counter = {};
	char line[256] = "";
	int len;

	len = snprintf(line, sizeof(line), "%x %x %llx %llx", cpu, type, config, config1);
	if (write(fd, line, len) < 0)
		counter.err = errno;
	else
		expect(read(fd, line, sizeof(line) - 1) > 0 &&
		       sscanf(line, "%255[^\n] %llu", counter.resolved, &counter.count) == 2,
		       "the helper answers %s", line);
	close(fd);

	return counter;
}

static void test_resolved(const struct pmu *pmu)
{
	int compared = 0;

	for (const struct event *event = events; event < events + NR_EVENTS; event++) {
		struct counter generic = kernel_counter(pmu->cpu, event->type, event->config, 0);
		struct counter raw;
		__u64 config[NR_CONFIGS];

		if (generic.err ||
		    !expect(decode_event(pmu, event, config), "%s: no encoding", event->name))
			continue;

		raw = kernel_counter(pmu->cpu, pmu->type, config[0], config[1]);
		expect(!strcmp(generic.resolved, raw.resolved), "%s is '%s', its encoding '%s'",
		       event->name, generic.resolved, raw.resolved);
#ifdef __aarch64__
		expect((__u16)strtoull(strrchr(generic.resolved, ' '), NULL, 16) == config[0],
		       "%s is '%s', and does not program %#llx", event->name, generic.resolved,
		       config[0]);
#elif defined(__loongarch__) || defined(__mips__) || defined(__s390__)
		expect(strtoull(strrchr(generic.resolved, ' '), NULL, 16) && generic.count,
		       "%s is '%s', and runs on no counter", event->name, generic.resolved);
#endif
		compared++;
	}

	expect(compared, "nothing to compare");
	report("%s: the driver resolves %d encodings as it does their events", pmu->name, compared);
}

static void test_routing(const struct pmu *pmu)
{
	__u64 id = (__u64)pmu->type << PERF_PMU_TYPE_SHIFT;

	pin(pmu->cpu);
	for (const struct event *event = events; event < events + NR_EVENTS; event++) {
		__u32 type = event->type ? TYPE_HW_CACHE_PMU : TYPE_HARDWARE_PMU;
		struct counter plain = kernel_counter(pmu->cpu, event->type, event->config, 0);
		struct counter routed = kernel_counter(pmu->cpu, type, id | event->config, 0);

		expect(!strcmp(plain.resolved, routed.resolved), "%s is '%s', but routed '%s'",
		       event->name, plain.resolved, routed.resolved);
	}

	expect(kernel_counter(pmu->cpu, TYPE_HARDWARE_PMU, id, 0).count, "cycles do not count");
	expect(kernel_counter(pmu->cpu, TYPE_HARDWARE_PMU, 999ULL << 32, 0).err == ENOENT,
	       "an unknown PMU does not give ENOENT");
	for (const struct pmu *other = pmus; other < pmus + nr_pmus; other++)
		expect(other == pmu ||
		       kernel_counter(other->cpu, TYPE_HARDWARE_PMU, id, 0).err == ENOENT,
		       "CPU %d does not give ENOENT", other->cpu);

	report("%s: types 6 and 7 work in the kernel", pmu->name);
}

int main(void)
{
	start_tests();
	plan_tests((firmware ? 0 : nr_describing) + (pmus->routable ? nr_pmus : 0));

	for (const struct pmu *pmu = pmus; pmu < pmus + nr_pmus; pmu++) {
		if (pmu->describes && !firmware)
			test_resolved(pmu);
		if (pmu->routable)
			test_routing(pmu);
	}

	finish_tests();
}
