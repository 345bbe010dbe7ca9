# SPDX-License-Identifier: GPL-3.0-or-later
"""A grid in each format of text."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from aeadbench.export import csv_files, markup, tex_floats, text
from aeadbench.export.pivot.grid import Grid, Heading, Label
from aeadbench.export.table import Cell, Column, Footnotes, Section, Table, clipped, one_line
from aeadbench.export.tex_text import tex

_BOLD = "The best of comparable figures is bold."
_EMPTY = "-"
# More columns are too small to read once they are scaled to a page.
_COLUMNS_PER_FLOAT = 18


def _spans(headings: Sequence[Heading]) -> Iterator[list[tuple[Label, int]]]:
    """For each dimension of the columns, its labels with the number of columns below each."""
    for depth in range(len(headings[0].above)):
        groups = groupby(heading.above[: depth + 1] for heading in headings)
        yield [(above[-1], len(list(group))) for above, group in groups]


def _shown(grid: Grid, escape: Callable[[str], str], bold: str, empty: str) -> list[list[str]]:
    def cell(line: int, index: int, amount: Cell) -> str:
        words = escape(grid.headings[index].column.show(amount)) or empty
        return bold.replace("@", words) if (line, index) in grid.best else words

    return [
        [cell(number, index, amount) for index, amount in enumerate(line.cells)]
        for number, line in enumerate(grid.lines)
    ]


def _new_labels(grid: Grid) -> Iterator[list[Label | None]]:
    """Each line's labels, without those that only continue the line above."""
    above: tuple[Label, ...] = ()
    for line in grid.lines:
        own = line.labels
        yield [None if own[: i + 1] == above[: i + 1] else own[i] for i in range(len(own))]
        above = own


def _flat(grid: Grid, empty: str | None = "\N{EN DASH}") -> Table:
    """With one line of headings, and every label in every row."""

    def column(heading: Heading) -> Column:
        names, own = [label.name for label in heading.above if label.name], heading.column
        return replace(own, key="_".join([*names, own.key]), title=" ".join([*names, own.title]))

    marks = [Column("notes", "Note")] * bool(grid.footnotes.letters)
    start = len(grid.dimensions) + len(marks)
    rows: list[list[Cell]] = [
        [
            *(label.name for label in line.labels),
            *[line.marks] * len(marks),
            *(empty if cell is None else cell for cell in line.cells),
        ]
        for line in grid.lines
    ]
    best = frozenset((line, start + index) for line, index in grid.best)
    return Table([*grid.dimensions, *marks, *map(column, grid.headings)], rows, best=best)


def _notes(grid: Grid, legend: str = _BOLD) -> list[str]:
    return [*grid.footnotes.sentences(), *[legend] * bool(grid.best), *grid.notes]


def as_csv(grid: Grid) -> str:
    """The figures alone."""
    return csv_files.render(_flat(replace(grid, footnotes=Footnotes()), None))


def as_markdown(grid: Grid) -> str:
    return markup.markdown([Section(grid.caption, _flat(grid), _notes(grid))])


def as_mediawiki(grid: Grid) -> str:
    return markup.mediawiki([Section(grid.caption, _flat(grid), _notes(grid))])


def as_text(grid: Grid) -> str:
    body = [
        [one_line(label.name) if label else "" for label in labels] for labels in _new_labels(grid)
    ]
    for cells, line in zip(body, grid.lines, strict=True):
        if line.marks:
            cells[-1] += f" ({line.marks})"
    body = [a + b for a, b in zip(body, _shown(grid, str, "*@", _EMPTY), strict=True)]
    columns = [*grid.dimensions, *(heading.column for heading in grid.headings)]
    body.insert(0, [one_line(column.title) for column in columns])
    widths = [max(map(len, cells)) for cells in zip(*body, strict=True)]

    def room(start: int, count: int) -> int:
        return sum(widths[start : start + count]) + 2 * (count - 1)

    lead, levels = len(grid.dimensions), []
    for spans in _spans(grid.headings):
        start, level = lead, []
        for label, count in spans:
            widths[start] += max(len(one_line(label.name)) - room(start, count), 0)
            level.append((one_line(label.name), start, count))
            start += count
        levels.append(level)
    lines = []
    for level in levels:
        cells = [
            f" {name} ".center(room(*place), "-")
            if name and len(name) + 4 <= room(*place)
            else name.rjust(room(*place))
            for name, *place in level
        ]
        lines.append("  ".join([*(" " * width for width in widths[:lead]), *cells]))
    body.insert(1, ["-" * width for width in widths])
    for cells in body:
        aligned = zip(cells, widths, columns, strict=True)
        lines.append("  ".join(c.rjust(w) if k.numeric else c.ljust(w) for c, w, k in aligned))
    notes = _notes(grid, "* marks the best of comparable figures.")
    wrapped = [line for note in notes for line in text.wrap(note)]
    return text.joined([text.wrap(grid.caption), [line.rstrip() for line in lines], wrapped])


def as_html(grid: Grid) -> str:
    """A fragment to put in a page."""

    def escape(words: str) -> str:
        return html.escape(one_line(words))

    def row(tag: str, cells: Sequence[str]) -> str:
        sides = ("right" if column.numeric else "left" for column in columns)
        pairs = zip(sides, cells, strict=True)
        return "".join(f'<{tag} style="text-align:{side}">{cell}</{tag}>' for side, cell in pairs)

    columns = [*grid.dimensions, *(heading.column for heading in grid.headings)]
    rows = [
        "<th></th>" * len(grid.dimensions)
        + "".join(f'<th colspan="{count}">{escape(label.title)}</th>' for label, count in spans)
        for spans in _spans(grid.headings)
    ]
    rows.append(row("th", [escape(column.title) for column in columns]))
    for line, cells in zip(grid.lines, _shown(grid, escape, "<b>@</b>", _EMPTY), strict=True):
        labels = [escape(label.title) for label in line.labels]
        if line.marks and labels:
            labels[-1] += f"<sup>{line.marks}</sup>"
        rows.append(row("td", labels + cells))
    return "\n".join(
        [
            f"<table>\n<caption>{escape(grid.caption)}</caption>",
            *(f"<tr>{cells}</tr>" for cells in rows),
            f"</table>\n<p>{' '.join(map(escape, _notes(grid)))}</p>\n",
        ]
    )


def _tex_cell(words: str) -> str:
    return tex(clipped(words, tex_floats.LONGEST_CELL))


def _tex_title(column: Column) -> str:
    """The unit goes on a second line."""
    title = re.sub(r"\(u(?=[Js]\))", "(\N{MICRO SIGN}", column.title).replace("/", "/ ")
    lines = re.split(r" (?=at )" if " at " in title else r" (?=\()|(?<=/) ", title, maxsplit=1)
    return tex_floats.stacked([words.replace("/ ", "/") for words in lines], column)


def _parts(headings: Sequence[Heading]) -> list[list[int]]:
    """The columns of each float, cut between groups where that is possible."""
    parts: list[list[int]] = [[]]
    for _, group in groupby(range(len(headings)), lambda index: headings[index].above[:1]):
        for piece in tex_floats.batches(list(group), _COLUMNS_PER_FLOAT):
            if parts[-1] and len(parts[-1]) + len(piece) > _COLUMNS_PER_FLOAT:
                parts.append([])
            parts[-1] += piece
    return parts


def _tex_lines(grid: Grid, part: Sequence[int]) -> Iterator[str]:
    cells = _shown(grid, _tex_cell, r"\textbf{@}", "--")
    for number, (line, labels) in enumerate(zip(grid.lines, _new_labels(grid), strict=True)):
        starts_page = number % tex_floats.ROWS_PER_TABLE == 0
        titles = [_tex_cell(own.title) if own else "" for own in (labels, line.labels)[starts_page]]
        if titles:
            titles[-1] += tex_floats.raised(line.marks)
        rule = "\\midrule\n" if len(labels) > 1 and labels[0] and not starts_page else ""
        names = tex(" ".join(label.name for label in line.labels))
        yield f"{rule}{tex_floats.line([*titles, *(cells[number][i] for i in part)])} % {names}"


def as_latex(grid: Grid) -> str:
    notes = tex_floats.footnotes(grid.footnotes)
    notes += tex_floats.sentences([*[_BOLD] * bool(grid.best), *grid.notes])
    floats: list[str] = []
    for part in (parts := _parts(grid.headings)):
        headings = [grid.headings[index] for index in part]
        columns = [*grid.dimensions, *(heading.column for heading in headings)]
        header = []
        for spans in _spans(headings):
            titled = [(label.title, count) for label, count in spans]
            header += tex_floats.spanning([("", 1)] * len(grid.dimensions) + titled)
        header.append(tex_floats.line(map(_tex_title, columns)))
        floats += tex_floats.floats(
            grid.caption + " (further columns)" * bool(floats),
            tex_floats.alignment(columns),
            header,
            list(_tex_lines(grid, part)),
            notes if part is parts[-1] else (),
        )
    return tex_floats.document(floats, "a4paper")


WRITERS = {
    "text": as_text,
    "latex": as_latex,
    "markdown": as_markdown,
    "mediawiki": as_mediawiki,
    "csv": as_csv,
    "html": as_html,
}
