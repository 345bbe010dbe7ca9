# SPDX-License-Identifier: GPL-3.0-or-later
"""What the page's tables and charts show, and the files that it gives."""

import csv
import io
import re
import struct
import subprocess
from xml.etree import ElementTree

import pytest

from aeadbench.export import plots
from aeadbench.export.plot_style import PlotStyle
from aeadbench.rank import Question, Weights, rank
from reports.made_up import HOSTILE_NAMES, hostile, library
from reports.page.reader import CIPHERS, number, sample

TEXT = "mark => mark.textContent.trim()"
NAME_AND_FILL = "mark => [mark.ariaLabel.split('\\n')[0], mark.getAttribute('fill')]"
STANDARDS = {CIPHERS[0], CIPHERS[4]}


def labels(reader, chart):
    return set(reader.marks(chart, ".labels text:not([opacity='0'])", TEXT))


def unfold(reader, name):
    reader.page.eval_on_selector(f"#{name}", "fold => { fold.open = true }")
    reader.page.wait_for_selector(f"#{name}-table")


def test_the_ranking_gives_each_standing_with_its_note_and_the_sizes(reader):
    [line] = (line for line in reader.table("ranking") if line["Cipher"] == CIPHERS[1])
    shown = [line[title] for title in ("Standing", "Note on standing", "Key", "Tag")]
    assert shown == ["finalist", "Note 1", "256", "128"]


def test_the_summary_names_the_leader_and_the_best_standard(reader):
    reader.go(scenario="1c", time=0, code=0)
    entries = rank(sample(), Question(Weights.only("ram"))).rankings[0].entries
    standard = next(entry.name for entry in entries if entry.name in STANDARDS)
    assert f"Best overall {entries[0].name}" in reader.text("#summary")
    assert f"Best standard {standard}" in reader.text("#summary")
    reader.go(scenario="1c")
    assert f"Least RAM {entries[0].name}" in reader.text("#summary")


def test_an_unticked_platform_leaves_every_table_and_chart(reader):
    for fold in ("builds", "failures"):
        unfold(reader, fold)
    assert "Time against code size on AVR" in reader.text("#charts")
    reader.page.get_by_label("AVR", exact=True).uncheck()
    assert reader.marks("pareto", ".dots path")
    assert "AVR" not in reader.text("#results")
    assert set(reader.column("builds", "Platform")) == {"MSP430", "CORTEX-M3", "STM32F103"}
    assert "1 build failed (fault)" in reader.text("#remarks")
    assert reader.column("failures", "Message") == ["write to flash in Finalize"]


def test_a_new_scenario_never_stands_over_the_old_charts(reader):
    assert any("of 50,000 cycles" in bar for bar in reader.marks("functions", ".bars path"))
    change = """menu => {
        menu.value = "2c";
        menu.dispatchEvent(new Event("input", { bubbles: true }));
        return document.querySelectorAll("#charts svg").length;
    }"""
    assert reader.page.eval_on_selector("#scenario", change) == 0
    assert any("of 400,000 cycles" in bar for bar in reader.marks("functions", ".bars path"))


def test_the_standards_and_the_front_are_named_and_each_cipher_keeps_its_colour(reader):
    colours = set()
    for platform in ("avr", "msp430"):
        reader.go(scenario="1c", on=platform)
        builds = [
            (row.code.total, row.cycles.total, row.cipher)
            for row in sample().results
            if (row.scenario, row.platform, row.verified) == ("1c", platform, True)
        ]
        beaten = {b for a in builds for b in builds if a[0] < b[0] and a[1] < b[1]}
        assert labels(reader, "pareto") == STANDARDS | {b[2] for b in builds if b not in beaten}
        for chart in ("pareto", "length"):
            colours |= set(map(tuple, reader.marks(chart, ".dots path", NAME_AND_FILL)))
    assert len(colours) == len(dict(colours)) == len({colour for _, colour in colours})
    swatch = reader.page.locator("#ranking-table .named", has_text="twin").locator(".swatch")
    assert dict(colours)["twin"] in swatch.get_attribute("style")
    assert set(reader.marks("pareto", ".role-legend-label text", TEXT)) > {*CIPHERS, "Pareto front"}


def test_cycles_per_byte_are_drawn_against_length_for_one_build(reader):
    reader.go(scenario="1c", platform="avr", search="avr-only")
    # 50,000 / (2 x 100) and 400,000 / (2 x 1,000).
    assert reader.marks("length", ".dots path") == [
        "avr-only\nportable -O2\n250.0 per byte at 100 B (1c)",
        "avr-only\nportable -O2\n200.0 per byte at 1,000 B (2c)",
    ]


def test_a_hash_has_no_chart_of_shares(reader):
    reader.go(scenario="64", shares=1)
    assert len(reader.marks("functions", ".bars path")) == 2
    assert "hare" not in reader.page.text_content("#chart-functions")
    assert reader.page.is_hidden("#chart-length")


def test_a_chart_zooms_by_buttons_keys_and_the_mouse(reader):
    def places():
        return reader.marks("pareto", ".dots path", "mark => mark.getAttribute('transform')")

    whole = places()
    reader.click("Zoom in", "#chart-pareto")
    zoomed = places()
    reader.page.press("#chart-pareto .plot", "ArrowRight")
    assert whole != zoomed != places()
    reader.page.press("#chart-pareto .plot", "0")
    assert places() == whole

    plot, mouse = reader.page.locator("#chart-pareto .plot"), reader.page.mouse
    plot.hover()
    plot.dispatch_event("wheel", {"deltaY": -100, "ctrlKey": True})
    zoomed = places()
    mouse.down()
    plot.hover(position={"x": 100, "y": 300}, force=True)
    mouse.up()
    assert whole != zoomed != places()
    reader.click("Reset the zoom", "#chart-pareto")


def test_labels_stay_by_their_points_in_a_zoomed_chart(reader):
    reader.marks("pareto", ".dots path")
    reader.click("Zoom in", "#chart-pareto")
    span = "line => Math.hypot(line.x2.baseVal.value, line.y2.baseVal.value)"
    distances = reader.marks("pareto", ".mark-rule.role-mark line:not([opacity='0'])", span)
    reader.click("Reset the zoom", "#chart-pareto")
    # The furthest place is 28 pixels from a ring whose radius is 7.
    assert 0 < max(distances) < 40


def test_a_name_in_a_legend_pins_its_cipher_and_names_it_in_the_chart(reader):
    name = min({*CIPHERS} - labels(reader, "pareto"))
    reader.page.locator("#chart-pareto .role-legend-label text", has_text=name).click()
    assert reader.text("#pins") == name
    assert name in labels(reader, "pareto")


@pytest.mark.parametrize(
    ("choice", "functions", "repeated", "total"),
    [
        # The sender's five take 4,000 cycles each, and the receiver's own two 10,000.
        ({}, 7, 10_000, 50_000),
        ({"direction": "encrypt"}, 5, None, 20_000),
        ({"direction": "decrypt"}, 2, 10_000, 30_000),
        ({"accounting": "felics"}, 7, None, 40_000),
    ],
)
def test_the_functions_add_up_to_the_total(reader, choice, functions, repeated, total):
    reader.go(scenario="1c", open="avr-only", **choice)
    cycles = {f["Function"]: number(f["AVR portable -O2"]) for f in reader.table("functions")}
    assert cycles.pop("Total") == total == sum(cycles.values())
    assert cycles.pop("Repeated by the receiver", None) == repeated
    assert len(cycles) == functions
    assert ("the receiver also calls" in reader.text("#details")) == bool(repeated)


def test_a_ciphers_details_give_its_builds_verification_and_timing(reader):
    reader.click("avr-only", "#ranking")
    assert reader.column("own", "Build") == ["portable -O2", "masked -O2"]
    assert reader.column("own-failures", "Status") == ["fault"]
    for sentence in (
        "Not ranked: fault on msp430; not measured on cortex-m3, stm32f103.",
        "2 of 2 measured builds passed",
        "at least 71 vectors, the longest with at least 1,264 bytes",
        "In 1 build, up to 12 instructions",
        "No vector reached line 7.",
        "which affects time here, in sbox: AVR (portable -O2)",
    ):
        assert sentence in reader.text("#details")
    reader.go(scenario="1c", open="twin")
    assert "do not record which code and lengths" in reader.text("#details")


def test_pinned_ciphers_stand_side_by_side_with_ratios_to_the_first(reader):
    for name in ("untried", "avr-only"):
        reader.page.get_by_label(f"Pin {name} to compare").check()
    lines = {line.pop("Figure"): list(line.values()) for line in reader.table("comparison")}
    assert lines["AVR: Cycles"] == ["100", "50,000", "500.00\N{MULTIPLICATION SIGN}"]
    assert number(lines["AVR: Code"][2]) == 900 / 500


def test_masking_is_compared_with_the_fastest_build_without_it(reader):
    unfold(reader, "masking")
    [line] = reader.table("masking")
    assert (number(line["Time factor"]), number(line["Code factor"])) == (1.8, 2)


def test_a_long_table_sorts_by_value_and_is_downloaded_whole(open_report):
    many = library(30, platforms=1)
    reader = open_report(rank(many))
    unfold(reader, "builds")
    sizes = sorted(row.code.total for row in many.results)
    reader.click("Code", "#builds")
    saved = csv.DictReader(io.StringIO(reader.download("CSV", "#builds").decode()))
    assert [int(line["Code"]) for line in saved] == sizes
    reader.click("Code", "#builds")
    reader.click("Show all 120 rows")
    assert list(map(number, reader.column("builds", "Code"))) == sizes[::-1]


def test_a_chart_is_saved_as_svg_and_png_with_its_title_and_legend(reader):
    assert reader.marks("pareto", ".dots path")
    drawing = ElementTree.fromstring(reader.download("SVG", "#chart-pareto"))
    texts = {text.strip() for text in drawing.itertext()}
    assert texts > {"Time against code size on AVR", "Pareto front", *CIPHERS}
    image = reader.download("PNG", "#chart-pareto")
    assert image.startswith(b"\x89PNG")
    assert struct.unpack(">I", image[16:20])[0] == 3 * int(drawing.get("width"))


def test_names_stay_text_in_tables_charts_tips_and_downloads(open_report, tmp_path):
    reader = open_report(rank(hostile()))
    assert tuple(reader.column("ranking", "Cipher")) == HOSTILE_NAMES
    assert len(reader.marks("pareto", ".dots path")) == len(HOSTILE_NAMES)
    reader.page.locator("#chart-ram [aria-label*=onerror][aria-label*='Stack']").first.hover()
    reader.page.wait_for_selector("#tip:has-text('onerror')")

    saved = csv.DictReader(io.StringIO(reader.download("CSV", "#ranking").decode()))
    guarded = [f"'{name}" if name[0] in "=+-@" else name for name in HOSTILE_NAMES]
    assert [line["Cipher"] for line in saved] == guarded
    (tmp_path / "table.tex").write_bytes(reader.download("LaTeX", "#ranking"))
    paper = r"\documentclass{article}\usepackage{booktabs,graphicx}"
    paper += r"\begin{document}\input{table}\end{document}"
    latex = ["pdflatex", "-halt-on-error", "-jobname=paper", paper]
    subprocess.run(latex, cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)
    printed = subprocess.check_output(["pdftotext", "paper.pdf", "-"], cwd=tmp_path, text=True)
    for text in ("onerror=window.ran=1>", "[U+6F22]", "9,000", "gcc 12.2", "aeadbench report"):
        assert text in " ".join(printed.split())

    for name in HOSTILE_NAMES:
        reader.go(open=name, pin="\n".join(HOSTILE_NAMES[3:6]), baseline=name)
        assert reader.page.text_content("#details-title") == name
    assert reader.page.locator("img").count() == 0
    assert reader.page.evaluate("window.ran") is None


def test_the_plot_files_keep_the_pages_colours_and_give_a_hash_no_shares(reader):
    rows = (r for r in sample().results if r.platform == "avr" and r.scenario in ("1c", "64"))
    report = rank(sample().model_copy(update={"results": tuple(rows)}))
    drawings = plots.files(report, PlotStyle())
    on_page = dict(reader.marks("pareto", ".dots path", NAME_AND_FILL))
    points = re.findall(
        r'Name: (\S+)[^>]*? fill="(#\w+)"', drawings["plots/aead-1c-avr-pareto.svg"]
    )
    assert set(points) == set(on_page.items())
    assert "Repeated by the receiver" in drawings["plots/aead-1c-avr-functions.svg"]
    assert "Share" not in drawings["plots/hash-64-avr-functions.svg"]
