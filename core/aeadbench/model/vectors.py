# SPDX-License-Identifier: GPL-3.0-or-later
"""Known-answer files: records of `Name = HEX` lines, as people save them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from aeadbench.errors import UsageError
from aeadbench.paths import shown
from aeadbench.textfile import read_text

MAX_VECTOR_FILE_BYTES = 64 * 2**20

# Inputs or outputs of a primitive, by the names that messages use for them.
Fields = Mapping[str, bytes]

_ASSIGNMENT = re.compile(r"([A-Za-z][\w ]{0,30}?) ?[=:](.*)")
_COMMENT = re.compile(r"#|//|;")
# Empty lines, rules, and headings such as [Keylen = 128].
_DECORATION = re.compile(r"[-=*_ ]*|\[.*\]")
_BARE_HEX = re.compile(r"[0-9A-Fa-f ]+")


@dataclass(frozen=True)
class Vector:
    number: int
    # The file's name and the line.
    origin: str
    inputs: Fields
    outputs: Fields


@dataclass(frozen=True)
class VectorLines:
    """One vector as the file has it, by the names that the kind's format gives its lines."""

    path: Path
    number: int
    line: int
    values: Fields
    lines: Mapping[str, int]

    def error(self, name: str | None, problem: str) -> UsageError:
        line = self.lines.get(name or "", self.line)
        return UsageError(f"{shown(self.path)}:{line}: {problem}")

    def field(self, name: str, size: int | None = None) -> bytes:
        if name not in self.values:
            raise self.error(None, f"this vector has no '{name}' line; is the file cut short?")
        value = self.values[name]
        if size is not None and len(value) != size:
            raise self.error(
                name,
                f"'{name}' has {len(value)} bytes where {size} are expected; is the file cut "
                "short, or for another variant?",
            )
        return value

    def vector(self, inputs: Fields, outputs: Fields) -> Vector:
        return Vector(self.number, f"{self.path.name}:{self.line}", inputs, outputs)


def _assignments(path: Path, names: Mapping[str, str]) -> Iterator[tuple[int, str, str]]:
    started = False
    for number, raw in enumerate(read_text(path, MAX_VECTOR_FILE_BYTES).split("\n"), 1):
        # A byte-order mark may also lie where two files were joined.
        words = raw.replace("\ufeff", "").replace("\x1a", "").split()
        line = _COMMENT.split(" ".join(words), maxsplit=1)[0].strip()
        match = _ASSIGNMENT.fullmatch(line)
        if match and (name := names.get(match[1].lower())):
            started = True
            yield number, name, match[2].replace(" ", "")
        elif started and not _DECORATION.fullmatch(line):
            hint = "join it to the line above" if _BARE_HEX.fullmatch(line) else "mark it with #"
            raise UsageError(
                f"{shown(path)}:{number}: '{line[:40]}' is not a line of "
                f"{', '.join(dict.fromkeys(names.values()))}; {hint} if it belongs here"
            )


def read_records(path: Path, names: Mapping[str, Sequence[str]]) -> list[VectorLines]:
    """Read a file whose lines have the given names, each with its other spellings."""
    spellings = {"count": "Count"} | {
        spelling.lower(): name for name, others in names.items() for spelling in (name, *others)
    }
    groups: list[dict[str, tuple[int, str]]] = []
    for line, name, text in _assignments(path, spellings):
        if not groups or name == "Count" or name in groups[-1]:
            groups.append({})
        groups[-1][name] = (line, text)
    if not groups:
        raise UsageError(
            f"{shown(path)}:1: no vectors found; expected lines of the form 'NAME = HEX' for "
            + ", ".join(names)
        )
    return [_record(path, position, group) for position, group in enumerate(groups, 1)]


def _record(path: Path, number: int, group: Mapping[str, tuple[int, str]]) -> VectorLines:
    values = {}
    for name, (line, text) in group.items():
        try:
            if name == "Count":
                number = int(text)
            else:
                values[name] = bytes.fromhex(text.lower().removeprefix("0x"))
        except ValueError:
            form = "a number" if name == "Count" else "an even number of hexadecimal digits"
            raise UsageError(
                f"{shown(path)}:{line}: '{name}' must be {form}; found '{text[:40]}'"
            ) from None
    lines = {name: line for name, (line, _) in group.items()}
    return VectorLines(path, number, min(lines.values()), values, lines)


def format_records(records: Iterable[Fields]) -> str:
    """The layout of NIST's own files, to the byte."""
    return "".join(
        f"Count = {number}\n"
        + "".join(f"{name} = {value.hex().upper()}\n" for name, value in record.items())
        + "\n"
        for number, record in enumerate(records, 1)
    )
