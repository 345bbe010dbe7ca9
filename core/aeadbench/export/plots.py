# SPDX-License-Identifier: GPL-3.0-or-later
"""Charts as SVG and PDF files."""

import pickle
import re
import subprocess
import sys
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace

from aeadbench.errors import UsageError
from aeadbench.export import charts, length_chart, wording
from aeadbench.export.plot_style import PlotStyle
from aeadbench.files import warn
from aeadbench.rank import Ranking, Report
from aeadbench.rank.merit import is_ranked
from aeadbench.rank.shortlist import ciphers_of, named

_TITLES = {"pareto": "Time against code size", "functions": "Cycles by function", "ram": "RAM"}

# The words of a file's name, and the chart.
Plot = tuple[str, charts.Spec]


def drawn(
    specs: Mapping[str, charts.Spec], style: PlotStyle | None = None
) -> dict[str, str | bytes]:
    """An SVG and a PDF file for each stem."""
    if not specs:
        return {}
    command = [sys.executable, "-P", "-m", "aeadbench.export.renderer"]
    done = subprocess.run(
        command, input=pickle.dumps((specs, style)), capture_output=True, check=False
    )
    if done.returncode:
        cause = "it was stopped, as happens under a limit on virtual memory (ulimit -v)"
        if done.returncode > 0:
            cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise UsageError(f"the data are written, but the plot library drew nothing: {cause}")
    return dict(pickle.loads(done.stdout))


def drawn_if_possible(
    specs: Mapping[str, charts.Spec], style: PlotStyle | None = None
) -> dict[str, str | bytes]:
    """For plots that nobody asked for by name, whose loss must not hide a command's verdict."""
    try:
        return drawn(specs, style)
    except UsageError as error:
        warn(str(error))
        return {}


def free_stem(words: str, taken: Container[str]) -> str:
    """The name of a plot's files without their extension, safe on every file system."""
    stem = "plots/" + (re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-")[-80:] or "plot")
    while stem in taken:
        stem += "_"
    return stem


def chosen_ciphers(report: Report, style: PlotStyle) -> set[str]:
    ciphers = [*ciphers_of(report.results).values()]
    return {cipher.name for cipher in named(ciphers, style.ciphers, "--plot-ciphers")}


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
    specs: dict[str, charts.Spec] = {}
    for kind, (words, spec) in plots:
        specs[free_stem(f"{kind * several_kinds} {words}", specs)] = spec
    return drawn(specs, style)
