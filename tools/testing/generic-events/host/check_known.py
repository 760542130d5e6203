#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""Check the files of guest/stat-known.sh.

check_known.py model FILE...
    Given the kernel's readings, stat_model.py and stat_printer.py print the rows that perf did.
check_known.py totals LSEVENTS MACHINE FILE...
    The instructions that --explain finds are those that the loop ran. For system-wide intervals,
    they are those that the kernel counted.
"""

import json
import re
import subprocess
import sys
from itertools import groupby
from pathlib import Path
from typing import Iterator

from stat_model import Counter, Options, Reading, Readings, rows_of
from stat_printer import is_clock, line_of
from stat_truth import holds

PMUS = ('armv8_cortex_a53',) * 2 + ('armv8_cortex_a57',) * 2
# With -vv, perf prints each descriptor's reading after its CPU, and then each event's sum.
READING = re.compile(r'(\S+)(?: \[software\])?: (?:(-?\d+): )?(\d+) (\d+) (\d+)$')
METRIC = re.compile(r'#.*?(?=\(\d|$)|(?<=\.00),[^,]*,[^,]*$|"metric-value.*')
# The program's start, QEMU's count of each interrupt, and with -a perf itself, add a little.
SLACK = 0.02
# The loop's rate is not quite even, so perf's estimates from a few turns are off by more.
MULTIPLEXED_SLACK = 0.05


def options_of(words: list[str]) -> Options:
    def chosen(choices: dict[str, str], default: str) -> str:
        return next((value for word, value in choices.items() if word in words), default)

    return Options(chosen({'-a': 'system', '-p': 'process'}, 'program'),
                   chosen({'-A': 'cpu', '--per-thread': 'thread'}, ''), '-I' in words,
                   '--no-scale' not in words, chosen({'-x,': ',', '-j': 'json'}, 'table'),
                   hybrid=True)


def counters_of(words: list[str]) -> Iterator[Counter]:
    for event in words[words.index('-e') + 1].split(','):
        name, _, modifiers = event.partition(':')
        for pmu in [''] if is_clock(Counter(name)) else dict.fromkeys(PMUS):
            yield Counter(name, pmu, modifiers)


def model_faults(words: list[str], lines: list[str]) -> Iterator[str]:
    options, counters = options_of(words), list(counters_of(words))
    threads = dict.fromkeys(map(int, re.findall(r'known-loop-(\d+)', '\n'.join(lines))))
    blocks = [list(block) for _, block in groupby(lines, lambda line: bool(READING.match(line)))]
    blocks = blocks[not READING.match(blocks[0][0]):]
    before: dict[tuple[Counter, int], Reading] = {}
    if not blocks:
        yield 'perf printed no readings'

    for read, printed in zip(blocks[::2], blocks[1::2]):
        values = [Reading(*map(int, found.groups()[2:]))
                  for found in map(READING.match, read) if found and found[2]]
        if options.on_cpus:
            order = [(each, cpu) for cpu, pmu in enumerate(PMUS)
                     for each in counters if each.pmu in ('', pmu)]
        else:
            order = [(each, thread) for each in counters
                     for thread in threads or range(len(values) // len(counters))]
        readings: Readings = {counter: {} for counter in counters}
        for key, now in zip(order, values, strict=True):
            then = before.get(key, Reading())
            readings[key[0]][key[1]] = Reading(*(a - b for a, b in zip(now, then)))
            before[key] = now

        rows = [line for line in printed if re.search('clock|armv8', line)]
        time = re.search(r'(\d+)\.(\d{9})', rows[0])
        for row, line in zip(rows_of(readings, options), rows, strict=True):
            ours = line_of(row, int(time[1] + time[2]) if time else 0, options)
            if METRIC.sub('', ours).split() != METRIC.sub('', line).split():
                yield f'perf printed\n{line}\nand the model\n{ours}'


def kernels_total(lines: list[str]) -> int:
    # perf reads the counters once more after its last rows.
    end = max(i for i, line in enumerate(lines) if 'armv8' in line and not READING.match(line))
    last = {found[2]: int(found[3]) for found in map(READING.match, lines[:end])
            if found and found[2] and 'instructions' in found[1]}
    return sum(last.values())


def total_faults(words: list[str], lines: list[str], command: list[str]) -> Iterator[str]:
    truth = sum(int(turn.split(':')[1]) for turn in words[words.index('known-loop') + 1:]) * 1e6
    slack = SLACK
    # At each interval perf runs beside the loop, and QEMU can then count the loop on both CPUs.
    if {'-a', '-I'} <= set(words):
        counted = kernels_total(lines)
        if counted < truth:
            yield 'the kernel counted less than the loop ran'
        truth, slack = counted, 0
    text = '\n'.join(line for line in lines if not READING.match(line)) + '\n'
    run, = json.loads(subprocess.check_output(command, input=text.encode()))['runs']
    # A task that stayed on one core type has only one count, and no total.
    found = [each for each in run['totals'] + [each for each in run['events'] if each['count']]
             if (each['name'], each['modifiers']) == ('instructions', 'u')][0]
    print(f'  {truth:.0f}:', *(found[key] for key in ('count', 'low', 'high') if key in found))

    multiplexed = 'instructions:k' in lines[0]
    # Under QEMU, the task runs on for milliseconds while perf reads the rows of an interval.
    settled = not multiplexed and ('-a' in words or '--per-thread' in words or
                                   not {'-p', '-I'} & set(words))
    if not holds(found, 'count', truth, MULTIPLEXED_SLACK if multiplexed else slack):
        yield 'that is wrong'
    if found['count'] is None and (settled or 'low' not in found):
        yield 'the rows say more than that'


def main(what: str, *files: str) -> int:
    if what == 'totals':
        lsevents, machine, files = files[0], files[1], files[2:]
    failed = not files
    for file in files:
        print(file)
        lines = Path(file).read_text().splitlines()
        words = lines[0].split()
        for fault in model_faults(words, lines) if what == 'model' else \
                total_faults(words, lines, [lsevents, '--json', '-c', machine, '--explain', '-']):
            print(' ', fault)
            failed = True
    return failed


if __name__ == '__main__':
    sys.exit(main(*sys.argv[1:]))
