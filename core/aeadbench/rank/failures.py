# SPDX-License-Identifier: GPL-3.0-or-later
"""Rows without figures, gathered so that one cause is told once."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from aeadbench.errors import Status
from aeadbench.results.schema import Row


@dataclass(frozen=True)
class Failure:
    """The rows of one implementation that share a status."""

    cipher: str
    implementation: str
    status: Status
    rows: tuple[Row, ...]

    @property
    def builds(self) -> int:
        return len({row.identity for row in self.rows})

    def by_message(self) -> dict[str, list[Row]]:
        groups = defaultdict(list)
        for row in self.rows:
            groups[row.message or ""].append(row)
        return groups


def status_of(row: Row) -> str:
    """The status as reports give it, where `ok` is kept for builds that passed vectors."""
    return "unverified" if row.status is Status.OK and not row.verified else row.status.value


def failures_of(rows: Iterable[Row]) -> tuple[Failure, ...]:
    """Broken builds first, then those that do not fit, then the unsupported."""
    groups = defaultdict(list)
    for row in rows:
        if row.status is not Status.OK:
            groups[row.cipher, row.implementation, row.status, row.kind].append(row)
    failures = [Failure(*key[:3], tuple(group)) for key, group in sorted(groups.items())]
    failures.sort(key=lambda f: (not f.status.is_failure, f.status is Status.UNSUPPORTED))
    return tuple(failures)
