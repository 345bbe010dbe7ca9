"""Ascon's assembly for the cores that test_published.py takes only in its thorough form."""

import pytest

from aeadbench import api


# ISAP asks for 1, 6 and 12 rounds, and ascon-p8 is assembled with only its own.
@pytest.mark.parametrize(("cipher", "scenario"), [("isap-a-128a", "0:8"), ("ascon-p8", "call")])
@pytest.mark.parametrize(
    ("platform", "flags", "assembly"),
    [
        ("m0", (), ("assembly", "assembly-small")),
        ("rv32", (), ("assembly",)),
        ("rv32", ("-march=rv32imac",), ("assembly",)),
    ],
)
def test_the_assembly_passes_its_vectors_in_fewer_cycles_than_the_c(
    cipher, scenario, platform, flags, assembly
):
    names = ("portable", *assembly)
    choices = {"platforms": platform, "scenarios": scenario, "options": "O2", "cflags": flags}
    rows = api.run(cipher, implementations=names, jobs=1, **choices).results
    assert {row.implementation: row.status for row in rows} == dict.fromkeys(names, "ok")
    assert all(row.verified for row in rows)
    cycles = {row.implementation: row.cycles.total for row in rows}
    assert all(cycles[name] < cycles["portable"] for name in assembly)
