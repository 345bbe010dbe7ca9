# SPDX-License-Identifier: GPL-3.0-or-later
from functools import partial
from typing import Any

import click

from aeadbench import api
from aeadbench.cli import EXIT_FAILED
from aeadbench.cli.options import build_options, message_options, selection_options


@click.command("debug")
@selection_options
@message_options
@click.option("--assertions", is_flag=True, help="Build without NDEBUG, as check does.")
@click.option(
    "--command", "-x", "commands", multiple=True, help="A debugger command to start with."
)
@click.option("--batch", is_flag=True, help="Quit after those commands.")
@build_options
def command(**flags: Any) -> int:
    """Open GDB, or mspdebug for MSP430, at the first function of one build.

    By default the build is the first implementation for the platform at -O2 (--opt Og keeps more
    variables), and the message is the first vector that fails, or else a short one.
    """
    return EXIT_FAILED if api.debug(say=partial(click.echo, err=True), **flags) else 0
