# SPDX-License-Identifier: GPL-3.0-or-later
"""The trade-off between time and code size."""

import math
from collections.abc import Iterable

from aeadbench.rank.figures import BuildFigures


def pareto_front(builds: Iterable[BuildFigures]) -> set[tuple[int, int]]:
    """The (code, time) of each build that no other beats in one without losing in the other."""
    front = set()
    fastest = math.inf
    for code, time in sorted({(build.code, build.time) for build in builds}):
        if time < fastest:
            front.add((code, time))
            fastest = time
    return front
