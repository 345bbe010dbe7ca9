# SPDX-License-Identifier: GPL-3.0-or-later
"""Flash with wait states, and the Due's bus matrix."""

import pytest

from aeadbench.errors import UsageError
from aeadbench.model.device import bundled_devices
from aeadbench.sim.machine import Machine
from aeadbench.sim.trace import Stall
from cortex_m3.snippets import cycles, run

BOARDS = pytest.mark.parametrize("board", ["due", "stm32f103"])
# Of a read from idle flash, to which the Due's bus matrix first has to connect.
WAIT_STATES = {"due": 4 + 1, "stm32f103": 2}


def repeated(code, board, times=200):
    """The cycles that each further copy of the code takes."""
    long, short = (cycles(f".rept {n}; {code}; .endr", board) for n in (2 * times, times))
    return (long - short) / times


@pytest.mark.parametrize(("board", "expected"), [("due", 5 / 4), ("stm32f103", 3 / 2)])
def test_wide_code_runs_as_fast_as_lines_are_read(board, expected):
    assert repeated("eor.w r3, r3, r1", board) == expected


@BOARDS
def test_narrow_code_keeps_up(board):
    assert repeated("eors r3, r1", board) == 1


@BOARDS
def test_prefetch_catches_up_during_slow_instructions(board):
    assert repeated("mla r3, r1, r1, r1", board) == 2


@BOARDS
def test_a_branch_to_another_line_pays_the_wait_states(board):
    # The division gives prefetch the time to finish.
    code = "udiv r3, r0, r3; nop; b 1f; .balign 64; 1: nop"
    branch = run(code, board, r3=1).events[2]
    assert branch.cycles == 2 + WAIT_STATES[board]
    assert branch.stalls[Stall.FLASH_WAIT] == WAIT_STATES[board]


@pytest.mark.parametrize(("board", "expected"), [("due", 3), ("stm32f103", 6)])
@pytest.mark.parametrize("offset", range(0, 16, 4))
def test_a_delay_loop_takes_what_the_boards_own_libraries_assume(board, expected, offset):
    # The Arduino core's delayMicroseconds counts 28 turns a microsecond at 84 MHz, and libmaple's
    # delay_us 12 at 72 MHz.
    code = "nop;" * (offset // 2) + "1: subs r3, #1; bne 1b"
    assert cycles(code, board, r3=200) - cycles(code, board, r3=100) == 100 * expected


@pytest.mark.parametrize(
    ("board", "offset", "waits"),
    [("due", 12, 5 + 1), ("due", 16, 5 + 5), ("stm32f103", 0, 2 + 2), ("stm32f103", 16, 2 + 2)],
)
def test_tables_in_flash_pay_unless_a_data_buffer_holds_their_line(board, offset, waits):
    pause = "udiv r1, r0, r3"
    finished = run(f"{pause}; ldr r1, [r2]; {pause}; ldr r1, [r2, #{offset}]", board, r3=1)
    loads = [event for event in finished.events if event.access_count]
    assert sum(event.stalls[Stall.FLASH_WAIT] for event in loads) == waits


@pytest.mark.parametrize(
    ("accesses", "bursts"),
    [
        ("ldr r3, [r0]", 1),
        ("str r3, [r0]", 1),
        ("ldrd r3, r1, [r0]", 1),
        ("ldr r3, [r0]; ldr r1, [r0, #4]; str r2, [r0, #8]", 1),
        ("ldr r3, [r0]; ldr r1, [r3]", 2),
        ("ldr r3, [r0]; adds r3, #1; ldr r1, [r0]", 2),
    ],
)
def test_each_burst_to_ram_waits_for_a_bus_matrix_and_for_nothing_else(accesses, bursts):
    code = f"{accesses}; adds r3, #1"
    without_waits = repeated(code, "cortex-m3")
    assert repeated(code, "stm32f103") == without_waits
    assert repeated(code, "due") == without_waits + bursts
    assert run(code, "due").stalls[Stall.CONNECT] == bursts


@pytest.mark.parametrize(
    "option", [{"flash_line_bytes": 12}, {"flash_wait_states": 1000}, {"matrix_connect_cycles": 1}]
)
def test_an_impossible_flash_is_refused(option):
    with pytest.raises(UsageError, match=r"due: .* cannot model"):
        Machine(bundled_devices().find("due").model_copy(update={"engine_options": option}))
