#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""check_meanings.py PERF LSEVENTS: perf list -j explains each event as lsevents --json does."""

import json
import re
import sys

# perf's keys, and those of lsevents.
SHARED = {"Meaning": "meaning", "Trust": "trust", "Caveat": "caveat", "Errata": "errata",
          "DividedBy": "divided_by", "Verdict": "verdict", "VerdictReason": "reason",
          "RestsOn": "rests_on"}
RENAMED = {"cpu-cycles": "cycles", "branch-instructions": "branches"}


def plain(name: str) -> str:
    return RENAMED.get(name, name).lower().replace("_", "-")


with open(sys.argv[1]) as perf, open(sys.argv[2]) as lsevents:
    ours = {(event["Unit"], plain(event["EventName"])): event for event in json.load(perf)}
    theirs = {(pmu["name"], plain(event["name"])): event
              for pmu in json.load(lsevents)["pmus"] for event in pmu["events"]}

assert ours and set(ours) == set(theirs), set(ours) ^ set(theirs)
for key, event in ours.items():
    assert all(isinstance(value, str) for value in event.values()), event
    assert event["Match"] in ("exact", "cover", "offcore", "note"), event
    assert bool(event["VendorEvents"]) == (event["Match"] in ("exact", "cover")), event
    assert event["Encoding"] == f"{key[0]}/{theirs[key]['encoding']}/", event
    if "DividedBy" in event:
        event["DividedBy"] = RENAMED.get(event["DividedBy"], event["DividedBy"])
    said = {**theirs[key], **theirs[key].get("ratio", {})}
    assert ("Wider" in event) == said["wider"], (event, said)
    assert json.loads(event.get("Follows", "null")) == said.get("follows"), (event, said)
    # Only lsevents has the history, and so knows which Linux has changed a broken event.
    said["meaning"] = re.sub(r" Linux [\d.]+ (corrected|removed) .*", "", said["meaning"])
    for name, other in SHARED.items():
        assert event.get(name) == said.get(other), (name, event, said)
