# SPDX-License-Identifier: GPL-3.0-or-later
"""Setting a fresh run among stored results of other ciphers."""

import shlex
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from aeadbench.files import warn
from aeadbench.results.merge import PLATFORM_LABELS, difference, merge
from aeadbench.results.parts import contests_of, described, of_builds, within
from aeadbench.results.schema import Record, Results

R = TypeVar("R", bound=Record)

# Marks a stored cipher or toolchain whose name the run uses for something else.
_STORED = "@reference"
_OTHERS = "reports/others"
# The flags of a run that choose where and how, as opposed to what.
_CONDITIONS = ("--kind=", "--platform=", "--scenario=", "--toolchain=", "--opt=")


def among(own: Results, stored: Results, files: Sequence[str]) -> Results:
    """The run's rows, and those from the `files` with which they can be compared."""
    name = " with ".join(files)
    stored = _comparable(own, stored)
    stored = _without_namesakes(own, stored, name)
    met = contests_of(stored)
    ranked = {scenario.name for scenario in own.scenarios if scenario.ranked}
    alone = {contest for contest in contests_of(own) - met if contest.scenario in ranked}
    stored = within(stored, met)
    complaints = list(_other_compilers(own, stored, name))
    if alone:
        names = ", ".join(cipher.name for cipher in own.ciphers)
        complaints.append(
            f"{name} has nothing to compare with in {described(alone)}, so {names} would be "
            "ranked alone there"
        )
    if complaints:
        conditions = (word for word in own.command if word.startswith(_CONDITIONS))
        command = shlex.join(["aeadbench", "run", *conditions, "-o", _OTHERS])
        for complaint in complaints:
            warn(complaint)
        warn(f"to measure the others here, run `{command}`, and then use --against {_OTHERS}")
    both = merge({"this run": own, name: _with_own_toolchains(own, stored)}) if met else own
    return both.model_copy(update={"command": (*own.command, *(f"--against={f}" for f in files))})


def _comparable(own: Results, stored: Results) -> Results:
    """On the same devices, at the same lengths and optimisation levels, and without failures."""
    devices = {p.name: p for p in own.platforms}
    scenarios = {(s.kind, s.name): s for s in own.scenarios}
    other_devices = {
        p.name for p in stored.platforms if difference(p, devices[p.name], PLATFORM_LABELS)
    }
    other_lengths = {
        s.name
        for s in stored.scenarios
        if difference(s, scenarios[s.kind, s.name], {"description"})
    }
    contests = {
        contest
        for contest in contests_of(stored)
        if contest.platform not in other_devices and contest.scenario not in other_lengths
    }
    levels = {(row.platform, row.level) for row in own.results}
    failed = {row.identity for row in stored.results if row.status.is_failure}
    return of_builds(
        within(stored, contests).model_copy(update={"problems": ()}),
        lambda build: (build.platform, build.level) in levels and build.identity not in failed,
    )


def _sources(results: Results, cipher: str) -> dict[tuple[str, str], str]:
    builds = (build for build in results.builds if build.cipher == cipher)
    return {(b.implementation, file): digest for b in builds for file, digest in b.sources.items()}


def _without_namesakes(own: Results, stored: Results, name: str) -> Results:
    """The same cipher gives way to its fresh builds. Other code of that name stays, renamed."""
    sizes = {cipher.name: cipher.sizes for cipher in stored.ciphers}
    others = set()
    for cipher in (cipher for cipher in own.ciphers if cipher.name in sizes):
        mine, theirs = _sources(own, cipher.name), _sources(stored, cipher.name)
        agree = [mine[file] == theirs[file] for file in mine.keys() & theirs.keys()]
        if not (agree and all(agree) and cipher.sizes == sizes[cipher.name]):
            others.add(cipher.name)
            warn(f"{name} has other code called {cipher.name}, shown as {cipher.name}{_STORED}")
    fresh = {(row.cipher, row.user_flags) for row in own.results if row.cipher not in others}
    stored = of_builds(stored, lambda build: (build.cipher, build.user_flags) not in fresh)
    return stored.model_copy(
        update={
            "ciphers": _marked(stored.ciphers, lambda c: c.name in others, "name", "title"),
            "builds": _marked(stored.builds, lambda b: b.cipher in others, "cipher"),
            "results": _marked(stored.results, lambda r: r.cipher in others, "cipher", "title"),
        }
    )


def _other_compilers(own: Results, stored: Results, name: str) -> Iterator[str]:
    for tools in own.toolchains:
        theirs = [t for t in stored.toolchains if t.platform == tools.platform]
        if theirs and tools not in theirs:
            yield (
                f"the compilers differ on {tools.platform}, which alone can change a ranking: "
                f"{tools.compiler} with {tools.linker} here, and "
                f"{theirs[0].compiler} with {theirs[0].linker} in {name}"
            )


def _with_own_toolchains(own: Results, stored: Results) -> Results:
    """So that every report still says which version of a compiler built what."""
    taken = {(tools.platform, tools.name) for tools in own.toolchains}
    clash = taken & {(t.platform, t.name) for t in stored.toolchains if t not in own.toolchains}
    tools = _marked(stored.toolchains, lambda t: (t.platform, t.name) in clash, "name")
    builds = _marked(stored.builds, lambda b: (b.platform, b.toolchain) in clash, "toolchain")
    rows = _marked(stored.results, lambda r: (r.platform, r.toolchain) in clash, "toolchain")
    return stored.model_copy(update={"toolchains": tools, "builds": builds, "results": rows})


def _marked(records: Sequence[R], where: Callable[[R], bool], *fields: str) -> tuple[R, ...]:
    def mark(record: R) -> R:
        texts = {field: text for field in fields if (text := getattr(record, field))}
        return record.model_copy(update={field: text + _STORED for field, text in texts.items()})

    return tuple(mark(record) if where(record) else record for record in records)
