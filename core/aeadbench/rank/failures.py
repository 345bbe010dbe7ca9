# SPDX-License-Identifier: GPL-3.0-or-later
"""Rows without figures, gathered so that one cause is told once."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from aeadbench.errors import Status
from aeadbench.results.schema import Row

# Addresses, counts and bytes in hexadecimal, but not the digits of a name such as cortex-m3.
_NUMBER = re.compile(r"(?<![\w-])(0x[0-9a-fA-F]+|[0-9A-Fa-f]{8,}|\d[\d,]*)(?![\w-])")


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


@dataclass(frozen=True)
class SharedCause:
    """The rows of any cipher whose messages differ in nothing but their numbers."""

    status: Status
    rows: tuple[Row, ...]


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


def causes_of(failures: Iterable[Failure]) -> list[SharedCause]:
    """By status in the order of the failures, and then those with the most rows first."""
    groups: dict[tuple[Status, str], list[Row]] = defaultdict(list)
    for failure in failures:
        for message, rows in failure.by_message().items():
            groups[failure.status, " ".join(re.findall(r"\w+", _NUMBER.sub("", message)))] += rows
    statuses = list(dict.fromkeys(status for status, _ in groups))
    causes = (SharedCause(status, tuple(rows)) for (status, _), rows in groups.items())
    return sorted(causes, key=lambda cause: (statuses.index(cause.status), -len(cause.rows)))
