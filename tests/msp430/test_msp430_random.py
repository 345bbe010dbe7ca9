# SPDX-License-Identifier: GPL-3.0-or-later
"""Random instruction sequences over every encoding, here and in mspdebug's simulator."""

import random
from dataclasses import dataclass, replace

from aeadbench.model.device import bundled_devices
from aeadbench.sim.machine import Machine
from msp430.device import LONG
from msp430.encodings import (
    AUTOINCREMENT,
    BY_WORD,
    INDEXED,
    INDIRECT,
    JUMPS,
    PC,
    R3,
    REGISTER,
    RETI,
    SP,
    SR,
    as_bytes,
    encodings,
)
from msp430.mspdebug import Script, State, as_on_the_device, excess_cycles, needs_mspdebug

CODE, DATA, DATA_BYTES = 0x4400, 0x2000, 32
FLAGS = 0x107
EDGES = (0, 1, 2, 0x7F, 0x80, 0xFF, 0x100, 0x7FFE, 0x7FFF, 0x8000, 0x8001, 0xFFFE, 0xFFFF)


@dataclass(frozen=True)
class Trial:
    """Moves that set up an instruction, and the instruction. Other registers carry over."""

    word: int
    code: bytes
    first_words: tuple[int, ...]
    data: bytes


def make_trial(word, rng):
    encoding = BY_WORD.get(word)
    is_decimal = encoding and encoding.name == "dadd"

    def value():
        if is_decimal:
            return int(f"{rng.choice((0, 99, 9999, *rng.sample(range(10000), 5)))}", 16)
        return rng.choice(EDGES) if rng.random() < 0.4 else rng.getrandbits(16)

    def pointer(step=2):
        offsets = (4, 6, 0x10, 0x12, 0x14, 0x16) if is_decimal else range(4, DATA_BYTES - 4, step)
        return DATA + rng.choice(offsets)

    registers = {SP: pointer(), SR: rng.getrandbits(16) & FLAGS}
    indexed, immediate = [], []
    if encoding:
        step = 1 if encoding.is_byte else 2
        for register in {encoding.source, encoding.destination} - {PC, SP, SR, R3, None}:
            registers[register] = value()
        if encoding.is_immediate:
            immediate.append(value())
        elif encoding.mode == INDEXED and encoding.source != R3:
            indexed.append(encoding.source)
        elif encoding.mode >= INDIRECT and encoding.source > R3:
            registers[encoding.source] = pointer(step)
        if encoding.to_memory:
            indexed.append(encoding.destination)

    moves = [0x4030 | register for register in registers]
    words = [w for move, v in zip(moves, registers.values(), strict=True) for w in (move, v)]
    words += [word, *immediate]
    for register in indexed:
        base = {PC: CODE + 2 * len(words), SR: 0}.get(register, registers.get(register))
        words.append(pointer(step) - base)
    data = as_bytes(*(value() for _ in range(DATA_BYTES // 2)))
    return Trial(word, as_bytes(*words, value()), (*moves, word), data)


class Ours:
    """Carries out trials by the traced path or by the fast one."""

    def __init__(self, traced):
        self.traced = traced
        self.machine = Machine(bundled_devices().find("msp430"))
        self.machine.write(0x4000, bytes(0x900))

    def attempt(self, trial, registers):
        machine = self.machine
        machine.write(CODE, trial.code)
        machine.write(DATA, trial.data)
        machine.begin_call(CODE)
        for index in range(4, 16):
            machine.set_register(index, registers[index])
        for _ in trial.first_words:
            if self.traced:
                machine.step()
            else:
                machine.run(machine.state.cycles + 1)
        state = machine.state
        after = tuple(map(machine.register, range(16)))
        return State(after, machine.read(DATA, DATA_BYTES), state.cycles, state.instructions)


def is_comparable(encoding):
    """test_msp430_instructions.py has what is left out here."""
    # mspdebug steps SP by one after a byte.
    if encoding.is_byte and (encoding.source, encoding.mode) == (SP, AUTOINCREMENT):
        return False
    # DADD is defined for decimal digits only, which -1, PC and the code need not be.
    if encoding.name == "dadd":
        source = (encoding.source, encoding.mode)
        from_code = source in ((R3, AUTOINCREMENT), (PC, REGISTER), (PC, INDIRECT))
        return not from_code and encoding.register_written != PC
    return True


def chosen_words(rng):
    general = range(4, 16) if LONG else rng.sample(range(4, 16), 2)
    chosen = encodings((PC, SP, SR, R3, *general))
    words = [e.word for e in chosen if e.is_defined and is_comparable(e)]
    words += [RETI] * 20 + (list(JUMPS) if LONG else rng.sample(JUMPS, 400))
    words *= 3 if LONG else 1
    rng.shuffle(words)
    return words


def may_always_fault(encoding):
    """It writes to its own code, or can give an odd PC, a stack outside RAM or a CPU turned off."""
    rewrites_source = encoding.destination is None and encoding.name not in ("push", "call")
    in_place = rewrites_source and (encoding.source, encoding.mode) == (PC, INDIRECT)
    return in_place or encoding.register_written in (PC, SP, SR)


def completed_trials(words, rng):
    """For each word, a trial that the device completes, and the state after it."""
    traced, fast = Ours(traced=True), Ours(traced=False)
    registers = (0,) * 16
    for word in words:
        for _ in range(30):
            trial = make_trial(word, rng)
            state = traced.attempt(trial, registers)
            if state.instructions == len(trial.first_words):
                assert fast.attempt(trial, registers) == state, f"{word:#x}"
                registers = state.registers
                yield trial, state
                break
        else:
            assert may_always_fault(BY_WORD[word]), BY_WORD[word]


def without_known_errors(theirs, trial, ours):
    memory = bytearray(theirs.memory)
    encoding = BY_WORD.get(trial.word)
    if encoding and encoding.name == "push" and encoding.is_byte:
        # mspdebug pushes a whole word, where the device leaves the high byte alone.
        high = ours.registers[SP] + 1 - DATA
        memory[high] = trial.data[high]
    return replace(
        theirs,
        registers=as_on_the_device(theirs.registers),
        memory=bytes(memory),
        cycles=theirs.cycles - sum(map(excess_cycles, trial.first_words)),
    )


@needs_mspdebug
def test_registers_flags_memory_and_cycles_agree_with_mspdebug_after_each_encoding(tmp_path):
    rng = random.Random(430)
    words = chosen_words(rng)
    done = list(completed_trials(words, rng))
    script = Script(tmp_path)
    script.set_registers(dict.fromkeys(range(16), 0))
    for trial, _ in done:
        script.write(CODE, trial.code)
        script.write(DATA, trial.data)
        script.set_registers({PC: CODE, R3: 0})
        script.observe(f"step {len(trial.first_words)}", DATA, DATA_BYTES)

    for (trial, ours), theirs in zip(done, script.run(), strict=True):
        assert without_known_errors(theirs, trial, ours) == ours, trial.code.hex(" ", 2)
    print(f"{len(done)} trials of {len({trial.word for trial, _ in done})} encodings")
    assert len(done) > 0.95 * len(words)
