# SPDX-License-Identifier: GPL-3.0-or-later
"""The HTML report: one file with its data, its scripts and the chart library."""

import json
import re
from collections.abc import Iterator
from functools import cache
from importlib import resources
from string import Template

import vl_convert

from aeadbench.export.page.data import page_data
from aeadbench.rank import Report

_EXPORTS = "window.vegaEmbed = vegaEmbed;"
_STYLES = ("basics", "layout", "tables")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+)\.js";\n', re.MULTILINE)


def _asset(name: str) -> str:
    return resources.files(__name__).joinpath(name).read_text(encoding="utf-8")


@cache
def _chart_library() -> str:
    return vl_convert.javascript_bundle(_EXPORTS).replace("</script", r"<\/script")


def _modules(name: str, done: set[str]) -> Iterator[str]:
    """A script after those that it imports. One file can hold only one module, so they join."""
    done.add(name)
    text = _asset(f"scripts/{name}.js")
    for imported in _IMPORT.findall(text):
        if imported not in done:
            yield from _modules(imported, done)
    yield _IMPORT.sub("", text)


def files(report: Report) -> dict[str, str]:
    page = Template(_asset("report.html")).substitute(
        style="\n".join(_asset(f"styles/{name}.css") for name in _STYLES),
        # With no "<", no text of a cipher's can end the script element.
        data=json.dumps(page_data(report), separators=(",", ":")).replace("<", r"\u003c"),
        library=_chart_library(),
        scripts="\n".join(_modules("main", set())),
    )
    return {"ranking.html": page}
