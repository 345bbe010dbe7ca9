# SPDX-License-Identifier: GPL-3.0-or-later
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from aeadbench.cli import EXIT_FAILED
from aeadbench.cli.options import build_options, jobs_option, list_option, selection_options
from aeadbench.cli.progress import progress_bar
from aeadbench.errors import Status
from aeadbench.find.ciphers import Selection
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.tools.check import Checked, check

_COMPILER_WARNINGS_SHOWN = 5


def _verdict(checked: Checked) -> str:
    if checked.status is not Status.OK:
        return f"{checked.status}: {checked.message}"
    return f"ok, {checked.vectors_passed} vectors" if checked.vectors_passed else "unverified"


def _lines(builds: Sequence[Checked]) -> Iterator[str]:
    """Builds that differ only in their options and ended alike share a line."""
    for place, group in itertools.groupby(builds, key=lambda checked: checked.build.key[:4]):
        cipher, implementation, platform, toolchain = place
        members = list(group)
        for verdict, alike in itertools.groupby(members, key=_verdict):
            options = ", ".join(checked.build.options for checked in alike)
            yield f"{cipher}/{implementation} on {platform} ({toolchain} {options}): {verdict}"
        yield from {f"  warning: {text}": 0 for c in members for text in c.warnings}
        compiler = list({f"  {text}": 0 for c in members for text in c.compiler_warnings})
        yield from compiler[:_COMPILER_WARNINGS_SHOWN]


@click.command("check")
@selection_options
@click.option(
    "--vectors",
    "vector_files",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Check against this file, not the cipher's own.",
)
@list_option("--scenario", "-s", "scenarios", help="The lengths for checks that need no vector.")
@build_options
@jobs_option
def command(
    selection: Selection,
    vector_files: tuple[Path, ...],
    scenarios: tuple[str, ...],
    choices: BuildChoices,
    jobs: int | None,
) -> int:
    """Check ciphers thoroughly: every vector, assertions on, buffers at odd addresses.

    With `-p host` the code is built with ASan and UBSan and RUNS ON THIS COMPUTER, so use that only
    for code that you trust.
    """
    with progress_bar("builds") as progress:
        report = check(selection, choices, vector_files, scenarios, jobs, progress)
    for line in _lines(report.builds):
        click.echo(line)
    for problem in report.unreadable:
        click.echo(f"error: {problem.message}", err=True)
    counts = Counter(checked.status for checked in report.builds)
    click.echo("Builds: " + ", ".join(f"{counts[s]} {s}" for s in Status if counts[s]))
    return EXIT_FAILED if report.has_failures else 0
