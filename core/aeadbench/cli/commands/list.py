# SPDX-License-Identifier: GPL-3.0-or-later
import json
import shutil
import sys
from typing import Any

import click

from aeadbench import api
from aeadbench.cli import finish
from aeadbench.cli.options import (
    json_option,
    selection_options,
)


@click.command("list")
@selection_options
@json_option
def command(as_json: bool, **flags: Any) -> int:
    """Show the ciphers, hashes and permutations, with the scenarios and platforms.

    Naming ciphers adds a note on the standing of each.
    """
    listing = api.list_ciphers(**flags)
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    text = json.dumps(listing.plain_data(), indent=2) if as_json else listing.text(width)
    return finish(text, listing.errors, bool(listing.errors))
