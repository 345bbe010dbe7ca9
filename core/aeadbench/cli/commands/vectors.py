# SPDX-License-Identifier: GPL-3.0-or-later
from pathlib import Path

import click

from aeadbench.build.subject import open_subject
from aeadbench.cache import Cache
from aeadbench.cli.options import build_options, selection_options
from aeadbench.files import write_atomically
from aeadbench.find.ciphers import Selection
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.tools.vectors import build_for_answers, known_answers


@click.command("vectors")
@selection_options
@click.option("--nist", is_flag=True, help="Write NIST's file: for a cipher, 1089 vectors.")
@click.option("--output", "-o", type=click.Path(path_type=Path), metavar="FILE", help="Or stdout.")
@build_options
def command(selection: Selection, nist: bool, output: Path | None, choices: BuildChoices) -> None:
    """Write a known-answer file, computed by the cipher's own code.

    Such a file shows that all builds agree with this one, not that this one is right: first check
    the cipher against vectors from elsewhere, with `aeadbench check --vectors`.
    """
    with open_subject(build_for_answers(selection, choices), Cache.open()) as subject:
        text = known_answers(subject, nist)
    if output:
        write_atomically(output, text)
    else:
        click.echo(text, nl=False)
