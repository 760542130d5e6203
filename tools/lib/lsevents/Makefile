# SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
# The library. It needs a C compiler and Python 3.6.
#
# $(OUTPUT)liblsevents.a has the internal symbols too, for the program and the tests. The targets
# "public" and "drop-in" make what others take, in $(OUTPUT)public/.

CFLAGS ?= -O2
PYTHON ?= python3
# A cross compiler knows where its own objcopy is.
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

SONAME := liblsevents.so.1
PUBLIC := $(OUTPUT)public/
# The lowest comes first. The suite "layers" reads this line.
LAYERS := base catalog machine mapping judge words api count
SOURCES := $(foreach layer,$(LAYERS),$(sort $(wildcard $(layer)/*.c $(layer)/*/*.c)))
OBJECTS := $(SOURCES:%.c=$(OUTPUT)%.o)
# Their times change when a source comes or goes.
FOLDERS := $(sort $(dir $(SOURCES)))
# compile/NAME.py turns data/NAME/ into NAME-table.h.
TABLES := $(patsubst data/%/,$(OUTPUT)%-table.h,$(wildcard data/*/))

# One object serves the program and both libraries. Only what lsevents.h declares is visible.
# objcopy cannot hide a symbol in an object that was compiled for link-time optimization.
COMPILE = $(CC) -D_GNU_SOURCE -DLSE_EXPORT_API -Wall -Wextra -MMD -MP -iquote . -iquote include \
	-I$(or $(OUTPUT),.) $(CPPFLAGS) $(CFLAGS) -fPIC -fvisibility=hidden \
	-fno-semantic-interposition -ffunction-sections -fdata-sections -fno-lto -c -o $@ $<

$(OUTPUT)liblsevents.a: $(OBJECTS) $(FOLDERS)
	$(RM) $@
	$(AR) qcs $@ $(OBJECTS)

$(OBJECTS): $(OUTPUT)%.o: %.c Makefile | $(TABLES)
	mkdir -p $(@D)
	$(COMPILE)

public: $(PUBLIC)lsevents.h $(PUBLIC)liblsevents.a $(PUBLIC)$(SONAME)
drop-in: $(PUBLIC)lsevents.h $(PUBLIC)lsevents.c

$(PUBLIC)lsevents.h: include/lsevents.h
	install -Dm 644 $< $@

# The API gives neither the title nor the sources of a fact, which would be a fifteenth of the
# library. So the file that holds the facts is compiled again, with a table that lacks them.
PUBLIC_OBJECTS := $(OBJECTS:$(OUTPUT)catalog/meaning.o=$(PUBLIC)meaning.o)

$(PUBLIC)meanings-table.h: $(OUTPUT)meanings-table.h Makefile
	mkdir -p $(@D)
	printf '#undef CITATIONS\n#define CITATIONS\n' | cat $< - >$@

$(PUBLIC)meaning.o: catalog/meaning.c $(PUBLIC)meanings-table.h | $(TABLES)
	$(COMPILE) -iquote $(@D)

# Once the objects are linked into one, their hidden symbols can be made local. That includes the
# compiler's own helpers, so those must leave the groups that a later link would discard.
$(PUBLIC)lsevents.o: $(PUBLIC_OBJECTS) $(FOLDERS)
	$(CC) $(CFLAGS) -fno-lto -r -nostdlib -o $@ $(PUBLIC_OBJECTS)
	$(OBJCOPY) --localize-hidden --remove-section=.group $@

$(PUBLIC)liblsevents.a: $(PUBLIC)lsevents.o
	$(AR) rcs $@ $<

# Packed relocations make the library smaller and quicker to load. They need glibc 2.36.
PACK_RELOCS ?= -Wl,-z,pack-relative-relocs
CAN_PACK = $(shell echo '_Static_assert(__GLIBC_PREREQ(2, 36), "");' | $(CC) -include features.h \
	-shared -Wl,--fatal-warnings $(PACK_RELOCS) -xc -o /dev/null - 2>/dev/null && echo 1)

# --gc-sections drops what only the program calls.
$(PUBLIC)$(SONAME): $(PUBLIC_OBJECTS) $(FOLDERS) liblsevents.map
	$(CC) $(CFLAGS) $(filter-out -static -pie,$(LDFLAGS)) -shared -Wl,-soname,$(SONAME) \
		-Wl,--version-script,liblsevents.map,--gc-sections,-Bsymbolic-functions \
		$(if $(CAN_PACK),$(PACK_RELOCS)) -o $@ $(PUBLIC_OBJECTS)

$(PUBLIC)lsevents.c: $(SOURCES) $(wildcard */*.h */*/*.h) $(FOLDERS) $(TABLES) \
		$(PUBLIC)meanings-table.h
	$(PYTHON) -B compile/drop_in.py $(or $(OUTPUT),.) $(SOURCES) >$@

.SECONDEXPANSION:
$(TABLES): $(OUTPUT)%-table.h: data/% $$(wildcard data/%/*) $(wildcard compile/*.py)
	mkdir -p $(@D)
	$(PYTHON) -B compile/$*.py $(filter-out %/README,$(sort $(wildcard data/$*/*))) >$@

.PHONY: drop-in public
.DELETE_ON_ERROR:
-include $(OBJECTS:.o=.d) $(PUBLIC)meaning.d
