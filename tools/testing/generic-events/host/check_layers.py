# SPDX-License-Identifier: GPL-2.0
"""check_layers.py RULE TOP SYMBOLS: print what breaks a rule of the structure in the tree at TOP.

SYMBOLS has a line "SOURCE NAME TYPE" for each global symbol of the library and the program, with
nm's letter as the type. The calls are taken from there, and the includes from the sources.
"""

import os
import re
import subprocess
import sys
from glob import glob
from typing import Dict, Iterator, List, NamedTuple, Optional, Set

LIBRARY = "tools/lib/lsevents/"
PROGRAM = "tools/lsevents/"
PERF_FILES = "tools/perf/util/generic-*.[ch]"
OUR_FOLDERS = (LIBRARY, PROGRAM, "tools/generic-events/", "tools/testing/generic-events/")
# The headers that the program and perf may include.
DOOR = (LIBRARY + "include/", LIBRARY + "base/")
MAX_C_FILES = 16
ARCH_FOLDER = LIBRARY + "catalog/arch/"
# Code that names an architecture, or one's vendor, PMU or identifier. A sentence has a space.
ARCH_TEST = re.compile(
    r'\blse_arch_(?!of|in\b|name\b)\w+|\blse_arm_\w+|\b\w+_(pmuv3|PMUV3)\b|\?f%|_ARCH_PPC|'
    r'\b__(x86_64|i386|aarch64|arm|powerpc|riscv|loongarch|mips|s390)|'
    r'"(x86|i[3-6]86|[Aa]rm|aarch64|POWER|ppc|riscv|RISC-V|[Ll]oong|mips|MIPS|s390|Genuine|'
    r'Authentic|Hygon|cpu_|apple|pmuv3|neoverse|0x00|0x[46]1)[^" ]*"')
# The other files that may have such code, and why. A new architecture works without them.
MAY_TEST_ARCH = {
    LIBRARY + "catalog/arm.h": "declares Arm's cores and drivers, which history.h and so perf need",
    LIBRARY + "catalog/history.h": "each kernel has its traits on Arm",
    LIBRARY + "catalog/cpu.c": "joins the history's models with Arm's cores",
    LIBRARY + "machine/host/arm.c": "reads each CPU's MIDR",
    LIBRARY + "machine/names/family.c": "reads x86's family and model numbers",
    LIBRARY + "machine/names/id.c": "reads Arm's part numbers",
    LIBRARY + "machine/names/parts.c": "an Intel code name stands for several models",
    LIBRARY + "machine/pasted/clues.c": "joins Arm's two fields in /proc/cpuinfo",
    LIBRARY + "mapping/arm.c": "maps the events that a PMU reports",
    LIBRARY + "mapping/mapping.c": "an unknown Arm core with a known PMU gets an answer",
    LIBRARY + "words/notes.c": "quotes the remarks on an Arm core",
    LIBRARY + "words/remedy.c": "has a sentence for each architecture",
    LIBRARY + "api/machine.c": "tells which PMUs are hybrid, and which names are guessed",
    PROGRAM + "bpf/exact.c": "Apple's events have fewer bits",
    PROGRAM + "explain/judge/errors.c": "has a sentence for each architecture",
    PROGRAM + "explain/judge/estimates.c": "a plain event counts on Intel's P-cores",
    PROGRAM + "explain/judge/scope.c": "the name of an Intel PMU shows that the CPU is hybrid",
    PROGRAM + "explain/judge/rows/meaning.c": "an Arm PMU has one of two names",
    PROGRAM + "explain/metrics/formulas.c": "has the formulas of each vendor",
    PROGRAM + "modes/perf-events.c": "an Arm PMU has one of two names",
    PROGRAM + "select.c": "recognizes a misspelt core PMU",
    PROGRAM + "verify/count/job.c": "POWER's cache lines are longer",
    PROGRAM + "verify/count/loops.c": "has the loops in assembly",
    PROGRAM + "verify/count/workloads.h": "says where those loops exist",
}


class Use(NamedTuple):
    """One file uses a symbol of another, or includes it if the symbol is empty."""
    user: str
    used: str
    symbol: str = ""

    def __str__(self) -> str:
        if self.symbol:
            return f"{self.user} uses {self.symbol} of {self.used}"
        return f"{self.user} includes {self.used}"


def read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


def sources(folder: str) -> List[str]:
    """Return the C files and headers below a folder, but for tests, examples and built files."""
    return sorted(path for path in glob(folder + "**/*.[ch]", recursive=True)
                  if not re.search(r"/(tests|example|public|[^/]*\.obj)/|-table\.h$", path))


def includes(path: str) -> Iterator[Use]:
    """Give the includes that name a file of the tree, which no generated table is."""
    folders = [LIBRARY, LIBRARY + "include"]
    if path.startswith(PROGRAM):
        folders.insert(0, PROGRAM)
    for quote, name in re.findall(r'^\s*#\s*include\s*(["<])(.*?)[">]', read(path), re.M):
        for folder in [os.path.dirname(path)] * (quote == '"') + folders:
            found = os.path.normpath(os.path.join(folder, name))
            if os.path.isfile(found) and not found.endswith("-table.h"):
                yield Use(path, found)
                break


class Tree:
    """The layers, and every use that one file of the library, the program or perf makes."""

    def __init__(self, symbols: str) -> None:
        self.layers = re.findall(r"^LAYERS := (.*)", read(LIBRARY + "Makefile"), re.M)[0].split()
        rows = [line.split()[:3] for line in symbols.splitlines()]
        self.homes = {name: path for path, name, kind in rows if kind not in "Uwv"}
        self.uses = [Use(path, self.homes[name], name) for path, name, kind in rows
                     if kind in "Uwv" and name in self.homes]
        if not self.uses:
            sys.exit("the list of symbols has no call from one file to another")
        for path in sources(LIBRARY) + sources(PROGRAM) + sorted(glob(PERF_FILES)):
            self.uses += includes(path)

    def rank(self, path: str) -> int:
        """Return the place of a file's layer. include/ ranks with base/, and clients come last."""
        for rank, layer in enumerate(self.layers):
            if path.startswith(f"{LIBRARY}{layer}/"):
                return rank
        return 0 if path.startswith(DOOR) else len(self.layers)


def order(tree: Tree) -> Iterator[str]:
    for path in sources(LIBRARY):
        if tree.rank(path) == len(tree.layers):
            yield f"{path} is in no layer"
    for use in tree.uses:
        if tree.rank(use.used) > tree.rank(use.user):
            yield f"{use}, which is in a later layer"


def shortest_circle(start: str, uses_of: Dict[str, List[Use]]) -> Optional[List[Use]]:
    ways: List[List[Use]] = [[use] for use in uses_of[start]]
    seen: Set[str] = set()
    for way in ways:
        end = way[-1].used
        if end == start:
            return way
        if end not in seen:
            seen.add(end)
            ways += [way + [use] for use in uses_of.get(end, [])]
    return None


def circles(tree: Tree) -> Iterator[str]:
    uses_of: Dict[str, List[Use]] = {}
    for use in tree.uses:
        if use.user.startswith(LIBRARY):
            uses_of.setdefault(use.user, []).append(use)
    named: Set[str] = set()
    for path in sorted(uses_of):
        circle = None if path in named else shortest_circle(path, uses_of)
        if circle:
            named.update(use.user for use in circle)
            yield "a circle: " + "; ".join(map(str, circle))


def undeclared(symbols: Set[str]) -> Set[str]:
    """Ask the compiler which of the symbols the door's headers do not declare."""
    text = "".join(f'#include "{path}"\n' for folder in DOOR for path in sources(folder)
                   if path.endswith(".h"))
    command = ["gcc", "-D_GNU_SOURCE", "-I.", f"-I{LIBRARY}", f"-I{LIBRARY}include",
               "-fsyntax-only", "-xc", "-"]
    subprocess.run(command, input=text.encode(), check=True)
    # Each line claims to be in a file of the symbol's name, so an error starts with that name.
    text += "".join(f'#line 1 "{name}"\nextern typeof({name}) {name};\n' for name in symbols)
    errors = subprocess.run(command, input=text.encode(), stderr=subprocess.PIPE).stderr.decode()
    return symbols & {line.partition(":")[0] for line in errors.splitlines()}


def door(tree: Tree) -> Iterator[str]:
    entering = [use for use in tree.uses if use.used.startswith(LIBRARY) and
                (not use.user.startswith(LIBRARY) or use.user.startswith(LIBRARY + "include/"))]
    private = undeclared({use.symbol for use in entering if use.symbol})
    for use in entering:
        if use.symbol in private:
            yield f"{use}, which no header in include/ or base/ declares"
        elif not use.symbol and not (use.used.startswith(DOOR) and use.used.endswith(".h")):
            yield f"{use}, which is no header of include/ or base/"


def folders(_: Tree) -> Iterator[str]:
    for top in OUR_FOLDERS:
        for folder, _folders, names in os.walk(top):
            count = sum(name.endswith(".c") for name in names)
            if count > MAX_C_FILES:
                yield f"{folder} has {count} C files, and may have {MAX_C_FILES}"


def sentences(tree: Tree) -> Iterator[str]:
    if "lse_fail" not in tree.homes:
        sys.exit("the library has no lse_fail(): give this rule its new name")
    for use in tree.uses:
        if use.symbol == "lse_fail" and tree.rank(use.user) < tree.layers.index("words"):
            yield f"{use.user} gives lse_fail() a sentence: return a cause, with lse_fail_for()"


def architectures(_: Tree) -> Iterator[str]:
    for path in sources(LIBRARY) + sources(PROGRAM):
        found = ARCH_TEST.search(re.sub(r"/\*.*?\*/", "", read(path), flags=re.S))
        if found and path not in MAY_TEST_ARCH and not path.startswith(ARCH_FOLDER):
            yield f"{path} tests an architecture with {found.group()}: ask its struct lse_arch"
        elif not found and path in MAY_TEST_ARCH:
            yield f"{path} tests no architecture any more: take it out of MAY_TEST_ARCH"


def main(rule: str, top: str, symbols_path: str) -> None:
    symbols = read(symbols_path)
    os.chdir(top)
    rules = {check.__name__: check
             for check in (order, circles, door, folders, sentences, architectures)}
    findings = list(rules[rule](Tree(symbols)))
    for finding in findings:
        print(finding)
    sys.exit(bool(findings))


if __name__ == "__main__":
    main(*sys.argv[1:])
