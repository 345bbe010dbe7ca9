# SPDX-License-Identifier: GPL-3.0-or-later
"""Whole functions against reference counts.

The counts are those of CMEmu (commit 78d79ad) as an STM32F100, with its store and CBZ timing
corrected to that board's measurements. The `c_*` kernels are compiler output, the `random_*` ones
mix instructions at random, and each of the others shows one rule.
"""

import csv
import zlib
from pathlib import Path

import pytest

from aeadbench.tools.cycles import measure_function
from support import tools_for

KERNELS = Path(__file__).with_name("kernels")
ROWS = list(csv.DictReader((KERNELS / "expected.csv").read_text().splitlines()))


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["kernel"])
def test_a_kernel_takes_exactly_its_reference_cycles(row):
    source = KERNELS / f"{row['kernel']}.S"
    figures = measure_function([source], tools_for("cortex-m3"), "kernel", buffer_bytes=1024)
    assert figures.cycles == int(row["cycles"])
    # Some store an address, and so have no checksum.
    if row["buffer_crc32"]:
        assert zlib.crc32(figures.buffer) == int(row["buffer_crc32"], 16)
