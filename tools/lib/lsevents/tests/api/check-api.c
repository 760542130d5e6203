// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/*
 * check-api arguments|threads|attrs|evidence|pairs, or check-api print CPU: use lsevents.h as a
 * stranger would. SYSFS_PATH must have the hybrid machine of suites/library.sh.
 */

#include <err.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <lsevents.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NR_THREADS	8
#define SIZE		sizeof(struct lsevents_options)
#define expect(holds)	expect_in(__LINE__, holds)
#define OPTIONS(...)	(&(struct lsevents_options) { .size = SIZE, __VA_ARGS__ })

#define ARM_DUMP(release)								\
	"lsevents-dump 1\ncpuid 0x410fd030\ncpuid 0x410fd080\nmixed yes\nrelease " release	\
	"\npmu armv8_cortex_a53\ncpus 0-1\ncore 0x410fd030\ntype 8\ncommon inst_retired\n"	\
	"pmu armv8_cortex_a72\ncpus 2-3\ncore 0x410fd080\ntype 9\ncommon inst_retired\nend-of-dump\n"

static __thread struct lsevents_message said;
/* Events need their machines, so these stay open. */
static struct lsevents_machine *kept[64];
static int nr_kept;

static void expect_in(int line, bool holds)
{
	if (!holds)
		errx(1, "line %d: %s", line, said.text);
}

static struct lsevents_machine *machine_of(const char *cpu)
{
	bool is_text = cpu && strchr(cpu, '\n');

	expect(!lsevents_open(&kept[nr_kept], OPTIONS(.cpu = is_text ? NULL : cpu,
						      .text = is_text ? cpu : NULL), &said));

	return kept[nr_kept++];
}

/* No generic event has an underscore in its name. */
static const struct lsevents_event *find(struct lsevents_machine *machine, int pmu,
					 const char *name)
{
	const struct lsevents_event *event;

	expect(!(strchr(name, '_') ? lsevents_find_measure : lsevents_find_generic)
			(machine, pmu, name, &event, &said));

	return event;
}

static bool says(int got, int wanted, const char *words)
{
	bool right = got == wanted && strstr(said.text, words);

	if (right)
		*said.text = '\0';

	return right;
}

static void check_options(void)
{
	struct {
		struct lsevents_options known;
		long later;
	} longer = { { .size = sizeof(longer), .cpu = "zen4" }, 0 };
	struct lsevents_machine *machine = machine_of(NULL);
	char *huge = calloc(5, 1 << 20);

	expect(says(lsevents_open(NULL, NULL, &said), -EINVAL, "NULL"));
	expect(lsevents_open(&machine, OPTIONS(.cpu = "no such"), NULL) < 0 && !machine);
	expect(says(lsevents_open(&machine, OPTIONS(.cpu = "zen4/big"), &said), -ENOENT, "type"));
	expect(says(lsevents_open(&machine, OPTIONS(.cpu = "zen4@\033x"), &said), -EINVAL, "'?x'"));
	expect(says(lsevents_open(&machine, OPTIONS(.flags = 2), &said), -EINVAL, "flags"));
	expect(says(lsevents_open(&machine, OPTIONS(.text = ""), &said), -ENODATA, "no CPU"));
	expect(says(lsevents_open(&machine, OPTIONS(.cpu = "p6", .text = ""), &said), -EINVAL,
		    "both"));
	memset(huge, 'x', (5 << 20) - 1);
	expect(says(lsevents_open(&machine, OPTIONS(.text = huge), &said), -EFBIG, "4096 KiB"));
	free(huge);

	expect(!lsevents_open(&machine, &longer.known, &said));
	expect(!strcmp(lsevents_cpu(machine), "zen4"));
	lsevents_close(machine);
	longer.later = 1;
	expect(says(lsevents_open(&machine, &longer.known, &said), -E2BIG, "later"));
	longer.known.size = 0;
	expect(says(lsevents_open(&machine, &longer.known, &said), -EINVAL, "sizeof"));
}

static int try_counter(struct lsevents_machine *machine, const char *list, unsigned long flags,
		       long pid)
{
	struct lsevents_counter_options options = { sizeof(options), flags, pid };
	struct lsevents_counter *counter;
	int err = lsevents_counter_open(&counter, machine, list, &options, &said);

	expect(!err == !!counter);
	lsevents_counter_close(counter);

	return err;
}

/* The machine lacks branches, so no event is opened. */
static void check_counter(void)
{
	struct lsevents_counter *counter;
	char many[65 * 3 + 1] = "";

	for (int i = 0; i < 65; i++)
		strcat(many, "r1,");
	expect(says(try_counter(NULL, many, 0, 0), -E2BIG, "limit of 64"));
	expect(says(try_counter(NULL, NULL, 0, 0), -EINVAL, "NULL"));
	expect(says(try_counter(NULL, " ,\r\n", 0, 0), -EINVAL, "no event"));
	expect(says(try_counter(NULL, "cycles,cycle", 0, 0), -ENOENT, "'cycle' is no"));
	expect(says(try_counter(NULL, "r11223344556677889", 0, 0), -ENOENT, "is no generic"));
	expect(says(try_counter(NULL, "cycles:k", 0, 0), -EINVAL, "modifier"));
	expect(says(try_counter(NULL, "uncore/event=1/", 0, 0), -ENOENT, "no core PMU"));
	expect(says(try_counter(NULL, "cycles", 16, 0), -EINVAL, "flags"));
	expect(says(try_counter(NULL, "cycles", 0, -1), -EINVAL, "number of a process"));
	expect(says(try_counter(NULL, "cycles", LSEVENTS_COUNT_FROM_EXEC, 0), -EINVAL, "a pid"));
	expect(says(try_counter(machine_of("zen4"), "cycles", 0, 0), -EINVAL, "runs on"));

	expect(!lsevents_counter_open(&counter, NULL, " Branches,\r\n", NULL, &said));
	expect(lsevents_counter_stop(counter) == -EINVAL && !lsevents_counter_start(counter));
	expect(lsevents_counter_start(counter) == -EINVAL);
	expect(lsevents_counter_reset(counter) == -EINVAL && !lsevents_counter_stop(counter));
	expect(says(lsevents_counter_why(counter, 0, &said), LSEVENTS_NO_COUNT, "Branches has no"));
	expect(lsevents_counter_value(counter, 0) == -ENOENT);
	expect(lsevents_event_state(lsevents_counter_event(counter, 0, 1)) == LSEVENTS_MISSING);
	for (int wrong = -1; wrong < 100; wrong += 100) {
		expect(!lsevents_counter_name(counter, wrong));
		expect(!lsevents_counter_event(counter, 0, wrong));
		expect(lsevents_counter_value(counter, wrong) == -EINVAL);
		expect(lsevents_counter_value_on(counter, 0, wrong) == -EINVAL);
		expect(lsevents_counter_quality(counter, wrong) == -EINVAL);
	}
	lsevents_counter_close(counter);

	expect(lsevents_counter_start(NULL) == -EINVAL && lsevents_counter_stop(NULL) == -EINVAL);
	expect(lsevents_counter_reset(NULL) == -EINVAL && !lsevents_counter_name(NULL, 0));
	expect(lsevents_counter_value(NULL, 0) == -EINVAL && !lsevents_counter_event(NULL, 0, 0));
	expect(lsevents_counter_value_on(NULL, 0, 0) == -EINVAL);
}

static void check_arguments(void)
{
	struct lsevents_machine *machine = machine_of("skylake");
	const struct lsevents_event *cycles = find(machine, 0, "cycles"), *event = cycles;
	struct perf_event_attr attr;

	check_options();
	check_counter();
	lsevents_close(NULL);
	expect(!lsevents_cpu(NULL) && !lsevents_release(NULL) && !lsevents_note(NULL, 0));
	expect(lsevents_nr_pmus(NULL) == -EINVAL && !lsevents_pmu_name(NULL, 0));
	expect(!lsevents_pmu_cpus(NULL, 0) && lsevents_pmu_has_cpu(NULL, 0, 0) == -EINVAL);
	expect(lsevents_pmu_has_cpu(machine, 0, -1) == -EINVAL);
	expect(!lsevents_event_name(NULL) && !lsevents_event_label(NULL));
	expect(!lsevents_event_meaning(NULL) && !lsevents_event_caveat(NULL));
	expect(!lsevents_event_why_missing(NULL) && !lsevents_event_advice(NULL));
	expect(!lsevents_event_instead(NULL, 0) && !lsevents_event_encoding(NULL, 0));
	expect(lsevents_event_state(NULL) == -EINVAL && lsevents_event_trust(NULL) == -EINVAL);
	expect(lsevents_event_certainty(NULL) == -EINVAL && lsevents_event_fit(NULL) == -EINVAL);
	expect(lsevents_event_nr_parts(NULL) == -EINVAL);
	expect(lsevents_event_is_wider(NULL) == -EINVAL && !lsevents_event_rests_on(NULL, &said));

	for (int wrong = -1; wrong < 100; wrong += 100) {
		expect(!lsevents_pmu_name(machine, wrong) && !lsevents_pmu_cpus(machine, wrong));
		expect(!lsevents_generic_name(wrong) && !lsevents_measure_name(wrong));
		expect(!lsevents_note(machine, wrong) && !lsevents_event_instead(cycles, wrong));
		expect(says(lsevents_find_generic(machine, wrong, "cycles", &event, &said), -EINVAL,
			    "no PMU") && !event);
		expect(says(lsevents_event_attr(cycles, wrong, &attr, &said), -EINVAL, "no part"));
	}
	expect(says(lsevents_find_generic(NULL, 0, "cycles", &event, &said), -EINVAL, "NULL"));
	expect(says(lsevents_find_generic(machine, 0, NULL, &event, &said), -EINVAL, "NULL"));
	expect(says(lsevents_find_measure(machine, 0, "cycles", NULL, &said), -EINVAL, "NULL"));
	expect(says(lsevents_find_generic(machine, 0, "\n", &event, &said), -ENOENT, "'?' is no"));
	expect(says(lsevents_find_measure(machine, 0, "LLC-loads", &event, &said), -ENOENT,
		    "no measure"));
	expect(says(lsevents_event_attr(NULL, 0, &attr, &said), -EINVAL, "NULL"));
	expect(says(lsevents_event_attr(cycles, 0, NULL, &said), -EINVAL, "NULL"));
	expect(says(lsevents_divide(cycles, NULL, &said), -EINVAL, "NULL"));
	expect(says(lsevents_compare(NULL, cycles, &said), -EINVAL, "NULL"));
	expect(find(machine, 0, "CPU-Cycles") == cycles);
}

static bool opens_as(const struct lsevents_event *event, __u32 type, __u64 config, __u64 config1)
{
	struct perf_event_attr attr = { .config1 = 1, .disabled = 1 };

	expect(!lsevents_event_attr(event, 0, &attr, &said));
	snprintf(said.text, sizeof(said.text), "got %u, %#llx and %#llx", attr.type,
		 (unsigned long long)attr.config, (unsigned long long)attr.config1);

	return attr.type == type && attr.config == config && attr.config1 == config1 &&
	       attr.disabled;
}

static void check_attrs(void)
{
	struct lsevents_machine *here = machine_of(NULL), *named = machine_of("alderlake/atom");
	const struct lsevents_event *broken = find(machine_of("N100@6.12"), 0, "LLC-load-misses");
	const struct lsevents_event *missing = find(machine_of("zen3"), 0, "LLC-load-misses");
	struct perf_event_attr attr;

	/* The PMUs are in the order of their names. */
	expect(lsevents_nr_pmus(here) == 2 && !strcmp(lsevents_pmu_cpus(here, 0), "2-3,6"));
	for (int cpu = 0; cpu < 8; cpu++)
		expect(lsevents_pmu_has_cpu(here, 0, cpu) == (0x4c >> cpu & 1));
	expect(opens_as(find(here, 0, "cycles"), 0, 10ULL << 32, 0));
	expect(opens_as(find(here, 1, "LLC-load-misses"), 3, 4ULL << 32 | 0x10002, 0));
	expect(opens_as(find(here, 0, "mispredicted_branches"), 10, 0xc5, 0));
	expect(lsevents_event_certainty(find(here, 0, "cycles")) == LSEVENTS_EXACT);

	expect(says(lsevents_event_attr(find(named, 0, "cycles"), 0, &attr, &said), -ENODEV,
		    "cpu_atom"));
	expect(lsevents_pmu_has_cpu(named, 0, 0) == -ENODEV);
	expect(opens_as(find(machine_of(ARM_DUMP("6.6.1")), 1, "instructions"), 0,
			9ULL << 32 | 1, 0));
	expect(opens_as(find(machine_of(ARM_DUMP("6.1.1")), 1, "instructions"), 9, 0x08, 0));

	expect(lsevents_event_trust(broken) == LSEVENTS_BROKEN && opens_as(broken, 3, 0x10002, 0));
	expect(opens_as(lsevents_event_instead(broken, 0), PERF_TYPE_RAW, 0x20d2, 0));
	expect(lsevents_event_trust(lsevents_event_instead(broken, 0)) == LSEVENTS_OK);
	expect(says(lsevents_event_attr(missing, 0, &attr, &said), -ENOENT, "no mapping"));
	expect(!lsevents_event_label(missing) && lsevents_event_instead(missing, 0));
}

static void check_evidence(void)
{
	struct lsevents_machine *intel = machine_of("skylake"), *amd = machine_of("zen3");
	const struct lsevents_event *other = find(intel, 0, "iTLB-loads");
	const struct lsevents_event *missing = find(amd, 0, "LLC-loads");

	expect(lsevents_event_is_wider(find(intel, 0, "LLC-loads")) == 1);
	expect(lsevents_event_trust(other) == LSEVENTS_MISLEADING);
	expect(!lsevents_event_is_wider(other) && !lsevents_event_is_wider(missing));

	expect(!strcmp(lsevents_event_rests_on(other, &said), "list"));
	expect(strstr(said.text, "rests on documents"));
	expect(!strcmp(lsevents_event_rests_on(missing, NULL), "nothing"));
	expect(!lsevents_event_rests_on(find(intel, 0, "loads_past_llc"), &said));
}

static void check_pairs(void)
{
	struct lsevents_machine *intel = machine_of("skylake"), *amd = machine_of("zen3");
	const struct lsevents_event *misses = find(intel, 0, "branch-misses");
	const struct lsevents_event *branches = find(intel, 0, "branches");

	expect(says(lsevents_divide(misses, branches, &said), LSEVENTS_RATE, "true miss rate"));
	expect(says(lsevents_divide(branches, misses, &said), LSEVENTS_NO_RATE, "no miss rate"));
	expect(says(lsevents_divide(find(intel, 0, "mispredicted_branches"), branches, &said),
		    LSEVENTS_RATE, "true miss rate"));
	expect(says(lsevents_divide(find(intel, 0, "iTLB-load-misses"),
				    find(intel, 0, "iTLB-loads"), &said),
		    LSEVENTS_NO_RATE, "misses by hits"));
	expect(says(lsevents_divide(misses, find(amd, 0, "branches"), &said), LSEVENTS_NO_RATE,
		    "different machines"));
	expect(says(lsevents_compare(branches, find(amd, 0, "branches"), &said), LSEVENTS_SAME,
		    "same"));
	expect(says(lsevents_compare(find(intel, 0, "cache-misses"), find(amd, 0, "cache-misses"),
				     &said), LSEVENTS_DIFFERENT, "Do not compare"));
	expect(says(lsevents_compare(misses, find(amd, 0, "LLC-loads"), &said), LSEVENTS_DIFFERENT,
		    "LLC-loads is missing"));
	expect(lsevents_compare(misses, misses, NULL) == LSEVENTS_SAME);
}

static void *ask_all(void *shared)
{
	const struct lsevents_event *cycles = find(shared, 0, "cycles"), *event;
	struct lsevents_machine *own;

	for (int i = 0; lsevents_measure_name(i); i++)
		expect(!lsevents_find_measure(shared, 0, lsevents_measure_name(i), &event, &said));
	expect(!lsevents_open(&own, NULL, &said));
	for (int i = 0; lsevents_generic_name(i); i++) {
		event = find(shared, 0, lsevents_generic_name(i));
		expect(lsevents_compare(event, find(own, 1, lsevents_generic_name(i)), &said) >= 0);
		expect(lsevents_divide(event, cycles, &said) >= 0);
	}
	lsevents_close(own);

	return (void *)event;
}

/* The host may forbid events, and its kernel may refuse the mock's. */
static void *count_some(void *shared)
{
	int err = try_counter(shared, "cycles,LLC-load-misses,loads_past_llc,r11", 0, 0);

	expect(!err || err == -EACCES);

	return NULL;
}

static void check_threads(void)
{
	struct lsevents_machine *shared = machine_of("m5"), *host = machine_of(NULL);
	pthread_t threads[NR_THREADS];
	void *last[NR_THREADS];

	for (int i = 0; i < NR_THREADS; i++)
		expect(!pthread_create(&threads[i], NULL, ask_all, shared));
	for (int i = 0; i < NR_THREADS; i++)
		expect(!pthread_join(threads[i], &last[i]) && last[i] == last[0]);

	for (int i = 0; i < NR_THREADS; i++)
		expect(!pthread_create(&threads[i], NULL, count_some, host));
	for (int i = 0; i < NR_THREADS; i++)
		expect(!pthread_join(threads[i], NULL));
}

static void print_parts(const struct lsevents_event *event)
{
	for (int part = 0; part < lsevents_event_nr_parts(event); part++) {
		struct perf_event_attr attr;

		if (!lsevents_event_attr(event, part, &attr, NULL) && attr.type == PERF_TYPE_RAW)
			printf("raw %s %llu %llu\n", lsevents_event_encoding(event, part),
			       (unsigned long long)attr.config, (unsigned long long)attr.config1);
	}
}

/* A line for each event that is present, and one for each encoding that is opened as it is. */
static void print_machine(struct lsevents_machine *machine)
{
	static const char *const trusts[] = { "broken", "misleading", "unknown", "ok" };
	static const char *const certainties[] = { "ambiguous", "predicted", "exact" };
	const struct lsevents_event *event;

	for (int pmu = 0; pmu < lsevents_nr_pmus(machine); pmu++) {
		for (int i = 0; lsevents_generic_name(i); i++) {
			event = find(machine, pmu, lsevents_generic_name(i));
			if (lsevents_event_state(event) == LSEVENTS_PRESENT)
				printf("event %s %s %s %s %s %s %s\n",
				       lsevents_pmu_name(machine, pmu), lsevents_event_name(event),
				       lsevents_event_encoding(event, 0),
				       trusts[lsevents_event_trust(event)],
				       certainties[lsevents_event_certainty(event)],
				       lsevents_event_label(event), lsevents_event_meaning(event));
			for (int j = 0; lsevents_event_instead(event, j); j++)
				print_parts(lsevents_event_instead(event, j));
		}
		for (int i = 0; lsevents_measure_name(i); i++) {
			expect(!lsevents_find_measure(machine, pmu, lsevents_measure_name(i),
						      &event, &said));
			print_parts(event);
		}
	}
}

int main(int argc, char **argv)
{
	if (argc == 3 && !strcmp(argv[1], "print"))
		print_machine(machine_of(argv[2]));
	else if (argc == 2 && !strcmp(argv[1], "arguments"))
		check_arguments();
	else if (argc == 2 && !strcmp(argv[1], "attrs"))
		check_attrs();
	else if (argc == 2 && !strcmp(argv[1], "evidence"))
		check_evidence();
	else if (argc == 2 && !strcmp(argv[1], "pairs"))
		check_pairs();
	else if (argc == 2 && !strcmp(argv[1], "threads"))
		check_threads();
	else
		errx(2, "unknown check");

	while (nr_kept)
		lsevents_close(kept[--nr_kept]);

	return 0;
}
