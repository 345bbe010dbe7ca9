# SPDX-License-Identifier: GPL-3.0-or-later
"""The plot of cycles per byte, and the options of all plots."""

import re

import pytest

from aeadbench import api
from aeadbench.export import length_chart
from reports.made_up import results, row

LENGTHS = {"0:16": (0, 16), "0:64": (0, 64), "8:64": (8, 64)}
STORED = results(
    *(
        row(cipher, fixed + rate * sum(lengths), scenario=name, options=options)
        for cipher, options, fixed, rate in (
            ("first", "-O2", 320, 10),
            ("first", "-Os", 0, 28),
            ("second", "-O2", 0, 40),
        )
        for name, lengths in LENGTHS.items()
    ),
    scenarios=[
        {"name": name, "associated_data_bytes": data, "message_bytes": message}
        for name, (data, message) in LENGTHS.items()
    ],
)


def test_a_curve_is_one_build_over_scenarios_that_differ_in_one_length():
    report = api.rank(STORED)
    (series,) = length_chart.all_series(report)
    chart = length_chart.chart(series, length_chart.curves(series, report, "avr"), report)
    points = [(p["cipher"].strip(), p["length"], p["rate"]) for p in chart["data"]["values"]]
    # Half of (320 + 10 n) / n for each direction, though -Os is the faster at 16 bytes.
    assert points == [("first", 16, 15), ("first", 64, 7.5), ("second", 16, 20), ("second", 64, 20)]


def test_plots_have_the_width_ciphers_and_greys_that_were_asked_for(report, tmp_path, written):
    style = ("--plot-width", "3in", "--palette", "gray", "--plot-ciphers", "sec*")
    assert report(STORED, "-s", "0:16,0:64", *style).status == 0
    plots = list((tmp_path / "out/plots").glob("*.svg"))
    assert len(plots) == 2 * 3 + 1
    for plot in plots:
        svg = plot.read_text()
        assert "second" in svg
        assert "first" not in svg
        assert 'width="216.00pt"' in svg
        assert re.search(rb"/MediaBox ?\[0 0 216[ .]", plot.with_suffix(".pdf").read_bytes())
        for colour in re.findall(r'="#(\w\w)(\w\w)(\w\w)"', svg):
            channels = [int(channel, 16) for channel in colour]
            assert max(channels) - min(channels) < 12
    assert {line["cipher"] for line in written()} == {"first", "second"}


@pytest.mark.parametrize(
    ("flag", "value", "complaint"),
    [
        ("--plot-width", "3", "from 50 to 1000 mm"),
        ("--plot-width", "wide", "mm, cm, in, pt"),
        ("--palette", "sepia", "choose from colour, grey"),
        ("--plot-ciphers", "zzz", "--plot-ciphers: no cipher matches 'zzz'; choose from first"),
    ],
)
def test_a_wrong_style_is_refused_with_the_choices(report, flag, value, complaint):
    outcome = report(STORED, flag, value)
    assert outcome.status == 2
    assert complaint in outcome.err
