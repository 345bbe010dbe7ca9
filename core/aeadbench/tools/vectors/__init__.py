# SPDX-License-Identifier: GPL-3.0-or-later
"""A known-answer file, computed by a build."""

from dataclasses import replace

from aeadbench.build.spec import Build
from aeadbench.build.subject import open_subject
from aeadbench.cache import Cache
from aeadbench.errors import UsageError
from aeadbench.find.ciphers import Selection
from aeadbench.model.vectors import format_records
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.tools.single import choose_build
from aeadbench.verify.scenario import verify_scenario


def build_for_answers(selection: Selection, choices: BuildChoices) -> Build:
    """A build on the first platform that can make one, those with the most RAM first."""
    platforms = sorted(choices.devices.select(choices.platforms), key=lambda p: -p.memory.ram_bytes)
    builds, errors = [], []
    for platform in platforms:
        try:
            builds.append(
                choose_build(selection, replace(choices, platforms=(platform.name,)), False)
            )
        except UsageError as error:
            errors.append(error)
        else:
            if builds[-1].implementation.supports(platform):
                break
    if not builds:
        raise errors[0]
    return builds[-1]


def known_answers(build: Build, nist: bool = False) -> str:
    """A few dozen vectors around block boundaries, or else those of NIST's generator.

    The build must first pass the checks that need no known answer.
    """
    records = []
    with open_subject(build, Cache.open()) as subject:
        verify_scenario(subject.target, subject.driver, build.sample)
        for seed, scenario in enumerate(build.kind.vector_scenarios(nist), 1):
            inputs = subject.driver.inputs(build.cipher.shortened(scenario), seed)
            if nist:
                inputs = {name: bytes(i % 256 for i in range(len(v))) for name, v in inputs.items()}
            exchange = subject.driver.exchange(subject.target.run, inputs)
            records.append(build.kind.vector_record(exchange))
    return format_records(records)
