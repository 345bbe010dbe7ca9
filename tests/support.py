"""What many tests need: the shared folder, and snippets of code on a simulated device."""

import os
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

from aeadbench import paths
from aeadbench.build.compile import Recipe
from aeadbench.build.program import Program
from aeadbench.build.tools import find_tools
from aeadbench.cache import Cache
from aeadbench.model.device import bundled_devices
from aeadbench.sim.target import Target

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
PLATFORMS = ("avr", "msp430", "cortex-m3")
# Random checks run for minutes instead of seconds.
LONG = os.environ.get("AEADBENCH_LONG") == "1"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="no shared folder by the checkout")


@cache
def tools_for(platform, toolchain=None):
    return find_tools(bundled_devices().find(platform), toolchain)


def load_snippet(platform, text, roots, *, name="snippet.S", flags=("-O2",), toolchain=None):
    """A Target with the source text built and its flash loaded; use its `.machine` and `.image`."""
    store = Cache.open()
    tools = tools_for(platform, toolchain)
    with Program(Recipe(tools, tuple(flags), (paths.AEAD,)), store) as program:
        program.add([store.text_file(text, name)])
        return Target(tools.platform, program.image(roots))


@dataclass
class Ended:
    code: int
    out: str
    err: str


def command(*arguments, cwd=None, env=None):
    """Run the command line in a process of its own. No call may end in a traceback."""
    line = [sys.executable, "-m", "aeadbench", *map(str, arguments)]
    done = subprocess.run(
        line, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr, done.stderr
    return Ended(done.returncode, done.stdout, done.stderr)
