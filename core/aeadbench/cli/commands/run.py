# SPDX-License-Identifier: GPL-3.0-or-later
from pathlib import Path
from typing import Any

import click

from aeadbench import api
from aeadbench.cli import EXIT_FAILED
from aeadbench.cli.options import (
    build_options,
    jobs_option,
    list_option,
    no_vectors_option,
    output_option,
    selection_options,
)
from aeadbench.cli.progress import progress_bar
from aeadbench.cli.report_options import ReportRequest, publish, report_options
from aeadbench.files import writable_directory


@click.command("run")
@selection_options
@list_option("--scenario", "-s", "scenarios", help="Names, AD:MESSAGE lengths or .toml files.")
@click.option("--vector", type=int, metavar="N", help="The vector that scenario 0 shows.")
@build_options
@no_vectors_option
@click.option(
    "--against", multiple=True, metavar="RESULTS", help="Rank among these: reference, or a file."
)
@jobs_option
@output_option
@report_options
def command(output: Path, report: ReportRequest, **flags: Any) -> int:
    """Build, verify, measure and rank ciphers: by default, all bundled ones."""
    if report.question.baseline and not flags["against"]:
        listing = api.list_ciphers(flags["ciphers"], kind=flags["kind"], primary=flags["primary"])
        report.question.baseline_among(cipher.name for cipher in listing.ciphers)
    writable_directory(output)
    walkthroughs: list[str] = []
    with progress_bar("builds") as progress:
        results = api.run(progress=progress, show=walkthroughs.append, **flags)
    saved = output / "results.json"
    api.write_results(results, saved, remeasured=True)
    for text in walkthroughs:
        click.echo(f"{text}\n")
    publish(results, report, output, saved)
    return EXIT_FAILED if results.has_failures else 0
