# SPDX-License-Identifier: GPL-3.0-or-later
"""The checks at a scenario's own lengths, where no known answer exists."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from aeadbench.errors import BuildFailure
from aeadbench.host.device import Host
from aeadbench.kinds.base import Driver, Exchange
from aeadbench.model.operation import Operation, Outcome
from aeadbench.model.scenario import Scenario
from aeadbench.sim.target import ZEROS, Target
from aeadbench.verify.garbage import check_garbage, explained
from aeadbench.verify.influence import check_blocks

T = TypeVar("T")

# Up to this many bytes the checks are cheap, and every scenario gets some.
SHORT_BYTES = 128
# The instructions that may go into changing the blocks of one input, where vectors are as long
# and where they are not.
BUDGET, _BUDGET_BEYOND_VECTORS = 1_000_000, 2_000_000
_EARLIER_MESSAGE_SEED = 1

# The inputs that a scenario has at their longest, and whose blocks are changed there.
Altered = tuple[str, ...]


@dataclass(frozen=True)
class Verified:
    """One message, as the first after reset and as the second."""

    first: Exchange
    second: Exchange

    @property
    def executed(self) -> int:
        return self.first.executed | self.second.executed


def _best_for(name: str, scenarios: Sequence[Scenario]) -> Scenario:
    """Where an input is longest, in a scenario with all outputs if one is over half as long."""
    longest = max(scenario.lengths.get(name, 0) for scenario in scenarios)

    def merit(scenario: Scenario) -> tuple[bool, int]:
        length = scenario.lengths.get(name, 0)
        return not scenario.omitted and 2 * length > longest, length

    return max(scenarios, key=merit)


def _inputs_to_alter(scenarios: Sequence[Scenario]) -> dict[Scenario, Altered]:
    names = {name for scenario in scenarios for name in scenario.lengths}
    best = {name: _best_for(name, scenarios) for name in names}
    return {
        s: tuple(name for name, length in s.lengths.items() if length and best[name] == s)
        for s in scenarios
    }


def in_each_scenario(
    scenarios: Sequence[Scenario], attempt: Callable[[Scenario, Altered], T]
) -> dict[Scenario, T | BuildFailure]:
    """What `attempt` gives for each scenario and the inputs to alter in it, or why it cannot run.

    Being too long is a fact about one scenario, whose checks then pass to the next longest. A wrong
    build is wrong in all, and raises.
    """
    outcomes: dict[Scenario, T | BuildFailure] = {}
    tried: dict[Scenario, Altered] = {}
    while True:
        among = [s for s in scenarios if not isinstance(outcomes.get(s), BuildFailure)]
        wanted = _inputs_to_alter(among)
        if not (pending := [s for s in wanted if tried.get(s) != wanted[s]]):
            return outcomes
        tried |= wanted
        for scenario in pending:
            try:
                outcomes[scenario] = attempt(scenario, wanted[scenario])
            except BuildFailure as failure:
                if failure.status.is_failure:
                    raise failure.within(f"scenario {scenario.name}") from None
                outcomes[scenario] = failure


def earlier_operations(
    target: Target | Host, driver: Driver, scenario: Scenario
) -> dict[str, Operation]:
    """For each side, what it did before the message that is measured."""
    other_inputs = driver.inputs(scenario, _EARLIER_MESSAGE_SEED)
    others = driver.exchange(target.run, other_inputs, scenario.omitted).outcomes
    return {outcome.operation.direction: outcome.operation for outcome in others}


def second_message(
    target: Target | Host, driver: Driver, scenario: Scenario, first: Exchange
) -> Exchange:
    """The same message after another, with another key, so that no work can be kept from it."""
    if isinstance(target, Host) or not any(outcome.left_traces for outcome in first.outcomes):
        return first
    earlier = earlier_operations(target, driver, scenario)

    def run_second(operation: Operation) -> Outcome:
        return target.run(operation, after=[earlier[operation.direction]])

    try:
        second = driver.exchange(run_second, first.inputs, scenario.omitted, expected=first.outputs)
    except BuildFailure as failure:
        raise failure.within("as the second message after reset") from None
    if not scenario.omitted:
        return second
    # The earlier message never reached the calls that would have freed its heap.
    pairs = zip(second.outcomes, first.outcomes, strict=True)
    return replace(second, outcomes=tuple(replace(own, heap=alone.heap) for own, alone in pairs))


def checked_exchange(
    target: Target | Host, driver: Driver, scenario: Scenario, fillings: Sequence[int] = ()
) -> Exchange:
    """The scenario's message, which must come out the same under each filling of the memory."""
    attempt = partial(driver.exchange, inputs=driver.inputs(scenario), omitted=scenario.omitted)
    try:
        exchange = attempt(target.run)
    except BuildFailure as failure:
        raise explained(target, attempt, failure) from None
    check_garbage(target, attempt, exchange, fillings)
    return exchange


def verify_scenario(
    target: Target | Host,
    driver: Driver,
    scenario: Scenario,
    altered: Altered = (),
    unknown: Altered = (),
) -> Verified:
    """`unknown` are the inputs that are longer than in any vector, which calls for more care."""
    is_short, is_exposed = scenario.total_bytes <= SHORT_BYTES, bool({*altered} & {*unknown})
    fillings = (ZEROS,) if is_short or is_exposed else ()
    whole = first = checked_exchange(target, driver, scenario, fillings)
    driver.check(target, first, thorough=False)
    if scenario.omitted and altered:
        whole = driver.exchange(target.run, first.inputs)
    for name in scenario.lengths:
        if name in altered:
            budget = _BUDGET_BEYOND_VECTORS if name in unknown else BUDGET
            check_blocks(target, driver, whole, name, 3, budget)
        elif is_short and not scenario.omitted:
            check_blocks(target, driver, whole, name, 1, 0)
    return Verified(first, second_message(target, driver, scenario, first))
