# SPDX-License-Identifier: GPL-3.0-or-later
"""The HTML report, driven in Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from aeadbench.export import export
from aeadbench.rank import Question, Weights, rank
from aeadbench.results.parts import narrow
from reports.made_up import HOSTILE_NAMES, failed, hostile, library, results, row

QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
LIBRARY = results(
    *library(100, scenarios=("1a", "2c")).results,
    # A twin, for a tie.
    *(r.model_copy(update={"cipher": "twin"}) for r in library(1, scenarios=("1a", "2c")).results),
    row("avr-only", 50_000, 300, 900, scenario="1a"),
    failed("avr-only", "fault", "write to flash in Finalize", scenario="1a", platform="msp430"),
    row("untried", 1, verified=False, scenario="1a"),
)
LIMITS = {"max_code": 25_000, "baseline": "cipher-number-001"}


@pytest.fixture(scope="module")
def open_page(tmp_path_factory):
    """Opens a report. Any error in a page, or request beyond its own file, fails the module."""
    trouble = []
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)

        def open_(report):
            folder = tmp_path_factory.mktemp("page")
            export(report, folder, ["html"])
            address = (folder / "ranking.html").as_uri()
            page = browser.new_page(offline=True)
            page.set_default_timeout(60_000)
            page.on("pageerror", trouble.append)
            page.on("request", lambda request: request.url == address or trouble.append(request))
            page.goto(address)
            return page

        yield open_
    assert trouble == []


@pytest.fixture(scope="module")
def library_page(open_page):
    return open_page(rank(LIBRARY, Question(**LIMITS)))


@pytest.fixture
def page(library_page):
    library_page.reload()
    return library_page


def cells(page, table):
    read = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    return page.locator(f"#{table} tbody tr").evaluate_all(read)


def drawn(page, selector):
    page.wait_for_selector("#charts[aria-busy=false]")
    return page.locator(selector).evaluate_all("marks => marks.map(mark => mark.ariaLabel)")


def assert_agrees(page, weights, scenario, platforms=()):
    part = narrow(LIBRARY, platforms, [scenario])
    [ranking] = rank(part, Question(weights, **LIMITS)).rankings
    expected = [[str(e.rank), e.cipher, f"{e.fom:,.2f}"] for e in ranking.entries if e.rank]
    assert len(expected) > 30
    assert [line[:3] for line in cells(page, "ranking") if line[0]] == expected


def test_sliders_and_pickers_rank_as_the_command_line_does(page):
    assert_agrees(page, Weights(), "1a")
    page.fill("#slider-time", "3.5")
    page.fill("#slider-ram", "0")
    assert_agrees(page, Weights(3.5, 0, 1), "1a")
    page.get_by_label("MSP430", exact=True).uncheck()
    page.get_by_label("CORTEX-M3", exact=True).uncheck()
    assert_agrees(page, Weights(3.5, 0, 1), "1a", ["avr"])
    assert page.text_content("#flags") == "-s 1a -p avr --weights time=3.5,ram=0,code=1"
    page.select_option("#scenario", index=1)
    page.fill("#weight-code", "12.25")
    assert_agrees(page, Weights(3.5, 0, 12.25), "2c", ["avr"])


def test_weights_that_are_all_zero_give_a_warning_and_no_ranking(page):
    for metric in ("time", "ram", "code"):
        page.fill(f"#slider-{metric}", "0")
    assert "at least one must be above 0" in page.text_content("#warning")
    assert page.is_hidden("#ranking")


def test_a_header_sorts_by_value_both_ways(page):
    header = page.locator("#builds").get_by_role("button", name="Code", exact=True)
    sizes = sorted(
        r.code.total for r in LIBRARY.results if (r.platform, r.scenario) == ("avr", "1a")
    )
    header.click()
    page.get_by_role("button", name="Show all").click()
    assert [int(line[3].replace(",", "")) for line in cells(page, "builds")] == sizes
    header.click()
    assert cells(page, "builds")[0][3] == f"{sizes[-1]:,}"


def test_failures_reasons_and_toolchains_are_shown(page):
    assert cells(page, "failures")[0][2:] == [
        "fault",
        "msp430",
        "-O2",
        "1a",
        "write to flash in Finalize",
    ]
    assert ["avr", "gcc 12.2", "ld 2.40"] in cells(page, "toolchains")
    notes = page.text_content("#notes")
    assert "Not ranked: fault on msp430; not measured on cortex-m3." in notes
    assert "Unverified" in notes
    assert "no variation found in 16 runs" in notes


def test_bars_show_the_figures_of_the_chosen_platform_and_cipher(page):
    page.fill("#filter", "AVR-only")
    bars = " ".join(drawn(page, "#chart-functions [aria-roledescription=bar]"))
    # A fifth of 50,000 cycles, and 300 B less state and buffers.
    assert "Cycles: 10,000; Part: VerifyTag" in bars
    assert "Bytes: 270; Part: stack" in " ".join(
        drawn(page, "#chart-ram [aria-roledescription=bar]")
    )
    page.select_option("#platform", label="MSP430")
    assert drawn(page, "#chart-pareto [aria-roledescription=point]")
    assert page.is_hidden("#chart-functions")


def test_names_stay_text_in_tables_charts_and_tooltips(open_page):
    page = open_page(rank(hostile()))
    assert tuple(line[1] for line in cells(page, "ranking")) == HOSTILE_NAMES
    drawn(page, "#chart-ram")
    page.locator("#chart-ram [aria-label*=onerror][aria-label*='Part: stack']").first.hover()
    assert HOSTILE_NAMES[4] in page.text_content("#vg-tooltip-element")
    assert page.locator("img").count() == 0
    assert page.evaluate("window.ran") is None
