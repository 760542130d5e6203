# SPDX-License-Identifier: GPL-2.0
"""Hold the JSON of one explained run against what truly happened."""

from collections import Counter as Tally
from typing import Any, Iterable, Iterator

from stat_model import Counter, Options, Row, rows_of
from stat_printer import is_clock, name_of
from stat_world import Interval, Setup, is_watched

Json = dict[str, Any]
# perf's rounding can move a figure by this much, and one with bounds can be anywhere between them.
ROUNDING, WIDEST_RANGE = 0.002, 0.05
# perf prints a clock in milliseconds with two decimals, so a row can be this many nanoseconds off.
CLOCK_ROUNDING = 5000
# The manual's limit for a ratio of multiplexed counts with --no-scale, summed over CPUs.
UNEVEN_TURNS = 0.02


def holds(figure: Json, key: str, truth: float, slack: float = ROUNDING) -> bool:
    value = figure[key]
    if 'low' not in figure:
        return value is None or bool(abs(value - truth) <= slack * truth)
    return bool(figure['low'] <= truth * (1 + slack) and
                (figure['high'] is None or figure['high'] >= truth * (1 - slack)) and
                (value is None or abs(value - truth) <= (WIDEST_RANGE + slack) * truth))


class Truth:
    def __init__(self, setup: Setup, intervals: list[Interval]):
        self.setup, self.options, self.intervals = setup, setup.options, intervals
        self.rows = [list(rows_of(each.readings, self.options)) for each in intervals]
        self.counted: dict[Counter, dict[tuple[int, str], Row]] = {c: {} for c in setup.counters}
        for i, rows in enumerate(self.rows):
            for row in rows:
                if row.reading.running:
                    self.counted[row.counter][i, row.place] = row

    def find(self, name: str, figure: Json, pmu: str | None = None) -> list[Counter]:
        """The counters of an event in the scope of a figure. A clock has no PMU or modifiers."""
        return [each for each in self.setup.counters
                if each.cgroup == (figure.get('cgroup') or '') and
                (is_clock(each) if name == 'clock' else each.name == name and
                 each.modifiers == figure['modifiers'] and pmu in (None, each.pmu))]

    def count(self, counters: Iterable[Counter]) -> float:
        return sum(sum(each.truth[counter].values())
                   for each in self.intervals for counter in counters)

    def slack(self, top: list[Counter], bottom: list[Counter]) -> float:
        """How far a quotient may be off. Events are whole, which matters where there are few."""
        slack = ROUNDING + 20 / self.count(top)
        if bottom and is_clock(bottom[0]):
            slack += CLOCK_ROUNDING * len(self.counted[bottom[0]]) / self.count(bottom)
        if self.options.on_cpus and self.options.split != 'cpu' and \
                not self.options.scale and not self.is_settled():
            slack += UNEVEN_TURNS
        return slack

    def quotient(self, top: list[Counter], bottom: list[Counter], partial: bool) -> float:
        if not partial:
            return self.count(top) / self.count(bottom)
        sums = [0.0, 0.0]
        for pair in zip(top, bottom * len(top) if is_clock(bottom[0]) else bottom):
            for i, place in self.counted[pair[0]].keys() & self.counted[pair[1]].keys():
                for side, counter in enumerate(pair):
                    sums[side] += self.intervals[i].truth[counter][place]
        return sums[0] / sums[1]

    def wrong_counts(self, run: Json) -> Iterator[str]:
        wanted = {(name_of(row.counter, self.options), row.counter.cgroup): row.counter
                  for rows in self.rows for row in rows}
        for event in run['events']:
            counter = wanted.pop((event['printed'], event.get('cgroup', '')), None)
            if not counter:
                yield f'{event["printed"]} was not printed'
                continue
            values = [row.reading.value for row in self.counted[counter].values()]
            unit, slack = (1e-6, 0.0051 * len(values)) if is_clock(counter) else (1, 0)
            if (abs(event['count'] - sum(values) * unit) > slack if event['count'] and values
                    else event['count'] != (sum(values) if values else None)):
                yield f'{counter} is {event["count"]}, not {sum(values) * unit}'
        yield from (f'{counter} is missing' for counter in wanted.values())

    def wrong_figures(self, run: Json) -> Iterator[str]:
        for total in run['totals']:
            truth = self.count(self.find(total['name'], total))
            if not holds(total, 'count', truth):
                yield f'total {total} is truly {truth:.0f}'

        titles = {(event['event'], event.get('cgroup')):
                  self.find(event['name'], event, event['pmu'] if self.options.hybrid else None)
                  for event in run['events']}
        for ratio in run['ratios']:
            top, bottom = (titles[ratio[key], ratio.get('cgroup')]
                           for key in ('event', 'divided_by'))
            truth = self.quotient(top, bottom, 'partial' in ratio)
            if not holds(ratio, 'value', truth, self.slack(top, bottom)):
                yield f'ratio {ratio} is truly {truth}'

        for metric in run.get('metrics', []):
            names = {'ipc': ('instructions', 'cycles'), 'ghz': ('cycles', 'clock')}
            if metric['name'] not in names:
                continue
            pmu = metric['pmu'] if self.options.hybrid else None
            top, bottom = (self.find(name, {'modifiers': ''} | metric, pmu)
                           for name in names[metric['name']])
            if metric['name'] == 'ghz' and pmu:
                truth = self.count(top) / sum(
                    stint.time for each in self.intervals for stint in each.stints
                    if self.setup.pmus[stint.cpu] == pmu and is_watched(top[0], stint))
            else:
                truth = self.quotient(top, bottom, 'partial' in metric)
            if not holds(metric, 'value', truth, self.slack(top, bottom)):
                yield f'metric {metric} is truly {truth}'

    def is_settled(self) -> bool:
        """No event waited for a counter, and no row is a sum of several threads' estimates."""
        return not (self.options.merges and self.options.hybrid) and all(
            sum(each.pmu == pmu for each in self.setup.counters) <= room
            for pmu, room in self.setup.room.items())

    def is_narrow(self, counters: list[Counter]) -> bool:
        """Would one task's total be much the same, wherever it spent the time that no row shows?"""
        rows = [row for row in self.rows[0] if row.counter.pmu]
        shown = sum(max(row.reading.running for row in rows if row.counter.pmu == pmu)
                    for pmu in self.setup.room)
        one, other = (row.reading.value for row in rows if row.counter in counters)
        return (1 - shown / rows[0].reading.enabled) * abs(one - other) < \
            WIDEST_RANGE / 2 * self.count(counters)

    def count_answers(self, run: Json, due: Tally[str], given: Tally[str]) -> None:
        """Count the figures that the rows settle, and those of them that the run has."""
        if not self.is_settled():
            if self.options == Options(locale=self.options.locale, hybrid=True,
                                       cpus=self.options.cpus):
                for total in run['totals']:
                    narrow = self.is_narrow(self.find(total['name'], total))
                    due['multiplexed totals'] += narrow
                    given['multiplexed totals'] += narrow and bool(total['count'])
            return
        totals = {(each['name'], each['modifiers'], each.get('cgroup', '')): each['count']
                  for each in run['totals']}
        for counter in self.setup.counters:
            if counter.pmu == 'cpu_core' and self.counted[counter] and \
                    self.counted[counter._replace(pmu='cpu_atom')]:
                due['totals'] += 1
                given['totals'] += bool(totals.get((counter.name, *counter[2:])))

        ran = [counter for counter in self.setup.counters if self.counted[counter]]
        due['ratios'] += sum(counter.name == 'instructions' for counter in ran)
        given['ratios'] += sum('instructions' in each['event'] for each in run['ratios'])
        metrics = {each['name'] for each in run.get('metrics', [])}
        for name, can in (('ipc', any(counter.name == 'instructions' for counter in ran)),
                          ('ghz', self.options.target == 'program' and is_clock(ran[0]) and
                           not ran[-1].modifiers)):
            due[name] += can
            given[name] += can and name in metrics
