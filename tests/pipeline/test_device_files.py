# SPDX-License-Identifier: GPL-3.0-or-later
"""A user's own device, given to -p as a file."""

import json

import pytest

from aeadbench import api
from aeadbench.errors import UsageError
from aeadbench.model.device import bundled_devices
from aeadbench.sim.machine import Machine
from support import ROOT, command
from toy import Toy

AVR = 'extends = "avr"\n'
BOARD = AVR + "clock_hz = 8_000_000\n\n[memory]\nram_bytes = 1024\n"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def device(tmp_path, text, name="board.toml"):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(text)
    return bundled_devices().find(name)


def test_it_inherits_its_base_s_numbers_and_not_its_names(tmp_path):
    board = device(tmp_path, 'extends = "Uno"\nmemory.ram_bytes = 1024')
    assert (board.memory.flash_bytes, board.memory.ram_bytes) == (32768, 1024)
    assert (board.title, board.chip, board.aliases) == ("board", "based on atmega328p", ())
    assert [d.name for d in bundled_devices().select(["board.toml", "arm"])] == [
        "cortex-m3",
        "board",
    ]
    assert board not in bundled_devices().including(["board.toml"]).select()


def test_wait_states_make_addresses_matter_and_have_the_bare_core_as_their_baseline(tmp_path):
    board = device(tmp_path, 'extends = "arm"\nengine_options.flash_wait_states = 1')
    assert (board.address_affects_timing, board.without_waits) == (True, "cortex-m3")


def test_a_copy_of_a_bundled_file_gives_the_same_numbers(tmp_path):
    text = (ROOT / "platforms/cortex-m3/devices/stm32f103.toml").read_text()
    copy, original = device(tmp_path, text), bundled_devices().find("stm32f103")
    assert {key for key, value in copy if value != getattr(original, key)} == {
        "name",
        "file",
        "bundled_base",
    }


def test_it_may_extend_a_file_beside_it(tmp_path):
    device(tmp_path, BOARD, "boards/slow.toml")
    fast = device(tmp_path, 'extends = "slow.toml"\nclock_hz = 20e6', "boards/fast.toml")
    assert (fast.clock_hz, fast.memory.ram_bytes) == (20_000_000, 1024)
    assert fast.runs_code_for[:3] == ("fast", "slow", "avr")


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("clock_hz = 1000", "the key 'extends' is missing"),
        ('extends = "avrr"', "'extends' names no device; did you mean 'avr'"),
        ('extends = "./board.toml"', "'extends' leads back to this file"),
        ('extends = "other.toml"', "'extends' names 'other.toml', which is no file"),
        (AVR + "clock = 8000000", "unknown key 'clock'; did you mean 'clock_hz'"),
        (AVR + "ram_bytes = 1024", "'ram_bytes' belongs in [memory]"),
        (AVR + "[memory]\nclock_hz = 8000000", "'clock_hz' belongs above the first [table]"),
        (AVR + "clock_hz = 0", "'clock_hz' is 0, but must be 1000 to"),
        (AVR + "clock_hz = -1", "'clock_hz': input should be greater"),
        (AVR + 'clock_hz = "8 MHz"', "'clock_hz': give a whole number"),
        (AVR + "memory.ram_bytes = true", "'ram_bytes' in [memory]: give a whole number"),
        (AVR + "wait_state_limits_hz = [48e6, 24e6]", "each higher than the one before"),
        (AVR + "memory = 4", "'memory'"),
        (AVR + "memory.ram_bytes = 128", "a call keeps 256 for the stack"),
        (AVR + "memory.ram_bytes = 1023", "'ram_bytes' is 1023, but must be a multiple of 4"),
        (
            AVR + "memory.flash_bytes = 0x40000",
            "'flash_bytes' is 262144, but must be 256 to 131072",
        ),
        (AVR + "memory.ram_start = 0x100", "'ram_start' is 0x100, but must be 0x800100"),
        (AVR + "memory.code_unit = 1", "unknown key 'code_unit' in [memory]"),
        (AVR + 'title = "a\\u001b[2J"', "'title': give one line"),
        (AVR + 'toolchains.gcc.compiler = ["mine"]', "'toolchains' cannot be set here"),
        (AVR + "engine_options.flash_wait_states = 1", "unknown key 'flash_wait_states'"),
        ('extends = "msp"\nmemory.ram_bytes = 0x4000', "RAM then overlaps the flash"),
        (
            'extends = "msp"\nmemory.flash_bytes = 0x10000',
            "'flash_start' + 'flash_bytes' is 0x14000",
        ),
        ('extends = "msp"\nmemory = { flash_bytes = 0x1000, ram_start = 0x8000 }', "'ram_start'"),
        ('extends = "arm"\nmemory.ram_bytes = 0x1_0000_0000', "must be 272 to 16777216"),
        ('extends = "due"\nengine_options.flash_wait_states = 99', "must be 0 to 13"),
        ('extends = "due"\nengine_options.flash_line_bytes = 12', "'flash_line_bytes' = 12"),
    ],
)
def test_a_wrong_file_gets_the_key_and_the_reason(tmp_path, text, phrase):
    with pytest.raises(UsageError) as error:
        Machine(device(tmp_path, text))
    assert str(error.value).startswith("board.toml: ")
    assert phrase in str(error.value)


@pytest.mark.parametrize("name", ["avr.toml", "UNO.toml", "all.toml", "host.toml"])
def test_it_cannot_take_a_name_that_is_in_use(tmp_path, name):
    with pytest.raises(UsageError, match="rename the file"):
        device(tmp_path, BOARD, name)


def test_one_file_may_be_named_twice_but_two_may_not_share_a_name(tmp_path):
    device(tmp_path, BOARD), device(tmp_path, BOARD, "other/board.toml")
    devices, due = bundled_devices(), ROOT / "platforms/cortex-m3/devices/due.toml"
    chosen = devices.select(["board.toml", "./board.toml", "board", str(due)])
    assert [d.name for d in chosen] == ["due", "board"]
    with pytest.raises(UsageError, match=r"board\.toml already uses the name 'board'"):
        devices.select(["board.toml", "other/board.toml"])


def test_results_record_it_whole_and_need_its_file_no_more(tmp_path):
    device(tmp_path, BOARD)
    Toy(tmp_path / "toy")
    energy = ("--voltage", "3", "--current", "board=2mA")
    run = ("run", "./toy", "-p", "./board.toml", "-s", "1c,0:2000", "--opt", "Os", "-j", "1")
    assert command(*run, *energy, "-o", "out").code == 0
    results = json.loads((tmp_path / "out/results.json").read_text())
    assert results["platforms"][0]["definition"] == {
        "extends": "avr",
        "clock_hz": 8_000_000,
        "memory": {
            "flash_start": 0,
            "flash_bytes": 2**17,
            "ram_start": 0x800100,
            "ram_bytes": 1024,
        },
        "engine_options": {},
        "address_affects_timing": False,
    }
    # 2,000 bytes would fit the ATmega128's RAM.
    assert [row["status"] for row in results["results"]] == ["ok", "does-not-fit"]

    (tmp_path / "board.toml").unlink()
    report = command("report", "out", "-p", "./board.toml", *energy)
    assert report.code == 0
    assert "2 mA at 8 MHz on board" in " ".join(report.out.split())


def test_results_of_two_devices_of_one_name_are_not_merged(tmp_path):
    toy = Toy(tmp_path / "toy")
    for waits in (1, 2):
        device(tmp_path, f'extends = "arm"\nengine_options.flash_wait_states = {waits}')
        api.write_results(toy.run(tmp_path / "board.toml"), tmp_path / f"{waits}.json")
    with pytest.raises(UsageError, match="not comparable: platform board"):
        api.merge_results(["1.json", "2.json"])


def test_a_cipher_names_it_by_its_file_and_still_runs_without_it(tmp_path):
    device(tmp_path, BOARD)
    more = 'platform_sources = { "../board.toml" = ["own.c"], avr = [] }'
    toy = Toy(tmp_path / "toy").configure(more=more)
    (toy.directory / "own.c").write_text("#error for the board\n")
    assert toy.row("avr").status == "ok"
    assert "for the board" in toy.row("board.toml").message


def test_doctor_looks_at_its_base_s_tools_and_at_its_options(tmp_path):
    device(tmp_path, BOARD)
    assert "avr-gcc" in {status.tool for status in api.doctor("board.toml")}
    device(tmp_path, AVR + "engine_options.cache = 1")
    with pytest.raises(UsageError, match="unknown key 'cache'"):
        api.doctor("board.toml")


def test_the_debugger_finds_the_host_at_the_end_of_a_smaller_flash(tmp_path):
    device(tmp_path, 'extends = "msp"\nmemory.flash_bytes = 0x2000')
    Toy(tmp_path / "toy")
    ended = command("debug", "./toy", "-p", "board.toml", "--batch", "-x", "run")
    # The host has the last 32 bytes of flash, which starts at 0x4000.
    assert "PC: 05fe0" in ended.out
