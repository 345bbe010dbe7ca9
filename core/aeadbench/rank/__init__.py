# SPDX-License-Identifier: GPL-3.0-or-later
"""Answers to a question about results: `rank(results, Question(...))` gives a `Report`."""

from aeadbench.rank.figures import BuildFigures
from aeadbench.rank.merit import Entry
from aeadbench.rank.question import Battery, Power, Question, Weights
from aeadbench.rank.report import Ranking, Report, rank

# Its name in the first release.
Build = BuildFigures

__all__ = [
    "Battery",
    "Build",
    "BuildFigures",
    "Entry",
    "Power",
    "Question",
    "Ranking",
    "Report",
    "Weights",
    "rank",
]
