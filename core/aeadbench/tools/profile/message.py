# SPDX-License-Identifier: GPL-3.0-or-later
"""The profile of a message, under the checks and conditions of its measurement."""

from aeadbench.build.subject import Subject
from aeadbench.measure.glue import charges_of
from aeadbench.sim.recorder import Profile, Recorder
from aeadbench.tools.message import Message
from aeadbench.verify.scenario import earlier_operations, verify_scenario


def profile_message(
    subject: Subject, message: Message, side: str | None, first: bool
) -> tuple[Profile, int]:
    """With the cycles spent in glue. Of both sides unless one is named, and as the second message
    after reset unless `first`."""
    target, driver = subject.target, subject.driver
    verify_scenario(target, driver, message.scenario, tuple(message.scenario.lengths))
    outcomes = message.exchange(driver, target.run).outcomes
    is_second = not first and any(outcome.left_traces for outcome in outcomes)
    earlier = earlier_operations(target, driver, message.scenario) if is_second else {}
    recorder, charges, glue = Recorder(target), charges_of(subject), 0
    for operation in (outcome.operation for outcome in outcomes):
        if side in (None, operation.direction):
            after = [earlier[operation.direction]] if earlier else []
            whole = target.run(operation, runner=recorder, after=after)
            glue += whole.cycles - charges.outcome(whole).cycles
    return recorder.profile(), glue
