# SPDX-License-Identifier: GPL-3.0-or-later
"""What every calling convention for an authenticated cipher comes down to."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Self

from aeadbench.model.cipher import Implementation
from aeadbench.model.operation import Operation, Outcome
from aeadbench.model.scenario import Scenario
from aeadbench.model.vectors import Fields

KEY, NONCE, ASSOCIATED_DATA = "key", "nonce", "associated data"
CIPHERTEXT, TAG = "ciphertext", "tag"


class Api(ABC):
    functions: ClassVar[tuple[str, ...]]
    # Whether the receiver sees the tag only in a short last call, so that forging one is cheap.
    verifies_apart: ClassVar[bool] = True

    def __init__(self, implementation: Implementation, sizes: Mapping[str, int]) -> None:
        self.implementation = implementation
        self.sizes = sizes

    def symbol(self, function: str) -> str:
        return self.implementation.symbols.get(function, function)

    @abstractmethod
    def seal(self, inputs: Fields, tag: bool) -> Operation:
        """The sender's work on a key, a nonce, associated data and a message."""

    @abstractmethod
    def sealed(self, outcome: Outcome) -> Fields:
        """The ciphertext and, if one was made, the tag."""

    @abstractmethod
    def open(self, inputs: Fields, sealed: Fields) -> Operation:
        """The receiver's work. Of `inputs` it gets all but the message."""

    @abstractmethod
    def opened(self, outcome: Outcome) -> bytes:
        """The message that the receiver recovered."""

    @abstractmethod
    def accepted(self, outcome: Outcome) -> bool:
        """The receiver's verdict on the tag."""

    @abstractmethod
    def function_for(self, output: str) -> str:
        """The function to blame for a wrong ciphertext, tag or message."""

    def checks_tag(self, outcome: Outcome) -> bool:
        """Whether the receiver's last call was one that gives a verdict."""
        return not self.verifies_apart or TAG in outcome.buffers

    def notes(self, scenario: Scenario) -> tuple[str, ...]:
        return ()

    def in_place_variant(self) -> Self | None:
        """A way to call the code with less RAM, which it may or may not allow."""
        return None

    def without_tag(self) -> Self:
        """The calls for a message that has no tag: these, unless the code has others for it."""
        return self

    def embedded_vector(self, arrays: Fields) -> tuple[Fields, Fields]:
        raise KeyError("a vector")
