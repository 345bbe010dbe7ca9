# SPDX-License-Identifier: GPL-3.0-or-later
"""One build for several scenarios, so that figures which stand side by side are of one program."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from aeadbench.rank.figures import BuildFigures
from aeadbench.rank.merit import is_ranked, rounded, scales_of, within_limits
from aeadbench.rank.question import Question
from aeadbench.rank.report import Ranking
from aeadbench.results.schema import Row


@dataclass(frozen=True)
class Candidate:
    """A build's figures and scores, in each scenario in which it is within the limits."""

    figures: Mapping[str, BuildFigures]
    scores: Mapping[str, float]

    @property
    def row(self) -> Row:
        return next(iter(self.figures.values())).row


def candidates(rankings: Iterable[Ranking], question: Question) -> list[Candidate]:
    figures: dict[tuple[str, ...], dict[str, BuildFigures]] = defaultdict(dict)
    scores: dict[tuple[str, ...], dict[str, float]] = defaultdict(dict)
    for ranking in rankings:
        builds = [build for build in ranking.builds if within_limits(build, question)]
        # Unverified builds set the scale only on a platform that has no others.
        scales = scales_of(builds) | scales_of(b for b in builds if is_ranked(b, question))
        for build in builds:
            key, scenario = build.row.identity, ranking.scenario.name
            figures[key][scenario] = build
            scores[key][scenario] = scales[build.row.platform].score(build, question.weights)
    return [Candidate(figures[key], scores[key]) for key in figures]


def best(among: Iterable[Candidate]) -> Candidate:
    """Of those that serve the most scenarios, the one with the least sum of scores."""
    return min(
        among,
        key=lambda candidate: (
            -len(candidate.scores),
            rounded(sum(candidate.scores.values())),
            [candidate.figures[name].precedence for name in candidate.scores],
        ),
    )
