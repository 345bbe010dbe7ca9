# SPDX-License-Identifier: GPL-3.0-or-later
"""The ciphers that have no build within a question's limits."""

from collections import defaultdict
from dataclasses import dataclass

from aeadbench.errors import UsageError
from aeadbench.rank.merit import within_limits
from aeadbench.rank.reasons import excess, obstacle
from aeadbench.rank.report import Report
from aeadbench.rank.shortlist import ciphers_of, shortlist


@dataclass(frozen=True)
class Overrun:
    cipher: str
    platform: str
    reason: str
    scenarios: tuple[str, ...]


def over_budget(report: Report) -> tuple[Overrun, ...]:
    """Each shortlisted cipher needs one build that fits, on each platform and in each scenario."""
    question = report.question
    question.require_budget()
    rankings = [ranking for ranking in report.rankings if ranking.entries]
    if not rankings:
        raise UsageError("no scenario is ranked, so there is nothing to hold against the budget")
    chosen = shortlist(list(ciphers_of(report.results).values()), question)
    scenarios = defaultdict(list)
    for ranking in rankings:
        rows, builds = defaultdict(list), defaultdict(list)
        for row in ranking.rows:
            rows[row.cipher, row.platform].append(row)
        for build in ranking.builds:
            builds[build.row.cipher, build.row.platform].append(build)
        names = sorted(cipher.name for cipher in chosen if cipher.kind == ranking.kind.name)
        for key in ((name, platform) for name in names for platform in ranking.platforms):
            if not any(within_limits(build, question) for build in builds[key]):
                own = builds[key]
                reason = excess(own, question) if own else obstacle(rows[key], own, question)
                scenarios[*key, reason].append(ranking.scenario.name)
    return tuple(Overrun(*key, tuple(names)) for key, names in scenarios.items())
