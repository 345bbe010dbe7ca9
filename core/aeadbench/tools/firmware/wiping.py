# SPDX-License-Identifier: GPL-3.0-or-later
"""How deep the cipher's stack is, and whether anything secret is left there afterwards."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from aeadbench.errors import BuildFailure, Status
from aeadbench.kinds.aead.api import TAG
from aeadbench.kinds.aead.driver import AeadDriver
from aeadbench.kinds.base import flipped, wrong_answer
from aeadbench.model.operation import Call, Operation, Outcome, Run
from aeadbench.model.scenario import Scenario
from aeadbench.model.vectors import Fields
from aeadbench.sim.machine import Machine, Stop
from aeadbench.sim.target import Conditions, Target


@contextmanager
def _if_it_fits() -> Iterator[None]:
    try:
        yield
    except BuildFailure as failure:
        if failure.status is not Status.DOES_NOT_FIT:
            raise


def _send_receive_and_forge(driver: AeadDriver, run: Run, inputs: Fields) -> None:
    sealed = driver.exchange(run, inputs).outputs
    driver.accepts(run, inputs, {**sealed, TAG: flipped(sealed[TAG], 0)})


def cipher_depth(target: Target, driver: AeadDriver, scenarios: Iterable[Scenario]) -> int:
    """The most bytes of stack below a public function's frame, where its first call begins."""
    depths = [0]

    def runner(machine: Machine, _call: Call, cycle_limit: int) -> Stop:
        frame = before = 0
        while True:
            frame, before = before, machine.state.stack
            stop, event = machine.step()
            if stop is not Stop.NONE:
                return stop
            if event.depth:
                break
        stop = machine.run(cycle_limit)
        depths.append(machine.state.stack - frame)
        return stop

    for scenario in scenarios:
        with _if_it_fits():
            inputs = driver.inputs(scenario)
            _send_receive_and_forge(driver, lambda o: target.run(o, runner=runner), inputs)
    return max(depths)


def _left_behind(
    target: Target, driver: AeadDriver, scenario: Scenario, seed: int
) -> list[tuple[Outcome, bytes]]:
    """Each call with the free RAM after it. The seed changes the secrets and the masks alone."""
    left = []

    def run(operation: Operation) -> Outcome:
        outcome = target.run(operation, Conditions(random=seed))
        start = target.platform.memory.ram_start + len(outcome.lasting_ram)
        left.append(
            (outcome, target.machine.read(start, target.layout(operation).stack_top - start))
        )
        return outcome

    secrets = {name: driver.inputs(scenario, seed)[name] for name in driver.secret_inputs}
    _send_receive_and_forge(driver, run, {**driver.inputs(scenario), **secrets})
    return left


def check_wiping(target: Target, driver: AeadDriver, scenarios: Iterable[Scenario]) -> bool:
    """The stack must end up the same for two sets of secrets. Tells whether all other RAM does."""
    is_clean = True
    for scenario in scenarios:
        with _if_it_fits():
            runs = (_left_behind(target, driver, scenario, seed) for seed in (1, 2))
            for (outcome, stack), (other, other_stack) in zip(*runs, strict=True):
                if stack != other_stack:
                    raise wrong_answer(
                        f"{outcome.calls[0].call.symbol} left secrets on the stack at the lengths "
                        f"{scenario.name}; a stack that grows with the input cannot be wiped"
                    )
                is_clean &= outcome.lasting_ram == other.lasting_ram
    return is_clean
