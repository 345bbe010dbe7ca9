# SPDX-License-Identifier: GPL-3.0-or-later
"""Vectors as `Name = HEX` lines: NIST's KAT and CAVP files, as people save them."""

import re
from collections.abc import Iterator
from pathlib import Path

from aeadbench.errors import UsageError
from aeadbench.model.vector_layout import Length, Text, VectorEntry, VectorLayout
from aeadbench.paths import shown

_ASSIGNMENT = re.compile(r"([A-Za-z][\w ]{0,30}?) ?[=:](.*)")
_COMMENT = re.compile(r"#|//|;")
# Empty lines, rules, and headings.
_DECORATION = re.compile(r"[-=*_ ]*|\[.*\]")
_IN_HEADING = re.compile(r"[\[,] ?(\w+) ?= ?([0-9]{1,18})\b")
_NUMBER = re.compile(r"[0-9]{1,18}")
_BARE_HEX = re.compile(r"[0-9A-Fa-f ]+")
_VERDICT = re.compile(r"(?:result ?[=:] ?(?:(p|pass|valid)|f|fail|invalid)|fail) ?(?:\(.*\))?")


def _lines(text: str) -> Iterator[tuple[str, str]]:
    for number, raw in enumerate(text.split("\n"), 1):
        # A byte-order mark may also lie where two files were joined.
        words = raw.replace("\ufeff", "").replace("\x1a", "").split()
        if line := _COMMENT.split(" ".join(words), maxsplit=1)[0].strip():
            yield str(number), line


class _Reader:
    def __init__(self, path: Path, layout: VectorLayout) -> None:
        self._path, self._layout = path, layout
        self.entries: list[VectorEntry] = []
        self._open: VectorEntry | None = None
        self._started = False
        self._lengths: dict[Length, int] = {}
        self._shared: dict[str, Text] = {}

    def _error(self, place: str, problem: str) -> UsageError:
        return UsageError(f"{shown(self._path)}:{place}: {problem}")

    def close(self, is_last: bool = False) -> None:
        """What is only lengths and keys, with no count, holds for the vectors below it."""
        entry, self._open = self._open, None
        if entry is None:
            return
        is_preamble = entry.number is None and all(n in self._layout.shared for n in entry.values)
        # In a file that states no lengths, it is a vector that has lost some lines.
        if is_preamble and not is_last and (self._lengths or entry.lengths):
            self._lengths = self._lengths | entry.lengths
            self._shared |= entry.values
        else:
            entry.values = self._shared | entry.values
            entry.section_lengths = self._lengths
            entry.is_of_family = bool(self._lengths or entry.lengths)
            self.entries.append(entry)

    def _entry(self, place: str, is_new: bool) -> VectorEntry:
        if is_new or self._open is None:
            self.close()
            self._open = VectorEntry(self._path.name, place)
        return self._open

    def _heading(self, line: str) -> None:
        known, pairs = self._layout.length_spellings, _IN_HEADING.findall(line.lower())
        if lengths := {known[name]: int(number) for name, number in pairs if name in known}:
            self.close()
            self._lengths, self._shared = self._lengths | lengths, {}

    def read(self, place: str, line: str) -> None:
        match = _ASSIGNMENT.fullmatch(line)
        word, text = (match[1].lower(), match[2].replace(" ", "")) if match else ("", "")
        entry = self._open
        if name := self._layout.spellings.get(word):
            self._started = True
            is_repeated = entry is not None and name in entry.values
            self._entry(place, is_repeated).values[name] = Text(place, text)
        elif word == "count":
            if not _NUMBER.fullmatch(text):
                raise self._error(place, f"'Count' must be a number; found '{text[:40]}'")
            self._started = True
            self._entry(place, is_new=True).number = int(text)
        elif (length := self._layout.length_spellings.get(word)) and _NUMBER.fullmatch(text):
            # A length stands above its value.
            is_next = entry is not None and (length in entry.lengths or length.of in entry.values)
            self._entry(place, is_next).lengths[length] = int(text)
        elif entry and entry.values and (verdict := _VERDICT.fullmatch(line.lower())):
            entry.is_valid = bool(verdict[1])
        elif _DECORATION.fullmatch(line):
            self._heading(line)
        elif word == "seed" and self._lengths:
            raise self._error(place, "Monte Carlo tests are not run; use a file of single messages")
        elif self._started:
            hint = "join it to the line above" if _BARE_HEX.fullmatch(line) else "mark it with #"
            raise self._error(
                place,
                f"'{line[:40]}' is not a line of Count, {', '.join(self._layout.names)}; {hint} "
                "if it belongs here",
            )


def text_entries(path: Path, text: str, layout: VectorLayout) -> list[VectorEntry]:
    reader = _Reader(path, layout)
    for place, line in _lines(text):
        reader.read(place, line)
    reader.close(is_last=True)
    entries = reader.entries
    # CAVP counts anew in each section, which would give many vectors one number.
    if entries and entries[0].is_of_family and len({e.number for e in entries}) < len(entries):
        for entry in entries:
            entry.number = None
    return entries
