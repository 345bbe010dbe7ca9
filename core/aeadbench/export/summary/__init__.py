# SPDX-License-Identifier: GPL-3.0-or-later
"""The answer on one screen: a table for each kind, its leaders, and what failed."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from aeadbench.export import wording
from aeadbench.export.summary import sentences
from aeadbench.export.summary.overview import Overview
from aeadbench.export.summary.tables import table_of
from aeadbench.export.text import WIDTH, wrap
from aeadbench.rank import Report

# Rather than show fewer ciphers than these, the summary lets the screen scroll.
_FEWEST_CIPHERS = 3
_NARROWEST = 40
# Longer lines of prose are hard to read.
_WIDEST_PROSE = 120


@dataclass(frozen=True)
class Detail:
    """How much is shown."""

    ciphers: int
    # Every note in full, and more of the failures.
    notes: bool = False
    # In a single scenario: a line for each cipher and platform, and not for each cipher.
    builds: bool = False


def summarize_report(
    report: Report, width: int = WIDTH, height: int = 40, keep: Collection[str] = ()
) -> str:
    """As much as fits. Leaders, the best standard and the ciphers to `keep` are left out last."""
    kinds = groupby((r for r in report.rankings if r.entries), key=lambda r: r.kind.name)
    overviews = [Overview.of(tuple(rankings)) for _, rankings in kinds]
    count = max((len(overview.entries) for overview in overviews), default=0)
    details = [Detail(count, notes, builds) for builds in (True, False) for notes in (True, False)]
    details = details if count <= height else []
    details += map(Detail, range(min(count - 1, height), _FEWEST_CIPHERS - 1, -1))
    for detail in details or [Detail(_FEWEST_CIPHERS)]:
        lines = list(_lines(report, overviews, detail, max(width, _NARROWEST), keep))
        if len(lines) <= height:
            break
    return "\n".join(lines) + "\n"


def _lines(
    report: Report, overviews: Sequence[Overview], detail: Detail, width: int, keep: Collection[str]
) -> Iterator[str]:
    def prose(*paragraphs: str) -> list[str]:
        return [line for text in paragraphs for line in wrap(text, width=min(width, _WIDEST_PROSE))]

    if not report.rankings:
        yield "There are no results."
    for ranking in report.rankings:
        if not ranking.scenario.ranked:
            yield from prose(
                f"Scenario {ranking.scenario.name}: {wording.not_for_ranking(ranking)}"
            )
    legend: list[str] = []
    left_out: list[str] = []
    for overview in overviews:
        shown = overview.most_wanted(detail.ciphers, keep)
        table = table_of(overview, shown, report, width, detail.builds)
        yield from prose(sentences.title(overview, report))
        yield from [*table.lines, ""]
        yield from prose(*sentences.leaders(overview), *sentences.unranked(overview, shown))
        if detail.notes:
            yield from prose(*sentences.notes(overview))
        yield from [""] * (overview is not overviews[-1])
        hidden = len(overview.entries) - len(shown)
        left_out += [f"{hidden:,} more {overview.noun(hidden)}"] * bool(hidden) + table.left_out
        legend += sentences.legend(overview, shown, report)
    legend += [f"Not shown: {'; '.join(left_out)}."] * bool(left_out)
    yield from prose(*sentences.failures(report, detail.notes))
    yield from prose(" ".join([*dict.fromkeys(legend), sentences.next_step(overviews)]))
