# SPDX-License-Identifier: GPL-3.0-or-later
"""The parts of a booktabs table, and a file of such tables."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from aeadbench.export.table import Column, Footnotes, clipped
from aeadbench.export.tex_text import tex

T = TypeVar("T")

ROWS_PER_TABLE = 36
# LaTeX can hold only so many floats that it has not placed.
_FLOATS_PER_FLUSH = 12
# TeX cannot measure a box that is wider than about five metres.
LONGEST_CELL = 120
LONGEST_NOTE = 600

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


def document(tables: Sequence[str], page: str, comments: Iterable[str] = ()) -> str:
    body = "\n\\clearpage\n\n".join("\n".join(b) for b in batches(tables, _FLOATS_PER_FLUSH))
    head = _OPENING.replace("PAGE", page) + "".join(f"% {comment}\n" for comment in comments)
    return f"{head}\n{body or 'Nothing is ranked.'}\n\\aeadbenchclose\n"


def batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)] or [[]]


def line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def alignment(columns: Iterable[Column]) -> str:
    return "".join("r" if column.numeric else "l" for column in columns)


def floats(
    caption: str,
    sides: str,
    header: Sequence[str],
    rows: Sequence[str],
    notes: Sequence[str] = (),
    label: str = "",
) -> Iterator[str]:
    """A table as floats of a page or less. The notes, already TeX, follow its last part."""
    parts = batches(rows, ROWS_PER_TABLE)
    for index, batch in enumerate(parts):
        lines = [
            r"\begin{table*}[tp]",
            r"\centering",
            rf"\caption{{{tex(clipped(caption, LONGEST_NOTE))}{' (continued)' * bool(index)}}}",
            *([rf"\label{{{label}}}"] if label and not index else []),
            r"\smallskip\footnotesize\setlength{\tabcolsep}{4pt}",
            rf"\aeadbenchfit{{\begin{{tabular}}{{{sides}}}",
            r"\toprule",
            *header,
            r"\midrule",
            *batch,
            r"\bottomrule",
            r"\end{tabular}}",
        ]
        if notes and index == len(parts) - 1:
            lines += [
                r"\par\smallskip\parbox{\linewidth}{\scriptsize\raggedright",
                *notes,
                r"\par}",
            ]
        yield "\n".join([*lines, r"\end{table*}", ""])


def sentences(notes: Iterable[str]) -> list[str]:
    return [tex(clipped(note, LONGEST_NOTE)) for note in notes]


def raised(marks: str) -> str:
    return f"$^{{\\mathrm{{{marks}}}}}$" if marks else ""


def footnotes(notes: Footnotes) -> list[str]:
    return [raised(mark) + tex(clipped(note, LONGEST_NOTE)) for note, mark in notes.letters.items()]


def stacked(lines: Sequence[str], column: Column) -> str:
    """A column's title in several lines."""
    if len(lines) == 1:
        return tex(lines[0])
    body = r"\\".join(map(tex, lines))
    return rf"\begin{{tabular}}[b]{{@{{}}{alignment([column])}@{{}}}}{body}\end{{tabular}}"


def spanning(titles: Iterable[tuple[str, int]]) -> list[str]:
    """A line of titles, each above so many columns, and a rule below each that has words."""
    cells, rules, position = [], "", 0
    for title, count in titles:
        if title:
            cells.append(rf"\multicolumn{{{count}}}{{c}}{{{tex(clipped(title, LONGEST_CELL))}}}")
            rules += rf"\cmidrule(lr){{{position + 1}-{position + count}}}"
        else:
            cells += [""] * count
        position += count
    return [line(cells), rules]
