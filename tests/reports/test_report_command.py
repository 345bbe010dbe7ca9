# SPDX-License-Identifier: GPL-3.0-or-later
"""`report` as a command: its flags, its input, its folder and what it prints."""

import subprocess
import sys

import pytest

from aeadbench.results.store import read_results, write_results
from reports.made_up import failed, hostile, library, results, row


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--format xslx", "did you mean 'xlsx'"),
        ("--weights tme=2", "did you mean 'time'"),
        ("--weights 2,1,1", "time=2,ram=1"),
        ("--weights time=-1", "a weight is a number from 0"),
        ("--weights time=nan", "a weight is a number from 0"),
        ("--weights time=0,ram=0,code=0", "every weight is 0"),
        ("--weights time=1,cycles=2", "time is given twice"),
        ("--weights time=2 --by code", "leave out --by or --weights"),
        ("--max-code lots", "cannot read 'lots'"),
        ("--max-ram=-5", "cannot read '-5'"),
        ("--max-ram 1e999", "out of range"),
        ("--voltage 3", "both --voltage and --current"),
        ("--voltage 3 --current 4,5", "decimals take a point"),
        ("--voltage 0 --current 4", "out of range"),
        ("--voltage 3 --current z80=4", "unknown platform 'z80'"),
        ("--voltage 3 --current 4 --battery 200", "both --period and --battery"),
        ("--accounting felics --direction encrypt", "neither a direction nor an energy"),
        ("--baseline asconn", "did you mean 'ascon'"),
        ("--cipher asconn", "did you mean 'ascon'"),
        ("--cipher ascon,zz*", "no cipher matches 'zz*'; choose from ascon"),
        ("--standing winner", "choose from standard, finalist, candidate"),
        ("--standing standard", "leaves no cipher; these have the standings none"),
        ("--min-key-bits 128", "nothing here has a key"),
        ("--per build", "'cipher', 'implementation'"),
        ("--clock fast", "units MHz, kHz, Hz"),
        ("--clock 8000000", "give its unit"),
        ("--clock 8 --accounting felics", "--clock has no effect"),
        ("--voltage 3 --current 4 --sleep-current 2uA", "both --period and --battery"),
        ("--fail-over-budget", "give --max-code or --max-ram"),
        ("-s 2c", "no scenario '2c'"),
        ("-p arm", "no platform 'cortex-m3'"),
    ],
)
def test_a_wrong_flag_gets_one_message_and_writes_nothing(report, tmp_path, flags, complaint):
    outcome = report(results(row("ascon")), *flags.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert complaint in outcome.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "damaged or not JSON"),
        ('{"format": 1, "results": [{"cipher": "a"', "damaged or not JSON"),
        ("[1, 2]", "not a results file"),
        ('{"benchmarks": []}', "not a results file"),
        ('{"format": 2, "results": []}', "upgrade aeadbench"),
        ('{"format": 1, "results": [{"cipher": "a"}]}', "damaged at results[0]"),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_refused(aeadbench, tmp_path, content, complaint):
    (tmp_path / "r.json").write_text(content)
    outcome = aeadbench("report", "r.json")
    assert outcome.status == 2
    assert outcome.err.startswith("error: r.json: ")
    assert complaint in outcome.err


@pytest.fixture
def merge(aeadbench, tmp_path):
    def call(one, other):
        write_results(one, tmp_path / "one.json")
        write_results(other, tmp_path / "other.json")
        return aeadbench("report", "one.json", "other.json", "-o", "out", "--merged", "both.json")

    return call


def test_merged_files_are_ranked_as_one_run(merge, written, tmp_path):
    merge(results(row("a", 1000), row("b", 2000)), results(row("b", 2000), row("c", 500)))
    assert [(r["cipher"], float(r["fom"])) for r in written()] == [("c", 3), ("a", 4), ("b", 6)]
    assert len(read_results(tmp_path / "both.json").results) == 3


def source(digest, platform):
    identity = {"cipher": "a", "implementation": "portable", "platform": platform, "options": "-O2"}
    return [identity | {"sources": {"aead.c": digest}}]


NEWER_GCC = [{"platform": "avr", "name": "gcc", "compiler": "gcc 14", "linker": "ld 2.40"}]


@pytest.mark.parametrize(
    ("other", "complaint"),
    [
        (results(row("b"), toolchains=NEWER_GCC), "'gcc 12.2' in one and 'gcc 14' in the other"),
        (results(row("b"), scenarios=[{"name": "1c", "message_bytes": 1}]), "scenario 1c has"),
        (results(row("b"), version="2.0"), "aeadbench 1.0.0 and 2.0"),
        (results(row("a", 999)), "a portable avr gcc -O2 in scenario 1c differs in its cycles"),
        (results(row("a", platform="due"), builds=source("2", "due")), "aead.c of a changed"),
    ],
)
def test_figures_that_are_not_comparable_are_not_mixed(merge, other, complaint):
    outcome = merge(results(row("a"), builds=source("1", "avr")), other)
    assert outcome.status == 2
    assert "one.json and other.json are not comparable" in outcome.err
    assert complaint in outcome.err


def test_a_question_without_a_folder_or_format_only_prints(aeadbench, tmp_path):
    write_results(results(row("a")), tmp_path / "results.json")
    assert "Scenario 1c" in aeadbench("report", ".", "--by", "code").out
    assert [path.name for path in tmp_path.iterdir()] == ["results.json"]
    aeadbench("report", "results.json", "--format", "markdown")
    assert (tmp_path / "ranking.md").exists()


def test_files_of_an_earlier_answer_go_unless_the_user_has_edited_them(report, tmp_path):
    def names():
        return {path.name for path in (tmp_path / "out").glob("[a-z]*")}

    always = {"ranking.csv", "ranking.tex", "details.csv"}
    report(results(row("a")), "--format", "markdown")
    report(results(row("a")), "--format", "xlsx")
    assert names() == always | {"ranking.md", "details.md", "ranking.xlsx"}
    (tmp_path / "out/ranking.md").write_text("my notes")
    report(results(row("a")), "--weights", "time=2")
    assert names() == always | {"ranking.md"}


def test_results_without_rows_report_in_every_format(report, written):
    broken = results(problems=[{"path": "ciphers/x", "message": "unknown key 'key_size'"}])
    outcome = report(broken, "--format", "all", "--plots")
    assert (outcome.status, written()) == (0, [])
    assert "ciphers/x unknown key 'key_size'" in outcome.prose


@pytest.mark.parametrize(
    "flags", ["", "--baseline cipher-number-000 --voltage 3 --current 9 --period 99 --battery 9"]
)
def test_the_terminal_fits_100_columns_with_five_platforms_and_long_names(report, flags):
    long = row("n" * 150, 10**12, implementation="i" * 150, notes=["x" * 300], shares=2)
    data = results(*library(3, platforms=5).results, long, failed("f" * 150, message="m" * 500))
    outcome = report(data, *flags.split())
    assert max(map(len, outcome.out.splitlines())) <= 100
    assert "1,000,000,000,000" in outcome.out


def test_200_failing_builds_stay_short_and_are_all_in_the_details(report, written):
    rows = [
        failed(f"c{n}", "build-error", f"c{n}.c:1: error\n" + "more\n" * 50, options=options)
        for n in range(50)
        for options in ("-O1", "-O2", "-O3", "-Os")
    ]
    outcome = report(results(row("good"), *rows))
    assert len(outcome.out.splitlines()) < 130
    assert "c0/portable: build-error on avr at -O1, -O2, -O3, -Os" in outcome.out
    assert sum(line["status"] == "build-error" for line in written("details.csv")) == 200


def test_no_control_character_reaches_the_terminal(report):
    outcome = report(hostile())
    assert outcome.out.replace("\n", "").isprintable()
    assert r"\x1b[31m" in outcome.out


def test_the_default_report_loads_no_heavy_library(tmp_path):
    write_results(results(row("a")), tmp_path / "results.json")
    command = [sys.executable, "-X", "importtime", "-m", "aeadbench", "report", tmp_path, "-o", "."]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "tabulate" in imports.stderr
    assert not [name for name in ("vl_convert", "xlsxwriter", "numpy") if name in imports.stderr]
