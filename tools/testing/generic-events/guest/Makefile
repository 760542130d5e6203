# SPDX-License-Identifier: GPL-2.0
# The guest's programs, built into ROOT on top of the library in SELFTESTS.

CFLAGS := -O2 -Wall -Werror -D_GNU_SOURCE -D__SANE_USERSPACE_TYPES__ -I$(SELFTESTS) -I.
LDFLAGS := -static -s
BIN := $(ROOT)/usr/bin
PROGRAMS := $(patsubst %.c,$(BIN)/%,$(filter-out init.c,$(notdir $(wildcard *.c counting/*.c))))
SCRIPTS := $(patsubst %.sh,$(BIN)/%,$(filter-out setup.sh,$(wildcard *.sh)))

# The programs that count, and the workloads for them.
vpath %.c counting

all: $(ROOT)/init $(BIN)/example $(PROGRAMS) $(SCRIPTS)

.INTERMEDIATE: $(ROOT)/tmp/lib.o
$(ROOT)/tmp/lib.o: $(SELFTESTS)/lib.c
	$(COMPILE.c) -o $@ $<

$(PROGRAMS): $(BIN)/%: %.c $(ROOT)/tmp/lib.o
	$(LINK.c) -o $@ $^

$(ROOT)/init: init.c
	$(LINK.c) -o $@ $<

# With no definitions or include path: those who copy the sample will use none.
$(BIN)/example: $(SAMPLE)
	$(CC) -O2 -Wall -Wextra -Werror $(LDFLAGS) -o $@ $<

$(SCRIPTS): $(BIN)/%: %.sh
	install $< $@
