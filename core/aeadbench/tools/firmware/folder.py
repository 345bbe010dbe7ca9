# SPDX-License-Identifier: GPL-3.0-or-later
"""Writing a library over an earlier one. A list of checksums tells which files nobody changed."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from aeadbench.files import save, set_aside, writable_directory


def _line(name: str, content: bytes) -> bytes:
    """As `sha256sum --check` reads it."""
    return f"{hashlib.sha256(content).hexdigest()}  {name}".encode()


def write_library(folder: Path, prefix: str, files: Mapping[str, bytes]) -> tuple[Path, ...]:
    record = folder / f"{prefix}.sha256"
    earlier = set(record.read_bytes().splitlines() if record.is_file() else ())
    listed = {line.partition(b"  ")[2] for line in earlier}

    def is_unchanged(path: Path) -> bool:
        return _line(path.relative_to(folder).as_posix(), path.read_bytes()) in earlier

    for parent in sorted({(folder / name).parent for name in files}):
        writable_directory(parent)
    # What another implementation left in src/ would be compiled too.
    for path in sorted((folder / "src").iterdir()):
        name = f"src/{path.name}"
        if name not in files and name.encode(errors="replace") in listed and path.is_file():
            if is_unchanged(path) and not path.is_symlink():
                path.unlink()
            else:
                set_aside(path)
    for name, content in files.items():
        save(folder / name, content, is_unchanged)
    lines = b"".join(_line(*pair) + b"\n" for pair in sorted(files.items()))
    save(record, lines, lambda _: f"src/{prefix}.c".encode() in listed)
    return (*(folder / name for name in files), record)
