# SPDX-License-Identifier: GPL-3.0-or-later
"""The original FELICS-AEAD: the same phases, with 32-bit lengths and a state that starts cleared.

Its framework checks a tag by generating it and comparing. Here the host compares, at no charge.
"""

from dataclasses import replace

from aeadbench.kinds.aead.api import ASSOCIATED_DATA, CIPHERTEXT, KEY, NONCE, TAG
from aeadbench.kinds.aead.low_level import LowLevelApi
from aeadbench.kinds.tables import MESSAGE
from aeadbench.model.operation import Buffer, Operation, Outcome, Role, Sized
from aeadbench.model.scenario import Scenario
from aeadbench.model.vectors import Fields

OWN_TAG = "receiver's tag"

_SYMBOLS = {
    "ProcessAssocData": "ProcessAssociatedData",
    "GenerateTag": "TagGeneration",
    "VerifyTag": "TagGeneration",
}


class FelicsApi(LowLevelApi):
    def symbol(self, function: str) -> str:
        return _SYMBOLS.get(function, function)

    def length(self, data: bytes) -> int | Sized:
        return Sized(len(data), 4)

    def state(self) -> Buffer:
        return replace(super().state(), content=bytes(self.sizes["state_bytes"]))

    def open(self, inputs: Fields, sealed: Fields) -> Operation:
        operation = super().open(inputs, sealed)
        if TAG not in sealed:
            return operation
        # The function ignores its third argument, which marks where a forged tag first matters.
        generate = self.call("VerifyTag", OWN_TAG, TAG, writes=OWN_TAG)
        room = Buffer(OWN_TAG, self.sizes["tag_bytes"], role=Role.HARNESS)
        return replace(
            operation, buffers=(*operation.buffers, room), calls=(*operation.calls[:-1], generate)
        )

    def accepted(self, outcome: Outcome) -> bool:
        return outcome.buffers[OWN_TAG] == outcome.buffers[TAG]

    def notes(self, scenario: Scenario) -> tuple[str, ...]:
        compares = "Its framework compares the tags, so VerifyTag is charged for generating one."
        return (compares,) if TAG not in scenario.omitted else ()

    def embedded_vector(self, arrays: Fields) -> tuple[Fields, Fields]:
        inputs = {
            KEY: arrays["expectedKey"],
            NONCE: arrays["expectedNonce"],
            ASSOCIATED_DATA: arrays["expectedAssociatedData"],
            MESSAGE: arrays["expectedPlaintext"],
        }
        return inputs, {CIPHERTEXT: arrays["expectedCiphertext"], TAG: arrays["expectedTag"]}
