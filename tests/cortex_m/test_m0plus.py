# SPDX-License-Identifier: GPL-3.0-or-later
"""The Cortex-M0+: the costs in its manual, and what ARMv6-M lacks."""

import pytest

from aeadbench.errors import UsageError
from aeadbench.model.device import bundled_devices
from aeadbench.sim.machine import Machine, Stop, ffi
from aeadbench.sim.trace import Stall
from cortex_m3.snippets import cycles, run
from support import load_snippet

M0 = "cortex-m0plus"
# So that the assembler takes what the core does not.
AS_FOR_M4 = ".cpu cortex-m4; .fpu fpv4-sp-d16;"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        *((code, 1) for code in ("adds r1, #1", "rors r1, r3", "rev r1, r1", "mov r12, r1", "nop")),
        *((code, 1) for code in ("muls r1, r0", "cpsid i", "beq 1f; 1:")),
        *((code, 2) for code in ("ldr r1, [r0]", "strb r1, [r0, r1]", "ldr r1, [r2]")),
        # No access overlaps another, and none waits for its address.
        ("ldr r1, [r0]; ldr r3, [r0]; str r1, [r0]; nop", 2 + 2 + 2 + 1),
        ("movs r3, r0; ldr r1, [r3]", 1 + 2),
        ("ldm r0!, {r1, r2, r3}", 1 + 3),
        ("push {r4, r5, lr}; pop {r4, r5}; pop {r3}", 4 + 3 + 2),
        ("bne 1f; nop; 1:", 2),
        ("b 1f; nop; 1:", 2),
        ("add pc, r1; nop", 2),
        ("mov r3, lr; bl 1f; 1: mov lr, r3", 1 + 3 + 1),
        ("mov r12, lr; adr r3, 1f; adds r3, #1; blx r3; .balign 4; 1: mov lr, r12", 3 + 2 + 1),
        *((code, 3) for code in ("mrs r1, primask", "msr primask, r1", "dmb", "dsb", "isb")),
    ],
)
def test_an_instruction_takes_the_cycles_of_the_manual(code, expected):
    assert cycles(code, M0) == expected


def test_a_pop_with_pc_counts_it_among_its_registers_and_then_refills():
    finished = run("push {r4, lr}; pop {r4, pc}", M0)
    assert [(e.cycles, e.stalls[Stall.BRANCH]) for e in finished.events] == [(3, 0), (5, 2)]


@pytest.mark.parametrize("toolchain", ["gcc", "clang"])
def test_nothing_is_linked_at_the_null_pointer(toolchain):
    target = load_snippet(M0, "const int t[] = {1};", ["t"], name="t.c", toolchain=toolchain)
    assert target.platform.memory.flash_start == 0 < target.image.addresses["t"]


def with_multiplier(cost):
    options = {"engine_options": {"multiply_cycles": cost}}
    return Machine(bundled_devices().find(M0).model_copy(update=options))


def test_the_small_multiplier_takes_32_cycles_and_there_is_no_third():
    machine = with_multiplier(32)
    machine.write(0, bytes.fromhex("4843"))  # muls r0, r1
    machine.begin_call(0)
    assert machine.step()[1].cycles == 32
    with pytest.raises(UsageError):
        with_multiplier(2)


@pytest.mark.parametrize(
    ("platform", "code", "needed"),
    [
        *(
            (M0, code, "needs ARMv7-M")
            for code in (
                *("cbz r1, 1f; nop; 1:", "it eq; moveq r1, r1", "movw r1, #1", "b.w 1f; 1:"),
                *("eor r1, r2, r3, ror #1", "umull r1, r2, r3, r3", "udiv r1, r2, r3", "nop.w"),
                *("ldrd r2, r3, [r0]", "ldr.w r1, [r0]", "clrex", "mrs r1, basepri", "cpsid f"),
            )
        ),
        *(
            (platform, code, "ARMv7E-M")
            for platform in (M0, "cortex-m3")
            for code in ("umaal r1, r2, r3, r3", "uxtab r1, r2, r3", "vmov s0, r1")
        ),
    ],
)
def test_an_instruction_of_a_later_architecture_is_a_fault_that_names_it(platform, code, needed):
    finished = run(AS_FOR_M4 + code, platform)
    assert (finished.stop, len(finished.events)) == (Stop.ILLEGAL, 1)
    assert needed in ffi.string(finished.machine.state.reason).decode()


def test_an_instruction_that_no_core_has_names_no_architecture():
    finished = run("udf #0", M0)
    assert (finished.stop, finished.machine.state.reason) == (Stop.ILLEGAL, ffi.NULL)


@pytest.mark.parametrize(
    ("access", "offset"),
    [("ldr", 2), ("ldr", 1), ("str", 2), ("ldrh", 1), ("ldrsh", 3), ("strh", 1)],
)
def test_every_access_must_be_aligned(access, offset):
    assert run(f"{access} r3, [r0, r1]", M0, r1=offset).stop is Stop.MISALIGNED


@pytest.mark.parametrize("address", [0xE000_1004, 0x2200_0000])
def test_there_is_no_cycle_counter_and_no_bit_band(address):
    assert run("ldr r1, [r0]", M0, r0=address).stop is Stop.UNMAPPED_READ
    assert run("str r1, [r0]", M0, r0=address).stop is Stop.UNMAPPED_WRITE
