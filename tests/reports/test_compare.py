# SPDX-License-Identifier: GPL-3.0-or-later
"""`compare` as a gate."""

import pytest
from markdown_it import MarkdownIt

from aeadbench.results.store import write_results
from reports.made_up import failed, results, row

OLD = results(row("a", 1000, 100, 1000), row("b"))
NEWER_GCC = [{"platform": "avr", "name": "gcc", "compiler": "gcc 14", "linker": "ld 2.40"}]


@pytest.fixture
def compare(aeadbench, tmp_path):
    def call(new, *flags, old=OLD):
        write_results(old, tmp_path / "old.json")
        write_results(new, tmp_path / "new.json")
        return aeadbench("compare", "old.json", "new.json", *flags)

    return call


def test_identical_results_pass_the_strictest_gate(compare):
    outcome = compare(OLD, "--fail-above", "0", "--exact")
    assert (outcome.status, outcome.out) == (0, "2 rows compared; no figure changed.\n")


@pytest.mark.parametrize(
    ("figures", "status"),
    [
        ((1020, 100, 1000), 0),
        ((1025, 100, 1000), 1),
        ((1000, 103, 1000), 1),
        ((1000, 100, 1024), 1),
        ((500, 50, 500), 0),
    ],
)
def test_only_growth_beyond_the_threshold_fails(compare, figures, status):
    assert compare(results(row("a", *figures), row("b")), "--fail-above", "2%").status == status


def test_a_change_is_shown_with_its_build_and_metric_and_passes_without_a_threshold(compare):
    outcome = compare(results(row("a", 1500, 100, 1000), row("b")))
    assert outcome.status == 0
    assert "a/portable avr gcc -O2 1c cycles 1,000 1,500 +50.00%" in outcome.prose
    assert "b/portable" not in outcome.out


def test_a_gain_in_one_direction_does_not_hide_a_loss_in_the_other(compare):
    shifted = row("a", code=1000, cycles={"encrypt": 500, "decrypt": 490, "total": 990})
    outcome = compare(results(shifted, row("b")), "--fail-above", "2")
    assert outcome.status == 1
    assert "cycles (encrypt) 400 500 +25.00% over" in outcome.prose


@pytest.mark.parametrize(
    "now",
    [
        failed("b"),
        failed("b", "does-not-fit"),
        failed("b", "unsupported"),
        row("b", verified=False),
    ],
)
def test_a_build_that_stopped_passing_fails(compare, now):
    outcome = compare(results(OLD.results[0], now))
    assert outcome.status == 1
    assert "1 build stopped passing" in outcome.out


def test_a_build_that_failed_before_too_is_no_regression(compare):
    both = results(row("a"), failed("b"))
    assert compare(both, "--fail-above", "0", old=both).status == 0


def test_builds_that_were_not_run_are_listed_but_an_unreadable_folder_fails(compare):
    outcome = compare(results(OLD.results[0]))
    assert outcome.status == 0
    assert "Only in the old results: 1 row of b/portable" in outcome.out
    problem = {"path": "ciphers/b", "message": "unknown key"}
    assert compare(results(OLD.results[0], problems=[problem])).status == 1


def test_exact_fails_on_an_improvement_and_on_a_new_build(compare):
    assert compare(results(row("a", 999, 100, 1000), row("b")), "--exact").status == 1
    assert compare(results(*OLD.results, row("c")), "--exact").status == 1


def test_other_toolchains_get_a_warning_and_can_be_skipped(compare):
    new = results(row("a", 2000), row("b"), toolchains=NEWER_GCC)
    outcome = compare(new, "--fail-above", "2")
    assert outcome.status == 1
    assert "toolchains of avr differ: gcc 12.2 with ld 2.40 before, gcc 14" in outcome.err
    assert compare(new, "--exact", "--same-toolchains").status == 0


def test_builds_are_paired_across_a_change_of_compiler(compare):
    outcome = compare(results(row("a", 2000, toolchain="clang")), "--fail-above", "2")
    assert outcome.status == 1
    assert "toolchains of avr differ" in outcome.err


@pytest.mark.parametrize(
    ("new", "flags", "complaint"),
    [
        (results(row("c")), (), "no build and scenario in common"),
        (results(row("a"), scenarios=[{"name": "1c"}]), (), "scenario 1c has other lengths"),
        (OLD, ("--fail-above", "nan"), "cannot read 'nan'"),
    ],
)
def test_what_cannot_be_compared_is_refused_rather_than_passed(compare, new, flags, complaint):
    outcome = compare(new, *flags)
    assert outcome.status == 2
    assert complaint in outcome.err


def varying(variation, name="a"):
    return row(name, timing={"runs": 9, "variation": variation, "detail": variation and "a.c:7"})


@pytest.mark.parametrize(
    ("before", "now", "status"),
    [
        (None, "branch", 1),
        ("address", "lookup", 1),
        ("instruction", "branch", 1),
        ("branch", "branch", 0),
        ("branch", "instruction", 0),
        ("branch", None, 0),
        (None, "address", 0),
    ],
)
def test_only_a_new_or_graver_timing_finding_fails(compare, before, now, status):
    old, new = results(varying(before)), results(varying(now))
    outcome = compare(new, "--fail-on", "timing", old=old)
    assert outcome.status == status
    assert ("a.c:7 1 row compared" in outcome.prose) == bool(status)
    assert compare(new, "--fail-on", "missing", old=old).status == 0


def test_a_new_build_cannot_bring_in_a_timing_finding(compare):
    outcome = compare(results(*OLD.results, varying("branch", "c")), "--fail-on", "timing")
    assert (outcome.status, "1 build with a new timing finding" in outcome.prose) == (1, True)


def test_a_build_that_vanished_fails_on_request_unless_it_was_unsupported(compare):
    outcome = compare(results(OLD.results[0]), "--fail-on", "timing,missing")
    assert (outcome.status, "1 build missing" in outcome.out) == (1, True)
    assert compare(results(OLD.results[0]), "--fail-on", "timing").status == 0
    old = results(*OLD.results, failed("c", "unsupported"))
    assert compare(OLD, "--fail-on", "missing", old=old).status == 0


def test_an_unknown_gate_is_refused_with_the_choices(compare):
    outcome = compare(OLD, "--fail-on", "speed")
    assert (outcome.status, "choose from timing, missing" in outcome.err) == (2, True)


def test_markdown_has_the_verdict_the_table_and_the_events_as_text(compare):
    new = results(row("a", 1500, 100, 1000), failed("b", message="<b>@all</b>"))
    page = MarkdownIt("js-default", {"html": True}).render(compare(new, "--format", "markdown").out)
    assert "<h2>2 rows compared; figures changed in 1; 1 build stopped passing.</h2>" in page
    assert ">+50.00%</td>" in page
    assert "is now wrong-answer: &lt;b&gt;@all&lt;/b&gt;</li>" in page


def test_markdown_stays_within_the_size_of_a_comment(compare):
    old, new = (results(*(row(f"c{n}", time) for n in range(2000))) for time in (1000, 2000))
    text = compare(new, "--format", "markdown", old=old).out
    assert len(text) < 65_536
    assert "Not shown: 1,800 more changes." in text


def test_a_device_file_that_changed_is_named(compare):
    board = OLD.platforms[0].model_copy(update={"definition": {"clock_hz": 1000}})
    outcome = compare(OLD.model_copy(update={"platforms": (board, *OLD.platforms[1:])}))
    assert f"the device file of {board.name} changed" in outcome.err
