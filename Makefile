# SPDX-License-Identifier: GPL-2.0
# The commands. Each is a script named make-<target>.sh; "make help" describes them.

TOOLS := tools/generic-events
HARNESS := tools/testing/generic-events

# These are the user's text: hand them on as typed, with nothing expanded.
TEXT := MACHINE CPUID CMD SHARE APPEND FLAVOR TIMEOUT PERF BUSYBOX BASE KERNEL_SRC \
	TESTS SIGNOFF PART CONFIG KDIR PREFIX DESTDIR LIBDIR
$(foreach name,$(TEXT),$(eval override $(name) := $$(value $(name))))
export $(TEXT)
MAKEOVERRIDES :=

SHIPPING := series tree refresh apply deb selftests-tar module dkms-deb lsevents-deb perf
SHIPPING += dkms-rpm lsevents-rpm lsevents-static

.PHONY: help run shell test test-more test-all lint bench catalogue reference
.PHONY: lsevents drop-in install uninstall clean $(SHIPPING)
.NOTPARALLEL:

help:
	@sed 's/@BASES@/$(subst $() ,|,$(patsubst patches/%/,%,$(sort $(wildcard patches/*/))))/' \
		$(TOOLS)/help.txt
	@sed -n 's/^\[\(.*\)\]$$/\1/p' $(HARNESS)/machines.conf | xargs | fold -sw 76 | sed 's/^/  /'

run shell:
	@$(HARNESS)/make-run.sh $@

test test-more test-all lint:
	@$(HARNESS)/make-test.sh $@

bench catalogue reference:
	@$(HARNESS)/make-$@.sh

lsevents drop-in install uninstall:
	@$(TOOLS)/make-lsevents.sh $@

$(SHIPPING):
	@$(TOOLS)/make-$@.sh

# build/git is spared: it can hold commits that exist nowhere else.
clean:
	@test ! -d build || find build -mindepth 1 -maxdepth 1 ! -name git -exec rm -rf {} +
