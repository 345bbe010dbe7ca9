# SPDX-License-Identifier: GPL-3.0-or-later
"""A report records its question, and asking it again gives the same report."""

import json
import shlex

import click
import openpyxl
import pytest

from aeadbench import api
from aeadbench.cli.report_options import question_options
from reports.made_up import field, row

BATTERY = "--voltage 3.3 --current 4.1mA,msp=0.7 --period 15min --battery 2.4Ah"
QUESTIONS = [
    "--cipher 'aes*,mine'",
    "--standing standard,none",
    "--min-key-bits 128",
    "--min-tag-bits 96",
    "--per implementation",
    "--by code",
    "--weights time=0.1,ram=1e-7,code=123456.789",
    "--max-code 0.5K",
    "--max-ram 0",
    "--language c",
    "--direction decrypt",
    "--baseline AES-gcm",
    "--accounting felics",
    "--clock 32768Hz,avr=7.3728",
    f"{BATTERY} --other-energy 70uJ --sleep-current 900nA",
]
DATA = field(
    row("mine", 100, code=900, implementation="asm", language="assembly"),
    *(row(name, platform="msp430") for name in ("quick", "mine", "aes-ccm", "aes-gcm")),
    row("mine", scenario="2c"),
)


@click.command()
@question_options
def ask(question):
    return question


def question_of(flags):
    return ask.main(flags, standalone_mode=False)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[rd]*.*")}


def test_the_questions_below_use_every_flag():
    used = {word for flags in QUESTIONS for word in flags.split()}
    assert {option.opts[0] for option in ask.params} <= used


@pytest.mark.parametrize("flags", QUESTIONS)
def test_a_question_turns_into_flags_that_give_it_back(flags):
    question = question_of(shlex.split(flags))
    assert question != api.Question()
    assert question_of(question.flags()) == question


@pytest.mark.parametrize("flags", [*QUESTIONS, "-p msp", "-s 2c"])
def test_the_command_in_a_report_gives_that_report(report, aeadbench, written, tmp_path, flags):
    first = report(DATA, *shlex.split(flags))
    _, *recorded = shlex.split(written()[0]["command"])
    assert aeadbench(*recorded, "-o", "again").out == first.out
    assert files(tmp_path / "again") == files(tmp_path / "out")


def test_every_format_has_the_command(report, tmp_path):
    printed = report(DATA, "-s", "2c", "--by", "ram", "--format", "md,txt,wiki,xlsx").out
    out = tmp_path / "out"
    about = openpyxl.load_workbook(out / "ranking.xlsx")["About"]
    texts = [(out / f"ranking.{name}").read_text() for name in ("csv", "tex", "md", "txt", "wiki")]
    for text in (printed, str(list(about.values)), *texts):
        command = "aeadbench report results.json --platform=avr --scenario=2c --by=ram"
        assert command in text.replace("&#61;", "=")


def test_the_command_in_the_results_measures_and_asks_again(toy, aeadbench, tmp_path):
    flags = "-p arm --opt O2 -s 0,1c --vector 2 -j 1 --direction encrypt --by code --baseline toy"
    first = aeadbench("run", toy.directory, *flags.split(), "-o", "out")
    recorded = json.loads((tmp_path / "out/results.json").read_text())["command"]
    assert "Code ratio" in (tmp_path / "out/ranking.tex").read_text().replace("\\\\", " ")
    assert aeadbench(*recorded, "-j", "1", "-o", "again").out == first.out
    assert files(tmp_path / "again") == files(tmp_path / "out")
