# SPDX-License-Identifier: GPL-3.0-or-later
from pathlib import Path
from typing import Any

import click

from aeadbench import api
from aeadbench.cli.options import list_option
from aeadbench.cli.report_options import question_options
from aeadbench.cli.stored_options import stored_options
from aeadbench.files import save, writable_directory


@click.command("table")
@stored_options
@list_option("--rows", help=f"Some of {', '.join(api.TABLE_DIMENSIONS)}.")
@list_option("--columns", help="The same.")
@list_option("--values", help=f"Some of {', '.join(api.TABLE_VALUES)}; or VALUE@SCENARIO.")
@click.option(
    "--format",
    "form",
    metavar="NAME",
    help="text, latex, markdown, mediawiki, csv or html; default: by the file's ending, or text.",
)
@click.option("-o", "--output", type=Path, metavar="FILE", help="In place of standard output.")
@question_options
def command(form: str | None, output: Path | None, question: api.Question, **flags: Any) -> None:
    """One table for a paper, from saved results or the bundled `reference`.

    Each cell is of one build: the best by the figure of merit, which --by and --weights define.
    """
    results = api.merge_results(*map(flags.pop, ("files", "platforms", "scenarios", "kind")))
    form = form or (output.suffix[1:] if output else "") or "text"
    text = api.table(results, question, format=form, **flags)
    if output:
        writable_directory(output.parent, "choose another file with -o")
        save(output, text)
    else:
        click.echo(text, nl=False)
