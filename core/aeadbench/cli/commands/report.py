# SPDX-License-Identifier: GPL-3.0-or-later
from pathlib import Path

import click

from aeadbench import api
from aeadbench.cli.options import LATEST
from aeadbench.cli.report_options import ReportRequest, publish, report_options
from aeadbench.cli.stored_options import stored_options
from aeadbench.errors import UsageError
from aeadbench.files import writable_directory


@click.command("report")
@stored_options
@click.option("-o", "--output", type=Path, metavar="DIR", help="Where to write the files.")
@click.option("--merged", type=Path, metavar="FILE", help="Save the merged results too.")
@report_options
def command(
    files: tuple[str, ...],
    platforms: tuple[str, ...],
    scenarios: tuple[str, ...],
    kind: str | None,
    output: Path | None,
    merged: Path | None,
    report: ReportRequest,
) -> int:
    """Rank saved results, or the bundled `reference`, without simulating again.

    Several files are merged. The answer is printed; files are written with -o, or with --format
    or --plots beside the results.
    """
    results = api.merge_results(files, platforms, scenarios, kind)
    if output is None and (report.formats or report.plots):
        own = [Path(file) for file in files if not api.is_reference(file)]
        folders = {(file if file.is_dir() else file.parent).resolve() for file in own}
        if len(folders) > 1:
            raise UsageError(
                "the results are in several folders; choose one for the report with -o"
            )
        output = folders.pop() if folders else LATEST
    if merged:
        if output:
            writable_directory(output)
        api.write_results(results, merged)
    return publish(results, report, output, sources=files)
