# SPDX-License-Identifier: GPL-3.0-or-later
"""What the kernels leave out: atomics, counters, stalls by name, and the state at a call."""

import pytest

from aeadbench.sim.machine import Stop
from aeadbench.sim.trace import Stall
from rv32.snippets import RAM, begin, finish

RETURN = 2
WIDE = ".option norvc;"
# Three turns of three 32-bit instructions.
LOOP = WIDE + "li a1, 3; 1: addi a1, a1, -1; nop; bnez a1, 1b"


def stalls(code, **registers):
    """Without those of the final return."""
    machine, totals = begin(code, **registers), {}
    while (stepped := machine.step())[0] is Stop.NONE:
        for kind in (kind for kind in Stall if stepped[1].stalls[kind]):
            totals[kind] = totals.get(kind, 0) + stepped[1].stalls[kind]
    return totals


# From the RP2350's datasheet, section 3.8, and for division from the RTL.
@pytest.mark.parametrize(
    ("code", "cycles"),
    [
        ("amoadd.w a1, a2, (a0)", 4),
        ("lr.w a1, (a0)", 1),
        ("lr.w a1, (a0); sc.w a2, a3, (a0)", 1 + 2),
        ("lr.w a1, (a0); nop; sc.w a2, a3, (a0)", 3),
        ("fence", 1),
        ("csrr a1, mcycle", 1),
        ("li a1, -1; divu a1, a1, zero", 1 + 19),
        ("li a1, -1; rem a1, a1, zero", 1 + 20),
    ],
)
def test_an_instruction_takes_its_documented_cycles(code, cycles):
    assert finish(code).state.cycles == cycles + RETURN


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("lw a1, (a0); addi a1, a1, 1", {Stall.LOAD_USE: 1}),
        ("lw a1, (a0); sw a1, (a0)", {}),
        ("j 1f; 1: nop", {Stall.BRANCH: 1}),
        ("c.j 1f; 1: lui a1, 0x12345", {Stall.BRANCH: 1, Stall.FETCH: 1}),
        ("li a1, -1; div a1, a1, a1", {Stall.OPERANDS: 1}),
        # The first turn is not predicted, and neither is the exit.
        (LOOP, {Stall.BRANCH: 2}),
    ],
)
def test_a_stall_has_its_reason(code, expected):
    assert stalls(code) == expected


def test_each_call_from_the_host_starts_with_an_empty_predictor():
    # Its branch is never mispredicted as taken, so it is still in the predictor at the return.
    machine = begin(WIDE + "li a1, 3; 1: addi a1, a1, -1; beqz a1, 2f; bnez a1, 1b; 2:")
    entry, counts = machine.state.pc, []
    for _ in range(2):
        assert machine.run(100) is Stop.RETURNED
        counts.append(machine.state.cycles)
        machine.begin_call(entry)
    # Nine instructions, one unpredicted turn and the taken exit.
    assert counts == [9 + 2 + RETURN] * 2


@pytest.mark.parametrize(("between", "cycles"), [("fence", 1), ("fence.i", 2 + 1)])
def test_the_predictor_survives_a_programs_own_calls_but_not_fence_i(between, cycles):
    looping = "g: li a1, 3; 1: addi a1, a1, -1; beqz a1, 2f; bnez a1, 1b; 2: jr t0"
    code = f"{WIDE} jal t0, g; {between}; jal t0, g; ret; {looping}"
    # The call, nine instructions, the taken exit, and the return.
    predicted = 2 + 9 + 1 + 2
    assert finish(code).state.cycles == predicted + 1 + cycles + predicted + RETURN


def test_a_count_starts_at_the_first_instruction_wherever_that_lies():
    machine = begin("c.nop; lui a1, 0x12345")
    machine.begin_call(machine.state.pc + 2)
    assert (machine.run(100), machine.state.cycles) == (Stop.RETURNED, 1 + RETURN)


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("csrr a1, mcycle; divu a2, a2, a2; rdcycle a0; sub a0, a0, a1", 1 + 19),
        ("rdinstret a1; divu a2, a2, a2; csrr a0, minstret; sub a0, a0, a1", 2),
        ("csrwi mcycle, 9; nop; nop; csrr a0, mcycle", 9 + 2),
        ("li a1, -1; csrw mcycle, a1; nop; rdcycleh a0", 1),
        ("csrsi mcountinhibit, 1; rdcycle a1; nop; rdcycle a0; sub a0, a0, a1", 0),
        ("csrwi mscratch, 6; csrsi mscratch, 1; csrci mscratch, 2; csrr a0, mscratch", 5),
        ("csrsi mstatus, 8; csrrci a0, mstatus, 8; andi a0, a0, 8", 8),
        ("lr.w a1, (a0); sc.w a0, a1, (a0)", 0),
        ("lr.w a1, (a0); sc.w a2, a1, (a0); sc.w a0, a1, (a0)", 1),
    ],
)
def test_counters_control_registers_and_reservations_follow_the_manual(code, result):
    assert finish(code).state.result == result


@pytest.mark.parametrize(
    ("code", "stop"),
    [
        ("lw a1, 2(a0)", Stop.MISALIGNED),
        ("sh a1, 1(a0)", Stop.MISALIGNED),
        ("addi a0, a0, 2; amoor.w a1, a1, (a0)", Stop.MISALIGNED),
        (".option arch, +zbc; clmul a1, a1, a1", Stop.ILLEGAL),
        ("ecall", Stop.ILLEGAL),
        ("csrw cycle, a1", Stop.ILLEGAL),
        ("rdtime a1", Stop.ILLEGAL),
        ("wfi", Stop.SLEEP),
        ("la a1, f; sw a1, (a1)", Stop.FLASH_WRITE),
        *((f"addi {name}, {name}, 16", Stop.CLOBBERED) for name in ("s0", "s1", "s2", "s11")),
        *((f"addi {name}, {name}, -16", Stop.CLOBBERED) for name in ("sp", "gp", "tp")),
    ],
)
def test_what_would_trap_or_break_the_caller_stops_the_run(code, stop):
    assert begin(code).run(100) is stop


def test_a_read_below_the_stack_pointer_stops_the_run():
    machine = begin("addi sp, sp, -16; sw a0, (sp); addi sp, sp, 16; lw a0, -16(sp)")
    machine.guard(RAM)
    machine.begin_call(machine.state.pc)
    assert machine.run(100) is Stop.DEAD_STACK
