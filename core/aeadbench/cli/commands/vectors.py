# SPDX-License-Identifier: GPL-3.0-or-later
from pathlib import Path
from typing import Any

import click

from aeadbench import api
from aeadbench.cli.options import build_options, selection_options
from aeadbench.files import save


@click.command("vectors")
@selection_options
@click.option("--nist", is_flag=True, help="Write NIST's file: for a cipher, 1089 vectors.")
@click.option("--output", "-o", type=click.Path(path_type=Path), metavar="FILE", help="Or stdout.")
@build_options
def command(output: Path | None, **flags: Any) -> None:
    """Write a known-answer file, computed by the cipher's own code.

    Such a file shows that all builds agree with this one, not that this one is right: first check
    the cipher against vectors from elsewhere, with `aeadbench check --vectors`.
    """
    text = api.vectors(**flags)
    if output:
        save(output, text)
    else:
        click.echo(text, nl=False)
