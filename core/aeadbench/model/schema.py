# SPDX-License-Identifier: GPL-3.0-or-later
"""TOML files, checked against a schema, with errors that a person can act on."""

import re
import tomllib
import typing
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from aeadbench.errors import UsageError, suggestion
from aeadbench.paths import shown
from aeadbench.textfile import read_text

MAX_TOML_BYTES = 2**20
# tomllib takes a kilobyte for each part of a dotted key, and more with the square of their number.
MAX_KEY_PARTS = 32
MAX_DOTS = 50_000
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(f"(?:{_KEY_PART}){{{MAX_KEY_PARTS}}}")


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


S = TypeVar("S", bound=Schema)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path, MAX_TOML_BYTES)
    if text.count(".") > MAX_DOTS:
        raise UsageError(f"{shown(path)}: it has more than the limit of {MAX_DOTS} dots")
    if key := _LONG_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise UsageError(
            f"{shown(path)}:{line}: a dotted key has more than the limit of {MAX_KEY_PARTS} parts"
        )
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{shown(path)}: not valid TOML: {error}") from None


def validate(schema: type[S], table: Mapping[str, Any], path: Path, within: str = "") -> S:
    """Check a table of the file at `path`; `within` names it if it is not the top one."""
    try:
        return schema.model_validate(table)
    except ValidationError as error:
        # A misspelt key also shows as a missing one, and the misspelling is the cause.
        first = min(error.errors(), key=lambda detail: detail["type"] != "extra_forbidden")
        raise UsageError(f"{shown(path)}: {_explain(schema, first, within)}") from None


def _keys(annotation: object) -> Iterator[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield field.alias or name
            yield from _keys(field.annotation)
    for argument in typing.get_args(annotation):
        yield from _keys(argument)


def _explain(schema: type[Schema], detail: ErrorDetails, within: str) -> str:
    *tables, key = [str(part) for part in detail["loc"] if isinstance(part, str)] or [""]
    table = ".".join(filter(None, [within, *tables]))
    place = f" in [{table}]" if table else ""
    if detail["type"] == "extra_forbidden":
        return f"unknown key '{key}'{place}; {suggestion(key, _keys(schema))}"
    if detail["type"] == "missing":
        return f"the key '{key}' is missing{place}; add it"
    problem = detail["msg"].removeprefix("Value error, ").replace("a valid tuple", "a list")
    if not key:
        return f"{problem}{place}"
    problem = problem[0].lower() + problem[1:]
    return f"'{key}'{place}: {problem}; found {repr(detail['input'])[:60]}"
