# SPDX-License-Identifier: GPL-3.0-or-later
"""A comparison of two runs as text or Markdown."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from aeadbench.errors import UsageError
from aeadbench.export import wording
from aeadbench.export.markup import markdown
from aeadbench.export.table import Cell, Column, Section, Table, clipped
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
_CAUGHT = {"timing": "with a new timing finding", "missing": "missing"}
# GitHub refuses a comment of more than 65,536 characters.
_MARKDOWN_ROWS = 200
_MARKDOWN_EVENTS = 40
_LONGEST_EVENT = 500


def describe_comparison(
    comparison: Comparison,
    limit: Fraction | None = None,
    fail_on: Collection[str] = (),
    format: str = "text",
) -> str:
    table, events = _figures(comparison.changes, limit), list(_events(comparison, fail_on))
    only = [*_only_in("old", comparison.removed), *_only_in("new", comparison.added)]
    verdict = _verdict(comparison, limit, fail_on)
    if format == "markdown":
        notes = [clipped(f"{where}: {what}", _LONGEST_EVENT) for where, what in events]
        notes = [*comparison.warnings, *only, *notes[:_MARKDOWN_EVENTS]]
        if hidden := len(events[_MARKDOWN_EVENTS:]) + len(table.rows[_MARKDOWN_ROWS:]):
            notes.append(f"Not shown: {wording.plural(hidden, 'more change')}.")
        table = replace(table, rows=table.rows[:_MARKDOWN_ROWS])
        return markdown([Section(verdict, table if table.rows else None, notes)])
    if format != "text":
        raise UsageError(f"a comparison has no format '{format}'; choose from text, markdown")
    blocks = [table_lines(table) if table.rows else []]
    blocks += [[*wrap(where), *message_lines(what)] for where, what in events]
    return joined([*blocks, [line for text in only for line in wrap(text)], wrap(verdict)])


def _build(row: Row) -> str:
    return f"{row.cipher}/{row.implementation} {row.platform} {row.toolchain} {row.options}"


def _figures(changes: Sequence[Change], limit: Fraction | None) -> Table:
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
    return Table(_COLUMNS, rows, grouped=1).without_empty_columns()


def _events(comparison: Comparison, fail_on: Collection[str]) -> Iterator[tuple[str, str]]:
    """Where, and what happened there."""
    scenarios = defaultdict(list)
    for event in comparison.events:
        scenarios[_build(event.row), event.description].append(event.row.scenario)
    for row in comparison.new_timing if "timing" in fail_on else ():
        found = [wording.timing(row.timing), row.timing.detail if row.timing else None]
        scenarios[_build(row), f"new finding: {': '.join(filter(None, found))}"].append(
            row.scenario
        )
    for (build, description), names in scenarios.items():
        yield f"{build} in scenario {wording.listed(names)}", description
    for problem in comparison.new_problems:
        yield f"Not read: {problem.path}", problem.message


def _only_in(side: str, rows: Sequence[Row]) -> list[str]:
    if not rows:
        return []
    failing = sum(row.status.is_failure for row in rows)
    return [
        f"Only in the {side} results: {wording.plural(len(rows), 'row')}"
        + (f" ({failing:,} failing)" if failing else "")
        + f" of {wording.listed(f'{row.cipher}/{row.implementation}' for row in rows)}"
        + f" on {wording.listed(row.platform for row in rows)}"
        + f" at {wording.listed(row.options for row in rows)}"
        + f" in scenario {wording.listed(row.scenario for row in rows)}."
    ]


def _verdict(comparison: Comparison, limit: Fraction | None, fail_on: Collection[str]) -> str:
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
    for gate in dict.fromkeys(fail_on):
        if caught := {row.identity for row in comparison.caught_by(gate)}:
            parts.append(f"{wording.plural(len(caught), 'build')} {_CAUGHT[gate]}")
    if comparison.new_problems:
        parts.append(f"{wording.plural(len(comparison.new_problems), 'folder')} not read")
    return "; ".join(parts) + "."
