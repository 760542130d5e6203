# SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
"""measures.py FILE...: check the measures, and print lse_measures[] and lse_counters[]."""

import configparser
import os
import re
import sys
from typing import Dict, List, Set

from common import EVENTS, c_array, c_string, c_struct, cpu_patterns, read_ini, reading, require
from meanings import generic_events, parse_counts

Parser = configparser.ConfigParser
Section = configparser.SectionProxy

DEFINITIONS = "definitions.ini"
MAX_PARTS = 4


def check_keys(section: Section, needed: Set[str], optional: Set[str]) -> None:
    for key in needed:
        require(section.get(key), f"'{key}' is missing")
    for key, text in section.items():
        require(key in needed | optional, f"'{key}' is no key")
        require(key not in ("says", "caveat") or re.fullmatch(r"[A-Z].*\.", text, re.S),
                f"'{key}' must be whole sentences")


def c_measure(measure: Section, choices: List[str]) -> str:
    check_keys(measure, {"says", "counts"}, {"generic"})
    generic = generic_events(measure.get("generic", "")).split()
    strings = "".join(c_string(choice) + ", " for choice in choices)
    return c_struct({"name": c_string(measure.name), "says": c_string(measure["says"]),
                     "counts": c_struct(parse_counts(measure["counts"])),
                     "generic": hex(sum(1 << EVENTS.index(name) for name in generic)),
                     "choices": "(const char *const []) { %sNULL }" % strings})


def add_choices(events: Section, facts: Parser, choices: Dict[str, List[str]]) -> None:
    # A measure counts one task, which only a core PMU can do.
    names = {fact.get("name") for fact in facts.values() if "pmu" not in fact}
    for measure, text in events.items():
        require(measure in choices, f"'{measure}' is no measure")
        for line in filter(None, text.replace("+\n", "+").splitlines()):
            parts = [part.strip() for part in line.split("+")]
            require(len(set(parts)) == len(parts) <= MAX_PARTS,
                    f"'{line}' needs at most {MAX_PARTS} events, and none twice")
            for part in parts:
                require(part in names, f"no fact on a core PMU has the name '{part}'")
            choices[measure].append(" ".join(parts))


def c_counters(section: Section, facts: Parser, measures: List[str]) -> str:
    check_keys(section, {"cpus", "counters", "source"}, {"except", "only", "caveat"})
    require("except" not in section or "only" not in section, "'except' excludes 'only'")
    require(section["counters"].isdigit(), "'counters' needs a number")
    for source in section["source"].split():
        require(source in facts["sources"], f"'{source}' is not in [sources]")

    general = "only" not in section
    named = section.get("except" if general else "only", "").split()
    for name in named:
        require(name in measures, f"'{name}' is no measure")
    sets: Dict[str, List[str]] = {}
    for name, text in facts["cpus"].items():
        sets[name] = cpu_patterns(text, sets)

    users = " ".join(name for name in measures if (name in named) != general)
    return c_struct({"cpus": c_string(" ".join(cpu_patterns(section["cpus"], sets))),
                     "number": str(int(section["counters"])), "measures": c_string(users),
                     "general": str(general).lower(),
                     "caveat": c_string(section["caveat"]) if "caveat" in section else "NULL"})


def c_tables(paths: List[str]) -> str:
    folder = os.path.dirname(paths[0])
    definitions = read_ini(os.path.join(folder, DEFINITIONS))
    choices: Dict[str, List[str]] = {name: [] for name in definitions.sections()}
    counters, measures = [], []

    for path in paths:
        name = os.path.basename(path)
        if name == DEFINITIONS:
            continue
        parser, facts = read_ini(path), read_ini(os.path.join(folder, "..", "meanings", name))
        for title in parser.sections():
            with reading(f"{path}: [{title}]"):
                if title == "events":
                    add_choices(parser[title], facts, choices)
                else:
                    counters.append(c_counters(parser[title], facts, list(choices)))

    for name in choices:
        with reading(f"{DEFINITIONS}: [{name}]"):
            measures.append(c_measure(definitions[name], choices[name]))

    return (f"const int lse_nr_measures = {len(measures)};\n" +
            c_array("const struct lse_measure lse_measures[]", measures) +
            c_array("const struct lse_counters lse_counters[]", counters + ["{ .cpus = NULL }"]))


if __name__ == "__main__":
    sys.stdout.write(c_tables(sys.argv[1:]))
