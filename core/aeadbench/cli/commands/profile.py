# SPDX-License-Identifier: GPL-3.0-or-later
import json
from typing import Any

import click

from aeadbench import api
from aeadbench.cli.options import (
    build_options,
    json_option,
    list_option,
    message_options,
    no_vectors_option,
    selection_options,
)


@click.command("profile")
@selection_options
@message_options
@click.option("--first-message", is_flag=True, help="The first after reset, not the second.")
@list_option("--annotate", help="Functions to disassemble, with source lines, cycles and stalls.")
@json_option
@build_options
@no_vectors_option
def command(as_json: bool, **flags: Any) -> None:
    """Show where one build's cycles, code and stack go, function by function.

    By default the build is the first implementation for the platform at -O2, and the scenario is
    the last of those that `run` measures.
    """
    report = api.profile(**flags)
    click.echo(json.dumps(report.plain_data(), indent=1) if as_json else report.text())
