# SPDX-License-Identifier: GPL-3.0-or-later
"""The results that ship in the package, in parts, so that a question reads only what it needs.

A kind's folder holds index.json, which is a results file without rows and builds. Below it, each
platform's folder holds a compressed JSON list of its builds, and one of each scenario's rows.
"""

import lzma
import shutil
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from aeadbench.errors import UsageError
from aeadbench.files import write_atomically
from aeadbench.paths import shown
from aeadbench.results.merge import merge
from aeadbench.results.parts import Contest, within
from aeadbench.results.schema import BuildInfo, Record, Results, Row
from aeadbench.results.store import read_results, write_results

_INDEX, _BUILDS = "index.json", "builds.json.xz"


def _rows_file(contest: Contest) -> Path:
    # Windows allows no colon in a file's name.
    name = contest.scenario.replace(":", "-")
    return Path(contest.kind, contest.platform, f"scenario-{name}.json.xz")


def write_reference(results: Results, folder: Path) -> None:
    """Replace what is stored of the kind of these results. The same results give the same bytes."""
    (kind,) = (kind.name for kind in results.kinds)
    parts: dict[Path, list[Record]] = defaultdict(list)
    for name in (platform.name for platform in results.platforms):
        parts[Path(kind, name, _BUILDS)] += (b for b in results.builds if b.platform == name)
    for row in results.results:
        parts[_rows_file(Contest.of(row))].append(row)
    shutil.rmtree(folder / kind, ignore_errors=True)
    for file, records in parts.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        text = "[" + ",\n".join(record.model_dump_json() for record in records) + "]\n"
        write_atomically(folder / file, lzma.compress(text.encode()))
    write_results(results.model_copy(update={"builds": (), "results": ()}), folder / kind / _INDEX)


@cache
def _list_of(record: Any) -> TypeAdapter[Any]:
    return TypeAdapter(list[record])


def _read(file: Path, record: type[Record]) -> Any:
    try:
        return _list_of(record).validate_json(lzma.decompress(file.read_bytes()))
    except (OSError, lzma.LZMAError, ValueError):
        raise UsageError(f"{shown(file)}: missing or damaged; install aeadbench again") from None


class Reference:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        files = sorted(folder.glob(f"*/{_INDEX}"))
        self._indices = {file.parent.name: read_results(file) for file in files}
        # In the order of tables. Each kind has all its scenarios on all its platforms.
        self.contests = [
            Contest(kind, platform.name, scenario.name)
            for kind, index in self._indices.items()
            for platform in index.platforms
            for scenario in index.scenarios
        ]

    def load(self, contests: Collection[Contest]) -> Results:
        wanted = [contest for contest in self.contests if contest in contests]
        kinds = {
            kind: self._of_kind(kind, [contest for contest in wanted if contest.kind == kind])
            for kind in dict.fromkeys(contest.kind for contest in wanted)
        }
        return next(iter(kinds.values())) if len(kinds) == 1 else merge(kinds)

    def _of_kind(self, kind: str, contests: Sequence[Contest]) -> Results:
        index = within(self._indices[kind], contests)
        folders = (self._folder / kind / platform.name for platform in index.platforms)
        builds = [build for folder in folders for build in _read(folder / _BUILDS, BuildInfo)]
        rows = [row for c in contests for row in _read(self._folder / _rows_file(c), Row)]
        # As a run orders them.
        rows.sort(key=lambda row: row.cipher)
        update = {"command": measuring(index), "builds": tuple(builds), "results": tuple(rows)}
        return index.model_copy(update=update)


def measuring(results: Results) -> tuple[str, ...]:
    """The arguments that measure every bundled primitive where these results of one kind were."""
    platforms = ",".join(platform.name for platform in results.platforms)
    scenarios = ",".join(scenario.name for scenario in results.scenarios)
    kind = results.kinds[0].name
    return ("run", f"--kind={kind}", f"--platform={platforms}", f"--scenario={scenarios}")
