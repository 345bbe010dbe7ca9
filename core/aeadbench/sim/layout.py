# SPDX-License-Identifier: GPL-3.0-or-later
"""Where an operation's buffers lie: at the end of RAM, above the stack, with gaps between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from aeadbench.errors import BuildFailure, Status
from aeadbench.model.device import Memory
from aeadbench.model.operation import Operation, Role
from aeadbench.sim.machine import STACK_FOR_ARGUMENTS

ALIGNMENT = 8
# No write is allowed in a gap, which is how an overrun shows.
GAP_BYTES = 8


@dataclass(frozen=True)
class Layout:
    operation: Operation
    addresses: Mapping[str, int]
    stack_top: int
    # Whether the gaps refuse reads too.
    fenced: bool = False

    @cached_property
    def spans(self) -> Mapping[str, slice]:
        """Where each buffer lies, counted from the top of the stack."""
        starts = {name: address - self.stack_top for name, address in self.addresses.items()}
        return {
            b.name: slice(starts[b.name], starts[b.name] + b.size) for b in self.operation.buffers
        }


def offsets(operation: Operation, misalignment: int) -> list[int]:
    """Odd multiples of the misalignment, so that buffers are also out of step with each other."""
    return [
        misalignment * (2 * index + 1) % ALIGNMENT if buffer.role is Role.DATA else 0
        for index, buffer in enumerate(operation.buffers)
    ]


def lay_out(operation: Operation, memory: Memory, statics: int, misalignment: int = 0) -> Layout:
    addresses = {}
    free_end = memory.ram_end
    for buffer, offset in zip(operation.buffers, offsets(operation, misalignment), strict=True):
        free_end = (free_end - GAP_BYTES - buffer.size - offset) // ALIGNMENT * ALIGNMENT
        addresses[buffer.name] = free_end + offset
    stack_top = free_end - GAP_BYTES
    if stack_top < memory.ram_start + max(statics, STACK_FOR_ARGUMENTS):
        raise BuildFailure(
            Status.DOES_NOT_FIT,
            f"{statics} bytes of static data, {operation.size(Role.STATE)} of state and "
            f"{operation.size(Role.DATA)} of buffers leave no room for a stack in "
            f"{memory.ram_bytes} bytes of RAM",
        )
    return Layout(operation, addresses, stack_top)
