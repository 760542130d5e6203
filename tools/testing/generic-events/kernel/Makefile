# SPDX-License-Identifier: GPL-2.0
obj-$(CONFIG_X86_PMU_SIM) += pmu_sim_boot.o pmu_sim_clock.o pmu_sim_count.o pmu_sim_cpuid.o
obj-$(CONFIG_X86_PMU_SIM) += pmu_sim_irq.o pmu_sim_msr.o
obj-$(CONFIG_SOFT_PMU_SIM) += soft_pmu.o

ifdef CONFIG_PERF_GENERIC_EVENTS_HELPERS
obj-y += kernel_counter.o
obj-$(CONFIG_PERF_GENERIC_EVENTS) += mock_pmu.o read_local.o
endif

ifeq ($(shell grep -c 'void wrmsrq' $(srctree)/arch/x86/include/asm/msr.h),0)
CFLAGS_pmu_sim_boot.o += -DPMU_SIM_SPLIT_MSR_VALUES
endif

ifeq ($(shell grep -c 'void hrtimer_setup.struct' $(srctree)/include/linux/hrtimer.h),0)
CFLAGS_pmu_sim_irq.o += -DPMU_SIM_NO_HRTIMER_SETUP
endif
