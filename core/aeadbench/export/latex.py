# SPDX-License-Identifier: GPL-3.0-or-later
"""Booktabs tables for a paper."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from aeadbench.export import details, fields, sections, wording
from aeadbench.export.fields import Field
from aeadbench.export.table import Column, Footnotes, Section, clipped, one_line
from aeadbench.export.tex_text import tex
from aeadbench.rank import Entry, Ranking, Report

T = TypeVar("T")

_ROWS_PER_TABLE = 36
_PLATFORMS_PER_TABLE = 3
# LaTeX can hold only so many floats that it has not placed.
_FLOATS_PER_FLUSH = 12
# TeX cannot measure a box that is wider than about five metres.
_LONGEST_CELL = 120
_LONGEST_NOTE = 600

_OPENING = r"""% Written by aeadbench.
% Include this file in a document that loads booktabs, or compile it as it is.
% With graphicx loaded, a table that is wider than the text is scaled to fit.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\aeadbenchopen{}\def\aeadbenchclose{}
\else
  \def\aeadbenchopen{\documentclass{article}\usepackage[margin=15mm,PAGE]{geometry}%
    \usepackage{booktabs,graphicx}\begin{document}}
  \def\aeadbenchclose{\end{document}}
\fi
\aeadbenchopen
\providecommand{\aeadbenchfit}[1]{\ifdefined\resizebox
  \resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}\else\makebox[\linewidth]{#1}\fi}
"""


def files(report: Report) -> dict[str, str]:
    tables = [table for ranking in report.rankings for table in _scenario(ranking, report)]
    return {"ranking.tex": _document(tables, "a4paper", report)}


def detail_files(report: Report) -> dict[str, str]:
    tables = [table for section in details.sections(report) for table in _section(section)]
    return {"details.tex": _document(tables, "a4paper,landscape", report)}


def _document(tables: Sequence[str], page: str, report: Report) -> str:
    body = "\n\\clearpage\n\n".join("\n".join(b) for b in _batches(tables, _FLOATS_PER_FLUSH))
    # The commands are to be pasted into a shell, and TeX acts on nothing in a comment.
    comments = [*map(tex, wording.toolchains(report)), *map(one_line, wording.commands(report))]
    head = _OPENING.replace("PAGE", page) + "".join(f"% {line}\n" for line in comments)
    return f"{head}\n{body or 'Nothing is ranked.'}\n\\aeadbenchclose\n"


def _batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)] or [[]]


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def _alignment(columns: Iterable[Column]) -> str:
    return "".join("r" if column.numeric else "l" for column in columns)


def _floats(
    caption: str,
    alignment: str,
    header: Sequence[str],
    rows: Sequence[str],
    notes: Sequence[str] = (),
    label: str = "",
    rows_per_table: int = _ROWS_PER_TABLE,
) -> Iterator[str]:
    """A table as floats of a page or less. The notes, already TeX, follow its last part."""
    batches = _batches(rows, rows_per_table)
    for index, batch in enumerate(batches):
        lines = [
            r"\begin{table*}[tp]",
            r"\centering",
            rf"\caption{{{tex(clipped(caption, _LONGEST_NOTE))}{' (continued)' * bool(index)}}}",
            *([rf"\label{{{label}}}"] if label and not index else []),
            r"\smallskip\footnotesize\setlength{\tabcolsep}{4pt}",
            rf"\aeadbenchfit{{\begin{{tabular}}{{{alignment}}}",
            r"\toprule",
            *header,
            r"\midrule",
            *batch,
            r"\bottomrule",
            r"\end{tabular}}",
        ]
        if notes and index == len(batches) - 1:
            lines += [
                r"\par\smallskip\parbox{\linewidth}{\scriptsize\raggedright",
                *notes,
                r"\par}",
            ]
        yield "\n".join([*lines, r"\end{table*}", ""])


def _sentences(notes: Iterable[str]) -> list[str]:
    return [tex(clipped(note, _LONGEST_NOTE)) for note in notes]


def _section(section: Section) -> Iterator[str]:
    if table := section.table:
        header = [_line(tex(column.title) for column in table.columns)]
        rows = [_line(tex(clipped(cell, _LONGEST_CELL)) for cell in row) for row in table.shown()]
        notes = _sentences(section.notes)
        yield from _floats(section.title, _alignment(table.columns), header, rows, notes)


def _scenario(ranking: Ranking, report: Report) -> Iterator[str]:
    if not ranking.entries:
        return
    measured = [fields.CODE, fields.memory(ranking), fields.CYCLES]
    derived = [fields.WAITS, *[fields.MICROSECONDS] * bool(report.question.clocks)]
    derived += fields.on_request(ranking, report)
    if fields.memory(ranking) is fields.STACK:
        # A kind with no message has no scenario to give its cycles a meaning, only its rate.
        measured += [fields.per_byte(ranking), derived.pop(0)]
    title = wording.heading(ranking, report)
    label = re.sub(r"[^A-Za-z0-9]+", "-", f"{ranking.kind.name}-{ranking.scenario.name}")
    caption = f"{title}. {wording.counted(ranking, report)} {wording.merit(report)}"
    for index, platforms in enumerate(_batches(ranking.platforms, _PLATFORMS_PER_TABLE)):
        yield from _ranking(
            ranking,
            report,
            _groups(ranking, platforms, measured),
            f"{title}, further platforms. The FOM is that of all." if index else caption,
            "" if index else f"tab:aeadbench-{label}",
        )
    for platforms in _batches(ranking.platforms, _PLATFORMS_PER_TABLE):
        if groups := _groups(ranking, platforms, derived, omit_empty=True):
            yield from _ranking(ranking, report, groups, f"{title}. Derived figures.", "")
    if ranking.masking:
        yield from _section(sections.masking_section(ranking, report))


def _groups(
    ranking: Ranking, platforms: Sequence[str], wanted: Sequence[Field], omit_empty: bool = False
) -> dict[str, list[Field]]:
    """Each platform's columns that hold a figure."""
    groups = {}
    for platform in platforms:
        builds = [build for build in fields.picks(ranking) if build.row.platform == platform]
        used = [field for field in wanted if any(field.value(b) is not None for b in builds)]
        if used or not omit_empty:
            groups[platform] = used or list(wanted[:3])
    return groups


def _title(column: Column) -> str:
    """In two lines, if it has several words."""
    title = "Time" if column is fields.CYCLES.column else column.title
    words = re.sub(r" u(?=[Js]$)", " \N{MICRO SIGN}", title).split()
    if len(words) == 1:
        return tex(title)
    half = (len(words) + 1) // 2
    lines = (tex(" ".join(part)) for part in (words[:half], words[half:]))
    side = "r" if column.numeric else "l"
    return rf"\begin{{tabular}}[b]{{@{{}}{side}@{{}}}}" + r"\\".join(lines) + r"\end{tabular}"


def _ranking(
    ranking: Ranking, report: Report, groups: dict[str, list[Field]], caption: str, label: str
) -> Iterator[str]:
    shown = fields.about_columns(ranking.entries)
    about = [fields.ABOUT[index] for index in shown]
    lead = [r"\#", tex(ranking.kind.noun.capitalize()), *map(_title, about)]
    lead += ["Lang.", _title(fields.TIMING)]
    spans, rules, position = [""] * len(lead), "", len(lead)
    for platform, group in groups.items():
        title = tex(clipped(report.platform_title(platform), _LONGEST_CELL))
        spans.append(rf"\multicolumn{{{len(group)}}}{{c}}{{{title}}}")
        rules += rf"\cmidrule(lr){{{position + 1}-{position + len(group)}}}"
        position += len(group)
    columns = [field.column for group in groups.values() for field in group]
    header = [_line([*spans, ""]), rules, _line([*lead, *map(_title, columns), "FOM"])]

    derived = fields.CODE.column not in columns or fields.WAITS.column in columns
    footnotes = Footnotes()
    titles = Counter(entry.title for entry in ranking.entries)
    # A cipher's title would not say which of its implementations a row is.
    titles.update(entry.title for entry in ranking.entries if entry.implementation)
    rows = [
        _row(
            entry, entry.title if titles[entry.title] == 1 else entry.name, shown, groups, footnotes
        )
        for entry in ranking.entries
    ]
    notes = [
        _raised(letter) + tex(clipped(note, _LONGEST_NOTE))
        for note, letter in footnotes.letters.items()
    ]
    notes += _sentences(wording.conditions(ranking, report) if derived else wording.limits(report))
    notes += _sentences(wording.timing_legend(build.row.timing for build in fields.picks(ranking)))
    yield from _floats(
        caption, f"rl{_alignment(about)}ll{_alignment(columns)}r", header, rows, notes, label
    )


def _raised(marks: str) -> str:
    return f"$^{{\\mathrm{{{marks}}}}}$" if marks else ""


def _about(entry: Entry, footnotes: Footnotes) -> list[str]:
    standing, *sizes = (
        tex(c.show(v)) or "--" for c, v in zip(fields.ABOUT, fields.about(entry), strict=True)
    )
    note = entry.about.standing_note
    return [standing + _raised(footnotes.marks([f"{note.rstrip('.')}."] if note else [])), *sizes]


def _row(
    entry: Entry,
    name: str,
    shown: Sequence[int],
    groups: dict[str, list[Field]],
    footnotes: Footnotes,
) -> str:
    picks = [entry.picks.get(platform) for platform in groups]
    builds = [build for build in picks if build]
    notes = [note for build in builds for note in wording.notes_of(build)]
    marks = footnotes.marks([f"Not ranked: {entry.reason}.", *notes] if entry.reason else notes)
    languages = [tex(wording.language(build.row)) if build else "--" for build in picks]
    timing = wording.gravest([build.row.timing for build in builds])
    about = _about(entry, footnotes)
    cells = [
        str(entry.rank or "--"),
        tex(clipped(name, _LONGEST_CELL)) + _raised(marks),
        *(about[index] for index in shown),
        languages[0] if len(set(languages)) == 1 else "/".join(languages),
        wording.timing_in_brief(timing) if builds else "--",
        *(
            tex(field.column.show(field.value(build) if build else None)) or "--"
            for build, group in zip(picks, groups.values(), strict=True)
            for field in group
        ),
        fields.FOM.show(entry.fom) or "--",
    ]
    return f"{_line(cells)} % {tex(entry.name)}"
