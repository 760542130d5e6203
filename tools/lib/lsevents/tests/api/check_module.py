# SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
"""Use the Python module on a machine whose raw event r2 counts page faults."""

import errno
import mmap
import sys

import lsevents

PAGES = 1000


def touch_pages():
    memory = mmap.mmap(-1, PAGES * mmap.PAGESIZE)
    for page in range(PAGES):
        memory[page * mmap.PAGESIZE] = 1


def raises(number, words, function, *arguments):
    try:
        function(*arguments)
    except OSError as error:
        return error.errno == number and words in error.strerror
    return False


assert raises(errno.ENOENT, "'cycle' is no generic event", lsevents.count, "cycle")
assert raises(errno.ENOENT, "zen9", lsevents.describe, "cycles", "zen9")
assert [one.pmu for one in lsevents.describe("loads_past_llc", "alderlake")] == [
    "cpu_core", "cpu_atom"]
assert lsevents.describe("L1-icache-loads", "zen4")[0].trust == lsevents.Trust.BROKEN
assert lsevents.describe("LLC-loads", "zen4")[0].label is None

try:
    counter = lsevents.count("r2", "branches")
except PermissionError as error:
    print(error.strerror)
    sys.exit(77)

for rounds in 1, 2:
    with counter:
        touch_pages()
    touch_pages()
    faults, branches = counter
    assert faults == counter["r2"] and faults.quality == lsevents.Quality.COUNTED, faults
    assert rounds * PAGES <= faults.value < rounds * PAGES + 100, faults
    assert branches.value is None and "branches has no count" in str(branches), branches
