# SPDX-License-Identifier: GPL-3.0-or-later
"""Where the ATmega328P differs from the ATmega128."""

import pytest

from aeadbench.errors import BuildFailure, Status
from aeadbench.sim.machine import Stop
from support import load_snippet


def called(platform, text, *arguments, name="snippet.S"):
    target = load_snippet(platform, text, ["f"], name=name)
    target.machine.begin_call(target.image.addresses["f"], arguments)
    return target.machine.run(1000), target


@pytest.mark.parametrize(
    ("code", "stop"),
    [
        ("elpm", Stop.ILLEGAL),
        ("elpm r24, Z+", Stop.ILLEGAL),
        # RAMPZ, through a pointer.
        ("ldi r30, 0x5b $ st Z, r1", Stop.UNMAPPED_WRITE),
        ("lds r24, 0x900", Stop.UNMAPPED_READ),
        ("lds r24, 0x8ff $ lpm", Stop.RETURNED),
    ],
)
def test_it_lacks_elpm_rampz_and_ram_from_0x900_on(code, stop):
    text = f".global f\nf: clr r30 $ clr r31 $ {code} $ ret\n"
    assert called("uno", text)[0] is stop
    assert called("avr", text)[0] is Stop.RETURNED


def test_code_follows_its_26_vectors_and_must_fit_32_kb():
    room = 32768 - 26 * 4 - 32
    text = ".global f\nf: ret\n.space {}\n"
    assert called("uno", text.format(room - 2))[1].image.addresses["f"] == 26 * 4
    with pytest.raises(BuildFailure) as failure:
        called("uno", text.format(room))
    assert failure.value.status is Status.DOES_NOT_FIT


def test_a_switch_uses_the_library_of_its_own_architecture():
    """The ATmega128's libgcc reads the table with ELPM."""
    cases = "".join(f"case {n}: v = {n}; v += {n * n}; break;" for n in range(12))
    text = f"volatile char v; int f(int n) {{ switch (n) {{ {cases} }} return v; }}"
    stop, target = called("uno", text, 5, name="snippet.c")
    assert "__tablejump2__" in target.image.addresses
    assert (stop, target.machine.state.result) == (Stop.RETURNED, 30)
