# SPDX-License-Identifier: GPL-3.0-or-later
"""-flto and -mrelax, which take effect in the link."""

import subprocess

import pytest

from aeadbench import api, paths
from aeadbench.errors import BuildFailure, Status
from aeadbench.model.device import bundled_devices
from support import load_snippet

CALLER = "int three(void); int f(void) { return 7 * three(); }\n"
CALLEE = "int three(void) { return 3; }\nint unused(int x) { return x * three() + 1234; }\n"
TOOLCHAINS = [
    (device.name, name)
    for device in bundled_devices()
    for name, toolchain in device.core.toolchains.items()
    if device.name == device.core.name and toolchain.packages
]


def figures(folder, texts, platform, *cflags, toolchain=(), function="f"):
    for name, text in texts.items():
        (folder / name).write_text(text)
    files = [folder / name for name in texts]
    return api.cycles(files, function, platforms=platform, toolchains=toolchain, cflags=cflags)


@pytest.mark.parametrize(("platform", "toolchain"), TOOLCHAINS)
def test_lto_folds_a_call_across_files_as_if_it_had_been_written_out(tmp_path, platform, toolchain):
    texts, folded = {"a.c": CALLER, "b.c": CALLEE}, {"c.c": "int f(void) { return 21; }"}
    expected = figures(tmp_path, folded, platform, toolchain=toolchain)
    assert figures(tmp_path, texts, platform, "-flto", toolchain=toolchain) == expected


def test_lto_also_gets_round_the_constant_at_which_gcc_12_crashes(tmp_path):
    texts = {"a.c": "int f(void) { return 2048; }"}
    assert figures(tmp_path, texts, "rv32", "-flto").result == 2048


def test_a_later_flag_takes_lto_back(tmp_path):
    texts = {"a.c": CALLER, "b.c": CALLEE}
    assert figures(tmp_path, texts, "avr", "-flto", "-fno-lto") == figures(tmp_path, texts, "avr")


def test_lto_keeps_what_assembly_calls(tmp_path):
    texts = {"a.S": ".global f\nf: jmp three\n", "b.c": CALLEE}
    done = figures(tmp_path, texts, "avr", "-flto")
    # JMP, two LDIs and RET.
    assert (done.result, done.cycles, done.code) == (3, 3 + 2 + 4, 4 + 4 + 2)


@pytest.mark.parametrize("flags", [(), ("-mhwmult=none",)])
def test_lto_keeps_the_choice_of_multiplier(tmp_path, flags):
    texts = {"a.c": "volatile int v = 7; int f(void) { return v * v; }"}
    assert figures(tmp_path, texts, "msp", "-flto", *flags) == figures(
        tmp_path, texts, "msp", *flags
    )


@pytest.mark.parametrize("platform", ["avr", "msp"])
def test_lto_tells_a_link_that_is_wrong_from_one_that_is_too_large(tmp_path, platform):
    large = "volatile char v[11000]; int f(void) { return v[1]; }"
    for texts, status, phrase in [
        ({"a.c": CALLER}, Status.BUILD_ERROR, "three"),
        ({"a.c": CALLER, "b.c": CALLEE, "c.c": CALLEE}, Status.BUILD_ERROR, "three"),
        ({"a.c": large}, Status.DOES_NOT_FIT, "11000 bytes of static RAM"),
    ]:
        with pytest.raises(BuildFailure, match=phrase) as failure:
            figures(tmp_path, texts, platform, "-flto")
        assert failure.value.status is status


def test_sizes_are_those_of_the_compiler_s_own_link_and_each_side_has_its_part(toy, tmp_path):
    flags = ["-flto", "-mrelax"]
    row = toy.row("uno", options="Os", cflags=flags)
    roots = [f"-Wl,--undefined={name}" for name in row.functions]
    own = ["-mmcu=atmega328p", "-Os", "-DNDEBUG", "-ffunction-sections", "-nostartfiles", *flags]
    sources = [f"-I{paths.AEAD}", toy.directory / "toy.c"]
    link = ["avr-gcc", *own, "-Wl,--gc-sections", *roots, *sources, "-o", tmp_path / "a.elf"]
    subprocess.run(link, check=True)
    sizes = subprocess.run(["avr-size", tmp_path / "a.elf"], capture_output=True, text=True)
    text, data = map(int, sizes.stdout.splitlines()[1].split()[:2])
    assert row.code.total == text + data
    assert max(row.code.encrypt, row.code.decrypt) < row.code.total


@pytest.mark.parametrize("flag", ["-mrelax", "-Wl,--relax"])
def test_relaxing_saves_a_cycle_and_two_bytes_on_a_near_call(tmp_path, flag):
    texts = {"a.S": ".global f\nf: call three\nnop\nret\n", "b.c": CALLEE}
    plain, relaxed = figures(tmp_path, texts, "avr"), figures(tmp_path, texts, "avr", flag)
    assert (plain.cycles - relaxed.cycles, plain.code - relaxed.code) == (1, 2)


@pytest.mark.parametrize("platform", ["avr", "msp430", "cortex-m3"])
def test_lto_keeps_the_lines_of_the_source(platform):
    text = "volatile int v;\nvoid f(void) { v = 1; }\n"
    image = load_snippet(platform, text, ["f"], name="lines.c", flags=("-O2", "-flto")).image
    assert image.describe(image.addresses["f"] & ~1) == "f at lines.c:2"
