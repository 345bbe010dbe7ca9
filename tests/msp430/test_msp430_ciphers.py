# SPDX-License-Identifier: GPL-3.0-or-later
"""The bundled ciphers, call by call, here and in mspdebug's simulator."""

from dataclasses import replace
from functools import cache

import pytest

from aeadbench.find.ciphers import Selection, find_ciphers
from aeadbench.model.scenario import Scenario
from aeadbench.pipeline.plan import BuildChoices, plan_builds
from aeadbench.sim.machine import Stop
from aeadbench.tools.single import open_verified
from msp430.device import LONG, RAM, RAM_END, tools_of
from msp430.encodings import SP
from msp430.mspdebug import Script, State, as_on_the_device, excess_cycles, needs_mspdebug

# ChaCha20-Poly1305 is here for the hardware multiplier. No name stands for all ciphers.
CIPHERS = (
    () if LONG else ("acorn-128", "aes-128-gcm", "ascon-128", "chacha20-poly1305", "norx32-4-1")
)
OPTIONS = ("O2", "Oz") if LONG else ("O2",)
SCENARIO = Scenario("short", {"associated data": 5, "message": 19})


class Mirror:
    """A Runner that steps through each call, and has mspdebug make the same one."""

    def __init__(self, script):
        self.script = script
        self.expected = []

    def __call__(self, machine, _call, _cycle_limit):
        self.script.write(RAM, machine.read(RAM, RAM_END - RAM))
        self.script.set_registers({index: machine.register(index) for index in range(16)})
        return_address = int.from_bytes(machine.read(machine.register(SP), 2), "little")
        self.script.lines.append(f"setbreak {return_address:#x} 0")
        self.script.observe("run", RAM, RAM_END - RAM)

        excess_at = cache(lambda pc: excess_cycles(int.from_bytes(machine.read(pc, 2), "little")))
        stop, excess = Stop.NONE, 0
        while stop is Stop.NONE:
            stop, event = machine.step()
            excess += excess_at(event.pc)
        state, registers = machine.state, tuple(map(machine.register, range(16)))
        memory = machine.read(RAM, RAM_END - RAM)
        self.expected.append(State(registers, memory, state.cycles + excess, state.instructions))
        return stop


def builds():
    ciphers = find_ciphers(Selection(CIPHERS)).ciphers
    planned = plan_builds(ciphers, [tools_of("default")], BuildChoices(options=OPTIONS))
    # mspdebug has no source of random bytes for masking.
    return [
        b for b in planned if b.implementation.supports(b.platform) and b.implementation.shares == 1
    ]


@needs_mspdebug
@pytest.mark.parametrize("build", builds(), ids=lambda build: build.label)
def test_mspdebug_gives_the_same_state_and_the_same_cycles_but_for_its_errors(build, tmp_path):
    script = Script(tmp_path)
    mirror = Mirror(script)
    with open_verified(build) as subject:
        for segment in subject.target.image.flash:
            script.write(segment.address, segment.content)
        operation = subject.driver.first_operation(subject.driver.inputs(SCENARIO))
        stepped = subject.target.run(operation, runner=mirror)
        assert stepped == subject.target.run(operation)

    states = script.run()
    assert [replace(s, registers=as_on_the_device(s.registers)) for s in states] == mirror.expected
    print(
        f"{build.label}: mspdebug is {sum(s.cycles for s in states) / stepped.cycles - 1:.1%} high"
    )
