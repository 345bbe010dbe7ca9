# SPDX-License-Identifier: GPL-3.0-or-later
"""One build of a cipher: compiled, linked and loaded into its device."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from aeadbench.build.compiled import CompiledBuild, compile_build
from aeadbench.build.other_processor import classify_failure
from aeadbench.build.program import Program
from aeadbench.build.spec import Build
from aeadbench.cache import Cache
from aeadbench.errors import BuildFailure, Status
from aeadbench.sim.image import Image
from aeadbench.sim.target import Target

# A call may be this many times slower, per byte, than a short message before it counts as endless.
_SLOWDOWN_ALLOWED = 4


@dataclass(frozen=True)
class Subject(CompiledBuild):
    image: Image
    target: Target


def build_subject(build: Build, program: Program) -> Subject:
    """Compile, link and load. None of the cipher's code runs yet."""
    try:
        compiled = compile_build(build, program)
        image = program.image(compiled.driver.symbols.values())
    except BuildFailure as failure:
        raise classify_failure(build, program, failure) from None
    return Subject(**vars(compiled), image=image, target=Target(build.platform, image))


def calibrate(subject: Subject) -> Subject:
    """Find by trial a cycle limit that suits the cipher, and the calls that need least RAM."""
    target, driver, sample = subject.target, subject.driver, subject.build.sample
    try:
        cycles = target.run(driver.first_operation(driver.inputs(sample))).cycles
    except BuildFailure as failure:
        # Any other failure comes again, at a vector, which says more.
        if failure.status is Status.TIMEOUT:
            raise
    else:
        target.cycles_per_byte = _SLOWDOWN_ALLOWED * cycles // max(sample.total_bytes, 1)
    return replace(subject, driver=driver.with_least_ram(target.run, subject.build.cipher))


@contextmanager
def open_subject(build: Build, cache: Cache) -> Iterator[Subject]:
    with Program(build.recipe, cache) as program:
        yield calibrate(build_subject(build, program))
