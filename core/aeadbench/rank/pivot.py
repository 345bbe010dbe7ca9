# SPDX-License-Identifier: GPL-3.0-or-later
"""Arranging a report's builds in the rows and columns that a user chooses."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from statistics import fmean

from aeadbench.errors import UsageError
from aeadbench.rank import across
from aeadbench.rank.across import Candidate
from aeadbench.rank.figures import BuildFigures
from aeadbench.rank.report import Ranking, Report
from aeadbench.results.schema import Row


def variant(row: Row, name: str = "") -> str:
    """Builds with the user's own flags, or without vectors, never stand in for the original."""
    parts = (name or row.cipher, row.user_flags, "" if row.verified else "(unverified)")
    return " ".join(filter(None, parts))


DIMENSIONS: dict[str, Callable[[Row], str]] = {
    "cipher": variant,
    "implementation": attrgetter("implementation"),
    "platform": attrgetter("platform"),
    "scenario": attrgetter("scenario"),
    "toolchain": attrgetter("toolchain"),
    "options": attrgetter("level"),
    "language": attrgetter("language"),
}
# Figures are compared only where these are equal.
CONDITIONS = ("platform", "scenario")
# Among these no best can be chosen, so each needs a place unless there is only one.
_FLAGS = {"cipher": "--cipher", "platform": "-p", "scenario": "-s"}

Key = tuple[str, ...]


@dataclass(frozen=True)
class Pick:
    """The build that a table shows in one scenario."""

    build: Candidate
    scenario: str
    # Its place in every dimension.
    at: Mapping[str, str]

    @property
    def figures(self) -> BuildFigures:
        return self.build.figures[self.scenario]

    @property
    def score(self) -> float:
        return self.build.scores[self.scenario]

    def key(self, dimensions: Iterable[str]) -> Key:
        return tuple(self.at[dimension] for dimension in dimensions)


@dataclass(frozen=True)
class Pivot:
    report: Report
    # By the names of their scenarios.
    rankings: Mapping[str, Ranking]
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    picks: tuple[Pick, ...]

    @property
    def placed(self) -> tuple[str, ...]:
        return (*self.rows, *self.columns)

    def keys(self, dimensions: Sequence[str]) -> list[Key]:
        """Platforms and scenarios as in reports, ciphers by merit, a variant after its original."""
        places = {"platform": self.report.platforms, "scenario": tuple(self.rankings)}
        ciphers = dimensions.index("cipher") if "cipher" in dimensions else 0
        rivals = defaultdict(list)
        for pick in self.picks:
            rivals[pick.key(dimensions[:ciphers]), pick.build.row.cipher].append(pick)
        merits = {rival: _merit(picks) for rival, picks in rivals.items()}

        def place(pick: Pick, dimension: str) -> object:
            row, name = pick.build.row, pick.at[dimension]
            if dimension == "cipher":
                merit = merits[pick.key(dimensions[:ciphers]), row.cipher]
                return merit, row.cipher, not row.verified, name
            return places[dimension].index(name) if dimension in places else name

        samples = {pick.key(dimensions): pick for pick in self.picks}
        return sorted(samples, key=lambda key: [place(samples[key], d) for d in dimensions])

    def baseline(self, figures: BuildFigures) -> BuildFigures | None:
        """The baseline's build that the table shows, or else the one that its ranking has."""
        row = figures.row
        if not (base := self.rankings[row.scenario].baseline):
            return None
        return self._baselines.get((row.platform, row.scenario)) or base.picks.get(row.platform)

    @cached_property
    def _baselines(self) -> dict[Key, BuildFigures]:
        def is_baseline(pick: Pick) -> bool:
            base, row = self.rankings[pick.scenario].baseline, pick.build.row
            name = self.report.question.entry_name(row)
            return bool(base and base.name == name and variant(row) == row.cipher)

        worst_first = sorted(filter(is_baseline, self.picks), key=lambda pick: -pick.score)
        return {pick.key(CONDITIONS): pick.figures for pick in worst_first}


def _merit(picks: Sequence[Pick]) -> tuple[bool, int, float]:
    """Of a cipher's original, if that is there. One with gaps comes after those without."""
    own = [pick for pick in picks if pick.at["cipher"] == pick.build.row.cipher] or picks
    filled = len({pick.key(CONDITIONS) for pick in own})
    return not own[0].build.row.verified, -filled, round(fmean(pick.score for pick in own), 9)


def _dimensions(words: Iterable[str]) -> tuple[str, ...]:
    spelled = {"opt": "options"} | {f"{name}s": name for name in DIMENSIONS}
    names = tuple(spelled.get(word.lower(), word.lower()) for word in words)
    for name in (name for name in names if name not in DIMENSIONS):
        raise UsageError(
            f"rows and columns cannot be by '{name}'; choose from {', '.join(DIMENSIONS)}"
        )
    return names


def _rankings(report: Report) -> dict[str, Ranking]:
    ranked = [ranking for ranking in report.rankings if ranking.scenario.ranked]
    if len(kinds := dict.fromkeys(ranking.kind.name for ranking in ranked)) > 1:
        raise UsageError(f"a table is of one kind; give --kind with one of {', '.join(kinds)}")
    if not ranked:
        raise UsageError("the results have no scenario that is ranked; measure one, such as -s 1c")
    return {ranking.scenario.name: ranking for ranking in ranked}


def _require_one(dimension: str, found: Iterable[str]) -> None:
    if len(names := list(dict.fromkeys(found))) > 1:
        shown = ", ".join(names[:30]) + ", ..." * (len(names) > 30)
        raise UsageError(
            f"a cell would hold several builds, one for each {dimension} ({shown}); add "
            f"{dimension} to --rows or --columns, or choose one with {_FLAGS[dimension]}"
        )


def _places(report: Report, rows: Key, columns: Key, needs_scenarios: bool) -> tuple[Key, Key]:
    """An axis that is left out gets what the other lacks."""
    needed = [d for d in ("scenario", "cipher", "platform") if needs_scenarios or d != "scenario"]
    if not rows:
        rest = tuple(d for d in needed if d not in columns)
        rows = rest if columns else rest[:-1]
    columns = columns or tuple(d for d in reversed(needed) if d not in rows)
    if report.question.per == "implementation" and "implementation" not in (*rows, *columns):
        rows += ("implementation",)
    for name in (name for name in DIMENSIONS if (*rows, *columns).count(name) > 1):
        raise UsageError(f"{name} is given twice; put it in either --rows or --columns")
    return rows, columns


def arrange(
    report: Report, rows: Iterable[str], columns: Iterable[str], only: Collection[str] = ()
) -> Pivot:
    """With `only`, the table's values are all of those scenarios, which then need no place."""
    rankings = {n: r for n, r in _rankings(report).items() if not only or n in only}
    given = _dimensions(rows), _dimensions(columns)
    across_rows, across_columns = _places(report, *given, len(rankings) > 1 and not only)
    placed = (*across_rows, *across_columns)
    builds = across.candidates(rankings.values(), report.question)
    for dimension in (d for d in ("cipher", "platform") if d not in placed):
        _require_one(dimension, (DIMENSIONS[dimension](build.row) for build in builds))
    if "scenario" not in placed and not only:
        _require_one("scenario", rankings)

    if "scenario" in across_rows:
        builds = [replace(b, scores={name: s}) for b in builds for name, s in b.scores.items()]
    rivals = defaultdict(list)
    for build in builds:
        key = [DIMENSIONS[d](build.row) for d in placed if d != "scenario"]
        rivals[(*key, *(build.scores if "scenario" in across_rows else ()))].append(build)
    picks = (
        Pick(build, name, {d: of(build.figures[name].row) for d, of in DIMENSIONS.items()})
        for build in map(across.best, rivals.values())
        for name in build.scores
    )
    return Pivot(report, rankings, across_rows, across_columns, tuple(picks))
