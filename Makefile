# SPDX-License-Identifier: GPL-2.0
# The commands. Each is a script; "make help" describes them.

TOOLS := tools/generic-events
HARNESS := tools/testing/generic-events

# These are the user's text: hand them on as typed, with nothing expanded.
TEXT := MACHINE CPUID CMD SHARE APPEND FLAVOR TIMEOUT PERF BUSYBOX BASE KERNEL_SRC \
	TESTS SIGNOFF CONFIG KDIR
$(foreach name,$(TEXT),$(eval override $(name) := $$(value $(name))))
export $(TEXT)
MAKEOVERRIDES :=

SCRIPTS := series tree refresh apply deb selftests-tar module dkms-deb

.PHONY: help run shell test test-all lint bench reference clean $(SCRIPTS)
.NOTPARALLEL:

help:
	@cat $(TOOLS)/help.txt
	@sed -n 's/^\[\(.*\)\]$$/\1/p' $(HARNESS)/machines.conf | xargs | fold -sw 76 | sed 's/^/  /'

run shell:
	@$(HARNESS)/run.sh $@

test test-all lint:
	@$(HARNESS)/test.sh $@

bench reference:
	@$(HARNESS)/$@.sh

$(SCRIPTS):
	@$(TOOLS)/$@.sh

# build/git is spared: it can hold commits that exist nowhere else.
clean:
	@test ! -d build || find build -mindepth 1 -maxdepth 1 ! -name git -exec rm -rf {} +
