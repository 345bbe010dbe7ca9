# SPDX-License-Identifier: GPL-3.0-or-later
from contextlib import suppress
from dataclasses import replace
from functools import partial

import click

from aeadbench.build.program import Program
from aeadbench.build.subject import build_subject, calibrate
from aeadbench.cache import Cache
from aeadbench.cli import EXIT_FAILED
from aeadbench.cli.message_options import message_options
from aeadbench.cli.options import build_options, selection_options
from aeadbench.errors import BuildFailure
from aeadbench.export.table import one_line
from aeadbench.find.ciphers import Selection
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.tools.debug.launch import find_debugger, open_debugger
from aeadbench.tools.debug.server import Debuggee
from aeadbench.tools.message import choose_message, require_side
from aeadbench.tools.single import choose_build


@click.command("debug")
@selection_options
@message_options
@click.option("--assertions", is_flag=True, help="Build without NDEBUG, as check does.")
@click.option(
    "--command", "-x", "commands", multiple=True, help="A debugger command to start with."
)
@click.option("--batch", is_flag=True, help="Quit after those commands.")
@build_options
def command(
    selection: Selection,
    scenario: str | None,
    vector: int | None,
    side: str | None,
    assertions: bool,
    commands: tuple[str, ...],
    batch: bool,
    choices: BuildChoices,
) -> int:
    """Open GDB, or mspdebug for MSP430, at the first function of one build.

    By default the build is the first implementation for the platform at -O2 (--opt Og keeps more
    variables), and the message is the first vector that fails, or else a short one.
    """
    build = replace(choose_build(selection, choices), assertions=assertions)
    find_debugger(build.platform)
    with Program(build.recipe, Cache.open()) as program:
        subject = build_subject(build, program)
        # Calibration runs the build, and this one is here to be debugged.
        with suppress(BuildFailure):
            subject = calibrate(subject)
        message = choose_message(subject, scenario or "0", vector)
        require_side(subject, message, side)
        debuggee = Debuggee(build.platform, subject.image, subject.driver, message, side)
        say = partial(click.echo, err=True)
        say(one_line(f"{build.label}: {message.title}"))
        return EXIT_FAILED if open_debugger(debuggee, build.tools, commands, batch, say) else 0
