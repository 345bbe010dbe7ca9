# SPDX-License-Identifier: GPL-3.0-or-later
"""Telling code for another processor from code that is broken."""

from dataclasses import replace

from aeadbench import paths
from aeadbench.build.assembly import mentions_a_processor
from aeadbench.build.subject import Subject, open_subject
from aeadbench.build.tools import Tools, find_tools
from aeadbench.errors import BuildFailure, PassingFailure, Status, UsageError
from aeadbench.model.cipher import LANGUAGES
from aeadbench.model.device import Device


def _installed_tools(platform: Device) -> Tools | None:
    try:
        return find_tools(platform)
    except UsageError:
        return None


def _builds(subject: Subject) -> bool:
    try:
        return bool(subject.image)
    except BuildFailure as failure:
        return failure.status is Status.DOES_NOT_FIT


def _builds_with(tools: Tools, subject: Subject) -> bool:
    # At another level, code might build for a reason that has nothing to do with the processor.
    option = subject.build.option.replace("-Oz", "-Os")
    build = replace(subject.build, tools=tools, option=option, flags=())
    with open_subject(build, subject.program.cache) as other:
        builds = _builds(other)
        subject.program.also_depends_on(other.program.dependencies)
    return builds


def _by_processor(subject: Subject, failure: BuildFailure) -> BuildFailure:
    build, program = subject.build, subject.program
    implementation = build.implementation
    is_declared = implementation.platforms is not None
    if failure.status is not Status.BUILD_ERROR or not failure.repeatable or is_declared:
        return failure
    if subject.is_linked:
        # What failed came after the build, and would fail on any processor.
        return failure
    if implementation.written_for:
        reason = f"written for {implementation.written_for}"
        return BuildFailure(
            Status.UNSUPPORTED, f"{reason}, and does not build here: {failure.message}"
        )
    sources = implementation.sources_for(build.platform)
    has_assembly = any(LANGUAGES[source.suffix] == "assembly" for source in sources)
    theirs = {*sources, *(file for file in program.own_files if paths.AEAD not in file.parents)}
    if not has_assembly and not mentions_a_processor(theirs):
        return failure
    others = [
        _installed_tools(p)
        for p in build.other_platforms
        if p.core.name != build.platform.core.name
    ]
    for tools in filter(None, others):
        if _builds_with(tools, subject):
            reason = f"has code that builds for {tools.platform.name} and not here"
            return BuildFailure(Status.UNSUPPORTED, f"{reason}: {failure.message}")
    # With another compiler installed, the verdict may change.
    return failure if all(others) else PassingFailure(failure.status, failure.message)


def classify_failure(subject: Subject, failure: BuildFailure) -> BuildFailure:
    """A build error is `unsupported` if the code is specific to another processor."""
    verdict, build = _by_processor(subject, failure), subject.build
    rejected = [unit.source for unit in subject.program.compiled if unit.content is None]
    others = [name for name in build.platform.core.toolchains if name != build.tools.name]
    is_assembly = any(LANGUAGES[source.suffix] == "assembly" for source in rejected)
    if verdict.status is Status.BUILD_ERROR and is_assembly and others:
        hint = f"assemblers differ, so try --toolchain {others[0]}"
        return type(verdict)(verdict.status, f"{verdict.message}; {hint}")
    return verdict
