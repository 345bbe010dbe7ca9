# SPDX-License-Identifier: GPL-3.0-or-later
import json
from pathlib import Path
from typing import Any

import click

from aeadbench import api
from aeadbench.cli.options import (
    build_options,
)
from aeadbench.errors import UsageError


def _integer(text: str) -> int:
    try:
        return int(text, 10 if text.isdigit() else 0)
    except ValueError:
        raise UsageError(f"--arg takes a whole number such as 12 or 0x40; found '{text}'") from None


@click.command("cycles")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FILE..."
)
@click.option("--function", required=True, metavar="NAME", help="The global function to call.")
@click.option(
    "--buffer",
    type=click.IntRange(0, 2**20),
    metavar="BYTES",
    help="Pass first a pointer to this many 8-aligned bytes, byte i holding i mod 256.",
)
@click.option("--arg", "arguments", multiple=True, metavar="N", help="A further int argument.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the buffer afterwards.")
@build_options
def command(arguments: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Build C or assembly files, and measure one call of one function."""
    figures = api.cycles(arguments=[*map(_integer, arguments)], **flags)
    if figures.warning:
        click.echo(f"warning: {figures.warning}", err=True)
    if as_json:
        counts = {key: getattr(figures, key) for key in ("cycles", "instructions", "stack", "code")}
        click.echo(json.dumps(counts | {"buffer": figures.buffer.hex()}))
    else:
        click.echo(
            f"{flags['function']} on {figures.platform}: {figures.cycles} cycles, "
            f"{figures.instructions} instructions, {figures.stack} bytes of stack, "
            f"{figures.code} bytes of code"
        )
