# SPDX-License-Identifier: GPL-3.0-or-later
"""How the simulator calls an exported library: through its two public functions."""

from collections.abc import Mapping

from aeadbench.kinds.aead.api import ASSOCIATED_DATA, CIPHERTEXT, KEY, NONCE, TAG, Api
from aeadbench.kinds.base import wrong_answer
from aeadbench.kinds.tables import MESSAGE
from aeadbench.model.cipher import Implementation
from aeadbench.model.operation import Buffer, Call, Operation, Outcome, filled
from aeadbench.model.vectors import Fields


class ExportedApi(Api):
    functions = ("encrypt", "decrypt")

    def __init__(
        self, implementation: Implementation, sizes: Mapping[str, int], prefix: str
    ) -> None:
        super().__init__(implementation, sizes)
        self.prefix = prefix

    def symbol(self, function: str) -> str:
        return f"{self.prefix}_{function}"

    def _side(self, function: str, inputs: Fields, text: bytes, tag: Buffer) -> Operation:
        given = (filled(name, inputs[name]) for name in (KEY, NONCE, ASSOCIATED_DATA))
        data = ASSOCIATED_DATA, len(inputs[ASSOCIATED_DATA])
        arguments = MESSAGE, len(text), TAG, *data, NONCE, KEY
        writes = (MESSAGE, TAG) if function == "encrypt" else (MESSAGE,)
        call = Call(function, self.symbol(function), arguments, writes)
        return Operation(function, (*given, filled(MESSAGE, text), tag), (call,))

    def seal(self, inputs: Fields, tag: bool) -> Operation:
        return self._side("encrypt", inputs, inputs[MESSAGE], Buffer(TAG, self.sizes["tag_bytes"]))

    def sealed(self, outcome: Outcome) -> Fields:
        if outcome.result != 0:
            raise wrong_answer(f"{self.symbol('encrypt')} returned {outcome.result}, and not 0")
        return {CIPHERTEXT: outcome.buffers[MESSAGE], TAG: outcome.buffers[TAG]}

    def open(self, inputs: Fields, sealed: Fields) -> Operation:
        return self._side("decrypt", inputs, sealed[CIPHERTEXT], filled(TAG, sealed[TAG]))

    def opened(self, outcome: Outcome) -> bytes:
        return outcome.buffers[MESSAGE]

    def accepted(self, outcome: Outcome) -> bool:
        """Every forgery of every check passes through here, and must have left only zeros."""
        if outcome.result not in (0, -1):
            raise wrong_answer(f"{self.symbol('decrypt')} returned {outcome.result}, not 0 or -1")
        if outcome.result and any(self.opened(outcome)):
            raise wrong_answer(f"{self.symbol('decrypt')} failed, and did not clear the message")
        return outcome.result == 0

    def function_for(self, output: str) -> str:
        return self.symbol("decrypt" if output == MESSAGE else "encrypt")
