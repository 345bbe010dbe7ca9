# SPDX-License-Identifier: GPL-3.0-or-later
"""Adding an implementation in assembly to a cipher, from each core's skeleton.S."""

import json
import os
import tomllib
from collections.abc import Sequence
from pathlib import Path

from aeadbench import paths
from aeadbench.errors import UsageError
from aeadbench.files import save, write_atomically
from aeadbench.find.manifest import declared_kind, load_manifest
from aeadbench.model.device import Device, Devices
from aeadbench.model.schema import read_toml
from aeadbench.textfile import read_text

_FUNCTION = "permute_assembly"
_MAX_MANIFEST_BYTES = 2**24


def _skeleton(platform: Device) -> Path:
    """A core without one takes that of a core whose assembly it runs."""
    core = platform.core
    for name in (core.name, *core.runs_code_for):
        if (file := core.directory.with_name(name) / "skeleton.S").is_file():
            return file
    raise UsageError(f"the core {core.name} has no skeleton.S; leave {platform.name} out")


def skeletons_for(platforms: Sequence[Device]) -> dict[str, Path]:
    """By the names of the cores."""
    return {platform.core.name: _skeleton(platform) for platform in platforms}


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(own)}" for key, own in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)


def _implementation(manifest: Path, files: dict[str, Path]) -> str:
    """A table with the keys of the cipher's first implementation, and the new files."""
    existing = read_toml(manifest)["implementations"]
    name = "-".join(["assembly", *(files if "assembly" in existing else ())])
    table = next(iter(existing.values()))
    table.pop("platforms", None)
    table["defines"] = table.get("defines", {}) | {"ASSEMBLY": 1}
    table["platform_sources"] = {core: [file.name] for core, file in files.items()}
    if "permute" in declared_kind(manifest).implementation_table.model_fields:
        table["permute"] = _FUNCTION
    lines = (f"{key} = {_toml(value)}\n" for key, value in table.items())
    return f"\n[implementations.{name}]\n{''.join(lines)}"


def add_assembly(manifest: Path, skeletons: dict[str, Path], devices: Devices) -> list[Path]:
    """Write the skeletons beside the manifest, and append to it. Nothing else changes."""
    cipher = load_manifest(manifest, devices, with_vectors=False)
    files = {core: manifest.with_name(f"{core.replace('-', '_')}.S") for core in skeletons}
    for file in filter(os.path.lexists, files.values()):
        raise UsageError(f"{paths.shown(file)} is there already; rename it to get a new skeleton")
    addition = _implementation(manifest, files)
    text = read_text(manifest, _MAX_MANIFEST_BYTES).removesuffix("\n") + "\n" + addition
    try:
        tomllib.loads(text)
    except ValueError as error:
        raise UsageError(f"{paths.shown(manifest)} cannot take a further table: {error}") from None
    for core, file in files.items():
        write_atomically(file, skeletons[core].read_text().replace("@NAME@", cipher.name))
    save(manifest, text, is_spent=lambda _: True)
    return [*files.values(), manifest]
