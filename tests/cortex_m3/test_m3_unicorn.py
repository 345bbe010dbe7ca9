# SPDX-License-Identifier: GPL-3.0-or-later
"""Registers, flags and memory against Unicorn's, on random instructions and the bundled ciphers."""

import random
import struct
from functools import partial

import pytest
from unicorn import UC_ERR_INSN_INVALID, UcError

from aeadbench.build.subject import open_subject
from aeadbench.cache import Cache
from aeadbench.find.ciphers import Selection, find_ciphers
from aeadbench.model.device import bundled_devices
from aeadbench.pipeline.plan import BuildChoices, find_all_tools, plan_builds
from aeadbench.sim.machine import Machine, Stop
from aeadbench.verify.vectors import check_vectors, spread
from cortex_m3.emulator import XPSR, Emulator, state_of
from cortex_m3.encodings import (
    ALONE,
    DATA,
    LOAD_PC,
    LR,
    PC,
    SINGLE,
    SP,
    WORD_ALIGNED,
    halfwords,
    instance,
    set_register,
)
from support import LONG

PLATFORM = bundled_devices().find("stm32f103")
FLASH, RAM = PLATFORM.memory.flash_start, PLATFORM.memory.ram_start
# Literals and offsets reach 4 KB either way.
CODE, MIDDLE = FLASH + 0x1000, RAM + 0x2800
UDF = halfwords(0xDE00)
EDGES = (0, 1, 2, 31, 32, 33, 0x7F, 0x80, 0xFF, 0x100, 0x7FFF, 0x8000, 0xFFFF, 2**31 - 1, 2**31)


def value(rng):
    magnitude = rng.choice((rng.choice(EDGES), rng.getrandbits(32), rng.getrandbits(6)))
    return rng.choice((magnitude, -magnitude % 2**32))


def address_registers(fields, rng, aligned):
    wanted = {"b": MIDDLE + rng.randrange(256), "x": rng.randrange(64)}
    mask = ~3 if aligned else ~0
    registers = {fields[letter]: wanted[letter] & mask for letter in wanted if letter in fields}
    return registers | ({fields["j"]: FLASH + rng.getrandbits(16) | 1} if "j" in fields else {})


class Pair:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.machine, self.emulator = Machine(PLATFORM), Emulator(PLATFORM.memory)
        self.write_code(FLASH, self.rng.randbytes(0x2800))
        self.ram = self.rng.randbytes(PLATFORM.memory.ram_bytes)

    def write_code(self, address, code):
        self.machine.write(address, code)
        self.emulator.write_code(address, code)

    def begin(self, code, registers=()):
        start = CODE + self.rng.choice((0, 2))
        self.write_code(start, code + UDF)
        self.machine.write(RAM, self.ram)
        self.machine.begin_call(start, stack_top=MIDDLE)
        randomised = {index: value(self.rng) for index in (*range(13), LR)}
        randomised[XPSR] = self.rng.getrandbits(5) << 27
        for index, content in (randomised | dict(registers)).items():
            self.machine.set_register(index, content)
        self.emulator.copy_state(self.machine)
        return start

    def compare_one(self, code, registers=()):
        start = self.begin(code, registers)
        assert self.machine.step()[0] in (Stop.NONE, Stop.LEFT_CODE), code.hex()
        self.emulator.uc.emu_start(start | 1, 0, count=1)
        assert state_of(self.machine) == self.emulator.state(), code.hex()


@pytest.mark.parametrize(
    "patterns", [DATA, SINGLE, WORD_ALIGNED, ALONE], ids=["data", "single", "multiple", "control"]
)
def test_each_encoding_does_what_it_does_in_unicorn(patterns):
    pair = Pair(1)
    for pattern in patterns:
        for _ in range(400 if LONG else 25):
            drawn = instance(pattern, pair.rng)
            aligned = patterns is not SINGLE
            pair.compare_one(drawn.code, address_registers(drawn.fields, pair.rng, aligned))


def test_loads_of_the_program_counter_branch_as_in_unicorn():
    pair = Pair(2)
    targets = [FLASH + pair.rng.getrandbits(16) | 1 for _ in range(len(pair.ram) // 4)]
    pair.ram = struct.pack(f"<{len(targets)}I", *targets)
    for pattern in LOAD_PC:
        word_offsets = pattern[:-2] + "00" if pattern.endswith("ii") else pattern
        for _ in range(400 if LONG else 25):
            drawn = instance(word_offsets, pair.rng)
            pair.compare_one(drawn.code, address_registers(drawn.fields, pair.rng, True))


def random_access(rng):
    """The instructions that set up an access, and the access."""
    aligned = rng.random() < 0.25
    drawn = instance(rng.choice(WORD_ALIGNED if aligned else SINGLE), rng)
    registers = address_registers(drawn.fields, rng, aligned)
    return b"".join(set_register(*item) for item in registers.items()), drawn.code


def random_piece(rng):
    data = [instance(rng.choice(DATA), rng).code for _ in range(4)]
    setup, first = random_access(rng) if rng.random() < 0.4 else (b"", data[0])
    match rng.randrange(5):
        case 0:
            length = rng.randint(1, 4)
            mask = (rng.getrandbits(4) | 1 << 4 - length) >> 4 - length << 4 - length
            if_then = halfwords(0xBF00 | rng.randrange(14) << 4 | mask)
            # The last place may hold a branch, here over one instruction.
            over = halfwords(0xE000 | len(data[0]) // 2 - 1) + data[0]
            block = [first, *data[1:length]]
            if length > 1 and rng.random() < 0.2:
                block[-1] = over
            return setup + if_then + b"".join(block)
        case 1:
            return setup + halfwords(0xD000 | rng.randrange(14) << 8 | len(first) // 2 - 1) + first
        case _:
            return setup + first


def test_random_sequences_end_in_the_same_state():
    pair = Pair(3)
    for _ in range(25_000 if LONG else 1000):
        code = b"".join(random_piece(pair.rng) for _ in range(12))
        start = pair.begin(code)
        assert pair.machine.run(10_000) is Stop.ILLEGAL, code.hex()
        pair.emulator.uc.emu_start(start | 1, start + len(code))
        assert state_of(pair.machine) == pair.emulator.state(), code.hex()


def names_sp_or_one_register(first, second):
    """Unpredictable by the manual and refused by Unicorn, but not by the core."""
    is_multiple = first & 0xFE40 == 0xE800
    fields = first & 15, second >> 12, second >> 8 & 15, second & 15
    return first >= 0xE800 and (second.bit_count() == 1 if is_multiple else SP in fields)


def test_no_instruction_runs_that_unicorn_finds_undefined():
    pair = Pair(4)
    narrow = range(0xE800) if LONG else pair.rng.sample(range(0xE800), 1000)
    wide = [pair.rng.randrange(0xE800, 0x10000) for _ in range(60_000 if LONG else 5000)]
    ran = 0
    for first in (*narrow, *wide):
        second = pair.rng.getrandbits(16) | pair.rng.choice((0, 0, 0xF000))
        code = halfwords(first, second) if first >= 0xE800 else halfwords(first)
        start = pair.begin(code, {index: MIDDLE + 4 * index for index in (*range(13), LR)})
        stop, event = pair.machine.step()
        # Unicorn takes IT and the next instruction as one, and ends its run at YIELD.
        is_hint_or_it = first >> 8 == 0xBF or first == 0xF3AF
        if stop is not Stop.NONE or is_hint_or_it or names_sp_or_one_register(first, second):
            continue
        try:
            pair.emulator.uc.emu_start(start | 1, 0, count=1)
        except UcError as error:
            assert error.errno != UC_ERR_INSN_INVALID, code.hex()
        ours, theirs = state_of(pair.machine), pair.emulator.state()
        # The core clears the low bits of SP, which Unicorn does only for some instructions.
        theirs["r13"] = hex(int(theirs["r13"], 16) & ~3)
        assert ours == theirs, code.hex()
        assert event.next_pc == pair.machine.register(PC)
        ran += 1
    assert ran > 1000


def bundled_builds():
    """Each implementation once in the quick mode, with the toolchains and options taken in turn."""
    choices = BuildChoices(platforms=("cortex-m3",), toolchains=("gcc", "clang"))
    kinds = ("aead", "hash", "permutation") if LONG else ("aead",)
    ciphers = [c for kind in kinds for c in find_ciphers(Selection(kind=kind)).ciphers]
    groups = {}
    for build in plan_builds(ciphers, find_all_tools(choices), choices):
        if build.implementation.supports(build.platform):
            groups.setdefault(id(build.implementation), []).append(build)
    for number, builds in enumerate(groups.values()):
        yield from builds if LONG else [builds[number % len(builds)]]


def test_every_call_of_the_bundled_ciphers_ends_in_the_same_state():
    calls = []

    def run_on_both(machine, call, limit):
        emulator.copy_state(machine)
        entry, caller = machine.register(PC), machine.register(LR) & ~1
        stop = machine.run(limit)
        # Only our simulator has the source of random bytes.
        if not machine.state.random_bytes:
            emulator.uc.emu_start(entry | 1, caller)
            assert state_of(machine) == emulator.state(), (build, call.function)
            calls.append(call)
        return stop

    for build in bundled_builds():
        with open_subject(build, Cache.open()) as subject:
            target = subject.target
            emulator = Emulator(build.platform.memory)
            for segment in target.image.flash:
                emulator.write_code(segment.address, segment.content)
            target.run = partial(target.run, runner=run_on_both)
            check_vectors(target, subject.driver, spread(subject.vectors)[-2:])
    assert len(calls) > 200
