# SPDX-License-Identifier: GPL-3.0-or-later
"""Each timing rule on its own. The sums beside the code follow the rules in docs/profiling.md."""

import pytest

from aeadbench.sim.machine import Stop
from aeadbench.sim.trace import Flow, Stall
from cortex_m3.snippets import cycles, run

LOW, HIGH, BOTH, INT_MIN = 0x1234, 0x1234_0000, 0x1234_5678, -(2**31)

NEIGHBOURS = {
    # Behind a load.
    "ldr r3, [r0]; ldr r2, [r0]": 2 + 1,
    "ldr r3, [r0]; str r3, [r0, r1]": 2 + 1,
    "ldr r3, [r0]; ldr r2, [r3]": 2 + 2,
    "ldr r3, [r0], #4; ldr r2, [r0]": 2 + 2,
    "ldr r3, [r0]; ldr r2, [r0], #4": 2 + 2,
    "ldr r3, [r0]; ldm r0!, {r2, r3}": 2 + 3,
    "ldr r3, [r0]; nop": 2 + 0,
    "ite ne; ldrne r3, [r0]; addeq r2, #1": 1 + 2 + 0,
    "mov r3, sp; str r3, [r0, r1]; ldr sp, [r0]; nop": 1 + 2 + 2 + 1,
    # An IT after it keeps a NOP or skipped instruction from hiding, but not a skipped access.
    "ldr r3, [r0]; nop; it ne; addne r2, #1": 2 + 1 + 0 + 1,
    "ite ne; ldrne r3, [r0]; addeq r2, #1; it ne; addne r2, #1": 1 + 2 + 1 + 1 + 1,
    "ite ne; ldrne r3, [r0]; ldreq r2, [r0]; it ne; addne r2, #1": 1 + 2 + 0 + 1 + 1,
    # Behind a store.
    "str r3, [r0]; adds r2, #1": 1 + 1,
    "str r3, [r0], #4; adds r2, #1": 1 + 1,
    "str r3, [r0]; stm.w r0, {r2, r3}": 1 + 3,
    "str r3, [r0]; stm r0!, {r2, r3}": 2 + 3,
    "str r3, [r0], #4; str r3, [r0, r1]": 2 + 2,
    "str r3, [r0]; ldr r2, [r0]": 4,
    "str r3, [r0]; ldrd r2, r3, [r0]": 5,
    "str r3, [r0, r1]; adds r2, #1": 2 + 1,
    "str r3, [r0, r1]; nop": 2 + 0,
    "ite ne; strne r3, [r0, r1]; nopeq": 1 + 2 + 0,
    "ite ne; strne r3, [r0, r1]; addeq r2, #1": 1 + 2 + 1,
    # Two buses.
    "ldr r3, [r2]; ldr r1, [r2]; nop; adds r1, #1": 2 + 1 + 0 + 1,
    "ldr r3, [r2]; ldr r1, [r0]": 2 + 2,
    "ldr r3, [r0]; ldr r1, [r2]; adds r1, #1": 2 + 2 + 1,
    # Multiplies.
    "umull r2, r3, r1, r1; mla r3, r1, r1, r3": 3 + 1,
    "umull r2, r3, r1, r1; mla r3, r1, r1, r2": 3 + 2,
    "umull r2, r3, r1, r1; mla r3, r3, r1, r3": 3 + 2,
    "umull r2, r3, r1, r1; mls r3, r1, r1, r3": 3 + 2,
    "umlal r2, r3, r1, r1; mla r3, r1, r1, r3": 3 + 2,
    # Results that are late for an address.
    "adds r0, #4; ldr r3, [r0]": 1 + 1 + 2,
    "adds r1, #4; ldr r3, [r0, r1]": 1 + 1 + 2,
    "adds r3, #4; str r3, [r0, r1]": 1 + 2,
    "sub sp, #8; pop {r2, r3}": 1 + 1 + 3,
    "mla r0, r1, r1, r0; ldr r3, [r0]": 2 + 1 + 2,
    "udiv r3, r1, r1; ldr r3, [r0, r3]": 2 + 1 + 2,
    "umull r2, r3, r1, r1; ldr r3, [r0, r3]": 3 + 1 + 2,
    "umull r2, r3, r1, r1; ldr r3, [r0, r2]": 3 + 2,
    "ldr r3, [r0], #4; ldr r2, [r3]": 2 + 1 + 2,
    "ldm r0!, {r2, r3}; ldr r1, [r3]": 3 + 1 + 2,
    "ldm r0!, {r2, r3}; ldr r1, [r2]": 3 + 2,
    "ldm.w r0, {r2, r3}; ldr r1, [r3]": 3 + 2,
    "ldrd r2, r3, [r0], #8; ldr r1, [r3]": 3 + 1 + 2,
    "ite ne; addne r0, #4; ldreq r3, [r0]": 1 + 1 + 1 + 1,
    "ite ne; movne r3, r0; ldreq r3, [r3]": 1 + 1 + 1,
    "mov r3, r0; it eq; ldreq r3, [r3]": 1 + 0 + 1 + 1,
    # Unaligned accesses.
    "ldrh r3, [r0, #1]": 2 + 1,
    "ldrh r3, [r0, #2]": 2,
    "ldr r3, [r0, #2]": 2 + 1,
    "ldr r3, [r0, #3]": 2 + 2,
    "str r3, [r0, #1]; adds r2, #1": 1 + 2 + 1,
    # IT folding.
    "adds r3, #1; it ne; addne r2, #1": 1 + 0 + 1,
    "adds.w r3, #1; it ne; addne r2, #1": 1 + 1 + 1,
    "it ne; addne r3, #1; it ne; addne r2, #1": 1 + 1 + 1 + 1,
}

# Each target is a word-aligned NOP, whose cycle is not in the sum.
BRANCHES = {
    "b 1f": 2,
    "bne 1f": 2,
    "cbz r1, 1f": 3,
    "adr r3, 1f; adds r3, #1; bx r3": 1 + 1 + 3,
    "adr r3, 1f; mov pc, r3": 1 + 3,
    "movs r3, #2; add pc, r3; nop; nop": 1 + 4,
    "adr r3, 1f; adds r3, #1; str r3, [r0, r1]; ldr pc, [r0]": 1 + 1 + 2 + 5,
    "adr r3, 1f; adds r3, #1; push {r2, r3}; pop {r2, pc}": 1 + 1 + 3 + 2 + 4,
    "tbb [pc, r1]; .byte 2, 0, 0, 0": 6,
    "tbh [pc, r1, lsl #1]; .hword 2, 0": 6,
    # The condition waits a cycle for MULS, and the target is fetched a cycle later still.
    "muls r3, r1; beq 1f": 1 + 3,
    "muls r3, r1; b 1f": 1 + 2,
    # A flash read has the bus while the branch is decoded.
    "ldr r3, [r2]; b 1f": 2 + 2,
}


@pytest.mark.parametrize(("code", "expected"), NEIGHBOURS.items())
def test_neighbours_overlap_and_stall_by_the_rules(code, expected):
    # The NOP keeps the return's own rules out of it.
    assert cycles(f"{code}; mov r3, r3") == expected + 1


@pytest.mark.parametrize(("code", "expected"), BRANCHES.items())
def test_a_taken_branch_costs_what_the_manual_says(code, expected):
    assert cycles(f"{code}; .balign 4; 1: nop") == expected + 1


def test_a_return_is_late_only_after_an_instruction_that_set_its_address():
    assert cycles("mov r3, lr; mov r3, r3") == 2
    assert cycles("mov r3, lr; mov lr, r3") == 2 + 1
    call = "mov r12, lr; adr r3, 1f; adds r3, #1; {}; mov lr, r12; b 2f; .balign 4; 1: bx lr; 2:"
    assert cycles(call.format("bl 1f")) == 3 + 2 + 2 + 1 + 2
    assert cycles(call.format("blx r3")) == 3 + 3 + 2 + 1 + 2


def test_a_wide_target_between_two_words_waits_unless_the_branch_was_decoded_early():
    jump = "b 1f; .balign 4; nop; 1: add.w r3, #1"
    assert cycles(jump) == 2 + 1 + 1
    assert cycles(f"ldr r3, [r0]; {jump}") == 2 + 2 + 1


def test_wide_loads_between_words_start_as_the_fetch_queue_allows():
    finished = run("nop;" + "ldr.w r3, [r0];" * 8)
    # They start at 1, 2, 3, 5, 6, 8, 9 and 11, and each takes two cycles.
    ends = [sum(event.cycles for event in finished.events[: i + 2]) for i in range(8)]
    assert ends == [start + 2 for start in (1, 2, 3, 5, 6, 8, 9, 11)]


@pytest.mark.parametrize(
    ("code", "revision_2", "revision_1"),
    [("add sp, #0", 1 + 1, 1 + 0), ("muls r3, r1", 1 + 0, 1 + 1), ("ldr r3, [r0]; nop", 3, 2)],
)
def test_it_folds_as_measured_on_each_revision_of_the_core(code, revision_2, revision_1):
    # The CC2650's and the STM32F100's results in CMEmu's test `it_fold`.
    for platform, expected in (("cortex-m3", revision_2), ("stm32f103", revision_1)):
        events = run(f"mov r3, r3; {code}; it ne; addne r3, #1", platform).events[1:-2]
        assert sum(e.cycles - e.stalls[Stall.FLASH_WAIT] for e in events) == expected


def test_a_skipped_access_after_another_delays_fetch():
    # The STM32F100 takes 8 cycles between these two reads in `it_pipeline`.
    timed = "ldr.w r2, [r0]; itttt eq; {0}; {0}; {0}; {0}; ldr.w r3, [r0]"
    finished = run(timed.format("ldreq.w r1, [r1]"), r0=0xE000_1004)
    assert finished.machine.register(3) - finished.machine.register(2) == 8


def test_a_skipped_return_after_a_folded_it_delays_fetch():
    # As in libgcc's float addition, where the STM32F100 takes a cycle more than one an instruction.
    code = "nop; nop; cmp r1, #25; it hi; bxhi lr;" + "add.w r3, #1;" * 3
    assert run(code).stalls == {Stall.FETCH: 1}


@pytest.mark.parametrize(
    ("n", "m", "umull", "smull", "umlal", "smlal"),
    [
        (0, -1, 3, 3, 3, 3),
        (BOTH, 0, 3, 3, 3, 3),
        (LOW, LOW, 3, 3, 3, 3),
        (HIGH, HIGH, 3, 3, 5, 5),
        (-HIGH, HIGH, 3, 4, 5, 6),
        (HIGH, -HIGH, 3, 4, 5, 6),
        (LOW, HIGH, 4, 4, 5, 5),
        (LOW, -BOTH, 4, 5, 5, 6),
        (-BOTH, LOW, 4, 4, 5, 5),
        (BOTH, HIGH, 4, 4, 6, 6),
        (-BOTH, HIGH, 4, 5, 6, 7),
        (-HIGH, -BOTH, 4, 4, 6, 6),
        (-BOTH, -BOTH, 5, 5, 7, 7),
    ],
)
def test_long_multiplies_leave_out_zero_halves(n, m, umull, smull, umlal, smlal):
    names = "umull", "smull", "umlal", "smlal"
    taken = [cycles(f"{name} r2, r3, r0, r1", r0=n, r1=m) for name in names]
    assert taken == [umull, smull, umlal, smlal]


@pytest.mark.parametrize(
    ("name", "dividend", "divisor", "expected"),
    [
        ("udiv", 0, 5, 2),
        ("udiv", 5, 0, 2),
        ("udiv", 3, 4, 3),
        ("udiv", 15, 1, 5),
        ("udiv", 16, 1, 6),
        ("udiv", -1, 1, 12),
        ("sdiv", -16, 1, 6),
        ("sdiv", 8, -1, 6),
        ("sdiv", 16, -3, 5),
        ("sdiv", INT_MIN, -1, 12),
        ("sdiv", INT_MIN, -9, 11),
        ("sdiv", INT_MIN, 9, 12),
    ],
)
def test_division_finds_four_bits_a_cycle(name, dividend, divisor, expected):
    assert cycles(f"{name} r2, r0, r1", r0=dividend, r1=divisor) == expected


@pytest.mark.parametrize(
    ("code", "stalls"),
    [
        ("adds r3, #1; ldr r2, [r0]; ldr r3, [r0]", {}),
        ("b 1f; nop; nop; 1: add.w r3, #1", {Stall.BRANCH: 1, Stall.FETCH: 1}),
        ("cbz r1, 1f; nop; 1: nop", {Stall.BRANCH: 2}),
        ("adds r0, #4; ldr r3, [r0]", {Stall.ADDRESS: 1}),
        ("str r3, [r0]; ldr r3, [r0]", {Stall.BUS: 1}),
        ("str r3, [r0], #4; str r3, [r0], #4", {Stall.BUS: 1}),
        ("ldr r3, [r0, #1]", {Stall.UNALIGNED: 2}),
        ("movs r3, #16; udiv r3, r3, r3", {Stall.OPERANDS: 3}),
    ],
)
def test_steps_give_the_reason_for_each_stall(code, stalls):
    finished = run(code)
    assert finished.stalls == stalls
    assert sum(event.cycles for event in finished.events) == finished.cycles


def test_steps_tell_calls_returns_and_skips_apart():
    finished = run("push {lr}; bl 1f; it eq; addeq r3, #1; b 2f; 1: bx lr; 2: pop {pc}")
    assert finished.stop is Stop.RETURNED
    flows = "NEXT CALL RETURN NEXT SKIPPED JUMP RETURN"
    assert [Flow(event.flow).name for event in finished.events] == flows.split()
