# SPDX-License-Identifier: GPL-3.0-or-later
"""The engines under AddressSanitizer and UndefinedBehaviorSanitizer, on random bytes."""

import os
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

from aeadbench.model.device import bundled_devices
from aeadbench.sim.machine import Stop
from support import LONG, ROOT

ROUNDS = 200_000 if LONG else 10_000
SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
# With their forced inlining, the engines take a minute to instrument.
FLAGS = ("-Og", "-g1", "-Dalways_inline=unused", *SANITIZERS)
LIBRARIES = {"avr": ("-isystem", "/usr/include/simavr", "-lsimavr")}


@pytest.fixture(scope="module")
def sanitized(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sanitized")
    compiler = ("cc", *FLAGS, f"-I{ROOT / 'core/sim'}")
    shared = [Path(__file__).with_name("random_programs.c"), *(ROOT / "core/sim").glob("*.c")]
    subprocess.run(
        [*compiler, "-Wall", "-Wextra", "-Werror", "-c", *shared], cwd=folder, check=True
    )

    @cache
    def program(family):
        engine = ROOT / "platforms" / family / "engine"
        shared = re.findall(r"add_engine\(\S+ (\S+)\)", (engine / "CMakeLists.txt").read_text())
        folders = [engine, *(engine / name for name in shared)]
        sources = [*folder.glob("*.o"), *(file for f in folders for file in f.glob("*.c"))]
        sources += (f"-I{f}" for f in folders)
        command = [*compiler, *sources, *LIBRARIES.get(family, ()), "-lm", "-o", folder / family]
        subprocess.run(command, check=True)
        return folder / family

    return program


@pytest.mark.parametrize("platform", [*bundled_devices()], ids=lambda platform: platform.name)
def test_no_program_harms_the_host_and_running_agrees_with_stepping(platform, sanitized):
    memory = platform.memory
    numbers = 1, ROUNDS, memory.flash_start, memory.flash_bytes, memory.ram_start, memory.ram_bytes
    options = [f"{name}={value}" for name, value in platform.engine_options.items()]
    finished = subprocess.run(
        [sanitized(platform.core.engine), *map(str, numbers), *options],
        capture_output=True,
        text=True,
        # The leak checker needs ptrace, which many containers forbid.
        env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"},
        check=False,
    )
    assert (finished.returncode, finished.stderr) == (0, "")

    # The programs got somewhere, and ended in many ways.
    instructions, *stops = map(int, finished.stdout.split())
    assert instructions > 3 * ROUNDS
    for stop in ("CYCLE_LIMIT", "LEFT_CODE", "ILLEGAL", "UNMAPPED_READ", "FORBIDDEN_WRITE"):
        assert stops[Stop[stop]], stop
