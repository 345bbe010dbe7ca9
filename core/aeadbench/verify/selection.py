# SPDX-License-Identifier: GPL-3.0-or-later
"""Which vectors of a large file a run takes, chosen by the code that they reach."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from aeadbench.model.vectors import Vector

ALWAYS_ALL = 64
# Beyond the vectors that must run, others do until all have taken this many instructions. It is
# a third of a second, and enough for all of NIST's 1,089 if the cipher is quick.
INSTRUCTIONS = 40_000_000
# Every length is tried up to the largest block size in use, and a few beyond it.
_DENSE_LENGTHS, _SPARSE_LENGTHS = 140, 8

# Whether it is empty, whether a block ends here or at the next length, and the blocks so far.
LengthClass = tuple[bool, bool, bool, int]


def spread(vectors: Sequence[Vector], count: int = ALWAYS_ALL) -> tuple[Vector, ...]:
    """All the vectors, or as many as `count` at even steps from the first to the last."""
    if len(vectors) <= count:
        return tuple(vectors)
    return tuple(vectors[i * (len(vectors) - 1) // (count - 1)] for i in range(count))


def length_classes(costs: Mapping[int, int]) -> dict[int, LengthClass]:
    """From the instructions at each length. Where a block ends, they jump, or fall."""
    lengths = sorted(costs)
    slopes = {b: (costs[b] - costs[a]) / (b - a) for a, b in pairwise(lengths)}
    usual = fmean(slopes.values()) if slopes else 0
    edges = {length for length, slope in slopes.items() if not 0 <= slope <= 1.5 * usual}
    return {
        n: (n == 0, n in edges, n + 1 in edges, min(sum(edge <= n for edge in edges), 2))
        for n in lengths
    }


def run_chosen(vectors: Sequence[Vector], names: Sequence[str], run: Callable[[int], int]) -> None:
    """`run` takes the index of a vector and gives its instructions. `names` vary in length."""
    costs: dict[int, int] = {}
    lengths = [tuple(len(vector.inputs[name]) for name in names) for vector in vectors]
    shortest_first = sorted(range(len(vectors)), key=lambda index: sum(lengths[index]))

    def cost(index: int) -> int:
        if index not in costs:
            costs[index] = run(index)
        return costs[index]

    def classes_along(axis: int) -> dict[int, LengthClass]:
        probes = sorted({lengths[i][axis]: i for i in reversed(shortest_first)}.items())
        dense, beyond = probes[:_DENSE_LENGTHS], probes[_DENSE_LENGTHS:]
        sparse = beyond[:: -max(len(beyond) // _SPARSE_LENGTHS, 1)]
        return length_classes({length: cost(index) for length, index in dense + sparse[::-1]})

    def required() -> Iterator[int]:
        classes = [classes_along(axis) for axis in range(len(names))]
        combinations = (
            (tuple(map(dict.get, classes, lengths[i])), i) for i in reversed(shortest_first)
        )
        yield from sorted(dict(combinations).values())
        yield shortest_first[-1]

    for index in range(len(vectors)) if len(vectors) <= ALWAYS_ALL else required():
        cost(index)
    spent = sum(costs.values())
    for index in random.Random(0).sample(range(len(vectors)), len(vectors)):
        if index not in costs and (spent < INSTRUCTIONS or len(costs) < ALWAYS_ALL):
            spent += cost(index)
