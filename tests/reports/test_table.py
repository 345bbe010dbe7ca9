# SPDX-License-Identifier: GPL-3.0-or-later
"""`aeadbench table`."""

import csv
import re

import pytest

from aeadbench import api
from reports.made_up import HOSTILE_NAMES, failed, hostile, library, results, row
from reports.programs import typeset

# The small build of `a` is the faster in 1a, and the fast one over both scenarios.
TWO = results(
    row("a", 100, code=400, scenario="1a", implementation="small"),
    row("a", 9000, code=400, scenario="2a", implementation="small"),
    row("a", 110, code=900, scenario="1a", implementation="fast"),
    row("a", 3000, code=900, scenario="2a", implementation="fast"),
    row("b", 200, code=300, scenario="1a"),
    row("b", 2000, code=300, scenario="2a"),
)


@pytest.fixture
def table(aeadbench, tmp_path):
    def call(stored, flags=""):
        api.write_results(stored, tmp_path / "results.json")
        return aeadbench("table", "results.json", *flags.split())

    return call


def cells(outcome):
    assert outcome.status == 0, outcome.err
    return list(csv.reader(outcome.out.splitlines()))


def bold(outcome):
    return re.findall(r"\*\*(.*?)\*\*", outcome.out)


def test_scenarios_side_by_side_are_of_one_build(table):
    flags = "--rows cipher --columns scenario --values cycles,code,build --by time --format csv"
    assert cells(table(TWO, flags)) == [
        ["cipher", "1a_cycles", "1a_code", "2a_cycles", "2a_code", "build"],
        # In multiples of the least, 1.1 + 1.5 for `a`, and 2 + 1 for `b`.
        ["a", "110", "900", "3000", "900", "fast -O2"],
        ["b", "200", "300", "2000", "300", "portable -O2"],
    ]


def test_scenarios_in_rows_have_the_builds_order_and_merit_of_their_rankings(table):
    stored = library(5, scenarios=("1c", "2c"))
    _, *lines = cells(table(stored, "--values cycles,fom --format csv"))
    assert lines == [
        [r.scenario.name, e.cipher, *(str(b.time) for b in e.picks.values()), f"{e.fom:.4f}"]
        for r in api.rank(stored).rankings
        for e in r.entries
    ]


def test_a_value_of_one_scenario_follows_the_others_once(table):
    flags = "--rows cipher --values cycles-per-byte,code@2a --cipher b --format csv"
    assert cells(table(TWO, flags)) == [
        ["cipher", "avr_1a_cycles_per_byte", "avr_2a_cycles_per_byte", "avr_2a_code"],
        # 100 bytes in each of two directions.
        ["b", "1.0000", "10.0000", "300"],
    ]


@pytest.mark.parametrize(
    ("layout", "best"),
    [
        ("--rows cipher --columns scenario", ["110", "2,000"]),
        ("--rows scenario,cipher", ["100", "2,000"]),
        ("--rows scenario --columns cipher", ["100", "2,000"]),
        ("--per implementation --cipher a --rows cipher", ["3,000", "100"]),
    ],
)
def test_the_best_of_rivals_in_one_scenario_is_bold(table, layout, best):
    assert sorted(bold(table(TWO, f"{layout} --values cycles --by time --format md"))) == sorted(
        best
    )


def test_the_longest_battery_life_is_the_best(table):
    energy = "--voltage 3 --current 16mA --period 1s --battery 240mAh"
    stored = results(row("a", 1_000_000), row("b", 2_000_000))
    # 240 mAh are 864 C, and a message of 1/16 s at 16 mA takes 1 mC: 864,000 s, or 10 days.
    outcome = table(stored, f"--values battery {energy} --format md")
    assert bold(outcome) == ["10.0"]


def test_a_variant_follows_its_original_and_is_never_the_best(table):
    variant = row("a", 10, options="-O2 -DROUNDS=8", verified=False)
    stored = results(row("a", 1000), row("b", 2000), variant)
    outcome = table(stored, "--values cycles,time-ratio,fom --baseline a --format csv")
    assert cells(outcome)[1:] == [
        ["a", "1000", "1.0000", "3.0000"],
        ["a -DROUNDS=8 (unverified)", "10", "0.0100", ""],
        ["b", "2000", "2.0000", "4.0000"],
    ]
    assert bold(table(stored, "--values cycles --format md")) == ["1,000"]


def test_a_missing_figure_has_a_dash_and_a_reason(table):
    stored = results(
        row("a"), row("a", platform="msp430"), row("b"), failed("b", platform="msp430")
    )
    prose = table(stored, "--values code").prose
    assert "b *500 - " in prose
    assert "No figure for b: wrong-answer on msp430." in prose


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--rows cipher --columns platform", "each scenario (1a, 2a); add scenario to --rows"),
        ("--rows scenario --columns platform", "each cipher (a, b)"),
        ("--rows cipher --columns cipher", "cipher is given twice"),
        ("--rows colour", "choose from cipher, implementation, platform"),
        ("--values weight", "choose from cycles, encrypt-cycles"),
        ("--values energy", "needs --voltage and --current"),
        ("--values code@1c", "not among those selected"),
        ("--rows scenario,cipher --values cycles,code@1a", "take scenario out of --rows"),
        ("--format xlsx", "choose from text, latex"),
        ("--max-code 10", "needs 400 B of code on avr"),
        ("--cipher zzz", "choose from a, b"),
    ],
)
def test_a_wrong_table_is_refused_with_the_choices(table, flags, complaint):
    outcome = table(TWO, flags)
    assert (outcome.status, outcome.out) == (2, "")
    assert complaint in outcome.err


@pytest.mark.parametrize("form", ["text", "markdown", "mediawiki", "html", "latex"])
def test_a_table_gives_the_device_compiler_flags_and_version(table, form):
    build = {"cipher": "a", "implementation": "portable", "platform": "avr", "toolchain": "gcc"}
    build |= {"options": "-O2", "commands": ["gcc -mmcu=chip -O2 -Iinclude a.c -c"]}
    prose = table(results(row("a"), builds=[build]), f"--format {form}").prose
    assert "AVR: a chip, 16 MHz; gcc 12.2 with -mmcu=chip -O2." in prose.replace("&#61;", "=")
    assert "aeadbench 1.0.0" in prose


def test_the_latex_of_a_ranking_prints_its_device_and_compiler(report, tmp_path):
    report(results(row("a")))
    pages, _ = typeset(tmp_path / "out", "ranking")
    assert "AVR: a chip, 16 MHz; gcc 12.2 with -O2." in " ".join(pages.split())


def test_a_long_wide_table_is_typeset_whole(table, tmp_path):
    stored = library(40, platforms=5, scenarios=("1c", "2c"))
    assert table(stored, "--rows cipher -o paper/wide.tex").out == ""
    pages, log = typeset(tmp_path / "paper", "wide")
    assert not re.search("Overfull|too large", log)
    # 5 platforms of 6 columns make two parts.
    assert pages.count("cipher-number-039") == 2


def test_names_stay_text(table, tmp_path):
    for layout in ("--rows cipher,implementation", "--rows platform --columns cipher"):
        table(hostile(), f"{layout} --values cycles,build -o names.tex")
        assert "=1+1" in typeset(tmp_path, "names")[0]
        assert "<img" not in table(hostile(), f"{layout} --format html").out
    names = [line[0] for line in cells(table(hostile(), "--rows cipher --format csv"))[1:]]
    assert {name.removeprefix("'") for name in names} == set(HOSTILE_NAMES)
    assert not any(name.startswith(("=", "@", "-")) for name in names)
