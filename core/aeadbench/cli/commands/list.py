# SPDX-License-Identifier: GPL-3.0-or-later
import json
import shutil
import sys
from collections.abc import Iterator

import click

from aeadbench.cli import EXIT_FAILED
from aeadbench.cli.options import selection_options
from aeadbench.export.text import WIDTH, folded_table
from aeadbench.find.ciphers import Catalogue, Selection, find_ciphers_by_kind
from aeadbench.find.scenarios import named_scenarios
from aeadbench.model.cipher import Cipher, Implementation
from aeadbench.model.device import bundled_devices


def _languages(implementation: Implementation) -> list[str]:
    usable = (platform for platform in bundled_devices() if implementation.supports(platform))
    return sorted({implementation.language(platform) for platform in usable})


def _implementation(implementation: Implementation) -> str:
    evident = ("c", *implementation.name.split("-"))
    facts = [name for name in _languages(implementation) if name not in evident]
    if not all(map(implementation.supports, bundled_devices())):
        facts += implementation.platforms or ()
    if implementation.shares > 1:
        facts.append(f"{implementation.shares} shares")
    mark = "*" if implementation.secret_indexing else ""
    return implementation.name + mark + (f" ({', '.join(facts)})" if facts else "")


def _standing(cipher: Cipher, with_note: bool) -> str:
    return ": ".join(filter(None, [cipher.standing, cipher.standing_note if with_note else None]))


def _table(catalogue: Catalogue, with_notes: bool, width: int) -> str:
    sizes = list(dict.fromkeys(key for cipher in catalogue.ciphers for key in cipher.sizes))
    titles = (
        catalogue.kind.noun.capitalize(),
        "/".join(key.removesuffix("_bytes") for key in sizes).capitalize(),
        *("Construction", "Standing", "Implementations"),
    )
    rows = [
        (
            cipher.name,
            "/".join(str(cipher.sizes.get(key, "?")) for key in sizes),
            cipher.construction or "",
            _standing(cipher, with_notes),
            "\n".join(map(_implementation, cipher.implementations)),
        )
        for cipher in catalogue.ciphers
    ]
    return folded_table(titles, rows, width, keys=2)


def _records(catalogue: Catalogue) -> Iterator[dict[str, object]]:
    for cipher in catalogue.ciphers:
        keys = ("name", "title", "kind", "construction", "standing", "standing_note")
        yield {
            **{key: getattr(cipher, key) for key in keys},
            **cipher.sizes,
            "path": str(cipher.directory),
            "implementations": [
                {
                    "name": implementation.name,
                    "api": implementation.api,
                    "languages": _languages(implementation),
                    "platforms": implementation.platforms,
                    "secret_indexing": implementation.secret_indexing,
                    "shares": implementation.shares,
                }
                for implementation in cipher.implementations
            ],
        }


@click.command("list")
@selection_options
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(selection: Selection, as_json: bool) -> int:
    """Show the ciphers, hashes and permutations, with the scenarios and platforms.

    Naming ciphers adds a note on the standing of each.
    """
    catalogues = find_ciphers_by_kind(selection)
    if as_json:
        click.echo(json.dumps([r for c in catalogues for r in _records(c)], indent=2))
    else:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else WIDTH
        for catalogue in (c for c in catalogues if c.ciphers):
            click.echo(_table(catalogue, bool(selection.ciphers), width))
            click.echo(f"Scenarios: {', '.join(['0', *named_scenarios(catalogue.kind)])}\n")
        click.echo("Sizes are in bytes. * indexes a table with secret data.")
        if not selection.ciphers:
            click.echo("`aeadbench list NAME` adds a note on its standing and known weaknesses.")
        click.echo(f"Platforms: {', '.join(platform.name for platform in bundled_devices())}")
    messages = {problem.message: None for c in catalogues for problem in c.unreadable}
    for message in messages:
        click.echo(f"error: {message}", err=True)
    return EXIT_FAILED if messages else 0
