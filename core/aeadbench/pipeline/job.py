# SPDX-License-Identifier: GPL-3.0-or-later
"""One build with its verification and measurements: a pure function of its job and its files."""

import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from aeadbench import paths
from aeadbench.build.dependencies import Dependencies
from aeadbench.build.other_processor import classify_failure
from aeadbench.build.subject import Build, Subject, open_subject
from aeadbench.cache import Cache, code_digest, digest, file_digest
from aeadbench.errors import BuildFailure, Status
from aeadbench.measure.figures import Figures, figures_of
from aeadbench.measure.timing.quick import quick_timing
from aeadbench.measure.walkthrough import vector_to_show, walk_through
from aeadbench.model.device import Device
from aeadbench.model.scenario import Scenario
from aeadbench.results.schema import BuildInfo, Row, Timing
from aeadbench.verify.scenario import (
    ALL_INPUTS,
    Verified,
    in_each_scenario,
    second_message,
    verify_scenario,
)
from aeadbench.verify.vectors import check_vectors, describe

T = TypeVar("T")

_WARNINGS_KEPT = 20


def simulator_digest(platform: Device) -> str:
    return digest(
        code_digest("."), platform, file_digest(paths.engine_library(platform.core.engine))
    )


@dataclass(frozen=True)
class Job:
    build: Build
    scenarios: tuple[Scenario, ...]
    simulator: str
    # The vector that scenario 0 shows, if the user chose one.
    vector: int | None = None


@dataclass(frozen=True)
class Done:
    rows: tuple[Row, ...]
    info: BuildInfo
    walkthrough: str | None
    # The cipher's sizes, for formats that leave them to the compiler.
    sizes: Mapping[str, int]
    dependencies: Dependencies
    repeatable: bool


def row_of(build: Build, scenario: Scenario, **fields: Any) -> Row:
    return Row(
        **build.key._asdict(),
        scenario=scenario.name,
        title=build.cipher.title,
        kind=build.cipher.kind,
        api=build.implementation.api,
        shares=build.implementation.shares,
        **{"language": build.implementation.language(build.platform)} | fields,
    )


class _Evaluation:
    def __init__(self, job: Job, subject: Subject, cache: Cache) -> None:
        self.job = job
        self.subject = subject
        self.cache = cache
        self.walkthrough: str | None = None

    def step(self, compute: Callable[[], T], *inputs: object) -> T:
        """Steps are cached by the program's content, so a run with other scenarios reuses them."""
        subject = self.subject
        build = subject.build
        program = (subject.image.digest, build.cipher.kind, build.implementation, subject.sizes)
        return self.cache.remember(digest("step", self.job.simulator, program, inputs), compute)

    def verified(self, scenario: Scenario, altered: Sequence[str]) -> Verified:
        return verify_scenario(self.subject.target, self.subject.driver, scenario, altered)

    def verify_build(self) -> None:
        subject = self.subject
        vectors, sample = subject.vectors, subject.build.kind.sample
        self.step(lambda: check_vectors(subject.target, subject.driver, vectors), vectors)
        try:
            self.step(lambda: self.verified(sample, ALL_INPUTS).first.outputs, "sample")
        except BuildFailure as failure:
            raise failure.within(f"scenario {sample.name}") from None

    @cached_property
    def timing(self) -> Timing:
        """Of the build as a whole, whichever of its functions a scenario calls."""
        try:
            return self.step(lambda: quick_timing(self.subject), "timing")
        except BuildFailure as failure:
            raise failure.within(f"scenario {self.subject.build.kind.sample.name}") from None

    def show_vector(self) -> None:
        subject = self.subject
        if subject.vectors:
            self.walkthrough = walk_through(subject, vector_to_show(subject, self.job.vector))

    def vector_figures(self) -> Figures:
        subject = self.subject
        if not subject.vectors:
            raise BuildFailure(Status.UNSUPPORTED, "there is no vector to show")
        vector = vector_to_show(subject, self.job.vector)
        first = subject.driver.exchange(subject.target.run, vector.inputs)
        second = second_message(subject.target, subject.driver, subject.build.kind.sample, first)
        figures = figures_of(subject, Verified(first, second))
        return replace(figures, notes=(f"Measured on {describe(vector)}.", *figures.notes))

    def figures(self, scenario: Scenario, altered: Sequence[str]) -> Figures:
        self.subject.build.cipher.require_defined(scenario)
        if scenario.shows_vector:
            return self.vector_figures()
        return self.step(
            lambda: figures_of(self.subject, self.verified(scenario, altered)), scenario, altered
        )

    def row(self, scenario: Scenario, figures: Figures | BuildFailure) -> Row:
        subject = self.subject
        if isinstance(figures, BuildFailure):
            return row_of(subject.build, scenario, status=figures.status, message=figures.message)
        notes = self.step(lambda: subject.driver.notes(scenario), "notes", scenario)
        return row_of(
            subject.build,
            scenario,
            status=Status.OK,
            language=subject.program.language,
            verified=bool(subject.vectors),
            timing=self.timing,
            payload_bytes=subject.plain_driver.payload_bytes(scenario) or None,
            **vars(figures) | {"notes": notes + figures.notes},
        )

    def rows(self) -> tuple[Row, ...]:
        scenarios = self.job.scenarios
        if any(scenario.shows_vector for scenario in scenarios):
            self.show_vector()
        self.verify_build()
        measured = in_each_scenario(scenarios, self.figures)
        return tuple(self.row(scenario, measured[scenario]) for scenario in scenarios)


def _build_info(subject: Subject) -> BuildInfo:
    program, home = subject.program, subject.build.implementation.directory

    def portable(command: Sequence[str]) -> str:
        line = shlex.join((Path(command[0]).name, *command[1:]))
        line = line.replace(str(program.cache.directory), "{cache}")
        return line.replace(f"{paths.ROOT}/", "{aeadbench}/")

    commands = [compiled.command for compiled in program.compiled] + [program.link_command]

    def name(file: Path) -> str:
        is_ours = file.is_relative_to(paths.AEAD)
        return (
            f"{{aeadbench}}/{file.relative_to(paths.ROOT)}"
            if is_ours
            else os.path.relpath(file, home)
        )

    known = program.dependencies
    sources = {name(file): known[str(file)] or "" for file in program.own_files}
    return BuildInfo(
        **subject.build.key._asdict(),
        commands=tuple(portable(command) for command in commands if command),
        sources=dict(sorted(sources.items())),
        warnings=program.warnings[:_WARNINGS_KEPT],
    )


def run_job(job: Job, cache: Cache) -> Done:
    with open_subject(job.build, cache) as subject:
        evaluation = _Evaluation(job, subject, cache)
        repeatable = True
        try:
            rows = evaluation.rows()
        except BuildFailure as raised:
            failure = classify_failure(subject, raised)
            repeatable = failure.repeatable
            verdict = {"status": failure.status, "message": failure.message}
            rows = tuple(row_of(job.build, scenario, **verdict) for scenario in job.scenarios)
        return Done(
            rows=rows,
            info=_build_info(subject),
            walkthrough=evaluation.walkthrough,
            sizes=subject.sizes if any(row.cycles for row in rows) else {},
            dependencies=subject.program.dependencies,
            repeatable=repeatable,
        )
