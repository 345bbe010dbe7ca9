# SPDX-License-Identifier: GPL-3.0-or-later
"""A cipher from its cipher.toml."""

import os
from collections.abc import Container, Iterable
from pathlib import Path

from aeadbench import paths
from aeadbench.errors import UsageError, suggestion
from aeadbench.kinds import DEFAULT_KIND, find_kind
from aeadbench.kinds.base import Kind
from aeadbench.kinds.tables import ImplementationTable
from aeadbench.model.cipher import LANGUAGES, Cipher, Implementation
from aeadbench.model.device import Devices
from aeadbench.model.schema import read_toml, validate

MANIFEST = "cipher.toml"


def _error(manifest: Path, problem: str) -> UsageError:
    return UsageError(f"{paths.shown(manifest)}: {problem}")


def _existing(manifest: Path, key: str, name: str, folder: bool = False) -> Path:
    path = Path(os.path.realpath(manifest.parent / name.replace("\\", "/")))
    if os.path.isdir(path) if folder else os.path.isfile(path):  # noqa: PTH112, PTH113 (never raise)
        return path
    near = [entry.name for entry in path.parent.glob("*")]
    hint = suggestion(path.name, near) if near else "paths are relative to this file"
    raise _error(
        manifest, f"'{key}' names '{name}', which is no {'folder' if folder else 'file'}; {hint}"
    )


def _named(manifest: Path, key: str, name: str, taken: Container[Path]) -> list[Path]:
    """A file, or the sources that a pattern matches and that are not `taken`."""
    folder, pattern = manifest.parent, name.replace("\\", "/")
    if not {*"*?["} & {*name} or os.path.lexists(folder / pattern):
        return [_existing(manifest, key, name)]
    try:
        found = sorted(folder.glob(pattern))
    except (ValueError, NotImplementedError, OSError):
        raise _error(
            manifest, f"'{key}' has the pattern '{name}'; write one like 'src/*.c' or '**/*.c'"
        ) from None
    sources = (f for f in found if f.suffix in LANGUAGES and f.name[0] != "." and f.is_file())
    if files := [file for source in sources if (file := source.resolve()) not in taken]:
        return files
    raise _error(
        manifest, f"'{key}' has '{name}', which matches no source; paths are relative to this file"
    )


def _sources(
    manifest: Path, key: str, names: Iterable[str], taken: Container[Path] = ()
) -> tuple[Path, ...]:
    files = tuple(dict.fromkeys(f for name in names for f in _named(manifest, key, name, taken)))
    for file in files:
        if file.suffix not in LANGUAGES:
            raise _error(
                manifest,
                f"'{key}' names '{file.name}'; list only {', '.join(LANGUAGES)} files, not headers",
            )
    return files


def _platform(manifest: Path, name: str, devices: Devices) -> str:
    try:
        return name if name == "host" else devices.find(name, manifest.parent).name
    except UsageError as error:
        raise _error(manifest, str(error)) from None


def _implementation(
    manifest: Path, name: str, table: ImplementationTable, devices: Devices
) -> Implementation:
    if not (table.sources or table.platform_sources or table.glue):
        raise _error(
            manifest, f"[implementations.{name}] has no 'sources'; list its .c and .S files"
        )
    platform_sources = {
        _platform(manifest, platform, devices): _sources(manifest, "platform_sources", names)
        for platform, names in table.platform_sources.items()
    }
    platforms = tuple(platform_sources) or None
    if table.platforms is not None:
        platforms = tuple(_platform(manifest, platform, devices) for platform in table.platforms)
    header, glue = table.state_header, _sources(manifest, "glue", table.glue)
    taken = {*glue, *(file for files in platform_sources.values() for file in files)}
    return Implementation(
        name=name,
        api=table.api,
        directory=manifest.parent,
        sources=_sources(manifest, "sources", table.sources, taken),
        platform_sources=platform_sources,
        glue=glue,
        platforms=platforms,
        include_dirs=tuple(
            _existing(manifest, "include_dirs", d, True) for d in table.include_dirs
        ),
        defines=table.defines,
        sizes=table.sizes(),
        headers=(header,) if header else (),
        symbols=table.symbols(),
        arguments=table.constant_arguments(),
        secret_indexing=table.secret_indexing,
        shares=table.shares,
    )


def declared_kind(manifest: Path) -> Kind:
    name = read_toml(manifest).get("kind", DEFAULT_KIND)
    try:
        return find_kind(str(name))
    except UsageError as error:
        raise _error(manifest, str(error)) from None


def load_manifest(manifest: Path, devices: Devices, with_vectors: bool = True) -> Cipher:
    kind = declared_kind(manifest)
    top = validate(kind.manifest, read_toml(manifest), manifest)
    inherited = top.inherited()
    tables = {
        name: validate(
            kind.implementation_table, inherited | table, manifest, f"implementations.{name}"
        )
        for name, table in top.implementations.items()
    }
    files = [_existing(manifest, "vectors", name) for name in top.vectors] if with_vectors else []
    cipher = Cipher(
        name=manifest.parent.name,
        title=top.title or manifest.parent.name,
        kind=kind.name,
        directory=manifest.parent,
        sizes=top.sizes(),
        implementations=tuple(
            _implementation(manifest, n, table, devices) for n, table in tables.items()
        ),
        construction=top.construction,
        standing=top.standing,
        standing_note=top.standing_note,
        any_alignment=top.any_alignment,
        ignored_bits=top.ignored_bits,
        limits=top.limits(),
    )
    return kind.with_vectors(cipher, files)
