# SPDX-License-Identifier: GPL-3.0-or-later
"""Whether an answer depends on the messages before it."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from aeadbench.errors import BuildFailure, Status
from aeadbench.kinds.base import CallTarget, Driver, Exchange, Forging, flipped, wrong_answer
from aeadbench.model.operation import Operation, Outcome, Run
from aeadbench.model.scenario import Scenario
from aeadbench.model.vectors import Fields

_REPEATS, _FORGERY_AFTER = 6, 4
_ORDINALS = dict(enumerate(("first", "second", "third", "fourth", "fifth"), 1))


def _forgery(driver: Driver, exchange: Exchange) -> Operation | None:
    return next((t.operation for t in driver.trials(exchange, Forging.FEW) if t.remark), None)


def _check_verdicts(driver: Driver, run: Run, forgery: Operation, genuine: Operation) -> None:
    function, last = forgery.calls[-1].symbol, len(forgery.calls) - 1
    if driver.verdict(run(forgery), last):
        raise wrong_answer(f"{function} accepted a changed tag that followed a right one")
    if not driver.verdict(run(genuine), last):
        raise wrong_answer(f"{function} rejected a right tag that followed a changed one")


def run_in_turn(
    target: CallTarget,
    driver: Driver,
    messages: Iterable[tuple[str, Fields, Fields]],
    omitted: Collection[str] = (),
    one_device: bool = False,
) -> int:
    """Exchange messages with no reset between them, and give the instructions that ran.

    Each has a description, inputs and the right outputs. A forgery follows the fourth. The
    sides have a device each, or share `one_device`.
    """
    latest: dict[str, Outcome] = {}
    executed = 0

    def run(operation: Operation) -> Outcome:
        device = "" if one_device else operation.direction
        carry_out = partial(target.follow, latest[device]) if device in latest else target.run
        latest[device] = carry_out(operation)
        return latest[device]

    for number, (description, inputs, outputs) in enumerate(messages, 1):
        try:
            exchange = driver.exchange(run, inputs, omitted, outputs)
            executed |= exchange.executed
            if number == _FORGERY_AFTER and not omitted and (forgery := _forgery(driver, exchange)):
                _check_verdicts(driver, run, forgery, exchange.outcomes[-1].operation)
        except BuildFailure as failure:
            # Code that never frees its heap runs out of it, which is no wrong answer.
            if failure.status is Status.DOES_NOT_FIT:
                break
            which = f"the {_ORDINALS[number]} message" if number in _ORDINALS else "a later message"
            raise failure.within(f"as {which} after reset, {description}") from None
    return executed


def _related_inputs(driver: Driver, scenario: Scenario) -> Iterator[tuple[str, Fields]]:
    """Code that keeps work from one message for the next goes wrong where the two are alike."""
    inputs = driver.inputs(scenario)
    for _ in range(_REPEATS):
        yield "with the same inputs each time", inputs
    other = driver.inputs(scenario, seed=1)
    for name, size in driver.input_sizes(scenario).items():
        inputs = {**inputs, name: other[name]}
        yield f"with only another {name}", inputs
        for position in range(size) if name in driver.fixed_inputs else ():
            inputs = {**inputs, name: flipped(inputs[name], position)}
            yield f"with only another byte {position} of the {name}", inputs
    # A variable that holds the last key starts as zeros.
    yield "with inputs of all zeros", {name: bytes(len(data)) for name, data in inputs.items()}


def check_history(
    target: CallTarget, driver: Driver, scenario: Scenario, exchange: Exchange
) -> None:
    """Each message gives what it gives right after a reset, as the scenario's `exchange` did."""
    forgery = _forgery(driver, exchange)
    outcomes = [*exchange.outcomes, *([target.run(forgery)] if forgery else [])]
    if not any(outcome.left_traces for outcome in outcomes):
        return
    messages = [
        (description, inputs, driver.exchange(target.run, inputs).outputs)
        for description, inputs in _related_inputs(driver, scenario)
    ]
    run_in_turn(target, driver, messages, scenario.omitted)
    run_in_turn(target, driver, messages[: _REPEATS + 1], scenario.omitted, one_device=True)
