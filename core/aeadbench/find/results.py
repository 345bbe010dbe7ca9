# SPDX-License-Identifier: GPL-3.0-or-later
"""The stored results that a user's paths, or the word `reference`, stand for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from aeadbench import paths
from aeadbench.files import warn
from aeadbench.find.scenarios import find_scenarios, named_scenarios
from aeadbench.kinds import DEFAULT_KIND, KINDS
from aeadbench.model.device import Devices
from aeadbench.results.merge import merge
from aeadbench.results.parts import Contest, asked_for, contests_of, described, within
from aeadbench.results.reference import Reference
from aeadbench.results.schema import Results
from aeadbench.results.store import read_results

REFERENCE = "reference"


def is_reference(word: str | Path) -> bool:
    """Results of the user's own that have this name come first."""
    path = Path(word)
    return str(word).lower() == REFERENCE and not (
        path.is_file() or (path / "results.json").exists()
    )


class Stored:
    """Files are read at once, so that a wrong one stops a run before it starts."""

    def __init__(self, words: Sequence[str]) -> None:
        files = [Path(word) for word in words if not is_reference(word)]
        self._files = {paths.shown(file): read_results(file) for file in files}
        self._reference = Reference(paths.REFERENCE) if len(files) < len(words) else None
        self._in_files = {c for results in self._files.values() for c in contests_of(results)}
        self._in_reference = set(self._reference.contests if self._reference else ())

    def load(self, contests: set[Contest]) -> Results:
        """Only what these contests need must agree between the files."""
        parts = {}
        if self._reference and contests & self._in_reference:
            parts[REFERENCE] = self._reference.load(contests)
        for name, results in self._files.items():
            own = contests_of(results)
            parts[name] = results if own <= contests else within(results, own & contests)
        return merge(parts)

    def select(
        self, kind: str | None, platforms: Sequence[str], scenarios: Sequence[str], devices: Devices
    ) -> set[Contest]:
        present = self._in_files | self._in_reference
        names = {
            "kind": [kind] if kind else [],
            "platform": [*map(devices.recorded_name, platforms)],
            "scenario": [name for word in scenarios for name in _scenario_names(word, present)],
        }
        asked = asked_for(present, names)
        theirs, ours = asked & self._in_files, asked & self._in_reference
        # What is not asked for, the reference takes from the other files, or else is its headline.
        usual = {
            "kind": {DEFAULT_KIND},
            "platform": {device.name for device in devices.select()},
            "scenario": {name for each in KINDS.values() for name in each.default_scenarios},
        }
        for field in (field for field in names if not names[field]):
            wanted = {getattr(contest, field) for contest in theirs} or usual[field]
            fitting = {contest for contest in ours if getattr(contest, field) in wanted}
            ours = fitting if fitting or theirs else ours
        return theirs | ours

    def gather(self, contests: set[Contest]) -> Results:
        results = self.load(contests)
        ciphers = {row.cipher for each in self._files.values() for row in each.results}
        if self._files and (self._reference or (len(self._files) > 1 and len(ciphers) > 1)):
            for sentence in _ranked_alone(results):
                warn(sentence)
        return results


def _scenario_names(word: str, present: set[Contest]) -> list[str]:
    """A file such as nist.toml names a set of scenarios."""
    if word.lower() not in {contest.scenario.lower() for contest in present}:
        for kind in (KINDS[name] for name in sorted({c.kind for c in present} & KINDS.keys())):
            if word.lower() in named_scenarios(kind):
                return [scenario.name for scenario in find_scenarios(kind, [word])]
    return [word]


def _ranked_alone(results: Results) -> Iterator[str]:
    unranked = {(s.kind, s.name) for s in results.scenarios if not s.ranked}
    ciphers: dict[Contest, set[str]] = defaultdict(set)
    for row in results.results:
        if (row.kind, row.scenario) not in unranked:
            ciphers[Contest.of(row)].add(row.cipher)
    alone = defaultdict(list)
    for contest, (name, *rivals) in ciphers.items():
        if not rivals:
            alone[name].append(contest)
    for name, contests in alone.items():
        yield (
            f"{name} would be ranked alone in {described(contests)}, where no other file has a "
            "rival; measure one there, or leave that out with -p or -s"
        )
