#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# make catalogue: replace the catalogue of lsevents, once the new one is whole.

. "$(dirname "$0")/lib/harness.sh"
. "$HARNESS/lib/catalogue.sh"

make_catalogue
cp "$CATALOGUE"/new/*.inc "$TOP/lsevents/catalogue"
echo lsevents/catalogue
