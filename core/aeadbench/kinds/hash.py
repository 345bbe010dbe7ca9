# SPDX-License-Identifier: GPL-3.0-or-later
"""Hash functions."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from aeadbench.kinds.base import BOUNDARY_LENGTHS, Driver, Exchange, Kind, NistLayout
from aeadbench.kinds.one_way import OneWayDriver
from aeadbench.kinds.tables import MESSAGE, ImplementationTable, Manifest, Size
from aeadbench.model.cipher import Implementation
from aeadbench.model.operation import Buffer, Call, Operation, Outcome, Sized, filled
from aeadbench.model.scenario import Scenario
from aeadbench.model.vector_layout import BITS, BYTES, Length
from aeadbench.model.vectors import Fields, Vector, read_records

DIGEST = "digest"
_LINES = {"Msg": ("Message",), "MD": ("Digest", "Hash")}
# CAVP gives L in bytes for SHA-2, and in bits for SHA-3.
_LENGTHS = {"Len": Length("Msg"), "L": Length("MD", BYTES + BITS)}
_NIST_LONGEST_MESSAGE = 1024


class HashManifest(Manifest):
    digest_bytes: Size


class HashDriver(OneWayDriver):
    """`Hash` of aead.h. Its state is on the stack."""

    input_name, output_name = MESSAGE, DIGEST
    function = "Hash"

    @property
    def symbols(self) -> Mapping[str, str]:
        return {self.function: self.implementation.symbols.get(self.function, self.function)}

    def length(self, count: int) -> int | Sized:
        return count

    def operation(self, data: bytes) -> Operation:
        buffers = (Buffer(DIGEST, self.sizes["digest_bytes"]), filled(MESSAGE, data))
        arguments = (DIGEST, MESSAGE, self.length(len(data)))
        call = Call(self.function, self.symbols[self.function], arguments, writes=(DIGEST,))
        return Operation("total", buffers, (call,))

    def output(self, outcome: Outcome) -> bytes:
        return outcome.buffers[DIGEST]


class NistHashDriver(HashDriver):
    function = "crypto_hash"

    def length(self, count: int) -> int | Sized:
        return Sized(count, 8)


_DRIVERS = {"low-level": HashDriver, "nist": NistHashDriver}


class Hash(Kind):
    name = "hash"
    noun = "hash function"
    manifest = HashManifest
    implementation_table = ImplementationTable
    scenario_folder = "hash"
    default_scenarios = ("16", "64", "500", "1536")
    variable_inputs = (MESSAGE,)
    sample_lengths = ((71,), (3,), (192,))
    scenario_syntax = "a length in bytes, or 'empty'"
    nist = NistLayout(
        operations=("crypto_hash", "crypto_aead_hash"),
        mention=re.compile(r"\b(crypto_hash\s*\(|lwc_hash_ctx)"),
        vector_file=re.compile(r"LWC_(HASH|XOF)_KAT.*\.txt", re.IGNORECASE),
        sizes={"digest_bytes": "CRYPTO_BYTES"},
        table="lwc_hash_ctx",
        table_source="lwc_crypto_hash",
    )

    def driver(self, implementation: Implementation, sizes: Mapping[str, int]) -> Driver:
        return _DRIVERS[implementation.api](implementation, sizes)

    def read_vectors(self, path: Path, sizes: Mapping[str, int]) -> list[Vector]:
        records = read_records(path, _LINES, _LENGTHS)
        size = sizes.get("digest_bytes", len(records[0].field("MD")))
        values = ((r, r.field("Msg"), r.sized("MD", size)) for r in records)
        return [r.vector({MESSAGE: m}, {DIGEST: d}, digest_bytes=len(d)) for r, m, d in values]

    def vector_record(self, exchange: Exchange) -> Fields:
        return {"Msg": exchange.inputs[MESSAGE], "MD": exchange.outputs[DIGEST]}

    def vector_scenarios(self, nist: bool) -> Iterator[Scenario]:
        return map(
            self.scenario, range(_NIST_LONGEST_MESSAGE + 1) if nist else (0, *BOUNDARY_LENGTHS)
        )

    def scenario(self, *lengths: int) -> Scenario:
        (length,) = lengths
        about = f"a message of {length} bytes"
        return Scenario(str(length) if length else "empty", {MESSAGE: length}, description=about)

    def parse_scenario(self, text: str) -> Scenario | None:
        return super().parse_scenario("0" if text == "empty" else text)
