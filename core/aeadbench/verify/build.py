# SPDX-License-Identifier: GPL-3.0-or-later
"""What every build must pass, whichever scenarios are asked for."""

from collections.abc import Sequence

from aeadbench.build.subject import Subject
from aeadbench.errors import BuildFailure
from aeadbench.model.vectors import Vector
from aeadbench.verify.scenario import verify_scenario
from aeadbench.verify.vectors import check_vectors


def verify_build(subject: Subject, vectors: Sequence[Vector]) -> None:
    check_vectors(subject.target, subject.driver, vectors)
    try:
        verify_scenario(subject.target, subject.driver, subject.build.sample)
    except BuildFailure as failure:
        raise failure.within(f"scenario {subject.build.sample.name}") from None
