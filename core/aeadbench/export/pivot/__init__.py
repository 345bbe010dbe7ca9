# SPDX-License-Identifier: GPL-3.0-or-later
"""One table with the rows, columns and values that a user chooses."""

from collections.abc import Sequence

from aeadbench.errors import UsageError
from aeadbench.export import FORMAT_ALIASES
from aeadbench.export.pivot.formats import WRITERS
from aeadbench.export.pivot.grid import grid_of
from aeadbench.export.pivot.values import values_named
from aeadbench.rank import Report
from aeadbench.rank.pivot import arrange


def pivot_table(
    report: Report, rows: Sequence[str], columns: Sequence[str], values: Sequence[str], form: str
) -> str:
    if (writer := WRITERS.get(FORMAT_ALIASES.get(form.lower(), form.lower()))) is None:
        raise UsageError(f"a table has no format '{form}'; choose from {', '.join(WRITERS)}")
    wanted = values_named(values, report)
    named = {value.scenario for value in wanted if value.scenario}
    is_free = any("scenario" not in value.spans for value in wanted)
    return writer(grid_of(arrange(report, rows, columns, () if is_free else named), wanted))
