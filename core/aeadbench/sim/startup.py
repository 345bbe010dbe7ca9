# SPDX-License-Identifier: GPL-3.0-or-later
"""The code that a device runs between a reset and `main`, by the marks of its linker script."""

from collections.abc import Iterator
from typing import NamedTuple

from aeadbench.model.operation import Call
from aeadbench.sim.image import Image
from aeadbench.sim.machine import Machine, Stop


class Routine(NamedTuple):
    call: Call
    entry: int


def run_as_start_up(machine: Machine, _call: Call, cycle_limit: int) -> Stop:
    """Start-up code has no caller whose registers or interrupt flag it must keep."""
    machine.rule_out_interrupts()
    stop = machine.run(cycle_limit)
    return Stop.RETURNED if stop is Stop.CLOBBERED else stop


def _section(image: Image, mark: str) -> Iterator[Routine]:
    if span := image.span(mark):
        yield Routine(Call("the code of an .init section", "", ()), span.start)


def _constructors(machine: Machine, image: Image, mark: str) -> list[Routine]:
    size, unit = machine.cpu.pointer_bytes, machine.platform.memory.code_unit
    pointers = (machine.read(address, size) for address in image.span(mark)[::size])
    call = Call("a static constructor", "", ())
    return [Routine(call, int.from_bytes(pointer, "little") * unit) for pointer in pointers]


def before_data(image: Image) -> list[Routine]:
    """What runs before static data gets its initial values."""
    return list(_section(image, "init_early"))


def after_data(machine: Machine, image: Image) -> list[Routine]:
    return [
        *_section(image, "init_middle"),
        *_constructors(machine, image, "init_array"),
        *reversed(_constructors(machine, image, "backward_array")),
        *_section(image, "init_late"),
    ]
