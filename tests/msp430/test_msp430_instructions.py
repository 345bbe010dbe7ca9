# SPDX-License-Identifier: GPL-3.0-or-later
"""What the user's guide (SLAU049) says where mspdebug is silent or wrong, and the faults."""

import random

import pytest

from aeadbench.sim.machine import Deny, Stop
from aeadbench.sim.trace import Flow
from msp430.device import FLASH, RAM_END, assembled, machine_with, signed
from msp430.encodings import BY_WORD, JUMPS, RETI, as_bytes

POP_B_R12 = ".word 0x417C"
PUSH_B_R13 = ".word 0x124D"


@pytest.mark.parametrize(
    ("text", "r12"),
    [
        (f"push #0x1234 | {POP_B_R12}", 0x34),
        (f"push #0x1234 | incd sp | mov #0x5678, r13 | {PUSH_B_R13} | pop r12", 0x1278),
        ("mov #0x1234, r3 | mov r3, r12", 0),
        ("bis #1, sp | mov sp, r12", RAM_END - 2),
        ("push sp | pop r12", RAM_END - 2),
        ("mov #0xFFEF, r2 | mov r2, r12", 0x1EF),
        ("clrc | mov #0x0999, r12 | dadd #1, r12", 0x1000),
        ("setc | mov #0x9999, r12 | dadd #0, r12 | adc r12", 1),
        ("clrc | mov #0x1299, r12 | dadd.b #2, r12 | rlc r12", 0x01 << 1 | 1),
    ],
)
def test_corner_cases_follow_the_manual(text, r12):
    machine = assembled(text)
    assert machine.run(100) is Stop.RETURNED
    assert machine.register(12) == r12


def test_exactly_the_words_that_the_manual_leaves_undefined_are_illegal():
    for first in range(0, 0x10000, 0x4000):
        words = range(first, first + 0x4000)
        machine = machine_with(as_bytes(*words))
        for word in words:
            machine.begin_call(FLASH + 2 * (word - first))
            is_defined = (
                BY_WORD[word].is_defined if word in BY_WORD else word in JUMPS or word == RETI
            )
            assert (machine.run(1) is not Stop.ILLEGAL) == is_defined, f"{word:#x}"


@pytest.mark.parametrize("traced", [False, True])
@pytest.mark.parametrize(
    ("text", "stop", "address"),
    [
        ("mov &0x2001, r12", Stop.MISALIGNED, 0x2001),
        ("mov r12, &0x2003", Stop.MISALIGNED, 0x2003),
        ("mov &0x4001, r12", Stop.MISALIGNED, 0x4001),
        ("br #0x4001", Stop.MISALIGNED, 0x4001),
        ("mov.b &0x13B, r12", Stop.MISALIGNED, 0x13B),
        ("mov &0, r12", Stop.UNMAPPED_READ, 0),
        ("mov.b &0x3900, r12", Stop.UNMAPPED_READ, 0x3900),
        ("mov r12, &0x10FE", Stop.UNMAPPED_WRITE, 0x10FE),
        ("mov r12, &0x120", Stop.UNMAPPED_WRITE, 0x120),
        ("inc &0x5000", Stop.FLASH_WRITE, 0x5000),
        ("mov &0x3000, r12", Stop.FORBIDDEN_READ, 0x3001),
        ("clr &0x3002", Stop.FORBIDDEN_WRITE, 0x3003),
        ("br #0x2000", Stop.LEFT_CODE, 0x2000),
        (".word 0x3C20", Stop.LEFT_CODE, FLASH + 2 + 2 + 2 * 0x20),
        ("mov #0x1000, sp", Stop.STACK_OVERFLOW, 0x1000),
        ("bis #0x10, r2", Stop.SLEEP, FLASH + 2),
        (".word 0x1800", Stop.ILLEGAL, FLASH + 2),
    ],
)
def test_a_fault_names_its_instruction_and_address(text, stop, address, traced):
    machine = assembled(f"nop | {text}")
    machine.deny(0x3001, 1, Deny.READ)
    machine.deny(0x3003, 1, Deny.WRITE)
    if traced:
        machine.step()
    assert (machine.step()[0] if traced else machine.run(100)) is stop
    assert (machine.state.pc, machine.state.address) == (FLASH + 2, address)


def test_running_off_the_end_of_the_code_is_a_fault():
    machine = machine_with(as_bytes(0x4303, 0x4303))
    machine.begin_call(FLASH)
    assert machine.run(100) is Stop.LEFT_CODE
    assert (machine.state.pc, machine.state.address) == (FLASH + 2, FLASH + 4)


def test_an_endless_loop_stops_at_the_limit_and_can_go_on():
    machine = assembled("1: jmp 1b")
    assert (machine.run(1000), machine.state.cycles) == (Stop.CYCLE_LIMIT, 1000)
    assert (machine.run(3000), machine.state.instructions) == (Stop.CYCLE_LIMIT, 1500)


@pytest.mark.parametrize("register", range(4, 16))
def test_r4_to_r10_must_be_restored(register):
    stop = assembled(f"inc r{register}").run(100)
    assert stop is (Stop.CLOBBERED if register <= 10 else Stop.RETURNED)


def test_the_stack_counts_the_return_address_pushes_and_frames():
    machine = assembled("push r4 | sub #10, sp | call #1f | add #10, sp | pop r4 | 1:")
    assert machine.run(100) is Stop.RETURNED
    assert machine.state.stack == 2 + 2 + 10 + 2


def test_a_step_reports_writes_accesses_and_flow():
    machine = assembled("add @r12+, r13 | call #1f | jmp 1f | nop | 1:")
    machine.write(0x2000, as_bytes(5))
    machine.set_register(12, 0x2000)
    machine.set_register(13, 7)
    stops, events = zip(*(machine.step() for _ in range(5)), strict=True)

    add, call = events[:2]
    writes = [(w.index, w.before, w.after) for w in add.writes[0 : add.write_count]]
    assert writes == [(12, 0x2000, 0x2002), (13, 7, 12)]
    accesses = [
        (a.address, a.value, a.size, a.is_write)
        for event in (add, call)
        for a in event.accesses[0 : event.access_count]
    ]
    assert accesses == [(0x2000, 5, 2, 0), (RAM_END - 4, FLASH + 6, 2, 1)]
    assert [e.flow for e in events] == [Flow.NEXT, Flow.CALL, Flow.RETURN, Flow.JUMP, Flow.RETURN]
    assert (stops[-1], call.sp) == (Stop.RETURNED, RAM_END - 4)


@pytest.mark.parametrize(
    ("address", "is_signed", "accumulates"),
    [(0x130, False, False), (0x132, True, False), (0x134, False, True), (0x136, True, True)],
)
def test_the_multiplier_gives_the_product_and_its_extension(address, is_signed, accumulates):
    machine = assembled(
        f"mov r14, &0x13A | mov r15, &0x13C | mov r12, &{address} | mov r13, &0x138 |"
        "mov &0x13A, r12 | mov &0x13C, r13 | mov &0x13E, r14"
    )
    rng = random.Random(address)
    for _ in range(300):
        a, b, low, high = (rng.choice((0, 0x8000, 0xFFFF, rng.getrandbits(16))) for _ in range(4))
        machine.begin_call(FLASH, [a, b, low, high])
        assert machine.run(100) is Stop.RETURNED
        total = signed(a, 16) * signed(b, 16) if is_signed else a * b
        total += high << 16 | low if accumulates else 0
        extension = 0xFFFF * (total >> 31 & 1) if is_signed else total >> 32
        expected = [total & 0xFFFF, total >> 16 & 0xFFFF, extension]
        assert [machine.register(i) for i in (12, 13, 14)] == expected


def test_the_multiplier_keeps_its_first_operand_and_widens_bytes_with_zeros():
    machine = assembled("mov.b #-1, &0x132 | mov #9, &0x138 | mov.b #3, &0x138 | mov &0x13A, r12")
    assert machine.run(100) is Stop.RETURNED
    assert machine.register(12) == 255 * 3


@pytest.mark.parametrize(("pause", "stop"), [("", Stop.ILLEGAL), ("nop", Stop.RETURNED)])
def test_reading_the_product_indirectly_needs_an_instruction_in_between(pause, stop):
    machine = assembled(f"mov #0x13A, r15 | mov r13, &0x138 | {pause} | mov @r15+, r12")
    assert machine.run(100) is stop
