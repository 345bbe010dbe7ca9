# SPDX-License-Identifier: GPL-3.0-or-later
"""Compiler flags that choose a processor. Code for another one would get this one's timing."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from aeadbench.errors import UsageError
from aeadbench.model.device import Device


def _settings(flags: Sequence[str]) -> Iterator[str]:
    """Each as NAME=VALUE or NAME, whether it is for the compiler or passed on to the assembler."""
    words = iter(flags)
    for word in words:
        if word in ("-target", "--target"):
            yield f"--target={next(words, '')}"
        else:
            yield from word.removeprefix("-Wa,").split(",") if word.startswith("-Wa,") else [word]


def _means(setting: str, device: Device) -> bool:
    name, _, value = setting.partition("=")
    patterns = device.core.accepted_flags.get(name, ())
    return any(re.fullmatch(pattern, value, re.IGNORECASE) for pattern in patterns) or any(
        setting in device.core.for_processor(toolchain.compile_flags)
        for toolchain in device.core.toolchains.values()
    )


def require_own_processor(
    flags: Sequence[str], chosen: Iterable[Device], known: Collection[Device]
) -> None:
    """A flag chooses a processor if any known device lists it among its `accepted_flags`."""
    names = {name for device in known for name in device.core.accepted_flags}
    settings = [setting for setting in _settings(flags) if setting.partition("=")[0] in names]
    for device in (device for device in chosen if device.core.accepted_flags):
        if foreign := [setting for setting in settings if not _means(setting, device)]:
            right = [d.name for d in known if all(_means(setting, d) for setting in settings)]
            remedy = "no device here takes that, so leave it out"
            if right:
                others = f" (or {', '.join(right[1:])})" if right[1:] else ""
                remedy = f"use -p {right[0]}{others}"
            raise UsageError(
                f"--cflags: {' '.join(foreign)} asks for another processor than that of "
                f"{device.name} ({device.chip}); {remedy}"
            )
