# SPDX-License-Identifier: GPL-3.0-or-later
"""One build with its verification and measurements: a pure function of its job and its files."""

import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from aeadbench import paths
from aeadbench.build.dependencies import Dependencies
from aeadbench.build.program import Program
from aeadbench.build.spec import Build
from aeadbench.build.subject import Subject, build_subject, calibrate
from aeadbench.cache import Cache, code_digest, digest, file_digest
from aeadbench.errors import BuildFailure, Status
from aeadbench.measure.figures import Figures, figures_of
from aeadbench.measure.timing.quick import quick_timing
from aeadbench.measure.walkthrough import vector_figures, walk_through
from aeadbench.model.device import Device
from aeadbench.model.scenario import Scenario
from aeadbench.model.vectors import Vector
from aeadbench.results.schema import BuildInfo, Row, Timing
from aeadbench.verify.build import check_properties
from aeadbench.verify.evidence import Reach
from aeadbench.verify.scenario import (
    Altered,
    in_each_scenario,
    verify_scenario,
)
from aeadbench.verify.vectors import check_vectors

T = TypeVar("T")

_WARNINGS_KEPT = 20
_PLACES_NAMED = 3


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


def _remembered(subject: Subject, job: Job, step: Callable[..., T], *inputs: object) -> T:
    """Steps are cached by the program's content, so a run with other scenarios reuses them."""
    build = subject.build
    program = subject.image.digest, build.cipher.kind, build.implementation, subject.driver.sizes
    key = digest(
        step.__name__,
        job.simulator,
        program,
        build.cipher.limits,
        build.cipher.ignored_bits,
        inputs,
    )
    return subject.program.cache.remember(key, lambda: step(subject, *inputs))


def _verify(subject: Subject, vectors: Sequence[Vector]) -> Reach:
    reach = check_vectors(subject.target, subject.driver, vectors)
    check_properties(subject.target, subject.driver, subject.build)
    return reach


def _figures(subject: Subject, scenario: Scenario, altered: Altered, unknown: Altered) -> Figures:
    subject.build.cipher.require_defined(scenario)
    verified = verify_scenario(subject.target, subject.driver, scenario, altered, unknown)
    return figures_of(subject, verified)


def _row(
    subject: Subject, scenario: Scenario, figures: Figures, reach: Reach, timing: Timing
) -> Row:
    gaps = reach.gaps(subject, scenario, figures.executed, _PLACES_NAMED)
    return row_of(
        subject.build,
        scenario,
        status=Status.OK,
        language=subject.program.language,
        verified=bool(reach.vectors),
        evidence=reach.evidence(figures.executed),
        timing=timing,
        payload_bytes=subject.driver.payload_bytes(scenario) or None,
        **vars(figures) | {"notes": (*subject.driver.notes(scenario), *figures.notes, *gaps)},
    )


def _failed(build: Build, scenario: Scenario, failure: BuildFailure) -> Row:
    return row_of(build, scenario, status=failure.status, message=failure.message)


def _measure(subject: Subject, job: Job, reach: Reach) -> tuple[Row, ...]:
    """Each scenario's message passes the checks at its own lengths before it is counted."""

    def figures(scenario: Scenario, altered: Altered) -> Figures:
        if scenario.shows_vector:
            return vector_figures(subject, job.vector)
        return _remembered(subject, job, _figures, scenario, altered, reach.too_long(scenario))

    measured = in_each_scenario(job.scenarios, figures)
    timing = _remembered(subject, job, quick_timing)
    return tuple(
        _failed(job.build, scenario, outcome)
        if isinstance(outcome := measured[scenario], BuildFailure)
        else _row(subject, scenario, outcome, reach, timing)
        for scenario in job.scenarios
    )


def _build_info(build: Build, program: Program) -> BuildInfo:
    home = build.implementation.directory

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
        **build.key._asdict(),
        kind=build.cipher.kind,
        commands=tuple(portable(command) for command in commands if command),
        sources=dict(sorted(sources.items())),
        warnings=program.warnings[:_WARNINGS_KEPT],
    )


def run_job(job: Job, cache: Cache) -> Done:
    """Build, verify, measure. A failure on the way becomes the status of every row."""
    walkthrough, sizes, repeatable = None, {}, True
    with Program(job.build.recipe, cache) as program:
        try:
            subject = calibrate(build_subject(job.build, program))
            if subject.vectors and any(scenario.shows_vector for scenario in job.scenarios):
                walkthrough = walk_through(subject, job.vector)
            reach = _remembered(subject, job, _verify, subject.vectors)
            rows, sizes = _measure(subject, job, reach), dict(subject.driver.sizes)
        except BuildFailure as failure:
            rows = tuple(_failed(job.build, scenario, failure) for scenario in job.scenarios)
            repeatable = failure.repeatable
        info = _build_info(job.build, program)
        return Done(rows, info, walkthrough, sizes, program.dependencies, repeatable)
