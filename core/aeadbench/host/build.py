# SPDX-License-Identifier: GPL-3.0-or-later
"""A cipher as a native program, with AddressSanitizer and UndefinedBehaviorSanitizer."""

from pathlib import Path

from aeadbench.build.compiled import CompiledBuild
from aeadbench.build.diagnostics import errors_in
from aeadbench.build.process import run_tool
from aeadbench.errors import BuildFailure, Status
from aeadbench.model.core import Core, Toolchain
from aeadbench.model.device import Device, Memory

_SANITIZE = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")

_GCC = Toolchain(
    compiler=("gcc", "cc"),
    # The C++ driver links C too, and brings the library that C++ needs.
    linker=("g++", "gcc", "cc"),
    archiver=("ar",),
    disassembler=("objdump",),
    packages=("gcc",),
    options=("-O1",),
    compile_flags=(*_SANITIZE, "-fno-omit-frame-pointer", "-ffunction-sections"),
    link_flags=(*_SANITIZE, "-Wl,--gc-sections"),
)
HOST = Device(
    name="host",
    core=Core(name="host", directory=Path(__file__).parent, engine="", toolchains={"gcc": _GCC}),
    title="Host",
    device="this computer",
    order=0,
    default=False,
    clock_hz=0,
    memory=Memory(flash_start=0, flash_bytes=0, ram_start=0, ram_bytes=0),
)


def build_harness(compiled: CompiledBuild) -> Path:
    program, build = compiled.program, compiled.build
    symbols = list(compiled.driver.symbols.values())
    table = "".join(f"void {symbol}(void);\n" for symbol in symbols)
    table += f"void (*const aeadbench_functions[])(void) = {{{', '.join(symbols)}}};\n"
    program.add([program.cache.text_file(table, "functions.c")])
    # The cipher's own headers and macros must not reach the harness.
    harness = ("-x", "c", str(Path(__file__).with_name("harness.c")), "-x", "none")
    objects = map(str, program.object_files())
    command = [build.tools.linker, *build.tools.link_flags, *harness, *objects, "-o", "harness"]
    finished = run_tool(command, program.scratch, program.scratch)
    if not finished.succeeded:
        raise BuildFailure(Status.BUILD_ERROR, errors_in(finished.output, program.scratch))
    return program.scratch / "harness"
