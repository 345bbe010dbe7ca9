# SPDX-License-Identifier: GPL-3.0-or-later
"""Write the head of the reference ranking for scenario 2c into the README."""

import re

from aeadbench import api
from aeadbench.export import wording
from aeadbench.files import write_atomically
from aeadbench.paths import ROOT

PAGE = ROOT / "README.md"
TABLE = re.compile(r"^\| # \| Cipher \| Standing \|.*\n\|-.*\n((?:\|.*\n)*)", re.MULTILINE)
LEADERS = 6


def body() -> str:
    report = api.rank(api.read_results(ROOT / "reports/reference"), api.Question())
    (ranking,) = (ranking for ranking in report.rankings if ranking.scenario.name == "2c")
    lines = []
    for position, entry in enumerate(ranking.entries):
        about = entry.about
        if entry.rank and (position < LEADERS or about.standing == "standard"):
            builds = (
                f"{build.time:,} / {build.code:,} {'C' if build.row.language == 'c' else 'asm'}"
                for build in entry.picks.values()
            )
            sizes = f"{about.bits('key')} / {about.bits('tag')}"
            cells = (entry.rank, entry.cipher, wording.standing(about), sizes, f"{entry.fom:.2f}")
            lines.append(f"| {' | '.join(map(str, (*cells, *builds)))} |\n")
    return "".join(lines)


if __name__ == "__main__":
    text = PAGE.read_text(encoding="utf-8")
    write_atomically(PAGE, TABLE.sub(lambda table: table[0].removesuffix(table[1]) + body(), text))
