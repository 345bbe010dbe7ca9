# SPDX-License-Identifier: GPL-3.0-or-later
"""The machine interface of core/sim/machine.h, for Python."""

import ctypes
import weakref
from collections.abc import Callable, Iterable, Sequence
from ctypes import POINTER, Structure, c_bool, c_char_p, c_int32, c_uint32, c_uint64, c_void_p
from enum import IntEnum, IntFlag
from functools import cache, partial
from typing import Any

from aeadbench import paths
from aeadbench.errors import UsageError
from aeadbench.model.device import Device
from aeadbench.model.operation import Sized
from aeadbench.sim.trace import StepEvent

HOST_BYTES = 32
STACK_FOR_ARGUMENTS = 256


class Stop(IntEnum):
    NONE = 0
    RETURNED = 1
    CYCLE_LIMIT = 2
    LEFT_CODE = 3
    ILLEGAL = 4
    SLEEP = 5
    UNMAPPED_READ = 6
    UNMAPPED_WRITE = 7
    FLASH_WRITE = 8
    FORBIDDEN_READ = 9
    FORBIDDEN_WRITE = 10
    MISALIGNED = 11
    STACK_OVERFLOW = 12
    HEAP_OVERFLOW = 13
    ABORT = 14
    CLOBBERED = 15


class Deny(IntFlag):
    NOTHING = 0
    READ = 1
    WRITE = 2


class CallState(Structure):
    _fields_ = (
        ("cycles", c_uint64),
        ("instructions", c_uint64),
        ("random_bytes", c_uint64),
        ("stop", c_uint32),
        ("pc", c_uint32),
        ("address", c_uint32),
        ("call_sp", c_uint32),
        ("lowest_sp", c_uint32),
        ("heap_end", c_uint32),
        ("result", c_int32),
    )

    @property
    def stack(self) -> int:
        return int(self.call_sp - self.lowest_sp)


class CpuDescription(Structure):
    _fields_ = (
        ("register_names", POINTER(c_char_p)),
        ("register_bytes", POINTER(ctypes.c_uint8)),
        ("register_count", c_uint32),
        ("pc_register", c_uint32),
        ("sp_register", c_uint32),
        ("pointer_bytes", c_uint32),
        ("data_space", c_uint32),
        ("general_mask", c_uint64),
        ("preserved_mask", c_uint64),
    )


class _Option(Structure):
    _fields_ = (("name", c_char_p), ("value", c_uint32))


class _Config(Structure):
    _fields_ = (
        ("flash_start", c_uint32),
        ("flash_size", c_uint32),
        ("ram_start", c_uint32),
        ("ram_size", c_uint32),
        ("option_count", c_uint32),
        ("options", POINTER(_Option)),
    )


class _Argument(Structure):
    _fields_ = (("value", c_uint64), ("size", c_uint32))


_PROTOTYPES = (
    ("machine_describe", POINTER(CpuDescription), ()),
    ("machine_create", c_void_p, (POINTER(_Config),)),
    ("machine_destroy", None, (c_void_p,)),
    ("machine_read", c_bool, (c_void_p, c_uint32, c_char_p, c_uint32)),
    ("machine_write", c_bool, (c_void_p, c_uint32, c_char_p, c_uint32)),
    ("machine_register", c_uint32, (c_void_p, c_uint32)),
    ("machine_set_register", None, (c_void_p, c_uint32, c_uint32)),
    ("machine_guard", None, (c_void_p, c_uint32)),
    ("machine_deny", c_bool, (c_void_p, c_uint32, c_uint32, c_uint32)),
    ("machine_seed", None, (c_void_p, c_uint64, c_uint64)),
    ("machine_begin_call", c_bool, (c_void_p, c_uint32, POINTER(_Argument), c_uint32, c_uint32)),
    ("machine_run", c_uint32, (c_void_p, c_uint64)),
    ("machine_step", c_uint32, (c_void_p, POINTER(StepEvent))),
    ("machine_backtrace", c_uint32, (c_void_p, c_uint64, POINTER(c_uint32), c_uint32)),
    ("machine_call_state", POINTER(CallState), (c_void_p,)),
)

# Python sees Ctrl-C only between two slices of a run.
CYCLES_PER_SLICE = 10_000_000


def declare(library: ctypes.CDLL, prototypes: Iterable[tuple[str, Any, Any]]) -> ctypes.CDLL:
    """Each prototype is a function's name, its result's type and its arguments' types."""
    for name, result, arguments in prototypes:
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


@cache
def load_engine(engine: str) -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(str(paths.engine_library(engine)))
    except OSError as error:
        raise UsageError(
            f"the {engine} simulator does not load ({error}); `aeadbench doctor` has the remedy"
        ) from None
    return declare(library, _PROTOTYPES)


class Machine:
    """One simulated device. `library` and `handle` are for tools with a loop of their own in C."""

    def __init__(self, platform: Device) -> None:
        self.platform = platform
        self.library = load_engine(platform.core.engine)
        memory = platform.memory
        options = [_Option(name.encode(), value) for name, value in platform.engine_options.items()]
        config = _Config(
            *(memory.flash_start, memory.flash_bytes, memory.ram_start, memory.ram_bytes),
            *(len(options), (_Option * len(options))(*options)),
        )
        self.handle: int = self.library.machine_create(config)
        if not self.handle:
            raise UsageError(
                f"the {platform.core.engine} simulator cannot model the memory and "
                f"engine_options of {platform.name}"
            )
        weakref.finalize(self, self.library.machine_destroy, self.handle)
        self.cpu: CpuDescription = self.library.machine_describe().contents
        self._state: CallState = self.library.machine_call_state(self.handle).contents

    @property
    def state(self) -> CallState:
        """A copy of the state of the call in progress, or of the last one."""
        return CallState.from_buffer_copy(self._state)

    @property
    def register_names(self) -> tuple[str, ...]:
        return tuple(name.decode() for name in self.cpu.register_names[: self.cpu.register_count])

    def read(self, address: int, size: int) -> bytes:
        buffer = (ctypes.c_char * size)()
        if not self.library.machine_read(self.handle, address, buffer, size):
            raise IndexError(f"no memory for {size} bytes at {address:#x}")
        return buffer.raw

    def write(self, address: int, data: bytes) -> None:
        if not self.library.machine_write(self.handle, address, data, len(data)):
            raise IndexError(f"no memory for {len(data)} bytes at {address:#x}")

    def register(self, index: int) -> int:
        return int(self.library.machine_register(self.handle, index))

    def set_register(self, index: int, value: int) -> None:
        self.library.machine_set_register(self.handle, index, value)

    def guard(self, heap_start: int) -> None:
        self.library.machine_guard(self.handle, heap_start)

    def deny(self, address: int, size: int, denied: Deny) -> None:
        if not self.library.machine_deny(self.handle, address, size, denied):
            raise IndexError(f"no RAM for {size} bytes at {address:#x}")

    def seed(self, garbage: int, random: int) -> None:
        self.library.machine_seed(self.handle, garbage, random)

    def begin_call(
        self, entry: int, arguments: Sequence[int | Sized] = (), stack_top: int | None = None
    ) -> None:
        """Set up a call. A pointer is given as its address; the stack starts at the end of RAM."""
        pairs = ((a.value, a.size) if isinstance(a, Sized) else (a, 0) for a in arguments)
        packed = (_Argument * len(arguments))(*(_Argument(*pair) for pair in pairs))
        top = self.platform.memory.ram_end if stack_top is None else stack_top
        if not self.library.machine_begin_call(self.handle, entry, packed, len(arguments), top):
            raise ValueError(f"cannot pass {len(arguments)} arguments on a stack at {top:#x}")

    def run(self, cycle_limit: int) -> Stop:
        return self.in_slices(partial(self.library.machine_run, self.handle), cycle_limit)

    def in_slices(self, run_until: Callable[[int], int], cycle_limit: int) -> Stop:
        """Drive a loop in C that, like `machine_run`, can go on after its cycle limit."""
        while True:
            limit = min(cycle_limit, self._state.cycles + CYCLES_PER_SLICE)
            stop = Stop(run_until(limit))
            if stop != Stop.CYCLE_LIMIT or limit == cycle_limit:
                return stop

    def step(self) -> tuple[Stop, StepEvent]:
        event = StepEvent()
        return Stop(self.library.machine_step(self.handle, event)), event

    def backtrace(self, cycle_limit: int) -> tuple[int, ...]:
        """Run the call to its end, and give the calls that were still open, innermost first."""
        sites = (c_uint32 * 64)()
        count = self.library.machine_backtrace(self.handle, cycle_limit, sites, len(sites))
        return tuple(reversed(sites[:count]))
