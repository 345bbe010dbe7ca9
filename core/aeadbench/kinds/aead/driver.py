# SPDX-License-Identifier: GPL-3.0-or-later
"""A message from sender to receiver, and the checks that it is really encrypted and protected."""

import hashlib
from collections.abc import Collection, Iterator, Mapping, Sequence

from aeadbench.errors import BuildFailure
from aeadbench.kinds.aead.api import ASSOCIATED_DATA, CIPHERTEXT, KEY, NONCE, TAG, Api
from aeadbench.kinds.base import (
    CallTarget,
    Driver,
    Exchange,
    Forging,
    Trial,
    flipped,
    require_equal,
    start_middle_end,
    wrong_answer,
)
from aeadbench.kinds.tables import MESSAGE
from aeadbench.model.cipher import Cipher
from aeadbench.model.operation import Operation, Outcome, Run
from aeadbench.model.scenario import Scenario, of_lengths
from aeadbench.model.vectors import Fields

# A byte of ciphertext equals its plaintext under this many keys once in 2^48.
_KEYS_TRIED = 6
# Less than a block, whole blocks, and both, for any block size in use.
_TRIAL_LENGTHS = ((5, 3), (0, 96), (17, 71))


def _timed_forgeries(sealed: Fields, forging: Forging) -> Iterator[tuple[str, Fields]]:
    if forging is Forging.NONE:
        return
    tag, length = sealed.get(TAG, b""), len(sealed[CIPHERTEXT])
    is_full = forging is Forging.ALL
    for i in range(len(tag)):
        if is_full or i in (0, len(tag) - 1):
            yield f"byte {i} of the tag is wrong", {TAG: flipped(tag, i)}
    if tag and is_full:
        yield "every bit of the tag is wrong", {TAG: bytes(byte ^ 0xFF for byte in tag)}
    # A MAC works on the ciphertext, which no choice of message makes special.
    for byte in (b"\x00", b"\xff")[: 1 + is_full] if length else ():
        yield "a forged ciphertext", {CIPHERTEXT: byte * length}


class AeadDriver(Driver):
    def __init__(self, api: Api) -> None:
        super().__init__(api.implementation, api.sizes)
        self.api = api

    @property
    def symbols(self) -> Mapping[str, str]:
        return {function: self.api.symbol(function) for function in self.api.functions}

    @property
    def secret_inputs(self) -> tuple[str, ...]:
        return KEY, MESSAGE

    def embedded_vector(self, arrays: Fields) -> tuple[Fields, Fields]:
        return self.api.embedded_vector(arrays)

    def with_least_ram(self, run: Run, cipher: Cipher) -> Driver:
        if (api := self.api.in_place_variant()) is None:
            return self
        in_place = AeadDriver(api)
        try:
            for data, message in _TRIAL_LENGTHS:
                scenario = of_lengths({ASSOCIATED_DATA: data, MESSAGE: message})
                inputs = self.inputs(cipher.shortened(scenario))
                in_place.exchange(
                    run, inputs, expected=self.api.sealed(run(self.api.seal(inputs, True)))
                )
        except BuildFailure:
            return self
        return in_place

    @property
    def fixed_inputs(self) -> Mapping[str, int]:
        return {KEY: self.sizes["key_bytes"], NONCE: self.sizes["nonce_bytes"]}

    def notes(self, scenario: Scenario) -> tuple[str, ...]:
        return self.api.notes(scenario)

    def first_operation(self, inputs: Fields, omitted: Collection[str] = ()) -> Operation:
        return self.api.seal(inputs, TAG not in omitted)

    def exchange(
        self,
        run: Run,
        inputs: Fields,
        omitted: Collection[str] = (),
        expected: Fields | None = None,
    ) -> Exchange:
        api = self.api
        sender = run(api.seal(inputs, TAG not in omitted))
        sealed = api.sealed(sender)
        for name, value in (expected or {}).items():
            require_equal(api.function_for(name), name, value, sealed[name])
        receiver = run(api.open(inputs, sealed))
        is_accepted = TAG not in sealed or api.accepted(receiver)
        # A one-shot receiver that rejects may wipe the message, which then says nothing.
        if is_accepted or api.verifies_apart:
            opened = api.opened(receiver)
            require_equal(api.function_for(MESSAGE), "plaintext", inputs[MESSAGE], opened)
        if not is_accepted:
            raise wrong_answer(f"{receiver.calls[-1].call.symbol} rejected the sender's own tag")
        # An API that always makes a tag must still agree with one that was asked for none.
        outputs = {name: value for name, value in sealed.items() if name not in omitted}
        return Exchange(inputs, outputs, (sender, receiver))

    def trials(self, exchange: Exchange, forging: Forging) -> Iterator[Trial]:
        sender, receiver = (outcome.operation for outcome in exchange.outcomes)
        inputs, sealed = exchange.inputs, self.api.sealed(exchange.outcomes[0])
        known = {name: value for name, value in inputs.items() if name != MESSAGE}
        yield Trial(sender, inputs)
        yield Trial(receiver, {**known, **sealed})
        for remark, changed in _timed_forgeries(sealed, forging):
            forged = {**sealed, **changed}
            first_call = 0 if CIPHERTEXT in changed else len(receiver.calls) - 1
            yield Trial(self.api.open(inputs, forged), known | forged, remark, first_call)

    def verdict(self, outcome: Outcome, call: int) -> bool | None:
        is_last = outcome.operation.direction == "decrypt" and call == len(outcome.calls) - 1
        return self.api.accepted(outcome) if is_last and self.api.checks_tag(outcome) else None

    def check(self, target: CallTarget, exchange: Exchange, altered: Sequence[str]) -> None:
        self._check_encrypts(target, exchange)
        if TAG not in exchange.outputs:
            if not altered:
                return
            exchange = self.exchange(target.run, exchange.inputs)
        receiver = exchange.outcomes[1]
        for change, inputs, sealed in self._forgeries(exchange, altered):
            if self.api.accepted(target.resume(receiver, self.api.open(inputs, sealed))):
                function = receiver.calls[-1].call.symbol
                raise wrong_answer(f"{function} accepted a message after {change} was changed")
        if len(altered) > 1:
            self._check_verdicts_are_independent(target, exchange)

    def _check_verdicts_are_independent(self, target: CallTarget, exchange: Exchange) -> None:
        """A verdict that is kept in a static variable carries over to the next message."""
        sealed, genuine = exchange.outputs, exchange.outcomes[1]
        function = genuine.calls[-1].call.symbol
        forgery = self.api.open(exchange.inputs, {**sealed, TAG: flipped(sealed[TAG], 0)})
        forged = target.follow(genuine, forgery) if genuine.left_traces else target.run(forgery)
        if self.api.accepted(forged):
            raise wrong_answer(f"{function} accepted a changed tag that followed a right one")
        if forged.left_traces and not self.api.accepted(target.follow(forged, genuine.operation)):
            raise wrong_answer(f"{function} rejected a right tag that followed a changed one")

    def check_vector(self, run: Run, exchange: Exchange) -> None:
        """A comparison of strings, such as strncmp, stops at a zero byte of the tag."""
        sealed = exchange.outputs
        tag = sealed[TAG]
        if 0 not in tag[:-1]:
            return
        last = len(tag) - 1
        receiver = run(self.api.open(exchange.inputs, {**sealed, TAG: flipped(tag, last)}))
        if self.api.accepted(receiver):
            raise wrong_answer(
                f"{receiver.calls[-1].call.symbol} accepted a message after byte {last} of the tag "
                f"was changed; does it stop at the zero in byte {tag.index(0)}, as strncmp does?"
            )

    def _check_encrypts(self, target: CallTarget, exchange: Exchange) -> None:
        inputs, ciphertext = dict(exchange.inputs), exchange.outputs[CIPHERTEXT]
        suspects: Sequence[int] = range(len(ciphertext))
        for attempt in range(_KEYS_TRIED):
            if attempt:
                inputs[KEY] = hashlib.shake_128(inputs[KEY]).digest(len(inputs[KEY]))
                ciphertext = self.api.sealed(target.run(self.api.seal(inputs, False)))[CIPHERTEXT]
            suspects = [i for i in suspects if ciphertext[i] == inputs[MESSAGE][i]]
            if not suspects:
                return
        raise wrong_answer(
            f"{self.api.function_for(CIPHERTEXT)} left {len(suspects)} of the message's "
            f"{len(ciphertext)} bytes unencrypted, from byte {suspects[0]}, under each of "
            f"{_KEYS_TRIED} keys"
        )

    def _forgeries(
        self, exchange: Exchange, altered: Sequence[str]
    ) -> Iterator[tuple[str, Fields, Fields]]:
        inputs, sealed = exchange.inputs, exchange.outputs
        tag = sealed[TAG]
        is_cheap = self.api.verifies_apart or len(altered) > 1
        for i in range(len(tag)) if is_cheap else start_middle_end(tag) if altered else ():
            yield f"byte {i} of the tag", inputs, {**sealed, TAG: flipped(tag, i)}
        if is_cheap and len(tag) > 1:
            # A comparison that adds or XORs the differences lets these two cancel.
            twice = flipped(flipped(tag, 0, bit=7), 1, bit=7)
            yield "the same bit in two bytes of the tag", inputs, {**sealed, TAG: twice}
        for i in start_middle_end(sealed[CIPHERTEXT]) if MESSAGE in altered else ():
            forged = {**sealed, CIPHERTEXT: flipped(sealed[CIPHERTEXT], i)}
            yield f"byte {i} of the ciphertext", inputs, forged
        for i in start_middle_end(inputs[ASSOCIATED_DATA]) if ASSOCIATED_DATA in altered else ():
            forged = {**inputs, ASSOCIATED_DATA: flipped(inputs[ASSOCIATED_DATA], i)}
            yield f"byte {i} of the associated data", forged, sealed
