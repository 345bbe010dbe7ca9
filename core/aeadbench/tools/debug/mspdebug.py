# SPDX-License-Identifier: GPL-3.0-or-later
"""Scripts that set up each call in mspdebug's own simulator, just as ours sets it up."""

import os
import re
import select
from collections.abc import Iterator
from pathlib import Path

from aeadbench.errors import BuildFailure
from aeadbench.model.core import Debugger
from aeadbench.model.operation import Call, Operation, Outcome
from aeadbench.sim.machine import HOST_BYTES, Machine, Stop
from aeadbench.sim.target import Target
from aeadbench.tools.debug.server import Debuggee

HINT = """\
`run` goes to a breakpoint or to the call's return, and `next` then enters the following call.
`md state` shows the state. `cycles` gives mspdebug's count of the call (MCLK), which reads high."""

# A name from the program becomes part of a command.
_PLAIN_NAME = re.compile(r"[A-Za-z_][\w.]*", re.ASCII)


# Every script begins and ends so. mspdebug echoes each line after "=> ", and answers at length.
_BEGIN, _END = "opt quiet true", "regs"
_ECHO = re.compile(rf"=> {_BEGIN}.*?=> {_END}\r?\n".encode(), re.DOTALL)
_UNFINISHED_ECHO = re.compile(rf"=> {_BEGIN}(?!.*\(mspdebug\))".encode(), re.DOTALL)
_CHUNK_BYTES = 65536


def read_without_echo(console: int) -> bytes:
    """The console's next output, less that of the scripts unless one fails. Empty at the end."""
    output = b""
    while not output or _UNFINISHED_ECHO.search(output):
        # pty.spawn makes the console non-blocking, and takes a failed read for its end.
        select.select([console], [], [])
        if not (chunk := os.read(console, _CHUNK_BYTES)):
            break
        output = _ECHO.sub(b"", output + chunk)
    return output


def _quoted(text: object) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", str(text)) + '"'


def read_command(script: Path) -> str:
    return f"read {_quoted(script)}"


class _Scripts:
    """One script for each call. Reading one makes `next` stand for the one after it."""

    def __init__(self, debuggee: Debuggee, folder: Path) -> None:
        self.target = Target(debuggee.platform, debuggee.image)
        self.side = debuggee.side
        self.folder = folder
        self.count = 0

    def path(self, number: int) -> Path:
        return self.folder / f"call-{number}"

    def _load(self, start: int, end: int) -> str:
        file = self.path(self.count).with_suffix(".bin")
        file.write_bytes(self.target.machine.read(start, end - start))
        return f"load_raw {_quoted(file)} {start:#x}"

    def _set_up(self, operation: Operation, call: Call) -> Iterator[str]:
        machine, layout = self.target.machine, self.target.layout(operation)
        memory = machine.platform.memory
        yield _BEGIN
        # Within an operation, RAM stays as mspdebug and its user have left it.
        if call is operation.calls[0]:
            yield self._load(memory.ram_start, memory.ram_end)
            for name, address in layout.addresses.items():
                yield f"sym set {name.replace(' ', '_')} {address:#x}"
        else:
            yield self._load(machine.state.lowest_sp, layout.stack_top)
        for index in range(machine.cpu.register_count):
            yield f"set {index} {machine.register(index):#x}"
        # Or it asks, on leaving, whether the symbols may be lost.
        yield f"sym export {_quoted(self.folder / 'symbols')}"
        yield "simio config tracer clear"
        yield f"alias next {_quoted(read_command(self.path(self.count + 1)))}"
        yield _END

    def run(self, operation: Operation) -> Outcome:
        def runner(machine: Machine, call: Call, cycle_limit: int) -> Stop:
            if self.side in (None, operation.direction):
                self.path(self.count).write_text("\n".join(self._set_up(operation, call)) + "\n")
                self.count += 1
            return machine.run(cycle_limit)

        return self.target.run(operation, runner=runner)


def write_scripts(debuggee: Debuggee, debugger: Debugger, folder: Path) -> tuple[Path, str | None]:
    """The script to start with, and what went wrong on our simulator if anything did."""
    scripts, problem = _Scripts(debuggee, folder), None
    try:
        debuggee.message.exchange(debuggee.driver, scripts.run)
    except BuildFailure as failure:
        if not scripts.count:
            raise
        problem = str(failure)
    scripts.path(scripts.count).write_text("exit\n")
    (folder / "image.elf").write_bytes(debuggee.image.elf)
    # mspdebug itself leaves out the symbols of assembly that gives them no type.
    functions = (f for f in debuggee.image.functions if _PLAIN_NAME.fullmatch(f.name))
    memory = debuggee.platform.memory
    host = memory.flash_start + memory.flash_bytes - HOST_BYTES
    commands = (
        _BEGIN,
        # This one command takes the rest of its line, and no quotes.
        f"prog {folder / 'image.elf'}",
        *(f"sym set {function.name} {function.address:#x}" for function in functions),
        "simio add tracer tracer 2",
        'alias cycles "simio info tracer"',
        *(command.replace("{host}", hex(host)) for command in debugger.commands),
        read_command(scripts.path(0)),
    )
    (folder / "start").write_text("\n".join(commands) + "\n")
    return folder / "start", problem
