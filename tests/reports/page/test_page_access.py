# SPDX-License-Identifier: GPL-3.0-or-later
"""The page on a phone, by keyboard and in the dark."""

import re

import pytest

from aeadbench.rank import rank
from reports.made_up import library

PHONE = {"width": 360, "height": 740, "is_mobile": True, "has_touch": True}


def top(reader, selector):
    return reader.page.locator(selector).first.bounding_box()["y"]


def luminance(colour):
    """As WCAG 2 defines it."""
    if colour.startswith("#"):
        channels = bytes.fromhex(colour[1:])
    else:
        channels = map(int, re.findall(r"\d+", colour)[:3])
    shares = (channel / 255 for channel in channels)
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_a_phone_opens_on_the_answer_and_gives_details_on_a_tap(open_report, sample_file):
    reader = open_report(sample_file, **PHONE)
    page = reader.page
    assert top(reader, "#summary") < top(reader, "#ranking-table tbody") < PHONE["height"]
    assert page.is_hidden("#question")
    assert reader.marks("pareto", ".dots path")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.tap("#summary [data-tip]")
    assert "figure of merit" in reader.text("#tip:visible")
    page.locator("#chart-ram .bars path").last.tap()
    assert "Stack" in reader.text("#tip:visible")
    page.tap("#ranking-table tbody .fom")
    assert reader.text("#details-title") == reader.column("ranking", "Cipher")[0]
    page.go_back()
    assert page.is_hidden("#details")


@pytest.mark.parametrize("device", [PHONE, {"height": 500}], ids=["phone", "desktop"])
def test_the_headers_and_names_stay_in_sight_while_a_table_scrolls(open_report, device):
    reader = open_report(rank(library(40)), **device)
    last = reader.page.locator("#ranking-table tbody tr").last
    last.locator("td").last.evaluate("cell => cell.scrollIntoView({ block: 'end', inline: 'end' })")
    bar = reader.page.locator("header").bounding_box()
    assert bar["y"] == 0
    assert bar["height"] - 1 <= top(reader, "#ranking-table thead") < 200
    assert last.locator(".name").bounding_box()["x"] >= 0


def test_the_keyboard_reaches_a_cipher_and_keeps_its_place(reader):
    page, keys = reader.page, reader.page.keyboard

    def focused():
        return page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText")

    page.locator("#ranking-table").get_by_role("button", name="FOM", exact=True).focus()
    keys.press("Enter")
    keys.press("Enter")
    foms = [float(fom) for fom in reader.column("ranking", "FOM") if fom]
    assert (focused(), foms) == ("FOM", sorted(foms, reverse=True))

    name = reader.column("ranking", "Cipher")[0]
    page.locator("#ranking-table thead button").last.focus()
    keys.press("Tab")
    keys.press("Space")
    assert (focused(), reader.text("#pins")) == (f"Pin {name} to compare", name)
    keys.press("Tab")
    keys.press("Enter")
    assert reader.text("#details-title") == name
    keys.press("Escape")
    page.wait_for_function("!location.hash.includes('open=')")
    assert focused() == name


def test_a_term_is_explained_where_it_appears(reader):
    reader.go(scenario="1c", platform="avr")
    reader.page.locator("#ranking-table").get_by_role("button", name="Working RAM").hover()
    assert "RAM without the buffers" in reader.text("#tip:visible")
    reader.page.click("#ranking summary")
    assert "FOM The figure of merit" in reader.text("#ranking dl")


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_text_and_charts_can_be_read_in_either_scheme(reader, scheme):
    page = reader.page
    page.emulate_media(color_scheme=scheme)
    page.evaluate("new Promise(requestAnimationFrame)")
    paper = luminance(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    inks = page.eval_on_selector_all(
        "h1, #about, td, .link", "all => all.map(text => getComputedStyle(text).color)"
    )
    inks += reader.marks("pareto", ".role-axis text", "text => text.getAttribute('fill')")
    assert (paper < 0.1) == (scheme == "dark")
    for ink in map(luminance, set(inks)):
        assert (max(ink, paper) + 0.05) / (min(ink, paper) + 0.05) >= 4.5
