# SPDX-License-Identifier: GPL-3.0-or-later
"""Assembles AVR snippets with the GNU tools alone, and runs them on a bare machine."""

import subprocess
import tempfile
from pathlib import Path

from aeadbench.model.device import bundled_devices
from aeadbench.sim.machine import Machine, Stop
from aeadbench.sim.trace import StepEvent

AVR = bundled_devices().find("avr")
DATA = 0x800000
RAM = AVR.memory.ram_start
RET_CYCLES = 4
PORTS = "RAMPZ = 0x3b\nSPL = 0x3d\nSPH = 0x3e\nSREG = 0x3f\n"


def assemble(source: str) -> bytes:
    """The bytes from address 0. As everywhere in AVR assembly, `$` separates statements."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.s").write_text(f"{PORTS}{source}\n")
        subprocess.run(["avr-as", "-mmcu=avr51", "a.s"], cwd=folder, check=True)
        link = ["avr-ld", "-m", "avr51", "-e", "0", "a.out", "-o", "a.elf"]
        subprocess.run(link, cwd=folder, check=True)
        subprocess.run(["avr-objcopy", "-O", "binary", "a.elf", "a.bin"], cwd=folder, check=True)
        return Path(folder, "a.bin").read_bytes()


def started(code: bytes, stack_top: int | None = None) -> Machine:
    """A guarded machine at the first instruction, with 256 bytes of static data."""
    machine = Machine(AVR)
    machine.write(0, code)
    machine.guard(RAM + 256)
    machine.begin_call(0, (), stack_top)
    return machine


def execute(source: str, stack_top: int | None = None) -> tuple[Machine, list[StepEvent]]:
    """Steps through a snippet, and checks that running it at full speed ends the same way."""
    code = assemble(source)
    stepped, events, stop = started(code, stack_top), [], Stop.NONE
    while stop == Stop.NONE:
        assert len(events) < 10_000
        stop, event = stepped.step()
        events.append(event)
    ran = started(code, stack_top)
    ran.run(100_000)
    assert all(getattr(ran.state, f) == getattr(stepped.state, f) for f in dir(ran.state))
    assert [ran.register(i) for i in range(35)] == [stepped.register(i) for i in range(35)]
    return ran, events
