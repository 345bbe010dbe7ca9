# SPDX-License-Identifier: GPL-3.0-or-later
"""The lengths that a sweep measures."""

import re
from itertools import product

from aeadbench.errors import UsageError
from aeadbench.kinds.base import Kind
from aeadbench.model.scenario import Scenario

DEFAULT_LENGTHS = (0, 16, 32, 64, 96, 128, 192, 256, 384, 512, 768, 1024)
MAX_POINTS = 2000
_RANGE = re.compile(r"(\d{1,9})(?:(?:\.\.|-)(\d{1,9})(?::(\d{1,9}))?)?")


def parse_lengths(flag: str, text: str) -> tuple[int, ...]:
    """Lengths, and ranges FIRST..LAST or FIRST..LAST:STEP, separated by commas."""
    lengths: set[int] = set()
    for item in text.split(","):
        match = _RANGE.fullmatch(item.replace(" ", ""))
        span = match and range(
            int(match[1]), int(match[2] or match[1]) + 1, int(match[3] or 1) or -1
        )
        if not span or span.step < 0:
            raise UsageError(
                f"{flag}: cannot read '{item}'; give lengths in bytes such as 16,64 or a range "
                "FIRST..LAST:STEP such as 0..256:16"
            )
        _require_few(len(span))
        lengths.update(span)
    return tuple(sorted(lengths))


def scenarios(
    kind: Kind, data: tuple[int, ...] | None, messages: tuple[int, ...] | None
) -> tuple[Scenario, ...]:
    has_data = kind.sample.associated_data_bytes > 0
    if data and not has_data:
        raise UsageError(f"a {kind.noun} takes no associated data; leave out --ad")
    pairs = _grid(data, messages, has_data)
    parsed = [kind.parse_scenario(f"{d}:{m}" if has_data else str(m)) for d, m in pairs]
    if None in parsed:
        raise UsageError(f"a {kind.noun} has no length to sweep; measure it with `aeadbench run`")
    return tuple(filter(None, parsed))


def _grid(
    data: tuple[int, ...] | None, messages: tuple[int, ...] | None, has_data: bool
) -> list[tuple[int, int]]:
    """Pairs of lengths of associated data and message. By default each varies with the other 0."""
    if data is None and messages is None:
        along_data = [(length, 0) for length in DEFAULT_LENGTHS[1:] if has_data]
        return [(0, length) for length in DEFAULT_LENGTHS] + along_data
    data, messages = data or (0,), messages or (0,)
    _require_few(len(data) * len(messages))
    if len(data) == len(messages) == 1:
        raise UsageError("a sweep needs at least two lengths, as in --message 0..256:16")
    return list(product(data, messages))


def _require_few(points: int) -> None:
    if points > MAX_POINTS:
        raise UsageError(
            f"{points:,} lengths are more than the {MAX_POINTS:,} that a sweep takes; "
            "give a range a step, as in 0..1024:16"
        )
