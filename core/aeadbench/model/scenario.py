# SPDX-License-Identifier: GPL-3.0-or-later
"""The lengths at which a cipher is measured."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MAX_SCENARIO_BYTES = 2**20


@dataclass(frozen=True)
class Scenario:
    name: str
    # In bytes, of each input whose length the kind leaves open.
    lengths: Mapping[str, int] = field(default_factory=dict, hash=False)
    # The kind's optional outputs that are not made, such as a tag.
    omitted: tuple[str, ...] = ()
    description: str = ""
    # Scenario 0: one of the cipher's own vectors, shown call by call and not ranked.
    shows_vector: bool = False

    @property
    def total_bytes(self) -> int:
        return sum(self.lengths.values())


def of_lengths(lengths: Mapping[str, int]) -> Scenario:
    """Named as the command line gives it, such as 16:64."""
    return Scenario(":".join(map(str, lengths.values())), lengths)
