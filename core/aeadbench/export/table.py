# SPDX-License-Identifier: GPL-3.0-or-later
"""Tables and documents, before any format has escaped or laid them out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

Cell = str | int | float | None


@dataclass(frozen=True)
class Column:
    # The header in files that programs read, and the one that people read.
    key: str
    title: str
    # Decimal places of a number; None for text.
    digits: int | None = None
    suffix: str = ""

    @property
    def numeric(self) -> bool:
        return self.digits is not None

    def show(self, cell: Cell) -> str:
        if cell is None:
            return ""
        if isinstance(cell, str):
            return one_line(cell)
        return f"{cell:,.{self.digits or 0}f}{self.suffix}"


@dataclass(frozen=True)
class Table:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    # The leading columns that name a group of rows, and are empty after its first row.
    grouped: int = 0
    # The columns after those that a narrow format repeats when it cuts the table in two.
    keys: int = 1
    # The cells to stress, by row and column.
    best: frozenset[tuple[int, int]] = frozenset()

    def shown(self) -> list[list[str]]:
        return [[c.show(v) for c, v in zip(self.columns, row, strict=True)] for row in self.rows]

    def marked_up(self, escape: Callable[[str], str], bold: str) -> list[list[str]]:
        """The cells as shown, with the best between two `bold`s."""
        rows = [[*map(escape, row)] for row in self.shown()]
        for row, column in self.best:
            rows[row][column] = bold + rows[row][column] + bold
        return rows

    def without_empty_columns(self) -> "Table":
        fixed = self.grouped + self.keys
        kept = [
            index
            for index in range(len(self.columns))
            if index < fixed or any(row[index] not in (None, "") for row in self.rows)
        ]
        rows = [[row[index] for index in kept] for row in self.rows]
        return Table([self.columns[index] for index in kept], rows, self.grouped, self.keys)


@dataclass(frozen=True)
class Section:
    title: str
    table: Table | None = None
    # Sentences that follow the table.
    notes: Sequence[str] = ()


def printable(text: str) -> str:
    """Text whose control characters are spelled out, so that none acts on a terminal or a file."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() or c == "\n" else " " if c.isspace() else ascii(c)[1:-1] for c in text
    )


def one_line(text: str) -> str:
    return text if text.isprintable() else " ".join(printable(text).split())


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


class Footnotes:
    """Gives each sentence a letter, in the order of first use."""

    def __init__(self) -> None:
        self.letters: dict[str, str] = {}

    def marks(self, notes: Iterable[str]) -> str:
        for note in (notes := list(dict.fromkeys(notes))):
            rounds, letter = divmod(len(self.letters), 26)
            self.letters.setdefault(note, chr(ord("a") + letter) + (str(rounds) if rounds else ""))
        return ",".join(sorted(self.letters[note] for note in notes))

    def sentences(self) -> list[str]:
        return [f"({letter}) {note}" for note, letter in self.letters.items()]
