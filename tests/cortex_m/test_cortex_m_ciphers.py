# SPDX-License-Identifier: GPL-3.0-or-later
"""Whole ciphers on the Cortex-M0+ and the Cortex-M4: which code each gets, and what goes wrong."""

import pytest

from aeadbench import api
from foreign.trees import felics_ae, nist, rows

CORES = ["cortex-m0plus", "cortex-m3", "cortex-m4"]


def test_the_m4_runs_the_assembly_of_the_m3_and_the_m0plus_does_not():
    ran = api.run("xoodoo-12", platforms=["samd21", "stm32f407"], options="Os", jobs=1).results
    assert {(row.platform, row.implementation, row.status) for row in ran} >= {
        ("samd21", "portable", "ok"),
        ("samd21", "assembly", "unsupported"),
        ("stm32f407", "assembly", "ok"),
    }


@pytest.mark.parametrize(
    ("marker", "fitting"), [("armv6m", CORES), ("armv7m", CORES[1:]), ("armv6", CORES[2:])]
)
def test_a_marker_of_nist_admits_the_cores_that_nist_runs_it_on(tmp_path, marker, fitting):
    (nist(tmp_path) / f"lwc_arch_{marker}").touch()
    assert sorted(row.platform for row in rows(tmp_path, CORES) if row.status == "ok") == fitting


@pytest.mark.parametrize(
    ("instruction", "statuses"),
    [
        ("bx lr", ["ok", "ok"]),
        ("udiv r0, r0, r1", ["unsupported", "ok"]),
        ("divide r0", ["build-error", "build-error"]),
    ],
)
def test_the_arm_of_felics_covers_the_m0plus_as_far_as_the_code_does(
    tmp_path, instruction, statuses
):
    folder = felics_ae(tmp_path)
    (folder / "implementation.info").write_text("Platforms: ARM\n")
    (folder / "helper.S").write_text(f".syntax unified\n{instruction}\n")
    assert [row.status for row in rows(tmp_path, ["m0", "m4"])] == statuses


@pytest.mark.parametrize(
    ("platform", "instruction", "phrase"),
    [
        ("m0", ".inst.w 0xF2400300", "needs ARMv7-M"),  # movw r3, #0
        ("m4", "vmov s20, r0", "callee-saved register s20"),
    ],
)
def test_a_fault_is_told_in_the_terms_of_the_core(toy, platform, instruction, phrase):
    row = toy.configure(IN_FINALIZE=f'__asm__ volatile("{instruction}")').row(platform)
    assert row.status == "fault"
    assert phrase in row.message
