# SPDX-License-Identifier: GPL-3.0-or-later
import json
from pathlib import Path

import click

from aeadbench.cli.options import build_options
from aeadbench.errors import UsageError
from aeadbench.model.scenario import MAX_SCENARIO_BYTES
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.tools.cycles import measure_function
from aeadbench.tools.single import choose_tools

_MAX_ARGUMENTS = 15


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
    type=click.IntRange(0, MAX_SCENARIO_BYTES),
    metavar="BYTES",
    help="Pass first a pointer to this many 8-aligned bytes, byte i holding i mod 256.",
)
@click.option("--arg", "arguments", multiple=True, metavar="N", help="A further int argument.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the buffer afterwards.")
@build_options
def command(
    files: tuple[Path, ...],
    function: str,
    buffer: int | None,
    arguments: tuple[str, ...],
    as_json: bool,
    choices: BuildChoices,
) -> None:
    """Build C or assembly files, and measure one call of one function."""
    if len(arguments) > _MAX_ARGUMENTS:
        raise UsageError(f"--arg may be given {_MAX_ARGUMENTS} times at most")
    tools, option = choose_tools(choices)
    figures = measure_function(
        files,
        tools,
        function,
        buffer_bytes=buffer,
        arguments=[_integer(text) for text in arguments],
        flags=(option, *choices.flags),
    )
    if figures.warning:
        click.echo(f"warning: {figures.warning}", err=True)
    counts = {name: getattr(figures, name) for name in ("cycles", "instructions", "stack", "code")}
    if as_json:
        click.echo(json.dumps(counts | {"buffer": figures.buffer.hex()}))
    else:
        click.echo(
            "{function} on {platform}: {cycles} cycles, {instructions} instructions, "
            "{stack} bytes of stack, {code} bytes of code".format(
                function=function, platform=tools.platform.name, **counts
            )
        )
