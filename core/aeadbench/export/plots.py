# SPDX-License-Identifier: GPL-3.0-or-later
"""Charts as SVG and PDF files."""

import re
from collections.abc import Container, Iterator
from dataclasses import replace

import vl_convert

from aeadbench.export import charts, length_chart, plot_style, wording
from aeadbench.export.plot_style import PlotStyle
from aeadbench.rank import Question, Ranking, Report
from aeadbench.rank.merit import is_ranked
from aeadbench.rank.shortlist import ciphers_of, shortlist

_TITLES = {"pareto": "Time against code size", "functions": "Cycles by function", "ram": "RAM"}
_SIZE = re.compile(r'width="([\d.]+)" height="([\d.]+)"')
_POINTS_PER_MM = 72 / 25.4
# Labels of 11 pixels then print at about 8 points.
_PIXELS_PER_POINT = 1.4

# The words of a file's name, and the chart.
Plot = tuple[str, charts.Spec]


def _svg(spec: charts.Spec) -> tuple[str, float, float]:
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    size = _SIZE.search(svg)
    assert size
    return svg, float(size[1]), float(size[2])


def drawn(stem: str, spec: charts.Spec, style: PlotStyle | None = None) -> dict[str, str | bytes]:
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


def free_stem(words: str, taken: Container[str]) -> str:
    """The name of a plot's files without their extension, safe on every file system."""
    stem = "plots/" + (re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-")[-80:] or "plot")
    while f"{stem}.svg" in taken:
        stem += "_"
    return stem


def chosen_ciphers(report: Report, style: PlotStyle) -> set[str]:
    ciphers = [*ciphers_of(report.results).values()]
    return {cipher.name for cipher in shortlist(ciphers, Question(ciphers=style.ciphers))}


def _of_scenario(ranking: Ranking, report: Report) -> Iterator[Plot]:
    records = charts.chart_records(ranking, report)
    heading = charts.label(wording.heading(ranking, report), 120)
    for platform in ranking.platforms:
        best = [entry.picks[platform] for entry in ranking.entries if platform in entry.picks]
        ranked = [
            build
            for build in ranking.builds
            if build.row.platform == platform and is_ranked(build, report.question)
        ]
        cut = f" (the first {charts.BARS} of {len(best)})" * (len(best) > charts.BARS)
        for name, spec in charts.definitions(ranking).items():
            is_scatter = name == "pareto"
            if not (builds := ranked if is_scatter else best[: charts.BARS]):
                continue
            title = f"{_TITLES[name]} on {charts.label(report.platform_title(platform))}"
            about = wording.counted(ranking, report) if is_scatter else f"Best builds{cut}."
            filling = {
                "title": {"text": title, "subtitle": [heading, about]},
                "datasets": {"builds": [records[build.row.build_key] for build in builds]},
            }
            yield f"{ranking.scenario.name} {platform} {name}", spec | filling


def _of_lengths(series: length_chart.Series, report: Report, names: set[str]) -> Iterator[Plot]:
    for platform in report.platforms:
        curves = [c for c in length_chart.curves(series, report, platform) if c.row.cipher in names]
        if curves:
            rate = series.rankings[0].kind.per_byte.capitalize()
            about = [length_chart.explanation(series, report)]
            if len(curves) > length_chart.CURVES:
                about.append(f"The best {length_chart.CURVES} of {len(curves)}.")
            title = f"{rate} on {charts.label(report.platform_title(platform))}"
            filling = {"title": {"text": title, "subtitle": about}}
            yield (
                f"{series.axis} {platform} length",
                length_chart.chart(series, curves, report) | filling,
            )


def files(report: Report, style: PlotStyle) -> dict[str, str | bytes]:
    names = chosen_ciphers(report, style)
    plots: list[tuple[str, Plot]] = []
    for ranking in report.rankings:
        if entries := tuple(entry for entry in ranking.entries if entry.cipher in names):
            builds = tuple(build for build in ranking.builds if build.row.cipher in names)
            part = replace(ranking, entries=entries, builds=builds)
            plots += ((ranking.kind.name, plot) for plot in _of_scenario(part, report))
    for series in length_chart.all_series(report):
        kind = series.rankings[0].kind.name
        plots += ((kind, plot) for plot in _of_lengths(series, report, names))
    several_kinds = len({ranking.kind.name for ranking in report.rankings}) > 1
    written: dict[str, str | bytes] = {}
    for kind, (words, spec) in plots:
        written |= drawn(free_stem(f"{kind * several_kinds} {words}", written), spec, style)
    return written
