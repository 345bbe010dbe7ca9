# SPDX-License-Identifier: GPL-3.0-or-later
"""What the benchmarks of the engines share."""

from collections.abc import Sequence
from dataclasses import dataclass

CIPHERS = ("acorn-128", "aes-128-gcm", "ascon-128", "ketje-jr", "norx32-4-1")


@dataclass(frozen=True)
class Ratio:
    """Speeds are in instructions per second of CPU time."""

    cipher: str
    ours: float
    theirs: float

    @property
    def value(self) -> float:
        return self.ours / self.theirs


def report(ratios: Sequence[Ratio], engine: str, rival: str, target: float) -> int:
    """Print the ratios, and give the exit status."""
    print(f"{'million instructions/s':<24}{'engine':>8}{rival:>11}{'ratio':>8}")
    for r in ratios:
        print(f"{r.cipher:<24}{r.ours / 1e6:>8.0f}{r.theirs / 1e6:>11.1f}{r.value:>8.2f}")
    least = min(ratio.value for ratio in ratios)
    print(f"{engine}: at least {least:.2f} times {rival}; the target is {target:g}")
    return 0 if least >= target else 1
