# SPDX-License-Identifier: GPL-3.0-or-later
"""`aeadbench profile`, against the figures of `run`."""

import json
import re

import pytest

from support import PLATFORMS, command


def profile(*arguments):
    ended = command("profile", *arguments, "--json")
    assert ended.code == 0, ended.err
    return json.loads(ended.out)


@pytest.mark.parametrize("platform", [*PLATFORMS, "stm32f103"])
def test_a_profile_adds_up_to_the_figures_of_a_run(toy, platform):
    row = toy.row(platform)
    data = profile(toy.directory, "-p", platform, "-s", "1c", "--annotate", "ProcessPlaintext")
    functions = {function["name"]: function for function in data["functions"]}
    assert (data["cycles"], data["stack"]) == (row.cycles.total, row.ram.stack)
    for name in ("ProcessPlaintext", "ProcessCiphertext", "VerifyTag"):
        found, measured = functions[name], row.functions[name]
        assert (found["inclusive_cycles"], found["stack"]) == (measured.cycles, measured.stack)
    instructions = data["annotated"][0]["instructions"]
    assert sum(i["cycles"] for i in instructions) == functions["ProcessPlaintext"]["own_cycles"]


def test_the_second_message_is_profiled_unless_the_first_is_asked_for(toy):
    lazy = "static volatile int done; while (done < 100) done++"
    row = toy.configure(IN_INITIALIZE=lazy).row()
    arguments = toy.directory, "-p", "arm", "-s", "1c", "--side", "decrypt"
    assert profile(*arguments)["cycles"] == row.cycles.decrypt
    assert profile(*arguments, "--first-message")["cycles"] == row.first_message.decrypt


@pytest.mark.parametrize("platform", [*PLATFORMS, "rv32"])
def test_the_text_names_libraries_the_deepest_chain_and_source_lines(toy, platform):
    divide = "volatile uint64_t big = 99999999999; big = big / (big - 5)"
    toy.configure(IN_FINALIZE=divide)
    out = command("profile", toy.directory, "-p", platform, "--annotate", "Finalize").out
    assert re.search(r"^__\w*div\w* .* library$", out, re.MULTILINE)
    assert re.search(r"^Finalize +2 .* toy\.c$", out, re.MULTILINE)
    assert re.search(r"Deepest stack, \d+ bytes:\n +\d+  \w+ at toy\.c:\d+", out)
    assert re.search(r"^toy\.c:\d+  IN_FINALIZE;\n +2 +\d+ ", out, re.MULTILINE)
    assert re.search(r"(call|bl|jal) .*<__\w*div\w*>", out)


def test_stalls_are_given_with_their_reasons():
    out = command(
        "profile", "ascon-p6", "-p", "due", "-i", "portable", "--annotate", "ascon_permute"
    )
    assert re.search(r"^flash wait states +\d+ ", out.out, re.MULTILINE)
    assert re.search(r"\+[\d.]+ flash wait states", out.out)


def test_a_hash_can_be_profiled_on_a_vector():
    data = profile("sha-256", "-p", "arm", "--vector", "2")
    assert data["message"].startswith("vector 2 ")
    assert {f["name"]: f["inclusive_cycles"] for f in data["functions"]}["Hash"] == data["cycles"]


def test_a_wrong_build_gets_no_profile(toy):
    ended = command("profile", toy.configure(VERDICT="1").directory, "-p", "arm")
    assert (ended.code, ended.out) == (1, "")
    assert "accepted a message" in ended.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "choose it with -p"),
        (("-p", "arm", "--annotate", "Finalise"), "did you mean 'Finalize'?"),
        (("-p", "arm", "--vector", "9"), "no vector 9"),
        (("-p", "arm", "--vector", "1", "-s", "1a"), "not both"),
    ],
)
def test_a_wrong_call_gets_one_message(toy, arguments, message):
    ended = command("profile", toy.directory, *arguments)
    assert (ended.code, ended.out) == (2, "")
    assert message in ended.err
