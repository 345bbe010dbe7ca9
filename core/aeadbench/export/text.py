# SPDX-License-Identifier: GPL-3.0-or-later
"""Plain text of at most 100 columns: the terminal's report, and the `text` format."""

import shlex
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tabulate import simple_separated_format, tabulate

from aeadbench.errors import Status
from aeadbench.export import details, sections, wording
from aeadbench.export.table import Column, Section, Table, clipped, one_line, printable
from aeadbench.rank import Report
from aeadbench.rank.budget import Overrun
from aeadbench.rank.failures import Failure, causes_of

WIDTH = 100
# Between columns: the first that lets a table fit.
_GAPS = (2, 1)
_LONGEST_CELL = 36
_LONGEST_KEY = 45
# What the terminal shows of failures. The files have them all.
_EXPLAINED_FAILURES = 8
_MESSAGE_LINES = 10


def describe_report(report: Report) -> str:
    # Scripts read this, so what it gains goes after what it had.
    blocks = [*_rankings(report), *failure_blocks(report, whole=False)]
    return joined([*blocks, _unsupported(report), _standings(report), _commands(report)])


def describe_overruns(overruns: Iterable[Overrun]) -> str:
    return "".join(
        one_line(
            f"over budget: {overrun.cipher} on {overrun.platform} in scenario "
            f"{wording.listed(overrun.scenarios)}: {overrun.reason}"
        )
        + "\n"
        for overrun in overruns
    )


def files(report: Report) -> dict[str, str]:
    blocks = [*_rankings(report), *failure_blocks(report, whole=True)]
    blocks.append([line for sentence in wording.toolchains(report) for line in wrap(sentence)])
    blocks += [_standings(report), _commands(report)]
    tables = [section_lines(section, any_width=True) for section in details.sections(report)]
    return {"ranking.txt": joined(blocks), "details.txt": joined(tables)}


def joined(blocks: Iterable[Sequence[str]]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def wrap(text: str, indent: str = "", width: int = WIDTH) -> list[str]:
    return textwrap.wrap(
        one_line(text),
        width,
        initial_indent=indent,
        subsequent_indent=indent + "  ",
        break_on_hyphens=False,
    )


def section_lines(section: Section, any_width: bool = False) -> list[str]:
    lines = wrap(section.title)
    if section.table:
        lines += ["", *table_lines(section.table, any_width)]
    if section.notes:
        lines += ["", *(line for note in section.notes for line in wrap(note))]
    return lines


def _rankings(report: Report) -> Iterator[list[str]]:
    if not report.rankings:
        yield ["There are no results."]
    for section in sections.scenario_sections(report, brief=True):
        yield section_lines(section)
    yield wrap(" ".join(sections.legend(report, brief=True)))


def _standings(report: Report) -> list[str]:
    table = sections.standing_table(report)
    if not table.rows:
        return []
    titles = [column.title.replace(" ", "\n") for column in table.columns]
    return [
        "Standing and sizes",
        "",
        *folded_table(titles, table.shown(), WIDTH, 1, "-").split("\n"),
    ]


def _commands(report: Report) -> list[str]:
    """Long ones go on after a backslash, so that they can be pasted."""
    lines = [f"{sections.REPEATING}:"]
    for words in filter(None, (report.results.command, report.command)):
        lines.append("  aeadbench")
        for word in (one_line(shlex.quote(word)) for word in words):
            if len(f"{lines[-1]} {word} \\") > WIDTH:
                lines[-1:] = [f"{lines[-1]} \\", "   "]
            lines[-1] += f" {word}"
    return lines


def _unsupported(report: Report) -> list[str]:
    causes = [c for c in causes_of(report.failures) if c.status is Status.UNSUPPORTED]
    return [line for cause in causes for line in wrap(wording.cause(cause))]


def _header(column: Column, cells: Iterable[str]) -> list[str]:
    """A title in at most two lines, where one would make its column wider."""
    width = max(map(len, [*cells, *column.title.split()]))
    while len(lines := textwrap.wrap(column.title, width)) > 2:
        width += 1
    return lines


def column_widths(columns: Sequence[Column], rows: Sequence[Sequence[str]]) -> list[int]:
    cells = [[row[index] for row in rows] for index in range(len(columns))]
    return [
        max(map(len, [*own, *_header(column, own)]))
        for column, own in zip(columns, cells, strict=True)
    ]


def tabulated(columns: Sequence[Column], rows: Sequence[Sequence[str]], gap: int) -> list[str]:
    """The header, a rule and the rows. Given as rows, titles get none of tabulate's padding."""
    titles = [_header(c, (row[index] for row in rows)) for index, c in enumerate(columns)]
    height = max(map(len, titles))
    head = list(zip(*([""] * (height - len(title)) + title for title in titles), strict=True))
    rule = ["-" * width for width in column_widths(columns, rows)]
    return tabulate(
        [*head, rule, *rows],
        tablefmt=simple_separated_format(" " * gap),
        disable_numparse=True,
        colalign=["right" if column.numeric else "left" for column in columns],
    ).split("\n")


def table_lines(table: Table, any_width: bool = False) -> list[str]:
    """A table that is too wide gives its groups a line of their own, and then is cut in parts."""
    shown = table.shown()
    widths = column_widths(table.columns, shown)
    gaps = _GAPS[:1] if table.grouped else _GAPS
    if gap := next((gap for gap in gaps if any_width or _fits(widths, gap)), None):
        return tabulated(table.columns, shown, gap)
    start = table.grouped
    columns = table.columns[start:]
    body = [[clipped(cell, _LONGEST_CELL) for cell in row[start:]] for row in shown]
    indent = "    " if start else ""
    lines: list[str] = []
    widths = column_widths(columns, body)
    layouts = {gap: _parts(widths, table.keys, gap, len(indent)) for gap in _GAPS}
    gap = min(layouts, key=lambda gap: len(layouts[gap]))
    for part in layouts[gap]:
        cells = [[row[i] for i in part] for row in body]
        block = tabulated([columns[i] for i in part], cells, gap)
        head = len(block) - len(body)
        lines += [""] * bool(lines) + [indent + line for line in block[:head]]
        for row, line in zip(shown, block[head:], strict=True):
            lines += _group_heading(table.columns[:start], row[:start])
            lines.append(indent + line)
    return lines


def folded_table(
    titles: Sequence[str],
    rows: Sequence[Sequence[str]],
    width: int,
    keys: int,
    rule: str = "\u2500",
) -> str:
    """A table of prose. After the first `keys` columns, the widest wrap until it fits."""
    cells = [[printable(cell) for cell in row] for row in (titles, *rows)]
    widths = [max(map(len, "\n".join(column).split("\n"))) for column in zip(*cells, strict=True)]
    widths = [min(own, _LONGEST_KEY if i < keys else width) for i, own in enumerate(widths)]
    while sum(widths) + _GAPS[0] * (len(widths) - 1) > width and max(widths[keys:]) > 1:
        widths[widths.index(max(widths[keys:]), keys)] -= 1
    folded = [list(map(_folded, row, widths)) for row in cells]
    lines = tabulate(folded, tablefmt="plain", disable_numparse=True).split("\n")
    height = max(title.count("\n") for title in folded[0]) + 1
    return "\n".join([*lines[:height], rule * max(map(len, lines)), *lines[height:]])


def _folded(cell: str, width: int) -> str:
    lines = cell.split("\n")
    return "\n".join(textwrap.fill(line, max(width, 1), break_on_hyphens=False) for line in lines)


def _group_heading(columns: Sequence[Column], cells: Sequence[str]) -> list[str]:
    words = [
        f"{column.title} {cell}" if index and column.numeric else cell.ljust(2)
        for index, (column, cell) in enumerate(zip(columns, cells, strict=True))
        if cell
    ]
    return wrap("  ".join(words))


def _fits(widths: Sequence[int], gap: int, indent: int = 0) -> bool:
    return indent + sum(widths) + gap * (len(widths) - 1) <= WIDTH


def _parts(widths: Sequence[int], keys: int, gap: int, indent: int) -> list[list[int]]:
    parts = [list(range(keys))]
    for index in range(keys, len(widths)):
        wider = [widths[i] for i in (*parts[-1], index)]
        if not _fits(wider, gap, indent) and len(parts[-1]) > keys:
            parts.append(list(range(keys)))
        parts[-1].append(index)
    return parts


def _where(failure: Failure) -> str:
    rows = failure.rows
    return (
        f"{failure.cipher}/{failure.implementation}: {failure.status.value} on "
        f"{wording.listed(row.platform for row in rows)} at "
        f"{wording.listed(row.options for row in rows)} in scenario "
        f"{wording.listed(row.scenario for row in rows)}"
    )


def message_lines(message: str, whole: bool = False) -> list[str]:
    lines = [part for line in printable(message).split("\n") for part in wrap(line, "    ")]
    if whole or len(lines) <= _MESSAGE_LINES:
        return lines
    return [*lines[:_MESSAGE_LINES], "    ..."]


def _explained(failure: Failure, whole: bool) -> list[str]:
    messages = failure.by_message()
    if whole:
        return [
            line
            for message, rows in messages.items()
            for line in wrap(_where(replace(failure, rows=tuple(rows))))
            + message_lines(message, whole)
        ]
    first, *others = messages
    more = [f"    ({wording.plural(len(others), 'other message')})"] if others else []
    return wrap(_where(failure)) + message_lines(first, whole) + more


def failure_blocks(report: Report, whole: bool) -> Iterator[list[str]]:
    for problem in report.results.problems:
        yield [*wrap(f"Not read: {problem.path}"), *message_lines(problem.message, whole)]
    rest: dict[Status, list[Failure]] = {}
    for index, failure in enumerate(report.failures):
        if whole or (index < _EXPLAINED_FAILURES and failure.status is not Status.UNSUPPORTED):
            yield _explained(failure, whole)
        else:
            rest.setdefault(failure.status, []).append(failure)
    lines = []
    for status, failures in rest.items():
        builds = wording.plural(sum(failure.builds for failure in failures), "build")
        most = 30 if status.is_failure else 4
        names = wording.listed((f"{f.cipher}/{f.implementation}" for f in failures), most)
        lines += wrap(f"{status.value}: {builds} of {names}")
    if lines:
        yield [*lines, "The report's details.csv has the message of each."]
