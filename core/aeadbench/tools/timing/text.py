# SPDX-License-Identifier: GPL-3.0-or-later
"""Findings for a terminal."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from aeadbench import paths
from aeadbench.export.wording import plural
from aeadbench.measure.timing.findings import Finding, Place
from aeadbench.measure.timing.native import Cause
from aeadbench.measure.timing.search import MOST_STEPS, RunPair

_SUBJECTS = {
    Cause.BRANCH: "a branch",
    Cause.INSTRUCTION: "an instruction's time",
    Cause.ADDRESS: "an address",
}


def verdict(findings: Sequence[Finding], runs: int) -> str:
    count = sum(finding.takes_time for finding in findings)
    notes = len(findings) - count
    if count:
        text = f"depends on secrets at {plural(count, 'place')}, found in {plural(runs, 'run')}"
    else:
        text = f"no variation found in {plural(runs, 'run')}"
    if notes:
        text += f"; note: an address depends on secrets at {plural(notes, 'place')}"
        text += ", which changes no timing here"
    return text


def _named(place: Place) -> str:
    if place.line is None:
        return place.function
    return f"{place.function} at {paths.shown(Path(place.line.file).resolve())}:{place.line.number}"


def _headline(finding: Finding) -> str:
    note = "" if finding.takes_time else "note: "
    if finding.place:
        where = f"in {_named(finding.place)}"
    else:
        where = f"after the first {MOST_STEPS:,} instructions (shorter lengths may show where)"
    caller = f", called from {_named(finding.caller)}" if finding.caller else ""
    return f"{note}{_SUBJECTS[finding.cause]} depends on secrets {where}{caller}"


def _evidence(comparison: RunPair) -> Iterator[str]:
    first, second = comparison.witnesses
    common = {name for name, value in first.inputs.items() if second.inputs.get(name) == value}
    yield f"shown by two calls of {comparison.function}, with"
    for name, value in first.inputs.items():
        if name in common and value:
            yield f"  {name} = {value.hex().upper()}"
    for label, witness in zip("AB", comparison.witnesses, strict=True):
        facts = filter(None, [plural(witness.cycles, "cycle"), witness.remark])
        yield f"  input {label} ({', '.join(facts)}):"
        for name, value in witness.inputs.items():
            if name not in common:
                yield f"    {name} = {value.hex().upper()}"
        if witness.random_seed is not None:
            yield f"    seed of RandomBytes = {witness.random_seed}"


def details(findings: Sequence[Finding]) -> Iterator[str]:
    """Findings that the same two inputs show are listed together, above those inputs."""
    groups: dict[int, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(id(finding.shown_by), []).append(finding)
    for group in groups.values():
        yield from (f"  {_headline(finding)}" for finding in group)
        yield from (f"    {line}" for line in _evidence(group[0].shown_by))
