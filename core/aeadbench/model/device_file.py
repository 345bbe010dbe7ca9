# SPDX-License-Identifier: GPL-3.0-or-later
"""What a user's own device file may say. It holds numbers and names, and can start no program."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool

from aeadbench.errors import UsageError, printable
from aeadbench.model.core import Core
from aeadbench.model.schema import Schema, read_toml, validate
from aeadbench.paths import shown

_ABOUT_PROGRAMS = {"toolchains", "processor_flags", "debugger", "engine", "directory"}
_ALIGNMENT = 4
_LONGEST_TEXT = 250
_LARGEST_MEMORY = 16 * 2**20
# The least and the most of each key, and why. A core's `limits` narrow them.
_RANGES = {
    "clock_hz": (1000, 10**10, "it is in hertz, as in 8_000_000"),
    "flash_bytes": (256, _LARGEST_MEMORY, "it is in bytes"),
    "ram_bytes": (272, _LARGEST_MEMORY, "it is in bytes, of which a call keeps 256 for the stack"),
    "flash_end": (0, 2**32 - 1, "addresses have 32 bits"),
    "ram_end": (0, 2**32 - 1, "addresses have 32 bits"),
}


def _number(value: object) -> object:
    if isinstance(value, bool | str):
        raise ValueError("give a whole number, without quotes or a unit")
    return value


def _line(text: str) -> str:
    if not text.strip() or printable(text) != text or len(text) > _LONGEST_TEXT:
        raise ValueError(f"give one line of plain text, of at most {_LONGEST_TEXT} characters")
    return text.strip()


def _rising(clocks: tuple[int, ...]) -> tuple[int, ...]:
    least, most, _ = _RANGES["clock_hz"]
    if list(clocks) != sorted({clock for clock in clocks if least <= clock <= most}):
        raise ValueError("give clocks in hertz, each higher than the one before")
    return clocks


_Number = Annotated[int, BeforeValidator(_number), Field(ge=0)]
_Text = Annotated[str, AfterValidator(_line)]


class _MemoryTable(Schema):
    flash_start: _Number | None = None
    flash_bytes: _Number | None = None
    ram_start: _Number | None = None
    ram_bytes: _Number | None = None


class _DeviceTable(Schema):
    extends: _Text
    title: _Text | None = None
    device: _Text | None = None
    order: _Number | None = None
    clock_hz: _Number | None = None
    wait_state_limits_hz: Annotated[tuple[_Number, ...], AfterValidator(_rising)] = ()
    memory: _MemoryTable | None = None
    engine_options: dict[str, _Number] = {}
    address_affects_timing: StrictBool | None = None


def is_path(word: str) -> bool:
    """Whether a word for a platform names a file."""
    return "/" in word or word.lower().endswith(".toml")


def read_device_file(file: Path) -> dict[str, Any]:
    table = read_toml(file)
    for key in sorted(table.keys() & _ABOUT_PROGRAMS):
        raise UsageError(
            f"{shown(file)}: '{key}' cannot be set here, since a device file must not choose "
            "programs or their flags; extend a bundled device that has them, or use --cflags"
        )
    for key in sorted(table.keys() & _MemoryTable.model_fields.keys()):
        raise UsageError(f"{shown(file)}: '{key}' belongs in [memory]")
    for inner in (inner for inner in table.values() if isinstance(inner, dict)):
        for key in sorted(inner.keys() & _DeviceTable.model_fields.keys()):
            raise UsageError(f"{shown(file)}: '{key}' belongs above the first [table]")
    # A copy of a bundled file has these, which mean nothing for a device that is named by path.
    own = {key: value for key, value in table.items() if key not in ("aliases", "default")}
    return validate(_DeviceTable, own, file).model_dump(exclude_unset=True)


def require_possible(file: Path, table: Mapping[str, Any], core: Core) -> None:
    """Check a device's numbers, with those that it inherits."""
    memory = {key: table["memory"][key] for key in _MemoryTable.model_fields}
    ends = {f"{m}_end": memory[f"{m}_start"] + memory[f"{m}_bytes"] for m in ("flash", "ram")}
    values = {**table.get("engine_options", {}), "clock_hz": table["clock_hz"], **memory, **ends}

    def number(key: str, value: int) -> str:
        return hex(value) if key.endswith(("_start", "_end")) else str(value)

    def refusal(key: str, rule: str) -> UsageError:
        name = f"'{key}'"
        if key in ends:
            name = f"'{key.replace('_end', '_start')}' + '{key.replace('_end', '_bytes')}'"
        return UsageError(f"{shown(file)}: {name} is {number(key, values[key])}, but {rule}")

    of_core = ((key, (*span, f"that is what {core.name} has")) for key, span in core.limits.items())
    for key, (least, most, reason) in (*_RANGES.items(), *of_core):
        if not least <= values.get(key, least) <= most:
            span = " to ".join(dict.fromkeys([number(key, least), number(key, most)]))
            raise refusal(key, f"must be {span}: {reason}")
    for key in (key for key, value in memory.items() if value % _ALIGNMENT):
        raise refusal(key, f"must be a multiple of {_ALIGNMENT}")
    if memory["ram_start"] < ends["flash_end"] and memory["flash_start"] < ends["ram_end"]:
        flash = f"from 'flash_start' {memory['flash_start']:#x} to {ends['flash_end']:#x}"
        raise refusal("ram_end", f"RAM then overlaps the flash, {flash}")
