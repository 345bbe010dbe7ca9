# SPDX-License-Identifier: GPL-3.0-or-later
"""Which builds a request comes to."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from aeadbench.build.spec import Build
from aeadbench.build.tools import Tools, find_tools
from aeadbench.errors import UsageError, suggestion
from aeadbench.model.cipher import Cipher
from aeadbench.model.device import Device, Devices, bundled_devices
from aeadbench.model.processor_flags import require_own_processor
from aeadbench.sim.machine import Machine

OPTIONS = ("-O0", "-O1", "-O2", "-O3", "-Os", "-Oz", "-Og")


@dataclass(frozen=True)
class BuildChoices:
    """An empty choice stands for the defaults."""

    platforms: tuple[str, ...] = ()
    toolchains: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    cflags: tuple[str, ...] = ()
    # NAME or NAME=VALUE.
    defines: tuple[str, ...] = ()
    # The registry in which `platforms` are looked up.
    devices: Devices = field(default_factory=bundled_devices)

    @property
    def flags(self) -> tuple[str, ...]:
        for define in self.defines:
            if not re.fullmatch(r"[A-Za-z_]\w*(=.*)?", define, re.ASCII):
                raise UsageError(f"--define takes NAME or NAME=VALUE; found '{define}'")
        return (*self.cflags, *(f"-D{define}" for define in self.defines))


def _option(word: str) -> str:
    known = {option.lower().lstrip("-"): option for option in OPTIONS}
    name = "o" + word.lower().lstrip("-").removeprefix("o")
    if name not in known:
        choices = ", ".join(option.lstrip("-") for option in OPTIONS)
        raise UsageError(f"unknown optimisation level '{word}'; choose from {choices}")
    return known[name]


def options_for(tools: Tools, choices: BuildChoices) -> tuple[str, ...]:
    """-Oz is clang's alone, so asking for it leaves out the toolchains that do not list it."""
    if not choices.options:
        return tools.toolchain.options
    wanted = set(map(_option, choices.options))
    available = {*OPTIONS} - {"-Oz"} | {*tools.toolchain.options}
    return tuple(option for option in OPTIONS if option in wanted & available)


def find_all_tools(choices: BuildChoices) -> tuple[Tools, ...]:
    """Each named toolchain applies to the platforms that list it. The others keep their default."""
    platforms = choices.devices.select(choices.platforms)
    require_own_processor(choices.cflags, platforms, [*choices.devices])
    named = [name.lower() for name in choices.toolchains]
    offered = {name for platform in platforms for name in platform.core.toolchains}
    for name in named:
        if name not in offered:
            where = ", ".join(platform.name for platform in platforms)
            raise UsageError(f"unknown toolchain '{name}' for {where}; {suggestion(name, offered)}")
    pairs: list[tuple[Device, str | None]] = []
    for platform in platforms:
        # A missing engine or a wrong engine option must stop the run before it starts.
        Machine(platform)
        own = [name for name in platform.core.toolchains if name in named]
        pairs += [(platform, name) for name in own] or [(platform, None)]
    with ThreadPoolExecutor() as pool:
        all_tools = tuple(pool.map(lambda pair: find_tools(*pair), pairs))
    for tools in all_tools:
        if not options_for(tools, choices):
            raise UsageError(
                f"{tools.name} on {tools.platform.name} has no {', '.join(choices.options)}; "
                f"add one of {', '.join(tools.toolchain.options)} to --opt, or narrow -p"
            )
    return all_tools


def plan_builds(
    ciphers: Sequence[Cipher], all_tools: Sequence[Tools], choices: BuildChoices
) -> list[Build]:
    flags, defaults = choices.flags, choices.devices.select()
    return [
        # A build must not depend on its cipher's other implementations, or their edits redo it.
        Build(replace(cipher, implementations=()), implementation, tools, option, flags, defaults)
        for cipher in ciphers
        for implementation in cipher.implementations
        for tools in all_tools
        for option in options_for(tools, choices)
    ]
