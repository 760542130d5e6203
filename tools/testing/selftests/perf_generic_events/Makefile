# SPDX-License-Identifier: GPL-2.0
CFLAGS += -O2 -Wall -D__SANE_USERSPACE_TYPES__
LOCAL_HDRS := $(wildcard *.h)

TEST_GEN_PROGS := $(patsubst %.c,%,$(wildcard *_test.c))

# User space can read the PMU's registers only on x86.
ifeq ($(filter x86% i%86,$(or $(ARCH),$(shell uname -m))),)
TEST_GEN_PROGS := $(filter-out registers_test,$(TEST_GEN_PROGS))
else
CFLAGS += -DTEST_X86
endif

include ../lib.mk

$(TEST_GEN_PROGS): lib.c
