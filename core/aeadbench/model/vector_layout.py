# SPDX-License-Identifier: GPL-3.0-or-later
"""What a kind calls the parts of a vector, and what the readers of each format make of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

BITS, BYTES = (1,), (8,)


class Length(NamedTuple):
    """What a number such as `Keylen = 128` is the length of."""

    of: str
    # In bits. There are several where files differ.
    units: tuple[int, ...] = BITS


@dataclass(frozen=True)
class VectorLayout:
    # Each value's name, with its other spellings.
    names: Mapping[str, Sequence[str]]
    lengths: Mapping[str, Length]
    # The values that a section may give once for all of its vectors.
    shared: Collection[str]

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        return {s.lower(): name for name, others in self.names.items() for s in (name, *others)}

    @cached_property
    def length_spellings(self) -> Mapping[str, Length]:
        return {spelling.lower(): length for spelling, length in self.lengths.items()}


class Text(NamedTuple):
    # A line's number, or a test's.
    place: str
    content: str


@dataclass
class VectorEntry:
    """One vector of a file, with its values still as text."""

    # The name of the file that has its inputs.
    file: str
    place: str
    number: int | None = None
    values: dict[str, Text] = field(default_factory=dict)
    # The lengths that the vector itself states, and those of its section.
    lengths: dict[Length, int] = field(default_factory=dict)
    section_lengths: Mapping[Length, int] = field(default_factory=dict)
    is_valid: bool = True
    # Whether its file is for a family of primitives, with several sizes.
    is_of_family: bool = False
    # False for a test that is more than one call with whole bytes.
    can_run: bool = True
