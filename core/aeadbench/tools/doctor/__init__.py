# SPDX-License-Identifier: GPL-3.0-or-later
"""What this computer has of the tools that aeadbench uses."""

import importlib.metadata
import platform as python
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from aeadbench.build.tools import find_tools, remedy, version_of, which
from aeadbench.cache import Cache
from aeadbench.errors import UsageError
from aeadbench.host.build import HOST
from aeadbench.model.device import Device
from aeadbench.sim.machine import Machine, load_engine


@dataclass(frozen=True)
class ToolStatus:
    group: str
    tool: str
    works: bool
    # Whether a run with the default choices needs it.
    required: bool
    # Its version, or else the remedy.
    detail: str


def _program(group: str, candidates: Sequence[str], required: bool, cure: str) -> ToolStatus:
    program = which(candidates)
    version = program and version_of(program)
    name = Path(program).name if program else candidates[0]
    return ToolStatus(group, name, bool(version), required, version or f"not found; {cure}")


def _engine(group: str, platform: Device) -> ToolStatus:
    try:
        load_engine(platform.core.engine)
    except UsageError:
        packages = " ".join(platform.core.engine_packages)
        cure = f"apt install {packages}, then " if packages else ""
        return ToolStatus(group, "simulator", False, True, f"{cure}install aeadbench again")
    # It refuses a device that it cannot model.
    Machine(platform)
    return ToolStatus(group, "simulator", True, True, "built with aeadbench")


def _toolchains(platform: Device) -> Iterator[ToolStatus]:
    for index, (name, toolchain) in enumerate(platform.core.toolchains.items()):
        group = f"{platform.name}, toolchain {name}" + (" (default)" if index == 0 else "")
        needed, cure = index == 0, remedy(toolchain)
        programs = [
            _program(group, candidates, needed, cure)
            for candidates in (toolchain.compiler, toolchain.linker, toolchain.archiver)
        ]
        if not any(status.works for status in programs):
            # One remedy brings them all.
            yield programs[0]
            continue
        yield from programs
        yield _program(group, toolchain.disassembler, False, cure)
        if all(status.works for status in programs):
            try:
                find_tools(platform, name)
            except UsageError as error:
                yield ToolStatus(group, "libraries", False, needed, str(error))


def diagnose(platforms: Sequence[Device]) -> Iterator[ToolStatus]:
    version = importlib.metadata.version("aeadbench")
    yield ToolStatus("aeadbench", "aeadbench", True, True, version)
    yield ToolStatus("aeadbench", "python", True, True, python.python_version())
    try:
        yield ToolStatus("aeadbench", "cache", True, True, str(Cache.open().directory))
    except UsageError as error:
        yield ToolStatus("aeadbench", "cache", False, True, str(error))
    for platform in platforms:
        group = f"{platform.name} ({platform.chip})"
        yield _engine(group, platform)
        if debugger := platform.core.debugger:
            cure = f"on Debian or Ubuntu: apt install {' '.join(debugger.packages)}"
            yield _program(group, debugger.programs, False, cure)
        yield from _toolchains(platform)
    for toolchain in HOST.core.toolchains.values():
        yield _program("host, for check -p host", toolchain.compiler, False, remedy(toolchain))
