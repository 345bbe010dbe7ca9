# SPDX-License-Identifier: GPL-3.0-or-later
"""A comparison of two runs as text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from aeadbench.export import wording
from aeadbench.export.table import Cell, Column, Table
from aeadbench.export.text import joined, message_lines, table_lines, wrap
from aeadbench.rank.changes import Change, Comparison
from aeadbench.results.schema import Row

_COLUMNS = (
    Column("build", "Build"),
    Column("scenario", "Scenario"),
    Column("metric", "Metric"),
    Column("old", "Old", 0),
    Column("new", "New", 0),
    Column("change", "Change", 2),
    Column("over", "Limit"),
)


def describe_comparison(comparison: Comparison, limit: Fraction | None = None) -> str:
    blocks = [_figures(comparison.changes, limit), *_events(comparison)]
    for problem in comparison.new_problems:
        blocks.append([*wrap(f"Not read: {problem.path}"), *message_lines(problem.message)])
    blocks.append([*_only_in("old", comparison.removed), *_only_in("new", comparison.added)])
    return joined([*blocks, wrap(_verdict(comparison, limit))])


def _build(row: Row) -> str:
    return f"{row.cipher}/{row.implementation} {row.platform} {row.toolchain} {row.options}"


def _figures(changes: Sequence[Change], limit: Fraction | None) -> list[str]:
    """A direction is shown where it says more than the total does."""
    totals = {(c.row.identity, c.row.scenario, c.metric): c for c in changes if c.is_total}
    rows: list[list[Cell]] = []
    previous = None
    for change in changes:
        row = change.row
        total = totals.get((row.identity, row.scenario, change.metric))
        alone_over = change.exceeds(limit) and not (total and total.exceeds(limit))
        if change.is_total or total is None or alone_over:
            rows.append(
                [
                    None if row.identity == previous else _build(row),
                    row.scenario,
                    change.metric + ("" if change.is_total else f" ({change.direction})"),
                    change.old,
                    change.new,
                    f"{float(change.percent):+.2f}%",
                    "over" if change.exceeds(limit) else None,
                ]
            )
            previous = row.identity
    return table_lines(Table(_COLUMNS, rows, grouped=1).without_empty_columns()) if rows else []


def _events(comparison: Comparison) -> Iterator[list[str]]:
    scenarios = defaultdict(list)
    for event in comparison.events:
        scenarios[_build(event.row), event.description].append(event.row.scenario)
    for (build, description), names in scenarios.items():
        yield [*wrap(f"{build} in scenario {wording.listed(names)}"), *message_lines(description)]


def _only_in(side: str, rows: Sequence[Row]) -> list[str]:
    if not rows:
        return []
    failing = sum(row.status.is_failure for row in rows)
    return wrap(
        f"Only in the {side} results: {wording.plural(len(rows), 'row')}"
        + (f" ({failing:,} failing)" if failing else "")
        + f" of {wording.listed(f'{row.cipher}/{row.implementation}' for row in rows)}"
        + f" on {wording.listed(row.platform for row in rows)}"
        + f" at {wording.listed(row.options for row in rows)}"
        + f" in scenario {wording.listed(row.scenario for row in rows)}."
    )


def _verdict(comparison: Comparison, limit: Fraction | None) -> str:
    changed = {(change.row.identity, change.row.scenario) for change in comparison.changes}
    parts = [
        f"{wording.plural(comparison.compared, 'row')} compared",
        f"figures changed in {len(changed):,}" if changed else "no figure changed",
    ]
    if limit is not None and changed:
        worse = {change.row.identity for change in comparison.regressions(limit)}
        parts.append(f"{wording.plural(len(worse), 'build')} worse by more than {float(limit):g}%")
    if stopped := {event.row.identity for event in comparison.events if event.stopped_passing}:
        parts.append(f"{wording.plural(len(stopped), 'build')} stopped passing")
    if comparison.new_problems:
        parts.append(f"{wording.plural(len(comparison.new_problems), 'folder')} not read")
    return "; ".join(parts) + "."
