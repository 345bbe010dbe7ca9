# SPDX-License-Identifier: GPL-3.0-or-later
"""The one screen that a terminal gets."""

import re
import sys

import pytest

from aeadbench import api
from aeadbench.cli.progress import TimeLeft
from reports.made_up import cipher, failed, field, hostile, library, results, row


def screen(data, width=100, height=40, keep=(), **question):
    return api.summarize_report(api.rank(data, api.Question(**question)), width, height, keep)


def prose(text):
    return " ".join(text.split())


def test_a_terminal_gets_the_summary_and_a_pipe_the_tables_unless_a_flag_says(report, monkeypatch):
    long, short = report(field()).out, report(field(), "--summary").out
    assert ("Leader" in long, "Leader" in short) == (False, True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert (report(field()).out, report(field(), "--long").out) == (short, long)


def test_one_scenario_shows_its_figures_the_leader_and_the_best_standard():
    text = prose(screen(field()))
    assert "1 quick candidate 128/64 3.00 portable -O2 C 500 100 80 1,000" in text
    assert "Leader: quick (candidate: About quick)." in text
    assert "Best standard: aes-ccm, in place 3 (About aes-ccm)." in text
    assert "aes-gcm: About aes-gcm." in text


def test_several_scenarios_are_columns_and_each_has_its_leader():
    text = prose(screen(field(row("quick", 9000, scenario="2c"), row("mine", scenario="2c"))))
    # Their times are 1 and 9 times the least, and 2 and 1 times.
    assert "mine 80/128 4.00 3.00 quick candidate 128/64 3.00 11.00" in text
    assert "Leader: mine in 2c; quick in 1c" in text


@pytest.mark.parametrize(("width", "height"), [(100, 38), (80, 22), (70, 30)])
@pytest.mark.parametrize("scenarios", [("1c",), tuple(f"{n}:64" for n in range(12))])
@pytest.mark.parametrize("platforms", [1, 5])
def test_it_fits_and_keeps_the_standard_and_the_users_cipher(width, height, scenarios, platforms):
    data = library(40, platforms, scenarios)
    # The last two are made the dearest by far.
    rows = [
        row(
            r.cipher,
            10**10,
            platform=r.platform,
            scenario=r.scenario,
            options=r.options,
            implementation=r.implementation,
        )
        if r.cipher >= "cipher-number-038"
        else r
        for r in data.results
    ]
    about = [
        cipher(f"cipher-number-{n:03}", "standard" if n == 38 else "finalist") for n in range(40)
    ]
    lines = screen(results(*rows, ciphers=about), width, height, ["cipher-number-039"]).splitlines()
    assert len(lines) <= height
    assert max(map(len, lines)) <= width
    listed = re.findall(r"^[ \d]*(cipher-number-\d+) +\w+ +128/128", "\n".join(lines), re.M)
    assert listed[-2:] == ["cipher-number-038", "cipher-number-039"]
    assert f"Not shown: {40 - len(listed)} more ciphers" in prose(" ".join(lines))


@pytest.mark.parametrize(
    ("cycles", "shown"), [(9999, "9999"), (56_770, "56.8k"), (999_600, "1.00M"), (10**9, "1.00G")]
)
def test_cycles_are_rounded_where_a_line_has_every_platform(cycles, shown):
    rows = [row(f"c{n}", cycles, platform=p) for n in range(20) for p in ("avr", "due")]
    assert f"1 c0 3.00 {shown} 500 100 {shown} 500 100" in prose(screen(results(*rows)))


def test_failures_with_one_cause_are_told_once_and_unsupported_has_its_reason():
    faults = [failed(f"c{n}", "fault", f"wrote to 0x{n}a0 in vector {n}") for n in range(30)]
    other = failed("x", "build-error", "x.c:3: error: no semicolon")
    unsupported = failed("quick", "unsupported", "written for cortex-m3 only", options="-Os")
    text = prose(screen(field(*faults, other, unsupported)))
    assert text.count("wrote to") == 1
    assert "fault on avr, 30 builds of c0/portable" in text
    assert "1 build of x/portable: x.c:3: error: no semicolon" in text
    assert "written for cortex-m3 only" in text


def test_a_pipe_gets_the_reason_for_unsupported_too(report):
    data = field(failed("quick", "unsupported", "written for cortex-m3 only", options="-Os"))
    assert "1 build of quick/portable: written for cortex-m3 only" in report(data).prose


def test_a_note_or_a_timing_finding_is_marked_where_there_is_no_room_for_more():
    noted = row("noted", 500, notes=["It pays for a tag."])
    leaky = row("leaky", 600, timing={"runs": 9, "variation": "branch"})
    assert "noted: It pays for a tag." in screen(field(noted, leaky))
    text = prose(screen(field(noted, leaky), height=13))
    assert "pays" not in text
    assert all(words in text for words in ("noted *", "leaky !", "(!) its time depends on secrets"))


@pytest.mark.parametrize(
    ("longest", "unchecked", "is_marked"), [(100, 0, False), (99, 0, True), (100, 1, True)]
)
def test_a_build_that_its_vectors_do_not_cover_is_marked(longest, unchecked, is_marked):
    evidence = {"vectors": 3, "longest_vector": longest, "unchecked_instructions": unchecked}
    text = prose(screen(results(row("a", evidence=evidence))))
    assert ("1 a ? 3.00" in text, "(?) no vector covers" in text) == (is_marked, is_marked)


def test_what_a_flag_asked_for_outlasts_other_columns():
    text = screen(field(), width=80, baseline="quick", power=api.Power(3, 0.004))
    # 3 V x 4 mA x 4,000 cycles / 16 MHz.
    assert re.search(r"aes-gcm .* 4\.000x +3\.00\n", text)


@pytest.mark.parametrize("data", [hostile(), results(), results(failed("a"))])
def test_odd_results_give_printable_text(data):
    text = screen(data, width=1, height=1)
    assert text.strip()
    assert text.replace("\n", "").isprintable()


def test_the_time_left_leaves_out_what_the_cache_held():
    left = TimeLeft(iter([0, 1, 10, 100, 200]).__next__)
    reports = [left(done, 600) for done in (500, 501, 505, 590, 600)]
    # 5 jobs in 10 s leave 95 for 190 s, and 90 in 100 s leave 10 for 11.1 s.
    assert reports == ["", "", "about 3 min left", "about 12 s left", ""]
