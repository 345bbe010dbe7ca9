# SPDX-License-Identifier: GPL-3.0-or-later
"""Whole functions against a simulation of Hazard3's RTL (v1.0-rc1), configured as in the RP2350.

The `c_*` kernels are GCC's output, the `random_*` ones mix instructions at random, and each of the
others shows one rule. A count starts with an empty branch predictor, and includes the return.
"""

import csv
import zlib
from pathlib import Path

import pytest

from aeadbench.tools.cycles import measure_function
from support import tools_for

KERNELS = Path(__file__).with_name("kernels")


@pytest.mark.parametrize(
    ("name", "cycles", "crc"),
    list(csv.reader((KERNELS / "expected.csv").read_text().splitlines()))[1:],
)
def test_a_kernel_takes_the_cycles_of_the_rtl_and_gives_its_result(name, cycles, crc):
    found = measure_function(
        [KERNELS / f"{name}.S"], tools_for("rv32"), "kernel", buffer_bytes=1024
    )
    assert (found.cycles, zlib.crc32(found.buffer), found.warning) == (
        int(cycles),
        int(crc, 16),
        None,
    )
