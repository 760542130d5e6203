#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""check_topdown.py LSEVENTS LINUX: hold the top-down formulas against perf's own metrics.

For each core that has level 1 in perf's lists, make up counts for the events of
--perf-events=topdown. perf's expressions and --explain must then give the same shares. Counts are
found by their encodings, so those are checked too. It needs compile/ in PYTHONPATH.
"""

import functools
import json
import random
import re
import subprocess
import sys

from common import parse_terms
from vendor_lists import arm_cores, cores_by_regex, mapfile, nonzero, read_json

LSEVENTS, LINUX = sys.argv[1:]
ARCH = f"{LINUX}/tools/perf/pmu-events/arch"
SHARES = {"frontend_bound": [], "backend_bound": [], "smt_contention": [],
          "bad_speculation": ["slots_lost_misspeculation_fraction"],
          "retiring": ["retired_fraction"]}
# perf reads these from the machine. lsevents has no source for AmpereOne X's.
WIDTHS = {0x410fd400: 8, 0x410fd490: 5, 0x410fd493: 5, 0x410fd4f0: 8, 0x410fd830: 10,
          0x410fd8e0: 5, 0xc00fac30: 4}
WITHOUT_FORMULA = ["ampere/ampereonex"]
# Intel's formulas for general counters have these events in place of the metrics register.
GENERAL = {"slots": "topdown.slots_p", "topdown_fe_bound": "fe",
           "topdown_be_bound": "topdown.backend_bound_slots",
           "topdown_retiring": "uops_retired.slots",
           "topdown_bad_spec": "slots - topdown_fe_bound - topdown_be_bound - topdown_retiring"}


def key(terms):
    return tuple(sorted(nonzero(terms).items()))


def lsevents(cpuid, *args, text=None):
    return json.loads(subprocess.run([LSEVENTS, "-J", "--cpu", cpuid, *args], input=text, text=True,
                                     check=True, capture_output=True).stdout)


@functools.lru_cache(maxsize=None)
def compiled(expression):
    text = re.sub(r"cpu_\w+@([^@]*)@", r"\1", expression.lower()).replace(r"\-", "_")
    text = re.sub(r"(?<![\w.])#?[a-z][\w.]*\b(?!\()", lambda word: word[0] if word[0] in
                  ("if", "else") else f"value('{word[0]}')", text)
    return compile(text, expression, "eval")


class Perf:
    """perf's metrics and events for one PMU, with one thread on the core."""

    def __init__(self, folder, core, midr):
        standard = {entry["MetricName"]: entry for entry in read_json(f"{ARCH}/arm64/sbsa.json")}
        entries = [{**standard.get(entry.get("ArchStdEvent", "").lower(), {}), **entry}
                   for entry in read_json(f"{folder}/*.json")]
        self.metrics = {entry["MetricName"].lower(): entry["MetricExpr"] for entry in entries
                        if "MetricExpr" in entry and entry.get("Unit", core.pmu) == core.pmu}
        self.events = {event.name: key(event.terms) for event in core.events
                       if event.pmu == core.pmu}
        self.names = {share: name for share, others in SHARES.items()
                      for name in (share, f"tma_{share}", *others) if name in self.metrics}
        self.midr, self.counts = midr, {}

    def evaluate(self, expression):
        return eval(compiled(expression), {
            "value": self.value, "d_ratio": lambda a, b: a / b,
            "strcmp_cpuid_str": lambda midr: self.midr >> 4 == midr >> 4 and self.midr >= midr})

    def value(self, name):
        if name.startswith("#"):
            return {"#slots": WIDTHS.get(self.midr), "#smt_on": 0, "#core_wide": 1}[name]
        if name in self.metrics or name in GENERAL:
            return self.evaluate(self.metrics.get(name) or GENERAL[name])
        # A fixed counter's event has a twin for the general ones.
        choices = ["idq_bubbles.core", "idq_uops_not_delivered.core"] if name == "fe" else [
            f"{name}_p", name]
        return self.counts[next(self.events[one] for one in choices if one in self.events)]

    def make_up(self, encodings, dice):
        """Choose counts whose shares can be true, and return those in percent."""
        while True:
            self.counts = {encoding: int(10 ** dice.uniform(7.3, 10)) for encoding in encodings}
            self.counts[encodings[0]] = 2 * 10 ** 9
            shares = {share: self.value(name) for share, name in self.names.items()}
            scale = 1 if "100" in "".join(map(self.metrics.get, self.names.values())) else 100
            shares = {share: value * scale for share, value in shares.items()}
            if min(shares.values()) > 2 and abs(sum(shares.values()) - 100) < 4:
                return shares


def check(cpuid, core, perf):
    answer = lsevents(cpuid, "--perf-events=topdown")
    pmus = [pmu for pmu in answer["pmus"] if pmu["name"] == core.pmu] or answer["pmus"]
    needs = pmus[0]["topdown"]
    assert needs["gives"] == "shares", needs
    encodings = [key(parse_terms(re.sub(r"\b(edge|inv)\b(?!=)", r"\1=1", terms)))
                 for terms in needs["encodings"]]
    for name, encoding in zip(needs["events"], encodings):
        assert perf.events.get(name, encoding) == encoding, f"{name} has another encoding"

    suffix = f".{core.pmu}" if len(answer["pmus"]) > 1 else ""
    assert all(f"name={name}{suffix}/" in answer["perf_events"] for name in needs["events"])
    for seed in range(2):
        wanted = perf.make_up(encodings, random.Random(seed))
        rows = "".join(f"{perf.counts[encoding]},,{name}{suffix},1000000000,100.00,,\n"
                       for name, encoding in zip(needs["events"], encodings))
        run = lsevents(cpuid, "--explain", "-", text=rows)["runs"][0]
        got = {one["name"]: one["value"] for one in run["metrics"] if one["name"] in SHARES}
        assert got.keys() == wanted.keys() and not run["findings"] and all(
            abs(got[share] - wanted[share]) < 1e-6 for share in got), (got, wanted, rows)


def cores():
    """Yield an identifier, the core, perf's folder and the MIDR, for one CPU of each list."""
    # perf takes all other models of family 26 for Zen 6, but the catalogue lacks those from 0x30.
    ids = [f"{family}-{model:X}-{stepping}" for family in
           ("GenuineIntel-6", "GenuineIntel-18", "AuthenticAMD-25", "AuthenticAMD-26")
           for model in range(255, 0, -1) for stepping in "07"
           if family != "AuthenticAMD-26" or model >> 4 != 3]
    folders = [(re.compile(regex.replace("[[:xdigit:]]", "[0-9A-F]") + "(-.)?"), folder)
               for regex, _, folder, _ in mapfile(f"{ARCH}/x86")]
    for core in cores_by_regex(f"{ARCH}/x86", ids):
        cpuid = (core.ids or [""])[-1].split("/")[0]
        for folder in [folder for regex, folder in folders if regex.fullmatch(cpuid)][:1]:
            yield cpuid, core, f"x86/{folder}", 0
    for (midr, _, folder, _), core in zip(mapfile(f"{ARCH}/arm64"), arm_cores(f"{ARCH}/arm64")):
        for revision in (0, 3) if midr.endswith("d490") else (0,):
            number = int(midr, 16) + revision
            if folder not in WITHOUT_FORMULA:
                yield f"{number:#018x}", core, f"arm64/{folder}", number


def main():
    checked = []
    for cpuid, core, folder, midr in cores():
        perf = Perf(f"{ARCH}/{folder}", core, midr)
        if len(perf.names) >= 4:
            print(folder, core.pmu, cpuid, flush=True)
            check(cpuid, core, perf)
            checked.append(folder)
    assert len(checked) > 40, checked
    print(len(checked), "cores agree")


if __name__ == "__main__":
    main()
