# SPDX-License-Identifier: GPL-3.0-or-later
"""Where the Cortex-M4 differs from the Cortex-M3: its costs, and the FPU's registers."""

import math

import pytest

from aeadbench.sim.machine import Stop
from aeadbench.tools.cycles import measure_function
from cortex_m3.snippets import cycles, run
from support import tools_for

M4 = "cortex-m4"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        *(
            (f"{op} r1, r2, r3, r12", 1)
            for op in ("mla", "mls", "umull", "smull", "umlal", "smlal")
        ),
        *((f"{op} r1, r2, r3, r12", 1) for op in ("umaal", "smlad", "smlalbb", "usada8")),
        *((f"{op} r1, r2, r3", 1) for op in ("uadd8", "sel", "qadd", "smmul", "pkhbt", "uxtab")),
        # On the Cortex-M3 these two overlap.
        ("umull r1, r2, r3, r3; mla r1, r3, r3, r2", 2),
        *(("vmov s0, r1", 1), ("vmov r1, s0", 1), ("vmov s0, s1", 1), ("vmov r1, r2, d0", 2)),
        *(("vldr s0, [r0]", 2), ("vldr d0, [r0]", 3), ("vstr d0, [r0]", 3)),
        *(("vldm r0, {s0-s4}", 1 + 5), ("vstm r0, {d0-d15}", 1 + 32)),
        ("vadd.f32 s0, s1, s2; vmov r1, s1", 1 + 1),
        ("vadd.f32 s0, s1, s2; vmov r1, s0", 2 + 1),
        *(("vfma.f32 s0, s1, s2", 3), ("vdiv.f32 s0, s1, s2", 14)),
    ],
)
@pytest.mark.parametrize("operand", [0, 0x89AB_CDEF])
def test_an_instruction_takes_its_cycles_whatever_its_operands(code, expected, operand):
    assert cycles(code, M4, r3=operand, r12=operand) == expected


def test_division_still_depends_on_its_operands():
    assert [cycles("udiv r1, r3, r12", M4, r3=n, r12=1) for n in (0, 2**31)] == [2, 12]


@pytest.mark.parametrize(
    ("second", "on_m3", "on_m4"), [("ldr r1, [r12], #4", 4, 3), ("ldr r1, [r0], #4", 4, 4)]
)
def test_loads_that_write_back_overlap_if_their_bases_differ(second, on_m3, on_m4):
    code = f"mov r12, r0; nop; ldr r3, [r0], #4; {second}"
    assert (cycles(code) - 2, cycles(code, M4) - 2) == (on_m3, on_m4)


def test_a_table_in_flash_costs_no_more_than_one_in_ram():
    def lookups(base, platform):
        return cycles(f".rept 16; ldr.w r3, [{base}, r1]; .endr", platform)

    assert lookups("r2", M4) == lookups("r0", M4) == 16 + 1 < lookups("r2", "cortex-m3")


@pytest.mark.parametrize(
    ("code", "stop"),
    [
        ("vmov s15, r0", Stop.RETURNED),
        ("vmov s16, r0", Stop.CLOBBERED),
        ("vmov s31, r0", Stop.CLOBBERED),
        ("vpush {d8-d15}; vldm r0, {s0-s31}; vpop {s16-s31}", Stop.RETURNED),
        ("adds r0, #2; vldr s0, [r0]", Stop.MISALIGNED),
        ("adds r0, #2; vstr s0, [r0]", Stop.MISALIGNED),
        ("vstr s0, [r2]", Stop.FLASH_WRITE),
        ("vmrs r3, fpscr; vmsr fpscr, r3", Stop.RETURNED),
        ("mov r3, #1 << 22; vmsr fpscr, r3  @ another rounding mode\n", Stop.ILLEGAL),
        (".inst.w 0xEE300B00  @ VADD of doubles\n", Stop.ILLEGAL),
        (".inst.w 0xEC500B30  @ VMOV from d16\n", Stop.ILLEGAL),
    ],
)
def test_the_rules_of_the_fpu_are_kept(code, stop):
    assert run(code, M4).stop is stop


@pytest.mark.parametrize("toolchain", ["gcc", "clang"])
def test_compiled_floating_point_gives_what_the_host_gives(toolchain, tmp_path):
    source = tmp_path / "f.c"
    source.write_text("""
    #include <math.h>
    int f(int n) { return ceilf(n / 8.0f) + 1000 * sqrtf(n) + (n > 2.5f) + 1e6 * log(n); }
    """)
    figures = measure_function([source], tools_for(M4, toolchain), "f", arguments=[49])
    assert figures.result == int(7 + 7000 + 1 + 1e6 * math.log(49))
