# SPDX-License-Identifier: GPL-2.0
# lsevents alone. It needs a C compiler, pkg-config, libsmartcols and Jansson.

PROGRAM ?= lsevents
PREFIX ?= /usr/local
CFLAGS ?= -O2
PKG_CONFIG ?= pkg-config
export PREFIX DESTDIR

$(PROGRAM): $(wildcard *.[ch] catalogue/*) Makefile
	$(CC) -D_GNU_SOURCE -Wall -Wextra $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c,$^) \
		$(shell $(PKG_CONFIG) --cflags --libs smartcols jansson)

install: $(PROGRAM)
	install -D $< "$$DESTDIR$$PREFIX/bin/lsevents"
	install -Dm 644 lsevents.1 "$$DESTDIR$$PREFIX/share/man/man1/lsevents.1"

clean:
	rm -f $(PROGRAM)

.PHONY: install clean
