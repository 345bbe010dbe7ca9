"""A kind that the product has never heard of needs one line of registration, and no more."""

import pytest

from aeadbench import api
from aeadbench.kinds import KINDS
from aeadbench.kinds.base import Driver, Exchange, Kind, require_equal
from aeadbench.kinds.tables import ImplementationTable, Manifest
from aeadbench.model.operation import Buffer, Call, Operation, filled
from aeadbench.model.vectors import read_records

SOURCE = """
#include <stddef.h>
#include <stdint.h>
void Derive(uint8_t *out, const uint8_t *salt, size_t m, const uint8_t *secret, size_t n) {
    uint32_t sum = 0;
    while (m--) sum = sum * 3 + *salt++;
    for (volatile int spin = SPIN; spin; spin--) {}
    while (n--) sum = sum * 5 + *secret++;
    *out = (uint8_t)sum;
}
"""


class DerivationDriver(Driver):
    symbols = {"Derive": "Derive"}
    secret_inputs = ("secret",)

    def first_operation(self, inputs, omitted=()):
        buffers = (Buffer("key", 1), *(filled(name, data) for name, data in inputs.items()))
        arguments = ("key", "salt", len(inputs["salt"]), "secret", len(inputs["secret"]))
        return Operation("total", buffers, (Call("Derive", "Derive", arguments, ("key",)),))

    def exchange(self, run, inputs, omitted=(), expected=None):
        outcome = run(self.first_operation(inputs))
        if expected:
            require_equal("Derive", "key", expected["key"], outcome.buffers["key"])
        return Exchange(inputs, {"key": outcome.buffers["key"]}, (outcome,))


class Derivation(Kind):
    name = scenario_folder = "kdf"
    noun = "key derivation"
    manifest, implementation_table = Manifest, ImplementationTable
    variable_inputs = ("salt", "secret")
    sample_lengths = ((3, 5),)
    default_scenarios = ("4:16",)

    def driver(self, implementation, sizes):
        return DerivationDriver(implementation, sizes)

    def read_vectors(self, path, sizes):
        return [
            r.vector({"salt": r.field("Salt"), "secret": r.field("In")}, {"key": r.field("Out")})
            for r in read_records(path, {"Salt": (), "In": (), "Out": ()})
        ]

    def vector_record(self, exchange):
        return dict(zip(("Salt", "In"), exchange.inputs.values(), strict=True))

    def vector_scenarios(self, nist):
        return iter([self.scenario(1, 1)])


ONE_BUILD = {"platforms": "cortex-m3", "options": "O2", "jobs": 1}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """It has the name of the toy cipher."""
    monkeypatch.setitem(KINDS, "kdf", Derivation())
    (folder := tmp_path / "kdf" / "toy").mkdir(parents=True)
    (folder / "kdf.c").write_text(SOURCE)
    # ((1 * 3 + 2) * 5 + 0x10) * 5 + 0x40 = 0x10D
    (folder / "vectors.txt").write_text("Salt = 0102\nIn = 1040\nOut = 0D\n")
    (folder / "cipher.toml").write_text(
        'kind = "kdf"\nvectors = ["vectors.txt"]\n'
        '[implementations.plain]\nsources = ["kdf.c"]\ndefines = { SPIN = 0 }\n'
        '[implementations.leaky]\nsources = ["kdf.c"]\ndefines = { SPIN = "(n ? *secret : 0)" }\n'
    )
    return folder


def test_it_is_run_and_reported_beside_a_cipher_of_the_same_name(folder, toy, tmp_path):
    (tmp_path / "mine.toml").write_text("salt_bytes = 2\nsecret_bytes = 30\n")
    results = api.run(folder, scenarios=["4:16", tmp_path / "mine.toml"], **ONE_BUILD)
    assert [(row.status, row.payload_bytes) for row in results.results[:2]] == [
        ("ok", 20),
        ("ok", 32),
    ]
    api.write_results(results, tmp_path / "kdf.json")
    toy.manifest.write_text(toy.manifest.read_text().replace("portable", "plain"))
    api.write_results(toy.run(scenarios="4:16"), tmp_path / "aead.json")

    merged = api.merge_results([tmp_path / "kdf.json", tmp_path / "aead.json"])
    assert api.compare(merged, merged).compared == 5
    report = api.rank(merged)
    assert [(r.kind.name, r.entries[0].rank) for r in report.rankings] == [
        *[("kdf", 1)] * 2,
        ("aead", 1),
    ]
    api.export(report, tmp_path / "out", ["markdown", "xlsx"])
    assert "(2 B salt, 30 B secret)" in (tmp_path / "out" / "ranking.md").read_text()


def test_a_wrong_answer_names_its_inputs(folder):
    (folder / "vectors.txt").write_text("Salt = 0102\nIn = 10\nOut = 53\n")
    assert "2 bytes of salt, 1 byte of secret" in api.run(folder, **ONE_BUILD).results[0].message


def test_it_is_swept_along_each_of_its_inputs(folder, tmp_path):
    lengths = {"salt": [1, 9, 17], "secret": "2,4"}
    sweep = api.sweep(folder, implementations="plain", lengths=lengths, **ONE_BUILD)
    assert [(p.axis, p.other_lengths, [*p.curves[0].cycles]) for p in sweep.panels] == [
        ("secret", {"salt": 1}, [2, 4]),
        ("salt", {"secret": 2}, [1, 9, 17]),
    ]
    sweep.write(tmp_path)
    assert ",salt_bytes,secret_bytes," in (tmp_path / "sweep.csv").read_text()


def test_its_secret_input_is_searched_for_timing(folder):
    assert [build.varies for build in api.timing(folder, **ONE_BUILD).builds] == [False, True]
