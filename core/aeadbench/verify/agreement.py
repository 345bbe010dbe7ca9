# SPDX-License-Identifier: GPL-3.0-or-later
"""What only a look at all builds of a cipher can tell."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from aeadbench.build.spec import BuildKey
from aeadbench.errors import Status

_WARNINGS_SHOWN = 3


@dataclass(frozen=True)
class Verdict:
    """On a build as a whole."""

    key: BuildKey
    int_bits: int
    status: Status
    message: str | None
    # Of the output in each scenario that it passed.
    digests: Mapping[str, str]
    compiler_warnings: Sequence[str]


def _outvoted(verdicts: Sequence[Verdict]) -> dict[BuildKey, str]:
    """Where builds disagree on a scenario's output, the minority fails, and a tie fails all."""
    groups: dict[tuple[str, str], dict[BuildKey, str]] = defaultdict(dict)
    for verdict in verdicts:
        for scenario, digest in verdict.digests.items():
            groups[verdict.key.cipher, scenario][verdict.key] = digest
    messages: dict[BuildKey, str] = {}
    for (cipher, scenario), group in groups.items():
        (common, most), *others = Counter(group.values()).most_common()
        is_tie = bool(others) and others[0][1] == most
        witnesses = {digest: key for key, digest in reversed(group.items())}
        count = "no output has a majority" if is_tie else f"{most} of {len(group)} agree with that"
        for key, digest in group.items():
            if is_tie or digest != common:
                other = witnesses[others[0][0] if digest == common else common]
                messages.setdefault(
                    key,
                    f"scenario {scenario}: the builds of {cipher} disagree: this one's output "
                    f"differs from that of {other.implementation} on {other.platform} at "
                    f"{other.options}, and {count}",
                )
    return messages


def _with_hints(verdict: Verdict, passes_on: Mapping[str, int]) -> Verdict:
    message = verdict.message
    if warnings := verdict.compiler_warnings[:_WARNINGS_SHOWN]:
        message = f"{message}. Compiler warnings: {'; '.join(warnings)}"
    if passes_on:
        cause = "look for undefined behaviour"
        if verdict.key.platform in passes_on:
            cause = f"since the options matter, {cause}"
        elif verdict.int_bits < max(passes_on.values()):
            cause = "the usual cause is code that assumes more than a 16-bit int"
        message = f"{message}. It passes on {', '.join(passes_on)}; {cause}"
    return replace(verdict, message=message)


def crosscheck(verdicts: Sequence[Verdict]) -> list[Verdict]:
    outvoted = _outvoted(verdicts)
    judged = [
        replace(v, status=Status.WRONG_ANSWER, message=outvoted[v.key]) if v.key in outvoted else v
        for v in verdicts
    ]
    passing: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for verdict in judged:
        if verdict.status is Status.OK:
            passing[verdict.key[:2]][verdict.key.platform] = verdict.int_bits
    return [
        _with_hints(v, passing[v.key[:2]]) if v.status is Status.WRONG_ANSWER else v for v in judged
    ]
