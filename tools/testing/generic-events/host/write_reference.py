#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""write_reference.py LSEVENTS: print the page of the names that mislead, or that change."""

import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

INTRO = """\
# Where the names mislead

`make reference` writes this page from the catalogue. `lsevents --cpu NAME` has each CPU's whole
table, and `lsevents --diff NAME@{old} NAME@{new}` the details of a change. A name with `*` stands
for each CPU in `lsevents --list` that starts so. On a hybrid CPU, `/core`, `/atom` and `/lowpower`
name one core type. The words are model-labelled.
"""


def ask(*args: str) -> Any:
    done = subprocess.run([sys.argv[1], "--json", *args], stdout=subprocess.PIPE)
    if done.returncode > 1:
        sys.exit(done.returncode)
    return json.loads(done.stdout)


LIST = ask("--list")
CPUS = list(dict.fromkeys(cpu["name"] for cpu in LIST["cpus"]))
KERNELS = [kernel["version"] for kernel in LIST["kernels"]]
ANSWERS = {cpu: ask("--cpu", cpu, "--kernel", KERNELS[-1])["pmus"] for cpu in CPUS}

# What is said, then the events, then the CPU and its PMU.
Findings = dict[str, dict[str, set[tuple[str, str]]]]


def findings() -> Findings:
    return defaultdict(lambda: defaultdict(set))


def cpu_list(places: set[tuple[str, str]]) -> str:
    def part(cpu: str) -> str:
        pmus = sorted(pmu for name, pmu in places if name == cpu)
        if len(pmus) >= len(ANSWERS[cpu]) or pmus == ["cpu"]:
            return ""
        return "/" + "+".join(pmu.removeprefix("cpu_") for pmu in pmus)

    found = {cpu: part(cpu) for cpu in CPUS if any(name == cpu for name, _ in places)}
    names = []
    for cpu, suffix in found.items():
        stem = cpu.split("-")[0]
        family = [each for each in CPUS if each.startswith(stem)]
        whole = len(family) > 1 and all(found.get(each) == suffix for each in family)
        names.append((stem + r"\*" if whole else cpu) + suffix)
    return ", ".join(dict.fromkeys(names))


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def table(title: str, heading: str, found: Findings) -> None:
    print(f"\n## {title}\n\n| Events | {heading} | CPUs |\n|---|---|---|")
    for text, events in found.items():
        print(f"| {code(events)} | {text} | {cpu_list(set().union(*events.values()))} |")


def misleading() -> None:
    ratios, caveats = findings(), findings()
    for cpu, pmus in ANSWERS.items():
        for pmu in pmus:
            for event in pmu["events"]:
                ratio = event.get("ratio", {})
                if ratio.get("verdict") == "no":
                    pair = f"{event['name']} / {ratio['divided_by']}"
                    ratios[ratio["reason"]][pair].add((cpu, pmu["name"]))
                # The substitute is another on each CPU.
                if caveat := (" " + event.get("caveat", "")).split(" Use ")[0].strip():
                    caveats[caveat][event["name"]].add((cpu, pmu["name"]))
    table(f"Quotients that are no miss rates, on Linux {KERNELS[-1]}", "Why", ratios)
    table(f"Caveats, on Linux {KERNELS[-1]}", "Caveat", caveats)


def has_cache_events(cpu: str, kernel: str) -> bool:
    pmus = ask("--cpu", cpu, "--kernel", kernel)["pmus"]
    return any(event["name"].endswith("-loads") for pmu in pmus for event in pmu["events"])


def changes(old: str, new: str) -> None:
    places: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for cpu in CPUS:
        pmus = ask("--diff", f"{cpu}@{old}", f"{cpu}@{new}")["pmus"]
        if not has_cache_events(cpu, old) and has_cache_events(cpu, new):
            places[f"added the cache events: Linux {old} does not know the CPU"].add((cpu, "cpu"))
            continue
        for pmu in pmus:
            kinds = defaultdict(list)
            for event in pmu["events"]:
                kinds["added" if not event["encoding"] else "changed" if event["other"]["encoding"]
                      else "removed"].append(event["name"])
            if kinds:
                text = "; ".join(f"{kind} {code(names)}" for kind, names in sorted(kinds.items()))
                places[text].add((cpu, pmu["name"]))

    print(f"\n## From Linux {old} to {new}\n\n| CPUs | Events |\n|---|---|")
    for text, where in places.items():
        print(f"| {cpu_list(where)} | {text} |")


print(INTRO.format(old=KERNELS[-2], new=KERNELS[-1]), end="")
misleading()
for versions in zip(KERNELS, KERNELS[1:]):
    changes(*versions)
