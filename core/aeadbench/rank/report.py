# SPDX-License-Identifier: GPL-3.0-or-later
"""One ranking for each kind of primitive and scenario."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from aeadbench.errors import Status
from aeadbench.rank.failures import Failure, failures_of
from aeadbench.rank.figures import BuildFigures, count
from aeadbench.rank.masking import MaskingCost, masking_costs
from aeadbench.rank.merit import (
    Entry,
    Scale,
    figure_of_merit,
    in_order,
    is_ranked,
    scales_of,
    within_limits,
)
from aeadbench.rank.question import Question
from aeadbench.rank.reasons import obstacle
from aeadbench.results.schema import KindInfo, PlatformInfo, Results, Row, ScenarioInfo

# The one scenario that is not ranked, in a file that does not describe its scenarios.
_DEBUGGING_SCENARIO = "0"


@dataclass(frozen=True)
class Ranking:
    kind: KindInfo
    scenario: ScenarioInfo
    platforms: tuple[str, ...]
    # Every row, and the figures of those that are ok.
    rows: tuple[Row, ...]
    builds: tuple[BuildFigures, ...]
    # Best first, then the unranked. Empty where the scenario is not one to rank.
    entries: tuple[Entry, ...] = ()
    # The builds that ratios are taken against. They need not meet the question's limits.
    baseline: Entry | None = None
    masking: tuple[MaskingCost, ...] = ()


@dataclass(frozen=True)
class Report:
    results: Results
    question: Question
    platforms: tuple[str, ...]
    rankings: tuple[Ranking, ...]
    failures: tuple[Failure, ...]

    def platform_title(self, name: str) -> str:
        return next((p.title for p in self.results.platforms if p.name == name), name)


def rank(results: Results, question: Question | None = None) -> Report:
    question = question or Question()
    rows = results.results
    baseline = question.baseline_among(row.cipher for row in rows)
    devices = {platform.name: platform for platform in results.platforms}
    kinds = {kind.name: kind for kind in results.kinds}
    scenarios = {(scenario.kind, scenario.name): scenario for scenario in results.scenarios}

    platforms = _in_table_order({row.platform for row in rows}, list(devices))
    place = {name: index for index, name in enumerate(platforms)}
    tables: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in sorted(rows, key=lambda r: (r.build_key[:2], place[r.platform], r.build_key)):
        tables[row.kind][row.scenario].append(row)

    rankings = []
    for kind in _in_table_order(tables, list(kinds)):
        for name in _in_table_order(tables[kind], [s for k, s in scenarios if k == kind]):
            scenario = scenarios.get((kind, name)) or ScenarioInfo(
                name=name, kind=kind, ranked=name != _DEBUGGING_SCENARIO
            )
            table = tuple(tables[kind][name])
            present = {row.platform for row in table}
            ranking = Ranking(
                kinds.get(kind) or KindInfo(name=kind, noun="cipher"),
                scenario,
                tuple(platform for platform in platforms if platform in present),
                table,
                _builds(table, question, scenario, devices),
            )
            rankings.append(_ranked(ranking, question, baseline) if scenario.ranked else ranking)
    failures = failures_of(row for ranking in rankings for row in ranking.rows)
    return Report(results, question, platforms, tuple(rankings), failures)


def _in_table_order(names: Iterable[str], described: Sequence[str]) -> tuple[str, ...]:
    """As the file describes them, and then by name, with 64 before 500."""
    place = {name: index for index, name in enumerate(described)}

    def key(name: str) -> tuple[int, str, str]:
        padded = re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
        return place.get(name, len(described)), padded, name

    return tuple(sorted(names, key=key))


def _builds(
    rows: Sequence[Row],
    question: Question,
    scenario: ScenarioInfo,
    devices: Mapping[str, PlatformInfo],
) -> tuple[BuildFigures, ...]:
    passed = {row.build_key: row for row in rows if row.status is Status.OK}

    def without_waits(row: Row) -> Row | None:
        device = devices.get(row.platform)
        if device is None or device.family == device.name:
            return None
        key = (row.cipher, row.implementation, device.family, row.toolchain, row.options)
        return passed.get(key)

    return tuple(
        count(row, question, scenario, devices.get(row.platform), without_waits(row))
        for row in passed.values()
    )


def _ranked(ranking: Ranking, question: Question, baseline: str | None) -> Ranking:
    weights = question.weights
    rows: dict[tuple[str, str], list[Row]] = defaultdict(list)
    builds: dict[tuple[str, str], list[BuildFigures]] = defaultdict(list)
    for row in ranking.rows:
        rows[row.cipher, row.platform].append(row)
    for build in ranking.builds:
        builds[build.row.cipher, build.row.platform].append(build)
    scales = scales_of(build for build in ranking.builds if is_ranked(build, question))
    titles = {row.cipher: row.title or row.cipher for row in ranking.rows}

    def best(among: Sequence[BuildFigures]) -> BuildFigures:
        return (scales.get(among[0].row.platform) or Scale.of(among)).best(among, weights)

    def entry(cipher: str) -> Entry:
        picks, obstacles = {}, {}
        for platform in ranking.platforms:
            own = builds[cipher, platform]
            if ranked := [build for build in own if is_ranked(build, question)]:
                picks[platform] = best(ranked)
                continue
            obstacles[platform] = obstacle(rows[cipher, platform], own, question)
            if not any(build.row.verified for build in own) and (
                shown := [build for build in own if within_limits(build, question)]
            ):
                picks[platform] = best(shown)
        if obstacles:
            return Entry(cipher, titles[cipher], picks, obstacles=obstacles)
        fom = figure_of_merit(list(picks.values()), scales, weights)
        return Entry(cipher, titles[cipher], picks, fom)

    def reference(cipher: str) -> Entry:
        """What a user runs today is still the reference when it is over the limits."""
        own = entry(cipher)
        picks = {
            platform: own.picks.get(platform) or best(verified)
            for platform in ranking.platforms
            if (verified := [build for build in builds[cipher, platform] if build.row.verified])
        }
        return replace(own, picks=picks)

    return replace(
        ranking,
        entries=in_order(map(entry, titles)),
        baseline=reference(baseline) if baseline in titles else None,
        masking=masking_costs(ranking.builds, ranking.platforms),
    )
