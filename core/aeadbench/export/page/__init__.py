# SPDX-License-Identifier: GPL-3.0-or-later
"""The HTML report: one file with its data, its scripts and the chart library."""

import json
from dataclasses import asdict
from importlib import resources
from string import Template
from typing import Any

import vl_convert

from aeadbench.export import charts, fields, sections, wording
from aeadbench.export.fields import Field
from aeadbench.export.sheets import function_names
from aeadbench.export.table import Column, Table, one_line, printable
from aeadbench.rank import Ranking, Report
from aeadbench.rank.merit import is_ranked, within_limits

_EXPORTS = "window.vegaEmbed = vegaEmbed;"
_SCRIPTS = ("merit.js", "tables.js", "report.js")


def files(report: Report) -> dict[str, str]:
    folder = resources.files(__name__)

    def asset(name: str) -> str:
        return folder.joinpath(name).read_text(encoding="utf-8")

    page = Template(asset("report.html")).substitute(
        style=asset("report.css"),
        # With no "<", no text of a cipher's can end the script element.
        data=json.dumps(_data(report), separators=(",", ":")).replace("<", r"\u003c"),
        library=vl_convert.javascript_bundle(_EXPORTS).replace("</script", r"<\/script"),
        scripts="\n".join(map(asset, _SCRIPTS)),
    )
    return {"ranking.html": page}


def _table(table: Table) -> dict[str, Any]:
    rows = [[printable(c) if isinstance(c, str) else c for c in row] for row in table.rows]
    return {"columns": list(map(asdict, table.columns)), "rows": rows}


def _data(report: Report) -> dict[str, Any]:
    results = report.results
    tools = [[t.platform, t.compiler, t.linker] for t in results.toolchains]
    return {
        "version": results.version,
        "weights": asdict(report.question.weights),
        "bars": charts.BARS,
        "platforms": [{"name": p, "title": report.platform_title(p)} for p in report.platforms],
        # The page opens with the first, which should have a ranking.
        "scenarios": [
            _scenario(ranking, report)
            for ranking in sorted(report.rankings, key=lambda ranking: not ranking.entries)
        ],
        "failures": _table(sections.failure_table(report)),
        "toolchains": _table(
            Table([Column(title, title) for title in ("Platform", "Compiler", "Linker")], tools)
        ),
    }


def _figures(ranking: Ranking, report: Report) -> list[Field]:
    """Those that hold a figure. Ratios are left to the page, since they follow the weights."""
    ratios = {field.column for field in fields.ratios(ranking)}
    return [
        field
        for field in fields.for_readers(ranking, report)
        if field.column not in ratios
        and any(field.value(build) is not None for build in ranking.builds)
    ]


def _scenario(ranking: Ranking, report: Report) -> dict[str, Any]:
    question = report.question
    figures = _figures(ranking, report)
    records = charts.chart_records(ranking, report)
    platforms = {name: index for index, name in enumerate(report.platforms)}
    entries = sorted(ranking.entries, key=lambda entry: entry.name)
    ciphers = {entry.name: index for index, entry in enumerate(entries)}
    baseline = ranking.baseline and ranking.baseline.name
    builds = [
        records[build.row.build_key]
        | {
            "entry": ciphers.get(question.entry_name(build.row)),
            "platform": platforms[build.row.platform],
            "ram": build.ram,
            "verified": build.row.verified,
            "allowed": within_limits(build, question),
            "ranked": is_ranked(build, question),
            "figures": [field.value(build) for field in figures],
            "timing": wording.timing(build.row.timing),
            "timingBrief": wording.timing_in_brief(build.row.timing),
            "timingDetail": build.row.timing and build.row.timing.detail,
            "notes": wording.notes_of(build),
        }
        # In the order that breaks ties between builds.
        for build in sorted(ranking.builds, key=lambda build: build.precedence)
    ]
    main = (fields.CODE, fields.memory(ranking), fields.CYCLES, fields.WAITS)
    about = [wording.counted(ranking, report), *wording.conditions(ranking, report)]
    return {
        "name": ranking.scenario.name,
        "heading": one_line(wording.heading(ranking, report)),
        "noun": ranking.kind.noun.capitalize(),
        "about": about if entries else [wording.not_for_ranking(ranking)],
        "legend": wording.timing_legend(row.timing for row in ranking.rows),
        "platforms": [platforms[name] for name in ranking.platforms],
        "entries": [
            {
                "name": one_line(entry.name),
                "obstacles": [entry.obstacles.get(name) for name in report.platforms],
            }
            for entry in entries
        ],
        "baseline": ciphers[baseline] if baseline else None,
        "columns": [asdict(field.column) for field in figures],
        "main": [field.column.key for field in main],
        "functions": function_names([ranking]),
        "builds": builds,
        "charts": charts.definitions(ranking) if entries else {},
        "masking": _table(sections.masking_rows(ranking, report)),
    }
