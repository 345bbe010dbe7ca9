"""Every engine knows which instructions a run has executed."""

import pytest

from aeadbench.model.device import bundled_devices
from aeadbench.model.operation import Call, Operation
from aeadbench.sim.machine import Stop
from support import load_snippet

SOURCE = """
volatile long total;
void f(int n) {
    for (int i = 0; i < n; i++) total = total * 3 + (i & 1 ? total >> 2 : 70000);
}
"""


@pytest.mark.parametrize("platform", sorted({device.core.name for device in bundled_devices()}))
@pytest.mark.parametrize("count", [0, 1, 5])
def test_a_run_marks_just_the_instructions_that_stepping_visits(platform, count):
    target = load_snippet(platform, SOURCE, ["f"], name="f.c", flags=("-O1",))
    operation, visited = Operation("total", (), (Call("f", "f", (count,)),)), set()

    def stepping(machine, _call, _limit):
        while True:
            stop, event = machine.step()
            visited.add(event.pc - target.platform.memory.flash_start)
            if stop is not Stop.NONE:
                return stop

    target.run(operation, runner=stepping)
    assert target.run(operation).executed == sum(1 << 4 * offset for offset in visited)
