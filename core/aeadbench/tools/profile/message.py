# SPDX-License-Identifier: GPL-3.0-or-later
"""The profile of a message, under the checks and conditions of its measurement."""

from aeadbench.build.subject import Subject
from aeadbench.measure.glue import charges_of
from aeadbench.model.operation import Outcome
from aeadbench.sim.recorder import Profile, Recorder
from aeadbench.sim.target import Runner, run_at_full_speed
from aeadbench.tools.message import Message
from aeadbench.verify.scenario import earlier_operations, verify_scenario


def _replayed(
    subject: Subject, message: Message, side: str | None, first: bool, runner: Runner
) -> list[Outcome]:
    target, driver = subject.target, subject.driver
    outcomes = message.exchange(driver, target.run).outcomes
    is_second = not first and any(outcome.left_traces for outcome in outcomes)
    earlier = earlier_operations(target, driver, message.scenario) if is_second else {}
    return [
        target.run(
            operation, runner=runner, after=[earlier[operation.direction]] if earlier else []
        )
        for operation in (outcome.operation for outcome in outcomes)
        if side in (None, operation.direction)
    ]


def profile_message(
    subject: Subject, message: Message, side: str | None = None, *, first: bool = False
) -> Profile:
    """Both sides unless one is named, and as the second message after reset unless `first`."""
    scenario, recorder = message.scenario, Recorder(subject.target)
    verify_scenario(subject.target, subject.driver, scenario)
    _replayed(subject, message, side, first, recorder)
    return recorder.profile()


def glue_cycles(subject: Subject, message: Message, side: str | None, *, first: bool) -> int:
    """The cycles of that profile that results leave out."""
    charges = charges_of(subject)
    outcomes = _replayed(subject, message, side, first, run_at_full_speed)
    return sum(whole.cycles - charges.outcome(whole).cycles for whole in outcomes)
