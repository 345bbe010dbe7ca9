# SPDX-License-Identifier: GPL-3.0-or-later
"""An image is loaded up to the last byte that the device has, and beyond it does not fit."""

import pytest

from aeadbench.errors import BuildFailure, Status
from support import load_snippet

HOST = 32
AVR_VECTORS = 35 * 4
# The flash that is left for a program, and the RAM. The sizes are the datasheets'.
ROOM = {
    ("avr", "gcc"): (128 * 1024 - HOST - AVR_VECTORS, 4 * 1024),
    ("msp430", "clang"): (48 * 1024 - HOST, 10 * 1024),
    ("cortex-m3", "gcc"): (512 * 1024 - HOST, 96 * 1024),
    ("cortex-m3", "clang"): (512 * 1024 - HOST, 96 * 1024),
    ("stm32f103", "gcc"): (128 * 1024 - HOST, 20 * 1024),
    ("rv32", "gcc"): (1024 * 1024 - HOST, 520 * 1024),
}
FLAGS = {"text": "ax", "data": "aw", "bss": "aw"}

pytestmark = pytest.mark.parametrize("target", ROOM, ids="-".join)


def load(target, *sections):
    """Each section is its kind, its size, and then any assembly to open it with."""
    lines, roots = [], [f"part{number}" for number in range(len(sections))]
    for name, (kind, size, *opening) in zip(roots, sections, strict=True):
        lines += [f'.section .{kind}.{name},"{FLAGS[kind]}"', f".global {name}", f"{name}:"]
        lines += [*opening, f".space {size}"]
    return load_snippet(target[0], "\n".join(lines) + "\n", roots, toolchain=target[1])


def refusal(target, *sections):
    with pytest.raises(BuildFailure) as failure:
        load(target, *sections)
    return failure.value.status, str(failure.value)


def assert_too_large(target, memory, *sections):
    status, message = refusal(target, *sections)
    assert status is Status.DOES_NOT_FIT, message
    assert f"bytes of {memory}" in message


def test_both_memories_can_be_filled_to_the_last_byte(target):
    flash, ram = ROOM[target]
    loaded = load(target, ("text", flash - 16), ("data", 16), ("bss", ram - 16))
    assert len(loaded.image.statics) == ram


# On AVR, 60 more makes 130,960 bytes: less than the flash, until the vectors are counted.
@pytest.mark.parametrize("excess", [1, 60, 142, 200_000])
def test_code_beyond_the_flash_does_not_fit(target, excess):
    assert_too_large(target, "flash", ("text", ROOM[target][0] + excess))


def test_initial_values_count_against_the_flash(target):
    assert_too_large(target, "flash", ("text", ROOM[target][0] - 16), ("data", 17))


@pytest.mark.parametrize("kind", ["data", "bss"])
@pytest.mark.parametrize("excess", [1, 20_000])
def test_variables_beyond_the_ram_do_not_fit(target, kind, excess):
    assert_too_large(target, "static RAM", (kind, ROOM[target][1] + excess))


def test_padding_counts_against_both_memories(target):
    flash, ram = ROOM[target]
    assert_too_large(target, "flash", ("text", 2), ("text", flash - 2, ".balign 64"))
    assert_too_large(target, "static RAM", ("bss", 1), ("bss", ram - 1, ".balign 64"))


def test_addresses_that_overflow_their_instructions_do_not_hide_the_size(target):
    call = {"avr": "rcall part2", "msp430": "call #part2", "rv32": "jal part2"}.get(
        target[0], ".syntax unified; b.w part2"
    )
    sections = ("text", 0, call), ("text", ROOM[target][0]), ("text", 2)
    assert_too_large(target, "flash", *sections)


def test_a_missing_symbol_in_an_image_that_just_fits_is_a_build_error(target):
    status, message = refusal(target, ("text", ROOM[target][0] - 4, ".long missing"))
    assert status is Status.BUILD_ERROR
    assert "missing" in message
