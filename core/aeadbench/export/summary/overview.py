# SPDX-License-Identifier: GPL-3.0-or-later
"""The rankings of one kind, seen together."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from aeadbench.rank import BuildFigures, Entry, Ranking


@dataclass(frozen=True)
class Overview:
    rankings: Sequence[Ranking]
    # By name and then by scenario. Those ranked in most scenarios come first, then by mean FOM.
    entries: Mapping[str, Mapping[str, Entry]]

    @classmethod
    def of(cls, rankings: Sequence[Ranking]) -> "Overview":
        entries: dict[str, dict[str, Entry]] = {}
        for ranking in rankings:
            for entry in ranking.entries:
                entries.setdefault(entry.name, {})[ranking.scenario.name] = entry

        def merit(name: str) -> tuple[int, float]:
            foms = [entry.fom for entry in entries[name].values() if entry.fom is not None]
            return -len(foms), round(fmean(foms or [0]), 9)

        return cls(rankings, {name: entries[name] for name in sorted(entries, key=merit)})

    def first(self, name: str) -> Entry:
        """For what is the same in every scenario."""
        return next(iter(self.entries[name].values()))

    def builds(self, name: str) -> Iterator[BuildFigures]:
        return (build for entry in self.entries[name].values() for build in entry.picks.values())

    def noun(self, count: int = 1) -> str:
        ranking = self.rankings[0]
        noun = "implementation" if ranking.entries[0].implementation else ranking.kind.noun
        return noun + "s" * (count != 1)

    def best(self, standing: str | None = None) -> dict[str, dict[str, Entry]]:
        """Those that lead a scenario, alone or in a tie, among all or among one standing."""
        found: dict[str, dict[str, Entry]] = {}
        for ranking in self.rankings:
            among = [e for e in ranking.entries if e.rank and standing in (None, e.about.standing)]
            for entry in among:
                if entry.rank == among[0].rank:
                    found.setdefault(entry.name, {})[ranking.scenario.name] = entry
        return {name: found[name] for name in self.entries if name in found}

    def most_wanted(self, count: int, keep: Collection[str]) -> list[str]:
        """So many names, in order. A cipher without a standing is likely to be the user's own."""
        ciphers = {name: self.first(name) for name in self.entries}
        wanted = [
            *list(self.best())[:1],
            *(name for name, entry in ciphers.items() if entry.cipher in keep),
            *list(self.best("standard"))[:1],
            *(ranking.baseline.name for ranking in self.rankings if ranking.baseline),
            *self.best(),
            *(name for name, entry in ciphers.items() if not entry.about.standing),
            *ciphers,
        ]
        chosen = list(dict.fromkeys(wanted))[:count]
        return [name for name in ciphers if name in chosen]
