# SPDX-License-Identifier: GPL-3.0-or-later
import json

import click

from aeadbench.cli.message_options import message_options
from aeadbench.cli.options import build_options, list_option, selection_options
from aeadbench.export.table import one_line
from aeadbench.find.ciphers import Selection
from aeadbench.pipeline.plan import BuildChoices
from aeadbench.tools.message import choose_message, require_side
from aeadbench.tools.profile import text
from aeadbench.tools.profile.listing import disassemble, functions_named
from aeadbench.tools.profile.message import glue_cycles, profile_message
from aeadbench.tools.profile.plain_data import plain_data
from aeadbench.tools.single import choose_build, open_verified


@click.command("profile")
@selection_options
@message_options
@click.option("--first-message", is_flag=True, help="The first after reset, not the second.")
@list_option("--annotate", help="Functions to disassemble, with source lines, cycles and stalls.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@build_options
def command(
    selection: Selection,
    scenario: str | None,
    vector: int | None,
    side: str | None,
    first_message: bool,
    annotate: tuple[str, ...],
    as_json: bool,
    choices: BuildChoices,
) -> None:
    """Show where one build's cycles, code and stack go, function by function.

    By default the build is the first implementation for the platform at -O2, and the scenario is
    the last of those that `run` measures.
    """
    build = choose_build(selection, choices)
    default = build.kind.default_scenarios[-1] if vector is None else "0"
    with open_verified(build) as subject:
        image = subject.image
        functions = [function for name in annotate for function in functions_named(image, name)]
        message = choose_message(subject, scenario or default, vector)
        require_side(subject, message, side)
        profile = profile_message(subject, message, side, first=first_message)
        glue = glue_cycles(subject, message, side, first=first_message)
        is_verified = bool(subject.vectors)
    listings = {function: disassemble(build.tools, image, function) for function in functions}

    if as_json:
        about = {"message": message.title, "side": side or "total", "verified": is_verified}
        data = build.key._asdict() | about | {"glue_cycles": glue}
        data |= plain_data(profile, image, listings)
        click.echo(json.dumps(data, indent=1))
        return
    title = ", ".join(filter(None, [build.label, message.title, side]))
    remark = f", of which results leave out {glue:,} in glue" if glue else ""
    remark += "" if is_verified else " (unverified: there are no vectors)"
    blocks = [
        [one_line(f"{title}: {profile.cycles:,} cycles{remark}")],
        text.function_lines(profile, image),
        text.stall_lines(profile),
        text.chain_lines(profile, image),
        *(list(text.annotated_lines(profile, image, *listing)) for listing in listings.items()),
    ]
    click.echo("\n\n".join("\n".join(block) for block in blocks if block))
