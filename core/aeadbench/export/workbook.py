# SPDX-License-Identifier: GPL-3.0-or-later
"""An Excel workbook: a sheet for each scenario, then the details."""

import io
import re
from datetime import datetime
from typing import Any

import xlsxwriter  # type: ignore[import-untyped]

from aeadbench.export import sections, sheets, wording
from aeadbench.export.table import Column, Table, printable
from aeadbench.rank import Report

_LONGEST_SHEET_NAME = 31
_LONGEST_TEXT = 32_000
_WIDEST_COLUMN = 60
# A fixed date keeps the files of identical results identical.
_CREATED = datetime(2000, 1, 1)


def files(report: Report) -> dict[str, bytes]:
    stream = io.BytesIO()
    book = xlsxwriter.Workbook(stream, {"in_memory": True})
    book.set_properties({"title": "aeadbench ranking", "created": _CREATED})
    ranked = [ranking for ranking in report.rankings if ranking.entries]
    several_kinds = len({ranking.kind.name for ranking in ranked}) > 1
    for ranking in ranked:
        name = f"{ranking.kind.name if several_kinds else 'Scenario'} {ranking.scenario.name}"
        _add_sheet(book, name, sheets.ranking_table(report, [ranking]))
    _add_sheet(book, "Details", sheets.detail_table(report.rankings))
    if masking := sheets.masking_table(report):
        _add_sheet(book, "Masking", masking)
    if (failures := sections.failure_table(report)).rows:
        _add_sheet(book, "Failures", failures)
    about = [
        *(wording.heading(ranking, report) for ranking in report.rankings),
        *sections.legend(report),
        *wording.toolchains(report),
        f"{sections.REPEATING}:",
        *wording.commands(report),
    ]
    _add_sheet(book, "About", Table([Column("about", "About")], [[line] for line in about], keys=0))
    book.close()
    return {"ranking.xlsx": stream.getvalue()}


def _sheet_name(wanted: str, book: Any) -> str:
    taken = {sheet.name.lower() for sheet in book.worksheets()}
    name = stem = re.sub(r"[^\w .,+-]", "-", wanted)[:_LONGEST_SHEET_NAME]
    number = 1
    while name.lower() in taken:
        number += 1
        name = f"{stem[: _LONGEST_SHEET_NAME - 7]} ({number})"
    return name


def _text(text: str) -> str:
    text = printable(text)[:_LONGEST_TEXT]
    # XlsxWriter copies a string within <r> and </r> into the file as XML.
    return f"{text} " if text.endswith("</r>") else text


def _number_format(column: Column) -> str:
    decimals = "." + "0" * column.digits if column.digits else ""
    return f"#,##0{decimals}" + (f'"{column.suffix}"' if column.suffix else "")


def _add_sheet(book: Any, name: str, table: Table) -> None:
    sheet = book.add_worksheet(_sheet_name(name, book))
    heading = {"bold": True, "text_wrap": True, "valign": "top", "bg_color": "#E8ECF2", "bottom": 1}
    for x, column in enumerate(table.columns):
        style = book.add_format({"num_format": _number_format(column) if column.numeric else "@"})
        cells = [row[x] for row in table.rows]
        for y, cell in enumerate(cells, 1):
            if isinstance(cell, str):
                if cell:
                    sheet.write_string(y, x, _text(cell), style)
            elif cell is not None:
                sheet.write_number(y, x, cell, style)
        header = book.add_format(heading | {"align": "right" if column.numeric else "left"})
        sheet.write_string(0, x, _text(column.title), header)
        # The filter's button takes some of a header's room.
        title_width = max(map(len, column.title.split()), default=0) + 4
        width = max([title_width, *(len(column.show(cell)) + 2 for cell in set(cells))])
        sheet.set_column(x, x, min(width, _WIDEST_COLUMN))
    sheet.set_row(0, 48 if table.keys else None)
    sheet.freeze_panes(1, table.keys)
    sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
    sheet.set_landscape()
    sheet.repeat_rows(0)
