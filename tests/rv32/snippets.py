# SPDX-License-Identifier: GPL-3.0-or-later
"""Single RV32 instructions from chosen registers, and short pieces of assembly."""

from aeadbench.model.device import bundled_devices
from aeadbench.sim.machine import Machine, Stop
from support import load_snippet

_RV32 = bundled_devices().find("rv32")
# With little RAM, all of it can be compared after each instruction.
SMALL = _RV32.model_copy(update={"memory": _RV32.memory.model_copy(update={"ram_bytes": 8192})})
FLASH, RAM = SMALL.memory.flash_start, SMALL.memory.ram_start
SP, PC = 2, 32
EDGES = (0, 1, 31, 32, 0x80, 0xFF00, 0x8000, 2**31 - 1, 2**31, 2**32 - 1)


def random_word(rng):
    sparse = rng.getrandbits(32) & rng.getrandbits(32) & rng.getrandbits(32)
    return rng.choice((rng.choice(EDGES), sparse, rng.getrandbits(32), rng.getrandbits(32)))


def started(machine, code, registers):
    """The machine, about to run code from registers x0 to x31."""
    machine.write(FLASH, code)
    machine.begin_call(FLASH)
    for index, value in enumerate(registers):
        machine.set_register(index, value)
    return machine


def small_machine():
    return Machine(SMALL)


def begin(code, **registers):
    """A return follows the code. a0 points to a word that points to itself."""
    target = load_snippet("rv32", f".option norelax\n.balign 8\n.global f\nf: {code}\nret\n", ["f"])
    machine = target.machine
    machine.write(RAM, RAM.to_bytes(4, "little"))
    machine.begin_call(target.image.addresses["f"], [RAM])
    for name, value in registers.items():
        machine.set_register(machine.register_names.index(name), value)
    return machine


def finish(code, **registers):
    machine = begin(code, **registers)
    assert machine.run(10_000) is Stop.RETURNED
    return machine
