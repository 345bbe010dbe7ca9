# SPDX-License-Identifier: GPL-3.0-or-later
"""A new cipher directory, from the templates under aead/template/."""

import re
from collections.abc import Sequence
from pathlib import Path

from aeadbench import paths
from aeadbench.errors import UsageError, suggestion
from aeadbench.files import writable_directory, write_atomically
from aeadbench.find.ciphers import matches
from aeadbench.find.manifest import MANIFEST
from aeadbench.find.skeleton import add_assembly, skeletons_for
from aeadbench.find.walk import ciphers_below
from aeadbench.kinds import DEFAULT_KIND, find_kind
from aeadbench.model.device import Devices, bundled_devices

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._+ -]{0,99}")


def new_cipher(
    directory: Path,
    kind: str | None = None,
    api: str = "low-level",
    platforms: Sequence[str] = (),
    devices: Devices | None = None,
) -> list[Path]:
    """Write a directory that builds at once, or add assembly for `platforms` to one."""
    if not platforms:
        return _from_template(directory, kind, api)
    devices, manifest = devices or bundled_devices(), directory / MANIFEST
    skeletons = skeletons_for(devices.select(platforms))
    written = [] if manifest.is_file() else _from_template(directory, kind, api)
    return list(dict.fromkeys([*written, *add_assembly(manifest, skeletons, devices)]))


def _from_template(directory: Path, kind: str | None, api: str) -> list[Path]:
    """Nothing that exists is overwritten."""
    kind = kind or DEFAULT_KIND
    templates = {d.name: d for d in (paths.AEAD / "template" / find_kind(kind).name).iterdir()}
    if api.lower() not in templates:
        raise UsageError(
            f"there is no {kind} template for the API '{api}'; {suggestion(api, templates)}"
        )
    name = directory.name
    if not _NAME.fullmatch(name):
        raise UsageError(f"'{name}' cannot name a cipher; use letters, digits, '-', '_' and '.'")
    if directory.is_dir() and any(directory.iterdir()):
        raise UsageError(f"{paths.shown(directory)} exists and is not empty; choose another name")
    if directory.resolve().is_relative_to(paths.CIPHERS):
        for found in ciphers_below(paths.CIPHERS):
            if matches(found.name, [name]):
                raise UsageError(f"{paths.shown(found.path)} has that name already; choose another")
    writable_directory(directory)
    written = []
    for file in sorted(templates[api.lower()].iterdir()):
        written.append(directory / file.name)
        write_atomically(written[-1], file.read_text().replace("@NAME@", name))
    return written
