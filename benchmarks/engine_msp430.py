# SPDX-License-Identifier: GPL-3.0-or-later
"""How many times faster than mspdebug's simulator the MSP430 engine runs cipher code."""

import resource
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from aeadbench.find.ciphers import Selection
from aeadbench.model.operation import Call
from aeadbench.model.scenario import Scenario
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.sim.machine import Machine, Stop
from aeadbench.sim.target import Target
from aeadbench.tools.single import choose_build, open_verified
from ratios import CIPHERS, Ratio, report

TARGET = 6.0
SCENARIO = Scenario("2c", {"associated data": 40, "message": 1224})
INSTRUCTIONS_PER_CIPHER = 20_000_000
TIMED_FUNCTION = "ProcessPlaintext"


@dataclass(frozen=True)
class Recording:
    """One call as our engine ran it."""

    registers: tuple[int, ...]
    ram_before: bytes
    ram_after: bytes
    instructions: int
    seconds: float


class Recorder:
    """A Runner that keeps each call of the timed function."""

    def __init__(self) -> None:
        self.recordings: list[Recording] = []

    def __call__(self, machine: Machine, call: Call, cycle_limit: int) -> Stop:
        memory = machine.platform.memory
        registers = tuple(map(machine.register, range(16)))
        before = machine.read(memory.ram_start, memory.ram_bytes)
        started = time.process_time()
        stop = machine.run(cycle_limit)
        seconds = time.process_time() - started
        if call.function == TIMED_FUNCTION:
            after = machine.read(memory.ram_start, memory.ram_bytes)
            instructions = machine.state.instructions
            self.recordings.append(Recording(registers, before, after, instructions, seconds))
        return stop


def _mspdebug_seconds(folder: Path, commands: list[str]) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    (folder / "commands").write_text("\n".join(commands) + "\n")
    started = used()
    subprocess.run(
        ["mspdebug", "-n", "sim", "read commands"], cwd=folder, capture_output=True, check=True
    )
    return used() - started


def _replay_seconds(target: Target, call: Recording, repeats: int) -> float:
    """mspdebug's time for the same call, less what it spends on starting and on commands."""
    memory = target.platform.memory
    stack = call.registers[1] - memory.ram_start
    return_address = int.from_bytes(call.ram_before[stack : stack + 2], "little")
    set_up = ["simio add hwmult m", "prog image.elf", f"setbreak {return_address}"]
    enter = [f"load_raw before {memory.ram_start}"]
    enter += [f"set {index} {value}" for index, value in enumerate(call.registers)]
    save = f"save_raw {memory.ram_start} {memory.ram_bytes} after"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "image.elf").write_bytes(target.image.elf)
        (folder / "before").write_bytes(call.ram_before)
        idle = _mspdebug_seconds(folder, [*set_up, *[*enter, "step"] * repeats, save])
        busy = _mspdebug_seconds(folder, [*set_up, *[*enter, "run"] * repeats, save])
        if (folder / "after").read_bytes() != call.ram_after:
            raise RuntimeError("mspdebug and the engine left different bytes in RAM")
    return busy - idle


def _ratio(cipher: str) -> Ratio:
    build = choose_build(Selection((cipher,)), BuildChoices(("msp430",)))
    recorder = Recorder()
    calls = recorder.recordings
    with open_verified(build) as subject:
        operation = subject.driver.first_operation(subject.driver.inputs(SCENARIO))
        while (total := sum(call.instructions for call in calls)) < INSTRUCTIONS_PER_CIPHER:
            subject.target.run(operation, runner=recorder)
        theirs = _replay_seconds(subject.target, calls[0], len(calls))
    return Ratio(cipher, total / sum(call.seconds for call in calls), total / theirs)


def measure() -> list[Ratio]:
    return [_ratio(cipher) for cipher in CIPHERS]


def main() -> int:
    if not shutil.which("mspdebug"):
        print("this benchmark needs mspdebug; on Debian: apt install mspdebug", file=sys.stderr)
        return 2
    return report(measure(), "MSP430", "mspdebug", TARGET)


if __name__ == "__main__":
    sys.exit(main())
