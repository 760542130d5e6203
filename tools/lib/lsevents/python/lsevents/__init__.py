# SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
"""Count hardware events on every type of core, and learn what they count. See liblsevents(3).

    with lsevents.count("instructions") as counter:
        work()
    print(counter["instructions"])
"""

import ctypes
import enum
import os
import weakref
from ctypes import byref, c_char_p, c_int, c_long, c_longlong, c_size_t, c_ulong, c_void_p
from typing import Any, Iterator, List, NamedTuple, Optional

__all__ = ["Count", "Counter", "Meaning", "Quality", "Trust", "count", "describe"]

_COUNT_KERNEL, _COUNT_PROCESS, _COUNT_SHARING = 1, 2, 8
_MESSAGE_SIZE = 1024

# make install puts a link to the library beside this file.
_library = ctypes.CDLL(os.path.join(os.path.dirname(__file__), "liblsevents.so.1"))


class _Options(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("cpu", c_char_p), ("defaults", c_void_p * 6)]


class _CounterOptions(ctypes.Structure):
    _fields_ = [("size", c_size_t), ("flags", c_ulong), ("pid", c_long)]


class Quality(enum.IntEnum):
    NO_COUNT = 0
    ESTIMATE = 1
    COUNTED = 2


class Trust(enum.IntEnum):
    BROKEN = 0
    MISLEADING = 1
    UNKNOWN = 2
    OK = 3


class Count(NamedTuple):
    """An event's total. The value is None if there is no count, and why then says why."""
    name: str
    value: Optional[int]
    quality: Quality
    why: str

    def __str__(self) -> str:
        if self.value is None:
            return self.why
        return f"{'about ' if self.quality == Quality.ESTIMATE else ''}{self.value} {self.name}"


class Meaning(NamedTuple):
    """What an event counts on one type of core. The label is None if the event is missing."""
    pmu: str
    label: Optional[str]
    text: str
    trust: Trust


def _call(name: str, result: Any, *arguments: Any) -> Any:
    function = _library["lsevents_" + name]
    function.restype = result
    return function(*arguments)


def _text(name: str, *arguments: Any) -> Optional[str]:
    text: Optional[bytes] = _call(name, c_char_p, *arguments)
    return None if text is None else text.decode()


def _check(name: str, *arguments: Any) -> None:
    """Call a function whose last parameter is for its error, and raise that."""
    error = ctypes.create_string_buffer(_MESSAGE_SIZE)
    result = _call(name, c_int, *arguments, error)
    if result < 0:
        raise OSError(-result, error.value.decode())


class Counter:
    """Each "with" adds to the counts. The hardware's counters are held only inside it."""

    def __init__(self, events: str, flags: int) -> None:
        options = _CounterOptions(ctypes.sizeof(_CounterOptions), flags | _COUNT_SHARING)
        self._handle = c_void_p()
        _check("counter_open", byref(self._handle), None, events.encode(), byref(options))
        weakref.finalize(self, _call, "counter_close", None, self._handle)

    def __enter__(self) -> "Counter":
        result = _library.lsevents_counter_start(self._handle)
        if result:
            raise OSError(-result, os.strerror(-result))
        return self

    def __exit__(self, *exception: object) -> None:
        # After a stop that fails, each count is absent and says why.
        _library.lsevents_counter_stop(self._handle)

    def __iter__(self) -> Iterator[Count]:
        why = ctypes.create_string_buffer(_MESSAGE_SIZE)
        index = 0
        while True:
            name = _text("counter_name", self._handle, index)
            if name is None:
                return
            quality = Quality(_call("counter_why", c_int, self._handle, index, why))
            value = _call("counter_value", c_longlong, self._handle, index)
            yield Count(name, None if value < 0 else value, quality, why.value.decode())
            index += 1

    def __getitem__(self, name: str) -> Count:
        return {one.name: one for one in self}[name]


def count(*events: str, kernel: bool = False, process: bool = False) -> Counter:
    """Open a counter of generic events, measures or raw encodings, for the calling thread.

    With kernel, it counts in kernel mode too. With process, it counts all threads, and the
    threads and children that they start. It raises OSError, with the remedy, if it may not count.
    """
    return Counter(",".join(events), kernel * _COUNT_KERNEL | process * _COUNT_PROCESS)


def describe(event: str, cpu: Optional[str] = None) -> List[Meaning]:
    """Say what a generic event or a measure counts here, or on a CPU such as "m6i@5.15"."""
    options = _Options(ctypes.sizeof(_Options), cpu.encode() if cpu else None)
    machine, found = c_void_p(), c_void_p()
    meanings = []

    _check("open", byref(machine), byref(options))
    try:
        for pmu in range(_call("nr_pmus", c_int, machine)):
            if _call("find_generic", c_int, machine, pmu, event.encode(), byref(found), None):
                _check("find_measure", machine, pmu, event.encode(), byref(found))
            text = _text("event_meaning", found) or _text("event_why_missing", found)
            meanings.append(Meaning(_text("pmu_name", machine, pmu) or "",
                                    _text("event_label", found), text or "",
                                    Trust(_call("event_trust", c_int, found))))
    finally:
        _call("close", None, machine)
    return meanings
