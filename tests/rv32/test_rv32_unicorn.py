# SPDX-License-Identifier: GPL-3.0-or-later
"""RV32IMAC against Unicorn, which lacks the bit-manipulation extensions.

It also skips illegal compressed instructions, and allows misaligned accesses.
"""

import random
from collections import Counter

import pytest
import unicorn
from unicorn import riscv_const

from aeadbench.sim.machine import Stop
from rv32.patterns import COMPUTATIONS, OTHERS, instance
from rv32.snippets import FLASH, PC, RAM, SMALL, random_word, small_machine, started
from support import LONG

REGISTERS = [getattr(riscv_const, f"UC_RISCV_REG_X{i}") for i in range(32)]
RAM_BYTES = SMALL.memory.ram_bytes


class Pair:
    """Our engine and Unicorn, kept in the same state."""

    def __init__(self):
        self.rng, self.machine, self.stops = random.Random(3), small_machine(), Counter()
        self.uc = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32)
        self.uc.ctl_set_cpu_model(riscv_const.UC_CPU_RISCV32_SIFIVE_E31)
        self.uc.mem_map(FLASH, SMALL.memory.flash_bytes)
        self.uc.mem_write(FLASH, self.machine.read(FLASH, SMALL.memory.flash_bytes))
        self.uc.mem_map(RAM, RAM_BYTES)
        self.reset = self.uc.context_save()
        self.ram = self.rng.randbytes(RAM_BYTES)

    def start(self, code, pointers):
        """Each register is a pointer into RAM, with the given probability. SP always is."""
        rng = self.rng
        registers = [0] + [
            RAM + 2048 + rng.randrange(0, 4096, rng.choice((1, 4, 4, 4)))
            if rng.random() < pointers or index == 2
            else random_word(rng)
            for index in range(1, 32)
        ]
        started(self.machine, code, registers).write(RAM, self.ram)
        self.uc.context_restore(self.reset)
        self.uc.mem_write(FLASH, code)
        self.uc.ctl_remove_cache(FLASH, FLASH + len(code))
        self.uc.mem_write(RAM, self.ram)
        self.uc.reg_write_batch(list(zip(REGISTERS, registers, strict=True)))

    def unicorn_completes(self, count):
        try:
            self.uc.emu_start(FLASH, 1, count=count)
        except unicorn.UcError as error:
            # The instruction is complete when the fetch of the next one fails.
            return error.errno == unicorn.UC_ERR_FETCH_UNMAPPED
        return True

    def assert_same_state(self, code):
        theirs = self.uc.reg_read_batch([*REGISTERS, riscv_const.UC_RISCV_REG_PC])
        assert [*map(self.machine.register, range(PC + 1))] == list(theirs), code.hex()
        assert self.machine.read(RAM, RAM_BYTES) == self.uc.mem_read(RAM, RAM_BYTES), code.hex()

    def compare_one(self, code):
        self.start(code, pointers=self.rng.choice((0.1, 0.9)))
        stop, _ = self.machine.step()
        self.stops[stop] += 1
        if stop in (Stop.NONE, Stop.LEFT_CODE):
            assert self.unicorn_completes(1), code.hex()
            self.assert_same_state(code)
        elif stop in (Stop.UNMAPPED_READ, Stop.UNMAPPED_WRITE):
            assert not self.unicorn_completes(1), code.hex()

    @property
    def completed(self):
        return self.stops[Stop.NONE] + self.stops[Stop.LEFT_CODE]


@pytest.fixture
def pair():
    return Pair()


def test_compressed_instructions_do_what_unicorn_does(pair):
    halfwords = [h for h in range(0, 2**16, 1 if LONG else 7) if h % 4 != 3]
    for halfword in halfwords:
        pair.compare_one(halfword.to_bytes(2, "little") + b"\1\0" * 3)
    print(pair.stops)
    assert pair.completed > len(halfwords) / 3


def test_random_instructions_do_what_unicorn_does(pair):
    rounds = 10_000 if LONG else 200
    for pattern in COMPUTATIONS + OTHERS:
        before = pair.completed
        for _ in range(rounds):
            pair.compare_one(instance(pattern, pair.rng) + b"\1\0" * 2)
        assert pair.completed - before > rounds / 20, pattern
    print(pair.stops)


def test_random_sequences_do_what_unicorn_does(pair):
    for _ in range(2_000 if LONG else 50):
        words = (instance(pair.rng.choice(COMPUTATIONS), pair.rng) for _ in range(220))
        # Those that write SP would mostly overflow the stack.
        code = b"".join([w for w in words if int.from_bytes(w, "little") >> 7 & 31 != 2][:200])
        pair.start(code + b"\1\0" * 2, pointers=0)
        while pair.machine.state.instructions < len(code) // 4:
            assert pair.machine.step()[0] is Stop.NONE
        assert pair.unicorn_completes(len(code) // 4)
        pair.assert_same_state(code)
