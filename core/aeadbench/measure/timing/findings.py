# SPDX-License-Identifier: GPL-3.0-or-later
"""Sites as a person would name them: one finding for each cause and source line."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from aeadbench.measure.timing.native import Cause, Site
from aeadbench.measure.timing.search import RunPair
from aeadbench.sim.image import Image
from aeadbench.sim.lines import SourceLine


@dataclass(frozen=True)
class Place:
    # With an offset if there is no line.
    function: str
    line: SourceLine | None


@dataclass(frozen=True)
class Finding:
    cause: Cause
    # False for a note: an address that makes no difference to time on this platform.
    takes_time: bool
    # None if it lies beyond the part of a very long call that was kept step by step.
    place: Place | None
    # For a library routine, the line that called it.
    caller: Place | None
    # The instructions that the line was compiled to, as far as they vary.
    addresses: tuple[int, ...]
    shown_by: RunPair


def gravity(site: Site) -> tuple[bool, Cause]:
    """Sorts the gravest first."""
    return not site.takes_time, site.cause


def _place(image: Image, address: int | None) -> Place | None:
    if address is None:
        return None
    function, line = image.function_at(address), image.line_at(address)
    return Place(function.name if function and line else image.describe(address), line)


def findings_of(image: Image, found: Iterable[tuple[Site, RunPair]]) -> tuple[Finding, ...]:
    merged: dict[object, Finding] = {}
    for site, comparison in sorted(found, key=lambda pair: gravity(pair[0])):
        place, caller = _place(image, site.pc), _place(image, site.caller)
        new = Finding(site.cause, site.takes_time, place, caller, (), comparison)
        known = merged.setdefault((site.cause, place, caller), new)
        if site.pc is not None:
            addresses = tuple(sorted({*known.addresses, site.pc}))
            merged[site.cause, place, caller] = replace(known, addresses=addresses)
    return tuple(merged.values())
