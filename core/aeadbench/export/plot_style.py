# SPDX-License-Identifier: GPL-3.0-or-later
"""Fitting any of the charts to a paper: its width, and a palette for print in grey."""

import textwrap
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from aeadbench.errors import UsageError
from aeadbench.export.charts import Spec

PALETTES = ("colour", "grey")
_NARROWEST_MM, _WIDEST_MM = 50, 1000

# Neighbours in a bar differ most.
_FILLS = ["#111111", "#c8c8c8", "#606060", "#eeeeee", "#8c8c8c", "#383838", "#aaaaaa"]
# Three and ten have no common factor, so no two of 30 series have the same grey and shape.
_INKS = ["#000000", "#909090", "#505050"]
_SHAPES = ["circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-right"]
# The last two are a star and an hourglass, as SVG paths.
_SHAPES += ["triangle-left", "M0,-1.2L.7,1L-1.1,-.4H1.1L-.7,1Z", "M-1,-1H1L-1,1H1Z"]
_DASHES = [[1, 0], [7, 3], [2, 2], [7, 2, 2, 2]]

# In pixels: a letter of a title and of its subtitle, and an entry of a legend.
_TITLE_LETTER, _SUBTITLE_LETTER, _LEGEND_ENTRY = 7.2, 5.2, 165
_ROOM_FOR_A_LEGEND = 600
_NARROWEST_PANEL = 50


@dataclass(frozen=True)
class PlotStyle:
    # Of the whole picture, with its labels and legend. None leaves each chart its own.
    width_mm: float | None = None
    # Names or patterns of the ciphers to draw. The ranking stays that of all.
    ciphers: tuple[str, ...] = ()
    palette: str = "colour"

    def __post_init__(self) -> None:
        if self.palette not in PALETTES:
            raise UsageError(f"unknown palette '{self.palette}'; choose from {', '.join(PALETTES)}")
        if self.width_mm is not None and not _NARROWEST_MM <= self.width_mm <= _WIDEST_MM:
            raise UsageError(f"a plot's width is from {_NARROWEST_MM} to {_WIDEST_MM} mm")


def _views(spec: Spec) -> Iterator[Spec]:
    yield spec
    for part in (*spec.get("layer", ()), *spec.get("hconcat", ())):
        yield from _views(part)


def in_grey(spec: Spec) -> Spec:
    """Whatever had a colour of its own gets a grey, and a line or point also a dash or shape."""
    spec = deepcopy(spec)
    for view in _views(spec):
        encoding, mark = view.get("encoding", {}), view.get("mark", {})
        mark = {"type": mark} if isinstance(mark, str) else mark
        if "field" not in (colour := encoding.get("color", {})):
            # Shapes now tell ciphers apart, and can mean nothing else.
            encoding.pop("shape", None)
            continue
        ranges: Spec = {"color": _INKS, "shape": _SHAPES}
        if mark["type"] == "bar":
            ranges, mark = {"color": _FILLS}, mark | {"stroke": "black", "strokeWidth": 0.4}
        elif mark["type"] == "line":
            ranges, mark = ranges | {"strokeDash": _DASHES}, mark | {"point": {"size": 45}}
        view["mark"] = mark
        for channel, values in ranges.items():
            encoding[channel] = colour | {"scale": colour.get("scale", {}) | {"range": values}}
    return spec


def folded(spec: Spec, pixels: float) -> Spec:
    """With its titles wrapped and, where there is no room beside it, its legend below."""
    spec = deepcopy(spec)
    title = spec.get("title", {})
    for key, letter in (("text", _TITLE_LETTER), ("subtitle", _SUBTITLE_LETTER)):
        if lines := title.get(key):
            lines = [lines] if isinstance(lines, str) else lines
            title[key] = [
                part for line in lines for part in textwrap.wrap(line, int(pixels / letter))
            ]
    spec["config"]["title"]["frame"] = "bounds"
    if pixels < _ROOM_FOR_A_LEGEND:
        below = {"orient": "bottom", "columns": int(pixels // _LEGEND_ENTRY)}
        layout = {"bottom": {"direction": "vertical", "frame": "bounds", "bounds": "full"}}
        spec["config"]["legend"] |= below | {"layout": layout, "labelLimit": _LEGEND_ENTRY}
        if isinstance(spec.get("height"), int):
            spec["height"] = min(spec["height"], int(pixels * 0.7))
    return spec


def widened(spec: Spec, pixels: float) -> Spec:
    """With so many more pixels, or fewer, shared among its panels."""
    spec = deepcopy(spec)
    panels = [view for view in _views(spec) if "width" in view]
    total = sum(panel["width"] for panel in panels)
    for panel in panels:
        panel["width"] = max(panel["width"] * (1 + pixels / total), _NARROWEST_PANEL)
    return spec
