# SPDX-License-Identifier: GPL-3.0-or-later
"""A program that draws charts. The library aborts its process where address space is limited."""

import pickle
import re
import sys

import vl_convert

from aeadbench.export import charts, plot_style
from aeadbench.export.plot_style import PlotStyle

_SIZE = re.compile(r'width="([\d.]+)" height="([\d.]+)"')
_POINTS_PER_MM = 72 / 25.4
# Labels of 11 pixels then print at about 8 points.
_PIXELS_PER_POINT = 1.4


def _svg(spec: charts.Spec) -> tuple[str, float, float]:
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    size = _SIZE.search(svg)
    assert size
    return svg, float(size[1]), float(size[2])


def _drawn(stem: str, spec: charts.Spec, style: PlotStyle | None) -> dict[str, str | bytes]:
    if style and style.palette == "grey":
        spec = plot_style.in_grey(spec)
    if style and style.width_mm:
        points = style.width_mm * _POINTS_PER_MM
        pixels = points * _PIXELS_PER_POINT
        spec = plot_style.folded(spec, pixels)
        # Only drawing shows how much room the labels take.
        svg, width, height = _svg(plot_style.widened(spec, pixels - _svg(spec)[1]))

        def sized(unit: str) -> str:
            size = f'width="{points:.2f}{unit}" height="{height * points / width:.2f}{unit}"'
            return _SIZE.sub(size, svg, count=1)

        # The converter makes a point of each pixel.
        return {f"{stem}.svg": sized("pt"), f"{stem}.pdf": vl_convert.svg_to_pdf(sized(""))}
    svg, *_ = _svg(spec)
    return {f"{stem}.svg": svg, f"{stem}.pdf": vl_convert.svg_to_pdf(svg)}


if __name__ == "__main__":
    specs, style = pickle.load(sys.stdin.buffer)
    files: dict[str, str | bytes] = {}
    for stem, spec in specs.items():
        files |= _drawn(stem, spec, style)
    pickle.dump(files, sys.stdout.buffer)
