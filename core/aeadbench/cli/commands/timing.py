# SPDX-License-Identifier: GPL-3.0-or-later
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

import click

from aeadbench.cli import EXIT_FAILED
from aeadbench.cli.options import build_options, jobs_option, list_option, selection_options
from aeadbench.cli.progress import progress_bar
from aeadbench.errors import Status
from aeadbench.find.ciphers import Selection
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.tools.timing import text
from aeadbench.tools.timing.examine import DEFAULT_SAMPLES, Effort, Examined, examine_timing


def _account(examined: Examined, brief: bool) -> list[str]:
    if examined.status is not Status.OK:
        return [f"{examined.status}: {examined.message}"]
    return [
        text.verdict(examined.findings, examined.runs),
        *(f"  warning: {warning}" for warning in examined.warnings),
        *text.details([f for f in examined.findings if f.takes_time or not brief]),
    ]


def _lines(builds: Sequence[Examined], brief: bool) -> Iterator[str]:
    """Builds that differ only in their options and ended alike share their lines."""
    for (place, account), alike in itertools.groupby(
        builds, key=lambda examined: (examined.build[:4], _account(examined, brief))
    ):
        cipher, implementation, platform, toolchain = place
        options = ", ".join(examined.build.options for examined in alike)
        yield f"{cipher}/{implementation} on {platform} ({toolchain} {options}): {account[0]}"
        yield from account[1:]


def _outcome(examined: Examined) -> str:
    if examined.status is not Status.OK:
        return examined.status
    if examined.varies:
        return "with variation"
    return "with notes only" if examined.findings else "with no variation found"


@click.command("timing")
@selection_options
@list_option("--scenario", "-s", "scenarios", help="The lengths, such as 1c or 16:64.")
@click.option(
    "--samples",
    type=click.IntRange(min=1),
    default=DEFAULT_SAMPLES,
    show_default=True,
    metavar="N",
    help="Random sets of secrets at each length, besides the special values.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, metavar="N", help="Other inputs.")
@click.option("--brief", is_flag=True, help="Count the notes, and do not list them.")
@build_options
@jobs_option
def command(
    selection: Selection,
    scenarios: tuple[str, ...],
    samples: int,
    seed: int,
    brief: bool,
    choices: BuildChoices,
    jobs: int | None,
) -> int:
    """Look for branches, instruction times and addresses that depend on secrets.

    Keys, messages, tags and RandomBytes are secret. Lengths, nonces, associated data and whether a
    tag is accepted are public. Exits with 1 if control flow or time varies. A search that finds
    nothing is no guarantee.
    """
    with progress_bar("builds") as progress:
        effort = Effort(scenarios, samples, seed)
        report = examine_timing(selection, choices, effort, jobs, progress)
    for line in _lines(report.builds, brief):
        click.echo(line)
    for problem in report.unreadable:
        click.echo(f"error: {problem.message}", err=True)
    counts = Counter(map(_outcome, report.builds))
    click.echo("Builds: " + ", ".join(f"{count} {what}" for what, count in sorted(counts.items())))
    return EXIT_FAILED if report.has_failures else 0
