# SPDX-License-Identifier: GPL-3.0-or-later
"""Known answers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from aeadbench.errors import BuildFailure, Status
from aeadbench.host.device import Host
from aeadbench.kinds.base import Driver, Exchange, wrong_answer
from aeadbench.model.operation import Run
from aeadbench.model.vectors import Vector
from aeadbench.sim.target import USUAL, Conditions, Target
from aeadbench.verify.garbage import explained

VECTORS_BEFORE_MEASURING = 64
_GARBAGE_SEEDS = 8


def spread(vectors: Sequence[Vector], count: int = VECTORS_BEFORE_MEASURING) -> tuple[Vector, ...]:
    """All the vectors, or as many as `count` at even steps from the first to the last."""
    if len(vectors) <= count:
        return tuple(vectors)
    return tuple(vectors[i * (len(vectors) - 1) // (count - 1)] for i in range(count))


def describe(vector: Vector, driver: Driver) -> str:
    lengths = [
        f"{len(data)} byte{'s' * (len(data) != 1)} of {name}"
        for name, data in vector.inputs.items()
        if name not in driver.fixed_inputs
    ]
    return f"vector {vector.number} ({', '.join([vector.origin, *lengths])})"


def _require_sizes(driver: Driver, vector: Vector) -> None:
    """Where the compiler gives the sizes, no reader could hold the vectors against them."""
    for name, size in driver.fixed_inputs.items():
        if len(vector.inputs[name]) != size:
            raise wrong_answer(
                f"{describe(vector, driver)} has a {name} of {len(vector.inputs[name])} bytes, "
                f"and the implementation takes {size}"
            )


def _attempt(driver: Driver, vector: Vector, run: Run) -> Exchange:
    exchange = driver.exchange(run, vector.inputs, expected=vector.outputs)
    driver.check_vector(run, exchange)
    return exchange


def check_vectors(
    target: Target | Host, driver: Driver, vectors: Sequence[Vector], conditions: Conditions = USUAL
) -> int:
    """The number of vectors that passed. One that is too long for the device's RAM is left out."""
    passed, too_long = 0, None
    for index, vector in enumerate(vectors):
        _require_sizes(driver, vector)
        attempt = partial(_attempt, driver, vector)
        varied = replace(conditions, garbage=1 + index % _GARBAGE_SEEDS)
        try:
            attempt(partial(target.run, conditions=varied))
        except BuildFailure as failure:
            if failure.status is Status.DOES_NOT_FIT:
                too_long = too_long or failure
                continue
            cause = failure
            if isinstance(target, Target) and not conditions.misalignment:
                cause = explained(target, attempt, failure)
            raise cause.within(describe(vector, driver)) from None
        passed += 1
    if too_long and not passed:
        raise too_long
    return passed
