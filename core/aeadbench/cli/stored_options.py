# SPDX-License-Identifier: GPL-3.0-or-later
"""The arguments that choose stored results, which `report` and `table` share."""

import click

from aeadbench.cli.options import list_option, together

stored_options = together(
    click.argument("files", metavar="RESULTS.json|reference...", nargs=-1, required=True),
    list_option("--platform", "-p", "platforms", help="These platforms alone, or all."),
    list_option("--scenario", "-s", "scenarios", help="These scenarios alone, or all."),
    click.option("--kind", help="This kind alone, such as aead or hash."),
)
