# SPDX-License-Identifier: GPL-3.0-or-later
"""Known answers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from aeadbench.errors import BuildFailure, Status
from aeadbench.host.device import Host
from aeadbench.kinds.base import Driver, Exchange, wrong_answer
from aeadbench.model.operation import Run
from aeadbench.model.vectors import Vector
from aeadbench.sim.target import ONES, USUAL, ZEROS, Conditions, Target
from aeadbench.verify.evidence import Reach
from aeadbench.verify.garbage import explained
from aeadbench.verify.history import run_in_turn
from aeadbench.verify.selection import run_chosen, spread

_FILLINGS = (1, 2, ZEROS, 3, ONES)
_VECTORS_AS_LATER_MESSAGES = 4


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


def _attempt(driver: Driver, vector: Vector, omitted: Sequence[str], run: Run) -> Exchange:
    exchange = driver.exchange(run, vector.inputs, omitted, vector.outputs)
    if not omitted:
        driver.check_vector(run, exchange)
    return exchange


def _run_vector(
    target: Target | Host, driver: Driver, vector: Vector, conditions: Conditions
) -> Iterator[Exchange]:
    """With all outputs, and then through each shortcut."""
    _require_sizes(driver, vector)
    for words, omitted in {"": (), **driver.shortcuts}.items():
        attempt = partial(_attempt, driver, vector, omitted)
        try:
            yield attempt(partial(target.run, conditions=conditions))
        except BuildFailure as failure:
            cause = failure if conditions.misalignment else explained(target, attempt, failure)
            raise cause.within(f"{describe(vector, driver)} {words}".strip()) from None


def _count_rejected(run: Run, driver: Driver, invalid: Iterable[Vector]) -> int:
    """Each is run, since each may aim at another flaw."""
    rejected = 0
    for vector in invalid:
        _require_sizes(driver, vector)
        try:
            if driver.accepts(run, vector.inputs, vector.outputs):
                raise wrong_answer("it was accepted, but its file says that it must be rejected")
            rejected += 1
        except BuildFailure as failure:
            if failure.status is not Status.DOES_NOT_FIT:
                raise failure.within(describe(vector, driver)) from None
    return rejected


def check_vectors(
    target: Target | Host,
    driver: Driver,
    vectors: Sequence[Vector],
    conditions: Conditions = USUAL,
    every: bool = False,
) -> Reach:
    """Run every vector, or a choice of them. One that is too long for the RAM is left out."""
    invalid, vectors = [v for v in vectors if not v.is_valid], [v for v in vectors if v.is_valid]
    passed: list[Vector] = []
    too_long: list[BuildFailure] = []
    executed, left_traces = 0, False

    def run(index: int) -> int:
        nonlocal executed, left_traces
        varied = replace(conditions, garbage=_FILLINGS[index % len(_FILLINGS)])
        try:
            exchanges = list(_run_vector(target, driver, vectors[index], varied))
        except BuildFailure as failure:
            if failure.status is not Status.DOES_NOT_FIT:
                raise
            too_long.append(failure)
            return 0
        passed.append(vectors[index])
        for exchange in exchanges:
            executed |= exchange.executed
            left_traces |= any(outcome.left_traces for outcome in exchange.outcomes)
        return sum(exchange.instructions for exchange in exchanges)

    names = [name for v in vectors[:1] for name in v.inputs if name not in driver.fixed_inputs]
    if every:
        for index in range(len(vectors)):
            run(index)
    else:
        run_chosen(vectors, names, run)
    if too_long and not passed:
        raise too_long[0]
    # Later messages are the ones that are measured, and they may take other paths than a first.
    if left_traces:
        later = spread(passed, _VECTORS_AS_LATER_MESSAGES)
        messages = [(describe(v, driver), v.inputs, v.outputs) for v in (later[-1], *later)]
        for omitted in ((), *driver.shortcuts.values()):
            executed |= run_in_turn(target, driver, messages, omitted)
    longest = max((sum(len(v.inputs[name]) for name in names) for v in passed), default=0)
    longest_of = {name: max(len(v.inputs[name]) for v in passed) for name in names}
    rejected = _count_rejected(partial(target.run, conditions=conditions), driver, invalid)
    return Reach(len(passed) + rejected, longest, longest_of, executed, rejected)
