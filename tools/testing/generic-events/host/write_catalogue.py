#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""Have perf explain what the guests in DIR read, and write the catalogue to DIR/new."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

HEADER = "/* Written by make catalogue. Do not edit. */\n"
NO_MAPPING = "This CPU has no mapping for it. "
HARDWARE = ("cycles instructions cache-references cache-misses branches branch-misses bus-cycles "
            "stalled-cycles-frontend stalled-cycles-backend ref-cycles").split()
EVENTS = HARDWARE + [
    f"{cache}-{rest}" for cache in "L1-dcache L1-icache LLC dTLB iTLB branch node".split()
    for rest in "loads load-misses stores store-misses prefetches prefetch-misses".split()]
# perf list goes by the names in events/, or by the legacy ones.
BY_FILE = {name.lower(): name for name in EVENTS} | {"cpu-cycles": "cycles",
                                                     "branch-instructions": "branches"}


class Cpu(NamedTuple):
    machine: str
    arch: str
    name: str
    pattern: str
    remark: str

    def perf_id(self) -> str:
        """An identifier that the pattern matches."""
        plain = re.sub(r"\[([^!])[^]]*\]", r"\1", re.sub(r"[?*]|\[!1\]", "0", self.pattern))
        return f"{int(plain, 16):#018x}" if self.arch == "arm64" else plain


class Row(NamedTuple):
    """As struct mapping."""
    event: str
    encoding: str = ""
    match: str = ""
    vendor_events: str = ""
    meaning: str = ""
    caveat: str = ""
    divided_by: str = ""
    verdict: str = ""
    reason: str = ""


class Pmu(NamedTuple):
    name: str
    driver: str
    table: frozenset[Row]


def event_name(name: str) -> str:
    return BY_FILE[name.lower().replace("_", "-")] if name else ""


def listed_row(entry: dict[str, str], encoding: str) -> Row:
    row = Row(event_name(entry["EventName"]), encoding, entry["Match"], entry["VendorEvents"],
              entry["Meaning"], entry.get("Caveat", ""), event_name(entry.get("DividedBy", "")),
              entry.get("Verdict", ""), entry.get("VerdictReason", ""))
    # Where no note has words, perf takes the vendor's, which are not ours to ship.
    if row.match == "exact" and f": {row.meaning};" in entry["BriefDescription"] + ";":
        return row._replace(match="none")
    return row


def explain(perf: list[str], cpu: Cpu, reading: str) -> list[Pmu]:
    """Lay a guest's files out as a sysfs, and show that to perf."""
    lines = [line.partition(":") for line in reading.splitlines()]
    names = sorted({path.split("/")[0] for path, _, _ in lines if "/generic_events/" in path})
    files = {path: text for path, _, text in lines if path.split("/")[0] in names}
    if not names:
        return []

    with tempfile.TemporaryDirectory() as root:
        for path, text in files.items():
            if text:
                file = Path(root, "bus/event_source/devices", path)
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(text + "\n")
        env = {"PATH": os.environ["PATH"], "SYSFS_PATH": root, "PERF_CPUID": cpu.perf_id(),
               "PERF_CONFIG": os.devnull}
        listed = json.loads(subprocess.run([*perf, "list", "-j", "hw", "cache"], env=env,
                                           check=True, capture_output=True).stdout)
        # A string that does not parse has perf explain each name in it that a PMU lacks.
        absent = subprocess.run([*perf, "stat", "-e", ",".join(["no_such_event", *EVENTS]), "true"],
                                env=env, text=True, capture_output=True).stderr

    def pmu(name: str) -> Pmu:
        entries = {event_name(each["EventName"]): each for each in listed if each["Unit"] == name}
        rows = {listed_row(entries[event], files[path]) for event in EVENTS
                if (path := f"{name}/generic_events/{event}/encoding") in files}
        missing = re.findall(rf"^(\S+) does not exist on PMU {name}\n  (.*)", absent, re.M)
        if len(rows) + len(missing) != len(EVENTS):
            sys.exit(f"error: perf does not account for each event of {cpu.machine}: {absent}")
        rows |= {Row(event_name(event), caveat=text.removeprefix(NO_MAPPING))
                 for event, text in missing if text.startswith(NO_MAPPING)}

        # As sysfs_driver().
        events = sorted(path.split("/")[2] for path in files if path.startswith(f"{name}/events/"))
        driver = files.get(f"{name}/caps/pmu_name", "")
        return Pmu(name, " ".join(events) if cpu.arch == "arm64" else driver, frozenset(rows))

    return sorted(map(pmu, names), key=lambda each: (each.name != "cpu_core", each.name))


def literal(text: str) -> str:
    return json.dumps(text).replace("??", r"?\?") if text else "NULL"


def fields(*texts: str) -> str:
    return ", ".join(map(literal, texts))


class Writer:
    """Gives each table the name of the first CPU and kernel that have it."""

    def __init__(self) -> None:
        self.tables: dict[frozenset[Row], str] = {}
        self.models: dict[str, list[dict[str, list[Pmu]]]] = {}
        self.cpus = HEADER

    def own_name(self, cpu: Cpu, found: dict[str, list[Pmu]]) -> str:
        """A name serves several models only if they have the same tables."""
        kinds = self.models.setdefault(cpu.name, [])
        if found not in kinds:
            kinds.append(found)
        if not cpu.name or not kinds.index(found):
            return cpu.name
        return f"{cpu.name}-{chr(ord('a') + kinds.index(found))}"

    def add(self, cpu: Cpu, found: dict[str, list[Pmu]]) -> None:
        name = self.own_name(cpu, found)
        versions: dict[Pmu, list[str]] = {}
        for version, pmus in found.items():
            for pmu in pmus:
                versions.setdefault(pmu, []).append(version)
                title = f"{name or cpu.machine}/{pmu.name}@{version}".replace("/cpu@", "@")
                self.tables.setdefault(pmu.table, title)

        self.cpus += f"{{ {fields(name, cpu.pattern, cpu.remark)}, {{\n"
        for pmu, having in versions.items():
            self.cpus += "\t{ %s },\n" % fields(" ".join(having), pmu.name, pmu.driver,
                                                self.tables[pmu.table])
        self.cpus += "} },\n"

    def mappings(self) -> str:
        text = HEADER
        for row in sorted(set().union(*self.tables), key=lambda r: (EVENTS.index(r.event), r)):
            having = " ".join(name for table, name in self.tables.items() if row in table)
            lines = textwrap.wrap(having, 88, break_on_hyphens=False)
            text += f'{{ {fields(*row)},\n\t"' + ' "\n\t"'.join(lines) + '" },\n'
        return text

    def unexplained(self) -> list[str]:
        return sorted(f"{name}: {row.event} is {row.encoding} ({row.vendor_events})"
                      for table, name in self.tables.items()
                      for row in table if row.match == "none")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--perf", action="append", metavar="ARCH=COMMAND")
    parser.add_argument("dir", type=Path, metavar="DIR")
    parser.add_argument("releases", nargs="+", metavar="RELEASE")
    args = parser.parse_args()
    perfs = {arch: text.split() for arch, text in (each.split("=", 1) for each in args.perf)}
    releases = {".".join(release.split(".")[:2]): release for release in args.releases}
    cpus = [Cpu(*line.split("\t")) for line in (args.dir / "cpus").read_text().splitlines()]

    def read(cpu: Cpu) -> dict[str, list[Pmu]]:
        files = {version: args.dir / version / cpu.machine for version in (*releases, "series")}
        readings = {version: file.read_text() for version, file in files.items() if file.exists()}
        said = {text: explain(perfs[cpu.arch], cpu, text) for text in set(readings.values())}
        return {version: said[text] for version, text in readings.items()}

    writer = Writer()
    # lsevents takes the first entry that fits, so the variants come last.
    cpus.sort(key=lambda cpu: (not cpu.name, cpu.arch != "x86"))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for cpu, found in zip(cpus, pool.map(read, cpus)):
            writer.add(cpu, found)
    if writer.unexplained():
        sys.exit("\n".join([*writer.unexplained(), "error: these mappings need a note's words"]))

    new = args.dir / "new"
    new.mkdir(exist_ok=True)
    (new / "kernels.inc").write_text(HEADER + "".join(f"{{ {fields(*each)} }},\n"
                                                      for each in releases.items()))
    (new / "cpus.inc").write_text(writer.cpus)
    (new / "mappings.inc").write_text(writer.mappings())


if __name__ == "__main__":
    main()
