# SPDX-License-Identifier: GPL-3.0-or-later
"""core/sim/timing.h, for Python."""

import ctypes
import weakref
from collections.abc import Collection
from ctypes import POINTER, Structure, c_bool, c_uint8, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, partial

from aeadbench.sim.machine import Machine, Stop, declare, load_engine
from aeadbench.sim.target import Target

_NOWHERE = 2**32 - 1
_MOST_SITES = 2**16


class Cause(IntEnum):
    BRANCH = 0
    INSTRUCTION = 1
    ADDRESS = 2


@dataclass(frozen=True)
class Site:
    cause: Cause
    # None among the steps that a trace had no room for.
    pc: int | None
    # In a library routine, the program's own instruction that led there.
    caller: int | None
    takes_time: bool
    comparison: int


class _Site(Structure):
    _fields_ = tuple(
        (name, c_uint32) for name in ("pc", "caller", "cause", "takes_time", "comparison", "next")
    )


class _Findings(Structure):
    _fields_ = (
        ("flash_start", c_uint32),
        ("halfwords", c_uint32),
        ("is_library", POINTER(c_uint8)),
        ("first_site", POINTER(c_uint32)),
        ("sites", POINTER(_Site)),
        *((name, c_uint32) for name in ("count", "capacity", "flash_is_buffered")),
    )


_PROTOTYPES = (
    ("timing_trace_create", c_void_p, (c_uint32,)),
    ("timing_trace_destroy", None, (c_void_p,)),
    ("timing_record", c_uint32, (c_void_p, c_uint64, c_void_p)),
    ("timing_traces_equal", c_bool, (c_void_p, c_void_p)),
    ("timing_compare", c_bool, (c_void_p, c_void_p, c_uint32, POINTER(_Findings))),
)


@cache
def _library(engine: str) -> ctypes.CDLL:
    return declare(load_engine(engine), _PROTOTYPES)


class Trace:
    """The steps of one call. Those after the first `most_steps` are kept only as a digest."""

    def __init__(self, machine: Machine, most_steps: int) -> None:
        self._machine = machine
        self._library = _library(machine.platform.core.engine)
        self.handle: int = self._library.timing_trace_create(most_steps)
        if not self.handle:
            raise MemoryError
        weakref.finalize(self, self._library.timing_trace_destroy, self.handle)

    def record(self, cycle_limit: int) -> Stop:
        """Run the call that has been set up."""
        record = partial(self._library.timing_record, self._machine.handle)
        return self._machine.in_slices(lambda limit: record(limit, self.handle), cycle_limit)

    def matches(self, other: "Trace") -> bool:
        return bool(self._library.timing_traces_equal(self.handle, other.handle))


class Sites:
    """The distinct places at which pairs of traces differ."""

    def __init__(self, target: Target, own_functions: Collection[str]) -> None:
        platform = target.platform
        start, halfwords = platform.memory.flash_start, platform.memory.flash_bytes // 2
        is_library = (c_uint8 * halfwords)()
        for function in target.image.functions:
            offset = function.address - start
            if function.name not in own_functions and offset >= 0:
                span = slice(offset // 2, (offset + function.size) // 2)
                is_library[span] = [True] * len(range(halfwords)[span])
        self._compare = _library(platform.core.engine).timing_compare
        self._raw = _Findings(
            *(start, halfwords, is_library, (c_uint32 * (halfwords + 1))()),
            *((_Site * _MOST_SITES)(), 0, _MOST_SITES, platform.address_affects_timing),
        )

    def compare(self, first: Trace, second: Trace, comparison: int) -> None:
        if not self._compare(first.handle, second.handle, comparison, self._raw):
            raise MemoryError

    def found(self) -> list[Site]:
        def known(address: int) -> int | None:
            return None if address == _NOWHERE else address

        return [
            Site(Cause(s.cause), known(s.pc), known(s.caller), bool(s.takes_time), s.comparison)
            for s in self._raw.sites[: self._raw.count]
        ]
