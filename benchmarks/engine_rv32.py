# SPDX-License-Identifier: GPL-3.0-or-later
"""The RV32 engine against the Cortex-M3's, each on its own build of the same ciphers."""

import sys
import time

from aeadbench.find.ciphers import Selection
from aeadbench.model.operation import Call
from aeadbench.model.scenario import Scenario
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.sim.machine import Machine, Stop
from aeadbench.tools.single import choose_build, open_verified
from ratios import CIPHERS, Ratio, report

TARGET = 1
SCENARIO = Scenario("long", {"associated data": 0, "message": 32768})
INSTRUCTIONS_PER_CIPHER = 50_000_000


class Stopwatch:
    """A Runner that adds up the instructions of its calls, and the time that they take."""

    instructions, seconds = 0, 0.0

    def __call__(self, machine: Machine, _call: Call, cycle_limit: int) -> Stop:
        started = time.process_time()
        stop = machine.run(cycle_limit)
        self.seconds += time.process_time() - started
        self.instructions += machine.state.instructions
        return stop


def _speed(cipher: str, platform: str) -> float:
    watch = Stopwatch()
    with open_verified(choose_build(Selection((cipher,)), BuildChoices((platform,)))) as subject:
        message = subject.driver.first_operation(subject.driver.inputs(SCENARIO))
        while watch.instructions < INSTRUCTIONS_PER_CIPHER:
            subject.target.run(message, runner=watch)
    return watch.instructions / watch.seconds


def main() -> int:
    ratios = [Ratio(c, _speed(c, "rv32"), _speed(c, "cortex-m3")) for c in CIPHERS]
    return report(ratios, "RV32", "Cortex-M3", TARGET)


if __name__ == "__main__":
    sys.exit(main())
