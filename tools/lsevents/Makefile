# SPDX-License-Identifier: GPL-2.0
# lsevents and its library. It needs a C compiler, Python 3.6, pkg-config and Jansson.

PROGRAM ?= lsevents
OUTPUT ?= $(PROGRAM).obj/
PREFIX ?= /usr/local
CFLAGS ?= -O2
PKG_CONFIG ?= pkg-config
PYTHON ?= python3
export PREFIX DESTDIR LIBDIR

LIBRARY := ../lib/lsevents
VERSION := $(shell sed -n '1s/.*(\(.*\)).*/\1/p' debian/changelog)
SOURCES := $(filter-out bpf/%,$(wildcard *.c */*.c */*/*.c */*/*/*.c))
LDLIBS := $(shell $(PKG_CONFIG) --libs jansson) -lm
INCLUDES := -iquote . -iquote $(LIBRARY) -iquote $(LIBRARY)/include $(shell $(PKG_CONFIG) --cflags jansson)

all: $(PROGRAM)

include bpf/Makefile.inc

OBJECTS := $(SOURCES:%.c=$(OUTPUT)%.o)
# The way back from the library's folder. An absolute path could have spaces.
FROM_LIBRARY := $(if $(filter /%,$(OUTPUT)),,../../lsevents/)

$(PROGRAM): $(OBJECTS) $(OUTPUT)lib/liblsevents.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(OBJECTS): $(OUTPUT)%.o: %.c Makefile debian/changelog
	mkdir -p $(@D)
	$(CC) -D_GNU_SOURCE -DVERSION='"$(VERSION)"' -Wall -Wextra -Wno-unused-parameter -MMD -MP \
		$(INCLUDES) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(OUTPUT)lib/liblsevents.a: FORCE
	$(MAKE) -C $(LIBRARY) OUTPUT=$(FROM_LIBRARY)$(@D)/

# These come after the program's library, as they are made of the same objects and tables.
drop-in public: $(OUTPUT)lib/liblsevents.a
	$(MAKE) -C $(LIBRARY) OUTPUT=$(FROM_LIBRARY)$(<D)/ $@

# The shell expands these, as a path can have any character. LIBDIR may be relative to PREFIX.
TOP = "$$DESTDIR$$PREFIX"
SET_LIB = lib=$${LIBDIR:-lib}; case $$lib in /*) ;; *) lib=$$PREFIX/$$lib ;; esac
LIB = "$$DESTDIR$$lib"
PUBLIC := $(OUTPUT)lib/public
# A program finds a library outside the system's folders only if it is linked with that path.
# No such path can have a comma or a colon.
SET_RPATH = case $${lib%/} in /lib | /lib?? | /usr/lib | /usr/lib?? | /usr/lib/*-linux-* | *[,:]*) \
	rpath= ;; *) rpath='-Wl,-rpath,$${libdir} ' ;; esac
SET_MODULE = module=$$DESTDIR$$($(PYTHON) $(LIBRARY)/python/place.py "$$PREFIX")/lsevents || exit
# Each function's name leads to the library's manual page.
MAN_LINKS := $(shell sed -n 's/.*\(lsevents_.*\);/\1.3/p' $(LIBRARY)/liblsevents.map)

install: $(PROGRAM) public
	install -D $< $(TOP)/bin/lsevents
	install -Dm 644 lsevents.1 $(TOP)/share/man/man1/lsevents.1
	install -Dm 644 completion/bash $(TOP)/share/bash-completion/completions/lsevents
	install -Dm 644 completion/zsh $(TOP)/share/zsh/site-functions/_lsevents
	install -Dm 644 $(PUBLIC)/lsevents.h $(TOP)/include/lsevents.h
	install -Dm 644 $(LIBRARY)/liblsevents.3 $(TOP)/share/man/man3/liblsevents.3
	for link in $(MAN_LINKS); do ln -sf liblsevents.3 $(TOP)/share/man/man3/$$link || exit; done
	$(SET_LIB); install -Dm 644 -t $(LIB) $(PUBLIC)/liblsevents.a && \
		install -t $(LIB) $(PUBLIC)/liblsevents.so.1 && \
		ln -sf liblsevents.so.1 $(LIB)/liblsevents.so
	$(SET_LIB); $(SET_RPATH); \
		{ printf '%s\n' "prefix=$$PREFIX" "libdir=$$lib" | sed 's/[ "#'\''\\]/\\&/g' && \
		sed "/^#/d; s/@VERSION@/$(VERSION)/; s/@RPATH@/$$rpath/" $(LIBRARY)/liblsevents.pc.in; } | \
		install -Dm 644 /dev/stdin $(LIB)/pkgconfig/liblsevents.pc
	$(SET_LIB); $(SET_MODULE); \
		install -Dm 644 -t "$$module" $(addprefix $(LIBRARY)/python/lsevents/,__init__.py py.typed) && \
		ln -sfr $(LIB)/liblsevents.so.1 "$$module"

uninstall:
	rm -f $(addprefix $(TOP)/,bin/lsevents include/lsevents.h $(addprefix share/,man/man1/lsevents.1 \
		man/man3/liblsevents.3 bash-completion/completions/lsevents zsh/site-functions/_lsevents))
	for link in $(MAN_LINKS); do rm -f $(TOP)/share/man/man3/$$link || exit; done
	$(SET_LIB); rm -f $(addprefix $(LIB)/,liblsevents.a liblsevents.so liblsevents.so.1 \
		pkgconfig/liblsevents.pc)
	$(SET_MODULE); rm -rf "$$module"

clean:
	rm -rf $(PROGRAM) $(OUTPUT)

.PHONY: all drop-in public install uninstall clean FORCE
-include $(OBJECTS:.o=.d)
