# SPDX-License-Identifier: GPL-3.0-or-later
"""Each format, read back by a program that its users have."""

import csv
import html
import re
from xml.etree import ElementTree

import openpyxl
import pytest
from markdown_it import MarkdownIt

from reports.made_up import HOSTILE_NAMES, failed, hostile, library, results, row
from reports.programs import run, typeset

MARKED = results(
    row("plain", 1_234_567, timing={"runs": 16}),
    row("tuned", language="assembly", timing={"runs": 16, "variation": "branch"}),
    row("tagged", notes=["It pays for a tag."], timing={"runs": 16, "variation": "address"}),
    row("untried", verified=False),
    failed("broken", message="vector 3 differs"),
)


def paper(folder, preamble):
    (folder / "paper.tex").write_text(
        preamble + r"\begin{document}Before.\input{ranking}After.\end{document}"
    )
    return typeset(folder, "paper")


@pytest.mark.parametrize("name", ["csv", "tex", "md", "wiki", "txt"])
def test_every_format_marks_language_timing_notes_and_the_unverified(report, tmp_path, name):
    report(MARKED, "--format", "markdown,mediawiki,text")
    text = " ".join((tmp_path / f"out/ranking.{name}").read_text().split())
    assert re.search(r"tuned.{0,120}(asm|assembly)", text)
    for phrase in (
        "no variation found in 16 runs",
        "a branch depends on secrets",
        "note: an address depends on secrets",
        "It pays for a tag.",
        "Unverified",
        "wrong-answer on avr",
    ):
        assert phrase in text


def test_details_have_every_build_and_function_with_the_failures(report, written):
    report(MARKED)
    lines = {line["cipher"]: line for line in written("details.csv")}
    assert lines["tuned"]["ProcessCiphertext_cycles"] == "200"
    assert lines["untried"]["verified"] == "unverified"
    assert (lines["broken"]["message"], lines["broken"]["cycles_total"]) == ("vector 3 differs", "")


def test_the_table_needs_only_booktabs_in_a_paper(report, tmp_path):
    report(MARKED)
    text, _ = paper(tmp_path / "out", r"\documentclass{article}\usepackage{booktabs}")
    # Its FOM is 1234.567 + 1 + 1.
    assert re.search(r"3 +plain +C +none +500 +100 +1,234,567 +1,236.57", text)
    assert "After." in text


def test_many_ciphers_on_five_platforms_stay_on_the_pages_of_two_columns(report, tmp_path):
    flags = "--baseline cipher-number-000 --voltage 3 --current 5"
    report(library(80, platforms=5), *flags.split())
    preamble = r"\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}"
    text, log = paper(tmp_path / "out", preamble)
    assert len(set(re.findall(r"cipher-number-\d+", text))) == 80
    assert "Overfull" not in log
    assert "too large" not in log


@pytest.mark.parametrize("name", ["ranking", "details"])
def test_tex_files_compile_alone_and_print_names_as_they_are(report, tmp_path, name):
    report(hostile(), "--format", "latex")
    text, _ = typeset(tmp_path / "out", name)
    assert r"\input{/nowhere}" in text
    assert "</script><img src=x" in text
    assert "--[U+6F22]]" in text


def test_csv_has_no_cell_that_a_spreadsheet_would_compute(report, written):
    report(hostile())
    cells = [
        c for name in ("ranking.csv", "details.csv") for r in written(name) for c in r.values()
    ]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_markdown_renders_names_as_text(report, tmp_path):
    report(hostile(), "--format", "markdown")
    for name in ("ranking.md", "details.md"):
        page = MarkdownIt("js-default", {"html": True}).render(
            (tmp_path / "out" / name).read_text()
        )
        tags = {"h2", "table", "thead", "tbody", "tr", "th", "td", "ul", "li"}
        assert set(re.findall(r"<(\w+)", page)) <= tags
        cells = map(html.unescape, re.findall(r"<td[^>]*>(.*?)</td>", page))
        assert set(HOSTILE_NAMES) <= set(cells)


def test_mediawiki_cells_hold_no_markup(report, tmp_path):
    report(hostile(), "--format", "mediawiki")
    lines = (tmp_path / "out/ranking.wiki").read_text().splitlines()
    cells = [
        cell.removeprefix('style="text-align:right" | ')
        for line in lines
        if line.startswith("| ")
        for cell in line[2:].split(" || ")
    ]
    assert not [cell for cell in cells if re.search(r"[<>\[\]{}|'~]", cell)]
    assert set(HOSTILE_NAMES) <= set(map(html.unescape, cells))


def test_the_workbook_has_a_sheet_per_scenario_with_numbers_and_filters(report, tmp_path):
    long = "a scenario with a very long name"
    names = ("1a", "16:64", f"{long} 1", f"{long} 2")
    report(results(*(row("a", scenario=name) for name in names), failed("b")), "--format", "xlsx")
    book = openpyxl.load_workbook(tmp_path / "out/ranking.xlsx")
    assert book.sheetnames[:2] == ["Scenario 1a", "Scenario 16-64"]
    assert book.sheetnames[5:] == ["Details", "Failures", "About"]
    sheet = book["Scenario 1a"]
    assert [cell.value for cell in sheet[2]][:7] == ["1a", 1, "a", 3, 500, 100, 1000]
    assert sheet.freeze_panes == "E2"
    assert sheet.auto_filter.ref == sheet.dimensions


def test_libreoffice_shows_names_as_text(report, tmp_path):
    report(hostile(), "--format", "xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    as_utf8_csv = "csv:Text - txt - csv (StarCalc):44,34,76"
    convert = ("--headless", "--convert-to", as_utf8_csv, "out/ranking.xlsx")
    run("soffice", profile, *convert, cwd=tmp_path)
    _, *rows = csv.reader((tmp_path / "ranking.csv").read_text().splitlines(keepends=True))
    assert tuple(cells[2].strip() for cells in rows) == HOSTILE_NAMES
    assert [cells[3] for cells in rows[:2]] == ["3.00", "4.00"]


def test_plots_are_svg_and_pdf_whose_labels_are_text(report, tmp_path):
    report(hostile(), "--plots")
    folder = tmp_path / "out/plots"
    assert {path.name for path in folder.iterdir()} == {
        f"1c-avr-{chart}.{extension}"
        for chart in ("pareto", "functions", "ram")
        for extension in ("svg", "pdf")
    }
    drawing = ElementTree.parse(folder / "1c-avr-functions.svg")
    labels = {node.text for node in drawing.iterfind(".//{*}text")}
    assert {*HOSTILE_NAMES, "Initialize", "VerifyTag"} <= labels
    assert "Pareto front" in run("pdftotext", "1c-avr-pareto.pdf", "-", cwd=folder)
