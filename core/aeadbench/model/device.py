# SPDX-License-Identifier: GPL-3.0-or-later
"""A device: a core with memory, a clock and wait states. Users know it as a platform."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import Field

from aeadbench import paths
from aeadbench.errors import UsageError, suggestion
from aeadbench.model.core import Core
from aeadbench.model.schema import Schema, read_toml, validate

# In the first release, each platform had a folder with one file of this name.
_FORMAT_1_FILE = "platform.toml"


class Memory(Schema):
    """Addresses are those of the ELF file."""

    flash_start: int
    flash_bytes: int
    ram_start: int
    ram_bytes: int
    # Whether ordinary constants are copied to RAM, as on a Harvard architecture.
    constants_in_ram: bool = False
    # The bytes that a function pointer counts in.
    code_unit: int = 1

    @property
    def ram_end(self) -> int:
        return self.ram_start + self.ram_bytes

    def in_ram(self, address: int) -> bool:
        return self.ram_start <= address < self.ram_end


class Device(Schema):
    name: str
    core: Core
    # The devices that it extends, nearest first.
    bases: tuple[str, ...] = ()
    title: str
    chip: str = Field(alias="device")
    aliases: tuple[str, ...] = ()
    # The place in tables. Devices with `default = false` run only when asked for.
    order: int
    default: bool = True
    clock_hz: int
    memory: Memory
    # Wait states, and whatever else makes it slower than its bare core.
    engine_options: dict[str, int] = {}
    # Whether the address of an access can change its time, through a cache or flash buffers.
    address_affects_timing: bool = False

    @property
    def runs_code_for(self) -> tuple[str, ...]:
        """The platforms whose sources fit it, best first."""
        return (self.name, *self.bases, self.core.name, *self.core.runs_code_for)

    @property
    def without_waits(self) -> str:
        """The device against which reports show what its wait states cost."""
        return self.core.name if self.engine_options else self.name


def _merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Any other value replaces the base's."""
    tables = (k for k in own if isinstance(own[k], dict) and isinstance(base.get(k), dict))
    return base | own | {key: _merged(base[key], own[key]) for key in tables}


def _core_table(home: Path) -> dict[str, Any]:
    """A core's keys, over those of the core beside it that it extends."""
    own = read_toml(home / "core.toml")
    base = _core_table(home.with_name(own.pop("extends"))) if "extends" in own else {}
    return _merged({"directory": home} | base | {"name": home.name, "engine": home.name}, own)


class Devices:
    """The registry of the devices in a folder of cores."""

    def __init__(self, folder: Path) -> None:
        self._files = {file.stem: file for file in folder.glob("*/devices/*.toml")}
        self._files |= {file.parent.name: file for file in folder.glob(f"*/{_FORMAT_1_FILE}")}
        devices = (self._read(name, file) for name, file in self._files.items())
        self._devices = sorted(devices, key=lambda device: (device.order, device.name))

    def __iter__(self) -> Iterator[Device]:
        return iter(self._devices)

    def find(self, name: str) -> Device:
        known = {alias.lower(): d for d in self for alias in (d.name, *d.aliases)}
        if name.lower() not in known:
            raise UsageError(f"unknown platform '{name}'; {suggestion(name, known)}")
        return known[name.lower()]

    def select(self, names: Sequence[str] = ()) -> tuple[Device, ...]:
        """In table order: the named devices, the default ones for no name, or `all`."""
        if any(name.lower() == "all" for name in names):
            return tuple(self)
        wanted = {self.find(name).name for name in names}
        return tuple(d for d in self if (d.name in wanted if names else d.default))

    def called(self, framework: str, names: Sequence[str]) -> tuple[str, ...]:
        """The devices for which another framework has one of these names."""
        return tuple(d.name for d in self if {*names} & {*d.core.names_in.get(framework, ())})

    def _table(self, file: Path, extending: tuple[Path, ...] = ()) -> dict[str, Any]:
        """A device's keys, over those of the device that it extends or else of its core."""
        own, is_format_1 = read_toml(file), file.name == _FORMAT_1_FILE
        if (name := own.pop("extends", None)) is None:
            home = file.parent
            bare = {"name": home.name, "engine": home.name, "directory": home}
            base: dict[str, Any] = bare if is_format_1 else _core_table(home.parent)
        elif str(name) not in self._files:
            hint = suggestion(str(name), self._files)
            raise UsageError(f"{paths.shown(file)}: 'extends' names no device; {hint}")
        elif file in extending:
            raise UsageError(f"{paths.shown(file)}: 'extends' leads back to this file")
        else:
            base = self._table(self._files[name], (*extending, file))
            base |= {"aliases": (), "bases": (name, *base.get("bases", ()))}
            if is_format_1 and "toolchains" in own:
                # There the first toolchain that the file names is its default.
                base["toolchains"] = own["toolchains"] | base["toolchains"]
        return _merged(base, own)

    def _read(self, name: str, file: Path) -> Device:
        """A device may also change keys of its core, such as a toolchain's flags."""
        table = self._table(file)
        of_core = {key: table.pop(key) for key in Core.model_fields if key in table}
        core = validate(Core, of_core, file)
        return validate(Device, table | {"name": name, "core": core}, file)


@cache
def bundled_devices() -> Devices:
    return Devices(paths.PLATFORMS)
