# SPDX-License-Identifier: GPL-3.0-or-later
from pathlib import Path

import click

from aeadbench import api
from aeadbench.cli.options import list_option
from aeadbench.cli.report_options import ReportRequest, publish, report_options
from aeadbench.errors import UsageError
from aeadbench.files import writable_directory


@click.command("report")
@click.argument("files", metavar="RESULTS.json...", nargs=-1, required=True, type=Path)
@list_option("--platform", "-p", "platforms", help="Rank over these platforms alone.")
@list_option("--scenario", "-s", "scenarios", help="Show these scenarios alone.")
@click.option("-o", "--output", type=Path, metavar="DIR", help="Where to write the files.")
@click.option("--merged", type=Path, metavar="FILE", help="Save the merged results too.")
@report_options
def command(
    files: tuple[Path, ...],
    platforms: tuple[str, ...],
    scenarios: tuple[str, ...],
    output: Path | None,
    merged: Path | None,
    report: ReportRequest,
) -> None:
    """Rank saved results, without simulating again.

    Several files are merged. The tables are printed; files are written with -o, or with --format
    or --plots beside the results.
    """
    results = api.merge_results(files, platforms, scenarios)
    if output is None and (report.formats or report.plots):
        folders = {(file if file.is_dir() else file.parent).resolve() for file in files}
        if len(folders) > 1:
            raise UsageError(
                "the results are in several folders; choose one for the report with -o"
            )
        output = folders.pop()
    if merged:
        if output:
            writable_directory(output)
        api.write_results(results, merged)
    publish(results, report, output)
