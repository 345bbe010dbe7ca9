# SPDX-License-Identifier: GPL-3.0-or-later
"""Reading and writing results.json."""

import json
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from aeadbench.errors import UsageError
from aeadbench.files import save
from aeadbench.paths import shown
from aeadbench.results.schema import FORMAT, Results
from aeadbench.textfile import read_text

MAX_RESULTS_BYTES = 2**30


def _supersedes(results: Results, remeasured: bool, path: Path) -> bool:
    try:
        earlier = read_results(path).results
    except UsageError:
        return False
    rows = {(row.identity, row.scenario): row for row in results.results}
    successors = ((row, rows.get((row.identity, row.scenario))) for row in earlier)
    return all(new is not None if remeasured else new == old for old, new in successors)


def write_results(results: Results, path: Path, *, remeasured: bool = False) -> None:
    """An earlier file is set aside if it has a row that these results lack. With `remeasured`, new
    figures for the same build and scenario take the place of the old.
    """
    # One record a line, so that a diff of two files shows the builds that changed.
    members = []
    for key, value in results.model_dump(mode="json").items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            text = "[\n  " + ",\n  ".join(map(json.dumps, value)) + "]"
        else:
            text = json.dumps(value)
        members.append(f'"{key}": {text}')
    save(path, "{" + ",\n ".join(members) + "}\n", partial(_supersedes, results, remeasured))


def read_results(path: Path) -> Results:
    """Read a results file, or the one in a folder."""
    if path.is_dir():
        path /= "results.json"
    name = shown(path)
    try:
        document = json.loads(read_text(path, MAX_RESULTS_BYTES))
    except (ValueError, RecursionError) as error:
        raise UsageError(
            f"{name}: damaged or not JSON ({error}); `aeadbench run` writes it anew"
        ) from None
    if not isinstance(document, dict) or type(document.get("format")) is not int:
        raise UsageError(
            f"{name}: not a results file of aeadbench, whose 'format' is a whole number"
        )
    if document["format"] > FORMAT:
        raise UsageError(
            f"{name}: format {document['format']} is newer than format {FORMAT}, which this "
            "aeadbench reads; upgrade aeadbench"
        )
    try:
        return Results.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in first["loc"])
        raise UsageError(
            f"{name}: damaged at {place.lstrip('.')}: {first['msg'].removeprefix('Value error, ')}"
        ) from None
