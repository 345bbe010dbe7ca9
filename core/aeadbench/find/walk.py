# SPDX-License-Identifier: GPL-3.0-or-later
"""The ciphers below a path, in any format, recognised but not yet read."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NoReturn

from aeadbench.errors import UsageError
from aeadbench.find import felics, nist
from aeadbench.find.archive import unpacked
from aeadbench.find.found import Found
from aeadbench.find.manifest import MANIFEST, declared_kind, load_manifest


def _folders(top: Path) -> Iterator[tuple[Path, list[str]]]:
    """Each folder once, with the names of its files, however links lead to it."""
    # A link that leads above the top would bring in all that lies beside it.
    seen = set(map(str, top.resolve().parents))
    for folder, subfolders, files in os.walk(top, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            subfolders.clear()
            continue
        seen.add(real)
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        yield Path(folder), sorted(files)


def _with_manifest(folder: Path) -> Found:
    manifest = folder / MANIFEST
    try:
        kind = declared_kind(manifest).name
    except UsageError:
        kind = None
    return Found(folder.name, folder, kind, partial(load_manifest, manifest))


def _raise(error: UsageError, *_: object) -> NoReturn:
    raise error


def _in_archive(file: Path) -> list[Found]:
    try:
        return _in_folder(unpacked(file), open_archives=False)
    except UsageError as error:
        return [Found(file.name, file, None, partial(_raise, error), foreign=True)]


def _in_folder(top: Path, open_archives: bool) -> list[Found]:
    found: list[Found] = []
    nist_folders, ae_folders = [], []
    # What lies below a cipher, such as a library that it wraps, is that cipher's own.
    taken: set[Path] = set()
    for folder, files in _folders(top):
        if MANIFEST in files:
            found.append(_with_manifest(folder))
        elif folder.parent in taken:
            pass
        elif nist.has_table(files) and nist.is_implementation(folder, files):
            # NIST wrapped some of FELICS's folders, and left all their files in place.
            nist_folders.append(folder)
        elif felics.is_original(files):
            found.append(felics.original(folder))
        elif felics.is_felics_ae(files):
            ae_folders.append(folder)
        else:
            if nist.is_implementation(folder, files):
                nist_folders.append(folder)
            archives = [name for name in files if open_archives and name.lower().endswith(".zip")]
            found += (cipher for name in archives for cipher in _in_archive(folder / name))
            continue
        taken.add(folder)
    return [*found, *felics.ae_ciphers(ae_folders), *nist.variants(nist_folders, top)]


def ciphers_below(path: Path) -> list[Found]:
    """`path` is a folder, a cipher.toml or a ZIP file."""
    top = Path(os.path.abspath(path))  # noqa: PTH100 (a link keeps its name)
    if top.is_dir():
        return _in_folder(top, open_archives=True)
    if top.name == MANIFEST:
        return [_with_manifest(top.parent)]
    return _in_archive(top) if top.suffix.lower() == ".zip" else []
