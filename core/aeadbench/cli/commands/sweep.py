# SPDX-License-Identifier: GPL-3.0-or-later
"""`aeadbench sweep`."""

from pathlib import Path

import click

from aeadbench.cli import EXIT_FAILED
from aeadbench.cli.options import build_options, jobs_option, output_option, selection_options
from aeadbench.cli.progress import progress_bar
from aeadbench.cli.report_options import announce, limit_options
from aeadbench.files import writable_directory
from aeadbench.find.ciphers import Selection, find_ciphers
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.pipeline.run import Request, run
from aeadbench.rank import Question, rank
from aeadbench.results.store import write_results
from aeadbench.tools.sweep.curves import panels
from aeadbench.tools.sweep.lengths import parse_lengths, scenarios
from aeadbench.tools.sweep.output import describe, write_sweep


@click.command("sweep")
@selection_options
@click.option("--message", "-m", metavar="LENGTHS", help="Such as 16,64,1024 or 0..256:16.")
@click.option("--ad", metavar="LENGTHS", help="The same for associated data.")
@limit_options(direction="encrypt")
@build_options
@jobs_option
@output_option
def command(
    selection: Selection,
    message: str | None,
    ad: str | None,
    question: Question,
    choices: BuildChoices,
    jobs: int | None,
    output: Path,
) -> int:
    """Cycles over a range of lengths: fixed cost, cost per byte, and who overtakes whom.

    By default the message and the associated data each go from 0 to 1024 bytes while the other is
    empty. With both --message and --ad, every pair is measured.
    """
    given = {"associated data": ("--ad", ad), "message": ("--message", message)}
    lengths = {
        name: parse_lengths(f, text) for name, (f, text) in given.items() if text is not None
    }
    request = Request(selection, choices, scenarios(find_ciphers(selection).kind, lengths))
    writable_directory(output)
    with progress_bar("builds") as progress:
        results = run(request, jobs, progress)
    write_results(results, output / "sweep.json")
    report = rank(results, question)
    found = panels(report)
    paths = write_sweep(found, report, output)
    click.echo(describe(found, report), nl=False)
    announce(paths, output)
    return EXIT_FAILED if results.has_failures else 0
