# SPDX-License-Identifier: GPL-3.0-or-later
"""Programs on the simulated MSP430: from each installed compiler, or as bare words."""

import os
import shutil
from functools import cache

import pytest

from aeadbench import paths
from aeadbench.build.compile import Recipe
from aeadbench.build.program import Program
from aeadbench.build.tools import find_tools
from aeadbench.cache import Cache
from aeadbench.model.device import bundled_devices
from aeadbench.sim.machine import Machine, Stop
from aeadbench.sim.target import Target

LONG = bool(os.environ.get("AEADBENCH_LONG"))
FLASH, RAM, RAM_END = 0x4000, 0x1100, 0x3900
GCC = "msp430-elf-gcc"


def _if_installed(program):
    return pytest.param(
        program, marks=pytest.mark.skipif(not shutil.which(program), reason=program)
    )


# Each calls other routines of the runtime, or the same ones in another way.
each_compiler = pytest.mark.parametrize(
    "compiler", ["default", *map(_if_installed, ("clang-14", "clang-22", GCC))]
)


@cache
def tools_of(compiler):
    platform = bundled_devices().find("msp430")
    if compiler.startswith("clang-"):
        pinned = platform.toolchains["clang"].model_copy(update={"compiler": (compiler,)})
        platform = platform.model_copy(update={"toolchains": {"clang": pinned}})
    return find_tools(platform, GCC if compiler == GCC else None)


def build(text, roots, compiler="default", flags=("-O2",), name="snippet.c"):
    """A Target whose statics have their initial values."""
    store, tools = Cache.open(), tools_of(compiler)
    with Program(Recipe(tools, tuple(flags), (paths.AEAD,)), store) as program:
        program.add([store.text_file(text, name)])
        target = Target(tools.platform, program.image(roots))
    target.machine.write(RAM, target.image.statics)
    return target


def result_of(machine, bits):
    return sum(machine.register(12 + i) << 16 * i for i in range(4)) % 2**bits


def call(target, function, *arguments, bits=16):
    target.machine.begin_call(target.image.addresses[function], arguments)
    assert target.machine.run(10_000_000) is Stop.RETURNED, function
    return result_of(target.machine, bits)


def machine_with(code):
    machine = Machine(bundled_devices().find("msp430"))
    machine.write(FLASH, code)
    return machine


def assembled(text):
    """A machine about to run these lines, which are separated by `|`, and then to return."""
    source = ".text\n.global f\nf:\n" + text.replace("|", "\n") + "\nret\n"
    target = build(source, ["f"], name="snippet.S")
    target.machine.begin_call(target.image.addresses["f"])
    return target.machine


def signed(value, bits):
    return (value + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)
