# SPDX-License-Identifier: GPL-3.0-or-later
"""The devices, compilers, flags and version behind a table's figures."""

import re
from collections.abc import Sequence

from aeadbench.export import wording
from aeadbench.rank import Report
from aeadbench.results.schema import Row

# Those that choose the processor or shape the code, as opposed to paths, warnings and macros.
_FLAG = re.compile(r"(?<= )(?:-[mf]|--target=|--specs=)\S+")


def sentences(report: Report, rows: Sequence[Row]) -> list[str]:
    """A sentence for each platform and toolchain that built some of the `rows`, and the version."""
    results = report.results
    compilers = {(t.platform, t.name): t.compiler for t in results.toolchains}
    devices = {
        p.name: f"{p.device}, {report.question.clock(p) / 1e6:g} MHz" for p in results.platforms
    }
    commands = {
        (b.platform, b.toolchain): b.commands[0].replace(f" {b.user_flags} ", " ")
        for b in results.builds
        if b.commands
    }
    found = []
    used = {(row.platform, row.toolchain) for row in rows}
    for tools in sorted(used, key=lambda pair: (report.platforms.index(pair[0]), pair)):
        platform, toolchain = tools
        levels = sorted({row.level for row in rows if (row.platform, row.toolchain) == tools})
        flags = " ".join(
            [*dict.fromkeys(_FLAG.findall(commands.get(tools, ""))), wording.series(levels, "or")]
        )
        parts = (devices.get(platform), f"{compilers.get(tools, toolchain)} with {flags}")
        found.append(f"{report.platform_title(platform)}: {'; '.join(filter(None, parts))}.")
    return [*found, f"Simulated by aeadbench {results.version}".rstrip() + "."]
