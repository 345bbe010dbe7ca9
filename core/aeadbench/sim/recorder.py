# SPDX-License-Identifier: GPL-3.0-or-later
"""Profiles of operations, recorded by core/sim/profile.c."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from aeadbench.model.operation import Call, Outcome
from aeadbench.sim.image import Function
from aeadbench.sim.machine import Machine, Stop, ffi
from aeadbench.sim.target import Target
from aeadbench.sim.trace import Stall

UNNAMED = Function(0, 0, "(code with no symbol)")
GROUP = Function(0, 0, "(several functions)")


@dataclass(frozen=True)
class FunctionProfile:
    function: Function
    calls: int
    own_cycles: int
    inclusive_cycles: int
    # Bytes of stack, return address included: its own, and with those of the functions it calls.
    frame: int
    stack: int


@dataclass(frozen=True)
class InstructionProfile:
    count: int
    cycles: int
    # The part of `cycles` that each kind of stall accounts for.
    stalls: Mapping[Stall, int]


NOT_RUN = InstructionProfile(0, 0, {})


@dataclass(frozen=True)
class Frame:
    function: Function
    # The call that it waits in; in the last frame, the instruction that deepened the stack.
    pc: int
    size: int


@dataclass(frozen=True)
class Profile:
    # Those that ran, by own cycles, most first.
    functions: tuple[FunctionProfile, ...]
    # By address; only those that ran.
    instructions: Mapping[int, InstructionProfile]
    # The open calls when the stack was deepest, outermost first.
    deepest: tuple[Frame, ...]

    @property
    def cycles(self) -> int:
        return sum(function.own_cycles for function in self.functions)

    @property
    def stack(self) -> int:
        return sum(frame.size for frame in self.deepest)


class Recorder:
    """A runner for `Target.run` that adds up the counted calls of every run it is given to."""

    def __init__(self, target: Target, as_one: Collection[Function] = ()) -> None:
        """The functions `as_one` are recorded together, as `GROUP`."""
        self._start = target.platform.memory.flash_start
        self._names = (UNNAMED, *target.image.functions, GROUP)
        end = max((s.address + len(s.content) for s in target.image.flash), default=self._start)
        halfwords = (end - self._start + 1) // 2
        self._function_of = ffi.new("uint32_t[]", halfwords)
        self._functions = ffi.new("function_profile[]", len(self._names))
        # In order of address, so that a function within another takes its own bytes.
        for index, function in enumerate(target.image.functions, 1):
            self._functions[index].entry = function.address
            offset = function.address - self._start
            span = range(halfwords)[offset // 2 : (offset + function.size + 1) // 2]
            if offset >= 0:
                owner = len(self._names) - 1 if function in as_one else index
                self._function_of[span.start : span.stop] = [owner] * len(span)
        self._instructions = ffi.new("instruction_profile[]", halfwords)
        arrays = self._function_of, self._instructions, self._functions
        self._raw = ffi.new("profile *", (halfwords, *arrays))

    def __call__(self, machine: Machine, call: Call, cycle_limit: int) -> Stop:
        if not call.counted:
            return machine.run(cycle_limit)
        run = machine.library.machine_profile
        return machine.in_slices(lambda limit: run(machine.handle, limit, self._raw), cycle_limit)

    def functions(self) -> tuple[FunctionProfile, ...]:
        ran = (
            FunctionProfile(name, f.calls, f.own_cycles, f.inclusive_cycles, f.frame, f.stack)
            for name, f in zip(self._names, self._functions, strict=True)
            if f.calls
        )
        return tuple(sorted(ran, key=lambda f: (-f.own_cycles, f.function)))

    def profile(self) -> Profile:
        instructions = {
            self._start + 2 * index: InstructionProfile(
                raw.count,
                raw.cycles,
                {kind: raw.stalls[kind] for kind in Stall if raw.stalls[kind]},
            )
            for index, raw in enumerate(self._instructions)
            if raw.count
        }
        frames = self._raw.deepest[0 : self._raw.deepest_depth]
        ends = [*(frame.base for frame in frames), self._raw.deepest_sp][1:]
        deepest = tuple(
            Frame(self._names[frame.function], frame.pc, frame.base - end)
            for frame, end in zip(frames, ends, strict=True)
        )
        return Profile(self.functions(), instructions, deepest)


def cycles_within(target: Target, outcome: Outcome, functions: Collection[Function]) -> int:
    """The cycles of an outcome's counted calls that pass in these functions or in any they call."""
    recorder = Recorder(target, as_one=functions)
    target.run(outcome.operation, runner=recorder, after=outcome.after)
    return sum(f.inclusive_cycles for f in recorder.functions() if f.function is GROUP)
