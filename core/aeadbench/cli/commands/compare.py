# SPDX-License-Identifier: GPL-3.0-or-later
from fractions import Fraction
from pathlib import Path

import click

from aeadbench import api
from aeadbench.cli import EXIT_FAILED
from aeadbench.cli.options import choice, list_option
from aeadbench.cli.report_options import quantity
from aeadbench.errors import UsageError, printable
from aeadbench.paths import shown


@click.command("compare")
@click.argument("old", metavar="OLD.json", type=Path)
@click.argument("new", metavar="NEW.json", type=Path)
@click.option(
    "--fail-above", metavar="PERCENT", help="Exit 1 if cycles, code or RAM grew by more than this."
)
@list_option("--fail-on", help="Exit 1 on a new `timing` finding, or a `missing` build.")
@click.option("--exact", is_flag=True, help="Exit 1 on any difference, also for the better.")
@click.option("--same-toolchains", is_flag=True, help="Skip platforms whose toolchains differ.")
@click.option(
    "--format", type=choice("text", "markdown", "md"), default="text", help="Of what is printed."
)
def command(
    old: Path,
    new: Path,
    fail_above: str | None,
    fail_on: tuple[str, ...],
    exact: bool,
    same_toolchains: bool,
    format: str,
) -> int:
    """Show what changed between two runs, for each build and metric.

    Exits 1 if a build stopped passing, grew by more than --fail-above allows, or is caught by
    --fail-on.
    """
    limit = None
    if fail_above is not None:
        # By way of its digits, so that 0.3 is three tenths and a growth of just that much passes.
        limit = Fraction(str(quantity("--fail-above", fail_above, {"%": 1}, allow_zero=True)))
    comparison = api.compare(old, new, same_toolchains)
    gates = [gate.lower() for gate in fail_on]
    fails = comparison.fails(limit, gates)
    for warning in comparison.warnings:
        click.echo(f"warning: {printable(warning)}", err=True)
    if not (fails or comparison.compared or comparison.identical):
        raise UsageError(
            f"{shown(old)} and {shown(new)} have no build and scenario in common; run the same "
            "ciphers, platforms and options for both"
        )
    click.echo(
        api.describe_comparison(
            comparison, limit, gates, "text" if format == "text" else "markdown"
        ),
        nl=False,
    )
    return EXIT_FAILED if fails or (exact and not comparison.identical) else 0
