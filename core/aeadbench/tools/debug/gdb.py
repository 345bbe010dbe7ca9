# SPDX-License-Identifier: GPL-3.0-or-later
"""GDB's command line for a build. It reaches the simulator through a pipe, and opens no port."""

import pickle
import shlex
import sys
from pathlib import Path

from aeadbench.build.compile import Recipe, compile_source
from aeadbench.build.tools import Tools
from aeadbench.cache import Cache
from aeadbench.model.core import Debugger
from aeadbench.sim.machine import HOST_BYTES
from aeadbench.tools.debug.server import Debuggee

# Names for the host's addresses in machine.h. GDB looks for the caller just before the return
# address, and finds a `main` that nothing called.
_BEFORE_THE_HOST = 4
_HOST_SYMBOLS = """
.cfi_sections .debug_frame
.text
.type main, %function
.type aborted, %function
main:
.cfi_startproc
.cfi_return_column 0
.cfi_undefined 0
.space 8
.cfi_endproc
aborted: .space 4
"""


def _host_symbols(tools: Tools, folder: Path) -> str:
    cache, memory = Cache.open(), tools.platform.memory
    source = cache.text_file(_HOST_SYMBOLS, "host.S")
    compiled = compile_source(Recipe(tools, ("-g0",)), source, cache, folder)
    (folder / "host.o").write_bytes(compiled.content or b"")
    start = memory.flash_start + memory.flash_bytes - HOST_BYTES - _BEFORE_THE_HOST
    return f"symbol-file -o {start:#x} {shlex.quote(str(folder / 'host.o'))}"


def gdb_arguments(debuggee: Debuggee, debugger: Debugger, tools: Tools, folder: Path) -> list[str]:
    """Writes GDB's files to `folder`."""
    (folder / "image.elf").write_bytes(debuggee.image.elf)
    (folder / "debuggee").write_bytes(pickle.dumps((debuggee, debugger.register_feature)))
    server = (sys.executable, "-P", "-m", "aeadbench.tools.debug.server", str(folder / "debuggee"))
    commands = (
        *debugger.commands,
        "set confirm off",
        # The guards would take such a call for a fault.
        "set may-call-functions off",
        # GDB would print each buffer as a string, on and on to the first zero.
        "set print frame-arguments presence",
        "set remotetimeout 60",
        # Only in the first symbol file does `main` end a backtrace.
        _host_symbols(tools, folder),
        f"add-symbol-file {shlex.quote(str(folder / 'image.elf'))}",
        f"target remote | exec {shlex.join(server)}",
    )
    # No script that a cipher's sources embed in the program may run.
    start = ["-quiet", "-iex", "set auto-load off", "-exec", str(folder / "image.elf")]
    return start + [word for command in commands for word in ("-ex", command)]
