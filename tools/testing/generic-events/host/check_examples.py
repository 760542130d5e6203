#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""check_examples.py PROGRAM PAGE...: each example in a page is followed by what it prints.

PROGRAM is the path of lsevents, or "make" for the examples of "make -s run". A line of "..." stands
for lines that were left out. A command that reads this machine is skipped. example-run.txt stands
for what a perf stat before it prints. Other files are those of the cases in tests/compare/.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

HARNESS = Path(__file__).resolve().parent.parent
RUN = (HARNESS / "example-run.txt").read_text()
if sys.argv[1] == "make":
    PROGRAM, FOLDER, COMMAND = "make", HARNESS / "../../..", r"make (-s run .*)"
else:
    PROGRAM, FOLDER = str(Path(sys.argv[1]).resolve()), HARNESS / "../../lsevents/tests/compare"
    COMMAND = r"(?:build/|perf stat .*\| )?lsevents (.*--(?:cpu|diff).*)"
EXAMPLE = re.compile(rf"^\$ {COMMAND}\n((?:(?!\$ |```|\.EE).*\n)*)", re.M)

checked = 0
for page in sys.argv[2:]:
    with open(page) as file:
        text = file.read().replace(r"\-", "-").replace(r"\&", "")
    for args, shown in EXAMPLE.findall(text):
        got = subprocess.run([PROGRAM, *shlex.split(args)], input=RUN, text=True, cwd=FOLDER,
                             stdout=subprocess.PIPE).stdout
        pattern = "".join(r"(?:.*\n)*" if line.strip() == "..." else re.escape(line) + "\n"
                          for line in shown.splitlines())
        assert re.fullmatch(pattern, got), f"{page}: {PROGRAM} {args} now prints:\n{got}"
        checked += 1
assert checked
